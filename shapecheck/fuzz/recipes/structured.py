"""`linalg.generic` and the named structured ops."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.concrete.affine import enclosure
from shapecheck.concrete.tensors import Index
from shapecheck.fuzz.draft import Draft, result
from shapecheck.fuzz.recipes.affine import affine_expression
from shapecheck.fuzz.recipes.arithmetic import apply, expression
from shapecheck.ir import INDEX, AffineBinary, AffineDim, AffineExpr, AffineMap, ScalarType, Value
from shapecheck.ir.arithmetic import conversion


def fill(draft: Draft) -> Value:
    shape = draft.new_shape()
    init = draft.dest(shape, draft.element)
    return draft.add(ir.Fill(value=draft.scalar(draft.element), init=init, results=result(init.type)), shape)


def copy(draft: Draft) -> Value:
    source, element = draft.tensor(), draft.pick(draft.elements)
    converts = draft.chance(0.4) and conversion(source.element_type, element) is not None
    init = draft.dest(draft.shape(source), element if converts else source.element_type)
    op = ir.Copy(source=source, init=init, unsigned=converts and draft.chance(0.4), results=result(init.type))
    return draft.add(op, draft.shape(source))


def transpose(draft: Draft) -> Value:
    source = draft.tensor(min_rank=1, max_rank=6)
    type = source.tensor_type
    permutation = draft.axes(type.rank)
    shape = tuple(draft.shape(source)[axis] for axis in permutation)
    init = draft.dest(shape, type.element, tuple(type.shape[axis] for axis in permutation))
    op = ir.Transpose(source=source, init=init, permutation=permutation, results=result(init.type))
    return draft.add(op, shape)


def broadcast(draft: Draft) -> Value:
    source = draft.tensor(max_rank=3)
    count = draft.between(1, 2)
    dimensions = draft.axes(source.tensor_type.rank + count, count)
    shape, static = list(draft.shape(source)), list(source.tensor_type.shape)
    for axis in sorted(dimensions):
        size = min(draft.size(), 3)
        shape.insert(axis, size)
        static.insert(axis, *draft.hide([size]))
    init = draft.dest(tuple(shape), source.element_type, tuple(static))
    op = ir.Broadcast(source=source, init=init, dimensions=dimensions, results=result(init.type))
    return draft.add(op, tuple(shape))


def _subscript(draft: Draft, loop: int, extents: Index) -> tuple[AffineExpr, int]:
    """An expression that is never negative, and a size that it stays below."""
    if not all(extents) or draft.chance(0.7):
        return AffineDim(loop), extents[loop]
    expr = affine_expression(draft, len(extents))
    lowest, highest = enclosure(expr, extents)
    if lowest:
        expr = AffineBinary("+", expr, -lowest)
    # MLIR simplifies a map as it reads it, so spare room could become a mismatch on a bare dim.
    return expr, highest - lowest + 1


def _operand(draft: Draft, extents: Index, element: ScalarType) -> tuple[Value, AffineMap]:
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
            leaves.append(draft.emit(ir.LoopIndex(loop=draft.between(0, rank - 1), results=result(INDEX))))
        values = [expression(draft, leaves, element) for _ in inits]
        add = "arith.addf" if element.is_float else "arith.addi"
        return (
            [apply(draft, add, *pair) for pair in zip(cells[len(inputs) :], values)] if reads_init else values
        )

    op = ir.Generic(
        inputs=tuple(operand for operand, _ in inputs),
        inits=inits,
        maps=(*(map_ for _, map_ in inputs), *(AffineMap.projection(rank, loops) for loops in kept)),
        iterators=tuple("reduction" if loop in reduced else "parallel" for loop in range(rank)),
        body=draft.block([element] * (len(inputs) + len(inits)), body),
        results=tuple(Value(init.type) for init in inits),
    )
    draft.scope.ops.append(op)
    return tuple(map(draft.offer, op.results, shapes))


def generic(draft: Draft) -> tuple[Value, ...]:
    first = draft.tensor()
    return _nest(
        draft, first, [draft.axes(first.tensor_type.rank) for _ in range(draft.pick((1, 1, 1, 2)))], ()
    )


def reduction(draft: Draft) -> tuple[Value, ...]:
    first = draft.tensor(min_rank=1)
    reduced, *kept = draft.axes(first.tensor_type.rank)
    return _nest(draft, first, [kept], [reduced])
