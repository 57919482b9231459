"""The ops of the bufferization dialect that work on buffers."""

from __future__ import annotations

from shapecheck.ir import Op, Role, Value
from shapecheck.ir.program import holding, op_class
from shapecheck.ir.storage import Arrangement
from shapecheck.mlir.declaration import (
    MEMREF,
    SCALAR,
    TENSOR,
    declare,
    flag,
    one,
    operand,
    several,
    variadic,
)


@declare("bufferization.to_tensor", None, one(TENSOR))
class ToTensor(Op):
    """With `writable`, bufferization may reuse the buffer, which so loses its contents."""

    source: Value = operand(MEMREF)
    restrict: bool = flag(since=17, default=False)
    writable: bool = flag(since=17, default=False)

    @property
    def assumption(self) -> str | None:
        return "nothing counts on what is left in the buffer of a writable tensor" if self.writable else None


@declare("bufferization.to_buffer", None, one(MEMREF), older=("bufferization.to_memref", 21))
class ToBuffer(Op):
    source: Value = operand(TENSOR)
    read_only: bool = flag(since=17, default=False)
    arrangement: Arrangement = holding(Role.REMARK, default=Arrangement.GAPS)


@declare("bufferization.clone", " $source attr-dict : type($source) to type($result)", one(MEMREF))
class Clone(Op):
    """Its documentation lets it give its source instead of a copy, though deallocation counts on a copy."""

    source: Value = operand(MEMREF)

    @property
    def assumption(self) -> str:
        return "each bufferization.clone becomes a copy, or neither of its buffers is written afterwards"


@declare("bufferization.dealloc", None, several(SCALAR))
class DeallocOwned(Op):
    """Frees each buffer whose condition holds, unless it is retained. A result says that one now is owned."""

    buffers: tuple[Value, ...] = variadic(MEMREF)
    conditions: tuple[Value, ...] = variadic(SCALAR)
    retained: tuple[Value, ...] = variadic(MEMREF)


@op_class
class Materialize(Op):
    mnemonic = "bufferization.materialize_in_destination"

    source: Value
    dest: Value
    restrict: bool
