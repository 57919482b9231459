"""Each documented departure of MLIR's lowering is real, and explains its own reproducer."""

import pytest

from shapecheck.concrete.contents import materialize
from shapecheck.concrete.interpreter import run
from shapecheck.concrete.numbers import encode_float
from shapecheck.fuzz.crosscheck import Tally, Trial
from shapecheck.fuzz.departures import DEPARTURES
from shapecheck.fuzz.programs import Program
from shapecheck.ir import F32, TensorInput
from tests.fuzz.support import lowering
from tests.kernel.support import function

REPRODUCERS = {
    "gather-under-mask": (
        """(%n: index) -> i32 {
        %base = arith.constant dense<[5, 6]> : tensor<2xi32>
        %c0 = arith.constant 0 : index
        %offsets = arith.constant dense<1> : vector<2xi32>
        %off = arith.constant dense<false> : vector<2xi1>
        %on = vector.create_mask %n : vector<2xi1>
        %v = vector.mask %on { vector.gather %base[%c0] [%offsets], %off, %offsets
          : tensor<2xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
        } : vector<2xi1> -> vector<2xi32>
        %r = vector.extract %v[0] : i32 from vector<2xi32>
        return %r : i32 }""",
        [1],
    ),
    "insert-at-run-time": (
        """(%x: tensor<1x2xi32>, %i: index) -> tensor<1x2xi32> {
        %c0 = arith.constant 0 : index
        %three = arith.constant 3 : i32
        %v = vector.transfer_read %x[%c0, %c0], %three {in_bounds = [true, true]}
          : tensor<1x2xi32>, vector<1x2xi32>
        %w = vector.insert %three, %v [0, %i] : i32 into vector<1x2xi32>
        %r = vector.transfer_write %w, %x[%c0, %c0] : vector<1x2xi32>, tensor<1x2xi32>
        return %r : tensor<1x2xi32> }""",
        [(1, 2), 1],
    ),
    "unfused-fma": (
        """(%x: bf16, %y: bf16) -> bf16 {
        %v = vector.broadcast %x : bf16 to vector<2xbf16>
        %w = vector.broadcast %y : bf16 to vector<2xbf16>
        %sum = vector.fma %v, %v, %w : vector<2xbf16>
        %r = vector.extract %sum[0] : bf16 from vector<2xbf16>
        return %r : bf16 }""",
        [0x3F81, 0xBF82],
    ),
    "masked-extreme": (
        """(%n: index) -> f32 {
        %v = arith.constant dense<0x7F800000> : vector<2xf32>
        %on = vector.create_mask %n : vector<2xi1>
        %r = vector.mask %on { vector.reduction <minimumf>, %v : vector<2xf32> into f32 }
          : vector<2xi1> -> f32
        return %r : f32 }""",
        [1],
    ),
    "pack-dynamic-tile": (
        """(%x: tensor<4xi32>, %d: tensor<?x?xi32>, %t: index) -> tensor<?x?xi32> {
        %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%t] into %d : tensor<4xi32> -> tensor<?x?xi32>
        return %r : tensor<?x?xi32> }""",
        [(4,), (2, 2), 2],
    ),
    "pack-mixed-sizes": (
        """(%x: tensor<4x3xi8>, %d: tensor<2x?x2xi8>) -> tensor<2x?x2xi8> {
        %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %d
          : tensor<4x3xi8> -> tensor<2x?x2xi8>
        return %r : tensor<2x?x2xi8> }""",
        [(4, 3), (2, 3, 2)],
    ),
    "empty-axis": (
        """(%x: tensor<2xi32>, %y: tensor<0xi32>) -> tensor<2xi32> {
        %r = tensor.concat dim(0) %x, %y : (tensor<2xi32>, tensor<0xi32>) -> tensor<2xi32>
        return %r : tensor<2xi32> }""",
        [(2,), (0,)],
    ),
    "expand-several-dynamic": (
        """(%x: tensor<?xi32>, %n: index) -> tensor<?x?xi32> {
        %r = tensor.expand_shape %x [[0, 1]] output_shape [%n, %n] : tensor<?xi32> into tensor<?x?xi32>
        return %r : tensor<?x?xi32> }""",
        [(4,), 2],
    ),
    "reshape-dynamic-unit": (
        """(%x: tensor<?xi32>) -> tensor<i32> {
        %r = tensor.collapse_shape %x [] : tensor<?xi32> into tensor<i32>
        return %r : tensor<i32> }""",
        [(1,)],
    ),
    "slice-dropped-axis": (
        """(%x: tensor<2x1xi16>, %y: tensor<1xi16>) -> tensor<2x1xi16> {
        %r = tensor.insert_slice %y into %x[0, 0] [1, 1] [0, 2] : tensor<1xi16> into tensor<2x1xi16>
        return %r : tensor<2x1xi16> }""",
        [(2, 1), (1,)],
    ),
    "poison-tensor": (
        """() -> tensor<2xi32> {
        %r = ub.poison : tensor<2xi32>
        return %r : tensor<2xi32> }""",
        [],
    ),
    "fold-to-dynamic-constant": (
        """(%x: tensor<?xi32>) -> tensor<?xi32> {
        %r = arith.xori %x, %x : tensor<?xi32>
        return %r : tensor<?xi32> }""",
        [(2,)],
    ),
    "zero-stride-view": (
        """(%x: tensor<2xi32>, %v: i32) -> tensor<2xi32> {
        %c0 = arith.constant 0 : index
        %s = tensor.extract_slice %x[0] [2] [0] : tensor<2xi32> to tensor<2xi32>
        %r = tensor.insert %v into %s[%c0] : tensor<2xi32>
        return %r : tensor<2xi32> }""",
        [(2,), 7],
    ),
    "log1p-expm1": (
        """(%x: f32) -> f32 {
        %r = math.log1p %x : f32
        return %r : f32 }""",
        [encode_float(1e-10, F32)],
    ),
}


@pytest.mark.parametrize("name", [departure.name for departure in DEPARTURES])
def test_reproducer(name):
    text, given = REPRODUCERS[name]
    parsed, mlir = function(f"func.func @f{text}"), lowering()
    inputs = tuple(TensorInput(each) if isinstance(each, tuple) else each for each in given)
    program = Program(parsed, materialize(parsed, inputs))
    trial = Trial(0, Tally())
    trial.compare_lowered(program, run(*program), mlir.run([program])[0], mlir)
    assert (trial.explanations, trial.tally.unexplained) == ({("MLIR", name)}, [])
