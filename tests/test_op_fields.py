"""An op behaves as a frozen dataclass, though its methods are inherited."""

from dataclasses import FrozenInstanceError, replace

import pytest

from shapecheck import ir
from shapecheck.ir.program import with_fields


def test_a_copy_keeps_the_other_fields():
    op = ir.Malformed(reason="one", spelling="a.b")
    copy = replace(op, reason="two")
    assert (op.reason, copy.reason, copy.name, copy.results) == ("one", "two", "a.b", ())
    assert replace(op) != op


@pytest.mark.parametrize(("given", "named"), [({}, "reason"), ({"reason": "", "colour": 1}, "colour")])
def test_a_missing_or_unknown_field_is_refused(given, named):
    with pytest.raises(TypeError, match=named):
        ir.Malformed(**given)


def test_a_field_cannot_change():
    op = ir.Malformed(reason="one")
    with pytest.raises(FrozenInstanceError):
        op.reason = "two"
    with pytest.raises(FrozenInstanceError):
        del op.reason


def test_an_op_may_check_its_fields():
    @with_fields
    class Positive(ir.Op):
        count: int

        def __post_init__(self):
            assert self.count > 0

    with pytest.raises(AssertionError):
        replace(Positive(count=1), count=0)
