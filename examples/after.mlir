// What a compiler might make of before.mlir.

func.func @slice_of_slice(%x: tensor<?xf32>, %offset: index, %size: index) -> tensor<4xf32> {
  %start = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%offset]
  %merged = tensor.extract_slice %x[%start] [4] [6] : tensor<?xf32> to tensor<4xf32>
  return %merged : tensor<4xf32>
}

func.func @unpack_of_pack(%x: tensor<?xf32>, %tiles: tensor<?x4xf32>, %dest: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
