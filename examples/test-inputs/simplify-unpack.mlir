// RUN: mlir-opt %s --test-linalg-transform-patterns=test-simplify-pack-unpack-patterns

func.func @unpack_to_collapse(%x: tensor<4x8xf32>, %dest: tensor<32xf32>) -> tensor<32xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [8] into %dest : tensor<4x8xf32> -> tensor<32xf32>
  return %unpacked : tensor<32xf32>
}
