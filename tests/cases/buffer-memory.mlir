// case: load-out-of-bounds
// expect: refuted undefined-behavior
func.func @f(%m: memref<?xi32>) {
  return
}
// after
func.func @f(%m: memref<?xi32>) {
  %c2 = arith.constant 2 : index
  %v = memref.load %m[%c2] : memref<?xi32>
  return
}

// -----

// case: store-out-of-bounds
// expect: refuted undefined-behavior
func.func @f(%m: memref<?xi32>) {
  return
}
// after
func.func @f(%m: memref<?xi32>) {
  %c2 = arith.constant 2 : index
  %k1 = arith.constant 1 : i32
  %t = memref.alloc(%c2) : memref<?xi32>
  memref.store %k1, %t[%c2] : memref<?xi32>
  return
}

// -----

// case: negative-allocation
// expect: refuted undefined-behavior
func.func @f(%n: index) {
  return
}
// after
func.func @f(%n: index) {
  %t = memref.alloc(%n) : memref<?xi32>
  return
}

// -----

// case: use-after-free
// expect: refuted undefined-behavior
// says: it uses %t after memref.dealloc at
func.func @f() {
  return
}
// after
func.func @f() {
  %t = memref.alloc() : memref<i32>
  memref.dealloc %t : memref<i32>
  %v = memref.load %t[] : memref<i32>
  return
}

// -----

// case: freed-twice
// expect: refuted undefined-behavior
func.func @f() {
  return
}
// after
func.func @f() {
  %t = memref.alloc() : memref<i32>
  memref.dealloc %t : memref<i32>
  memref.dealloc %t : memref<i32>
  return
}

// -----

// case: stack-freed
// expect: refuted undefined-behavior
// says: is on the stack
func.func @f() {
  return
}
// after
func.func @f() {
  %t = memref.alloca() : memref<i32>
  memref.dealloc %t : memref<i32>
  return
}

// -----

// case: freed-in-one-branch
// expect: refuted undefined-behavior
func.func @f(%c: i1) {
  return
}
// after
func.func @f(%c: i1) {
  %k1 = arith.constant 1 : i32
  %t = memref.alloc() : memref<i32>
  scf.if %c {
    memref.dealloc %t : memref<i32>
  }
  memref.store %k1, %t[] : memref<i32>
  return
}

// -----

// case: freed-once-in-either-branch
// expect: proved
func.func @f(%c: i1) {
  return
}
// after
func.func @f(%c: i1) {
  %t = memref.alloc() : memref<i32>
  scf.if %c {
    memref.dealloc %t : memref<i32>
  } else {
    memref.dealloc %t : memref<i32>
  }
  return
}

// -----

// case: freed-in-each-iteration
// expect: refuted undefined-behavior
func.func @f(%n: index) {
  return
}
// after
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloc() : memref<i32>
  scf.for %i = %c0 to %n step %c1 {
    memref.dealloc %t : memref<i32>
  }
  return
}

// -----

// case: argument-freed
// expect: refuted value
// reversed: proved
// says: has freed it
func.func @f(%m: memref<?xi32>) {
  return
}
// after
func.func @f(%m: memref<?xi32>) {
  memref.dealloc %m : memref<?xi32>
  return
}

// -----

// case: result-on-the-stack
// expect: refuted value
// reversed: proved
func.func @f() -> memref<i32> {
  %k1 = arith.constant 1 : i32
  %t = memref.alloc() : memref<i32>
  memref.store %k1, %t[] : memref<i32>
  return %t : memref<i32>
}
// after
func.func @f() -> memref<i32> {
  %k1 = arith.constant 1 : i32
  %t = memref.alloca() : memref<i32>
  memref.store %k1, %t[] : memref<i32>
  return %t : memref<i32>
}

// -----

// case: stack-outlives-its-scope
// expect: refuted undefined-behavior
// says: off the stack
func.func @f() {
  return
}
// after
func.func @f() {
  %k1 = arith.constant 1 : i32
  %t = memref.alloca_scope -> (memref<i32>) {
    %a = memref.alloca() : memref<i32>
    memref.alloca_scope.return %a : memref<i32>
  }
  memref.store %k1, %t[] : memref<i32>
  return
}

