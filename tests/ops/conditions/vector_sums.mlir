// invalid: its accumulator must be f32, but is f16
func.func @f(%a: vector<2xf32>, %b: f16) {
  %r = "vector.reduction"(%a, %b) <{kind = #vector.kind<add>}> : (vector<2xf32>, f16) -> (f32)
  return
}
// -----
// invalid: its source must have at most one axis
func.func @f(%a: vector<2x2xf32>) {
  %r = "vector.reduction"(%a) <{kind = #vector.kind<add>}> : (vector<2x2xf32>) -> (f32)
  return
}
// -----
// invalid: its accumulator must be vector<2xf32>, but is vector<3xf32>
func.func @f(%a: vector<2x2xf32>, %b: vector<3xf32>) {
  %r = "vector.multi_reduction"(%a, %b) <{kind = #vector.kind<add>, reduction_dims = array<i64: 0>}> : (vector<2x2xf32>, vector<3xf32>) -> (vector<3xf32>)
  return
}
// -----
// invalid: its source must have an axis
func.func @f(%a: vector<f32>, %b: f32) {
  %r = "vector.multi_reduction"(%a, %b) <{kind = #vector.kind<add>, reduction_dims = array<i64>}> : (vector<f32>, f32) -> (f32)
  return
}
// -----
// not modelled: it lists an axis twice, or one that its source lacks
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>) {
  %r = "vector.multi_reduction"(%a, %b) <{kind = #vector.kind<add>, reduction_dims = array<i64: 0, 0>}> : (vector<2x2xf32>, vector<2xf32>) -> (vector<2xf32>)
  return
}
// -----
// not modelled: it lists an axis twice, or one that its source lacks
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>) {
  %r = "vector.multi_reduction"(%a, %b) <{kind = #vector.kind<add>, reduction_dims = array<i64: 0, 2>}> : (vector<2x2xf32>, vector<2xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: its accumulator must be a vector or a scalar
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: tensor<f32>) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2xf32>, vector<2xf32>, tensor<f32>) -> (tensor<f32>)
  return
}
// -----
// invalid: it must have three indexing maps
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2xf32>, vector<2xf32>, f32) -> (f32)
  return
}
// -----
// invalid: a map must give each axis of vector<2xf32> a loop of its own
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(k, j) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2xf32>, vector<2xf32>, f32) -> (f32)
  return
}
// -----
// invalid: a map must give each axis of vector<2x2xf32> a loop of its own
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(k) -> (k, k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2x2xf32>, vector<2xf32>, f32) -> (f32)
  return
}
// -----
// invalid: a map must give each axis of vector<2x2xf32> a loop of its own
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2x2xf32>, vector<2xf32>, f32) -> (f32)
  return
}
// -----
// invalid: a map must give each axis of vector<2x2xf32> a loop of its own
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(k) -> (k, 0)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2x2xf32>, vector<2xf32>, f32) -> (f32)
  return
}
// -----
// invalid: a map must give each axis of vector<2xf32> a loop of its own
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(k) -> (k, 0)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2xf32>, vector<2xf32>, f32) -> (f32)
  return
}
// -----
// invalid: its operands disagree on the size of loop 0
func.func @f(%a: vector<2xf32>, %b: vector<3xf32>, %c: f32) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2xf32>, vector<3xf32>, f32) -> (f32)
  return
}
// -----
// invalid: its operands must share a reduction loop
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = [#vector.iterator_type<parallel>], kind = #vector.kind<add>}> : (vector<2xf32>, vector<2xf32>, vector<2xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: each loop must run along an operand
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2xf32>, vector<2xf32>, vector<2xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: its result must have every loop that is not contracted
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: f32) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> ()>], iterator_types = [#vector.iterator_type<parallel>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2x2xf32>, vector<2xf32>, f32) -> (f32)
  return
}
// -----
// invalid: its operands must have one element type
func.func @f(%a: vector<2xf32>, %b: vector<2xf16>, %c: f32) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2xf32>, vector<2xf16>, f32) -> (f32)
  return
}
// -----
// not modelled: it accumulates f32 in f16
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: f16) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = [#vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2xf32>, vector<2xf32>, f16) -> (f16)
  return
}
// -----
// invalid: its first operand must have one axis
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>) {
  %r = "vector.outerproduct"(%a, %b) <{kind = #vector.kind<add>}> : (vector<2x2xf32>, vector<2xf32>) -> (vector<2x2xf32>)
  return
}
// -----
// invalid: its second operand must be vector<2xf32>, but is vector<2xf16>
func.func @f(%a: vector<2xf32>, %b: vector<2xf16>) {
  %r = "vector.outerproduct"(%a, %b) <{kind = #vector.kind<add>}> : (vector<2xf32>, vector<2xf16>) -> (vector<2x2xf32>)
  return
}
// -----
// invalid: if its first operand is scalable, its second must be
func.func @f(%a: vector<[2]xf32>, %b: vector<2xf32>) {
  %r = "vector.outerproduct"(%a, %b) <{kind = #vector.kind<add>}> : (vector<[2]xf32>, vector<2xf32>) -> (vector<[2]x2xf32>)
  return
}
// -----
// invalid: its accumulator must be vector<2x2xf32>, but is vector<2x3xf32>
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>, %c: vector<2x3xf32>) {
  %r = "vector.outerproduct"(%a, %b, %c) <{kind = #vector.kind<add>}> : (vector<2xf32>, vector<2xf32>, vector<2x3xf32>) -> (vector<2x2xf32>)
  return
}
// -----
// not modelled: it works on vector<2xf8E5M2>
func.func @f(%a: vector<2xf8E5M2>, %b: vector<2xf8E5M2>, %c: vector<2xf8E5M2>) {
  %r = "vector.fma"(%a, %b, %c) : (vector<2xf8E5M2>, vector<2xf8E5M2>, vector<2xf8E5M2>) -> (vector<2xf8E5M2>)
  return
}
// -----
// invalid: it must have two results
func.func @f(%a: vector<2xf32>, %b: vector<f32>) {
  %r = "vector.scan"(%a, %b) <{inclusive = true, kind = #vector.kind<add>, reduction_dim = 0 : i64}> : (vector<2xf32>, vector<f32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: vector<2xf32> has no axis -1
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) {
  %r:2 = "vector.scan"(%a, %b) <{inclusive = true, kind = #vector.kind<add>, reduction_dim = -1 : i64}> : (vector<2xf32>, vector<2xf32>) -> (vector<2xf32>, vector<2xf32>)
  return
}
// -----
// invalid: vector<2xf32> has no axis 1
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) {
  %r:2 = "vector.scan"(%a, %b) <{inclusive = true, kind = #vector.kind<add>, reduction_dim = 1 : i64}> : (vector<2xf32>, vector<2xf32>) -> (vector<2xf32>, vector<2xf32>)
  return
}
// -----
// invalid: its initial value must be vector<f32>, but is vector<2xf32>
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) {
  %r:2 = "vector.scan"(%a, %b) <{inclusive = true, kind = #vector.kind<add>, reduction_dim = 0 : i64}> : (vector<2xf32>, vector<2xf32>) -> (vector<2xf32>, vector<2xf32>)
  return
}
// -----
// not modelled: it scans [2] lanes
func.func @f(%a: vector<[2]xf32>, %b: vector<f32>) {
  %r:2 = "vector.scan"(%a, %b) <{inclusive = true, kind = #vector.kind<add>, reduction_dim = 0 : i64}> : (vector<[2]xf32>, vector<f32>) -> (vector<[2]xf32>, vector<f32>)
  return
}
// -----
// invalid: each iterator must be parallel or reduction
func.func @f(%a: vector<2x2xf32>, %b: vector<2xf32>, %c: vector<2xf32>) {
  %r = "vector.contract"(%a, %b, %c) <{indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = [#vector.iterator_type<window>, #vector.iterator_type<reduction>], kind = #vector.kind<add>}> : (vector<2x2xf32>, vector<2xf32>, vector<2xf32>) -> (vector<2xf32>)
  return
}
