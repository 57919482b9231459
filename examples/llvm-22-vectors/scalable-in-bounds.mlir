// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %v = vector.transfer_read %x[%c0], %pad : tensor<4xi32>, vector<[4]xi32>
  %sum = vector.reduction <add>, %v : vector<[4]xi32> into i32
  return %sum : i32
}
