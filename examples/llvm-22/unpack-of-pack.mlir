// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<?xf32>, %pack_dest: tensor<1x2xf32>, %dest: tensor<?xf32>) -> tensor<?xf32> {
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %pack_dest : tensor<?xf32> -> tensor<1x2xf32>
  %unpacked = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<1x2xf32> -> tensor<?xf32>
  return %unpacked : tensor<?xf32>
}
