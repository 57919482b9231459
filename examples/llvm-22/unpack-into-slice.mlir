// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<2xf32>, %unpack_dest: tensor<2xf32>) -> tensor<1xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [] inner_tiles = [] into %unpack_dest : tensor<2xf32> -> tensor<2xf32>
  %slice = tensor.extract_slice %unpacked[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
  return %slice : tensor<1xf32>
}
