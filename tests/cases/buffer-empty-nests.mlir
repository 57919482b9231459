// case: empty-nest-is-no-race
// expect: refuted value
func.func @f(%m: memref<?xi32>, %x: memref<?x?xi32>) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%x : memref<?x?xi32>) outs(%m : memref<?xi32>) {
    ^bb0(%a: i32, %b: i32):
      %s = arith.addi %a, %b : i32
      linalg.yield %s : i32
    }
  }
  %k = memref.dim %x, %c1 : memref<?x?xi32>
  %z = arith.cmpi eq, %k, %c0 : index
  %d = memref.dim %m, %c0 : memref<?xi32>
  %e = arith.cmpi sgt, %d, %c0 : index
  %w = arith.andi %z, %e : i1
  return %w : i1
}
// after
func.func @f(%m: memref<?xi32>, %x: memref<?x?xi32>) -> i1 {
  %false = arith.constant false
  return %false : i1
}

// -----

// case: empty-nest-writes-no-constant
// expect: refuted value
memref.global "private" @g : memref<4xi32>
memref.global "private" constant @h : memref<4xi32> = dense<1>
func.func @f(%x: memref<?x?xi32>) -> i1 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %h = memref.get_global @h : memref<4xi32>
  %m = memref.cast %h : memref<4xi32> to memref<?xi32>
  %q = memref.dim %x, %c0 : memref<?x?xi32>
  %y = arith.cmpi eq, %q, %c4 : index
  scf.if %y {
    linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%x : memref<?x?xi32>) outs(%m : memref<?xi32>) {
    ^bb0(%a: i32, %b: i32):
      %s = arith.addi %a, %b : i32
      linalg.yield %s : i32
    }
  }
  return %y : i1
}
// after
memref.global "private" @g : memref<4xi32>
memref.global "private" constant @h : memref<4xi32> = dense<1>
func.func @f(%x: memref<?x?xi32>) -> i1 {
  %false = arith.constant false
  return %false : i1
}

// -----

// case: empty-broadcast-reads-nothing
// expect: refuted value
func.func @f(%m: memref<?xi32>, %n: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k1 = arith.constant 1 : i32
  %y = arith.cmpi eq, %n, %c0 : index
  scf.if %y {
    scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
      %o = memref.alloc(%c2, %n) : memref<?x?xi32>
      linalg.broadcast ins(%m : memref<?xi32>) outs(%o : memref<?x?xi32>) dimensions = [1]
      memref.store %k1, %m[%i] : memref<?xi32>
    }
  }
  return %y : i1
}
// after
func.func @f(%m: memref<?xi32>, %n: index) -> i1 {
  %false = arith.constant false
  return %false : i1
}

// -----

// case: empty-matmul-is-no-race
// expect: refuted value
func.func @f(%q: memref<4x4xi32>, %n: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %true = arith.constant true
  %a = memref.alloc(%n) : memref<4x?xi32>
  %b = memref.alloc(%n) : memref<?x4xi32>
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    linalg.matmul ins(%a, %b : memref<4x?xi32>, memref<?x4xi32>) outs(%q : memref<4x4xi32>)
  }
  return %true : i1
}
// after
func.func @f(%q: memref<4x4xi32>, %n: index) -> i1 {
  %false = arith.constant false
  %a = memref.alloc(%n) : memref<4x?xi32>
  %b = memref.alloc(%n) : memref<?x4xi32>
  return %false : i1
}

// -----

// case: empty-matmul-becomes-parallel
// expect: proved
func.func @f(%q: memref<4x4xi32>) {
  return
}
// after
func.func @f(%q: memref<4x4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc(%c0) : memref<4x?xi32>
  %b = memref.alloc(%c0) : memref<?x4xi32>
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    linalg.matmul ins(%a, %b : memref<4x?xi32>, memref<?x4xi32>) outs(%q : memref<4x4xi32>)
  }
  return
}

// -----

// case: matmul-with-points-is-a-race
// expect: refuted undefined-behavior
func.func @f(%q: memref<4x4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc(%n) : memref<4x?xi32>
  %b = memref.alloc(%n) : memref<?x4xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    linalg.matmul ins(%a, %b : memref<4x?xi32>, memref<?x4xi32>) outs(%q : memref<4x4xi32>)
  }
  return
}
// after
func.func @f(%q: memref<4x4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc(%n) : memref<4x?xi32>
  %b = memref.alloc(%n) : memref<?x4xi32>
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    linalg.matmul ins(%a, %b : memref<4x?xi32>, memref<?x4xi32>) outs(%q : memref<4x4xi32>)
  }
  return
}

// -----

// case: empty-ignored-operand
// expect: refuted undefined-behavior
func.func @f(%m: memref<4xi32>, %x: memref<?xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>, %x: memref<?xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (0)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%x : memref<?xi32>) outs(%m : memref<4xi32>) {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %b : i32
  }
  return
}

// -----

// case: empty-nest-on-freed
// expect: refuted undefined-behavior
func.func @f(%n: index) {
  return
}
// after
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %a = memref.alloc(%c0) : memref<?xi32>
  memref.dealloc %a : memref<?xi32>
  linalg.copy ins(%a : memref<?xi32>) outs(%a : memref<?xi32>)
  return
}
