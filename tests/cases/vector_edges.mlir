// case: no-infinity-is-not-promised-of-the-identity
// expect: refuted value
// An accumulator that is given falls under the promise.
func.func @f(%v: vector<4xf32>) -> f32 {
  %r = vector.reduction <maximumf>, %v fastmath<ninf> : vector<4xf32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<4xf32>) -> f32 {
  %start = arith.constant 0xFF800000 : f32
  %r = vector.reduction <maximumf>, %v, %start fastmath<ninf> : vector<4xf32> into f32
  return %r : f32
}

// -----
// case: no-nan-is-not-promised-of-the-identity
// expect: refuted value
// An accumulator that is given falls under the promise.
func.func @f(%v: vector<4xf32>) -> f32 {
  %r = vector.reduction <minnumf>, %v fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<4xf32>) -> f32 {
  %start = arith.constant 0x7FC00000 : f32
  %r = vector.reduction <minnumf>, %v, %start fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}

// -----
// case: fast-is-not-promised-of-the-identity
// expect: refuted value
// An accumulator that is given falls under the promise.
func.func @f(%v: vector<4xf32>) -> f32 {
  %r = vector.reduction <maxnumf>, %v fastmath<fast> : vector<4xf32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<4xf32>) -> f32 {
  %start = arith.constant 0x7FC00000 : f32
  %r = vector.reduction <maxnumf>, %v, %start fastmath<fast> : vector<4xf32> into f32
  return %r : f32
}

// -----
// case: a-promise-on-the-lanes-may-be-dropped
// expect: proved
// reversed: refuted value
func.func @f(%v: vector<4xf32>) -> f32 {
  %r = vector.reduction <maxnumf>, %v fastmath<nnan> : vector<4xf32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<4xf32>) -> f32 {
  %r = vector.reduction <maxnumf>, %v : vector<4xf32> into f32
  return %r : f32
}

