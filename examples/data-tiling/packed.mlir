// The product of matmul.mlir, on operands packed into tiles of M x N x K = 8 x 4 x 2.
func.func @matmul(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %a, %c0 : tensor<?x?xf32>
  %k = tensor.dim %a, %c1 : tensor<?x?xf32>
  %n = tensor.dim %b, %c1 : tensor<?x?xf32>
  %mt = affine.apply affine_map<(s) -> (s ceildiv 8)>(%m)
  %nt = affine.apply affine_map<(s) -> (s ceildiv 4)>(%n)
  %kt = affine.apply affine_map<(s) -> (s ceildiv 2)>(%k)
  %ea = tensor.empty(%mt, %kt) : tensor<?x?x8x2xf32>
  %eb = tensor.empty(%nt, %kt) : tensor<?x?x4x2xf32>
  %ec = tensor.empty(%mt, %nt) : tensor<?x?x8x4xf32>
  %pa = linalg.pack %a padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 2]
    into %ea : tensor<?x?xf32> -> tensor<?x?x8x2xf32>
  %pb = linalg.pack %b padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 2]
    into %eb : tensor<?x?xf32> -> tensor<?x?x4x2xf32>
  %pc = linalg.pack %c padding_value(%zero : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 4]
    into %ec : tensor<?x?xf32> -> tensor<?x?x8x4xf32>
  %p = linalg.mmt4d ins(%pa, %pb : tensor<?x?x8x2xf32>, tensor<?x?x4x2xf32>)
    outs(%pc : tensor<?x?x8x4xf32>) -> tensor<?x?x8x4xf32>
  %r = linalg.unpack %p inner_dims_pos = [0, 1] inner_tiles = [8, 4]
    into %c : tensor<?x?x8x4xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
