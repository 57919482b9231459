// invalid: an operand for each dim
func.func @f(%i: index) {
  %r = "affine.apply"(%i) <{map = affine_map<(a, b) -> (a)>}> : (index) -> index
  return
}
// -----
// invalid: its map has the right results
func.func @f(%i: index) {
  %r = "affine.apply"(%i) <{map = affine_map<(a) -> (a, a)>}> : (index) -> index
  return
}
// -----
// invalid: its map has the right results
func.func @f(%i: index) {
  %r = affine.min affine_map<(a) -> ()>(%i)
  return
}
// -----
// not modelled: its map has no result
// llvm: 19
func.func @f(%i: index) {
  %r = affine.min affine_map<(a) -> ()>(%i)
  return
}
// -----
// undefined: each divisor is positive
func.func @f() {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %r = affine.apply affine_map<(a)[b] -> (a floordiv b)>(%c1)[%c0]
  return
}
// -----
// undefined: each divisor is positive
func.func @f() {
  %c1 = arith.constant 1 : index
  %poison = ub.poison : index
  %r = affine.apply affine_map<(a)[b] -> (a floordiv (b + 1))>(%c1)[%poison]
  return
}
// -----
// invalid: the basis has a size
func.func @f(%i: index) {
  %r = affine.linearize_index [%i, %i, %i] by (4) : index
  return
}
// -----
// invalid: each static size is positive
func.func @f(%i: index) {
  %r:2 = affine.delinearize_index %i into (4, 0) : index, index
  return
}
// -----
// undefined: each size of the basis is positive
func.func @f() {
  %c0 = arith.constant 0 : index
  %r:2 = affine.delinearize_index %c0 into (%c0) : index, index
  return
}