// -----
// case: a-reduction-of-no-axis-adds-nothing
// expect: refuted value
func.func @f(%v: vector<2x2xi32>, %acc: vector<2x2xi32>) -> vector<2x2xi32> {
  %r = vector.multi_reduction <add>, %v, %acc [] : vector<2x2xi32> to vector<2x2xi32>
  return %r : vector<2x2xi32>
}
// after
func.func @f(%v: vector<2x2xi32>, %acc: vector<2x2xi32>) -> vector<2x2xi32> {
  %r = arith.addi %v, %acc : vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// -----
// case: a-reduction-of-no-axis-is-its-source
// expect: proved
func.func @f(%v: vector<2x2xi32>, %acc: vector<2x2xi32>) -> vector<2x2xi32> {
  %r = vector.multi_reduction <add>, %v, %acc [] : vector<2x2xi32> to vector<2x2xi32>
  return %r : vector<2x2xi32>
}
// after
func.func @f(%v: vector<2x2xi32>, %acc: vector<2x2xi32>) -> vector<2x2xi32> {
  return %v : vector<2x2xi32>
}

// -----
// case: an-unused-scalable-extract-says-nothing-of-vscale
// expect: refuted value
func.func @f(%v: vector<[4]xf32>, %w: vector<4xf32>) -> index {
  %unused = vector.scalable.extract %v[4] : vector<4xf32> from vector<[4]xf32>
  %r = vector.vscale
  return %r : index
}
// after
func.func @f(%v: vector<[4]xf32>, %w: vector<4xf32>) -> index {
  %c2 = arith.constant 2 : index
  %vscale = vector.vscale
  %r = arith.maxsi %vscale, %c2 : index
  return %r : index
}

// -----
// case: an-unused-scalable-insert-says-nothing-of-vscale
// expect: refuted value
func.func @f(%v: vector<[4]xf32>, %w: vector<4xf32>) -> index {
  %unused = vector.scalable.insert %w, %v[4] : vector<4xf32> into vector<[4]xf32>
  %r = vector.vscale
  return %r : index
}
// after
func.func @f(%v: vector<[4]xf32>, %w: vector<4xf32>) -> index {
  %c2 = arith.constant 2 : index
  %vscale = vector.vscale
  %r = arith.maxsi %vscale, %c2 : index
  return %r : index
}

// -----
// case: a-scalable-insert-that-does-not-fit-spoils-every-lane
// expect: refuted value
// reversed: proved
func.func @f(%v: vector<[4]xf32>, %w: vector<4xf32>) -> f32 {
  %r = vector.extract %v[0] : f32 from vector<[4]xf32>
  return %r : f32
}
// after
func.func @f(%v: vector<[4]xf32>, %w: vector<4xf32>) -> f32 {
  %0 = vector.scalable.insert %w, %v[4] : vector<4xf32> into vector<[4]xf32>
  %r = vector.extract %0[0] : f32 from vector<[4]xf32>
  return %r : f32
}

// -----
// case: a-scalable-extract-past-the-end-is-poison
// expect: refuted value
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
// after
func.func @f(%x: f32) -> f32 {
  %v = vector.broadcast %x : f32 to vector<[4]xf32>
  %0 = vector.scalable.extract %v[4] : vector<4xf32> from vector<[4]xf32>
  %r = vector.extract %0[0] : f32 from vector<4xf32>
  return %r : f32
}

// -----
// case: a-scalable-extract-before-the-start-is-poison
// expect: refuted value
func.func @f(%x: f32) -> f32 {
  return %x : f32
}
// after
func.func @f(%x: f32) -> f32 {
  %v = vector.broadcast %x : f32 to vector<[4]xf32>
  %0 = vector.scalable.extract %v[-4] : vector<4xf32> from vector<[4]xf32>
  %r = vector.extract %0[0] : f32 from vector<4xf32>
  return %r : f32
}

// -----
// case: a-load-of-i24
// expect: unsupported
// Its lanes are packed, and the elements of the memref are padded.
func.func @f(%m: memref<8xi24>) -> i24 {
  %c1 = arith.constant 1 : index
  %r = memref.load %m[%c1] : memref<8xi24>
  return %r : i24
}
// after
func.func @f(%m: memref<8xi24>) -> i24 {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<8xi24>, vector<4xi24>
  %r = vector.extract %v[1] : i24 from vector<4xi24>
  return %r : i24
}

// -----
// case: a-load-of-f4E2M1FN
// expect: unsupported
// Its lanes are packed, and the elements of the memref are padded.
func.func @f(%m: memref<8xf4E2M1FN>) -> f4E2M1FN {
  %c1 = arith.constant 1 : index
  %r = memref.load %m[%c1] : memref<8xf4E2M1FN>
  return %r : f4E2M1FN
}
// after
func.func @f(%m: memref<8xf4E2M1FN>) -> f4E2M1FN {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<8xf4E2M1FN>, vector<4xf4E2M1FN>
  %r = vector.extract %v[1] : f4E2M1FN from vector<4xf4E2M1FN>
  return %r : f4E2M1FN
}

// -----
// case: a-load-of-f8E5M2
// expect: proved
func.func @f(%m: memref<8xf8E5M2>) -> f8E5M2 {
  %c1 = arith.constant 1 : index
  %r = memref.load %m[%c1] : memref<8xf8E5M2>
  return %r : f8E5M2
}
// after
func.func @f(%m: memref<8xf8E5M2>) -> f8E5M2 {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<8xf8E5M2>, vector<4xf8E5M2>
  %r = vector.extract %v[1] : f8E5M2 from vector<4xf8E5M2>
  return %r : f8E5M2
}

// -----
// case: a-load-of-a-column-needs-a-last-stride-of-1
// expect: refuted invalid-ir
func.func @f(%m: memref<4x4xf32, strided<[8, 2]>>) {
  return
}
// after
func.func @f(%m: memref<4x4xf32, strided<[8, 2]>>) {
  %c0 = arith.constant 0 : index
  %r = vector.load %m[%c0, %c0] : memref<4x4xf32, strided<[8, 2]>>, vector<4x1xf32>
  return
}

// -----
// case: a-load-of-one-lane-takes-any-stride
// expect: proved
func.func @f(%m: memref<4x4xf32, strided<[8, 2]>>) {
  return
}
// after
func.func @f(%m: memref<4x4xf32, strided<[8, 2]>>) {
  %c0 = arith.constant 0 : index
  %r = vector.load %m[%c0, %c0] : memref<4x4xf32, strided<[8, 2]>>, vector<1x1xf32>
  return
}

// -----
// case: a-load-of-one-lane-once-needed-a-last-stride-of-1
// expect: refuted invalid-ir
// flags: --llvm 19
func.func @f(%m: memref<4x4xf32, strided<[8, 2]>>) {
  return
}
// after
func.func @f(%m: memref<4x4xf32, strided<[8, 2]>>) {
  %c0 = arith.constant 0 : index
  %r = vector.load %m[%c0, %c0] : memref<4x4xf32, strided<[8, 2]>>, vector<1x1xf32>
  return
}

// -----
// case: a-masked-load-of-a-column-takes-any-stride
// expect: proved
func.func @f(%m: memref<4x4xf32, strided<[8, 2]>>, %on: vector<4x1xi1>, %v: vector<4x1xf32>) {
  return
}
// after
func.func @f(%m: memref<4x4xf32, strided<[8, 2]>>, %on: vector<4x1xi1>, %v: vector<4x1xf32>) {
  %c0 = arith.constant 0 : index
  %r = vector.maskedload %m[%c0, %c0], %on, %v : memref<4x4xf32, strided<[8, 2]>>, vector<4x1xi1>, vector<4x1xf32> into vector<4x1xf32>
  return
}

// -----
// case: a-masked-load-of-a-column-in-a-later-release
// expect: refuted invalid-ir
// flags: --llvm 24
func.func @f(%m: memref<4x4xf32, strided<[8, 2]>>, %on: vector<4x1xi1>, %v: vector<4x1xf32>) {
  return
}
// after
func.func @f(%m: memref<4x4xf32, strided<[8, 2]>>, %on: vector<4x1xi1>, %v: vector<4x1xf32>) {
  %c0 = arith.constant 0 : index
  %r = vector.maskedload %m[%c0, %c0], %on, %v : memref<4x4xf32, strided<[8, 2]>>, vector<4x1xi1>, vector<4x1xf32> into vector<4x1xf32>
  return
}

// -----
// case: a-load-has-no-more-axes-than-its-memref
// expect: refuted invalid-ir
func.func @f(%m: memref<f32>) {
  return
}
// after
func.func @f(%m: memref<f32>) {
  %r = vector.load %m[] : memref<f32>, vector<1xf32>
  return
}

// -----
// case: an-aligned-gather-from-a-tensor
// expect: refuted invalid-ir
// flags: --llvm 24
func.func @f(%t: tensor<4xf32>, %on: vector<4xi1>, %v: vector<4xf32>) {
  return
}
// after
func.func @f(%t: tensor<4xf32>, %on: vector<4xi1>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %at = vector.step : vector<4xindex>
  %r = vector.gather %t[%c0] [%at], %on, %v {alignment = 4} : tensor<4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----
// case: a-step-of-integers-is-new
// expect: refuted invalid-ir
// flags: --llvm 22
func.func @f() {
  return
}
// after
func.func @f() {
  %r = vector.step : vector<4xi32>
  return
}

// -----
// case: a-step-of-integers-without-a-release
// expect: proved
func.func @f() {
  return
}
// after
func.func @f() {
  %r = vector.step : vector<4xi32>
  return
}

// -----
// case: a-contraction-into-a-vector-of-no-axis-is-new
// expect: refuted invalid-ir
// flags: --llvm 22
func.func @f(%v: vector<4xf32>, %acc: vector<f32>) {
  return
}
// after
func.func @f(%v: vector<4xf32>, %acc: vector<f32>) {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %acc : vector<4xf32>, vector<4xf32> into vector<f32>
  return
}

// -----
// case: a-reduction-loop-along-one-operand
// expect: refuted invalid-ir
// flags: --llvm 24
func.func @f(%a: vector<4x2xf32>, %b: vector<4xf32>, %acc: vector<2xf32>) {
  return
}
// after
func.func @f(%a: vector<4x2xf32>, %b: vector<4xf32>, %acc: vector<2xf32>) {
  %r = vector.contract {indexing_maps = [affine_map<(k, n) -> (k, n)>, affine_map<(k, n) -> (k)>, affine_map<(k, n) -> (n)>], iterator_types = ["reduction", "reduction"]} %a, %b, %acc : vector<4x2xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----
// case: a-masked-read-of-a-freed-buffer
// expect: refuted undefined-behavior
func.func @f(%on: vector<4xi1>, %pad: f32) {
  return
}
// after
func.func @f(%on: vector<4xi1>, %pad: f32) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  memref.dealloc %m : memref<4xf32>
  %r = vector.transfer_read %m[%c0], %pad, %on : memref<4xf32>, vector<4xf32>
  return
}

// -----
// case: scatters-to-separate-rows-do-not-race
// expect: refuted value
// Were it taken to touch the whole buffer, before would be defined for one row only.
func.func @f(%on: vector<4xi1>, %v: vector<4xf32>, %n: index) -> tensor<?xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc(%n) : memref<?x4xf32>
  %at = arith.constant dense<[1, 1, 3, 0]> : vector<4xindex>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    vector.scatter %m[%i, %c0] [%at], %on, %v : memref<?x4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  }
  %r = tensor.generate %n {
  ^bb0(%x: index):
    tensor.yield %x : index
  } : tensor<?xindex>
  return %r : tensor<?xindex>
}
// after
func.func @f(%on: vector<4xi1>, %v: vector<4xf32>, %n: index) -> tensor<?xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloc(%n) : memref<?x4xf32>
  %at = arith.constant dense<[1, 1, 3, 0]> : vector<4xindex>
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    vector.scatter %m[%i, %c0] [%at], %on, %v : memref<?x4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  }
  %r = tensor.generate %n {
  ^bb0(%x: index):
    tensor.yield %c0 : index
  } : tensor<?xindex>
  return %r : tensor<?xindex>
}

