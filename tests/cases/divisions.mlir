// case: unspecified-divisor
// expect: refuted undefined-behavior
// reversed: vacuous
// says: the divisor is unspecified
// Nothing uses the quotient, but its divisor may be 0.
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
// after
func.func @f(%x: i32) -> i32 {
  %p = ub.poison : i32
  %q = arith.remui %x, %p : i32
  return %x : i32
}
// -----
// case: unspecified-index-divisor
// expect: refuted undefined-behavior
func.func @f(%x: index) -> index {
  return %x : index
}
// after
func.func @f(%x: index) -> index {
  %p = ub.poison : index
  %q = index.divs %x, %p
  return %x : index
}
// -----
// case: divisor-padded-with-anything
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?xi8>) -> tensor<?xi8> {
  %q = linalg.div ins(%x, %x : tensor<?xi8>, tensor<?xi8>) outs(%x : tensor<?xi8>) -> tensor<?xi8>
  return %q : tensor<?xi8>
}
// after
func.func @f(%x: tensor<?xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi8>
  %pad = ub.poison : i8
  %wide = tensor.pad %x low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %pad : i8
  } : tensor<?xi8> to tensor<?xi8>
  %q = linalg.div ins(%wide, %wide : tensor<?xi8>, tensor<?xi8>) outs(%wide : tensor<?xi8>) -> tensor<?xi8>
  %r = tensor.extract_slice %q[0] [%n] [1] : tensor<?xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
// -----
// case: divisor-padded-with-one
// expect: proved
func.func @f(%x: tensor<?xi8>) -> tensor<?xi8> {
  %q = linalg.div ins(%x, %x : tensor<?xi8>, tensor<?xi8>) outs(%x : tensor<?xi8>) -> tensor<?xi8>
  return %q : tensor<?xi8>
}
// after
func.func @f(%x: tensor<?xi8>) -> tensor<?xi8> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi8>
  %pad = arith.constant 1 : i8
  %wide = tensor.pad %x low[0] high[2] {
  ^bb0(%i: index):
    tensor.yield %pad : i8
  } : tensor<?xi8> to tensor<?xi8>
  %q = linalg.div ins(%wide, %wide : tensor<?xi8>, tensor<?xi8>) outs(%wide : tensor<?xi8>) -> tensor<?xi8>
  %r = tensor.extract_slice %q[0] [%n] [1] : tensor<?xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
// -----
// case: unspecified-dividend-by-minus-one
// expect: refuted undefined-behavior
// The dividend may be the lowest integer.
func.func @f(%x: i8) -> i8 {
  return %x : i8
}
// after
func.func @f(%x: i8) -> i8 {
  %cm1 = arith.constant -1 : i8
  %p = ub.poison : i8
  %q = arith.divsi %p, %cm1 : i8
  return %x : i8
}
// -----
// case: unspecified-dividend-by-three
// expect: proved
func.func @f(%x: i8) -> i8 {
  return %x : i8
}
// after
func.func @f(%x: i8) -> i8 {
  %c3 = arith.constant 3 : i8
  %p = ub.poison : i8
  %q = arith.divsi %p, %c3 : i8
  return %x : i8
}
// -----
// case: remainder-by-minus-one
// expect: proved
// reversed: refuted undefined-behavior
// It is 0 for every dividend, but compiled code traps on the lowest.
func.func @f(%x: i16) -> i16 {
  %cm1 = arith.constant -1 : i16
  %r = arith.remsi %x, %cm1 : i16
  return %r : i16
}
// after
func.func @f(%x: i16) -> i16 {
  %r = arith.constant 0 : i16
  return %r : i16
}
// -----
// case: remainder-through-a-quotient
// expect: refuted undefined-behavior
// reversed: proved
// Only the quotient overflows.
func.func @f(%x: i8, %y: i8) -> i8 {
  %r = arith.remsi %x, %y : i8
  return %r : i8
}
// after
func.func @f(%x: i8, %y: i8) -> i8 {
  %q = arith.divsi %x, %y : i8
  %r = arith.remsi %x, %y : i8
  return %r : i8
}
// -----
// case: remainder-of-lowest-is-specified
// expect: refuted value
func.func @f() -> i8 {
  %cm128 = arith.constant -128 : i8
  %cm1 = arith.constant -1 : i8
  %r = arith.remsi %cm128, %cm1 : i8
  return %r : i8
}
// after
func.func @f() -> i8 {
  %r = arith.constant 1 : i8
  return %r : i8
}
// -----
// case: remainder-that-traps-on-both-sides
// expect: proved
// reversed: proved
func.func @f(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi8> {
  %r = arith.remsi %x, %y : tensor<?xi8>
  return %r : tensor<?xi8>
}
// after
func.func @f(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi8> {
  %r = linalg.map { arith.remsi } ins(%x, %y : tensor<?xi8>, tensor<?xi8>) outs(%x : tensor<?xi8>)
  return %r : tensor<?xi8>
}
