// case: tensor-may-be-overwritten
// expect: proved
// reversed: unsupported
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.add ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%b : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) -> memref<?xi32> {
  linalg.add ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%a : memref<?xi32>)
  return %a : memref<?xi32>
}

// -----

// case: tensor-that-is-not-writable
// expect: refuted undefined-behavior
// says: read-only
func.func @f(%a: tensor<?xi32> {bufferization.writable = false}, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.add ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%b : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) -> memref<?xi32> {
  linalg.add ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%a : memref<?xi32>)
  return %a : memref<?xi32>
}

// -----

// case: buffer-of-a-tensor-argument-freed
// expect: refuted undefined-behavior
// says: belongs to the caller
func.func @f(%a: tensor<?xi32>) {
  return
}
// after
func.func @f(%a: memref<?xi32>) {
  memref.dealloc %a : memref<?xi32>
  return
}

// -----

// case: buffer-of-a-tensor-argument-freed-by-a-loop
// expect: refuted undefined-behavior
func.func @f(%a: tensor<?xi32>, %n: index) {
  return
}
// after
func.func @f(%a: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> (memref<?xi32>) {
    %size = memref.dim %x, %c0 : memref<?xi32>
    memref.dealloc %x : memref<?xi32>
    %b = memref.alloc(%size) : memref<?xi32>
    scf.yield %b : memref<?xi32>
  }
  return
}

// -----

// case: result-dropped
// expect: proved
// says: after leaves the result in %a
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.add ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%b : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) {
  linalg.add ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%a : memref<?xi32>)
  return
}

// -----

// case: result-dropped-and-wrong
// expect: refuted value
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.add ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%b : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) {
  linalg.mul ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%b : memref<?xi32>)
  return
}

// -----

// case: dropped-buffer-is-no-argument
// expect: unsupported
func.func @f(%a: memref<?xi32>) -> memref<?xi32> {
  %c1 = arith.constant 1 : index
  %t = memref.alloc(%c1) : memref<?xi32>
  return %t : memref<?xi32>
}
// after
func.func @f(%a: memref<?xi32>) {
  return
}

// -----

// case: out-parameter
// expect: proved
// says: which has that result's shape
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.add ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%b : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>, %out: memref<?xi32>) {
  linalg.add ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%out : memref<?xi32>)
  return
}

// -----

// case: out-parameter-not-written
// expect: refuted value
// says: nothing writes %out[0]
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.add ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%b : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>, %out: memref<?xi32>) {
  linalg.add ins(%a, %b : memref<?xi32>, memref<?xi32>) outs(%b : memref<?xi32>)
  return
}

// -----

// case: argument-added
// expect: unsupported
// reversed: unsupported
func.func @f(%a: memref<?xi32>) {
  return
}
// after
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) {
  return
}

// -----

// case: argument-of-another-shape
// expect: unsupported
func.func @f(%a: tensor<?xi32>) {
  return
}
// after
func.func @f(%a: memref<4xi32>) {
  return
}

// -----

// case: argument-of-another-layout
// expect: unsupported
func.func @f(%a: memref<?xi32>) {
  return
}
// after
func.func @f(%a: memref<?xi32, strided<[?], offset: ?>>) {
  return
}

// -----

// case: result-of-another-element
// expect: unsupported
func.func @f() -> tensor<i32> {
  %t = tensor.empty() : tensor<i32>
  return %t : tensor<i32>
}
// after
func.func @f() -> memref<f32> {
  %t = memref.alloc() : memref<f32>
  return %t : memref<f32>
}

// -----

// case: result-of-another-size
// expect: refuted shape
func.func @f(%n: index) -> tensor<?xi32> {
  %t = tensor.empty(%n) : tensor<?xi32>
  return %t : tensor<?xi32>
}
// after
func.func @f(%n: index) -> memref<?xi32> {
  %c1 = arith.constant 1 : index
  %t = memref.alloc(%c1) : memref<?xi32>
  return %t : memref<?xi32>
}

// -----

// case: buffer-of-an-argument-written
// expect: refuted undefined-behavior
// says: is read-only
func.func @f(%t: tensor<?xi32>) {
  return
}
// after
func.func @f(%t: tensor<?xi32>) {
  %k1 = arith.constant 1 : i32
  %m = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
  linalg.fill ins(%k1 : i32) outs(%m : memref<?xi32>)
  return
}

// -----

// case: buffer-of-a-writable-argument
// expect: proved
func.func @f(%t: tensor<?xi32> {bufferization.writable = true}) {
  return
}
// after
func.func @f(%t: tensor<?xi32> {bufferization.writable = true}) {
  %k1 = arith.constant 1 : i32
  %m = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
  linalg.fill ins(%k1 : i32) outs(%m : memref<?xi32>)
  return
}

// -----

// case: read-only-buffer-written
// expect: refuted undefined-behavior
func.func @f(%n: index) {
  return
}
// after
func.func @f(%n: index) {
  %k1 = arith.constant 1 : i32
  %t = tensor.empty() : tensor<i32>
  %m = bufferization.to_buffer %t read_only : tensor<i32> to memref<i32>
  memref.store %k1, %m[] : memref<i32>
  return
}

// -----

