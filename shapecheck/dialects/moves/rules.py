"""For rules: building and matching fill, copy, transpose and broadcast."""

from __future__ import annotations

from shapecheck.dialects.elements.rules import empty
from shapecheck.dialects.moves import op
from shapecheck.rules.applying import (
    Numbers,
    apply,
)
from shapecheck.rules.building import put
from shapecheck.rules.candidates import candidate_guards, signs_of_work
from shapecheck.rules.inputs import with_rank
from shapecheck.rules.matcher import Matcher
from shapecheck.rules.trace import Trace
from shapecheck.rules.unknowns import (
    concrete_rank,
    free_rank,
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
    as_axes,
)
from shapecheck.symbolic import terms as t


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


def broadcast(source: Tensor, dimensions: Numbers, init: Tensor) -> Broadcast:
    concrete_rank(rank_of(as_tensor(init)), op.Broadcast.mnemonic)
    fields = {"source": as_tensor(source), "init": init, "dimensions": as_axes(dimensions)}
    return apply(Broadcast("broadcast"), op.Broadcast, meaning_of(init).type, fields, **fields)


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
    concrete_rank(small, op.Broadcast.mnemonic)
    rank = free_rank(trace, small) if is_open(init) else rank_of(init)
    trace.given(small <= rank)
    kept, added = selection_of(trace, "broadcast", rank, small, in_order=True)
    shaped(init, lambda: put(unknown_sizes(f"{name_of(init)}.size", rank), kept, meaning_of(source).sizes))
    return broadcast(source, Axes(added.take(permutation_of(trace, "added", added.length))), init)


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
