// case: subview-type-forgets-its-offset
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %v = memref.subview %m[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  return
}

// -----

// case: subview-type-folds-a-constant
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %v = memref.subview %m[%c0] [2] [1] : memref<4xi32> to memref<2xi32>
  return
}

// -----

// case: collapse-of-a-dense-buffer-gets-a-layout
// expect: refuted invalid-ir
func.func @f(%m: memref<4x4xi32>) {
  return
}
// after
func.func @f(%m: memref<4x4xi32>) {
  %v = memref.collapse_shape %m [[0, 1]] : memref<4x4xi32> into memref<16xi32, strided<[?]>>
  return
}

// -----

// case: transpose-changes-the-memory-space
// expect: refuted invalid-ir
func.func @f(%m: memref<4x4xi32>) {
  return
}
// after
func.func @f(%m: memref<4x4xi32>) {
  %v = memref.transpose %m (i, j) -> (j, i) : memref<4x4xi32> to memref<4x4xi32, strided<[1, 4]>, 1>
  return
}

// -----

// case: space-cast-changes-the-shape
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %v = memref.memory_space_cast %m : memref<4xi32> to memref<?xi32, 1>
  return
}

// -----

// case: reinterpret-type-folds-a-constant
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %c2 = arith.constant 2 : index
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [%c2], strides: [1] : memref<4xi32> to memref<2xi32>
  return
}

// -----

// case: reinterpret-type-folds-a-constant-in-19
// expect: proved
// flags: --llvm 19
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %c2 = arith.constant 2 : index
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [%c2], strides: [1] : memref<4xi32> to memref<2xi32>
  return
}

// -----

// case: view-spells-the-identity-layout
// expect: proved
func.func @f(%b: memref<16xi8>) {
  return
}
// after
func.func @f(%b: memref<16xi8>) {
  %c0 = arith.constant 0 : index
  %v = memref.view %b[%c0][] : memref<16xi8> to memref<2xi32, strided<[1]>>
  return
}

// -----

// case: allocation-with-an-odd-alignment
// expect: refuted invalid-ir
func.func @f() {
  return
}
// after
func.func @f() {
  %a = memref.alloc() {alignment = 3} : memref<4xi32>
  return
}

// -----

// case: copy-from-a-tensor-to-a-buffer
// expect: refuted invalid-ir
func.func @f(%t: tensor<4xi32>) {
  return
}
// after
func.func @f(%t: tensor<4xi32>) {
  %a = memref.alloc() : memref<4xi32>
  linalg.copy ins(%t : tensor<4xi32>) outs(%a : memref<4xi32>)
  return
}

// -----

// case: affine-load-in-a-lowered-loop
// expect: refuted invalid-ir
// says: %i may not be a dim
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %x = affine.load %m[%i] : memref<4xi32>
  }
  return
}

// -----

// case: affine-load-in-a-lowered-loop-of-a-callee
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func private @g(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    %x = affine.load %m[%i] : memref<4xi32>
  }
  return
}
func.func @f(%m: memref<4xi32>) {
  func.call @g(%m) : (memref<4xi32>) -> ()
  return
}

// -----

// case: argument-of-a-callee-is-a-symbol
// expect: proved
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func private @g(%m: memref<4xi32>, %i: index) {
  %x = affine.load %m[symbol(%i)] : memref<4xi32>
  return
}
func.func @f(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    func.call @g(%m, %i) : (memref<4xi32>, index) -> ()
  }
  return
}

// -----

// case: parallel-step-of-0-in-dead-code
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %false = arith.constant false
  scf.if %false {
    scf.parallel (%i) = (%c0) to (%c2) step (%c0) {
      %x = memref.load %m[%i] : memref<4xi32>
    }
  }
  return
}

// -----

// case: forall-maps-too-few-loops
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  scf.forall (%i, %j) in (2, 2) {
    %x = memref.load %m[%i] : memref<4xi32>
  } {mapping = [#gpu.thread<x>]}
  return
}

// -----

// case: affine-maximum-of-signless-integers
// expect: refuted invalid-ir
func.func @f() {
  return
}
// after
func.func @f() {
  %k1 = arith.constant 1 : i32
  %r = affine.parallel (%i) = (0) to (2) reduce ("maxs") -> i32 {
    affine.yield %k1 : i32
  }
  return
}

// -----

// case: affine-maximum-of-signless-integers-in-24
// expect: proved
// flags: --llvm 24
func.func @f() {
  return
}
// after
func.func @f() {
  %k1 = arith.constant 1 : i32
  %r = affine.parallel (%i) = (0) to (2) reduce ("maxs") -> i32 {
    affine.yield %k1 : i32
  }
  return
}

// -----

// case: subview-keeps-the-first-of-two-alike-axes
// expect: refuted invalid-ir
func.func @f(%m: memref<1x1x1xi32, strided<[?, 4, ?]>>) {
  return
}
// after
func.func @f(%m: memref<1x1x1xi32, strided<[?, 4, ?]>>) {
  %v = memref.subview %m[0, 0, 0] [1, 1, 1] [1, 1, 1] : memref<1x1x1xi32, strided<[?, 4, ?]>> to memref<1x1xi32, strided<[?, 4]>>
  return
}

// -----

// case: subview-keeps-the-last-axis-in-22
// expect: proved
// flags: --llvm 22
func.func @f(%m: memref<1x1xi32, strided<[?, 1]>>) {
  return
}
// after
func.func @f(%m: memref<1x1xi32, strided<[?, 1]>>) {
  %v = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<1x1xi32, strided<[?, 1]>> to memref<1xi32, strided<[1]>>
  return
}

// -----

// case: subview-keeps-the-last-axis-in-24
// expect: refuted invalid-ir
// flags: --llvm 24
func.func @f(%m: memref<1x1xi32, strided<[?, 1]>>) {
  return
}
// after
func.func @f(%m: memref<1x1xi32, strided<[?, 1]>>) {
  %v = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<1x1xi32, strided<[?, 1]>> to memref<1xi32, strided<[1]>>
  return
}

// -----

// case: loop-is-bounded-by-its-own-counter
// expect: refuted invalid-ir
// says: %i is used before its definition
func.func @f(%m: memref<?xi32>, %x: i32, %n: index) {
  return
}
// after
func.func @f(%m: memref<?xi32>, %x: i32, %n: index) {
  scf.for %i = %n to %i step %n {
    memref.store %x, %m[%i] : memref<?xi32>
  }
  return
}