// case: tensor-used-after-its-buffer-is-written
// expect: unsupported
func.func @f(%t: tensor<?xi32> {bufferization.writable = true}) -> tensor<?xi32> {
  return %t : tensor<?xi32>
}
// after
func.func @f(%t: tensor<?xi32> {bufferization.writable = true}) -> tensor<?xi32> {
  %k1 = arith.constant 1 : i32
  %m = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
  linalg.fill ins(%k1 : i32) outs(%m : memref<?xi32>)
  return %t : tensor<?xi32>
}

// -----

// case: buffer-of-an-outer-tensor-written-in-a-loop
// expect: unsupported
func.func @f(%t: tensor<?xi32> {bufferization.writable = true}, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.for %i = %c0 to %n step %c1 {
    %m = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
    linalg.fill ins(%k1 : i32) outs(%m : memref<?xi32>)
  }
  return
}

// -----

// case: tensor-used-after-its-source-is-written
// expect: unsupported
func.func @f(%a: memref<?xi32>) -> tensor<?xi32> {
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %a : memref<?xi32> to tensor<?xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<?xi32>)
  return %t : tensor<?xi32>
}

// -----

// case: tensor-read-after-its-source-is-written
// expect: unsupported
func.func @f(%a: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %a : memref<?xi32> to tensor<?xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<?xi32>)
  %v = tensor.extract %t[%c0] : tensor<?xi32>
  return %v : i32
}

// -----

// case: tensor-used-after-its-source-is-freed
// expect: unsupported
func.func @f(%a: memref<?xi32>) -> tensor<?xi32> {
  %t = bufferization.to_tensor %a : memref<?xi32> to tensor<?xi32>
  memref.dealloc %a : memref<?xi32>
  return %t : tensor<?xi32>
}

// -----

// case: source-written-through-a-round-trip
// expect: unsupported
func.func @f(%a: memref<?xi32>) {
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %a : memref<?xi32> to tensor<?xi32>
  %m = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
  linalg.fill ins(%k1 : i32) outs(%m : memref<?xi32>)
  return
}

// -----

// case: round-trip-read-after-a-write
// expect: unsupported
func.func @f(%a: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %a : memref<?xi32> to tensor<?xi32>
  %m = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<?xi32>)
  %v = memref.load %m[%c0] : memref<?xi32>
  return %v : i32
}

// -----

// case: writable-source-may-be-reused
// expect: proved
func.func @f(%a: memref<?xi32>) -> tensor<?xi32> {
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %a restrict writable : memref<?xi32> to tensor<?xi32>
  %r = linalg.fill ins(%k1 : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: memref<?xi32>) -> tensor<?xi32> {
  %k1 = arith.constant 1 : i32
  linalg.fill ins(%k1 : i32) outs(%a : memref<?xi32>)
  %t = bufferization.to_tensor %a : memref<?xi32> to tensor<?xi32>
  return %t : tensor<?xi32>
}

// -----

// case: materialized
// expect: refuted value
func.func @f(%t: tensor<?xi32>, %a: memref<?xi32>) {
  bufferization.materialize_in_destination %t in writable %a : (tensor<?xi32>, memref<?xi32>) -> ()
  return
}
// after
func.func @f(%t: tensor<?xi32>, %a: memref<?xi32>) {
  return
}

// -----

// case: aliases-are-freed-once
// expect: proved
func.func @f(%c: i1) {
  return
}
// after
func.func @f(%c: i1) {
  %true = arith.constant true
  %a = memref.alloc() : memref<i32>
  %b = memref.cast %a : memref<i32> to memref<i32>
  bufferization.dealloc (%a, %b : memref<i32>, memref<i32>) if (%c, %true)
  return
}

// -----

// case: retained-buffer-stays
// expect: proved
func.func @f(%c: i1) -> i1 {
  return %c : i1
}
// after
func.func @f(%c: i1) -> i1 {
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<i32>
  %b = memref.cast %a : memref<i32> to memref<i32>
  %owned = bufferization.dealloc (%a : memref<i32>) if (%c) retain (%b : memref<i32>)
  memref.store %k1, %b[] : memref<i32>
  return %owned : i1
}

// -----

// case: owned-buffer-goes
// expect: refuted undefined-behavior
func.func @f(%c: i1) {
  return
}
// after
func.func @f(%c: i1) {
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<i32>
  %b = memref.cast %a : memref<i32> to memref<i32>
  bufferization.dealloc (%a : memref<i32>) if (%c)
  memref.store %k1, %b[] : memref<i32>
  return
}

// -----

// case: clone-is-another-buffer
// expect: refuted value
func.func @f(%a: memref<?xi32>) {
  %k1 = arith.constant 1 : i32
  linalg.fill ins(%k1 : i32) outs(%a : memref<?xi32>)
  return
}
// after
func.func @f(%a: memref<?xi32>) {
  %k1 = arith.constant 1 : i32
  %b = bufferization.clone %a : memref<?xi32> to memref<?xi32>
  linalg.fill ins(%k1 : i32) outs(%b : memref<?xi32>)
  return
}

// -----

// case: read-only-tensor-is-written-and-restored
// expect: refuted undefined-behavior
// The caller may pass a constant global.
func.func @f(%t: tensor<4xi32> {bufferization.writable = false}, %x: i32) {
  return
}
// after
func.func @f(%t: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %v = memref.load %t[%c0] : memref<4xi32>
  memref.store %x, %t[%c0] : memref<4xi32>
  memref.store %v, %t[%c0] : memref<4xi32>
  return
}
