// case: independent-iterations
// expect: proved
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
    memref.store %k1, %m[%i] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.store %k1, %m[%i] : memref<?xi32>
  }
  return
}

// -----

// case: two-iterations-write-one-element
// expect: refuted undefined-behavior
// reversed: proved
// says: it writes %m[0] in the parallel iteration [1], and memref.store at
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
    memref.store %k1, %m[%c0] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.store %k1, %m[%c0] : memref<?xi32>
  }
  return
}

// -----

// case: iteration-reads-what-a-later-one-writes
// expect: refuted undefined-behavior
// reversed: proved
// says: reads that in [0]
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.addi %i, %c1 : index
    %v = memref.load %m[%j] : memref<?xi32>
    memref.store %v, %m[%i] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %j = arith.addi %i, %c1 : index
    %v = memref.load %m[%j] : memref<?xi32>
    memref.store %v, %m[%i] : memref<?xi32>
  }
  return
}

// -----

// case: iterations-may-all-read
// expect: proved
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.addi %i, %c1 : index
    %v = memref.load %m[%c0] : memref<?xi32>
    memref.store %v, %m[%j] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %j = arith.addi %i, %c1 : index
    %v = memref.load %m[%c0] : memref<?xi32>
    memref.store %v, %m[%j] : memref<?xi32>
  }
  return
}

// -----

// case: other-buffer-at-the-same-index
// expect: proved
// reversed: proved
func.func @f(%m: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.addi %i, %c1 : index
    memref.store %k1, %m[%j] : memref<?xi32>
    memref.store %k1, %b[%i] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %j = arith.addi %i, %c1 : index
    memref.store %k1, %m[%j] : memref<?xi32>
    memref.store %k1, %b[%i] : memref<?xi32>
  }
  return
}

// -----

// case: element-put-back-is-still-written
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %m[%c0] : memref<?xi32>
    memref.store %v, %m[%c0] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %v = memref.load %m[%c0] : memref<?xi32>
    memref.store %v, %m[%c0] : memref<?xi32>
  }
  return
}

// -----

// case: tiles-overlap
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
    %t = memref.subview %m[%i] [2] [1] : memref<?xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.fill ins(%k1 : i32) outs(%t : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %t = memref.subview %m[%i] [2] [1] : memref<?xi32> to memref<2xi32, strided<[1], offset: ?>>
    linalg.fill ins(%k1 : i32) outs(%t : memref<2xi32, strided<[1], offset: ?>>)
  }
  return
}

// -----

// case: tiles-of-two-buffers
// expect: proved
func.func @f(%m: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %from = memref.subview %b[%i] [1] [1] : memref<?xi32> to memref<1xi32, strided<[1], offset: ?>>
    %to = memref.subview %m[%i] [1] [1] : memref<?xi32> to memref<1xi32, strided<[1], offset: ?>>
    linalg.add ins(%from, %to : memref<1xi32, strided<[1], offset: ?>>, memref<1xi32, strided<[1], offset: ?>>) outs(%to : memref<1xi32, strided<[1], offset: ?>>)
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %b: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %from = memref.subview %b[%i] [1] [1] : memref<?xi32> to memref<1xi32, strided<[1], offset: ?>>
    %to = memref.subview %m[%i] [1] [1] : memref<?xi32> to memref<1xi32, strided<[1], offset: ?>>
    linalg.add ins(%from, %to : memref<1xi32, strided<[1], offset: ?>>, memref<1xi32, strided<[1], offset: ?>>) outs(%to : memref<1xi32, strided<[1], offset: ?>>)
  }
  return
}

// -----

// case: inner-loops-overlap
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
    scf.for %j = %c0 to %c2 step %c1 {
      %at = arith.addi %i, %j : index
      memref.store %k1, %m[%at] : memref<?xi32>
    }
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k1 = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.for %j = %c0 to %c2 step %c1 {
      %at = arith.addi %i, %j : index
      memref.store %k1, %m[%at] : memref<?xi32>
    }
  }
  return
}

// -----

// case: masked-lanes-do-not-race
// expect: proved
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %n step %c1 {
    %at = arith.muli %i, %c3 : index
    %read = vector.create_mask %c3 : vector<4xi1>
    %written = vector.create_mask %c3 : vector<4xi1>
    %w = vector.maskedload %m[%at], %read, %v : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
    vector.maskedstore %m[%at], %written, %w : memref<?xi32>, vector<4xi1>, vector<4xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %at = arith.muli %i, %c3 : index
    %read = vector.create_mask %c3 : vector<4xi1>
    %written = vector.create_mask %c3 : vector<4xi1>
    %w = vector.maskedload %m[%at], %read, %v : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
    vector.maskedstore %m[%at], %written, %w : memref<?xi32>, vector<4xi1>, vector<4xi32>
  }
  return
}

