func.func @packed(%x: tensor<?x?xf32>, %bias: tensor<?xf32>) -> tensor<?x?x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %x, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %x, %c1 : tensor<?x?xf32>
  %tiles = affine.apply affine_map<(n) -> (n ceildiv 8)>(%rows)
  %dest = tensor.empty(%tiles, %columns) : tensor<?x?x8xf32>
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [8] into %dest : tensor<?x?xf32> -> tensor<?x?x8xf32>
  %lanes = tensor.cast %bias : tensor<?xf32> to tensor<8xf32>
  %spread = linalg.broadcast ins(%lanes : tensor<8xf32>) outs(%dest : tensor<?x?x8xf32>) dimensions = [0, 1]
  %sum = arith.addf %packed, %spread : tensor<?x?x8xf32>
  return %sum : tensor<?x?x8xf32>
}
