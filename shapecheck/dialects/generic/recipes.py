"""For random programs: `linalg.generic`."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.concrete.affine import enclosure
from shapecheck.concrete.tensors import Ints
from shapecheck.dialects.affine.recipes import affine_expression
from shapecheck.dialects.arith.recipes import apply, expression
from shapecheck.dialects.draft import Draft, recipe, result
from shapecheck.dialects.generic.op import Generic, LoopIndex
from shapecheck.ir import INDEX, AffineBinary, AffineDim, AffineExpr, AffineMap, ScalarType, Value


def _subscript(draft: Draft, loop: int, extents: Ints) -> tuple[AffineExpr, int]:
    """An expression that is never negative, and a size that it stays below."""
    if not all(extents) or draft.chance(0.7):
        return AffineDim(loop), extents[loop]
    expr = affine_expression(draft, len(extents))
    lowest, highest = enclosure(expr, extents)
    if lowest:
        expr = AffineBinary("+", expr, -lowest)
    # MLIR simplifies a map as it reads it, so spare room could become a mismatch on a bare dim.
    return expr, highest - lowest + 1


def _operand(draft: Draft, extents: Ints, element: ScalarType) -> tuple[Value, AffineMap]:
    loops = draft.axes(len(extents), draft.between(0, min(len(extents), 2)))
    subscripts = [_subscript(draft, loop, extents) for loop in loops]
    map_ = AffineMap(len(extents), 0, tuple(expr for expr, _ in subscripts))
    if not loops and draft.chance(0.5):
        return draft.scalar(element), map_
    return draft.shaped(tuple(size for _, size in subscripts), element), map_


def _nest(
    draft: Draft, first: Value, kept: Sequence[Sequence[int]], reduced: Sequence[int]
) -> tuple[Value, ...]:
    """A generic with a loop for each axis of `first`, and an output for each list of loops in `kept`."""
    element, rank = first.element_type, first.tensor_type.rank
    order = draft.axes(rank) if draft.chance(0.5) else tuple(range(rank))
    extents = tuple(size for _, size in sorted(zip(order, draft.shape(first))))
    inputs = [(first, AffineMap.projection(rank, order))]
    inputs += [_operand(draft, extents, element) for _ in range(draft.pick((0, 1, 1, 2)))]
    shapes = [tuple(extents[loop] for loop in loops) for loops in kept]
    reads_init = bool(reduced) or draft.chance(0.2)
    inits = tuple((draft.shaped if reads_init else draft.dest)(shape, element) for shape in shapes)

    def body(*cells: Value) -> list[Value]:
        leaves = list(cells[: len(inputs)])
        if rank and draft.chance(0.3):
            leaves.append(draft.emit(LoopIndex(loop=draft.between(0, rank - 1), results=result(INDEX))))
        values = [expression(draft, leaves, element) for _ in inits]
        add = "arith.addf" if element.is_float else "arith.addi"
        return (
            [apply(draft, add, *pair) for pair in zip(cells[len(inputs) :], values)] if reads_init else values
        )

    op = Generic(
        inputs=tuple(operand for operand, _ in inputs),
        inits=inits,
        maps=(*(map_ for _, map_ in inputs), *(AffineMap.projection(rank, loops) for loops in kept)),
        iterators=tuple("reduction" if loop in reduced else "parallel" for loop in range(rank)),
        body=draft.block([element] * (len(inputs) + len(inits)), body),
        results=tuple(Value(init.type) for init in inits),
    )
    draft.scope.ops.append(op)
    return tuple(map(draft.offer, op.results, shapes))


@recipe()
def generic(draft: Draft) -> tuple[Value, ...]:
    first = draft.tensor()
    return _nest(
        draft, first, [draft.axes(first.tensor_type.rank) for _ in range(draft.pick((1, 1, 1, 2)))], ()
    )


@recipe()
def reduction(draft: Draft) -> tuple[Value, ...]:
    first = draft.tensor(min_rank=1)
    reduced, *kept = draft.axes(first.tensor_type.rank)
    return _nest(draft, first, [kept], [reduced])
