"""Pack and unpack."""

DIALECTS = ("linalg.pack", "linalg.unpack", "tensor.pack", "tensor.unpack")
