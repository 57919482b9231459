"""A call of a micro-kernel."""

from __future__ import annotations

from shapecheck.ir import Foreign, Value
from shapecheck.mlir.codecs import STRING
from shapecheck.mlir.declaration import ANY, SCALAR, SHAPED, attribute, declare, several, variadic


@declare("iree_codegen.ukernel.generic", None, several(ANY))
class Kernel(Foreign):
    """On tensors it gives its new output. A status comes last."""

    inputs: tuple[Value, ...] = variadic(SHAPED)
    outputs: tuple[Value, ...] = variadic(SHAPED)
    numbers: tuple[Value, ...] = variadic(SCALAR)
    function: str = attribute(STRING, "u_kernel_fn_name")

    @property
    def assumption(self) -> str:
        return (
            f"{self.function} does what its specification says, and before gives it the sizes of its operands"
        )
