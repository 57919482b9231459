import pytest

from shapecheck import ir
from shapecheck.hunt.cases import ProgramWithInput
from shapecheck.hunt.compiler import Compiler
from shapecheck.hunt.faults import fault_on_its_input
from shapecheck.hunt.likeness import are_alike, is_unchanged
from shapecheck.hunt.reduction import Reducer
from shapecheck.hunt.triggers import trigger_of
from shapecheck.mlir.reader import read_text
from shapecheck.mlir.tool import find_tool
from shapecheck.options import Options
from shapecheck.rules.loading import load_rules
from shapecheck.smt.prover import Prover
from tests.support import require

LARGE_STRIDED_INSERT = """
func.func @f(%x: tensor<?x3xf32>, %init: tensor<?x30xf32>, %other: tensor<2x2xf32>, %n: index, %v: f32)
    -> tensor<?x30xf32> {
  %padded = tensor.pad %x low[0, 2] high[1, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x3xf32> to tensor<?x7xf32>
  %filled = linalg.fill ins(%v : f32) outs(%init : tensor<?x30xf32>) -> tensor<?x30xf32>
  %first = tensor.insert_slice %other into %filled[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<?x30xf32>
  %r = tensor.insert_slice %padded into %first[1, 5] [%n, 7] [1, 3] : tensor<?x7xf32> into tensor<?x30xf32>
  return %r : tensor<?x30xf32>
}
"""
SLICE = """
func.func @f(%x: tensor<?xf32>, %n: index) -> tensor<2xf32> {{
  {}
  %r = tensor.extract_slice %x[%at] [2] [{}] : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}}
"""
DOUBLED = "%at = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%n]"


def test_a_large_miscompile_is_reduced_to_the_least_that_shows_it():
    (rule,) = load_rules([], ["insert-pad-into-fill"])
    compiler = Compiler(find_tool(require("mlir-opt-22"), 120), trigger_of(rule, 22), Options())
    shapes = [ir.TensorInput(shape) for shape in ((4, 3), (9, 30), (2, 2))]
    case = ProgramWithInput(read_text(LARGE_STRIDED_INSERT)[0], (*shapes, 5, None))
    fault = Reducer(compiler, Prover(600)).fully(
        fault_on_its_input(case, compiler.alone(case.function), compiler)
    )
    pad, _, insert = fault.case.ops
    assert (fault.kind, pad.source.type.shape, pad.low, pad.high) == ("value", (1,), (1,), (0,))
    assert (insert.offsets, insert.strides, insert.result.type.shape) == ((0,), (2,), (3,))


@pytest.mark.parametrize(
    ("offset", "stride", "unchanged", "alike"),
    [
        (DOUBLED, 1, True, True),
        ("%at = arith.addi %n, %n : index", 1, False, True),
        ("%at = arith.muli %n, %n : index", 1, False, False),
        (DOUBLED, 2, False, False),
        (f"%unused = arith.divsi %n, %n : index\n{DOUBLED}", 1, False, True),
    ],
)
def test_likeness_ignores_how_an_index_is_computed_but_sameness_does_not(offset, stride, unchanged, alike):
    one, other = (read_text(SLICE.format(*parts))[0] for parts in ((DOUBLED, 1), (offset, stride)))
    assert is_unchanged(one, other) == unchanged
    assert are_alike(one, other, (ir.TensorInput((20,)), 3), 22) == alike
