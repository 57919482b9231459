// invalid: an offset, a size and a stride
func.func @f(%x: tensor<2x2xf32>, %n: index) {
  %r = tensor.extract_slice %x[0] [1] [1] : tensor<2x2xf32> to tensor<1xf32>
  return
}
// -----
// invalid: no static offset is negative
func.func @f(%x: tensor<?xf32>, %n: index) {
  %r = tensor.extract_slice %x[-1] [1] [1] : tensor<?xf32> to tensor<1xf32>
  return
}
// -----
// invalid: the element types are equal
func.func @f(%x: tensor<2xf32>, %n: index) {
  %r = tensor.extract_slice %x[0] [1] [1] : tensor<2xf32> to tensor<1xi8>
  return
}
// -----
// invalid: less some static 1s
func.func @f(%x: tensor<2xf32>, %n: index) {
  %r = tensor.extract_slice %x[0] [1] [1] : tensor<2xf32> to tensor<2xf32>
  return
}
// -----
// invalid: less some static 1s
func.func @f(%x: tensor<2x2xf32>, %n: index) {
  %r = tensor.extract_slice %x[0, 0] [2, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  return
}
// -----
// invalid: static positions are in bounds
func.func @f(%x: tensor<2xf32>, %n: index) {
  %r = tensor.extract_slice %x[2] [%n] [1] : tensor<2xf32> to tensor<?xf32>
  return
}
// -----
// invalid: static positions are in bounds
func.func @f(%x: tensor<2xf32>, %n: index) {
  %r = tensor.extract_slice %x[1] [2] [1] : tensor<2xf32> to tensor<2xf32>
  return
}
// -----
// undefined: no size is negative
func.func @f() {
  %cm1 = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.extract_slice %d2[0] [%cm1] [1] : tensor<?xf32> to tensor<?xf32>
  return
}
// -----
// undefined: the slice is in bounds
func.func @f() {
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.extract_slice %d2[%c2] [2] [-1] : tensor<?xf32> to tensor<2xf32>
  return
}
// -----
// undefined: the slice is in bounds
func.func @f() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.extract_slice %d2[%c1] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return
}
// -----
// undefined: the source has the sizes
func.func @f() {
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %d1 = tensor.empty(%c1) : tensor<?xf32>
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.insert_slice %d1 into %d2[0] [%c2] [1] : tensor<?xf32> into tensor<?xf32>
  return
}
// -----
// undefined: no place is written twice
func.func @f() {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.insert_slice %d2 into %d2[0] [%c2] [%c0] : tensor<?xf32> into tensor<?xf32>
  return
}
// -----
// invalid: the type of the destination
func.func @f(%x: tensor<2xf32>) {
  %r = "tensor.insert_slice"(%x, %x) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>, static_offsets = array<i64: 0>, static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (tensor<2xf32>, tensor<2xf32>) -> tensor<3xf32>
  return
}
// -----
// invalid: the terminator of an scf.forall
func.func @f(%x: tensor<2xf32>) {
  tensor.parallel_insert_slice %x into %x[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
  return
}