// -----

// case: outer-stack-passes-a-scope
// expect: proved
func.func @f() {
  return
}
// after
func.func @f() {
  %k1 = arith.constant 1 : i32
  %a = memref.alloca() : memref<i32>
  %t = memref.alloca_scope -> (memref<i32>) {
    memref.alloca_scope.return %a : memref<i32>
  }
  memref.store %k1, %t[] : memref<i32>
  return
}

// -----

// case: heap-outlives-a-scope
// expect: proved
func.func @f() {
  return
}
// after
func.func @f() {
  %k1 = arith.constant 1 : i32
  %t = memref.alloca_scope -> (memref<i32>) {
    %a = memref.alloc() : memref<i32>
    memref.alloca_scope.return %a : memref<i32>
  }
  memref.store %k1, %t[] : memref<i32>
  return
}

// -----

// case: missing-copy
// expect: refuted value
// says: reads %t[0], which nothing has written
func.func @f(%m: memref<?xi32>, %i: index) -> i32 {
  %v = memref.load %m[%i] : memref<?xi32>
  return %v : i32
}
// after
func.func @f(%m: memref<?xi32>, %i: index) -> i32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %t = memref.alloc(%n) : memref<?xi32>
  %v = memref.load %t[%i] : memref<?xi32>
  return %v : i32
}

// -----

// case: read-after-overwrite
// expect: refuted value
// says: memref.load at
// says: reads %t[0] after memref.store at
// says: has overwritten it
func.func @f(%t: tensor<?xi32>, %x: i32, %i: index) -> (tensor<?xi32>, i32) {
  %u = tensor.insert %x into %t[%i] : tensor<?xi32>
  %v = tensor.extract %t[%i] : tensor<?xi32>
  return %u, %v : tensor<?xi32>, i32
}
// after
func.func @f(%t: memref<?xi32>, %x: i32, %i: index) -> (memref<?xi32>, i32) {
  memref.store %x, %t[%i] : memref<?xi32>
  %v = memref.load %t[%i] : memref<?xi32>
  return %t, %v : memref<?xi32>, i32
}

// -----

// case: arguments-do-not-overlap
// expect: proved
// says: overlap neither each other nor themselves
func.func @f(%a: memref<i32>, %b: memref<i32>) {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  memref.store %k1, %a[] : memref<i32>
  memref.store %k2, %b[] : memref<i32>
  return
}
// after
func.func @f(%a: memref<i32>, %b: memref<i32>) {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  memref.store %k2, %b[] : memref<i32>
  memref.store %k1, %a[] : memref<i32>
  return
}

// -----

// case: stores-swapped
// expect: refuted value
// says: the argument %m
func.func @f(%m: memref<?xi32>, %i: index, %j: index) {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  memref.store %k1, %m[%i] : memref<?xi32>
  memref.store %k2, %m[%j] : memref<?xi32>
  return
}
// after
func.func @f(%m: memref<?xi32>, %i: index, %j: index) {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  memref.store %k2, %m[%j] : memref<?xi32>
  memref.store %k1, %m[%i] : memref<?xi32>
  return
}

// -----

// case: copy-of-another-shape
// expect: refuted undefined-behavior
func.func @f(%a: memref<?xi32>) {
  return
}
// after
func.func @f(%a: memref<?xi32>) {
  %c2 = arith.constant 2 : index
  %t = memref.alloc(%c2) : memref<?xi32>
  memref.copy %a, %t : memref<?xi32> to memref<?xi32>
  return
}

// -----

// case: copy-of-another-type
// expect: refuted invalid-ir
func.func @f(%a: memref<?xi32>, %b: memref<?xi64>) {
  return
}
// after
func.func @f(%a: memref<?xi32>, %b: memref<?xi64>) {
  memref.copy %a, %b : memref<?xi32> to memref<?xi64>
  return
}

// -----

