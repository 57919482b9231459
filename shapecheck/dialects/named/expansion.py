"""`linalg.softmax`, as upstream's decomposition defines it."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.named.op import Softmax
from shapecheck.dialects.named.operands import identity_map
from shapecheck.mlir.floats import FORMATS
from shapecheck.mlir.reading.statement import NotModelled

_START_FROM_NAN = range(20, 23)


@expansion(Softmax)
def softmax(op: Softmax, ops: Expander) -> list[ir.Value]:
    source, element = op.source, op.source.element_type
    shapes = source.tensor_type.shape, op.init.tensor_type.shape
    rank = len(shapes[0])
    ops.require(0 <= op.axis < rank, "its dimension must be an axis of its input")
    ops.require(
        len(shapes[1]) == rank and all(None in pair or pair[0] == pair[1] for pair in zip(*shapes)),
        "its destination must have the shape of its input",
    )
    ops.require(op.init.element_type == element, "its destination must have the elements of its input")
    ops.require(op.result.type == op.init.type, "its result must have the type of its destination")
    if element.name not in FORMATS:
        raise NotModelled(f"it has no decomposition on {element}")
    kept = [axis for axis in range(rank) if axis != op.axis]
    whole, row = identity_map(rank), ir.AffineMap.projection(rank, kept)
    rows = ops.empty([ops.size(source, axis) for axis in kept], element)

    def reduced(tensor: ir.Value, name: str, start: int) -> ir.Value:
        constant = ops.constant(start, element)
        filled = ops.generic([], [rows], [identity_map(rank - 1)], lambda _: [constant])
        return ops.generic([tensor], filled, [whole, row], lambda x, out: [ops.arith(name, x, out)])[0]

    greatest = reduced(
        source, "arith.maxnumf" if op.llvm >= 19 else "arith.maximumf", _below_all(element, op.llvm)
    )
    (powers,) = ops.generic(
        [source, greatest],
        [op.init],
        [whole, row, whole],
        lambda x, top, _: [ops.arith("math.exp", ops.arith("arith.subf", x, top))],
    )
    total = reduced(powers, "arith.addf", 0)
    shares = ops.generic(
        [powers, total], [op.init], [whole, row, whole], lambda x, sum, _: [ops.arith("arith.divf", x, sum)]
    )
    return list(shares)


def _below_all(element: ir.ScalarType, llvm: int) -> int:
    """The lowest finite number, or a NaN, which `maxnumf` passes over."""
    format = FORMATS[element.name]
    if llvm not in _START_FROM_NAN or not format.has_infinity:
        return format.sign | format.largest
    return format.sign | (format.largest + 1) | 1 << (format.fraction_bits - 1)
