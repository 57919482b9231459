"""For random programs: the ops that make a tensor from scalars, or take a scalar from one."""

from __future__ import annotations

import math

from shapecheck.dialects.arith.recipes import expression
from shapecheck.dialects.draft import Draft, recipe, result
from shapecheck.dialects.elements.op import Dim, Extract, FromElements, Generate, Insert, Splat
from shapecheck.ir import INDEX, TensorType, Value


@recipe()
def empty(draft: Draft) -> Value:
    shape = draft.new_shape()
    return draft.offer(draft.empty(shape, draft.element), shape)


@recipe()
def splat(draft: Draft) -> Value:
    shape = draft.new_shape()
    static = draft.hide(shape) if draft.llvm >= 19 else shape
    op = Splat(
        value=draft.scalar(draft.element),
        dynamic_sizes=draft.dynamic_sizes(shape, static),
        results=result(TensorType(static, draft.element)),
    )
    return draft.add(op, shape)


@recipe()
def generate(draft: Draft) -> Value:
    shape = draft.new_shape()
    static = draft.hide(shape)
    op = Generate(
        dynamic_sizes=draft.dynamic_sizes(shape, static),
        body=draft.block([INDEX] * len(shape), lambda *index: [expression(draft, index, draft.element)]),
        results=result(TensorType(static, draft.element)),
    )
    return draft.add(op, shape)


@recipe()
def from_elements(draft: Draft) -> Value:
    shape = tuple(draft.between(1, 3) for _ in range(draft.between(0, 2)))
    elements = tuple(draft.scalar(draft.element) for _ in range(math.prod(shape)))
    op = FromElements(elements=elements, results=result(TensorType(shape, draft.element)))
    return draft.add(op, shape)


@recipe()
def dim(draft: Draft) -> Value:
    source = draft.tensor(min_rank=1)
    axis = draft.between(0, source.tensor_type.rank - 1)
    size = draft.emit(Dim(source=source, axis=draft.index(axis), results=result(INDEX)))
    draft.scope.numbers[size] = draft.shape(source)[axis]
    return size


def _place(draft: Draft, tensor: Value) -> tuple[Value, ...]:
    return tuple(draft.index(draft.between(0, size - 1)) for size in draft.shape(tensor))


@recipe()
def extract(draft: Draft) -> Value:
    source = draft.tensor(has_elements=True)
    op = Extract(source=source, indices=_place(draft, source), results=result(source.element_type))
    return draft.add(op)


@recipe()
def insert(draft: Draft) -> Value:
    dest = draft.tensor(has_elements=True)
    value = draft.scalar(dest.element_type)
    op = Insert(value=value, dest=dest, indices=_place(draft, dest), results=result(dest.type))
    return draft.add(op, draft.shape(dest))
