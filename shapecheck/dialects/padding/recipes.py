"""For random programs: pad and concat."""

from __future__ import annotations

from shapecheck.dialects.arith.recipes import expression
from shapecheck.dialects.draft import Draft, recipe, result
from shapecheck.dialects.padding.op import Concat, Pad
from shapecheck.ir import INDEX, TensorType, Value


@recipe(weight=3)
def pad(draft: Draft) -> Value:
    source = draft.tensor()
    type = source.tensor_type
    lows, highs = ([draft.pick((0, 0, 0, 1, 1, 2, 3)) for _ in type.shape] for _ in range(2))
    shape = tuple(map(sum, zip(lows, draft.shape(source), highs)))
    low, high = draft.mixed(lows), draft.mixed(highs)
    static = tuple(
        size if all(isinstance(part, int) for part in parts) or draft.chance(0.2) else None
        for size, *parts in zip(shape, low, type.shape, high)
    )
    value = draft.scalar(type.element) if draft.chance(0.75) else None
    op = Pad(
        source=source,
        low=low,
        high=high,
        body=draft.block([INDEX] * type.rank, lambda *at: [value or expression(draft, at, type.element)]),
        nofold=draft.chance(0.1),
        results=result(TensorType(static, type.element)),
    )
    return draft.add(op, shape)


@recipe(since=18)
def concat(draft: Draft) -> Value:
    first = draft.tensor(min_rank=1)
    axis = draft.between(0, first.tensor_type.rank - 1)
    before, after = draft.shape(first)[:axis], draft.shape(first)[axis + 1 :]
    parts = [first]
    for _ in range(draft.pick((0, 1, 1, 1, 2))):
        part = draft.shaped((*before, draft.between(0, 3), *after), first.element_type)
        parts.insert(draft.between(0, len(parts)), part)
    shape = (*before, sum(draft.shape(part)[axis] for part in parts), *after)
    type = TensorType(draft.hide(shape), first.element_type)
    return draft.add(Concat(inputs=tuple(parts), axis=axis, results=result(type)), shape)
