"""For rules: building and matching fill, copy, transpose and broadcast."""

from __future__ import annotations

from shapecheck.dialects.elements.rules import empty
from shapecheck.dialects.moves import op
from shapecheck.dialects.moves.symbolic import other_axes
from shapecheck.rules.applying import (
    Hint,
    Numbers,
    apply,
)
from shapecheck.rules.building import put
from shapecheck.rules.candidates import candidate_guards, signs_of_work
from shapecheck.rules.inputs import with_rank
from shapecheck.rules.matcher import Matcher
from shapecheck.rules.trace import Trace, current
from shapecheck.rules.unknowns import (
    free_rank,
    is_increasing,
    permutation_of,
    selection_of,
    unknown_sizes,
    with_unknown_flags,
)
from shapecheck.rules.values import (
    Scalar,
    Tensor,
    Unary,
    as_scalar,
    as_tensor,
    is_open,
    meaning_of,
    name_of,
    rank_of,
    shaped,
)
from shapecheck.rules.vectors import (
    Axes,
    OrderedAxes,
    as_axes,
    terms_of,
)
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import NeedsConcreteRank


class Fill(Tensor):
    value: Scalar
    init: Tensor


class Copy(Unary):
    init: Tensor
    unsigned: bool
    """Whether it converts with `cast_unsigned`."""


class Transpose(Unary):
    init: Tensor
    permutation: Axes


class Broadcast(Unary):
    init: Tensor
    dimensions: Axes
    kept: Axes
    """For each axis of the source, its axis in the result."""


def fill(value: Scalar, init: Tensor) -> Fill:
    fields = {"value": as_scalar(value), "init": as_tensor(init)}
    return apply(Fill("filled"), op.Fill, meaning_of(init).type, fields, **fields)


def copy(source: Tensor, init: Tensor, *, unsigned: bool = False) -> Copy:
    fields = {"source": as_tensor(source), "init": as_tensor(init), "unsigned": bool(unsigned)}
    return apply(Copy("copied"), op.Copy, meaning_of(init).type, fields, **fields)


def transpose(source: Tensor, permutation: Numbers, init: Tensor | None = None) -> Transpose:
    """With no `init`, into a new `tensor.empty`."""
    axes = as_axes(permutation)
    if init is None:
        init = empty(as_tensor(source).sizes[axes], element=source.element)
    fields = {"source": as_tensor(source), "init": as_tensor(init), "permutation": axes}
    return apply(Transpose("transposed"), op.Transpose, meaning_of(init).type, fields, **fields)


def broadcast(source: Tensor, dimensions: Numbers, init: Tensor, *, kept: Numbers | None = None) -> Broadcast:
    """`kept` is needed only for a proof at any rank."""
    trace, added, rank = current(), as_axes(dimensions), rank_of(as_tensor(init))
    others = _likely_kept(added, init) if kept is None else as_axes(kept)
    fields = {"source": as_tensor(source), "init": init, "dimensions": added}
    if not trace.is_matching:
        is_valid, are_others = terms_of(added).is_selection(rank), _are_others(others, added, rank)
        # Wrong dimensions are invalid IR, which a concrete rank goes on to report.
        claim = is_valid & are_others if trace.is_any_rank else t.implies(is_valid, are_others)
        trace.expect(claim, lambda: f"a broadcast that adds the axes {added} does not keep {others}")
    hint = {"kept": Hint(others)} if trace.is_any_rank else {}
    return apply(
        Broadcast("broadcast"), op.Broadcast, meaning_of(init).type, fields | hint, **fields, kept=others
    )


def _are_others(kept: Axes, added: Axes, rank: Term) -> Term:
    others, axes = terms_of(kept), terms_of(added)
    are_apart = others.all(lambda axis: t.within(axis, rank) & ~axes.contains(axis))
    return t.eq(others.length + axes.length, rank) & are_apart & is_increasing(others)


def _likely_kept(added: Axes, init: Tensor) -> Axes:
    """Exact for a list of axes. For a symbolic number of them, a guess from the broadcasts so far."""
    if terms_of(added).is_concrete:
        return Axes(other_axes(terms_of(added), rank_of(init)))
    earlier = [each.result for each in current().applications if isinstance(each.result, Broadcast)]
    alike = [each for each in earlier if terms_of(each.dimensions).length is terms_of(added).length]
    if not alike:
        raise NeedsConcreteRank("it builds a broadcast without giving the axes that are kept")
    return next((each for each in alike if each.dimensions is added), alike[0]).kept


def _match_transpose(trace: Trace, source: Tensor, init: Tensor) -> Transpose:
    if not is_open(init):
        with_rank(source, rank_of(init))
    order = permutation_of(trace, "transpose", rank_of(source))
    return transpose(source, Axes(order), shaped(init, lambda: meaning_of(source).sizes.take(order)))


def _match_copy(trace: Trace, source: Tensor, init: Tensor) -> Copy:
    if not (is_open(source) and trace.chooser.choose((False, True))):
        known, other = (init, source) if is_open(source) else (source, init)
        shape = meaning_of(known).shape
        if is_open(source) or not trace.fork(t.eq(shape.length, 0)):
            shaped(other, lambda: with_unknown_flags(f"{name_of(other)}.size", shape))
    # A source of rank 0 is spread over an init of any rank.
    with_rank(source, t.ZERO)
    return copy(source, init, unsigned=source.element != init.element and trace.chooser.choose((False, True)))


def _match_broadcast(trace: Trace, source: Tensor, init: Tensor) -> Broadcast:
    small = rank_of(source)
    rank = free_rank(trace, small) if is_open(init) else rank_of(init)
    trace.given(small <= rank)
    kept, added = selection_of(trace, "broadcast", rank, small, in_order=True)
    shaped(init, lambda: put(unknown_sizes(f"{name_of(init)}.size", rank), kept, meaning_of(source).sizes))
    if rank.number is not None:
        # A symbolic selection has the other axes in every order already.
        added = added.take(permutation_of(trace, "added", added.length))
    return broadcast(source, Axes(added), init, kept=OrderedAxes(kept))


class MovesMatcher(Matcher):
    def fill(self, value: Scalar | None = None, init: Tensor | None = None) -> Fill:
        init = self._or_new(init, "init")
        return self._matched(
            lambda _, *operands: fill(*operands), self._value_for(value, "value", init), init
        )

    def copy(self, source: Tensor | None = None, init: Tensor | None = None) -> Copy:
        source = self._or_new(source, "x", init)
        return self._matched(_match_copy, source, self._or_new(init, "init", source))

    def transpose(self, source: Tensor | None = None, init: Tensor | None = None) -> Transpose:
        source = self._or_new(source, "x", init)
        return self._matched(_match_transpose, source, self._or_new(init, "init", source))

    def broadcast(self, source: Tensor | None = None, init: Tensor | None = None) -> Broadcast:
        source = self._or_new(source, "x", init)
        return self._matched(_match_broadcast, source, self._or_new(init, "init", source))


candidate_guards(op.Transpose)(
    {
        "the permutation of each {} is its own inverse": lambda each: (
            each.permutation[each.permutation].is_identity
        )
    }
)
candidate_guards(op.Copy)(
    {"no {} converts its elements": lambda each: each.source.element == each.init.element}
)
signs_of_work(op.Transpose)({"each {} moves an axis": lambda each: ~each.permutation.is_identity})
