"""For random programs: the vector ops that combine lanes."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.draft import Draft, recipe, result
from shapecheck.dialects.transfers.drafting import make, new_lanes, new_mask, new_vector, stored, under_mask
from shapecheck.dialects.vector_sums.kinds import FLOAT_KINDS, INTEGER_KINDS
from shapecheck.dialects.vector_sums.op import Contract, Fma, MultiReduction, OuterProduct, Reduction, Scan
from shapecheck.ir import Lanes, Value

_LOOPS = ("k,k,", "mk,k,m", "k,km,m", "mk,kn,mn", "km,nk,nm", "bk,bk,b", "mkl,lk,m")
"""Of the two operands and the result of a contraction."""


def _kind(draft: Draft) -> str:
    if draft.element.is_float and draft.llvm < 18:
        return draft.pick(("add", "mul"))
    return draft.pick(["add", *(FLOAT_KINDS if draft.element.is_float else INTEGER_KINDS)])


def _accumulator(draft: Draft, lanes: Lanes) -> Value:
    return new_vector(draft, lanes) if lanes else draft.scalar(draft.element)


def _finished(draft: Draft, op: ir.Op, lanes: Lanes) -> Value:
    """Perhaps under a mask of these lanes."""
    mask = new_mask(draft, lanes) if draft.llvm >= 19 and draft.chance(0.4) else None
    return stored(draft, under_mask(draft, mask, op))


@recipe()
def vector_reduction(draft: Draft) -> Value:
    lanes = new_lanes(draft)
    source = new_vector(draft, lanes)
    if len(lanes) == 1:
        acc = draft.scalar(draft.element) if draft.chance(0.6) else None
        return _finished(
            draft, Reduction(kind=_kind(draft), source=source, acc=acc, results=result(draft.element)), lanes
        )
    axes = tuple(sorted(draft.axes(len(lanes), draft.between(1, len(lanes)))))
    acc = _accumulator(draft, tuple(size for axis, size in enumerate(lanes) if axis not in axes))
    op = MultiReduction(kind=_kind(draft), source=source, acc=acc, axes=axes, results=result(acc.type))
    return _finished(draft, op, lanes)


@recipe()
def vector_contract(draft: Draft) -> Value:
    operands = draft.pick(_LOOPS).split(",")
    sizes = {loop: draft.between(1, 3) for loop in dict.fromkeys(operands[2] + operands[0] + operands[1])}
    loops = list(sizes)
    lhs, rhs, acc = (_accumulator(draft, tuple(sizes[loop] for loop in each)) for each in operands)
    op = Contract(
        lhs=lhs,
        rhs=rhs,
        acc=acc,
        maps=tuple(ir.AffineMap.projection(len(loops), map(loops.index, each)) for each in operands),
        iterators=tuple("parallel" if loop in operands[2] else "reduction" for loop in loops),
        results=result(acc.type),
    )
    return _finished(draft, op, tuple(sizes.values()))


@recipe()
def vector_product(draft: Draft) -> Value:
    lanes = new_lanes(draft, 1, 2)
    acc = new_vector(draft, lanes)
    if draft.element.is_float and draft.chance(0.5):
        return stored(
            draft,
            make(draft, Fma, acc.type, lhs=new_vector(draft, lanes), rhs=new_vector(draft, lanes), acc=acc),
        )
    lhs, rhs = new_vector(draft, lanes[:1]), _accumulator(draft, lanes[1:])
    if draft.chance(0.25):
        return stored(draft, make(draft, OuterProduct, acc.type, lhs=lhs, rhs=rhs))
    return _finished(
        draft, OuterProduct(lhs=lhs, rhs=rhs, acc=acc, kind=_kind(draft), results=result(acc.type)), lanes
    )


@recipe()
def vector_scan(draft: Draft) -> tuple[Value, ...]:
    lanes = new_lanes(draft, may_scale=False)
    axis = draft.between(0, len(lanes) - 1)
    source, initial = new_vector(draft, lanes), new_vector(draft, lanes[:axis] + lanes[axis + 1 :])
    results = (Value(source.type), Value(initial.type))
    draft.scope.ops.append(
        Scan(
            kind=_kind(draft),
            axis=axis,
            inclusive=draft.chance(0.5),
            source=source,
            initial=initial,
            results=results,
        )
    )
    return tuple(stored(draft, each) for each in results)
