// Integer attention scores: a batch of products, converted and scaled.
func.func @scores(%q: tensor<?x?x?xi8>, %k: tensor<?x?x?xi8>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %scale = arith.constant 0.125 : f32
  %b = tensor.dim %q, %c0 : tensor<?x?x?xi8>
  %m = tensor.dim %q, %c1 : tensor<?x?x?xi8>
  %n = tensor.dim %k, %c2 : tensor<?x?x?xi8>
  %empty = tensor.empty(%b, %m, %n) : tensor<?x?x?xi32>
  %init = linalg.fill ins(%zero : i32) outs(%empty : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  %sums = linalg.batch_matmul ins(%q, %k : tensor<?x?x?xi8>, tensor<?x?x?xi8>) outs(%init : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  %out = tensor.empty(%b, %m, %n) : tensor<?x?x?xf32>
  %scaled = linalg.generic {indexing_maps = [affine_map<(b, m, n) -> (b, m, n)>, affine_map<(b, m, n) -> (b, m, n)>], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%sums : tensor<?x?x?xi32>) outs(%out : tensor<?x?x?xf32>) {
  ^bb0(%sum: i32, %unused: f32):
    %real = arith.sitofp %sum : i32 to f32
    %product = arith.mulf %real, %scale : f32
    linalg.yield %product : f32
  } -> tensor<?x?x?xf32>
  return %scaled : tensor<?x?x?xf32>
}