// -----

// case: written-lane-races
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %at = arith.muli %i, %c3 : index
    %read = vector.create_mask %c3 : vector<4xi1>
    %written = vector.create_mask %c4 : vector<4xi1>
    %w = vector.maskedload %m[%at], %read, %v : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
    vector.maskedstore %m[%at], %written, %w : memref<?xi32>, vector<4xi1>, vector<4xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %at = arith.muli %i, %c3 : index
    %read = vector.create_mask %c3 : vector<4xi1>
    %written = vector.create_mask %c4 : vector<4xi1>
    %w = vector.maskedload %m[%at], %read, %v : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
    vector.maskedstore %m[%at], %written, %w : memref<?xi32>, vector<4xi1>, vector<4xi32>
  }
  return
}

// -----

// case: read-lane-races
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %at = arith.muli %i, %c3 : index
    %read = vector.create_mask %c4 : vector<4xi1>
    %written = vector.create_mask %c3 : vector<4xi1>
    %w = vector.maskedload %m[%at], %read, %v : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
    vector.maskedstore %m[%at], %written, %w : memref<?xi32>, vector<4xi1>, vector<4xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %at = arith.muli %i, %c3 : index
    %read = vector.create_mask %c4 : vector<4xi1>
    %written = vector.create_mask %c3 : vector<4xi1>
    %w = vector.maskedload %m[%at], %read, %v : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
    vector.maskedstore %m[%at], %written, %w : memref<?xi32>, vector<4xi1>, vector<4xi32>
  }
  return
}

// -----

// case: buffer-of-each-iteration
// expect: proved
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
    %t = memref.alloca() : memref<i32>
    memref.store %k1, %t[] : memref<i32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %t = memref.alloca() : memref<i32>
    memref.store %k1, %t[] : memref<i32>
  }
  return
}

// -----

// case: scratch-shared-by-iterations
// expect: refuted undefined-behavior
func.func @f(%n: index) {
  %k1 = arith.constant 1 : i32
  scf.forall (%i) in (%n) {
    %t = memref.alloc() : memref<i32>
    memref.store %k1, %t[] : memref<i32>
  }
  return
}
// after
func.func @f(%n: index) {
  %k1 = arith.constant 1 : i32
  %t = memref.alloc() : memref<i32>
  scf.forall (%i) in (%n) {
    memref.store %k1, %t[] : memref<i32>
  }
  return
}

// -----

// case: outer-loop-of-two-races
// expect: refuted undefined-behavior
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      memref.store %k1, %m[%j] : memref<?xi32>
    }
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    scf.parallel (%j) = (%c0) to (%n) step (%c1) {
      memref.store %k1, %m[%j] : memref<?xi32>
    }
  }
  return
}

// -----

// case: parallel-loop-frees
// expect: unsupported
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    memref.dealloc %m : memref<?xi32>
  }
  return
}

// -----

// case: parallel-reduction
// expect: proved
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %k1) -> (i32) {
    %v = memref.load %m[%i] : memref<?xi32>
    %c = arith.addi %a, %v : i32
    scf.yield %c : i32
  }
  return %r : i32
}
// after
func.func @f(%m: memref<?xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%k1) -> i32 {
    %v = memref.load %m[%i] : memref<?xi32>
    scf.reduce(%v : i32) {
    ^bb0(%a: i32, %b: i32):
      %c = arith.addi %a, %b : i32
      scf.reduce.return %c : i32
    }
  }
  return %r : i32
}

// -----

// case: reduction-that-depends-on-order
// expect: unsupported
func.func @f(%m: memref<?xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %k1) -> (i32) {
    %v = memref.load %m[%i] : memref<?xi32>
    %c = arith.subi %a, %v : i32
    scf.yield %c : i32
  }
  return %r : i32
}
// after
func.func @f(%m: memref<?xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%k1) -> i32 {
    %v = memref.load %m[%i] : memref<?xi32>
    scf.reduce(%v : i32) {
    ^bb0(%a: i32, %b: i32):
      %c = arith.subi %a, %b : i32
      scf.reduce.return %c : i32
    }
  }
  return %r : i32
}

