// invalid: its condition is an i1
func.func @f(%i: i8) {
  "scf.if"(%i) ({
    scf.yield
  }, {
  }) : (i8) -> ()
  return
}
// -----
// invalid: its region yields the right types
func.func @f(%if: i1, %i: index) {
  %v = arith.constant 1.0 : f32
  %r = scf.if %if -> f32 {
    scf.yield %v : f32
  } else {
    scf.yield %i : index
  }
  return
}
// -----
// undefined: an operand is specified
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %poison = ub.poison : index
  scf.for %i = %c0 to %poison step %c1 {
  }
  return
}
// -----
// undefined: each step is positive
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %step = arith.subi %c0, %c1 : index
  scf.for %i = %c0 to %c0 step %step {
  }
  return
}
// -----
// invalid: a constant step is positive
// llvm: 16
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c1 step %c0 {
  }
  return
}
// -----
// invalid: its results have its inits' types
func.func @f(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = "scf.for"(%c0, %c1, %c1, %x) ({
  ^bb0(%i: index, %held: tensor<3xf32>):
    scf.yield %y : tensor<3xf32>
  }) : (index, index, index, tensor<2xf32>) -> tensor<3xf32>
  return
}
// -----
// invalid: its region yields the right types
func.func @f(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%held = %x) -> (tensor<2xf32>) {
    scf.yield %y : tensor<3xf32>
  }
  return
}
// -----
// invalid: two bounds and a step
func.func @f(%x: tensor<2xf32>) {
  %r = "scf.forall"(%x) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0, 0>, staticUpperBound = array<i64: 2>, staticStep = array<i64: 1>}> ({
  ^bb0(%i: index, %out: tensor<2xf32>):
    scf.forall.in_parallel {
    }
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
// invalid: two bounds and a step
func.func @f(%x: tensor<2xf32>) {
  %r = "scf.forall"(%x) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 2>, staticStep = array<i64: 1, 1>}> ({
  ^bb0(%i: index, %out: tensor<2xf32>):
    scf.forall.in_parallel {
    }
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
// invalid: its results have its inits' types
func.func @f(%x: tensor<2xf32>) {
  %r = "scf.forall"(%x) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 2>, staticStep = array<i64: 1>}> ({
  ^bb0(%i: index, %out: tensor<3xf32>):
    scf.forall.in_parallel {
    }
  }) : (tensor<2xf32>) -> tensor<3xf32>
  return
}
// -----
// invalid: its region takes the right types
func.func @f(%x: tensor<2xf32>) {
  %r = "scf.forall"(%x) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 2>, staticStep = array<i64: 1>}> ({
  ^bb0(%i: index, %out: tensor<3xf32>):
    scf.forall.in_parallel {
    }
  }) : (tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
// invalid: its destination is a shared output
func.func @f(%x: tensor<2xf32>) {
  %r = scf.forall (%i) in (1) shared_outs(%out = %x) -> (tensor<2xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %x into %x[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
    }
  }
  return
}
// -----
// undefined: the index is in bounds
func.func @f() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  scf.for %i = %c0 to %c3 step %c1 {
    %r = tensor.extract %d2[%i] : tensor<?xf32>
  }
  return
}
// -----
// invalid: it returns the types that it declares
func.func @f(%i: index) -> f32 {
  return %i : index
}
