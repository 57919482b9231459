"""The pure ops that have no model. The same op on equal operands gives equal results."""

DIALECTS = ("tensor.bitcast", "tensor.gather", "tensor.reshape", "tensor.scatter", "tosa")