// -----

// case: affine-reduction
// expect: proved
func.func @f(%m: memref<?xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %k1) -> (i32) {
    %v = memref.load %m[%i] : memref<?xi32>
    %c = arith.muli %a, %v : i32
    scf.yield %c : i32
  }
  return %r : i32
}
// after
func.func @f(%m: memref<?xi32>, %n: index) -> i32 {
  %r = affine.parallel (%i) = (0) to (symbol(%n)) reduce ("muli") -> i32 {
    %v = affine.load %m[%i] : memref<?xi32>
    affine.yield %v : i32
  }
  return %r : i32
}

// -----

// case: affine-bounds
// expect: refuted value
func.func @f(%m: memref<5xi32>, %n: index) {
  %k1 = arith.constant 1 : i32
  affine.for %i = max affine_map<()[s] -> (0, s - 2)>()[%n] to min affine_map<()[s] -> (s, 5)>()[%n] {
    affine.store %k1, %m[%i] : memref<5xi32>
  }
  return
}
// after
func.func @f(%m: memref<5xi32>, %n: index) {
  %k1 = arith.constant 1 : i32
  affine.for %i = affine_map<()[s] -> (0)>()[%n] to min affine_map<()[s] -> (s, 5)>()[%n] {
    affine.store %k1, %m[%i] : memref<5xi32>
  }
  return
}

// -----

// case: affine-equality
// expect: proved
func.func @f(%n: index) -> i32 {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %r = affine.if affine_set<()[s] : (s - 2 >= 0, s <= 2)>()[%n] -> i32 {
    affine.yield %k1 : i32
  } else {
    affine.yield %k2 : i32
  }
  return %r : i32
}
// after
func.func @f(%n: index) -> i32 {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %r = affine.if affine_set<()[s] : (s == 2)>()[%n] -> i32 {
    affine.yield %k1 : i32
  } else {
    affine.yield %k2 : i32
  }
  return %r : i32
}

// -----

// case: affine-inequality
// expect: refuted value
func.func @f(%n: index) -> i32 {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %r = affine.if affine_set<()[s] : (s - 2 >= 0)>()[%n] -> i32 {
    affine.yield %k1 : i32
  } else {
    affine.yield %k2 : i32
  }
  return %r : i32
}
// after
func.func @f(%n: index) -> i32 {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  %r = affine.if affine_set<()[s] : (s == 2)>()[%n] -> i32 {
    affine.yield %k1 : i32
  } else {
    affine.yield %k2 : i32
  }
  return %r : i32
}

// -----

// case: prefix-sum-in-step
// expect: proved
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %z = arith.addi %y, %x : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}

// -----

// case: prefix-sum-with-a-scratch
// expect: proved
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  %t = memref.alloc() : memref<i32>
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    memref.store %x, %t[] : memref<i32>
    %kept = memref.load %t[] : memref<i32>
    %z = arith.addi %kept, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}

// -----

// case: prefix-sum-with-another-step
// expect: refuted value
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %z = arith.subi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}

// -----

// case: prefix-sum-stops-early
// expect: refuted value
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  %last = arith.subi %n, %c1 : index
  scf.for %i = %c1 to %last step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}

// -----

// case: prefix-sum-from-other-contents
// expect: refuted value
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.load %m[%c0] : memref<?xi32>
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k5 = arith.constant 5 : i32
  memref.store %k5, %m[%c0] : memref<?xi32>
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}

// -----

// case: prefix-sum-on-one-path
// expect: refuted value
func.func @f(%m: memref<?xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  scf.if %c {
    scf.for %i = %c1 to %n step %c1 {
      %j = arith.subi %i, %c1 : index
      %x = memref.load %m[%j] : memref<?xi32>
      %y = memref.load %m[%i] : memref<?xi32>
      %z = arith.addi %x, %y : i32
      memref.store %z, %m[%i] : memref<?xi32>
    }
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}

// -----

// case: carried-divisor-added
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %z = arith.addi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %q = arith.divui %k1, %x : i32
    %z = arith.addi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}

// -----

// case: carried-divisor-kept
// expect: proved
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %q = arith.divui %k1, %x : i32
    %z = arith.addi %x, %y : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.for %i = %c1 to %n step %c1 {
    %j = arith.subi %i, %c1 : index
    %x = memref.load %m[%j] : memref<?xi32>
    %y = memref.load %m[%i] : memref<?xi32>
    %q = arith.divui %k1, %x : i32
    %z = arith.addi %y, %x : i32
    memref.store %z, %m[%i] : memref<?xi32>
  }
  return
}