// case: copy-between-overlapping-views
// expect: refuted undefined-behavior
// reversed: proved
// says: and at the point
func.func @f(%m: memref<?xi32>, %i: index, %j: index, %n: index) {
  %a = memref.subview %m[%i] [%n] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
  %b = memref.subview %m[%j] [%n] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
  %t = memref.alloc(%n) : memref<?xi32>
  memref.copy %a, %t : memref<?xi32, strided<[1], offset: ?>> to memref<?xi32>
  memref.copy %t, %b : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
  return
}
// after
func.func @f(%m: memref<?xi32>, %i: index, %j: index, %n: index) {
  %a = memref.subview %m[%i] [%n] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
  %b = memref.subview %m[%j] [%n] [1] : memref<?xi32> to memref<?xi32, strided<[1], offset: ?>>
  memref.copy %a, %b : memref<?xi32, strided<[1], offset: ?>> to memref<?xi32, strided<[1], offset: ?>>
  return
}

// -----

// case: two-outputs-overlap
// expect: refuted undefined-behavior
func.func @f(%n: index) {
  return
}
// after
func.func @f(%n: index) {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %t = memref.alloc() : memref<2x2xi32>
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]} outs(%t, %t : memref<2x2xi32>, memref<2x2xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %k1, %k2 : i32, i32
  }
  return
}

// -----

// case: unread-operand-may-overlap
// expect: proved
func.func @f(%m: memref<2x2xi32>) {
  %k1 = arith.constant 1 : i32
  linalg.fill ins(%k1 : i32) outs(%m : memref<2x2xi32>)
  return
}
// after
func.func @f(%m: memref<2x2xi32>) {
  %k1 = arith.constant 1 : i32
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]} ins(%m : memref<2x2xi32>) outs(%m : memref<2x2xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %k1 : i32
  }
  return
}

// -----

// case: transposed-in-place
// expect: refuted undefined-behavior
func.func @f() {
  return
}
// after
func.func @f() {
  %t = memref.alloc() : memref<2x2xi32>
  linalg.transpose ins(%t : memref<2x2xi32>) outs(%t : memref<2x2xi32>) permutation = [1, 0]
  return
}

// -----

// case: broadcast-from-its-own-row
// expect: refuted undefined-behavior
func.func @f() {
  return
}
// after
func.func @f() {
  %t = memref.alloc() : memref<2x2xi32>
  %row = memref.subview %t[0, 0] [1, 2] [1, 1] : memref<2x2xi32> to memref<2xi32, strided<[1]>>
  linalg.broadcast ins(%row : memref<2xi32, strided<[1]>>) outs(%t : memref<2x2xi32>) dimensions = [0]
  return
}

// -----

// case: softmax-in-place
// expect: unsupported
// says: its operands do not overlap
func.func @f(%m: memref<4xf32>) {
  linalg.softmax dimension(0) ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

// case: softmax-in-place-in-after
// expect: unknown
func.func @f() {
  return
}
// after
func.func @f() {
  %m = memref.alloc() : memref<4xf32>
  linalg.softmax dimension(0) ins(%m : memref<4xf32>) outs(%m : memref<4xf32>)
  return
}

// -----

// case: body-reads-its-output
// expect: unsupported
// says: its body reads a buffer that it writes
func.func @f(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<?xi32>) {
  ^bb0(%x: i32):
    %v = memref.load %m[%c0] : memref<?xi32>
    %w = arith.addi %v, %x : i32
    linalg.yield %w : i32
  }
  return
}

// -----

// case: body-stores
// expect: unsupported
// says: its region changes memory
func.func @f(%m: memref<?xi32>, %s: memref<i32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<?xi32>) {
  ^bb0(%x: i32):
    memref.store %x, %s[] : memref<i32>
    linalg.yield %x : i32
  }
  return
}

// -----

// case: allocation-whose-elements-overlap
// expect: unsupported
func.func @f() {
  %t = memref.alloc() : memref<2x2xi32, strided<[1, 1]>>
  return
}

// -----

