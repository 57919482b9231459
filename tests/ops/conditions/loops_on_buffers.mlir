// invalid: each bound needs a result
func.func @f() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> ()>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index, upperBoundMap = affine_map<() -> (2)>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
// -----
// invalid: its step must be positive
// mlir-opt accepts it
func.func @f() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 0 : index, upperBoundMap = affine_map<() -> (2)>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
// -----
// invalid: it needs an operand for each dim and symbol
func.func @f(%a: memref<2xf32>) {
  %r = "affine.load"(%a) <{map = affine_map<(i) -> (i)>}> : (memref<2xf32>) -> (f32)
  return
}
// -----
// invalid: it has no result
func.func @f(%a: f32, %b: memref<2xf32>) {
  %r = "affine.store"(%a, %b) <{map = affine_map<() -> (0)>}> : (f32, memref<2xf32>) -> (f32)
  return
}
// -----
// not modelled: it reduces f32 with arith.addi
func.func @f() {
  %v = arith.constant 1.0 : f32
  %r = affine.parallel (%i) = (0) to (2) reduce ("addi") -> f32 {
    affine.yield %v : f32
  }
  return
}
// -----
// invalid: it needs a reduction for each result
func.func @f() {
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [0], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (2)>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
// -----
// invalid: each step must be positive
// mlir-opt accepts it
func.func @f() {
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [0], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (2)>}> ({
  ^bb0(%i: index):
    affine.yield
  }) : () -> ()
  return
}
// -----
// invalid: each loop has two bounds and a step
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  "scf.parallel"(%c0, %c1, %c1) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%i: index, %j: index):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}
// -----
// invalid: each induction variable is an index
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  "scf.parallel"(%c0, %c1, %c1) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%i: i32):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}
// -----
// invalid: it has a loop, and an init for each result
func.func @f() {
  "scf.parallel"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>}> ({
    scf.reduce
  }) : () -> ()
  return
}
// -----
// invalid: it has a loop, and an init for each result
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = "scf.parallel"(%c0, %c1, %c1) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%i: index):
    scf.reduce
  }) : (index, index, index) -> (f32)
  return
}
// -----
// invalid: it reduces a value of the type of each result
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant 1.0 : f32
  %r = "scf.parallel"(%c0, %c1, %c1, %v) <{operandSegmentSizes = array<i32: 1, 1, 1, 1>}> ({
  ^bb0(%i: index):
    scf.reduce
  }) : (index, index, index, f32) -> (f32)
  return
}
// -----
// invalid: it has a result for each shared output
func.func @f(%x: memref<2xf32>) {
  %v = arith.constant 1.0 : f32
  %r = "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 2>, staticStep = array<i64: 1>}> ({
  ^bb0(%i: index):
    memref.store %v, %x[%i] : memref<2xf32>
    scf.forall.in_parallel {
    }
  }) : () -> tensor<2xf32>
  return
}
