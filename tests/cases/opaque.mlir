// case: same-operand
// expect: proved
// never says: MLIR accepts
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r = "tosa.clz"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// after
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %same = linalg.copy ins(%x : tensor<2xi32>) outs(%y : tensor<2xi32>) -> tensor<2xi32>
  %r = "tosa.clz"(%same) : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
// case: another-operand
// expect: unknown
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r = "tosa.clz"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// after
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r = "tosa.clz"(%y) : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
// case: a-longer-operand
// expect: unknown
func.func @f(%x: tensor<?xi32>) {
  %c1 = arith.constant 1 : index
  %front = tensor.extract_slice %x[0] [%c1] [1] : tensor<?xi32> to tensor<?xi32>
  %r = "tosa.clz"(%front) : (tensor<?xi32>) -> tensor<?xi32>
  return
}
// after
func.func @f(%x: tensor<?xi32>) {
  %r = "tosa.clz"(%x) : (tensor<?xi32>) -> tensor<?xi32>
  return
}
// -----
// case: hoisted-out-of-a-branch
// expect: unknown
// The op may be undefined just where the branch is not taken.
func.func @f(%if: i1, %x: tensor<2xi32>) {
  scf.if %if {
    %r = "tosa.clz"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  }
  return
}
// after
func.func @f(%if: i1, %x: tensor<2xi32>) {
  %r = "tosa.clz"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  return
}
// -----
// case: new-op-on-scalars
// expect: unknown
func.func @f(%wide: f32) {
  return
}
// after
func.func @f(%wide: f32) {
  %narrow = arith.truncf %wide downward : f32 to f16
  return
}
// -----
// case: operand-becomes-specified
// expect: proved
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %r = "tosa.clz"(%empty) : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// after
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r = "tosa.clz"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
// case: divisor-becomes-specified
// expect: unknown
// The new divisor may be 0.
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %empty = tensor.empty() : tensor<2xi32>
  %r = "tosa.intdiv"(%y, %empty) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// after
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %r = "tosa.intdiv"(%y, %x) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
// case: result-may-become-specified
// expect: unknown
// Nothing says that the last op treats an unspecified operand as it does a number.
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> f16 {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<2xi32>
  %r = "tosa.clz"(%empty) : (tensor<2xi32>) -> tensor<2xi32>
  %number = tensor.extract %r[%c0] : tensor<2xi32>
  %wide = arith.sitofp %number : i32 to f32
  %narrow = arith.truncf %wide downward : f32 to f16
  return %narrow : f16
}
// after
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> f16 {
  %c0 = arith.constant 0 : index
  %r = "tosa.clz"(%x) : (tensor<2xi32>) -> tensor<2xi32>
  %number = tensor.extract %r[%c0] : tensor<2xi32>
  %wide = arith.sitofp %number : i32 to f32
  %narrow = arith.truncf %wide downward : f32 to f16
  return %narrow : f16
}
// -----
// case: loop-divides-by-another-init
// expect: refuted undefined-behavior
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<2xi32>) {
    %left = tensor.extract %held[%c0] : tensor<2xi32>
    %right = tensor.extract %held[%c1] : tensor<2xi32>
    %share = arith.divui %k1, %left : i32
    %next = tensor.from_elements %right, %left : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return
}
// after
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %y) -> (tensor<2xi32>) {
    %left = tensor.extract %held[%c0] : tensor<2xi32>
    %right = tensor.extract %held[%c1] : tensor<2xi32>
    %share = arith.divui %k1, %left : i32
    %next = tensor.from_elements %right, %left : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return
}
// -----
// case: loop-reads-past-the-end
// expect: refuted undefined-behavior
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<2xi32>) {
    %left = tensor.extract %held[%c0] : tensor<2xi32>
    %right = tensor.extract %held[%c1] : tensor<2xi32>
    %next = tensor.from_elements %right, %left : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return
}
// after
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<2xi32>) {
    %left = tensor.extract %held[%c0] : tensor<2xi32>
    %right = tensor.extract %held[%c1] : tensor<2xi32>
    %stray = tensor.extract %w[%i] : tensor<?xi32>
    %next = tensor.from_elements %right, %left : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return
}
// -----
// case: forall-divides-by-another-init
// expect: refuted undefined-behavior
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %r = scf.forall (%i) in (%n) shared_outs(%out = %x) -> (tensor<2xi32>) {
    %left = tensor.extract %out[%c0] : tensor<2xi32>
    %share = arith.divui %k1, %left : i32
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %out[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    }
  }
  return
}
// after
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %r = scf.forall (%i) in (%n) shared_outs(%out = %y) -> (tensor<2xi32>) {
    %left = tensor.extract %out[%c0] : tensor<2xi32>
    %share = arith.divui %k1, %left : i32
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %out[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    }
  }
  return
}
// -----
// case: forall-reads-past-the-end
// expect: refuted undefined-behavior
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (%n) shared_outs(%out = %x) -> (tensor<2xi32>) {
    %left = tensor.extract %out[%c0] : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %out[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    }
  }
  return
}
// after
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (%n) shared_outs(%out = %x) -> (tensor<2xi32>) {
    %left = tensor.extract %out[%c0] : tensor<2xi32>
    %stray = tensor.extract %w[%i] : tensor<?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %out[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    }
  }
  return
}
// -----
// case: init-of-a-forall-becomes-specified
// expect: unknown
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<2xi32>
  %r = scf.forall (%i) in (%n) shared_outs(%out = %empty) -> (tensor<2xi32>) {
    %left = tensor.extract %out[%c0] : tensor<2xi32>
    %wide = arith.sitofp %left : i32 to f32
    %narrow = arith.truncf %wide downward : f32 to f16
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %out[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    }
  }
  return
}
// after
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %r = scf.forall (%i) in (%n) shared_outs(%out = %x) -> (tensor<2xi32>) {
    %left = tensor.extract %out[%c0] : tensor<2xi32>
    %wide = arith.sitofp %left : i32 to f32
    %narrow = arith.truncf %wide downward : f32 to f16
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %out[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
    }
  }
  return
}
// -----
// case: op-in-a-loop-meets-another-init
// expect: unknown
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<2xi32>) {
    %left = tensor.extract %held[%c0] : tensor<2xi32>
    %right = tensor.extract %held[%c1] : tensor<2xi32>
    %unused = "tosa.clz"(%held) : (tensor<2xi32>) -> tensor<2xi32>
    %next = tensor.from_elements %right, %left : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return
}
// after
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %y) -> (tensor<2xi32>) {
    %left = tensor.extract %held[%c0] : tensor<2xi32>
    %right = tensor.extract %held[%c1] : tensor<2xi32>
    %unused = "tosa.clz"(%held) : (tensor<2xi32>) -> tensor<2xi32>
    %next = tensor.from_elements %right, %left : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return
}
// -----
// case: op-is-repeated-on-another-init
// expect: unknown
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c100 = arith.constant 100 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c100 step %c1 iter_args(%held = %x) -> (tensor<2xi32>) {
    %next = "tosa.clz"(%held) : (tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}
// after
func.func @f(%x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c100 = arith.constant 100 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c100 step %c1 iter_args(%held = %y) -> (tensor<2xi32>) {
    %next = "tosa.clz"(%held) : (tensor<2xi32>) -> tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}
// -----
// case: loop-that-resizes-reads-past-the-end
// expect: refuted undefined-behavior
func.func @f(%n: index, %w: tensor<?xi32>) {
  return
}
// after
func.func @f(%n: index, %w: tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %w) -> (tensor<?xi32>) {
    %next = tensor.extract_slice %w[0] [%i] [1] : tensor<?xi32> to tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return
}
// -----
// case: init-of-a-reduction-becomes-specified
// expect: unknown
func.func @f(%x: tensor<2xi32>, %y: tensor<i32>) {
  %empty = tensor.empty() : tensor<i32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
  ins(%x : tensor<2xi32>) outs(%empty : tensor<i32>) {
  ^bb0(%a: i32, %left: i32):
    %wide = arith.sitofp %left : i32 to f32
    %narrow = arith.truncf %wide downward : f32 to f16
    linalg.yield %left : i32
  } -> tensor<i32>
  return
}
// after
func.func @f(%x: tensor<2xi32>, %y: tensor<i32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
  ins(%x : tensor<2xi32>) outs(%y : tensor<i32>) {
  ^bb0(%a: i32, %left: i32):
    %wide = arith.sitofp %left : i32 to f32
    %narrow = arith.truncf %wide downward : f32 to f16
    linalg.yield %left : i32
  } -> tensor<i32>
  return
}
// -----
// case: sum-beside-a-parallel-loop
// expect: refuted value
// With one row there is no race, so the sum is specified.
func.func @f(%x: tensor<?x2xi32>, %y: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["parallel", "reduction"]}
  ins(%x : tensor<?x2xi32>) outs(%y : tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %sum = arith.addi %a, %b : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// after
func.func @f(%x: tensor<?x2xi32>, %y: tensor<i32>) -> tensor<i32> {
  return %y : tensor<i32>
}
// -----
// case: an-equal-tensor-for-a-vector-operand
// expect: unsupported
// says: after may be invalid
func.func @f(%x: vector<4xf32>) -> vector<4xf32> {
  %two = arith.constant dense<2> : vector<4xi32>
  %r = math.fpowi %x, %two : vector<4xf32>, vector<4xi32>
  return %r : vector<4xf32>
}
// after
func.func @f(%x: vector<4xf32>) -> vector<4xf32> {
  %two = arith.constant dense<2> : tensor<4xi32>
  %r = math.fpowi %x, %two : vector<4xf32>, tensor<4xi32>
  return %r : vector<4xf32>
}
// -----
// case: wrong-types-in-dead-code
// expect: unsupported
// says: after may be invalid
// reversed: proved
func.func @f(%x: vector<4xf32>, %t: tensor<4xf32>) {
  return
}
// after
func.func @f(%x: vector<4xf32>, %t: tensor<4xf32>) {
  %never = arith.constant false
  scf.if %never {
    %r:2 = arith.mulsi_extended %x, %x : vector<4xf32>
  }
  return
}
// -----
// case: wrong-shape-operand-in-dead-code
// expect: unsupported
// says: after may be invalid
func.func @f(%x: vector<4xf32>, %t: tensor<4xf32>) {
  return
}
// after
func.func @f(%x: vector<4xf32>, %t: tensor<4xf32>) {
  %never = arith.constant false
  scf.if %never {
    %r = tensor.reshape %t(%t) : (tensor<4xf32>, tensor<4xf32>) -> tensor<2x3xf32>
  }
  return
}
// -----
// case: wrong-types-in-a-callee
// expect: unsupported
// says: after may be invalid
func.func @f(%x: vector<4xf32>, %t: tensor<4xf32>) {
  return
}
// after
func.func @f(%x: vector<4xf32>, %t: tensor<4xf32>) {
  call @g(%x, %t) : (vector<4xf32>, tensor<4xf32>) -> ()
  return
}
func.func @g(%x: vector<4xf32>, %t: tensor<4xf32>) {
  %never = arith.constant false
  scf.if %never {
    %r:2 = arith.mulsi_extended %x, %x : vector<4xf32>
  }
  return
}
// -----
// case: new-types-in-another-function
// expect: proved
func.func @f(%x: vector<4xf32>, %t: tensor<4xf32>) {
  return
}
func.func @g(%x: vector<4xf32>, %t: tensor<4xf32>) {
  return
}
// after
func.func @f(%x: vector<4xf32>, %t: tensor<4xf32>) {
  return
}
func.func @g(%x: vector<4xf32>, %t: tensor<4xf32>) {
  %never = arith.constant false
  scf.if %never {
    %r = math.isnan %x : vector<4xf32>
  }
  return
}
// -----
// case: a-rounding-mode-in-dead-code-is-verified
// expect: proved
func.func @f(%x: vector<4xf32>, %t: tensor<4xf32>) {
  return
}
// after
func.func @f(%x: vector<4xf32>, %t: tensor<4xf32>) {
  %never = arith.constant false
  scf.if %never {
    %r = arith.truncf %x downward : vector<4xf32> to vector<4xf16>
  }
  return
}
// -----
// case: a-cast-is-folded-into-it
// expect: proved
// says: MLIR accepts tensor.reshape with the static sizes
func.func @f(%x: tensor<4x6xf32>, %s: tensor<1xindex>) -> tensor<?xf32> {
  %c = tensor.cast %x : tensor<4x6xf32> to tensor<?x?xf32>
  %r = tensor.reshape %c(%s) : (tensor<?x?xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<4x6xf32>, %s: tensor<1xindex>) -> tensor<?xf32> {
  %r = tensor.reshape %x(%s) : (tensor<4x6xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// case: a-cast-is-folded-into-it-in-a-callee
// expect: proved
// says: MLIR accepts tensor.reshape with the static sizes
func.func @f(%x: tensor<4x6xf32>, %s: tensor<1xindex>) -> tensor<?xf32> {
  %c = tensor.cast %x : tensor<4x6xf32> to tensor<?x?xf32>
  %r = tensor.reshape %c(%s) : (tensor<?x?xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<4x6xf32>, %s: tensor<1xindex>) -> tensor<?xf32> {
  %r = call @g(%x, %s) : (tensor<4x6xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func private @g(%x: tensor<4x6xf32>, %s: tensor<1xindex>) -> tensor<?xf32> {
  %r = tensor.reshape %x(%s) : (tensor<4x6xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
