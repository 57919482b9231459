"""`linalg.generic`, and the index of its loops."""

DIALECTS = ("linalg",)
