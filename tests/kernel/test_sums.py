"""Sums as kernels: data tiling, and floats that are added in another order."""

import pytest

from shapecheck.batch.validate import Pair
from shapecheck.ir import TensorInput
from shapecheck.kernel.cases import PairWithRuns, Run
from shapecheck.kernel.comparison import compare_cases
from shapecheck.kernel.pairs import check_files, check_functions
from shapecheck.kernel.settings import Settings
from shapecheck.results import Result
from tests.kernel.support import ARCHITECTURES, TIMEOUT, function, toolchain
from tests.support import ROOT

EXAMPLE = ROOT / "examples" / "data-tiling"
FORWARD, BACKWARD, FIRST = "%k", "%back", "%zero"


def loop_sum(place, term="arith.negf"):
    return function(f"""func.func @f(%x: tensor<?xf32>, %start: f32) -> f32 {{
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %n = tensor.dim %x, %zero : tensor<?xf32>
      %r = scf.for %k = %zero to %n step %one iter_args(%sum = %start) -> f32 {{
        %back = affine.apply affine_map<(k, n) -> (n - 1 - k)>(%k, %n)
        %e = tensor.extract %x[{place}] : tensor<?xf32>
        %term = {term} %e : f32
        %next = arith.addf %sum, %term : f32
        scf.yield %next : f32
      }}
      return %r : f32
    }}""")


def compared(after, may_reorder, term="arith.negf"):
    """With no help from the solver."""
    runs = tuple(Run((TensorInput((size,)), None)) for size in range(20, 30))
    case = PairWithRuns(loop_sum(FORWARD, term), loop_sum(after, term), runs, may_reorder)
    return compare_cases(Result(name="f", verdict="unknown"), [case], toolchain("aarch64"), 22, TIMEOUT)


@pytest.mark.parametrize("target", ARCHITECTURES)
def test_tiled_packs_and_a_nest_of_mmt4d_agree_with_the_matmul(target):
    settings = Settings(toolchain(target), shapes=40)
    (result,) = check_files(f"{EXAMPLE}/matmul.mlir", f"{EXAMPLE}/tiled.mlir", settings, jobs=1)
    assert result.verdict == "agrees", result.detail
    assert result.extra["shapes"] >= 40 and result.extra["left_out"] == 0


def test_a_reordered_sum_agrees_though_its_bits_differ():
    assert compared(BACKWARD, may_reorder=False).verdict == "differs"
    result = check_functions(Pair(loop_sum(FORWARD), loop_sum(BACKWARD)), Settings(toolchain(), shapes=20))
    assert (result.verdict, result.extra["left_out"]) == ("agrees", 0), result.detail


def test_a_wrong_sum_differs_although_it_may_be_reordered():
    assert compared(FIRST, may_reorder=True).verdict == "differs"


def test_a_difference_that_rounding_may_explain_is_no_agreement():
    result = compared(FIRST, may_reorder=True, term="math.exp")
    assert result.verdict == "unknown" and "rounding" in result.detail