// -----

// case: stencil-interchanged
// expect: proved
// reversed: proved
func.func @f(%m: memref<?x41xi32>, %r: index) {
  affine.for %i = 1 to %r {
    affine.for %j = 1 to 40 {
      %x = affine.load %m[%i - 1, %j - 1] : memref<?x41xi32>
      %y = affine.load %m[%i, %j - 1] : memref<?x41xi32>
      %z = arith.subi %x, %y : i32
      affine.store %z, %m[%i, %j] : memref<?x41xi32>
    }
  }
  return
}
// after
func.func @f(%m: memref<?x41xi32>, %r: index) {
  affine.for %j = 1 to 40 {
    affine.for %i = 1 to %r {
      %x = affine.load %m[%i - 1, %j - 1] : memref<?x41xi32>
      %y = affine.load %m[%i, %j - 1] : memref<?x41xi32>
      %z = arith.subi %x, %y : i32
      affine.store %z, %m[%i, %j] : memref<?x41xi32>
    }
  }
  return
}

// -----

// case: stencil-interchanged-against-its-dependence
// expect: refuted value
func.func @f(%m: memref<?x41xi32>, %r: index) {
  affine.for %i = 1 to %r {
    affine.for %j = 1 to 40 {
      %x = affine.load %m[%i - 1, %j + 1] : memref<?x41xi32>
      %y = affine.load %m[%i, %j - 1] : memref<?x41xi32>
      %z = arith.subi %x, %y : i32
      affine.store %z, %m[%i, %j] : memref<?x41xi32>
    }
  }
  return
}
// after
func.func @f(%m: memref<?x41xi32>, %r: index) {
  affine.for %j = 1 to 40 {
    affine.for %i = 1 to %r {
      %x = affine.load %m[%i - 1, %j + 1] : memref<?x41xi32>
      %y = affine.load %m[%i, %j - 1] : memref<?x41xi32>
      %z = arith.subi %x, %y : i32
      affine.store %z, %m[%i, %j] : memref<?x41xi32>
    }
  }
  return
}

// -----