// case: allocation-with-gaps
// expect: proved
func.func @f() -> i32 {
  %k1 = arith.constant 1 : i32
  return %k1 : i32
}
// after
func.func @f() -> i32 {
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %t = memref.alloc() : memref<2x2xi32, strided<[4, 1], offset: 1>>
  memref.store %k1, %t[%c1, %c1] : memref<2x2xi32, strided<[4, 1], offset: 1>>
  %v = memref.load %t[%c1, %c1] : memref<2x2xi32, strided<[4, 1], offset: 1>>
  return %v : i32
}

// -----

// case: op-with-no-form-on-buffers
// expect: unsupported
func.func @f(%m: memref<?xi32>) {
  return
}
// after
func.func @f(%m: memref<?xi32>) {
  %p = ub.poison : memref<?xi32>
  return
}

// -----

// case: pointer-as-a-number
// expect: unsupported
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) -> i1 {
  %p = memref.extract_aligned_pointer_as_index %a : memref<?xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<?xi32> -> index
  %r = arith.cmpi ult, %p, %q : index
  return %r : i1
}

// -----

// case: pointer-against-a-number
// expect: unsupported
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) -> i1 {
  %c1 = arith.constant 1 : index
  %p = memref.extract_aligned_pointer_as_index %a : memref<?xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<?xi32> -> index
  %r = arith.cmpi eq, %p, %c1 : index
  return %r : i1
}

// -----

// case: pointers-of-two-buffers
// expect: refuted value
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) -> i1 {
  %p = memref.extract_aligned_pointer_as_index %a : memref<?xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<?xi32> -> index
  %r = arith.cmpi eq, %p, %q : index
  return %r : i1
}
// after
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) -> i1 {
  %true = arith.constant true
  return %true : i1
}

// -----

// case: buffer-chosen-at-run-time
// expect: refuted value
func.func @f(%a: memref<i32>, %b: memref<i32>, %c: i1) {
  %k1 = arith.constant 1 : i32
  %m = arith.select %c, %a, %b : memref<i32>
  memref.store %k1, %m[] : memref<i32>
  return
}
// after
func.func @f(%a: memref<i32>, %b: memref<i32>, %c: i1) {
  %k1 = arith.constant 1 : i32
  memref.store %k1, %a[] : memref<i32>
  return
}

// -----

// case: choice-as-a-branch
// expect: proved
// reversed: proved
func.func @f(%a: memref<i32>, %b: memref<i32>, %c: i1) {
  %k1 = arith.constant 1 : i32
  %m = arith.select %c, %a, %b : memref<i32>
  memref.store %k1, %m[] : memref<i32>
  return
}
// after
func.func @f(%a: memref<i32>, %b: memref<i32>, %c: i1) {
  %k1 = arith.constant 1 : i32
  scf.if %c {
    memref.store %k1, %a[] : memref<i32>
  } else {
    memref.store %k1, %b[] : memref<i32>
  }
  return
}

// -----

// case: arguments-swapped-by-a-loop
// expect: unsupported
// says: may have exchanged
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a, %y = %b) -> (memref<?xi32>, memref<?xi32>) {
    memref.store %k1, %x[%c0] : memref<?xi32>
    scf.yield %y, %x : memref<?xi32>, memref<?xi32>
  }
  return
}

// -----

// case: loop-yields-an-outer-buffer
// expect: unsupported
// says: depends on the iteration
func.func @f(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> (memref<i32>) {
    memref.store %k1, %x[] : memref<i32>
    scf.yield %b : memref<i32>
  }
  %v = memref.load %r[] : memref<i32>
  return %v : i32
}

// -----

// case: loop-takes-over-the-stack
// expect: unsupported
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloca() : memref<i32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> (memref<i32>) {
    memref.dealloc %x : memref<i32>
    %b = memref.alloc() : memref<i32>
    scf.yield %b : memref<i32>
  }
  return
}

// -----

// case: loop-in-a-branch-takes-over
// expect: unsupported
// says: takes over a buffer
func.func @f(%n: index, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<i32>
  scf.if %c {
    %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> (memref<i32>) {
      %b = memref.alloc() : memref<i32>
      scf.yield %b : memref<i32>
    }
  }
  return
}

