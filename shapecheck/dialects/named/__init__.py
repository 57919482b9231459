"""linalg's named ops."""

DIALECTS = ("linalg",)
