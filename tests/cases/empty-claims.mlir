// case: nothing-specified
// expect: proved
// says: before specifies no element
// says: "specifies_nothing": true
func.func @f(%x: f32, %n: index) -> tensor<?xf32> {
  %r = tensor.empty(%n) : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: f32, %n: index) -> tensor<?xf32> {
  %r = tensor.splat %x[%n] : tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// case: nothing-specified-after-arithmetic
// expect: proved
// says: before specifies no element
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %e = tensor.empty() : tensor<4xf32>
  %r = arith.addf %x, %e : tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// case: no-element-to-specify
// expect: proved
// says: before specifies no element
func.func @f(%x: tensor<?xf32>) -> tensor<0xf32> {
  %r = tensor.extract_slice %x[0] [0] [1] : tensor<?xf32> to tensor<0xf32>
  return %r : tensor<0xf32>
}
// -----
// case: one-element-specified
// expect: proved
// never says: before specifies no element
func.func @f(%x: f32, %n: index) -> tensor<?xf32> {
  %c7 = arith.constant 7 : index
  %e = tensor.empty(%n) : tensor<?xf32>
  %r = tensor.insert %x into %e[%c7] : tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// case: one-result-specified
// expect: proved
// never says: before specifies no element
func.func @f(%x: f32) -> (f32, f32) {
  %p = ub.poison : f32
  return %p, %x : f32, f32
}
// -----
// case: vacuous-names-the-op
// expect: vacuous
// says: tensor.cast at before.mlir:8:11
// The insertion is fine by itself, and so is the last op.
func.func @f(%x: tensor<?xf32>, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %y = tensor.insert %v into %x[%c0] : tensor<?xf32>
  %none = tensor.cast %y : tensor<?xf32> to tensor<0xf32>
  %r = tensor.extract %y[%c0] : tensor<?xf32>
  return %r : f32
}
