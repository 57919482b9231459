// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<2x1xi32>, %dest: tensor<4x2x1xi32>) -> tensor<4x2x1xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %column = vector.transfer_read %x[%c0, %c0], %pad : tensor<2x1xi32>, vector<2x1xi32>
  %rows = vector.broadcast %column : vector<2x1xi32> to vector<2x4xi32>
  %cast = vector.shape_cast %rows : vector<2x4xi32> to vector<4x2x1xi32>
  %r = vector.transfer_write %cast, %dest[%c0, %c0, %c0] : vector<4x2x1xi32>, tensor<4x2x1xi32>
  return %r : tensor<4x2x1xi32>
}
