"""The ops that move lanes between a vector and a tensor."""

from __future__ import annotations

from collections.abc import Mapping

from shapecheck import ir
from shapecheck.ir import Op, Value
from shapecheck.ir.storage import Aligned
from shapecheck.mlir.codecs import AFFINE_MAP, ALIGNMENT, BOOLEANS
from shapecheck.mlir.declaration import (
    INDEX,
    SCALAR,
    SHAPED,
    TENSOR,
    VECTOR,
    attribute,
    declare,
    one,
    operand,
    optional,
    several,
    variadic,
)
from shapecheck.mlir.floats import WIDTHS

_LATER_LANE_WINS = "if two lanes of a vector.scatter store to one place, the later one wins"
_ROWS_RUN_ON = "an offset of a gather or scatter that leaves its row goes on in row-major order"


@declare("vector.transfer_read", None, one(VECTOR))
class TransferRead(Op):
    base: Value = operand(SHAPED)
    indices: tuple[Value, ...] = variadic(INDEX)
    padding: Value = operand(SCALAR)
    mask: Value | None = optional(VECTOR, default=None)
    permutation_map: ir.AffineMap = attribute(AFFINE_MAP)
    in_bounds: tuple[bool, ...] = attribute(BOOLEANS)

    @property
    def vector(self) -> Value:
        return self.result

    def periods(self, constants: Mapping[Value, int]) -> list[object]:
        return [*self.vector.vector_type.shape_at(vscale=1)]

    @property
    def choices(self) -> tuple[str, ...]:
        return _unpacked_lanes(self)


@declare("vector.transfer_write", None, several(TENSOR))
class TransferWrite(Op):
    """It has a result if its base is a tensor."""

    vector: Value = operand(VECTOR)
    base: Value = operand(SHAPED)
    indices: tuple[Value, ...] = variadic(INDEX)
    mask: Value | None = optional(VECTOR, default=None)
    permutation_map: ir.AffineMap = attribute(AFFINE_MAP)
    in_bounds: tuple[bool, ...] = attribute(BOOLEANS)

    def periods(self, constants: Mapping[Value, int]) -> list[object]:
        return [*self.vector.vector_type.shape_at(vscale=1)]

    @property
    def choices(self) -> tuple[str, ...]:
        return _unpacked_lanes(self)


Transfer = TransferRead | TransferWrite


@declare(
    "vector.gather",
    " $base[$indices] [$offsets], $mask, $passthru keywords attr-dict"
    " : type($base), type($offsets), type($mask), type($passthru) into type($result)",
    one(VECTOR),
)
class Gather(Aligned):
    base: Value = operand(SHAPED)
    indices: tuple[Value, ...] = variadic(INDEX)
    offsets: Value = operand(VECTOR)
    mask: Value = operand(VECTOR)
    passthru: Value = operand(VECTOR)
    alignment: int | None = attribute(ALIGNMENT, since=22, default=None)

    @property
    def choices(self) -> tuple[str, ...]:
        return (_ROWS_RUN_ON,) * (len(self.indices) > 1)


@declare(
    "vector.scatter",
    " $base[$indices] [$offsets], $mask, $vector keywords attr-dict"
    " : type($base), type($offsets), type($mask), type($vector){ -> type($result)}?",
    several(TENSOR),
)
class Scatter(Aligned):
    """It has a result if its base is a tensor."""

    base: Value = operand(SHAPED)
    indices: tuple[Value, ...] = variadic(INDEX)
    offsets: Value = operand(VECTOR)
    mask: Value = operand(VECTOR)
    vector: Value = operand(VECTOR)
    alignment: int | None = attribute(ALIGNMENT, since=22, default=None)

    @property
    def choices(self) -> tuple[str, ...]:
        may_collide = _has_several_lanes(self.vector)
        return (_ROWS_RUN_ON,) * (len(self.indices) > 1) + (_LATER_LANE_WINS,) * may_collide


def _has_several_lanes(vector: Value) -> bool:
    return any(size != 1 for size in vector.vector_type.lanes)


def _unpacked_lanes(op: Transfer) -> tuple[str, ...]:
    element = op.vector.element_type
    is_padded = isinstance(op.base.type, ir.MemRefType) and not fills_its_cell(element)
    if is_padded and _has_several_lanes(op.vector):
        return (f"a transfer on a memref of {element} goes element by element, though LLVM packs its lanes",)
    return ()


def fills_its_cell(element: ir.ScalarType) -> bool:
    """In a memref, each element is padded to a number of bytes that is a power of 2."""
    width = element.width or WIDTHS.get(element.name, 0)
    return element.is_index or (width >= 8 and width.bit_count() == 1)


def minor_identity(base_rank: int, vector: ir.VectorType) -> ir.AffineMap:
    """The map of a transfer that gives none."""
    if not base_rank and vector.lanes == (1,):
        return ir.AffineMap(0, 0, (0,))
    return ir.AffineMap.projection(base_rank, range(max(base_rank - vector.rank, 0), base_rank))


def vector_axes(map: ir.AffineMap) -> dict[int, int]:
    """For each axis of the base that a transfer runs along, in order, the axis of the vector."""
    pairs = ((expr.position, axis) for axis, expr in enumerate(map.results) if isinstance(expr, ir.AffineDim))
    return dict(sorted(pairs))


def window_of(map: ir.AffineMap, vector: ir.VectorType) -> ir.Lanes:
    """The lanes that a transfer touches, in the order of its base. A mask has this shape."""
    return tuple(vector.lanes[axis] for axis in vector_axes(map).values() if axis < vector.rank)


def mask_type(map: ir.AffineMap, vector: ir.VectorType) -> ir.VectorType:
    return ir.VectorType.of(window_of(map, vector) or (1,), ir.I1)
