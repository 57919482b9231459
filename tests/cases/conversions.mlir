// case: signed-of-sign-extension
// expect: proved
// reversed: proved
func.func @f(%x: tensor<?xi16>) -> tensor<?xf16> {
  %0 = arith.extsi %x : tensor<?xi16> to tensor<?xi64>
  %1 = arith.sitofp %0 : tensor<?xi64> to tensor<?xf16>
  return %1 : tensor<?xf16>
}
// after
func.func @f(%x: tensor<?xi16>) -> tensor<?xf16> {
  %0 = arith.sitofp %x : tensor<?xi16> to tensor<?xf16>
  return %0 : tensor<?xf16>
}
// -----
// case: signed-of-zero-extension
// expect: proved
func.func @f(%x: i8) -> f32 {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.sitofp %0 : i32 to f32
  return %1 : f32
}
// after
func.func @f(%x: i8) -> f32 {
  %0 = arith.uitofp %x : i8 to f32
  return %0 : f32
}
// -----
// case: unsigned-of-zero-extension
// expect: proved
func.func @f(%x: i1) -> f32 {
  %0 = arith.extui %x : i1 to i32
  %1 = arith.uitofp %0 : i32 to f32
  return %1 : f32
}
// after
func.func @f(%x: i1) -> f32 {
  %0 = arith.uitofp %x : i1 to f32
  return %0 : f32
}
// -----
// case: signed-of-a-bit
// expect: proved
func.func @f(%x: i1) -> f32 {
  %0 = arith.extsi %x : i1 to i32
  %1 = arith.sitofp %0 : i32 to f32
  return %1 : f32
}
// after
func.func @f(%x: i1) -> f32 {
  %0 = arith.sitofp %x : i1 to f32
  return %0 : f32
}
// -----
// case: unsigned-of-sign-extension
// expect: refuted value
func.func @f(%x: i8) -> f32 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.uitofp %0 : i32 to f32
  return %1 : f32
}
// after
func.func @f(%x: i8) -> f32 {
  %0 = arith.uitofp %x : i8 to f32
  return %0 : f32
}
// -----
// case: signed-for-unsigned
// expect: refuted value
func.func @f(%x: i8) -> f32 {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.sitofp %0 : i32 to f32
  return %1 : f32
}
// after
func.func @f(%x: i8) -> f32 {
  %0 = arith.sitofp %x : i8 to f32
  return %0 : f32
}
// -----
// case: widened-and-back
// expect: proved
func.func @f(%x: f16) -> f16 {
  %0 = arith.extf %x : f16 to f32
  %1 = arith.truncf %0 : f32 to f16
  return %1 : f16
}
// after
func.func @f(%x: f16) -> f16 {
  return %x : f16
}
// -----
// case: narrowed-and-back
// expect: refuted value
func.func @f(%x: f32) -> f32 {
  %0 = arith.truncf %x : f32 to f16
  %1 = arith.extf %0 : f16 to f32
  return %1 : f32
}
// after
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
// -----
// case: widened-twice
// expect: proved
func.func @f(%x: bf16) -> f64 {
  %0 = arith.extf %x : bf16 to f32
  %1 = arith.extf %0 : f32 to f64
  return %1 : f64
}
// after
func.func @f(%x: bf16) -> f64 {
  %0 = arith.extf %x : bf16 to f64
  return %0 : f64
}
// -----
// case: widened-then-narrowed-further
// expect: proved
func.func @f(%x: f32) -> f16 {
  %0 = arith.extf %x : f32 to f64
  %1 = arith.truncf %0 : f64 to f16
  return %1 : f16
}
// after
func.func @f(%x: f32) -> f16 {
  %0 = arith.truncf %x : f32 to f16
  return %0 : f16
}
// -----
// case: exact-conversion-then-narrowed
// expect: proved
func.func @f(%x: i32) -> f32 {
  %0 = arith.sitofp %x : i32 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}
