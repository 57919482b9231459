"""The memref ops that are not views."""

from __future__ import annotations

from shapecheck.ir import Block, Op, Value
from shapecheck.ir.effects import Effect
from shapecheck.ir.program import op_class
from shapecheck.ir.storage import Aligned
from shapecheck.ir.symbols import Reference
from shapecheck.mlir.codecs import ALIGNMENT
from shapecheck.mlir.declaration import (
    ANY,
    INDEX,
    MEMREF,
    NO_RESULT,
    SCALAR,
    attribute,
    declare,
    element_of,
    one,
    operand,
    region,
    several,
    variadic,
)

SCOPE_END = "memref.alloca_scope.return"
_ALLOCATION = "($dynamic_sizes){[$symbols]}? keywords attr-dict : type($result)"


@declare("memref.alloc", _ALLOCATION, one(MEMREF))
class Alloc(Op):
    dynamic_sizes: tuple[Value, ...] = variadic(INDEX)
    symbols: tuple[Value, ...] = variadic(INDEX, default=())


@declare("memref.alloca", _ALLOCATION, one(MEMREF))
class Alloca(Op):
    dynamic_sizes: tuple[Value, ...] = variadic(INDEX)
    symbols: tuple[Value, ...] = variadic(INDEX, default=())


@declare("memref.alloca_scope", None, several(ANY))
class AllocaScope(Effect):
    body: Block = region(SCOPE_END)


@declare("memref.dealloc", " $buffer attr-dict : type($buffer)", NO_RESULT)
class Dealloc(Op):
    buffer: Value = operand(MEMREF)


@declare(
    "memref.load", " $buffer[$indices] keywords attr-dict : type($buffer)", one(SCALAR, element_of("buffer"))
)
class Load(Aligned):
    buffer: Value = operand(MEMREF)
    indices: tuple[Value, ...] = variadic(INDEX)
    alignment: int | None = attribute(ALIGNMENT, since=22, default=None)


@declare("memref.store", " $value, $buffer[$indices] keywords attr-dict : type($buffer)", NO_RESULT)
class Store(Aligned):
    value: Value = operand(SCALAR, element_of("buffer"))
    buffer: Value = operand(MEMREF)
    indices: tuple[Value, ...] = variadic(INDEX)
    alignment: int | None = attribute(ALIGNMENT, since=22, default=None)


@declare("memref.copy", " $source, $target attr-dict : type($source) to type($target)", NO_RESULT)
class BufferCopy(Op):
    source: Value = operand(MEMREF)
    target: Value = operand(MEMREF)


@declare("memref.dim", " attr-dict $source, $axis attr-dict : type($source)", one(INDEX))
class BufferDim(Op):
    source: Value = operand(MEMREF)
    axis: Value = operand(INDEX)


@declare("memref.rank", " $source attr-dict : type($source)", one(INDEX))
class BufferRank(Op):
    source: Value = operand(MEMREF)


@declare(
    "memref.extract_aligned_pointer_as_index",
    " $source : type($source) -> type($result) attr-dict",
    one(INDEX),
)
class Pointer(Op):
    """Modelled only where it is compared with another, to tell whether two views have one root."""

    source: Value = operand(MEMREF)

    @property
    def assumption(self) -> str:
        return "no two arguments or globals are parts of one allocation, or have one address"


@op_class
class GetGlobal(Reference):
    mnemonic = "memref.get_global"