// -----

// case: pointer-of-a-buffer-that-a-loop-took-over
// expect: unsupported
func.func @f(%n: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<i32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> (memref<i32>) {
    %b = memref.alloc() : memref<i32>
    scf.yield %b : memref<i32>
  }
  %p = memref.extract_aligned_pointer_as_index %a : memref<i32> -> index
  %q = memref.extract_aligned_pointer_as_index %r : memref<i32> -> index
  %same = arith.cmpi eq, %p, %q : index
  return %same : i1
}
// after
func.func @f(%n: index) -> i1 {
  %false = arith.constant false
  return %false : i1
}

// -----

// case: double-buffering
// expect: proved
func.func @f(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = tensor.from_elements %x : tensor<i32>
  %b = tensor.empty() : tensor<i32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%old = %a, %new = %b) -> (tensor<i32>, tensor<i32>) {
    %v = tensor.extract %old[] : tensor<i32>
    %w = arith.muli %v, %v : i32
    %next = tensor.insert %w into %new[] : tensor<i32>
    scf.yield %next, %old : tensor<i32>, tensor<i32>
  }
  %last = tensor.extract %r#0[] : tensor<i32>
  return %last : i32
}
// after
func.func @f(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  memref.store %x, %a[] : memref<i32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%old = %a, %new = %b) -> (memref<i32>, memref<i32>) {
    %v = memref.load %old[] : memref<i32>
    %w = arith.muli %v, %v : i32
    memref.store %w, %new[] : memref<i32>
    scf.yield %new, %old : memref<i32>, memref<i32>
  }
  %last = memref.load %r#0[] : memref<i32>
  return %last : i32
}

// -----

// case: assertion-added
// expect: refuted undefined-behavior
func.func @f(%c: i1) {
  return
}
// after
func.func @f(%c: i1) {
  cf.assert %c, "c"
  return
}

// -----

// case: assertion-is-known-afterwards
// expect: proved
func.func @f(%c: i1) -> i1 {
  cf.assert %c, "c"
  return %c : i1
}
// after
func.func @f(%c: i1) -> i1 {
  %true = arith.constant true
  return %true : i1
}

// -----

// case: constant-global
// expect: proved
// reversed: proved
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @f() -> i32 {
  %c1 = arith.constant 1 : index
  %g = memref.get_global @table : memref<2xi32>
  %v = memref.load %g[%c1] : memref<2xi32>
  return %v : i32
}
// after
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @f() -> i32 {
  %k2 = arith.constant 2 : i32
  return %k2 : i32
}

// -----

// case: constant-global-changed
// expect: refuted value
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @f() -> i32 {
  %c1 = arith.constant 1 : index
  %g = memref.get_global @table : memref<2xi32>
  %v = memref.load %g[%c1] : memref<2xi32>
  return %v : i32
}
// after
memref.global "private" constant @table : memref<2xi32> = dense<[1, 3]>
func.func @f() -> i32 {
  %c1 = arith.constant 1 : index
  %g = memref.get_global @table : memref<2xi32>
  %v = memref.load %g[%c1] : memref<2xi32>
  return %v : i32
}

// -----

// case: constant-global-written
// expect: refuted undefined-behavior
// says: is read-only
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @f() {
  return
}
// after
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %g = memref.get_global @table : memref<2xi32>
  memref.store %k1, %g[%c0] : memref<2xi32>
  return
}

// -----

// case: global-of-another-type
// expect: refuted invalid-ir
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @f() {
  return
}
// after
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @f() {
  %g = memref.get_global @table : memref<3xi32>
  return
}

// -----

// case: global-is-observed
// expect: refuted value
// reversed: unsupported
// says: the global @state
memref.global @state : memref<i32> = dense<1>
func.func @f() {
  %k2 = arith.constant 2 : i32
  %g = memref.get_global @state : memref<i32>
  memref.store %k2, %g[] : memref<i32>
  return
}
// after
memref.global @state : memref<i32> = dense<1>
func.func @f() {
  return
}

