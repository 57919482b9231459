// RUN: mlir-opt %s --test-linalg-transform-patterns=test-simplify-pack-unpack-patterns

func.func @f(%x: tensor<?xf32>, %pack_dest: tensor<?x?xf32>, %tile0: index) -> tensor<?x?xf32> {
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%tile0] into %pack_dest : tensor<?xf32> -> tensor<?x?xf32>
  return %packed : tensor<?x?xf32>
}
