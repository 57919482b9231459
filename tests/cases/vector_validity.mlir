// case: a-negative-position-is-read-as-unsigned
// expect: refuted invalid-ir
// says: multiple
func.func @f(%v: vector<[4]xf32>) {
  return
}
// after
func.func @f(%v: vector<[4]xf32>) {
  %r = vector.scalable.extract %v[-3] : vector<3xf32> from vector<[4]xf32>
  return
}

// -----
// case: a-negative-position-that-is-a-multiple-as-unsigned
// expect: proved
func.func @f(%v: vector<[4]xf32>) {
  return
}
// after
func.func @f(%v: vector<[4]xf32>) {
  %r = vector.scalable.extract %v[-1] : vector<3xf32> from vector<[4]xf32>
  return
}

// -----
// case: an-iterator-in-custom-form-is-a-string
// expect: refuted invalid-ir
// says: string
func.func @f(%v: vector<4xf32>, %x: f32) {
  return
}
// after
func.func @f(%v: vector<4xf32>, %x: f32) {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
    iterator_types = [#vector.iterator_type<reduction>]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----
// case: a-cast-that-mixes-axes-in-20
// expect: refuted invalid-ir
// flags: --llvm 20
// says: joining or splitting
func.func @f(%v: vector<3x2xf32>) {
  return
}
// after
func.func @f(%v: vector<3x2xf32>) {
  %r = vector.shape_cast %v : vector<3x2xf32> to vector<2x3x1xf32>
  return
}

// -----
// case: a-cast-that-mixes-axes-in-21
// expect: proved
// flags: --llvm 21
func.func @f(%v: vector<3x2xf32>) {
  return
}
// after
func.func @f(%v: vector<3x2xf32>) {
  %r = vector.shape_cast %v : vector<3x2xf32> to vector<2x3x1xf32>
  return
}

// -----
// case: a-cast-that-splits-axes-in-20
// expect: proved
// flags: --llvm 20
func.func @f(%v: vector<3x2xf32>) {
  return
}
// after
func.func @f(%v: vector<3x2xf32>) {
  %r = vector.shape_cast %v : vector<3x2xf32> to vector<1x3x2x1xf32>
  return
}

// -----
// case: a-cast-that-keeps-its-rank-in-20
// expect: proved
// flags: --llvm 20
func.func @f(%v: vector<3x2xf32>) {
  return
}
// after
func.func @f(%v: vector<3x2xf32>) {
  %r = vector.shape_cast %v : vector<3x2xf32> to vector<2x3xf32>
  return
}

// -----
// case: a-masked-load-of-two-axes-in-19
// expect: refuted invalid-ir
// flags: --llvm 19
// says: one axis
func.func @f(%m: memref<4x4xf32>, %v: vector<2x2xf32>) {
  return
}
// after
func.func @f(%m: memref<4x4xf32>, %v: vector<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %off = arith.constant dense<false> : vector<2x2xi1>
  %r = vector.maskedload %m[%c0, %c0], %off, %v : memref<4x4xf32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  return
}

// -----
// case: a-masked-load-of-two-axes-in-20
// expect: proved
// flags: --llvm 20
func.func @f(%m: memref<4x4xf32>, %v: vector<2x2xf32>) {
  return
}
// after
func.func @f(%m: memref<4x4xf32>, %v: vector<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %off = arith.constant dense<false> : vector<2x2xi1>
  %r = vector.maskedload %m[%c0, %c0], %off, %v : memref<4x4xf32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  return
}

// -----
// case: a-load-of-no-axis-in-17
// expect: refuted invalid-ir
// flags: --llvm 17
// says: an axis
func.func @f(%m: memref<4xf32>) {
  return
}
// after
func.func @f(%m: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %r = vector.load %m[%c0] : memref<4xf32>, vector<f32>
  return
}

// -----
// case: a-load-of-no-axis-in-18
// expect: proved
// flags: --llvm 18
func.func @f(%m: memref<4xf32>) {
  return
}
// after
func.func @f(%m: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %r = vector.load %m[%c0] : memref<4xf32>, vector<f32>
  return
}

// -----
// case: a-scatter-of-two-axes-in-20
// expect: refuted invalid-ir
// flags: --llvm 20
// says: one axis
func.func @f(%m: memref<4xi32>, %v: vector<2x2xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>, %v: vector<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %off = arith.constant dense<false> : vector<2x2xi1>
  vector.scatter %m[%c0][%v], %off, %v : memref<4xi32>, vector<2x2xi32>, vector<2x2xi1>, vector<2x2xi32>
  return
}

// -----
// case: a-scatter-of-two-axes-in-21
// expect: proved
// flags: --llvm 21
func.func @f(%m: memref<4xi32>, %v: vector<2x2xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>, %v: vector<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %off = arith.constant dense<false> : vector<2x2xi1>
  vector.scatter %m[%c0][%v], %off, %v : memref<4xi32>, vector<2x2xi32>, vector<2x2xi1>, vector<2x2xi32>
  return
}

// -----
// case: a-scatter-into-a-tensor-in-21
// expect: refuted invalid-ir
// flags: --llvm 21
// says: memref
func.func @f(%t: tensor<4xi32>, %v: vector<2xi32>) {
  return
}
// after
func.func @f(%t: tensor<4xi32>, %v: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %off = arith.constant dense<false> : vector<2xi1>
  %r = vector.scatter %t[%c0][%v], %off, %v : tensor<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> -> tensor<4xi32>
  return
}

// -----
// case: a-scatter-into-a-tensor-in-22
// expect: proved
// flags: --llvm 22
func.func @f(%t: tensor<4xi32>, %v: vector<2xi32>) {
  return
}
// after
func.func @f(%t: tensor<4xi32>, %v: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %off = arith.constant dense<false> : vector<2xi1>
  %r = vector.scatter %t[%c0][%v], %off, %v : tensor<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> -> tensor<4xi32>
  return
}

// -----
// case: a-transfer-of-no-axis-with-a-mask-in-19
// expect: refuted invalid-ir
// flags: --llvm 19
// says: run along
func.func @f(%t: tensor<f32>, %v: vector<f32>, %on: vector<1xi1>) {
  return
}
// after
func.func @f(%t: tensor<f32>, %v: vector<f32>, %on: vector<1xi1>) {
  %r = vector.transfer_write %v, %t[], %on : vector<f32>, tensor<f32>
  return
}

// -----
// case: a-transfer-of-no-axis-with-a-mask-in-20
// expect: proved
// flags: --llvm 20
func.func @f(%t: tensor<f32>, %v: vector<f32>, %on: vector<1xi1>) {
  return
}
// after
func.func @f(%t: tensor<f32>, %v: vector<f32>, %on: vector<1xi1>) {
  %r = vector.transfer_write %v, %t[], %on : vector<f32>, tensor<f32>
  return
}

// -----
// case: a-transfer-of-no-axis-under-a-mask-in-19
// expect: refuted invalid-ir
// flags: --llvm 19
// says: run along
func.func @f(%t: tensor<f32>, %v: vector<f32>, %on: vector<1xi1>) {
  return
}
// after
func.func @f(%t: tensor<f32>, %v: vector<f32>, %on: vector<1xi1>) {
  %r = vector.mask %on { vector.transfer_write %v, %t[] : vector<f32>, tensor<f32> } : vector<1xi1> -> tensor<f32>
  return
}

// -----
// case: a-transfer-of-no-axis-under-a-mask-in-20
// expect: proved
// flags: --llvm 20
func.func @f(%t: tensor<f32>, %v: vector<f32>, %on: vector<1xi1>) {
  return
}
// after
func.func @f(%t: tensor<f32>, %v: vector<f32>, %on: vector<1xi1>) {
  %r = vector.mask %on { vector.transfer_write %v, %t[] : vector<f32>, tensor<f32> } : vector<1xi1> -> tensor<f32>
  return
}

// -----
// case: a-scalable-matrix-in-17
// expect: unsupported
// flags: --llvm 17
// says: before LLVM 19
func.func @f() {
  return
}
// after
func.func @f() {
  %r = vector.constant_mask [2, 4] : vector<[2]x4xi1>
  return
}

// -----
// case: a-scalable-matrix-in-19
// expect: proved
// flags: --llvm 19
func.func @f() {
  return
}
// after
func.func @f() {
  %r = vector.constant_mask [2, 4] : vector<[2]x4xi1>
  return
}

// -----
// case: a-sum-of-a-scalable-row-in-17
// expect: unsupported
// flags: --llvm 17
// says: before LLVM 19
func.func @f(%v: vector<[4]xf32>) {
  return
}
// after
func.func @f(%v: vector<[4]xf32>) {
  %r = vector.multi_reduction <mul>, %v, %v [] : vector<[4]xf32> to vector<[4]xf32>
  return
}

// -----
// case: a-scalable-row-in-17
// expect: proved
// flags: --llvm 17
func.func @f(%n: index) {
  return
}
// after
func.func @f(%n: index) {
  %r = vector.create_mask %n : vector<[4]xi1>
  return
}

// -----
// case: a-masked-outer-product-in-16
// expect: refuted invalid-ir
// flags: --llvm 16
// says: cannot be masked
func.func @f(%v: vector<4xf32>, %x: f32, %on: vector<4xi1>) {
  return
}
// after
func.func @f(%v: vector<4xf32>, %x: f32, %on: vector<4xi1>) {
  %r = vector.mask %on { vector.outerproduct %v, %x, %v : vector<4xf32>, f32 } : vector<4xi1> -> vector<4xf32>
  return
}

// -----
// case: a-masked-outer-product-in-17
// expect: proved
// flags: --llvm 17
func.func @f(%v: vector<4xf32>, %x: f32, %on: vector<4xi1>) {
  return
}
// after
func.func @f(%v: vector<4xf32>, %x: f32, %on: vector<4xi1>) {
  %r = vector.mask %on { vector.outerproduct %v, %x, %v : vector<4xf32>, f32 } : vector<4xi1> -> vector<4xf32>
  return
}

// -----
// case: a-cast-of-no-axis-in-16
// expect: refuted invalid-ir
// flags: --llvm 16
// says: an axis
func.func @f(%z: vector<f32>) {
  return
}
// after
func.func @f(%z: vector<f32>) {
  %r = vector.shape_cast %z : vector<f32> to vector<1xf32>
  return
}

// -----
// case: a-cast-of-no-axis-in-17
// expect: proved
// flags: --llvm 17
func.func @f(%z: vector<f32>) {
  return
}
// after
func.func @f(%z: vector<f32>) {
  %r = vector.shape_cast %z : vector<f32> to vector<1xf32>
  return
}

// -----
// case: an-insert-into-no-axis-in-16
// expect: refuted invalid-ir
// flags: --llvm 16
// says: an axis
func.func @f(%z: vector<f32>, %x: f32) {
  return
}
// after
func.func @f(%z: vector<f32>, %x: f32) {
  %r = vector.insert %x, %z[] : f32 into vector<f32>
  return
}

// -----
// case: an-insert-into-no-axis-in-17
// expect: proved
// flags: --llvm 17
func.func @f(%z: vector<f32>, %x: f32) {
  return
}
// after
func.func @f(%z: vector<f32>, %x: f32) {
  %r = vector.insert %x, %z[] : f32 into vector<f32>
  return
}

// -----
// case: a-slice-of-a-scalable-row-in-16
// expect: unsupported
// flags: --llvm 16
// says: before LLVM 19
func.func @f(%v: vector<[4]xf32>) {
  return
}
// after
func.func @f(%v: vector<[4]xf32>) {
  %r = vector.extract_strided_slice %v {offsets = [0], sizes = [4], strides = [1]} : vector<[4]xf32> to vector<[4]xf32>
  return
}
