// case: sum-of-zero
// expect: refuted value
// reversed: refuted value
// Adding +0 turns -0 into +0.
func.func @f(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = arith.addf %x, %zero : f32
  return %r : f32
}
// after
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
