"""What has no answer is refused, and not given a wrong one."""

import pytest

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Accumulator, Fold
from shapecheck.symbolic.node import TooMuchWork
from shapecheck.symbolic.unrolling import Unroller
from shapecheck.symbolic.vectors import AxisError, Vec

k, n = map(t.variable, "kn")


def test_an_empty_vector_has_no_item_at_any_axis():
    with pytest.raises(AxisError):
        Vec.of(()).at(k)


def test_vectors_of_two_lengths_do_not_pair_up():
    with pytest.raises(AxisError):
        Vec.of([k]).zip(Vec.of([k, n]), t.eq)


def test_a_number_cannot_grow_without_end():
    with pytest.raises(TooMuchWork):
        t.integer(1 << 10_000_000)


def test_a_fold_of_unknown_length_is_not_unrolled():
    held = Accumulator("held", None)
    (total,) = Fold((k,), (n,), t.within(k, n), (held,), (held.element + k,), "a sum").results([t.ZERO])
    assert Unroller(64)(total) is total
