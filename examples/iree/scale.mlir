// Multiplies each row of a matrix by a factor of its own.
func.func @scale(%x: tensor<?x?xf32>, %factors: tensor<?xf32>) -> tensor<?x?xf32> {
  %y = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%factors : tensor<?xf32>) outs(%x : tensor<?x?xf32>) {
  ^bb0(%factor: f32, %element: f32):
    %product = arith.mulf %factor, %element : f32
    linalg.yield %product : f32
  } -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}
