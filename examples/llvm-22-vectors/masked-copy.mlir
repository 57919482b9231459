// RUN: mlir-opt %s --canonicalize

func.func @f(%from: tensor<3xi32>, %to: tensor<3xi32>) -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %two = vector.constant_mask [2] : vector<3xi1>
  %v = vector.transfer_read %from[%c0], %pad {in_bounds = [true]} : tensor<3xi32>, vector<3xi32>
  %r = vector.transfer_write %v, %to[%c0], %two {in_bounds = [true]} : vector<3xi32>, tensor<3xi32>
  return %r : tensor<3xi32>
}
