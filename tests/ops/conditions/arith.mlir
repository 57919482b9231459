// undefined: not by 0
func.func @f() {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %r = arith.divsi %c1, %c0 : index
  return
}
// -----
// undefined: not by 0
func.func @f() {
  %c1 = arith.constant 1 : index
  %poison = ub.poison : index
  %r = arith.divui %c1, %poison : index
  return
}
// -----
// undefined: does not overflow
func.func @f() {
  %low = arith.constant -128 : i8
  %by = arith.constant -1 : i8
  %r = arith.divsi %low, %by : i8
  return
}
// -----
// undefined: not by 0
func.func @f() {
  %x = arith.constant dense<[1, 0, 1]> : tensor<3xi8>
  %r = arith.divsi %x, %x : tensor<3xi8>
  return
}
// -----
// undefined: the operands have one shape
func.func @f() {
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %c3 = arith.constant 3 : index
  %d3 = tensor.empty(%c3) : tensor<?xf32>
  %r = arith.addf %d2, %d3 : tensor<?xf32>
  return
}
// -----
// undefined: a condition that decides a size
func.func @f() {
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %c3 = arith.constant 3 : index
  %d3 = tensor.empty(%c3) : tensor<?xf32>
  %which = ub.poison : i1
  %r = arith.select %which, %d2, %d3 : tensor<?xf32>
  return
}
// -----
// invalid: an integer is signless
func.func @f() {
  %r = arith.constant 1 : ui8
  return
}
// -----
// not modelled: a poison tensor of dynamic shape
func.func @f() {
  %r = ub.poison : tensor<?xf32>
  return
}
