// RUN: mlir-opt %s --canonicalize

func.func @f(%v: vector<4xf32>, %dest: tensor<1xf32>, %mask: vector<4xi1>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %cast = tensor.cast %dest : tensor<1xf32> to tensor<?xf32>
  %written = vector.mask %mask { vector.transfer_write %v, %cast[%c0] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %written : tensor<?xf32>
}
