// A layer that adds its product to a tensor that it is given. All sizes are dynamic.
func.func @residual(%x: tensor<?x?xf32>, %weights: tensor<?x?xf32>, %skip: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %y = linalg.matmul ins(%x, %weights : tensor<?x?xf32>, tensor<?x?xf32>) outs(%skip : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}
