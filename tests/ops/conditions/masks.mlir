// invalid: it must have a size for each axis
func.func @f(%a: index) {
  %r = "vector.create_mask"(%a) : (index) -> (vector<2x2xi1>)
  return
}
// -----
// invalid: it must have a size for each axis
func.func @f() {
  %r = "vector.constant_mask"() <{mask_dim_sizes = array<i64: 1, 1>}> : () -> (vector<2xi1>)
  return
}
// -----
// invalid: the size -1 is outside vector<2xi1>
func.func @f() {
  %r = "vector.constant_mask"() <{mask_dim_sizes = array<i64: -1>}> : () -> (vector<2xi1>)
  return
}
// -----
// invalid: the size 3 is outside vector<2xi1>
func.func @f() {
  %r = "vector.constant_mask"() <{mask_dim_sizes = array<i64: 3>}> : () -> (vector<2xi1>)
  return
}
// -----
// invalid: a scalable axis must be all on or all off
func.func @f() {
  %r = "vector.constant_mask"() <{mask_dim_sizes = array<i64: 1>}> : () -> (vector<[2]xi1>)
  return
}
// -----
// invalid: if one size is 0, all must be
func.func @f() {
  %r = "vector.constant_mask"() <{mask_dim_sizes = array<i64: 0, 1>}> : () -> (vector<2x2xi1>)
  return
}
// -----
// invalid: its mask must be a vector of i1
func.func @f(%m: vector<2xi8>, %x: vector<2xf32>) {
  %r = "vector.mask"(%m) ({
    vector.yield %x : vector<2xf32>
  }) : (vector<2xi8>) -> (vector<2xf32>)
  return
}
// -----
// invalid: its mask must be a vector of i1
func.func @f(%m: vector<i1>, %x: vector<f32>) {
  %r = "vector.mask"(%m) ({
    vector.yield %x : vector<f32>
  }) : (vector<i1>) -> (vector<f32>)
  return
}
// -----
// invalid: it must hold at most one op
func.func @f(%m: vector<2xi1>, %x: vector<2xf32>) {
  %r = "vector.mask"(%m) ({
    %s = vector.reduction <add>, %x : vector<2xf32> into f32
    %t = vector.reduction <add>, %x : vector<2xf32> into f32
    vector.yield %s : f32
  }) : (vector<2xi1>) -> (f32)
  return
}
// -----
// invalid: it must hold at most one op
func.func @f(%m: vector<2xi1>, %x: vector<2xf32>) {
  %r = "vector.mask"(%m) ({
  ^bb0(%stray: f32):
    %s = vector.reduction <add>, %x : vector<2xf32> into f32
    vector.yield %s : f32
  }) : (vector<2xi1>) -> (f32)
  return
}
// -----
// invalid: it must have a result for each value that it yields
func.func @f(%m: vector<2xi1>, %x: vector<2xf32>) {
  "vector.mask"(%m) ({
    %s = vector.reduction <add>, %x : vector<2xf32> into f32
    vector.yield %s : f32
  }) : (vector<2xi1>) -> ()
  return
}
// -----
// invalid: with a passthru value, it must have one result
func.func @f(%m: vector<2xi1>, %x: vector<2xf32>, %b: memref<2xf32>, %i: index) {
  "vector.mask"(%m, %x) ({
    vector.transfer_write %x, %b[%i] : vector<2xf32>, memref<2xf32>
    vector.yield
  }) : (vector<2xi1>, vector<2xf32>) -> ()
  return
}
// -----
// invalid: its passthru value must be vector<2xf32>, but is vector<3xf32>
func.func @f(%m: vector<2xi1>, %t: tensor<2xf32>, %i: index, %pad: f32, %p: vector<3xf32>) {
  %r = "vector.mask"(%m, %p) ({
    %x = vector.transfer_read %t[%i], %pad : tensor<2xf32>, vector<2xf32>
    vector.yield %x : vector<2xf32>
  }) : (vector<2xi1>, vector<3xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: it must yield the results of the op that it holds
func.func @f(%m: vector<2xi1>, %x: vector<2xf32>) {
  %v = arith.constant 1.0 : f32
  %r = "vector.mask"(%m) ({
    %s = vector.reduction <add>, %x : vector<2xf32> into f32
    vector.yield %v : f32
  }) : (vector<2xi1>) -> (f32)
  return
}
// -----
// invalid: its results must have the types of those that it yields
func.func @f(%m: vector<2xi1>, %x: vector<2xf32>) {
  %r = "vector.mask"(%m) ({
    %s = vector.reduction <add>, %x : vector<2xf32> into f32
    vector.yield %s : f32
  }) : (vector<2xi1>) -> (f16)
  return
}
// -----
// invalid: its mask must be vector<2xi1>, but is vector<3xi1>
func.func @f(%m: vector<3xi1>, %x: vector<2xf32>) {
  %r = "vector.mask"(%m) ({
    %s = vector.reduction <add>, %x : vector<2xf32> into f32
    vector.yield %s : f32
  }) : (vector<3xi1>) -> (f32)
  return
}
// -----
// invalid: the op that it holds takes no passthru value
func.func @f(%m: vector<2xi1>, %x: vector<2xf32>, %p: f32) {
  %r = "vector.mask"(%m, %p) ({
    %s = vector.reduction <add>, %x : vector<2xf32> into f32
    vector.yield %s : f32
  }) : (vector<2xi1>, f32) -> (f32)
  return
}
