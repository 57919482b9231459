// case: exact-added-to-divui
// expect: refuted value
// reversed: proved
func.func @f(%x: index) -> index {
  %c4 = arith.constant 4 : index
  %r = arith.divui %x, %c4 : index
  return %r : index
}
// after
func.func @f(%x: index) -> index {
  %c4 = arith.constant 4 : index
  %r = arith.divui %x, %c4 exact : index
  return %r : index
}
// -----
// case: exact-added-to-shrsi
// expect: refuted value
// reversed: proved
func.func @f(%x: index) -> index {
  %c2 = arith.constant 2 : index
  %r = arith.shrsi %x, %c2 : index
  return %r : index
}
// after
func.func @f(%x: index) -> index {
  %c2 = arith.constant 2 : index
  %r = arith.shrsi %x, %c2 exact : index
  return %r : index
}
// -----
// case: exact-added-to-shrui
// expect: refuted value
// reversed: proved
func.func @f(%x: index) -> index {
  %c2 = arith.constant 2 : index
  %r = arith.shrui %x, %c2 : index
  return %r : index
}
// after
func.func @f(%x: index) -> index {
  %c2 = arith.constant 2 : index
  %r = arith.shrui %x, %c2 exact : index
  return %r : index
}
// -----
// case: exact-that-holds
// expect: proved
func.func @f(%x: index) -> index {
  %c4 = arith.constant 4 : index
  %m = arith.muli %x, %c4 : index
  %r = arith.divsi %m, %c4 : index
  return %r : index
}
// after
func.func @f(%x: index) -> index {
  %c4 = arith.constant 4 : index
  %m = arith.muli %x, %c4 : index
  %r = arith.divsi %m, %c4 exact : index
  return %r : index
}
// -----
// case: nuw-added-to-subi
// expect: refuted value
// reversed: proved
// Read as unsigned, small negative numbers wrap.
func.func @f(%x: index, %y: index) -> index {
  %r = arith.subi %x, %y : index
  return %r : index
}
// after
func.func @f(%x: index, %y: index) -> index {
  %r = arith.subi %x, %y overflow<nuw> : index
  return %r : index
}
// -----
// case: nuw-added-to-addi
// expect: refuted value
// reversed: proved
func.func @f(%x: index, %y: index) -> index {
  %r = arith.addi %x, %y : index
  return %r : index
}
// after
func.func @f(%x: index, %y: index) -> index {
  %r = arith.addi %x, %y overflow<nuw> : index
  return %r : index
}
// -----
// case: nuw-added-to-muli
// expect: refuted value
// reversed: proved
func.func @f(%x: index, %y: index) -> index {
  %r = arith.muli %x, %y : index
  return %r : index
}
// after
func.func @f(%x: index, %y: index) -> index {
  %r = arith.muli %x, %y overflow<nuw> : index
  return %r : index
}
// -----
// case: nuw-on-sizes
// expect: proved
func.func @f(%x: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %s = arith.addi %n, %n : index
  %r = arith.muli %s, %n : index
  return %r : index
}
// after
func.func @f(%x: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %s = arith.addi %n, %n overflow<nuw> : index
  %r = arith.muli %s, %n overflow<nsw, nuw> : index
  return %r : index
}
// -----
// case: nsw-added
// expect: proved
// Signed overflow of an index is not modelled.
func.func @f(%x: index, %y: index) -> index {
  %s = arith.muli %x, %y : index
  %r = arith.shli %s, %y : index
  return %r : index
}
// after
func.func @f(%x: index, %y: index) -> index {
  %s = arith.muli %x, %y overflow<nsw> : index
  %r = arith.shli %s, %y overflow<nsw> : index
  return %r : index
}
// -----
// case: nneg-added
// expect: refuted value
// reversed: proved
func.func @f(%x: index) -> i32 {
  %r = arith.index_castui %x : index to i32
  return %r : i32
}
// after
func.func @f(%x: index) -> i32 {
  %r = arith.index_castui %x nneg : index to i32
  return %r : i32
}
// -----
// case: promise-dropped-from-a-shift
// expect: proved
// reversed: refuted value
func.func @f(%x: i8, %y: i8) -> i8 {
  %r = arith.shli %x, %y overflow<nsw, nuw> : i8
  return %r : i8
}
// after
func.func @f(%x: i8, %y: i8) -> i8 {
  %r = arith.shli %x, %y overflow<nuw> : i8
  return %r : i8
}
// -----
// case: shift-amount-clamped
// expect: proved
// reversed: refuted value
// A shift by the width or more is unspecified.
func.func @f(%x: i8, %y: i8) -> i8 {
  %r = arith.shrui %x, %y : i8
  return %r : i8
}
// after
func.func @f(%x: i8, %y: i8) -> i8 {
  %c7 = arith.constant 7 : i8
  %0 = arith.minui %y, %c7 : i8
  %r = arith.shrui %x, %0 : i8
  return %r : i8
}
