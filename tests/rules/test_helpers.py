"""The counterparts of MLIR's own helpers."""

import pytest

from shapecheck import Axes, build, ceildiv, maximum, rule
from tests.rules.support import decided


@pytest.mark.parametrize(
    ("compute", "folds"),
    [
        (lambda a, b: a + b, lambda a, b: a.is_static & b.is_static),
        (maximum, lambda a, b: a.is_static & b.is_static),
        (lambda a, b: a * b, lambda a, b: (a.is_static & b.is_static) | (a == 0) | (b == 0)),
        (lambda a, b: a % b, lambda a, b: (a.is_static & b.is_static & (b != 0)) | (b == 1)),
        (ceildiv, lambda a, b: a.is_static & (b > 0)),
        (lambda a, b: a.folded, lambda a, b: a.is_static),
    ],
)
def test_arithmetic_gives_an_attribute_where_its_operands_are_constants(compute, folds):
    @rule("misfolds", folds=True)
    def misfolds(m):
        pad = m.pad(m.tensor(rank=1))
        low, high = pad.low[0], pad.high[0]
        m.require("it differs", compute(low, high).is_static != folds(low.constant, high.constant))
        m.replace(pad, pad.source)

    assert decided(misfolds, max_rank=1).verdict == "vacuous"


@pytest.mark.parametrize(("folds", "verdict"), [(False, "proved"), (True, "refuted")])
def test_arithmetic_folds_only_where_a_rule_asks(folds, verdict):
    @rule("collapse", folds=folds)
    def collapse_of_empty(m):
        collapse = m.collapse_shape(m.empty(rank=2))
        m.replace(collapse, build.empty([collapse.source.sizes[each].product() for each in collapse.groups]))

    assert decided(collapse_of_empty).verdict == verdict


@pytest.mark.parametrize(("order", "verdict"), [([1, 2, 0], "proved"), ([2, 0, 1], "refuted")])
def test_axes_are_made_from_a_list(order, verdict):
    @rule("rotate")
    def rotate(m):
        transpose = m.transpose(m.tensor(rank=3))
        m.require("it rotates", (transpose.permutation == [2, 0, 1]).all())
        m.replace(transpose, build.transpose(transpose.source, Axes(order).inverse()))

    assert decided(rotate).verdict == verdict
