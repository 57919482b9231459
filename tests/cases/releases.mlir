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
// -----
// case: multi-reduction-promises-nothing-in-22
// expect: unsupported
// says: it has the attribute fastmath
// To the default release the attribute means nothing, so only the second function is poison on a NaN.
func.func @f(%v: vector<4xf32>, %a: f32) -> f32 {
  %r = vector.multi_reduction <add>, %v, %a {fastmath = #arith.fastmath<nnan>} [0] : vector<4xf32> to f32
  return %r : f32
}
// after
func.func @f(%v: vector<4xf32>, %a: f32) -> f32 {
  %r = vector.reduction <add>, %v, %a fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}
// -----
// case: multi-reduction-promises-in-a-newer-spelling
// expect: proved
// flags: --llvm 22
func.func @f(%v: vector<4xf32>, %a: f32) -> f32 {
  %r = vector.multi_reduction <add>, %v, %a fastmath<nnan> [0] : vector<4xf32> to f32
  return %r : f32
}
// after
func.func @f(%v: vector<4xf32>, %a: f32) -> f32 {
  %r = vector.reduction <add>, %v, %a fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}
// -----
// case: contraction-promises-nothing-in-22
// expect: refuted value
// flags: --llvm 22
func.func @f(%v: vector<4xf32>, %a: f32) -> f32 {
  %r = "vector.contract"(%v, %v, %a) <{
    indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = [#vector.iterator_type<reduction>]
  }> {fastmath = #arith.fastmath<nnan>} : (vector<4xf32>, vector<4xf32>, f32) -> f32
  return %r : f32
}
// after
func.func @f(%v: vector<4xf32>, %a: f32) -> f32 {
  %squares = arith.mulf %v, %v fastmath<nnan> : vector<4xf32>
  %r = vector.reduction <add>, %squares, %a fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}
// -----
// case: reduction-promises-nothing-in-16
// expect: unsupported
// flags: --llvm 16
// says: it has the attribute fastmath
func.func @f(%v: vector<1xf32>, %a: f32) -> f32 {
  %r = "vector.reduction"(%v, %a) {kind = #vector.kind<add>, fastmath = #arith.fastmath<nnan>} : (vector<1xf32>, f32) -> f32
  return %r : f32
}
// -----
// case: nneg-promises-nothing-in-22
// expect: unsupported
// flags: --llvm 22
// says: it has the attribute nonNeg
func.func @f(%v: vector<4xi8>) -> vector<4xi32> {
  %r = "arith.extui"(%v) {nonNeg} : (vector<4xi8>) -> vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%v: vector<4xi8>) -> vector<4xi32> {
  %r = arith.extsi %v : vector<4xi8> to vector<4xi32>
  return %r : vector<4xi32>
}
// -----
// case: exact-promises-nothing-in-19
// expect: unsupported
// flags: --llvm 19
// says: it has the attribute isExact
func.func @f(%v: vector<4xi8>) -> vector<4xi8> {
  %one = arith.constant dense<1> : vector<4xi8>
  %half = arith.shrui %v, %one {isExact} : vector<4xi8>
  %r = arith.shli %half, %one : vector<4xi8>
  return %r : vector<4xi8>
}
// after
func.func @f(%v: vector<4xi8>) -> vector<4xi8> {
  return %v : vector<4xi8>
}
// -----
// case: truncation-promises-nothing-in-19
// expect: unsupported
// flags: --llvm 19
// says: it has the attribute overflowFlags
func.func @f(%v: vector<4xi32>) -> vector<4xi32> {
  %low = arith.trunci %v {overflowFlags = #arith.overflow<nuw>} : vector<4xi32> to vector<4xi8>
  %r = arith.extui %low : vector<4xi8> to vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%v: vector<4xi32>) -> vector<4xi32> {
  return %v : vector<4xi32>
}
// -----
// case: comparison-promises-nothing-in-16
// expect: refuted value
// flags: --llvm 16
func.func @f(%x: f32) -> i1 {
  %r = arith.cmpf uno, %x, %x {fastmath = #arith.fastmath<nnan>} : f32
  return %r : i1
}
// after
func.func @f(%x: f32) -> i1 {
  %r = arith.constant false
  return %r : i1
}
// -----
// case: leading-dictionary-promises-nothing-in-22
// expect: unsupported
// says: it has the attribute fastmath
#each = affine_map<(k) -> (k)>
#dot = {indexing_maps = [#each, #each, affine_map<(k) -> ()>], iterator_types = ["reduction"], fastmath = #arith.fastmath<nnan>}
func.func @f(%v: vector<4xf32>, %a: f32) -> f32 {
  %r = vector.contract #dot %v, %v, %a : vector<4xf32>, vector<4xf32> into f32
  return %r : f32
}
// -----
// case: contraction-promises-in-24
// expect: proved
// flags: --llvm 24
#each = affine_map<(k) -> (k)>
#dot = {indexing_maps = [#each, #each, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
func.func @f(%v: vector<4xf32>, %a: f32) -> f32 {
  %r = vector.contract #dot %v, %v, %a {fastmath = #arith.fastmath<nnan>} : vector<4xf32>, vector<4xf32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<4xf32>, %a: f32) -> f32 {
  %squares = arith.mulf %v, %v fastmath<nnan> : vector<4xf32>
  %r = vector.reduction <add>, %squares, %a fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}
// -----
// case: matmul-ignores-its-maps-in-19
// expect: unsupported
// flags: --llvm 19
// says: it has the attribute indexing_maps
#maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
func.func @f(%a: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.matmul {indexing_maps = #maps} ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// after
func.func @f(%a: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %r = linalg.matmul_transpose_a ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// -----
// case: short-body-ignores-a-flag-in-19
// expect: unsupported
// flags: --llvm 19
// says: it has the attribute isExact
func.func @f(%a: tensor<4xi8>) -> tensor<4xi8> {
  %r = linalg.map { arith.shrui {isExact} } ins(%a, %a : tensor<4xi8>, tensor<4xi8>) outs(%a : tensor<4xi8>)
  return %r : tensor<4xi8>
}
// after
func.func @f(%a: tensor<4xi8>) -> tensor<4xi8> {
  %r = linalg.map { arith.shrsi } ins(%a, %a : tensor<4xi8>, tensor<4xi8>) outs(%a : tensor<4xi8>)
  return %r : tensor<4xi8>
}
// -----
// case: batch-matmul-ignores-its-cast-in-20
// expect: refuted value
// flags: --llvm 20
func.func @f(%a: tensor<1x1x1xi8>, %d: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %r = linalg.batch_matmul {cast = #linalg.type_fn<cast_unsigned>}
    ins(%a, %a : tensor<1x1x1xi8>, tensor<1x1x1xi8>) outs(%d : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}
// after
func.func @f(%a: tensor<1x1x1xi8>, %d: tensor<1x1x1xi32>) -> tensor<1x1x1xi32> {
  %w = arith.extui %a : tensor<1x1x1xi8> to tensor<1x1x1xi32>
  %r = linalg.batch_matmul ins(%w, %w : tensor<1x1x1xi32>, tensor<1x1x1xi32>) outs(%d : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
  return %r : tensor<1x1x1xi32>
}
// -----
// case: shift-promises-nothing-in-18
// expect: unsupported
// flags: --llvm 18
// says: it has the attribute overflowFlags
func.func @f(%x: i8) -> i8 {
  %n = arith.constant 1 : i8
  %up = arith.shli %x, %n {overflowFlags = #arith.overflow<nuw>} : i8
  %r = arith.shrui %up, %n : i8
  return %r : i8
}
// after
func.func @f(%x: i8) -> i8 {
  return %x : i8
}
// -----
// case: property-is-dropped-in-17
// expect: unsupported
// flags: --llvm 17
// says: it has the attribute fastmath
func.func @f(%v: vector<4xf32>, %a: f32) -> f32 {
  %r = "vector.reduction"(%v, %a) <{kind = #vector.kind<add>, fastmath = #arith.fastmath<nnan>}> : (vector<4xf32>, f32) -> f32
  return %r : f32
}
// after
func.func @f(%v: vector<4xf32>, %a: f32) -> f32 {
  %sum = vector.reduction <add>, %v, %a : vector<4xf32> into f32
  %zero = arith.constant -0.0 : f32
  %r = arith.addf %sum, %zero fastmath<nnan> : f32
  return %r : f32
}
// -----
// case: property-of-a-newer-release-counts-without-a-flag
// expect: proved
func.func @f(%x: i8) -> i32 {
  %r = "arith.extui"(%x) <{nonNeg}> : (i8) -> i32
  return %r : i32
}
// after
func.func @f(%x: i8) -> i32 {
  %r = arith.extsi %x : i8 to i32
  return %r : i32
}
// -----
// case: disjoint-in-braces-promises-nothing
// expect: unsupported
// says: it has the attribute disjoint
func.func @f(%a: index, %b: index) -> index {
  %at = affine.linearize_index [%a, %b] by (2, 4) {disjoint} : index
  %r:2 = affine.delinearize_index %at into (2, 4) : index, index
  return %r#1 : index
}
// after
func.func @f(%a: index, %b: index) -> index {
  return %b : index
}
// -----
// case: convolution-has-its-older-loops-in-20
// expect: proved
// flags: --llvm 20
func.func @f(%a: tensor<1x1x1x1x2xi32>, %d: tensor<1x1x1x1x1xi32>) -> tensor<1x1x1x1x1xi32> {
  %r = linalg.conv_3d_ncdhw_fcdhw
    ins(%a, %a : tensor<1x1x1x1x2xi32>, tensor<1x1x1x1x2xi32>) outs(%d : tensor<1x1x1x1x1xi32>) -> tensor<1x1x1x1x1xi32>
  return %r : tensor<1x1x1x1x1xi32>
}
// after
func.func @f(%a: tensor<1x1x1x1x2xi32>, %d: tensor<1x1x1x1x1xi32>) -> tensor<1x1x1x1x1xi32> {
  %r = linalg.conv_3d_ncdhw_fcdhw {linalg.memoized_indexing_maps = [
    affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d0, d8, d1 + d5, d2 + d6, d3 + d7)>,
    affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d4, d8, d5, d6, d7)>,
    affine_map<(d0, d1, d2, d3, d4, d5, d6, d7, d8) -> (d0, d4, d1, d2, d3)>]}
    ins(%a, %a : tensor<1x1x1x1x2xi32>, tensor<1x1x1x1x2xi32>) outs(%d : tensor<1x1x1x1x1xi32>) -> tensor<1x1x1x1x1xi32>
  return %r : tensor<1x1x1x1x1xi32>
}