// -----
// case: a-loop-of-scatters-may-be-parallel
// expect: proved
func.func @f(%on: vector<4xi1>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<4x4xf32>
  %at = arith.constant dense<[1, 1, 3, 0]> : vector<4xindex>
  scf.for %i = %c0 to %c3 step %c1 {
    vector.scatter %m[%i, %c0] [%at], %on, %v : memref<4x4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  }
  return
}
// after
func.func @f(%on: vector<4xi1>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<4x4xf32>
  %at = arith.constant dense<[1, 1, 3, 0]> : vector<4xindex>
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    vector.scatter %m[%i, %c0] [%at], %on, %v : memref<4x4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  }
  return
}

// -----
// case: scatters-that-reach-the-next-row-race
// expect: refuted undefined-behavior
func.func @f(%on: vector<4xi1>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<4x4xf32>
  %at = arith.constant dense<[1, 5, 3, 0]> : vector<4xindex>
  scf.for %i = %c0 to %c3 step %c1 {
    vector.scatter %m[%i, %c0] [%at], %on, %v : memref<4x4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  }
  return
}
// after
func.func @f(%on: vector<4xi1>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %m = memref.alloc() : memref<4x4xf32>
  %at = arith.constant dense<[1, 5, 3, 0]> : vector<4xindex>
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    vector.scatter %m[%i, %c0] [%at], %on, %v : memref<4x4xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  }
  return
}

