"""The interpreter, the threaded program and mlir-runner agree on programs whose views alias."""

from shapecheck.fuzz.lowering import Lowering
from shapecheck.options import Options
from tests.support import require
from tools.aliasing.trials import Tally, check_rewrite, compare_accounts


def lowering():
    require("mlir-opt-22"), require("mlir-runner-22")
    return Lowering.find(120)


def test_the_three_accounts_agree():
    tally = Tally()
    compare_accounts(range(15), lowering(), tally)
    assert not tally.findings
    assert tally.counts["defined"] >= 7 and tally.counts["undefined"] >= 2
    assert tally.counts["not evaluated symbolically"] <= 2


def test_no_rewrite_of_them_is_refuted():
    tally = Tally()
    for seed in range(4):
        check_rewrite(seed, lowering().compiler, Options(), tally)
    assert not tally.findings and tally.counts["rewrites proved"] >= 2
