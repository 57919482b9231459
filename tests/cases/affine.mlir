// case: disjoint-with-a-negative-first-index
// expect: refuted value
func.func @f(%i: index, %j: index) -> index {
  %r = affine.linearize_index disjoint [%i, %j] by (3, 5) : index
  return %r : index
}
// after
func.func @f(%i: index, %j: index) -> index {
  %0 = affine.linearize_index disjoint [%i, %j] by (3, 5) : index
  %r = math.absi %0 : index
  return %r : index
}
// -----
// case: disjoint-first-index-below-its-bound
// expect: proved
func.func @f(%i: index, %j: index) -> index {
  %r = affine.linearize_index disjoint [%i, %j] by (3, 5) : index
  return %r : index
}
// after
func.func @f(%i: index, %j: index) -> index {
  %c14 = arith.constant 14 : index
  %0 = affine.linearize_index [%i, %j] by (3, 5) : index
  %r = arith.minsi %0, %c14 : index
  return %r : index
}
// -----
// case: disjoint-added
// expect: refuted value
// reversed: proved
func.func @f(%i: index, %j: index) -> index {
  %r = affine.linearize_index [%i, %j] by (5) : index
  return %r : index
}
// after
func.func @f(%i: index, %j: index) -> index {
  %r = affine.linearize_index disjoint [%i, %j] by (5) : index
  return %r : index
}
// -----
// case: disjoint-with-a-negative-bound
// expect: refuted value
func.func @f(%j: index) -> index {
  %size = arith.constant -1 : index
  %i = arith.constant -2 : index
  %r = affine.linearize_index disjoint [%i, %j] by (5) : index
  return %r : index
}
// after
func.func @f(%j: index) -> index {
  %size = arith.constant -1 : index
  %i = arith.constant -2 : index
  %r = affine.linearize_index disjoint [%i, %j] by (%size, 5) : index
  return %r : index
}
// -----
// case: delinearize-past-its-bound-is-harmless
// expect: proved
// The op is pure, so it may be moved out of a guard.
func.func @f(%i: index) -> index {
  return %i : index
}
// after
func.func @f(%i: index) -> index {
  %0:2 = affine.delinearize_index %i into (3, 5) : index, index
  %1 = affine.apply affine_map<(d) -> (d mod 2)>(%0#1)
  return %i : index
}
// -----
// case: delinearize-past-its-bound-excuses-nothing-else
// expect: refuted value
func.func @f(%i: index) -> index {
  %0:2 = affine.delinearize_index %i into (3, 5) : index, index
  return %i : index
}
// after
func.func @f(%i: index) -> index {
  %c14 = arith.constant 14 : index
  %r = arith.minsi %i, %c14 : index
  return %r : index
}
// -----
// case: delinearize-gains-a-bound
// expect: refuted value
// reversed: proved
func.func @f(%i: index) -> index {
  %0:2 = affine.delinearize_index %i into (5) : index, index
  return %0#0 : index
}
// after
func.func @f(%i: index) -> index {
  %0:2 = affine.delinearize_index %i into (3, 5) : index, index
  return %0#0 : index
}
// -----
// case: delinearize-of-a-negative-index
// expect: refuted value
func.func @f(%i: index) -> index {
  %0:2 = affine.delinearize_index %i into (3, 5) : index, index
  return %0#0 : index
}
// after
func.func @f(%i: index) -> index {
  %0:2 = affine.delinearize_index %i into (3, 5) : index, index
  %r = math.absi %0#0 : index
  return %r : index
}
// -----
// case: unspecified-operand-gives-an-unspecified-result
// expect: refuted value
// reversed: proved
func.func @f(%i: index) -> index {
  return %i : index
}
// after
func.func @f(%i: index) -> index {
  %p = ub.poison : index
  %r = affine.min affine_map<(a, b) -> (a, b)>(%i, %p)
  return %r : index
}
// -----
// case: unspecified-operand-that-is-not-used
// expect: proved
func.func @f(%i: index) -> index {
  return %i : index
}
// after
func.func @f(%i: index) -> index {
  %p = ub.poison : index
  %r = affine.apply affine_map<(a, b) -> (a)>(%i, %p)
  return %r : index
}
// -----
// case: unspecified-affine-divisor
// expect: refuted undefined-behavior
func.func @f(%i: index) -> index {
  return %i : index
}
// after
func.func @f(%i: index) -> index {
  %p = ub.poison : index
  %0 = affine.apply affine_map<(a)[b] -> (a floordiv b)>(%i)[%p]
  return %i : index
}
// -----
// case: affine-divisor-positive-where-specified
// expect: refuted undefined-behavior
func.func @f(%i: index, %c: i1) -> index {
  return %i : index
}
// after
func.func @f(%i: index, %c: i1) -> index {
  %p = ub.poison : index
  %c2 = arith.constant 2 : index
  %d = arith.select %c, %c2, %p : index
  %0 = affine.apply affine_map<(a)[b] -> (a mod b)>(%i)[%d]
  return %i : index
}
// -----
// case: unspecified-coordinate
// expect: refuted value
// reversed: proved
func.func @f(%j: index) -> index {
  %i = arith.constant 0 : index
  %r = affine.linearize_index [%i, %j] by (5) : index
  return %r : index
}
// after
func.func @f(%j: index) -> index {
  %i = ub.poison : index
  %r = affine.linearize_index [%i, %j] by (5) : index
  return %r : index
}
// -----
// case: unspecified-linear-index
// expect: refuted value
// reversed: proved
func.func @f() -> index {
  %i = arith.constant 0 : index
  %0:2 = affine.delinearize_index %i into (5) : index, index
  return %0#1 : index
}
// after
func.func @f() -> index {
  %i = ub.poison : index
  %0:2 = affine.delinearize_index %i into (5) : index, index
  return %0#1 : index
}
