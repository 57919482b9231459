// case: wrong-only-for-an-argument-past-64-bits
// expect: unknown
func.func @f(%x: index) -> index {
  %0 = arith.index_cast %x : index to i64
  %r = arith.index_cast %0 : i64 to index
  return %r : index
}
// after
func.func @f(%x: index) -> index {
  return %x : index
}
// -----
// case: wrong-only-for-a-product-past-64-bits
// expect: unknown
// says: 64 bits
func.func @f(%x: i8) -> i1 {
  %big = arith.constant 4611686018427387904 : index
  %i = arith.index_cast %x : i8 to index
  %p = arith.muli %i, %big : index
  %r = arith.cmpi sle, %p, %big : index
  return %r : i1
}
// after
func.func @f(%x: i8) -> i1 {
  %r = arith.constant true
  return %r : i1
}
// -----
// case: wrong-only-inside-an-affine-map
// expect: unknown
// says: 64 bits
func.func @f(%x: i8) -> index {
  %i = arith.index_cast %x : i8 to index
  %r = affine.min affine_map<(d) -> (d * 4611686018427387904 - 4611686018427387904, 1)>(%i)
  return %r : index
}
// after
func.func @f(%x: i8) -> index {
  %i = arith.index_cast %x : i8 to index
  %r = affine.min affine_map<(d) -> (d * 4611686018427387904 - 4611686018427387904, 0)>(%i)
  return %r : index
}
// -----
// case: wrong-only-for-a-size-past-64-bits
// expect: unknown
func.func @f(%x: tensor<?xi8>) -> i1 {
  %c0 = arith.constant 0 : index
  %most = arith.constant 9223372036854775807 : index
  %n = tensor.dim %x, %c0 : tensor<?xi8>
  %r = arith.cmpi sle, %n, %most : index
  return %r : i1
}
// after
func.func @f(%x: tensor<?xi8>) -> i1 {
  %r = arith.constant true
  return %r : i1
}
// -----
// case: wrong-only-for-an-element-past-64-bits
// expect: unknown
func.func @f(%x: tensor<2xindex>) -> tensor<2xindex> {
  %0 = arith.index_cast %x : tensor<2xindex> to tensor<2xi64>
  %r = arith.index_cast %0 : tensor<2xi64> to tensor<2xindex>
  return %r : tensor<2xindex>
}
// after
func.func @f(%x: tensor<2xindex>) -> tensor<2xindex> {
  return %x : tensor<2xindex>
}
// -----
// case: wrong-within-64-bits-too
// expect: refuted value
// says: -1024
// The search prefers positive numbers, but here they overflow.
func.func @f(%x: index) -> index {
  %scale = arith.constant 9007199254740992 : index
  %r = arith.muli %x, %scale : index
  return %r : index
}
// after
func.func @f(%x: index) -> index {
  %scale = arith.constant 9007199254740992 : index
  %most = arith.constant 1023 : index
  %least = arith.constant -1023 : index
  %0 = arith.minsi %x, %most : index
  %1 = arith.maxsi %0, %least : index
  %r = arith.muli %1, %scale : index
  return %r : index
}
// -----
// case: wrong-only-for-the-highest-index
// expect: refuted value
func.func @f(%x: index) -> i1 {
  %most = arith.constant 9223372036854775807 : index
  %r = arith.cmpi ne, %x, %most : index
  return %r : i1
}
// after
func.func @f(%x: index) -> i1 {
  %r = arith.constant true
  return %r : i1
}
