// invalid: it must have an index for each axis of tensor<4xf32>
func.func @f(%a: tensor<4xf32>, %b: index, %c: index, %d: f32) {
  %r = "vector.transfer_read"(%a, %b, %c, %d) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 2, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (tensor<4xf32>, index, index, f32) -> (vector<2xf32>)
  return
}
// -----
// not modelled: it takes elements of f32 as i32
func.func @f(%a: tensor<4xf32>, %b: index, %c: f32) {
  %r = "vector.transfer_read"(%a, %b, %c) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (tensor<4xf32>, index, f32) -> (vector<2xi32>)
  return
}
// -----
// invalid: its permutation map must take the axes of its base to those of its vector
func.func @f(%a: tensor<4xf32>, %b: index, %c: f32) {
  %r = "vector.transfer_read"(%a, %b, %c) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i, j) -> (j)>}> : (tensor<4xf32>, index, f32) -> (vector<2xf32>)
  return
}
// -----
// invalid: its map must be a projected permutation
func.func @f(%a: tensor<4xf32>, %b: index, %c: f32) {
  %r = "vector.transfer_read"(%a, %b, %c) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i + 1)>}> : (tensor<4xf32>, index, f32) -> (vector<2xf32>)
  return
}
// -----
// invalid: in_bounds must have an entry for each axis of its vector
func.func @f(%a: tensor<4xf32>, %b: index, %c: f32) {
  %r = "vector.transfer_read"(%a, %b, %c) <{in_bounds = [true, true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (tensor<4xf32>, index, f32) -> (vector<2xf32>)
  return
}
// -----
// invalid: its mask must be vector<2xi1>, but is vector<3xi1>
func.func @f(%a: tensor<4xf32>, %b: index, %c: f32, %d: vector<3xi1>) {
  %r = "vector.transfer_read"(%a, %b, %c, %d) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(i) -> (i)>}> : (tensor<4xf32>, index, f32, vector<3xi1>) -> (vector<2xf32>)
  return
}
// -----
// invalid: its padding must be f32, but is f16
func.func @f(%a: tensor<4xf32>, %b: index, %c: f16) {
  %r = "vector.transfer_read"(%a, %b, %c) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (tensor<4xf32>, index, f16) -> (vector<2xf32>)
  return
}
// -----
// invalid: on a tensor it must have one result
func.func @f(%a: vector<2xf32>, %b: tensor<4xf32>, %c: index) {
  "vector.transfer_write"(%a, %b, %c) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (vector<2xf32>, tensor<4xf32>, index) -> ()
  return
}
// -----
// invalid: on a memref it has no result
func.func @f(%a: vector<2xf32>, %b: memref<4xf32>, %c: index) {
  %r = "vector.transfer_write"(%a, %b, %c) <{in_bounds = [true], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (vector<2xf32>, memref<4xf32>, index) -> (tensor<4xf32>)
  return
}
// -----
// invalid: vector<2xf32> and tensor<4xf16> must have one element type
func.func @f(%a: tensor<4xf16>, %b: index, %c: vector<2xindex>, %d: vector<2xi1>, %e: vector<2xf32>) {
  %r = "vector.gather"(%a, %b, %c, %d, %e) : (tensor<4xf16>, index, vector<2xindex>, vector<2xi1>, vector<2xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: its vectors must have an axis
func.func @f(%a: tensor<4xf32>, %b: index, %c: vector<index>, %d: vector<i1>, %e: vector<f32>) {
  %r = "vector.gather"(%a, %b, %c, %d, %e) : (tensor<4xf32>, index, vector<index>, vector<i1>, vector<f32>) -> (vector<f32>)
  return
}
// -----
// invalid: it must have an integer offset for each lane
func.func @f(%a: tensor<4xf32>, %b: index, %c: vector<3xindex>, %d: vector<2xi1>, %e: vector<2xf32>) {
  %r = "vector.gather"(%a, %b, %c, %d, %e) : (tensor<4xf32>, index, vector<3xindex>, vector<2xi1>, vector<2xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: it must have an integer offset for each lane
func.func @f(%a: tensor<4xf32>, %b: index, %c: vector<2xf32>, %d: vector<2xi1>, %e: vector<2xf32>) {
  %r = "vector.gather"(%a, %b, %c, %d, %e) : (tensor<4xf32>, index, vector<2xf32>, vector<2xi1>, vector<2xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: its mask must be vector<2xi1>, but is vector<3xi1>
func.func @f(%a: tensor<4xf32>, %b: index, %c: vector<2xindex>, %d: vector<3xi1>, %e: vector<2xf32>) {
  %r = "vector.gather"(%a, %b, %c, %d, %e) : (tensor<4xf32>, index, vector<2xindex>, vector<3xi1>, vector<2xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: its mask must be vector<2xi1>, but is vector<3xi1>
func.func @f(%a: tensor<4xf32>, %b: index, %c: vector<2xindex>, %d: vector<3xi1>, %e: vector<2xf32>) {
  %r = "vector.scatter"(%a, %b, %c, %d, %e) : (tensor<4xf32>, index, vector<2xindex>, vector<3xi1>, vector<2xf32>) -> (tensor<4xf32>)
  return
}
// -----
// not modelled: it has offsets of index into tensor<f32>
func.func @f(%a: tensor<f32>, %b: vector<2xindex>, %c: vector<2xi1>, %d: vector<2xf32>) {
  %r = "vector.gather"(%a, %b, %c, %d) : (tensor<f32>, vector<2xindex>, vector<2xi1>, vector<2xf32>) -> (vector<2xf32>)
  return
}
// -----
// not modelled: it has offsets of ui8 into tensor<4xf32>
func.func @f(%a: tensor<4xf32>, %b: index, %c: vector<2xui8>, %d: vector<2xi1>, %e: vector<2xf32>) {
  %r = "vector.gather"(%a, %b, %c, %d, %e) : (tensor<4xf32>, index, vector<2xui8>, vector<2xi1>, vector<2xf32>) -> (vector<2xf32>)
  return
}
// -----
// not modelled: its offsets may lead into the gaps of memref<4xf32, strided<[2]>>
func.func @f(%x: memref<4xf32, strided<[2]>>, %at: vector<2xindex>, %m: vector<2xi1>, %p: vector<2xf32>) {
  %c0 = arith.constant 0 : index
  %r = vector.gather %x[%c0] [%at], %m, %p : memref<4xf32, strided<[2]>>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return
}
// -----
// not modelled: vector<2x2xf32> has more axes than memref<4xf32>
func.func @f(%x: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %r = vector.load %x[%c0] : memref<4xf32>, vector<2x2xf32>
  return
}
// -----
// not modelled: its lanes lie side by side, and the elements of memref<4xf32, strided<[?]>> may not
func.func @f(%x: memref<4xf32, strided<[?]>>) {
  %c0 = arith.constant 0 : index
  %r = vector.load %x[%c0] : memref<4xf32, strided<[?]>>, vector<2xf32>
  return
}
// -----
// invalid: its passthru value must be vector<2xf32>, but is vector<3xf32>
func.func @f(%a: memref<4xf32>, %b: index, %c: vector<2xi1>, %d: vector<3xf32>) {
  %r = "vector.maskedload"(%a, %b, %c, %d) : (memref<4xf32>, index, vector<2xi1>, vector<3xf32>) -> (vector<2xf32>)
  return
}
// -----
// undefined: stays in bounds
func.func @f() {
  %c3 = arith.constant 3 : index
  %cm1 = arith.constant -1 : index
  %v = arith.constant 1.0 : f32
  %x = tensor.empty(%c3) : tensor<?xf32>
  %r = vector.transfer_read %x[%cm1], %v {in_bounds = [true]} : tensor<?xf32>, vector<2xf32>
  return
}
// -----
// undefined: stays in bounds
func.func @f() {
  %c3 = arith.constant 3 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant 1.0 : f32
  %x = tensor.empty(%c3) : tensor<?xf32>
  %r = vector.transfer_read %x[%c2], %v {in_bounds = [true]} : tensor<?xf32>, vector<2xf32>
  return
}
// -----
// undefined: stays in bounds
func.func @f() {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %v = arith.constant 1.0 : f32
  %x = tensor.empty(%c3) : tensor<?xf32>
  %m = ub.poison : vector<2xi1>
  %r = vector.transfer_read %x[%c0], %v, %m {in_bounds = [true]} : tensor<?xf32>, vector<2xf32>
  return
}
// -----
// undefined: stays in bounds
func.func @f() {
  %c3 = arith.constant 3 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant 1.0 : f32
  %x = tensor.empty(%c3) : tensor<?xf32>
  %m = arith.constant dense<[false, true]> : vector<2xi1>
  %r = vector.transfer_read %x[%c2], %v, %m {in_bounds = [true]} : tensor<?xf32>, vector<2xf32>
  return
}
// -----
// undefined: stays in bounds
func.func @f() {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %v = arith.constant 1.0 : f32
  %x = tensor.empty(%c3) : tensor<?xf32>
  %lanes = vector.step : vector<4xindex>
  %last = arith.constant dense<3> : vector<4xindex>
  %m = arith.cmpi eq, %lanes, %last : vector<4xindex>
  %r = vector.transfer_read %x[%c0], %v, %m {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return
}
// -----
// undefined: stays in bounds
func.func @f() {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %v = arith.constant 1.0 : f32
  %x = tensor.empty(%c3) : tensor<?xf32>
  %lanes = vector.step : vector<300xindex>
  %last = arith.constant dense<299> : vector<300xindex>
  %m = arith.cmpi eq, %lanes, %last : vector<300xindex>
  %r = vector.transfer_read %x[%c0], %v, %m {in_bounds = [true]} : tensor<?xf32>, vector<300xf32>
  return
}
// -----
// undefined: stays in bounds
func.func @f() {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %v = arith.constant 1.0 : f32
  %x = tensor.empty(%c3) : tensor<?xf32>
  %lanes = vector.step : vector<4xindex>
  %two = arith.constant dense<2> : vector<4xindex>
  %m = arith.cmpi sge, %lanes, %two : vector<4xindex>
  %r = vector.transfer_read %x[%c0], %v, %m {in_bounds = [true]} : tensor<?xf32>, vector<4xf32>
  return
}
// -----
// invalid: its vectors must have an axis
func.func @f(%m: memref<f32>, %on: vector<1xi1>, %v: vector<f32>) {
  vector.maskedstore %m[], %on, %v : memref<f32>, vector<1xi1>, vector<f32>
  return
}
// -----
// invalid: its result must be vector<4xf32>, but is vector<2xf32>
func.func @f(%m: memref<4xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>) {
  %r = vector.gather %m[%i] [%at], %on, %v : memref<4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<2xf32>
  return
}
// -----
// invalid: its alignment must be a power of 2
func.func @f(%m: memref<4xf32>, %i: index) {
  %r = vector.load %m[%i] {alignment = 3} : memref<4xf32>, vector<4xf32>
  return
}
// -----
// invalid: its alignment must be a power of 2
func.func @f(%m: memref<4xf32>, %i: index) {
  %r = vector.load %m[%i] {alignment = -4} : memref<4xf32>, vector<4xf32>
  return
}
