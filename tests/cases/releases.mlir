// case: hex-bits-are-packed-in-22
// expect: proved
// flags: --llvm 22
func.func @f() -> tensor<4xi1> {
  %r = arith.constant dense<"0x01"> : tensor<4xi1>
  return %r : tensor<4xi1>
}
// after
func.func @f() -> tensor<4xi1> {
  %r = arith.constant dense<[true, false, false, false]> : tensor<4xi1>
  return %r : tensor<4xi1>
}
// -----
// case: hex-bits-are-bytes-in-23
// expect: refuted value
// flags: --llvm 23
func.func @f() -> tensor<4xi1> {
  %r = arith.constant dense<"0x01"> : tensor<4xi1>
  return %r : tensor<4xi1>
}
// after
func.func @f() -> tensor<4xi1> {
  %r = arith.constant dense<[true, false, false, false]> : tensor<4xi1>
  return %r : tensor<4xi1>
}
// -----
// case: hex-bits-are-bytes-in-24
// expect: proved
// flags: --llvm 24
func.func @f() -> tensor<4xi1> {
  %r = arith.constant dense<"0x01"> : tensor<4xi1>
  return %r : tensor<4xi1>
}
// after
func.func @f() -> tensor<4xi1> {
  %r = arith.constant dense<true> : tensor<4xi1>
  return %r : tensor<4xi1>
}
// -----
// case: hex-bits-of-no-named-release
// expect: unsupported
// says: --llvm
func.func @f() -> tensor<4xi1> {
  %r = arith.constant dense<"0x01"> : tensor<4xi1>
  return %r : tensor<4xi1>
}
// after
func.func @f() -> tensor<4xi1> {
  %r = arith.constant dense<[true, false, false, false]> : tensor<4xi1>
  return %r : tensor<4xi1>
}
// -----
// case: hex-bits-that-fit-one-release-only
// expect: proved
func.func @f() -> tensor<4xi1> {
  %r = arith.constant dense<"0x01000000"> : tensor<4xi1>
  return %r : tensor<4xi1>
}
// after
func.func @f() -> tensor<4xi1> {
  %r = arith.constant dense<[true, false, false, false]> : tensor<4xi1>
  return %r : tensor<4xi1>
}
// -----
// case: decimal-is-rounded-twice-in-22
// expect: proved
// flags: --llvm 22
func.func @f() -> f16 {
  %r = arith.constant 1.0004882812500001 : f16
  return %r : f16
}
// after
func.func @f() -> f16 {
  %r = arith.constant 1.0 : f16
  return %r : f16
}
// -----
// case: decimal-in-23-is-not-guessed
// expect: unsupported
// flags: --llvm 23
func.func @f() -> f16 {
  %r = arith.constant 1.0004882812500001 : f16
  return %r : f16
}
// after
func.func @f() -> f16 {
  %r = arith.constant 1.0 : f16
  return %r : f16
}
// -----
// case: decimal-is-rounded-once-in-24
// expect: refuted value
// flags: --llvm 24
func.func @f() -> f16 {
  %r = arith.constant 1.0004882812500001 : f16
  return %r : f16
}
// after
func.func @f() -> f16 {
  %r = arith.constant 1.0 : f16
  return %r : f16
}
// -----
// case: decimal-of-no-named-release
// expect: unsupported
// says: --llvm
func.func @f() -> f16 {
  %r = arith.constant 1.0004882812500001 : f16
  return %r : f16
}
// after
func.func @f() -> f16 {
  %r = arith.constant 1.0 : f16
  return %r : f16
}
// -----
// case: type-first-elements
// expect: proved
// flags: --llvm 24
func.func @f() -> tensor<2xi8> {
  %r = arith.constant dense<tensor<2xi8> : [1 : i8, -2 : i8]>
  return %r : tensor<2xi8>
}
// after
func.func @f() -> tensor<2xi8> {
  %r = arith.constant dense<[1, -2]> : tensor<2xi8>
  return %r : tensor<2xi8>
}
// -----
// case: new-float-type-is-moved
// expect: proved
// flags: --llvm 24
func.func @f(%v: f8E5M3FNU) -> tensor<2x2xf8E5M3FNU> {
  %s = tensor.splat %v : tensor<4xf8E5M3FNU>
  %r = tensor.expand_shape %s [[0, 1]] output_shape [2, 2] : tensor<4xf8E5M3FNU> into tensor<2x2xf8E5M3FNU>
  return %r : tensor<2x2xf8E5M3FNU>
}
// after
func.func @f(%v: f8E5M3FNU) -> tensor<2x2xf8E5M3FNU> {
  %r = tensor.splat %v : tensor<2x2xf8E5M3FNU>
  return %r : tensor<2x2xf8E5M3FNU>
}
// -----
// case: operand-for-a-static-size-in-22
// expect: proved
// flags: --llvm 22
func.func @f(%x: tensor<4xf32>) -> tensor<2x2xf32> {
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// after
func.func @f(%x: tensor<4xf32>) -> tensor<2x2xf32> {
  %two = arith.constant 2 : index
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%two, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// -----
// case: operand-for-a-static-size-in-24
// expect: refuted invalid-ir
// flags: --llvm 24
func.func @f(%x: tensor<4xf32>) -> tensor<2x2xf32> {
  %r = tensor.expand_shape %x [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// after
func.func @f(%x: tensor<4xf32>) -> tensor<2x2xf32> {
  %two = arith.constant 2 : index
  %r = tensor.expand_shape %x [[0, 1]] output_shape [%two, 2] : tensor<4xf32> into tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}
// -----
// case: dead-invalid-op-on-small-floats
// expect: refuted invalid-ir
func.func @f(%x: f8E5M2) -> f8E5M2 {
  %r = arith.negf %x : f8E5M2
  return %r : f8E5M2
}
// after
func.func @f(%x: f8E5M2) -> f8E5M2 {
  %r = arith.negf %x : f8E5M2
  %dead = arith.addi %x, %x : f8E5M2
  return %r : f8E5M2
}
// -----
// case: resource-byte-that-is-no-truth
// expect: unsupported
func.func @f() -> tensor<2xi1> {
  %r = arith.constant dense_resource<bits> : tensor<2xi1>
  return %r : tensor<2xi1>
}
{-# dialect_resources: { builtin: { bits: "0x010000000200" } } #-}
// -----
// case: copy-converts-no-unsigned-type
// expect: refuted invalid-ir
func.func @f(%x: tensor<2xui8>, %d: tensor<2xf32>) -> tensor<2xf32> {
  return %d : tensor<2xf32>
}
// after
func.func @f(%x: tensor<2xui8>, %d: tensor<2xf32>) -> tensor<2xf32> {
  %dead = linalg.copy ins(%x : tensor<2xui8>) outs(%d : tensor<2xf32>) -> tensor<2xf32>
  return %d : tensor<2xf32>
}
// -----
// case: copy-between-half-floats-in-22
// expect: refuted invalid-ir
func.func @f(%x: tensor<2xf16>, %d: tensor<2xbf16>) -> tensor<2xbf16> {
  return %d : tensor<2xbf16>
}
// after
func.func @f(%x: tensor<2xf16>, %d: tensor<2xbf16>) -> tensor<2xbf16> {
  %dead = linalg.copy ins(%x : tensor<2xf16>) outs(%d : tensor<2xbf16>) -> tensor<2xbf16>
  return %d : tensor<2xbf16>
}
// -----
// case: copy-between-half-floats-in-24
// expect: unsupported
// flags: --llvm 24
func.func @f(%x: tensor<2xf16>, %d: tensor<2xbf16>) -> tensor<2xbf16> {
  return %d : tensor<2xbf16>
}
// after
func.func @f(%x: tensor<2xf16>, %d: tensor<2xbf16>) -> tensor<2xbf16> {
  %dead = linalg.copy ins(%x : tensor<2xf16>) outs(%d : tensor<2xbf16>) -> tensor<2xbf16>
  return %d : tensor<2xbf16>
}