// -----

// case: global-may-have-changed
// expect: refuted value
memref.global @state : memref<i32> = dense<1>
func.func @f() -> i32 {
  %g = memref.get_global @state : memref<i32>
  %v = memref.load %g[] : memref<i32>
  %w = arith.muli %v, %v : i32
  return %w : i32
}
// after
memref.global @state : memref<i32> = dense<1>
func.func @f() -> i32 {
  %k1 = arith.constant 1 : i32
  return %k1 : i32
}

// -----

// case: global-is-named-like-an-argument
// expect: refuted value
memref.global "private" @arg0 : memref<i32>
func.func @f(%m: memref<i32>) -> i1 {
  %g = memref.get_global @arg0 : memref<i32>
  %p = memref.extract_aligned_pointer_as_index %m : memref<i32> -> index
  %q = memref.extract_aligned_pointer_as_index %g : memref<i32> -> index
  %same = arith.cmpi eq, %p, %q : index
  return %same : i1
}
// after
memref.global "private" @arg0 : memref<i32>
func.func @f(%m: memref<i32>) -> i1 {
  %true = arith.constant true
  return %true : i1
}

// -----

// case: sparse-initial-value-changed
// expect: unsupported
memref.global @g : memref<1xi32> = sparse<[[0]], [1]>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<1xi32>
  %x = memref.load %g[%c0] : memref<1xi32>
  return %x : i32
}
// after
memref.global @g : memref<1xi32> = sparse<[[0]], [2]>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<1xi32>
  %x = memref.load %g[%c0] : memref<1xi32>
  return %x : i32
}

// -----

// case: initial-value-without-its-resource
// expect: unsupported
memref.global @g : memref<1xi32> = dense_resource<a>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<1xi32>
  %x = memref.load %g[%c0] : memref<1xi32>
  return %x : i32
}
// after
memref.global @g : memref<1xi32> = dense<2>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<1xi32>
  %x = memref.load %g[%c0] : memref<1xi32>
  return %x : i32
}

// -----

// case: external-global-gets-a-value
// expect: unsupported
memref.global @g : memref<1xi32>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<1xi32>
  %x = memref.load %g[%c0] : memref<1xi32>
  return %x : i32
}
// after
memref.global @g : memref<1xi32> = dense<2>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<1xi32>
  %x = memref.load %g[%c0] : memref<1xi32>
  return %x : i32
}

// -----

// case: sparse-initial-value-kept
// expect: proved
memref.global @g : memref<4xi32> = sparse<[[0]], [1]>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<4xi32>
  %x = memref.load %g[%c0] : memref<4xi32>
  return %x : i32
}

// -----

// case: uninitialized-global-gets-a-value
// expect: proved
memref.global @g : memref<4xi32> = uninitialized
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<4xi32>
  %x = memref.load %g[%c0] : memref<4xi32>
  return %x : i32
}
// after
memref.global @g : memref<4xi32> = dense<1>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<4xi32>
  %x = memref.load %g[%c0] : memref<4xi32>
  return %x : i32
}
// -----
// case: ignored-input-is-freed-first
// expect: unknown
// reversed: unsupported
func.func @f(%a: memref<4xi32>, %x: i32) {
  %t = memref.alloc() : memref<4xi32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
                  iterator_types = ["parallel"]}
      ins(%t : memref<4xi32>) outs(%a : memref<4xi32>) {
  ^bb0(%ignored: i32, %old: i32):
    linalg.yield %x : i32
  }
  memref.dealloc %t : memref<4xi32>
  return
}
// after
func.func @f(%a: memref<4xi32>, %x: i32) {
  %t = memref.alloc() : memref<4xi32>
  memref.dealloc %t : memref<4xi32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
                  iterator_types = ["parallel"]}
      ins(%t : memref<4xi32>) outs(%a : memref<4xi32>) {
  ^bb0(%ignored: i32, %old: i32):
    linalg.yield %x : i32
  }
  return
}
