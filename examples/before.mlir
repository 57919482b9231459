// With after.mlir, a pair that needs no compiler. The first rewrite is right, and the second is not.
//
//   shapecheck validate examples/before.mlir examples/after.mlir

func.func @slice_of_slice(%x: tensor<?xf32>, %offset: index, %size: index) -> tensor<4xf32> {
  %outer = tensor.extract_slice %x[%offset] [%size] [2] : tensor<?xf32> to tensor<?xf32>
  %inner = tensor.extract_slice %outer[1] [4] [3] : tensor<?xf32> to tensor<4xf32>
  return %inner : tensor<4xf32>
}

func.func @unpack_of_pack(%x: tensor<?xf32>, %tiles: tensor<?x4xf32>, %dest: tensor<?xf32>) -> tensor<?xf32> {
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [4] into %tiles : tensor<?xf32> -> tensor<?x4xf32>
  %result = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<?x4xf32> -> tensor<?xf32>
  return %result : tensor<?xf32>
}
