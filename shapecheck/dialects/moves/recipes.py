"""For random programs: fill, copy, transpose and broadcast."""

from __future__ import annotations

from shapecheck.dialects.arith.signatures import conversion
from shapecheck.dialects.draft import Draft, recipe, result
from shapecheck.dialects.moves.op import Broadcast, Copy, Fill, Transpose
from shapecheck.ir import Value


@recipe()
def fill(draft: Draft) -> Value:
    shape = draft.new_shape()
    init = draft.dest(shape, draft.element)
    return draft.add(Fill(value=draft.scalar(draft.element), init=init, results=result(init.type)), shape)


@recipe()
def copy(draft: Draft) -> Value:
    source, element = draft.tensor(), draft.pick(draft.elements)
    converts = draft.chance(0.4) and conversion(source.element_type, element) is not None
    init = draft.dest(draft.shape(source), element if converts else source.element_type)
    op = Copy(source=source, init=init, unsigned=converts and draft.chance(0.4), results=result(init.type))
    return draft.add(op, draft.shape(source))


@recipe(weight=3)
def transpose(draft: Draft) -> Value:
    source = draft.tensor(min_rank=1, max_rank=6)
    type = source.tensor_type
    permutation = draft.axes(type.rank)
    shape = tuple(draft.shape(source)[axis] for axis in permutation)
    init = draft.dest(shape, type.element, tuple(type.shape[axis] for axis in permutation))
    op = Transpose(source=source, init=init, permutation=permutation, results=result(init.type))
    return draft.add(op, shape)


@recipe()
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
    op = Broadcast(source=source, init=init, dimensions=dimensions, results=result(init.type))
    return draft.add(op, tuple(shape))
