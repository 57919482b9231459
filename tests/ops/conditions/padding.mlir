// invalid: a low pad, a high pad
func.func @f(%x: tensor<2xf32>) {
  %v = arith.constant 1.0 : f32
  %r = tensor.pad %x low[0, 0] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<2xf32>
  return
}
// -----
// invalid: no static pad is negative
// llvm: 24
func.func @f(%x: tensor<2xf32>) {
  %v = arith.constant 1.0 : f32
  %r = tensor.pad %x low[-1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<1xf32>
  return
}
// -----
// invalid: the result type has their sum
func.func @f(%x: tensor<2xf32>) {
  %v = arith.constant 1.0 : f32
  %r = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xf32> to tensor<2xf32>
  return
}
// -----
// not modelled: different element types
func.func @f(%x: tensor<2xi8>) {
  %v = arith.constant 1.0 : f32
  %r = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<2xi8> to tensor<3xf32>
  return
}
// -----
// undefined: no pad is negative
func.func @f() {
  %cm1 = arith.constant -1 : index
  %v = arith.constant 1.0 : f32
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.pad %d2 low[%cm1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return
}
// -----
// undefined: no pad is negative
func.func @f() {
  %cm1 = arith.constant -1 : index
  %v = arith.constant 1.0 : f32
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.pad %d2 low[0] high[%cm1] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<?xf32>
  return
}
// -----
// undefined: the run-time sizes agree with the result type
func.func @f() {
  %c1 = arith.constant 1 : index
  %v = arith.constant 1.0 : f32
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = tensor.pad %d2 low[%c1] high[0] {
  ^bb0(%i: index):
    tensor.yield %v : f32
  } : tensor<?xf32> to tensor<2xf32>
  return
}
// -----
// invalid: it has an input
func.func @f() {
  %r = tensor.concat dim(0)  : () -> tensor<0xf32>
  return
}
// -----
// invalid: the ranks are equal
func.func @f(%x0: tensor<2xf32>, %x1: tensor<2x2xf32>) {
  %r = tensor.concat dim(0) %x0, %x1 : (tensor<2xf32>, tensor<2x2xf32>) -> tensor<4xf32>
  return
}
// -----
// invalid: the element types are equal
func.func @f(%x0: tensor<2xf32>, %x1: tensor<2xi8>) {
  %r = tensor.concat dim(0) %x0, %x1 : (tensor<2xf32>, tensor<2xi8>) -> tensor<4xf32>
  return
}
// -----
// invalid: its axis exists
func.func @f(%x0: tensor<2xf32>) {
  %r = tensor.concat dim(1) %x0 : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
// invalid: the static sizes add up
func.func @f(%x0: tensor<2xf32>, %x1: tensor<2xf32>) {
  %r = tensor.concat dim(0) %x0, %x1 : (tensor<2xf32>, tensor<2xf32>) -> tensor<5xf32>
  return
}
// -----
// invalid: the static sizes agree
func.func @f(%x0: tensor<2x2xf32>, %x1: tensor<2x3xf32>) {
  %r = tensor.concat dim(0) %x0, %x1 : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<4x?xf32>
  return
}
// -----
// undefined: the inputs agree
func.func @f() {
  %c2 = arith.constant 2 : index
  %d2x2 = tensor.empty(%c2, %c2) : tensor<?x?xf32>
  %c3 = arith.constant 3 : index
  %d2x3 = tensor.empty(%c2, %c3) : tensor<?x?xf32>
  %r = tensor.concat dim(0) %d2x2, %d2x3 : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return
}
