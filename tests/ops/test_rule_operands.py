"""Conditions on operands that a rule can give an op, and that MLIR's text cannot spell."""

import pytest

from shapecheck import ir
from shapecheck.core.conditions import Log
from shapecheck.core.op_site import Site
from shapecheck.core.scope import Scope
from shapecheck.core.stops import Illegal, NotModelled
from shapecheck.dialects.arith.symbolic import constant
from shapecheck.dialects.elements.symbolic import empty, generate
from shapecheck.dialects.moves.symbolic import broadcast
from shapecheck.dialects.opaque.symbolic import opaque
from shapecheck.dialects.slices.symbolic import extract_slice
from shapecheck.search.guesses import new_run
from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Scalar, Size, SymbolicTensor, TensorType
from shapecheck.symbolic.vectors import Vec

I8 = ir.ScalarType("i8")


def numbers(*items):
    return Vec.of(map(t.integer, items))


def sizes(*items):
    return Vec.of(map(Size.fixed, items))


def tensor(*shape):
    return SymbolicTensor(TensorType(sizes(*shape), I8), lambda _: t.ZERO)


def giving(type):
    return Site(Scope(new_run(Prover(60), 22), Log()), "op", (type,))


def test_a_static_size_is_not_negative():
    with pytest.raises(Illegal, match="no static size is negative"):
        empty(giving(tensor(-1).type), numbers(-1))
    with pytest.raises(Illegal, match="its type is static"):
        constant(giving(tensor(-1).type), 0)


def test_a_rule_that_may_be_invalid_says_when():
    site, size = giving(tensor(t.variable("n")).type), t.variable("n")
    empty(site, Vec.of([size]))
    assert [each.claim for each in site.scope.log.legal] == [size >= 0]


def test_a_scalar_constant_has_one_value():
    with pytest.raises(Illegal, match="a scalar has one value"):
        constant(giving(I8), (1, 2))


def test_a_scalar_in_place_of_a_region_is_an_element():
    with pytest.raises(Illegal, match="yields an element"):
        generate(giving(tensor(2).type), numbers(2), Scalar(t.ZERO, ir.INDEX))


def test_an_opaque_op_has_the_type_of_its_destination():
    with pytest.raises(Illegal, match="the type of the destination"):
        opaque(giving(tensor(3).type), (tensor(2),), "op", (0,))


def test_the_axes_of_a_broadcast_are_known():
    with pytest.raises(NotModelled):
        broadcast(giving(tensor(2, 2).type), tensor(2), tensor(2, 2), Vec.of([t.variable("axis 0")]))


@pytest.mark.parametrize(
    ("window", "kept", "result"),
    [
        ((2, 1), (0,), (2, 1)),
        ((2, 1), (0, 2), (2, 1)),
        ((2, 2), (1, 0), (2, 2)),
        ((2, 1), (0,), (3,)),
        ((2, 2), (0,), (2,)),
    ],
    ids=["too-few", "no-such-axis", "out-of-order", "another-size", "drops-a-2"],
)
def test_the_kept_axes_of_a_slice(window, kept, result):
    site = giving(tensor(*result).type)
    with pytest.raises(Illegal, match="less some static 1s"):
        extract_slice(site, tensor(4, 4), sizes(0, 0), sizes(*window), sizes(1, 1), numbers(*kept))


def test_no_size_is_given_at_a_rank_that_is_not_known():
    type = TensorType(Vec.repeat(Size.fixed(2), t.variable("rank")), I8)
    assert empty(giving(type), ()).rank is type.rank