// case: repeated-prefix-sums-in-step
// expect: proved
func.func @f(%m: memref<?xi32>, %n: index, %times: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %t = %c0 to %times step %c1 {
    scf.for %i = %c1 to %n step %c1 {
      %j = arith.subi %i, %c1 : index
      %x = memref.load %m[%j] : memref<?xi32>
      %y = memref.load %m[%i] : memref<?xi32>
      %z = arith.addi %x, %y : i32
      memref.store %z, %m[%i] : memref<?xi32>
    }
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index, %times: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %t = %c0 to %times step %c1 {
    scf.for %i = %c1 to %n step %c1 {
      %j = arith.subi %i, %c1 : index
      %x = memref.load %m[%j] : memref<?xi32>
      %y = memref.load %m[%i] : memref<?xi32>
      %z = arith.addi %y, %x : i32
      memref.store %z, %m[%i] : memref<?xi32>
    }
  }
  return
}

// -----

// case: prefix-sums-repeated-once-more
// expect: refuted value
func.func @f(%m: memref<?xi32>, %times: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  scf.for %t = %c0 to %times step %c1 {
    scf.for %i = %c1 to %n step %c1 {
      %j = arith.subi %i, %c1 : index
      %x = memref.load %m[%j] : memref<?xi32>
      %y = memref.load %m[%i] : memref<?xi32>
      %z = arith.addi %x, %y : i32
      memref.store %z, %m[%i] : memref<?xi32>
    }
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %times: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  %more = arith.addi %times, %c1 : index
  scf.for %t = %c0 to %more step %c1 {
    scf.for %i = %c1 to %n step %c1 {
      %j = arith.subi %i, %c1 : index
      %x = memref.load %m[%j] : memref<?xi32>
      %y = memref.load %m[%i] : memref<?xi32>
      %z = arith.addi %x, %y : i32
      memref.store %z, %m[%i] : memref<?xi32>
    }
  }
  return
}

// -----

// case: only-the-last-of-repeated-prefix-sums
// expect: refuted value
func.func @f(%m: memref<?xi32>, %n: index, %times: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %t = %c0 to %times step %c1 {
    scf.for %i = %c1 to %n step %c1 {
      %j = arith.subi %i, %c1 : index
      %x = memref.load %m[%j] : memref<?xi32>
      %y = memref.load %m[%i] : memref<?xi32>
      %z = arith.addi %x, %y : i32
      memref.store %z, %m[%i] : memref<?xi32>
    }
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index, %times: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = arith.subi %times, %c1 : index
  %from = arith.maxsi %last, %c0 : index
  scf.for %t = %from to %times step %c1 {
    scf.for %i = %c1 to %n step %c1 {
      %j = arith.subi %i, %c1 : index
      %x = memref.load %m[%j] : memref<?xi32>
      %y = memref.load %m[%i] : memref<?xi32>
      %z = arith.addi %x, %y : i32
      memref.store %z, %m[%i] : memref<?xi32>
    }
  }
  return
}

// -----

// case: repeated-prefix-sums-from-other-contents
// expect: refuted value
// The inner loops are the same, but what the outer ones hand them is not.
func.func @f(%m: memref<?xi32>, %n: index, %times: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.load %m[%c0] : memref<?xi32>
  scf.for %t = %c0 to %times step %c1 {
    scf.for %i = %c1 to %n step %c1 {
      %j = arith.subi %i, %c1 : index
      %x = memref.load %m[%j] : memref<?xi32>
      %y = memref.load %m[%i] : memref<?xi32>
      %z = arith.addi %x, %y : i32
      memref.store %z, %m[%i] : memref<?xi32>
    }
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index, %times: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k5 = arith.constant 5 : i32
  %runs = arith.cmpi sgt, %times, %c0 : index
  scf.if %runs {
    memref.store %k5, %m[%c0] : memref<?xi32>
  }
  scf.for %t = %c0 to %times step %c1 {
    scf.for %i = %c1 to %n step %c1 {
      %j = arith.subi %i, %c1 : index
      %x = memref.load %m[%j] : memref<?xi32>
      %y = memref.load %m[%i] : memref<?xi32>
      %z = arith.addi %y, %x : i32
      memref.store %z, %m[%i] : memref<?xi32>
    }
  }
  return
}

// -----

// case: inner-divisor-in-more-iterations
// expect: refuted undefined-behavior
func.func @f(%m: memref<?xi32>, %n: index, %times: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %t = memref.alloc(%n) : memref<?xi32>
  linalg.fill ins(%k1 : i32) outs(%t : memref<?xi32>)
  scf.for %round = %c0 to %times step %c1 {
    scf.for %i = %c1 to %n step %c1 {
      %j = arith.subi %i, %c1 : index
      %x = memref.load %t[%j] : memref<?xi32>
      %y = memref.load %t[%i] : memref<?xi32>
      %q = arith.divui %k1, %x : i32
      %z = arith.addi %x, %y : i32
      memref.store %z, %t[%i] : memref<?xi32>
    }
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index, %times: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %t = memref.alloc(%n) : memref<?xi32>
  linalg.fill ins(%k0 : i32) outs(%t : memref<?xi32>)
  scf.for %round = %c0 to %times step %c1 {
    scf.for %i = %c1 to %n step %c1 {
      %j = arith.subi %i, %c1 : index
      %x = memref.load %t[%j] : memref<?xi32>
      %y = memref.load %t[%i] : memref<?xi32>
      %q = arith.divui %k1, %x : i32
      %z = arith.addi %x, %y : i32
      memref.store %z, %t[%i] : memref<?xi32>
    }
  }
  return
}

// -----

// case: inner-step-of-an-empty-parallel-loop
// expect: refuted undefined-behavior
// reversed: proved
// Collapsing the parallel loop divides by the step, even if there is no row.
func.func @f(%a: memref<?x?xi32>, %rows: index, %columns: index, %step: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %step {
      memref.store %x, %a[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
// after
func.func @f(%a: memref<?x?xi32>, %rows: index, %columns: index, %step: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%rows, %columns) step (%c1, %step) {
    memref.store %x, %a[%i, %j] : memref<?x?xi32>
  }
  return
}

// -----

// case: inner-bound-of-an-empty-forall-is-poison
// expect: refuted undefined-behavior
func.func @f(%a: memref<?xi32>, %x: i32) {
  return
}
// after
func.func @f(%a: memref<?xi32>, %x: i32) {
  %p = ub.poison : index
  scf.forall (%i, %j) in (0, %p) {
    memref.store %x, %a[%j] : memref<?xi32>
  }
  return
}