// after
func.func @f(%x: i32) -> f32 {
  %0 = arith.sitofp %x : i32 to f32
  return %0 : f32
}
// -----
// case: rounded-conversion-then-widened
// expect: refuted value
func.func @f(%x: i16) -> f32 {
  %0 = arith.sitofp %x : i16 to f16
  %1 = arith.extf %0 : f16 to f32
  return %1 : f32
}
// after
func.func @f(%x: i16) -> f32 {
  %0 = arith.sitofp %x : i16 to f32
  return %0 : f32
}
// -----
// case: bits-and-back
// expect: proved
func.func @f(%x: f32) -> f32 {
  %0 = arith.bitcast %x : f32 to i32
  %1 = arith.bitcast %0 : i32 to f32
  return %1 : f32
}
// after
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
// -----
// case: bits-through-an-integer
// expect: proved
func.func @f(%x: f16) -> bf16 {
  %0 = arith.bitcast %x : f16 to i16
  %1 = arith.bitcast %0 : i16 to bf16
  return %1 : bf16
}
// after
func.func @f(%x: f16) -> bf16 {
  %0 = arith.bitcast %x : f16 to bf16
  return %0 : bf16
}
// -----
// case: unsigned-of-a-nonnegative
// expect: proved
// reversed: refuted value
func.func @f(%x: i8) -> f32 {
  %0 = arith.uitofp %x nneg : i8 to f32
  return %0 : f32
}
// after
func.func @f(%x: i8) -> f32 {
  %0 = arith.sitofp %x : i8 to f32
  return %0 : f32
}
// -----
// case: conversion-out-of-range
// expect: refuted value
// reversed: proved
func.func @f(%x: f32) -> i8 {
  %r = arith.constant 0 : i8
  return %r : i8
}
// after
func.func @f(%x: f32) -> i8 {
  %0 = arith.fptosi %x : f32 to i8
  %r = arith.xori %0, %0 : i8
  return %r : i8
}
// -----
// case: narrowed-back-loosely
// expect: unknown
// With nsz the sign of a zero may change.
func.func @f(%x: f16) -> f16 {
  return %x : f16
}
// after
func.func @f(%x: f16) -> f16 {
  %0 = arith.extf %x : f16 to f32
  %r = arith.truncf %0 fastmath<nsz> : f32 to f16
  return %r : f16
}
// -----
// case: bitwise-of-sign-extensions
// expect: proved
func.func @f(%x: i8, %y: i8) -> i32 {
  %a = arith.extsi %x : i8 to i32
  %b = arith.extsi %y : i8 to i32
  %r = arith.xori %a, %b : i32
  return %r : i32
}
// after
func.func @f(%x: i8, %y: i8) -> i32 {
  %a = arith.xori %x, %y : i8
  %r = arith.extsi %a : i8 to i32
  return %r : i32
}
// -----
// case: cast-to-another-encoding
// expect: proved
func.func @f(%x: tensor<4xf32, "a">) -> tensor<?xf32, "b"> {
  %0 = tensor.cast %x : tensor<4xf32, "a"> to tensor<4xf32>
  %r = tensor.cast %0 : tensor<4xf32> to tensor<?xf32, "b">
  return %r : tensor<?xf32, "b">
}
// after
func.func @f(%x: tensor<4xf32, "a">) -> tensor<?xf32, "b"> {
  %r = tensor.cast %x : tensor<4xf32, "a"> to tensor<?xf32, "b">
  return %r : tensor<?xf32, "b">
}
// -----
// case: conversion-drops-an-encoding
// expect: refuted invalid-ir
func.func @f(%x: tensor<4xi8, "a">) -> tensor<4xi32> {
  %0 = tensor.cast %x : tensor<4xi8, "a"> to tensor<4xi8>
  %r = arith.extsi %0 : tensor<4xi8> to tensor<4xi32>
  return %r : tensor<4xi32>
}
// after
func.func @f(%x: tensor<4xi8, "a">) -> tensor<4xi32> {
  %r = arith.extsi %x : tensor<4xi8, "a"> to tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
// case: conversion-drops-an-encoding-in-16
// expect: proved
// flags: --llvm 16
func.func @f(%x: tensor<4xi8, "a">) -> tensor<4xi32> {
  %0 = tensor.cast %x : tensor<4xi8, "a"> to tensor<4xi8>
  %r = arith.extsi %0 : tensor<4xi8> to tensor<4xi32>
  return %r : tensor<4xi32>
}
// after
func.func @f(%x: tensor<4xi8, "a">) -> tensor<4xi32> {
  %r = arith.extsi %x : tensor<4xi8, "a"> to tensor<4xi32>
  return %r : tensor<4xi32>
}
