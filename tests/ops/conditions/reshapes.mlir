// invalid: keeps the rank
func.func @f(%x: tensor<2xf32>) {
  %r = tensor.cast %x : tensor<2xf32> to tensor<2x1xf32>
  return
}
// -----
// invalid: keeps the rank
func.func @f(%x: tensor<2xf32>) {
  %r = tensor.cast %x : tensor<2xf32> to tensor<2xi8>
  return
}
// -----
// invalid: the static sizes agree
func.func @f(%x: tensor<2xf32>) {
  %r = tensor.cast %x : tensor<2xf32> to tensor<3xf32>
  return
}
// -----
// invalid: the expanded rank is the higher
// llvm: 16
func.func @f(%x: tensor<2xf32>) {
  %r = tensor.collapse_shape %x [[0]] : tensor<2xf32> into tensor<2xf32>
  return
}
// -----
// invalid: a group for each collapsed axis
func.func @f(%x: tensor<2x2x1xf32>) {
  %r = tensor.collapse_shape %x [[0, 1, 2]] : tensor<2x2x1xf32> into tensor<4x1xf32>
  return
}
// -----
// invalid: the element types are equal
func.func @f(%x: tensor<2x2xf32>) {
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x2xf32> into tensor<4xi8>
  return
}
// -----
// invalid: only sizes of 1
// llvm: 16
func.func @f(%x: tensor<2xf32>) {
  %r = tensor.collapse_shape %x [] : tensor<2xf32> into tensor<f32>
  return
}
// -----
// invalid: cover the expanded axes
func.func @f(%x: tensor<2x2xf32>) {
  %r = tensor.collapse_shape %x [[0, 1], []] : tensor<2x2xf32> into tensor<4x1xf32>
  return
}
// -----
// invalid: cover the expanded axes
func.func @f(%x: tensor<2x2xf32>) {
  %r = tensor.collapse_shape %x [[1, 0]] : tensor<2x2xf32> into tensor<4xf32>
  return
}
// -----
// invalid: the product of its group
func.func @f(%x: tensor<2x2xf32>) {
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<2x2xf32> into tensor<5xf32>
  return
}
// -----
// undefined: only sizes of 1
func.func @f() {
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.collapse_shape %d2 [] : tensor<?xf32> into tensor<f32>
  return
}
// -----
// invalid: an output size for each axis
func.func @f(%x: tensor<4xf32>) {
  %r = tensor.expand_shape %x [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32>
  return
}
// -----
// invalid: the product of its group
func.func @f(%x: tensor<5xf32>) {
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, 2] : tensor<5xf32> into tensor<2x2xf32>
  return
}
// -----
// invalid: two dynamic sizes
// llvm: 16
func.func @f(%x: tensor<?xf32>) {
  %r = tensor.expand_shape %x [[0, 1]] : tensor<?xf32> into tensor<?x?xf32>
  return
}
// -----
// invalid: output_shape matches
// llvm: 24
func.func @f(%x: tensor<4xf32>) {
  %c2 = arith.constant 2 : index
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%c2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return
}
// -----
// undefined: dividing by 0
// llvm: 16
func.func @f() {
  %c0 = arith.constant 0 : index
  %d0 = tensor.empty(%c0) : tensor<?xf32>
  %r = tensor.expand_shape %d0 [[0, 1]] : tensor<?xf32> into tensor<?x0xf32>
  return
}
// -----
// undefined: no size is negative
func.func @f() {
  %cm1 = arith.constant -1 : index
  %cm2 = arith.constant -2 : index
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.expand_shape %d2 [[0, 1]] output_shape [%cm1, %cm2] : tensor<?xf32> into tensor<?x?xf32>
  return
}
// -----
// undefined: each group has the source's size
func.func @f() {
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.expand_shape %d2 [[0, 1]] output_shape [%c2, %c2] : tensor<?xf32> into tensor<?x?xf32>
  return
}
// -----
// undefined: only sizes of 1
func.func @f() {
  %c2 = arith.constant 2 : index
  %x = tensor.empty() : tensor<f32>
  %r = tensor.expand_shape %x [] output_shape [%c2] : tensor<f32> into tensor<?xf32>
  return
}
