// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<0xf32>, %dest: tensor<0x?xf32>, %tile0: index) -> tensor<0x?xf32> {
  %cast = tensor.cast %x : tensor<0xf32> to tensor<?xf32>
  %packed = linalg.pack %cast inner_dims_pos = [0] inner_tiles = [%tile0] into %dest : tensor<?xf32> -> tensor<0x?xf32>
  return %packed : tensor<0x?xf32>
}
