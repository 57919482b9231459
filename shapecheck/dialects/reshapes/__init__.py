"""Casts and reshapes."""

DIALECTS = ("tensor.cast", "tensor.collapse_shape", "tensor.expand_shape")
