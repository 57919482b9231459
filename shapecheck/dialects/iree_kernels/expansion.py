"""What each micro-kernel computes. Its last number holds flags, whose low byte names the element types."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.control.op import If
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.in_place.op import OnBuffers
from shapecheck.dialects.iree_kernels.op import Kernel
from shapecheck.dialects.iree_linalg_ext.points import element_of, element_or, tabulated
from shapecheck.dialects.moves.op import Fill
from shapecheck.dialects.named.sums import Traits
from shapecheck.mlir.reading.statement import NotModelled
from shapecheck.options import NEWEST_LLVM

_I32, _I64 = ir.ScalarType("i32"), ir.ScalarType("i64")
_PRODUCT_TYPES = {"f32 f32 f32": 1, "i8 i8 i32": 2, "f16 f16 f32": 3, "bf16 bf16 f32": 5, "i16 i16 i32": 7}
"""Those with a narrow float result are left out, since the kernel may skip roundings."""
_MOVE_TYPES = {"f32 f32": 1, "i8 i8": 2, "i32 i32": 3, "f16 f16": 4, "bf16 bf16": 5}
_TYPE_BITS, _ACCUMULATES, _SWAPS_INNER, _SWAPS_OUTER = 0xFF, 0x100, 0x100, 0x200

_Specification = Callable[[Expander, Sequence[ir.Value], Sequence[ir.Value]], ir.Value]
"""From the tensors and the numbers to the new output."""


@expansion(Kernel)
def kernel(op: Kernel, ops: Expander) -> Sequence[ir.Value]:
    specified, ranks, numbers, codes = _KERNELS[op.function]
    given = (*op.inputs, *op.outputs)
    types = [each.type for each in given if isinstance(each.type, ir.TensorType | ir.MemRefType)]
    code = codes.get(" ".join(str(each.element) for each in types))
    on_buffers = [isinstance(each, ir.MemRefType) for each in types]
    fits = [each.rank for each in types] == ranks and [each.type for each in op.numbers] == numbers
    if not (code and fits and len(op.outputs) == 1 and len(set(on_buffers)) == 1):
        raise NotModelled(f"no specification is known for {op.function} on these types")
    ops.require(
        len(op.results) == 2 - on_buffers[0], "it gives its output, unless that is a buffer, and a status"
    )
    ops.demand(
        ops.compare("eq", _bits(ops, op.numbers[-1], _TYPE_BITS), ops.constant(code, _I32)),
        "its flags name its types",
    )

    status = ops.constant(0, _I32)
    if not on_buffers[0]:
        return [specified(ops, given, op.numbers), status]
    for each in given:
        _require_whole_tiles(each.memref_type, 1 if specified is _mmt4d else 2)
    body = ops.block(
        [each.memref_type.tensor for each in given], lambda *held: [specified(ops, held, op.numbers)]
    )
    ops.add_many(OnBuffers, (), buffers=given, written=(len(given) - 1,), body=body, spelling=op.name)
    return [status]


def _require_whole_tiles(type: ir.MemRefType, strided: int) -> None:
    """The kernel is told the first strides only, and takes the others to leave no gaps."""
    dense = replace(type, layout=None).strided.strides[strided:]
    if type.layout and (None in dense or type.layout.strides[strided:] != dense):
        raise NotModelled(f"the inner axes of {type} may have gaps")


def _bits(ops: Expander, flags: ir.Value, mask: int) -> ir.Value:
    return ops.arith("arith.andi", flags, ops.constant(mask, _I32))


def _is_set(ops: Expander, flags: ir.Value, bit: int) -> ir.Value:
    return ops.compare("ne", _bits(ops, flags, bit), ops.constant(0, _I32))


def _demand_sizes(ops: Expander, numbers: Sequence[ir.Value], sizes: Sequence[ir.Mixed]) -> None:
    for number, size in zip(numbers, sizes):
        told = number if number.type == ir.INDEX else ops.arith("arith.index_cast", number, type=ir.INDEX)
        ops.demand(ops.compare("eq", told, size), "it is told the sizes of its operands")


def _mmt4d(ops: Expander, tensors: Sequence[ir.Value], numbers: Sequence[ir.Value]) -> ir.Value:
    lhs, rhs, output = tensors
    (m, k, m0, k0), (n, _, n0, _) = ops.sizes(lhs), ops.sizes(rhs)
    _demand_sizes(ops, numbers, [m, n, k, m0, n0, k0])

    def product(init: ir.Value) -> list[ir.Value]:
        op = replace(
            Traits().op("linalg.mmt4d", [lhs, rhs, init], NEWEST_LLVM), results=(ir.Value(init.type),)
        )
        return list(ops.include(ir.Block((), (op,), op.results)))

    zeros = ops.add(Fill, output.type, value=ops.constant(0, output.element_type), init=output)
    return ops.add(
        If,
        output.type,
        condition=_is_set(ops, numbers[-1], _ACCUMULATES),
        then=ops.block((), lambda: product(output)),
        otherwise=ops.block((), lambda: product(zeros)),
    )


def _swapped(ops: Expander, flags: ir.Value, bit: int, pair: Sequence[ir.Mixed]) -> list[ir.Value]:
    is_set, (one, other) = _is_set(ops, flags, bit), map(ops.operand, pair)
    return [ops.arith("arith.select", is_set, *each) for each in ((other, one), (one, other))]


def _tiles(ops: Expander, plain: ir.Value, packed: ir.Value, flags: ir.Value) -> list[ir.Value]:
    """Their sizes along the two axes of the plain tensor, which they must cover."""
    counts = _swapped(ops, flags, _SWAPS_OUTER, ops.sizes(packed)[:2])
    tiles = _swapped(ops, flags, _SWAPS_INNER, ops.sizes(packed)[2:])
    for count, tile, size in zip(counts, tiles, ops.sizes(plain)):
        ops.demand(
            ops.compare("sge", ops.arith("arith.muli", count, tile), size), "its tiles cover the tensor"
        )
    return tiles


def _pack(ops: Expander, tensors: Sequence[ir.Value], numbers: Sequence[ir.Value]) -> ir.Value:
    (source, output), (bits, flags) = tensors, numbers[-2:]
    _demand_sizes(ops, numbers, [*ops.sizes(source), *ops.sizes(output)])
    tiles, element = _tiles(ops, source, output, flags), output.element_type
    padding = ops.arith("arith.trunci", bits, type=ir.ScalarType(f"i{element.width}"))
    padding = ops.arith("arith.bitcast", padding, type=element) if element.is_float else padding

    def packed(*index: ir.Value) -> ir.Value:
        outer, inner = (
            _swapped(ops, flags, _SWAPS_OUTER, index[:2]),
            _swapped(ops, flags, _SWAPS_INNER, index[2:]),
        )
        starts = [ops.arith("arith.muli", *each) for each in zip(outer, tiles)]
        return element_or(
            ops, source, [ops.arith("arith.addi", *each) for each in zip(starts, inner)], padding
        )

    return tabulated(ops, output, packed)[0]


def _unpack(ops: Expander, tensors: Sequence[ir.Value], numbers: Sequence[ir.Value]) -> ir.Value:
    (source, output), flags = tensors, numbers[-1]
    _demand_sizes(ops, numbers, [*ops.sizes(source), *ops.sizes(output)])
    tiles = _tiles(ops, output, source, flags)

    def unpacked(*index: ir.Value) -> ir.Value:
        outer = [ops.arith("arith.floordivsi", *each) for each in zip(index, tiles)]
        starts = [ops.arith("arith.muli", *each) for each in zip(outer, tiles)]
        inner = [ops.arith("arith.subi", *each) for each in zip(index, starts)]
        place = [*_swapped(ops, flags, _SWAPS_OUTER, outer), *_swapped(ops, flags, _SWAPS_INNER, inner)]
        return element_of(ops, source, place)

    return tabulated(ops, output, unpacked)[0]


_KERNELS: dict[str, tuple[_Specification, list[int], list[ir.ScalarType], dict[str, int]]] = {
    "iree_uk_mmt4d": (_mmt4d, [4, 4, 4], [ir.INDEX] * 3 + [_I32] * 4, _PRODUCT_TYPES),
    "iree_uk_pack": (_pack, [2, 4], [ir.INDEX] * 6 + [_I64, _I32], _MOVE_TYPES),
    "iree_uk_unpack": (_unpack, [4, 2], [ir.INDEX] * 6 + [_I32], _MOVE_TYPES),
}
"""With the ranks of the operands, the types of the numbers, and the codes of the element types."""
