// RUN: mlir-opt %s --test-linalg-transform-patterns=test-simplify-pack-unpack-patterns

func.func @f(%x: tensor<1x?xf32>, %unpack_dest: tensor<?xf32>, %tile0: index) -> tensor<?xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [%tile0] into %unpack_dest : tensor<1x?xf32> -> tensor<?xf32>
  return %unpacked : tensor<?xf32>
}
