"""Pad and concat."""

DIALECTS = ("tensor.concat", "tensor.pad")
