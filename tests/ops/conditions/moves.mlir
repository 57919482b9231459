// invalid: the value is an element of the init
func.func @f(%i: i8, %y: tensor<2xf32>) {
  %r = linalg.fill ins(%i : i8) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
// invalid: the ranks are equal
func.func @f(%x: tensor<2x2xf32>, %y: tensor<2xf32>) {
  %r = linalg.copy ins(%x : tensor<2x2xf32>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
// invalid: the static sizes agree
func.func @f(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  %r = linalg.copy ins(%x : tensor<2xf32>) outs(%y : tensor<3xf32>) -> tensor<3xf32>
  return
}
// -----
// invalid: one element type converts
// llvm: 21
// No compiler of this release is asked: its error has no line, so it cannot be told apart in a batch.
func.func @f(%x: tensor<2xf16>, %y: tensor<2xbf16>) {
  %r = linalg.copy ins(%x : tensor<2xf16>) outs(%y : tensor<2xbf16>) -> tensor<2xbf16>
  return
}
// -----
// undefined: have one shape
func.func @f() {
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %c3 = arith.constant 3 : index
  %d3 = tensor.empty(%c3) : tensor<?xf32>
  %r = linalg.copy ins(%d2 : tensor<?xf32>) outs(%d3 : tensor<?xf32>) -> tensor<?xf32>
  return
}
// -----
// invalid: its permutation is one of
func.func @f(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>) {
  %r = linalg.transpose ins(%x : tensor<2x2xf32>) outs(%y : tensor<2x2xf32>) permutation = [0, 0]
  return
}
// -----
// invalid: it keeps rank and element
func.func @f(%x: tensor<2xf32>, %y: tensor<2x2xf32>) {
  %r = linalg.transpose ins(%x : tensor<2xf32>) outs(%y : tensor<2x2xf32>) permutation = [0]
  return
}
// -----
// invalid: it keeps rank and element
func.func @f(%x: tensor<2xf32>, %y: tensor<2xi8>) {
  %r = linalg.transpose ins(%x : tensor<2xf32>) outs(%y : tensor<2xi8>) permutation = [0]
  return
}
// -----
// invalid: the init has the permuted type
func.func @f(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) {
  %r = linalg.transpose ins(%x : tensor<2x3xf32>) outs(%y : tensor<2x3xf32>) permutation = [1, 0]
  return
}
// -----
// undefined: the permuted shape
func.func @f() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %d2x3 = tensor.empty(%c2, %c3) : tensor<?x?xf32>
  %r = linalg.transpose ins(%d2x3 : tensor<?x?xf32>) outs(%d2x3 : tensor<?x?xf32>) permutation = [1, 0]
  return
}
// -----
// invalid: give the rank of the init
func.func @f(%x: tensor<2xf32>, %y: tensor<2x2x2xf32>) {
  %r = linalg.broadcast ins(%x : tensor<2xf32>) outs(%y : tensor<2x2x2xf32>) dimensions = [0]
  return
}
// -----
// invalid: it adds distinct axes
func.func @f(%x: tensor<2xf32>, %y: tensor<2x2x2xf32>) {
  %r = linalg.broadcast ins(%x : tensor<2xf32>) outs(%y : tensor<2x2x2xf32>) dimensions = [0, 0]
  return
}
// -----
// invalid: the element types are equal
func.func @f(%x: tensor<2xf32>, %y: tensor<2x2xi8>) {
  %r = linalg.broadcast ins(%x : tensor<2xf32>) outs(%y : tensor<2x2xi8>) dimensions = [0]
  return
}
// -----
// invalid: the other axes have the source's type
func.func @f(%x: tensor<2xf32>, %y: tensor<2x3xf32>) {
  %r = linalg.broadcast ins(%x : tensor<2xf32>) outs(%y : tensor<2x3xf32>) dimensions = [0]
  return
}
// -----
// undefined: the source's sizes
func.func @f() {
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %c3 = arith.constant 3 : index
  %d2x3 = tensor.empty(%c2, %c3) : tensor<?x?xf32>
  %r = linalg.broadcast ins(%d2 : tensor<?xf32>) outs(%d2x3 : tensor<?x?xf32>) dimensions = [0]
  return
}
// -----
// not modelled: it converts
func.func @f(%x: tensor<2xf8E5M2>, %y: tensor<2xf32>) {
  %r = linalg.copy ins(%x : tensor<2xf8E5M2>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  return
}
