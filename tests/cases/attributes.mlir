// case: unknown-attribute
// expect: unsupported
// reversed: unsupported
// says: it has the attribute saturate
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x : i8
  return %r : i8
}
// after
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x {saturate} : i8
  return %r : i8
}
// -----
// case: flag-of-another-op
// expect: unsupported
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x : i8
  return %r : i8
}
// after
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x {isExact} : i8
  return %r : i8
}
// -----
// case: unknown-attribute-on-a-terminator
// expect: unsupported
func.func @f(%x: i8) -> tensor<2xi8> {
  %r = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x {negated} : i8
  } : tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
// case: discardable-attributes
// expect: proved
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x : i8
  return %r : i8
}
// after
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x {my.note = 1, __internal_linalg_transform__ = "a", lowering_config = [4], root_op} : i8
  return %r : i8
}
// -----
// case: property-with-a-dialect-prefix
// expect: unsupported
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x : i8
  return %r : i8
}
// after
func.func @f(%x: i8) -> i8 {
  %r = "arith.addi"(%x, %x) <{my.note = 1}> : (i8, i8) -> i8
  return %r : i8
}
// -----
// case: set-apart-from-the-properties
// expect: proved
func.func @f(%x: i8) -> i8 {
  %r = arith.addi %x, %x : i8
  return %r : i8
}
// after
func.func @f(%x: i8) -> i8 {
  %r = "arith.addi"(%x, %x) <{overflowFlags = #arith.overflow<none>}> {tag} : (i8, i8) -> i8
  return %r : i8
}
// -----
// case: cast-on-matmul
// expect: refuted value
func.func @f(%a: tensor<1x1xi8>, %b: tensor<1x1xi8>, %c: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<1x1xi8>, tensor<1x1xi8>) outs(%c : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
// after
func.func @f(%a: tensor<1x1xi8>, %b: tensor<1x1xi8>, %c: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<1x1xi8>, tensor<1x1xi8>) outs(%c : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
// -----
// case: cast-on-batch_reduce_matmul
// expect: proved
// MLIR's parser gives this op signed casts whatever the attribute says.
func.func @f(%a: tensor<1x1x1xi8>, %b: tensor<1x1x1xi8>, %c: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %r = linalg.batch_reduce_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<1x1x1xi8>, tensor<1x1x1xi8>) outs(%c : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
// after
func.func @f(%a: tensor<1x1x1xi8>, %b: tensor<1x1x1xi8>, %c: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %r = linalg.batch_reduce_matmul ins(%a, %b : tensor<1x1x1xi8>, tensor<1x1x1xi8>) outs(%c : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
// -----
// case: cast-on-matvec
// expect: proved
func.func @f(%a: tensor<1x1xi8>, %b: tensor<1xi8>, %c: tensor<1xi32>) -> tensor<1xi32> {
  %r = linalg.matvec {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<1x1xi8>, tensor<1xi8>) outs(%c : tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
// after
func.func @f(%a: tensor<1x1xi8>, %b: tensor<1xi8>, %c: tensor<1xi32>) -> tensor<1xi32> {
  %r = linalg.matvec ins(%a, %b : tensor<1x1xi8>, tensor<1xi8>) outs(%c : tensor<1xi32>) -> tensor<1xi32>
  return %r : tensor<1xi32>
}
// -----
// case: cast-on-batch_matmul-in-19
// expect: proved
// flags: --llvm 19
func.func @f(%a: tensor<1x1x1xi8>, %b: tensor<1x1x1xi8>, %c: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %r = linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<1x1x1xi8>, tensor<1x1x1xi8>) outs(%c : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}
// after
func.func @f(%a: tensor<1x1x1xi8>, %b: tensor<1x1x1xi8>, %c: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<1x1x1xi8>, tensor<1x1x1xi8>) outs(%c : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}
// -----
// case: cast-on-batch_matmul-in-22
// expect: refuted value
// flags: --llvm 22
func.func @f(%a: tensor<1x1x1xi8>, %b: tensor<1x1x1xi8>, %c: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %r = linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<1x1x1xi8>, tensor<1x1x1xi8>) outs(%c : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}
// after
func.func @f(%a: tensor<1x1x1xi8>, %b: tensor<1x1x1xi8>, %c: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<1x1x1xi8>, tensor<1x1x1xi8>) outs(%c : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}
