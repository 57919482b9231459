// case: nontemporal-is-a-number
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>, %i: index) {
  return
}
// after
func.func @f(%m: memref<4xi32>, %i: index) {
  %v = memref.load %m[%i] {nontemporal = 3} : memref<4xi32>
  return
}

// -----

// case: alignment-is-an-i32
// expect: refuted invalid-ir
func.func @f() {
  return
}
// after
func.func @f() {
  %m = memref.alloc() {alignment = 16 : i32} : memref<4xi32>
  return
}

// -----

// case: scan-axis-is-an-i32
// expect: refuted invalid-ir
func.func @f(%v: vector<4xi32>, %a: vector<i32>) {
  return
}
// after
func.func @f(%v: vector<4xi32>, %a: vector<i32>) {
  %r:2 = vector.scan <add>, %v, %a {inclusive = true, reduction_dim = 0 : i32} : vector<4xi32>, vector<i32>
  return
}

// -----

// case: unit-attribute-has-a-value
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %t = "bufferization.to_tensor"(%m) <{restrict = false}> : (memref<4xi32>) -> tensor<4xi32>
  return
}

// -----

// case: offsets-are-a-list
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %v = "memref.subview"(%m) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = [0],
    static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (memref<4xi32>) -> memref<2xi32, strided<[1]>>
  return
}

// -----

// case: offsets-are-an-array-of-i32
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %v = "memref.subview"(%m) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i32: 0>,
    static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (memref<4xi32>) -> memref<2xi32, strided<[1]>>
  return
}

// -----

// case: segments-are-an-array-of-i64
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %v = "memref.subview"(%m) <{operandSegmentSizes = array<i64: 1, 0, 0, 0>, static_offsets = array<i64: 0>,
    static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (memref<4xi32>) -> memref<2xi32, strided<[1]>>
  return
}

// -----

// case: groups-are-arrays
// expect: refuted invalid-ir
func.func @f(%m: memref<2x2xi32>) {
  return
}
// after
func.func @f(%m: memref<2x2xi32>) {
  %v = "memref.collapse_shape"(%m) <{reassociation = [array<i64: 0, 1>]}> : (memref<2x2xi32>) -> memref<4xi32>
  return
}

// -----

// case: kind-is-a-string
// expect: refuted invalid-ir
func.func @f(%v: vector<4xi32>) {
  return
}
// after
func.func @f(%v: vector<4xi32>) {
  %r = "vector.reduction"(%v) <{kind = "add"}> : (vector<4xi32>) -> i32
  return
}

// -----

// case: flags-are-of-another-enum
// expect: refuted invalid-ir
func.func @f(%x: i32) {
  return
}
// after
func.func @f(%x: i32) {
  %r = "arith.addi"(%x, %x) <{overflowFlags = #arith.fastmath<none>}> : (i32, i32) -> i32
  return
}

// -----

// case: call-hint-is-a-number
// expect: refuted invalid-ir
func.func @f() {
  return
}
// after
func.func private @g() {
  return
}
func.func @f() {
  func.call @g() {arg_attrs = 3} : () -> ()
  return
}

// -----

// case: segments-of-a-loop-are-a-list
// expect: refuted invalid-ir
func.func @f(%n: index) {
  return
}
// after
func.func @f(%n: index) {
  "affine.for"(%n) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<()[s] -> (s)>,
    operandSegmentSizes = [0, 1, 0], step = 1 : index}> ({
  ^bb0(%i: index):
    affine.yield
  }) : (index) -> ()
  return
}
