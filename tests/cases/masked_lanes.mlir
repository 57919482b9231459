// case: one-lane-is-no-box
// expect: proved
// The lanes before the chosen one are out of bounds, but they are off.
func.func @f(%x: tensor<1xf32>, %n: index, %v: f32) {
  return
}
// after
func.func @f(%x: tensor<1xf32>, %n: index, %v: f32) {
  %c0 = arith.constant 0 : index
  %lanes = vector.step : vector<4xindex>
  %chosen = vector.broadcast %n : index to vector<4xindex>
  %mask = arith.cmpi eq, %lanes, %chosen : vector<4xindex>
  %start = arith.subi %c0, %n : index
  %r = vector.transfer_read %x[%start], %v, %mask {in_bounds = [true]} : tensor<1xf32>, vector<4xf32>
  return
}
