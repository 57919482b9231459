"""IREE's ops on whole tensors, which carry their dynamic sizes as operands."""

DIALECTS = ("flow",)
