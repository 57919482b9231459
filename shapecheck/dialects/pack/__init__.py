"""Pack and unpack."""

DIALECTS = ("linalg", "tensor")
