"""The symbolic account's folding of constants, against the NumPy account's arithmetic."""

import itertools
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import structs

from shapecheck.concrete.numbers import bit_width, encode_float, is_nan, step_float, wrap
from shapecheck.concrete.stops import IndexOverflow, Undefined
from shapecheck.dialects.arith.reference.floats import LIBRARY_OPS
from shapecheck.dialects.arith.reference.operation import Operation
from shapecheck.dialects.arith.signatures import PREDICATES, SIGNATURES, conversion
from shapecheck.dialects.arith.symbolic.folding import fold
from shapecheck.dialects.arith.symbolic.integers import Arithmetic
from shapecheck.ir import I1, ScalarType
from tests.strategies import float_bits

FLOATS = [ScalarType(name) for name in ("f16", "bf16", "f32", "f64")]
INTEGERS = [ScalarType(name) for name in ("i8", "i1", "i16", "i32", "i64", "i128", "index")]
EDGES = [0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 3.0, -3.0, 1e300, -1e300, math.inf, -math.inf, math.nan]
FLAGS = {
    **dict.fromkeys(("arith.addi", "arith.subi", "arith.muli", "arith.shli", "arith.trunci"), ("nsw", "nuw")),
    **dict.fromkeys(("arith.divsi", "arith.divui", "arith.shrsi", "arith.shrui"), ("exact",)),
    **dict.fromkeys(("arith.extui", "arith.uitofp"), ("nneg",)),
}


def variants(name):
    """The op on every type, with each predicate and flag."""
    signature = SIGNATURES[name]
    for source, target in itertools.product(FLOATS + INTEGERS, repeat=2):
        if signature.result in ("same", "i1"):
            is_legal = source.is_float == (signature.operands == "float")
            is_legal &= target == (source if signature.result == "same" else I1)
        elif name == "arith.bitcast":
            is_legal = source.width and source.width == target.width
        else:
            is_legal = name.replace("castui", "cast") in {
                conversion(source, target, u) for u in (False, True)
            }
        is_fast = signature.operands == "float" and signature.result != "integer"
        flags = ("nnan", "ninf", "fast") if is_fast else FLAGS.get(name, ())
        for predicate in PREDICATES.get(name, [""]) if is_legal else ():
            yield from (Arithmetic(name, source, target, predicate, each) for each in [(), *zip(flags)])


def numbers(type):
    if type.is_float:
        return float_bits(type)
    half = 1 << (bit_width(type) - 1)
    wide = st.integers(-half, half - 1) | st.sampled_from([-half, half - 1])
    return (st.integers(-3, 70) | wide).map(lambda number: wrap(number, type))


def assert_agreement(arithmetic, operands):
    target = arithmetic.target
    try:
        expected = Operation(*structs.astuple(arithmetic))(*operands)
    except (Undefined, IndexOverflow):
        return
    allowed = {expected}
    if arithmetic.name in LIBRARY_OPS and expected is not None and not is_nan(expected, target):
        allowed |= {step_float(expected, steps, target) for steps in range(-4, 5)}
    assert fold(arithmetic, operands) in allowed, (arithmetic, operands)


@pytest.mark.parametrize("name", [name for name in SIGNATURES if name != "arith.select"])
def test_both_accounts_agree(name):
    @settings(max_examples=12 if name in LIBRARY_OPS else 45)
    @given(st.sampled_from(list(variants(name))), st.data())
    def check(arithmetic, data):
        assert_agreement(
            arithmetic, data.draw(st.tuples(*[numbers(arithmetic.source)] * SIGNATURES[name].arity))
        )

    check()


@pytest.mark.parametrize("name", [name for name, each in SIGNATURES.items() if each.operands == "float"])
def test_zeros_poles_infinities_and_nans(name):
    for arithmetic in variants(name):
        if not arithmetic.flags and arithmetic.source.name in ("f16", "f64"):
            edges = [encode_float(each, arithmetic.source) for each in EDGES]
            for operands in itertools.product(edges, repeat=SIGNATURES[name].arity):
                assert_agreement(arithmetic, operands)