// -----
// case: an-alignment-is-added-inside-a-mask
// expect: unsupported
// says: needs an alignment of 64
func.func @f(%base: memref<?xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.mask %on {
    vector.gather %base[%i] [%at], %on, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
// after
func.func @f(%base: memref<?xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.mask %on {
    vector.gather %base[%i] [%at], %on, %v {alignment = 64} : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

// -----
// case: an-alignment-inside-a-mask-is-assumed
// expect: proved
// says: each access has the alignment that it states
func.func @f(%base: memref<?xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.mask %on {
    vector.gather %base[%i] [%at], %on, %v {alignment = 64} : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}
// after
func.func @f(%base: memref<?xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.mask %on {
    vector.gather %base[%i] [%at], %on, %v : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  } : vector<4xi1> -> vector<4xf32>
  return %r : vector<4xf32>
}

// -----
// case: an-alignment-is-added-on-a-tensor
// expect: unsupported
// reversed: proved
// flags: --llvm 22
func.func @f(%base: tensor<?xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.gather %base[%i] [%at], %on, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}
// after
func.func @f(%base: tensor<?xf32>, %i: index, %at: vector<4xi32>, %on: vector<4xi1>, %v: vector<4xf32>) -> vector<4xf32> {
  %r = vector.gather %base[%i] [%at], %on, %v {alignment = 64} : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %r : vector<4xf32>
}

// -----
// case: a-masked-store-does-not-show-that-its-buffer-lives
// expect: refuted value
// Every lane may be off.
func.func @f(%frees: i1, %n: index, %v: vector<4xf32>) -> i1 {
  %zero = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  scf.if %frees {
    memref.dealloc %m : memref<4xf32>
  }
  %on = vector.create_mask %n : vector<4xi1>
  vector.maskedstore %m[%zero], %on, %v : memref<4xf32>, vector<4xi1>, vector<4xf32>
  return %frees : i1
}
// after
func.func @f(%frees: i1, %n: index, %v: vector<4xf32>) -> i1 {
  %no = arith.constant false
  return %no : i1
}

// -----
// case: a-lane-that-is-on-cannot-store-once-its-buffer-is-freed
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%frees: i1, %n: index, %v: vector<4xf32>) -> i1 {
  return %frees : i1
}
// after
func.func @f(%frees: i1, %n: index, %v: vector<4xf32>) -> i1 {
  %zero = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  scf.if %frees {
    memref.dealloc %m : memref<4xf32>
  }
  %on = vector.create_mask %n : vector<4xi1>
  vector.maskedstore %m[%zero], %on, %v : memref<4xf32>, vector<4xi1>, vector<4xf32>
  return %frees : i1
}

// -----
// case: a-masked-load-does-not-show-that-its-buffer-lives
// expect: refuted value
// Every lane may be off.
func.func @f(%frees: i1, %n: index, %v: vector<4xf32>) -> i1 {
  %zero = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  scf.if %frees {
    memref.dealloc %m : memref<4xf32>
  }
  %on = vector.create_mask %n : vector<4xi1>
  %r = vector.maskedload %m[%zero], %on, %v : memref<4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %frees : i1
}
// after
func.func @f(%frees: i1, %n: index, %v: vector<4xf32>) -> i1 {
  %no = arith.constant false
  return %no : i1
}

// -----
// case: a-lane-that-is-on-cannot-load-once-its-buffer-is-freed
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%frees: i1, %n: index, %v: vector<4xf32>) -> i1 {
  return %frees : i1
}
// after
func.func @f(%frees: i1, %n: index, %v: vector<4xf32>) -> i1 {
  %zero = arith.constant 0 : index
  %m = memref.alloc() : memref<4xf32>
  scf.if %frees {
    memref.dealloc %m : memref<4xf32>
  }
  %on = vector.create_mask %n : vector<4xi1>
  %r = vector.maskedload %m[%zero], %on, %v : memref<4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return %frees : i1
}

// -----
// case: a-scalable-constant-cannot-list-its-lanes
// expect: refuted invalid-ir
func.func @f() {
  return
}
// after
func.func @f() {
  %v = arith.constant dense<[1.0, 2.0]> : vector<[2]xf32>
  return
}

// -----
// case: an-empty-mask-with-a-scalar-passthru
// expect: unsupported
// says: does not have the lanes of its mask
// MLIR's verifier accepts this and the next five.
func.func @f(%m: vector<4xi1>, %x: f32, %p: f32) {
  return
}
// after
func.func @f(%m: vector<4xi1>, %x: f32, %p: f32) {
  %r = "vector.mask"(%m, %p) ({
    vector.yield %x : f32
  }) : (vector<4xi1>, f32) -> (f32)
  return
}

// -----
// case: an-empty-mask-with-a-tensor-passthru
// expect: unsupported
// says: does not have the lanes of its mask
func.func @f(%m: vector<4xi1>, %x: tensor<4xf32>, %p: tensor<4xf32>) {
  return
}
// after
func.func @f(%m: vector<4xi1>, %x: tensor<4xf32>, %p: tensor<4xf32>) {
  %r = "vector.mask"(%m, %p) ({
    vector.yield %x : tensor<4xf32>
  }) : (vector<4xi1>, tensor<4xf32>) -> (tensor<4xf32>)
  return
}

// -----
// case: an-empty-mask-with-a-passthru-of-other-lanes
// expect: unsupported
// says: does not have the lanes of its mask
func.func @f(%m: vector<4xi1>, %x: vector<[4]xf32>, %p: vector<[4]xf32>) {
  return
}
// after
func.func @f(%m: vector<4xi1>, %x: vector<[4]xf32>, %p: vector<[4]xf32>) {
  %r = "vector.mask"(%m, %p) ({
    vector.yield %x : vector<[4]xf32>
  }) : (vector<4xi1>, vector<[4]xf32>) -> (vector<[4]xf32>)
  return
}

// -----
// case: an-empty-mask-with-a-passthru-of-another-type
// expect: unsupported
// says: one result of the type of its passthru value
func.func @f(%m: vector<4xi1>, %x: vector<4xf32>, %p: vector<4xi32>) {
  return
}
// after
func.func @f(%m: vector<4xi1>, %x: vector<4xf32>, %p: vector<4xi32>) {
  %r = "vector.mask"(%m, %p) ({
    vector.yield %x : vector<4xf32>
  }) : (vector<4xi1>, vector<4xi32>) -> (vector<4xf32>)
  return
}

// -----
// case: an-empty-mask-with-a-passthru-and-two-results
// expect: unsupported
// says: one result of the type of its passthru value
func.func @f(%m: vector<4xi1>, %x: vector<4xf32>, %p: vector<4xf32>) {
  return
}
// after
func.func @f(%m: vector<4xi1>, %x: vector<4xf32>, %p: vector<4xf32>) {
  %r:2 = "vector.mask"(%m, %p) ({
    vector.yield %x, %x : vector<4xf32>, vector<4xf32>
  }) : (vector<4xi1>, vector<4xf32>) -> (vector<4xf32>, vector<4xf32>)
  return
}

// -----
// case: an-empty-mask-that-yields-another-type
// expect: unsupported
// says: differ in type from what it yields
func.func @f(%m: vector<4xi1>, %x: f32) {
  return
}
// after
func.func @f(%m: vector<4xi1>, %x: f32) {
  %r = "vector.mask"(%m) ({
    vector.yield %x : f32
  }) : (vector<4xi1>) -> (i32)
  return
}

// -----
// case: a-resource-is-no-scalable-splat
// expect: unsupported
func.func @f() {
  return
}
// after
func.func @f() {
  %v = arith.constant dense_resource<ones> : vector<[2]xi8>
  return
}
{-# dialect_resources: { builtin: { ones: "0x010000000101" } } #-}

// -----
// case: a-resource-may-fill-a-fixed-vector
// expect: proved
func.func @f() {
  return
}
// after
func.func @f() {
  %v = arith.constant dense_resource<ones> : vector<2xi8>
  return
}
{-# dialect_resources: { builtin: { ones: "0x010000000101" } } #-}

// -----
// case: spare-bits-spoil-a-scalable-splat
// expect: unsupported
func.func @f() {
  return
}
// after
func.func @f() {
  %v = arith.constant dense<"0x0111"> : vector<[2]xi4>
  return
}

// -----
// case: whole-bytes-make-a-scalable-splat
// expect: proved
func.func @f() {
  return
}
// after
func.func @f() {
  %v = arith.constant dense<"0x0101"> : vector<[2]xi8>
  return
}
