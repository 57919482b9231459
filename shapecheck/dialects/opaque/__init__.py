"""The pure ops that have no model. The same op on equal operands gives equal results."""

DIALECTS = ("linalg", "tensor", "tosa")
