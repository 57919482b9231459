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

// case: affine-maximum-of-signed-integers
// expect: unsupported
// says: it reduces si32
func.func @f(%x: si32) -> si32 {
  %r = affine.parallel (%i) = (0) to (2) reduce ("maxs") -> si32 {
    affine.yield %x : si32
  }
  return %r : si32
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

// -----

// case: symbol-is-a-size-that-changes
// expect: refuted invalid-ir
// says: may not be a symbol
func.func @f(%m: memref<8x8xi32>, %n: index) {
  return
}
// after
func.func @f(%m: memref<8x8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 2 {
    %a = memref.alloc(%i) : memref<?xi32>
    %x = memref.dim %a, %c0 : memref<?xi32>
    affine.for %j = 0 to %x {}
  }
  return
}

// -----

// case: symbol-is-a-size-that-stays
// expect: proved
func.func @f(%m: memref<8x8xi32>, %n: index) {
  return
}
// after
func.func @f(%m: memref<8x8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 2 {
    %a = memref.alloc(%c0) : memref<?xi32>
    %x = memref.dim %a, %c0 : memref<?xi32>
    affine.for %j = 0 to %x {}
  }
  return
}

// -----

// case: symbol-is-a-quotient
// expect: refuted invalid-ir
// says: may not be a symbol
func.func @f(%m: memref<8x8xi32>, %n: index) {
  return
}
// after
func.func @f(%m: memref<8x8xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  %d = arith.maxsi %n, %c1 : index
  affine.for %i = 0 to 2 {
    %x = arith.divsi %c1, %d : index
    affine.for %j = 0 to %x {}
  }
  return
}

// -----

// case: counter-applied-as-a-symbol
// expect: refuted invalid-ir
// says: may not be a symbol
func.func @f(%m: memref<8x8xi32>, %n: index) {
  return
}
// after
func.func @f(%m: memref<8x8xi32>, %n: index) {
  affine.for %i = 0 to 2 {
    %x = affine.apply affine_map<()[s] -> (s)>()[%i]
  }
  return
}

// -----

// case: parallel-reduction-by-xor
// expect: refuted invalid-ir
func.func @f(%k: i32) {
  return
}
// after
func.func @f(%k: i32) {
  %r = affine.parallel (%i) = (0) to (4) reduce ("xori") -> i32 {
    affine.yield %k : i32
  }
  return
}

// -----

// case: mapping-of-numbers
// expect: refuted invalid-ir
func.func @f(%m: memref<8x8xi32>, %n: index) {
  return
}
// after
func.func @f(%m: memref<8x8xi32>, %n: index) {
  scf.forall (%i) in (2) {
    %v = memref.load %m[%i, %i] : memref<8x8xi32>
  } {mapping = [1]}
  return
}

// -----

// case: empty-subview-with-an-open-layout
// expect: refuted invalid-ir
func.func @f(%m: memref<8x8xi32>, %n: index) {
  return
}
// after
func.func @f(%m: memref<8x8xi32>, %n: index) {
  %v = memref.subview %m[0, 0] [0, 4] [1, 1] : memref<8x8xi32> to memref<0x4xi32, strided<[?, ?]>>
  return
}

// -----

// case: expanded-to-a-layout-that-is-a-map
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32, strided<[2]>>) {
  return
}
// after
func.func @f(%m: memref<4xi32, strided<[2]>>) {
  %v = memref.expand_shape %m [[0, 1]] output_shape [2, 2]
    : memref<4xi32, strided<[2]>> into memref<2x2xi32, affine_map<(i, j) -> (i * 4 + j * 2)>>
  return
}

// -----

// case: space-cast-respells-its-layout
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32, strided<[2]>>) {
  return
}
// after
func.func @f(%m: memref<4xi32, strided<[2]>>) {
  %v = memref.memory_space_cast %m : memref<4xi32, strided<[2]>> to memref<4xi32, affine_map<(i) -> (i * 2)>, 1>
  return
}

// -----

// case: one-map-in-two-spellings
// expect: proved
func.func @f(%m: memref<4xi32, affine_map<(i) -> (i * 2 + 1)>>) {
  return
}
// after
func.func @f(%m: memref<4xi32, affine_map<(i) -> (i * 2 + 1)>>) {
  %v = affine.load %m[0] : memref<4xi32, affine_map<(j) -> (1 + 2 * j)>>
  return
}

// -----

// case: transposed-by-a-map-with-a-symbol
// expect: refuted invalid-ir
func.func @f(%m: memref<8x8xi32>) {
  return
}
// after
func.func @f(%m: memref<8x8xi32>) {
  %v = memref.transpose %m (i, j)[s] -> (j, i) : memref<8x8xi32> to memref<8x8xi32, strided<[1, 8]>>
  return
}

// -----

// case: transposed-to-a-layout-with-symbols
// expect: unsupported
func.func @f(%m: memref<?x?xi32>) {
  return
}
// after
func.func @f(%m: memref<?x?xi32>) {
  %v = memref.transpose %m (i, j) -> (j, i)
    : memref<?x?xi32> to memref<?x?xi32, affine_map<(i, j)[s, t] -> (i + j * t)>>
  return
}

// -----

// case: reinterpreted-at-a-negative-offset
// expect: refuted invalid-ir
func.func @f(%m: memref<8x8xi32>) {
  return
}
// after
func.func @f(%m: memref<8x8xi32>) {
  %v = memref.reinterpret_cast %m to offset: [-1], sizes: [4], strides: [1]
    : memref<8x8xi32> to memref<4xi32, strided<[1], offset: -1>>
  return
}

// -----

// case: symbol-is-a-rank
// expect: refuted invalid-ir
func.func @f(%t: tensor<?xi32>) {
  return
}
// after
func.func @f(%t: tensor<?xi32>) {
  affine.for %i = 0 to 2 {
    %x = tensor.rank %t : tensor<?xi32>
    affine.for %j = 0 to %x {}
  }
  return
}

// -----

// case: mapping-to-an-address-space
// expect: unsupported
func.func @f(%m: memref<8x8xi32>) {
  return
}
// after
func.func @f(%m: memref<8x8xi32>) {
  scf.forall (%i) in (2) {
    %v = memref.load %m[%i, %i] : memref<8x8xi32>
  } {mapping = [#gpu.address_space<global>]}
  return
}

// -----

// case: pack-of-buffers-before-23
// flags: --llvm 22
// expect: refuted invalid-ir
func.func @f(%a: memref<4xi32>, %b: memref<2x2xi32>) {
  %e = memref.expand_shape %a [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
  memref.copy %e, %b : memref<2x2xi32> to memref<2x2xi32>
  return
}
// after
func.func @f(%a: memref<4xi32>, %b: memref<2x2xi32>) {
  linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : memref<4xi32> -> memref<2x2xi32>
  return
}

// -----

// case: pack-of-buffers-in-any-release
// expect: proved
func.func @f(%a: memref<4xi32>, %b: memref<2x2xi32>) {
  %e = memref.expand_shape %a [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
  memref.copy %e, %b : memref<2x2xi32> to memref<2x2xi32>
  return
}
// after
func.func @f(%a: memref<4xi32>, %b: memref<2x2xi32>) {
  linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : memref<4xi32> -> memref<2x2xi32>
  return
}
