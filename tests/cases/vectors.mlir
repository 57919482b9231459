// case: in-bounds-is-a-promise
// expect: refuted undefined-behavior
// reversed: proved
// says: lane [
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %x[%i], %p : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %x[%i], %p {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----
// case: a-mask-replaces-the-bounds-check
// expect: proved
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %x[%i], %p : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %room = arith.subi %n, %i : index
  %m = vector.create_mask %room : vector<4xi1>
  %r = vector.transfer_read %x[%i], %p, %m {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----
// case: a-mask-one-lane-too-long
// expect: refuted undefined-behavior
// says: which is on in the mask
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %x[%i], %p : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %room = affine.apply affine_map<()[n, i] -> (n - i + 1)>()[%n, %i]
  %m = vector.create_mask %room : vector<4xi1>
  %r = vector.transfer_read %x[%i], %p, %m {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----
// case: a-negative-index-is-not-padded
// expect: refuted undefined-behavior
// reversed: proved
// says: reaches the index [-1]
func.func @f(%x: tensor<0xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.broadcast %p : i32 to vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%x: tensor<0xi32>, %i: index, %p: i32) -> vector<4xi32> {
  %r = vector.transfer_read %x[%i], %p : tensor<0xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----
// case: a-mask-of-any-lanes-is-a-select
// expect: proved
// reversed: refuted undefined-behavior
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32, %m: vector<4xi1>) -> vector<4xi32> {
  %v = vector.transfer_read %x[%i], %p : tensor<?xi32>, vector<4xi32>
  %pad = vector.broadcast %p : i32 to vector<4xi32>
  %r = arith.select %m, %v, %pad : vector<4xi1>, vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32, %m: vector<4xi1>) -> vector<4xi32> {
  %r = vector.transfer_read %x[%i], %p, %m : tensor<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----
// case: a-scalable-mask-of-any-lanes
// expect: proved
// reversed: refuted undefined-behavior
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32, %m: vector<[2]xi1>) -> vector<[2]xi32> {
  %r = vector.transfer_read %x[%i], %p, %m {in_bounds = [true]} : tensor<?xi32>, vector<[2]xi32>
  return %r : vector<[2]xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32, %m: vector<[2]xi1>) -> vector<[2]xi32> {
  %r = vector.transfer_read %x[%i], %p, %m : tensor<?xi32>, vector<[2]xi32>
  return %r : vector<[2]xi32>
}

// -----
// case: a-passthru-takes-the-place-of-the-padding
// expect: proved
// reversed: proved
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32, %m: vector<4xi1>, %w: vector<4xi32>) -> vector<4xi32> {
  %r = vector.mask %m, %w { vector.transfer_read %x[%i], %p : tensor<?xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %i: index, %p: i32, %m: vector<4xi1>, %w: vector<4xi32>) -> vector<4xi32> {
  %v = vector.transfer_read %x[%i], %p, %m : tensor<?xi32>, vector<4xi32>
  %r = arith.select %m, %v, %w : vector<4xi1>, vector<4xi32>
  return %r : vector<4xi32>
}

// -----
// case: a-lane-that-is-off-is-named
// expect: refuted value
// says: lane [3] of the write
// says: which is off in the mask 1110
func.func @f(%x: tensor<?xi32>, %v: vector<4xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %most = arith.minsi %n, %c3 : index
  %m = vector.create_mask %n : vector<4xi1>
  %r = vector.transfer_write %v, %x[%c0], %m : vector<4xi32>, tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %v: vector<4xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %most = arith.minsi %n, %c3 : index
  %m = vector.create_mask %most : vector<4xi1>
  %r = vector.transfer_write %v, %x[%c0], %m : vector<4xi32>, tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// case: a-position-outside-gives-poison
// expect: refuted value
// reversed: proved
func.func @f(%v: vector<4xi32>, %i: index) -> vector<4xi32> {
  %r = vector.shape_cast %v : vector<4xi32> to vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%v: vector<4xi32>, %i: index) -> vector<4xi32> {
  %e = vector.extract %v[%i] : i32 from vector<4xi32>
  %r = vector.insert %e, %v [%i] : i32 into vector<4xi32>
  return %r : vector<4xi32>
}

// -----
// case: a-scalable-part-must-fit
// expect: refuted value
// reversed: proved
func.func @f(%v: vector<[4]xi32>, %w: vector<4xi32>) -> vector<4xi32> {
  %r = vector.shape_cast %w : vector<4xi32> to vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%v: vector<[4]xi32>, %w: vector<4xi32>) -> vector<4xi32> {
  %0 = vector.scalable.insert %w, %v[4] : vector<4xi32> into vector<[4]xi32>
  %r = vector.scalable.extract %0[4] : vector<4xi32> from vector<[4]xi32>
  return %r : vector<4xi32>
}

// -----
// case: deinterleave-undoes-interleave
// expect: proved
func.func @f(%a: vector<[2]xi32>, %b: vector<[2]xi32>) -> vector<[2]xi32> {
  %0 = vector.interleave %a, %b : vector<[2]xi32> -> vector<[4]xi32>
  %even, %r = vector.deinterleave %0 : vector<[4]xi32> -> vector<[2]xi32>
  return %r : vector<[2]xi32>
}
// after
func.func @f(%a: vector<[2]xi32>, %b: vector<[2]xi32>) -> vector<[2]xi32> {
  %r = vector.shape_cast %b : vector<[2]xi32> to vector<[2]xi32>
  return %r : vector<[2]xi32>
}

// -----
// case: a-scalable-reshape-and-back
// expect: proved
func.func @f(%a: vector<2x[4]xi32>) -> vector<2x[4]xi32> {
  %0 = vector.shape_cast %a : vector<2x[4]xi32> to vector<[8]xi32>
  %r = vector.shape_cast %0 : vector<[8]xi32> to vector<2x[4]xi32>
  return %r : vector<2x[4]xi32>
}
// after
func.func @f(%a: vector<2x[4]xi32>) -> vector<2x[4]xi32> {
  %r = vector.transpose %a, [0, 1] : vector<2x[4]xi32> to vector<2x[4]xi32>
  return %r : vector<2x[4]xi32>
}

// -----
// case: a-gather-of-steps-is-a-read
// expect: proved
// reversed: proved
func.func @f(%x: tensor<?xi32>, %i: index, %m: vector<4xi1>, %w: vector<4xi32>) -> vector<4xi32> {
  %steps = vector.step : vector<4xindex>
  %r = vector.gather %x[%i] [%steps], %m, %w : tensor<?xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %i: index, %m: vector<4xi1>, %w: vector<4xi32>) -> vector<4xi32> {
  %p = ub.poison : i32
  %r = vector.mask %m, %w { vector.transfer_read %x[%i], %p {in_bounds = [true]} : tensor<?xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

// -----
// case: a-scatter-of-steps-is-a-write
// expect: proved
// reversed: proved
func.func @f(%x: tensor<?xi32>, %i: index, %m: vector<4xi1>, %w: vector<4xi32>) -> tensor<?xi32> {
  %steps = vector.step : vector<4xindex>
  %r = vector.scatter %x[%i] [%steps], %m, %w : tensor<?xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %i: index, %m: vector<4xi1>, %w: vector<4xi32>) -> tensor<?xi32> {
  %r = vector.transfer_write %w, %x[%i], %m {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// case: the-last-of-a-scan-is-the-sum
// expect: proved
func.func @f(%v: vector<4xi32>, %init: vector<i32>) -> i32 {
  %all, %last = vector.scan <add>, %v, %init {inclusive = true, reduction_dim = 0} : vector<4xi32>, vector<i32>
  %r = vector.extract %last[] : i32 from vector<i32>
  return %r : i32
}
// after
func.func @f(%v: vector<4xi32>, %init: vector<i32>) -> i32 {
  %r = vector.reduction <add>, %v : vector<4xi32> into i32
  return %r : i32
}

// -----
// case: fma-outside-a-sum-rounds-once
// expect: refuted value
func.func @f(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>) -> vector<4xf32> {
  %r = vector.fma %a, %b, %c : vector<4xf32>
  return %r : vector<4xf32>
}
// after
func.func @f(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4xf32>) -> vector<4xf32> {
  %p = arith.mulf %a, %b : vector<4xf32>
  %r = arith.addf %p, %c : vector<4xf32>
  return %r : vector<4xf32>
}

// -----
// case: unrolled-rows
// expect: proved
// reversed: proved
func.func @f(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4x4xf32>) -> vector<4x4xf32> {
  %r = vector.outerproduct %a, %b, %c : vector<4xf32>, vector<4xf32>
  return %r : vector<4x4xf32>
}
// after
func.func @f(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4x4xf32>) -> vector<4x4xf32> {
  %a0 = vector.extract %a[0] : f32 from vector<4xf32>
  %b0 = vector.broadcast %a0 : f32 to vector<4xf32>
  %c0 = vector.extract %c[0] : vector<4xf32> from vector<4x4xf32>
  %f0 = vector.fma %b0, %b, %c0 : vector<4xf32>
  %r0 = vector.insert %f0, %c [0] : vector<4xf32> into vector<4x4xf32>
  %a1 = vector.extract %a[1] : f32 from vector<4xf32>
  %b1 = vector.broadcast %a1 : f32 to vector<4xf32>
  %c1 = vector.extract %c[1] : vector<4xf32> from vector<4x4xf32>
  %f1 = vector.fma %b1, %b, %c1 : vector<4xf32>
  %r1 = vector.insert %f1, %r0 [1] : vector<4xf32> into vector<4x4xf32>
  %a2 = vector.extract %a[2] : f32 from vector<4xf32>
  %b2 = vector.broadcast %a2 : f32 to vector<4xf32>
  %c2 = vector.extract %c[2] : vector<4xf32> from vector<4x4xf32>
  %f2 = vector.fma %b2, %b, %c2 : vector<4xf32>
  %r2 = vector.insert %f2, %r1 [2] : vector<4xf32> into vector<4x4xf32>
  %a3 = vector.extract %a[3] : f32 from vector<4xf32>
  %b3 = vector.broadcast %a3 : f32 to vector<4xf32>
  %c3 = vector.extract %c[3] : vector<4xf32> from vector<4x4xf32>
  %f3 = vector.fma %b3, %b, %c3 : vector<4xf32>
  %r = vector.insert %f3, %r2 [3] : vector<4xf32> into vector<4x4xf32>
  return %r : vector<4x4xf32>
}

// -----
// case: unrolled-rows-of-which-the-last-is-wrong
// expect: refuted value
// says: at [3, 
func.func @f(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4x4xf32>) -> vector<4x4xf32> {
  %r = vector.outerproduct %a, %b, %c : vector<4xf32>, vector<4xf32>
  return %r : vector<4x4xf32>
}
// after
func.func @f(%a: vector<4xf32>, %b: vector<4xf32>, %c: vector<4x4xf32>) -> vector<4x4xf32> {
  %a0 = vector.extract %a[0] : f32 from vector<4xf32>
  %b0 = vector.broadcast %a0 : f32 to vector<4xf32>
  %c0 = vector.extract %c[0] : vector<4xf32> from vector<4x4xf32>
  %f0 = vector.fma %b0, %b, %c0 : vector<4xf32>
  %r0 = vector.insert %f0, %c [0] : vector<4xf32> into vector<4x4xf32>
  %a1 = vector.extract %a[1] : f32 from vector<4xf32>
  %b1 = vector.broadcast %a1 : f32 to vector<4xf32>
  %c1 = vector.extract %c[1] : vector<4xf32> from vector<4x4xf32>
  %f1 = vector.fma %b1, %b, %c1 : vector<4xf32>
  %r1 = vector.insert %f1, %r0 [1] : vector<4xf32> into vector<4x4xf32>
  %a2 = vector.extract %a[2] : f32 from vector<4xf32>
  %b2 = vector.broadcast %a2 : f32 to vector<4xf32>
  %c2 = vector.extract %c[2] : vector<4xf32> from vector<4x4xf32>
  %f2 = vector.fma %b2, %b, %c2 : vector<4xf32>
  %r2 = vector.insert %f2, %r1 [2] : vector<4xf32> into vector<4x4xf32>
  %a3 = vector.extract %a[2] : f32 from vector<4xf32>
  %b3 = vector.broadcast %a3 : f32 to vector<4xf32>
  %c3 = vector.extract %c[3] : vector<4xf32> from vector<4x4xf32>
  %f3 = vector.fma %b3, %b, %c3 : vector<4xf32>
  %r = vector.insert %f3, %r2 [3] : vector<4xf32> into vector<4x4xf32>
  return %r : vector<4x4xf32>
}

// -----
// case: hoisted-transfers
// expect: proved
// reversed: proved
func.func @f(%x: tensor<?x4xi32>, %d: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = arith.constant 0 : i32
  %n = tensor.dim %x, %c0 : tensor<?x4xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%t = %d) -> tensor<4xi32> {
    %row = vector.transfer_read %x[%k, %c0], %p : tensor<?x4xi32>, vector<4xi32>
    %acc = vector.transfer_read %t[%c0], %p : tensor<4xi32>, vector<4xi32>
    %sum = arith.addi %acc, %row : vector<4xi32>
    %next = vector.transfer_write %sum, %t[%c0] : vector<4xi32>, tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
// after
func.func @f(%x: tensor<?x4xi32>, %d: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %p = arith.constant 0 : i32
  %n = tensor.dim %x, %c0 : tensor<?x4xi32>
  %first = vector.transfer_read %d[%c0], %p : tensor<4xi32>, vector<4xi32>
  %last = scf.for %k = %c0 to %n step %c1 iter_args(%acc = %first) -> vector<4xi32> {
    %row = vector.transfer_read %x[%k, %c0], %p : tensor<?x4xi32>, vector<4xi32>
    %sum = arith.addi %acc, %row : vector<4xi32>
    scf.yield %sum : vector<4xi32>
  }
  %r = vector.transfer_write %last, %d[%c0] : vector<4xi32>, tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----
// case: a-scalable-read-of-a-buffer
// expect: refuted undefined-behavior
// says: "vscale": 2
func.func @f(%x: memref<2xi32>, %p: i32) -> vector<[2]xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %x[%c0], %p : memref<2xi32>, vector<[2]xi32>
  return %r : vector<[2]xi32>
}
// after
func.func @f(%x: memref<2xi32>, %p: i32) -> vector<[2]xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %x[%c0], %p {in_bounds = [true]} : memref<2xi32>, vector<[2]xi32>
  return %r : vector<[2]xi32>
}
