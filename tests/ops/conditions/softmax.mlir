// invalid: an axis of its input
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.softmax dimension(1) ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
// invalid: an axis of its input
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.softmax dimension(-1) ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
// invalid: the shape of its input
func.func @f(%x: tensor<2xf32>, %y: tensor<2x2xf32>) {
  %r = linalg.softmax dimension(0) ins(%x : tensor<2xf32>) outs(%y : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}
// -----
// invalid: the shape of its input
func.func @f(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  %r = linalg.softmax dimension(0) ins(%x : tensor<2xf32>) outs(%y : tensor<3xf32>) -> tensor<3xf32>
  return
}
// -----
// invalid: the elements of its input
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf16>) {
  %r = linalg.softmax dimension(0) ins(%x : tensor<2xf32>) outs(%y : tensor<2xf16>) -> tensor<2xf16>
  return
}
// -----
// invalid: the type of its destination
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.softmax dimension(0) ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) -> tensor<?xf32>
  return
}
// -----
// not modelled: no decomposition
func.func @f(%x: tensor<2xi8>, %y: tensor<2xi8>) {
  %r = linalg.softmax dimension(0) ins(%x : tensor<2xi8>) outs(%y : tensor<2xi8>) -> tensor<2xi8>
  return
}
