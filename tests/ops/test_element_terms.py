"""What proofs know of an op on elements holds for its type, and is not claimed of any other."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from shapecheck.concrete.numbers import wrap
from shapecheck.dialects.arith.reference.operation import Operation
from shapecheck.dialects.arith.symbolic.elements import compute
from shapecheck.dialects.arith.symbolic.integers import Arithmetic
from shapecheck.dialects.arith.symbolic.monoids import monoid_of
from shapecheck.ir import ScalarType
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.lemmas import definition
from shapecheck.symbolic.node import Kind
from tests.check.pairs import outcome

BF16, F16, F32, F8 = map(ScalarType, ("bf16", "f16", "f32", "f8E8M0FNU"))
x = t.variable("x")


def applied(name, source, target, *operands):
    return compute(Arithmetic(f"arith.{name}", source, target), list(map(t.integer, operands)))


@pytest.mark.parametrize("name", ["addi", "muli", "xori", "andi", "ori", "minsi", "maxsi", "minui", "maxui"])
@given(type=st.sampled_from(["i1", "i2", "i8"]).map(ScalarType), number=st.integers(-128, 127))
def test_a_neutral_integer_is_of_its_type_and_changes_nothing(name, type, number):
    monoid, number = monoid_of(name, type), wrap(number, type)
    for neutral in monoid.identities if monoid else ():
        assert neutral == wrap(neutral, type)
        assert Operation(f"arith.{name}", type, type, "", ())(neutral, number) == number


def test_nothing_is_known_of_a_format_that_is_not_modelled():
    assert applied("subf", F8, F8, x, 0).kind is Kind.CALL
    assert applied("mulf", F8, F8, 2, 3).kind is Kind.CALL


@pytest.mark.parametrize("bits", [-1, 1 << 16])
def test_a_number_outside_its_type_is_not_folded(bits):
    assert applied("addf", F16, F16, bits, 1).kind is Kind.CALL


def test_conversions_merge_only_where_one_op_does_both():
    assert definition(applied("extf", F16, F32, x)).kind is Kind.AND
    there_and_over = applied("truncf", F32, BF16, applied("extf", F16, F32, x))
    assert there_and_over.data.meaning(*there_and_over.args) is None


@pytest.mark.parametrize("outside", [3000, -3001])
def test_a_read_outside_a_long_constant(outside):
    def reading(position):
        return f"""func.func @f() -> i32 {{
        %table = arith.constant dense<{list(range(3000))}> : tensor<3000xi32>
        %at = arith.constant {position} : index
        %r = tensor.extract %table[%at] : tensor<3000xi32>
        return %r : i32
        }}"""

    assert outcome(reading(2999), reading(outside)) == "undefined-behavior"
