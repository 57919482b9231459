// invalid: an operand for each dynamic size
func.func @f() {
  %r = tensor.empty() : tensor<?xf32>
  return
}
// -----
// invalid: an operand for each dynamic size
func.func @f(%n: index) {
  %r = tensor.empty(%n) : tensor<?x?xf32>
  return
}
// -----
// undefined: no size is negative
func.func @f() {
  %cm1 = arith.constant -1 : index
  %r = tensor.empty(%cm1) : tensor<?xf32>
  return
}
// -----
// invalid: the scalar is an element of the result
func.func @f(%i: i8) {
  %r = "tensor.splat"(%i) : (i8) -> tensor<2xf32>
  return
}
// -----
// invalid: its type is static
// llvm: 16
func.func @f(%v: f32) {
  %r = "tensor.splat"(%v) : (f32) -> tensor<?xf32>
  return
}
// -----
// invalid: its region takes the right types
func.func @f() {
  %v = arith.constant 1.0 : f32
  %r = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2x2xf32>
  return
}
// -----
// invalid: its type is static
func.func @f() {
  %v = arith.constant 1.0 : f32
  %r = "tensor.from_elements"(%v) : (f32) -> tensor<?xf32>
  return
}
// -----
// invalid: a value for each element
func.func @f() {
  %v = arith.constant 1.0 : f32
  %r = "tensor.from_elements"(%v) : (f32) -> tensor<2xf32>
  return
}
// -----
// invalid: each scalar is an element
func.func @f(%i: i8) {
  %r = "tensor.from_elements"(%i) : (i8) -> tensor<1xf32>
  return
}
// -----
// invalid: its source has an axis
func.func @f(%x: tensor<f32>) {
  %c0 = arith.constant 0 : index
  %r = tensor.dim %x, %c0 : tensor<f32>
  return
}
// -----
// invalid: its axis exists
// llvm: 16
func.func @f(%x: tensor<2xf32>) {
  %c1 = arith.constant 1 : index
  %r = tensor.dim %x, %c1 : tensor<2xf32>
  return
}
// -----
// undefined: its axis exists
func.func @f() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.dim %d2, %c1 : tensor<?xf32>
  return
}
// -----
// invalid: an index for each axis
func.func @f(%x: tensor<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %r = tensor.extract %x[%c0] : tensor<2x2xf32>
  return
}
// -----
// invalid: the scalar is an element of the tensor
func.func @f(%x: tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %r = "tensor.extract"(%x, %c0) : (tensor<2xf32>, index) -> i8
  return
}
// -----
// invalid: the type of the destination
func.func @f(%x: tensor<2xf32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant 1.0 : f32
  %r = "tensor.insert"(%v, %x, %c0) : (f32, tensor<2xf32>, index) -> tensor<3xf32>
  return
}
// -----
// undefined: the index is in bounds
func.func @f() {
  %c2 = arith.constant 2 : index
  %v = arith.constant 1.0 : f32
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.insert %v into %d2[%c2] : tensor<?xf32>
  return
}
