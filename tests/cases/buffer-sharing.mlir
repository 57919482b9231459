// case: constant-returned-for-its-copy
// expect: refuted value
// says: may write and free
// reversed: proved
memref.global "private" constant @g : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f() -> memref<4xi32> {
  %m = memref.get_global @g : memref<4xi32>
  %r = memref.alloc() : memref<4xi32>
  memref.copy %m, %r : memref<4xi32> to memref<4xi32>
  return %r : memref<4xi32>
}
// after
memref.global "private" constant @g : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f() -> memref<4xi32> {
  %m = memref.get_global @g : memref<4xi32>
  return %m : memref<4xi32>
}

// -----

// case: argument-returned-for-its-copy
// expect: refuted value
// says: may share its memory with the argument %m
func.func @f(%m: memref<4xi32>) -> memref<4xi32> {
  %r = memref.alloc() : memref<4xi32>
  memref.copy %m, %r : memref<4xi32> to memref<4xi32>
  return %r : memref<4xi32>
}
// after
func.func @f(%m: memref<4xi32>) -> memref<4xi32> {
  return %m : memref<4xi32>
}

// -----

// case: global-returned-for-its-copy
// expect: refuted value
memref.global "private" @g : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f() -> memref<4xi32> {
  %m = memref.get_global @g : memref<4xi32>
  %r = memref.alloc() : memref<4xi32>
  memref.copy %m, %r : memref<4xi32> to memref<4xi32>
  return %r : memref<4xi32>
}
// after
memref.global "private" @g : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f() -> memref<4xi32> {
  %m = memref.get_global @g : memref<4xi32>
  return %m : memref<4xi32>
}

// -----

// case: one-buffer-returned-for-two
// expect: refuted value
func.func @f() -> (memref<4xi32>, memref<4xi32>) {
  %k1 = arith.constant 1 : i32
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%m : memref<4xi32>)
  %r = memref.alloc() : memref<4xi32>
  memref.copy %m, %r : memref<4xi32> to memref<4xi32>
  return %m, %r : memref<4xi32>, memref<4xi32>
}
// after
func.func @f() -> (memref<4xi32>, memref<4xi32>) {
  %k1 = arith.constant 1 : i32
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%m : memref<4xi32>)
  return %m, %m : memref<4xi32>, memref<4xi32>
}

// -----

// case: result-shares-on-one-path
// expect: refuted value
func.func @f(%m: memref<4xi32>, %c: i1) -> memref<4xi32> {
  %r = memref.alloc() : memref<4xi32>
  memref.copy %m, %r : memref<4xi32> to memref<4xi32>
  return %r : memref<4xi32>
}
// after
func.func @f(%m: memref<4xi32>, %c: i1) -> memref<4xi32> {
  %r = memref.alloc() : memref<4xi32>
  memref.copy %m, %r : memref<4xi32> to memref<4xi32>
  %s = arith.select %c, %m, %r : memref<4xi32>
  return %s : memref<4xi32>
}

// -----

// case: copy-returned-for-the-argument
// expect: proved
// says: the caller does not count on a returned buffer
func.func @f(%m: memref<4xi32>) -> memref<4xi32> {
  return %m : memref<4xi32>
}
// after
func.func @f(%m: memref<4xi32>) -> memref<4xi32> {
  %r = memref.alloc() : memref<4xi32>
  memref.copy %m, %r : memref<4xi32> to memref<4xi32>
  return %r : memref<4xi32>
}

// -----

// case: argument-copied-to-an-out-parameter
// expect: proved
// says: the caller does not count on a returned buffer
func.func @f(%m: memref<4xi32>) -> memref<4xi32> {
  return %m : memref<4xi32>
}
// after
func.func @f(%m: memref<4xi32>, %out: memref<4xi32>) {
  memref.copy %m, %out : memref<4xi32> to memref<4xi32>
  return
}

// -----

// case: returned-argument-dropped-stays-shared
// expect: proved
// never says: the caller does not count on a returned buffer
func.func @f(%m: memref<4xi32>) -> memref<4xi32> {
  return %m : memref<4xi32>
}
// after
func.func @f(%m: memref<4xi32>) {
  return
}

// -----

// case: clone-of-a-freed-argument
// expect: proved
func.func @f(%m: memref<4xi32>) -> memref<4xi32> {
  %r = memref.alloc() : memref<4xi32>
  memref.copy %m, %r : memref<4xi32> to memref<4xi32>
  memref.dealloc %m : memref<4xi32>
  return %r : memref<4xi32>
}
// after
func.func @f(%m: memref<4xi32>) -> memref<4xi32> {
  return %m : memref<4xi32>
}

// -----

// case: tensor-results-share-a-constant
// expect: proved
memref.global "private" constant @g : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f() -> (tensor<4xi32>, tensor<4xi32>) {
  %t = arith.constant dense<[1,2,3,4]> : tensor<4xi32>
  return %t, %t : tensor<4xi32>, tensor<4xi32>
}
// after
memref.global "private" constant @g : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f() -> (memref<4xi32>, memref<4xi32>) {
  %m = memref.get_global @g : memref<4xi32>
  return %m, %m : memref<4xi32>, memref<4xi32>
}

// -----

// case: two-constants-become-one
// expect: proved
memref.global "private" constant @g : memref<4xi32> = dense<[1, 2, 3, 4]>
memref.global "private" constant @h : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f() -> (memref<4xi32>, memref<4xi32>) {
  %m = memref.get_global @g : memref<4xi32>
  %h = memref.get_global @h : memref<4xi32>
  return %m, %h : memref<4xi32>, memref<4xi32>
}
// after
memref.global "private" constant @g : memref<4xi32> = dense<[1, 2, 3, 4]>
memref.global "private" constant @h : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f() -> (memref<4xi32>, memref<4xi32>) {
  %m = memref.get_global @g : memref<4xi32>
  return %m, %m : memref<4xi32>, memref<4xi32>
}

// -----

// case: buffer-of-a-constant-becomes-a-global
// expect: proved
func.func @f() -> memref<4xi32> {
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %m = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  return %m : memref<4xi32>
}
// after
memref.global "private" constant @g : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f() -> memref<4xi32> {
  %m = memref.get_global @g : memref<4xi32>
  return %m : memref<4xi32>
}

// -----

// case: result-of-another-space
// expect: unsupported
func.func @f() -> memref<4xi32> {
  %m = memref.alloc() : memref<4xi32>
  return %m : memref<4xi32>
}
// after
func.func @f() -> memref<4xi32, 3> {
  %m = memref.alloc() : memref<4xi32, 3>
  return %m : memref<4xi32, 3>
}

// -----

// case: slice-used-after-its-buffer-is-written
// expect: unsupported
func.func @f(%m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %x = memref.load %m[%c0] : memref<4xi32>
  memref.store %k1, %m[%c0] : memref<4xi32>
  return %x : i32
}
// after
func.func @f(%m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %s = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  memref.store %k1, %m[%c0] : memref<4xi32>
  %x = tensor.extract %s[%c0] : tensor<2xi32>
  return %x : i32
}

// -----

// case: yielded-tensor-used-after-its-buffer-is-written
// expect: unsupported
func.func @f(%m: memref<4xi32>, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %x = memref.load %m[%c0] : memref<4xi32>
  memref.store %k1, %m[%c0] : memref<4xi32>
  return %x : i32
}
// after
func.func @f(%m: memref<4xi32>, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %s = scf.if %c -> tensor<4xi32> {
    scf.yield %t : tensor<4xi32>
  } else {
    scf.yield %t : tensor<4xi32>
  }
  memref.store %k1, %m[%c0] : memref<4xi32>
  %x = tensor.extract %s[%c0] : tensor<4xi32>
  return %x : i32
}

// -----

// case: tensor-of-a-branch-used-after-a-write
// expect: unsupported
func.func @f(%m: memref<4xi32>, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %x = memref.load %m[%c0] : memref<4xi32>
  memref.store %k1, %m[%c0] : memref<4xi32>
  return %x : i32
}
// after
func.func @f(%m: memref<4xi32>, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %s = scf.if %c -> tensor<4xi32> {
    %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
    scf.yield %t : tensor<4xi32>
  } else {
    %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
    scf.yield %t : tensor<4xi32>
  }
  memref.store %k1, %m[%c0] : memref<4xi32>
  %x = tensor.extract %s[%c0] : tensor<4xi32>
  return %x : i32
}

// -----

// case: carried-tensor-read-after-a-write
// expect: unsupported
func.func @f(%m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %x = memref.load %m[%c0] : memref<4xi32>
  memref.store %k1, %m[%c0] : memref<4xi32>
  return %x : i32
}
// after
func.func @f(%m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %r:2 = scf.for %i = %c0 to %c1 step %c1 iter_args(%u = %t, %y = %k0) -> (tensor<4xi32>, i32) {
    memref.store %k1, %m[%c0] : memref<4xi32>
    %x = tensor.extract %u[%c0] : tensor<4xi32>
    scf.yield %u, %x : tensor<4xi32>, i32
  }
  return %r#1 : i32
}

// -----

// case: tensor-through-two-round-trips
// expect: unsupported
func.func @f(%m: memref<4xi32>, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %x = memref.load %m[%c0] : memref<4xi32>
  memref.store %k1, %m[%c0] : memref<4xi32>
  return %x : i32
}
// after
func.func @f(%m: memref<4xi32>, %c: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %s = scf.if %c -> tensor<4xi32> {
    %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
    %b = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
    %u = bufferization.to_tensor %b restrict : memref<4xi32> to tensor<4xi32>
    scf.yield %u : tensor<4xi32>
  } else {
    %r = memref.alloc() : memref<4xi32>
    memref.copy %m, %r : memref<4xi32> to memref<4xi32>
    %u = bufferization.to_tensor %r restrict : memref<4xi32> to tensor<4xi32>
    scf.yield %u : tensor<4xi32>
  }
  memref.store %k1, %m[%c0] : memref<4xi32>
  %x = tensor.extract %s[%c0] : tensor<4xi32>
  return %x : i32
}

// -----

// case: source-written-through-a-cast
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %s = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %b = bufferization.to_buffer %s : tensor<?xi32> to memref<?xi32>
  memref.store %k1, %b[%c0] : memref<?xi32>
  return
}

// -----

// case: cast-outlives-its-freed-buffer
// expect: unsupported
func.func @f() -> tensor<?xi32> {
  %k1 = arith.constant 1 : i32
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%m : memref<4xi32>)
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %s = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  return %s : tensor<?xi32>
}
// after
func.func @f() -> tensor<?xi32> {
  %k1 = arith.constant 1 : i32
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%m : memref<4xi32>)
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %s = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  memref.dealloc %m : memref<4xi32>
  return %s : tensor<?xi32>
}

// -----

// case: cast-outlives-its-stack-buffer
// expect: unsupported
func.func @f() -> i32 {
  %k1 = arith.constant 1 : i32
  return %k1 : i32
}
// after
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %v = memref.alloca_scope -> tensor<?xi32> {
    %m = memref.alloca() : memref<4xi32>
    memref.store %k1, %m[%c0] : memref<4xi32>
    %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
    %w = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
    memref.alloca_scope.return %w : tensor<?xi32>
  }
  %x = tensor.extract %v[%c0] : tensor<?xi32>
  return %x : i32
}

// -----

// case: buffer-of-a-cast-argument-written
// expect: unsupported
func.func @f(%t: tensor<4xi32> {bufferization.writable = false}) {
  return
}
// after
func.func @f(%t: tensor<4xi32> {bufferization.writable = false}) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %s = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %b = bufferization.to_buffer %s : tensor<?xi32> to memref<?xi32>
  memref.store %k1, %b[%c0] : memref<?xi32>
  return
}

// -----

// case: loop-carries-a-buffer-and-its-tensor
// expect: unsupported
func.func @f(%n: index, %t: tensor<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %t[%c0] : tensor<4xi32>
  return %x : i32
}
// after
func.func @f(%n: index, %t: tensor<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%old = %a, %u = %t) -> (memref<4xi32>, tensor<4xi32>) {
    %m = memref.alloc() : memref<4xi32>
    bufferization.materialize_in_destination %u in writable %m : (tensor<4xi32>, memref<4xi32>) -> ()
    %v = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
    scf.yield %m, %v : memref<4xi32>, tensor<4xi32>
  }
  memref.store %k1, %r#0[%c0] : memref<4xi32>
  %x = tensor.extract %r#1[%c0] : tensor<4xi32>
  return %x : i32
}

// -----

// case: computed-tensor-outlives-its-input
// expect: proved
func.func @f(%m: memref<4xi32>) -> tensor<4xi32> {
  %a = memref.alloc() : memref<4xi32>
  memref.copy %m, %a : memref<4xi32> to memref<4xi32>
  %t = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  %e = tensor.empty() : tensor<4xi32>
  %r = linalg.add ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
// after
func.func @f(%m: memref<4xi32>) -> tensor<4xi32> {
  %a = memref.alloc() : memref<4xi32>
  memref.copy %m, %a : memref<4xi32> to memref<4xi32>
  %t = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  %e = tensor.empty() : tensor<4xi32>
  %r = linalg.add ins(%t, %t : tensor<4xi32>, tensor<4xi32>) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  memref.dealloc %a : memref<4xi32>
  return %r : tensor<4xi32>
}

// -----

// case: buffer-of-a-constant-freed
// expect: unknown
// reversed: unsupported
func.func @f() {
  return
}
// after
func.func @f() {
  %t = arith.constant dense<1> : tensor<4xi32>
  %b = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  memref.dealloc %b : memref<4xi32>
  return
}

// -----

// case: argument-becomes-writable
// expect: refuted undefined-behavior
func.func @f(%t: tensor<4xi32> {bufferization.writable = false}) {
  return
}
// after
func.func @f(%t: tensor<4xi32> {bufferization.writable = true}) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %b = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  memref.store %k1, %b[%c0] : memref<4xi32>
  return
}

// -----

// case: call-writes-the-lender
// expect: unsupported
func.func private @e(memref<4x4xi32> {bufferization.access = "read"}, memref<4x4xi32>)
func.func @f(%m: memref<4x4xi32>) {
  %b = memref.alloc() : memref<4x4xi32>
  memref.copy %m, %b : memref<4x4xi32> to memref<4x4xi32>
  func.call @e(%b, %m) : (memref<4x4xi32>, memref<4x4xi32>) -> ()
  return
}
// after
func.func private @e(memref<4x4xi32> {bufferization.access = "read"}, memref<4x4xi32>)
func.func @f(%m: memref<4x4xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<4x4xi32> to tensor<4x4xi32>
  %b = bufferization.to_buffer %t read_only : tensor<4x4xi32> to memref<4x4xi32>
  func.call @e(%b, %m) : (memref<4x4xi32>, memref<4x4xi32>) -> ()
  return
}

// -----

// case: call-gets-a-buffer-and-its-tensor
// expect: unsupported
func.func private @e(tensor<4x4xi32>, memref<4x4xi32>)
func.func @f(%m: memref<4x4xi32>) {
  %b = memref.alloc() : memref<4x4xi32>
  memref.copy %m, %b : memref<4x4xi32> to memref<4x4xi32>
  %t = bufferization.to_tensor %b restrict : memref<4x4xi32> to tensor<4x4xi32>
  func.call @e(%t, %m) : (tensor<4x4xi32>, memref<4x4xi32>) -> ()
  return
}
// after
func.func private @e(tensor<4x4xi32>, memref<4x4xi32>)
func.func @f(%m: memref<4x4xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<4x4xi32> to tensor<4x4xi32>
  func.call @e(%t, %m) : (tensor<4x4xi32>, memref<4x4xi32>) -> ()
  return
}

// -----

// case: loop-reads-a-round-trip
// expect: unsupported
func.func @f(%m: memref<4xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %b = memref.alloc() : memref<4xi32>
  memref.copy %m, %b : memref<4xi32> to memref<4xi32>
  %o = memref.alloc() : memref<4xi32>
  memref.copy %m, %o : memref<4xi32> to memref<4xi32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %b, %y = %o) -> (memref<4xi32>, memref<4xi32>) {
    scf.yield %y, %x : memref<4xi32>, memref<4xi32>
  }
  memref.store %k1, %m[%c0] : memref<4xi32>
  %e = memref.load %r#0[%c0] : memref<4xi32>
  return %e : i32
}
// after
func.func @f(%m: memref<4xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %b = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  %o = memref.alloc() : memref<4xi32>
  memref.copy %m, %o : memref<4xi32> to memref<4xi32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %b, %y = %o) -> (memref<4xi32>, memref<4xi32>) {
    scf.yield %y, %x : memref<4xi32>, memref<4xi32>
  }
  memref.store %k1, %m[%c0] : memref<4xi32>
  %e = memref.load %r#0[%c0] : memref<4xi32>
  return %e : i32
}

// -----

// case: exchanged-buffer-of-a-used-tensor-written
// expect: unsupported
func.func @f(%t: tensor<4xi32> {bufferization.writable = true}, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %e = tensor.extract %t[%c0] : tensor<4xi32>
  return %e : i32
}
// after
func.func @f(%t: tensor<4xi32> {bufferization.writable = true}, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %b = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  %o = memref.alloc() : memref<4xi32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%x = %b, %y = %o) -> (memref<4xi32>, memref<4xi32>) {
    scf.yield %y, %x : memref<4xi32>, memref<4xi32>
  }
  memref.store %k1, %r#0[%c0] : memref<4xi32>
  %e = tensor.extract %t[%c0] : tensor<4xi32>
  return %e : i32
}

// -----

// case: round-trip-outlives-its-stack-frame
// expect: unsupported
func.func @f() -> i32 {
  %k1 = arith.constant 1 : i32
  return %k1 : i32
}
// after
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %b = memref.alloca_scope -> memref<4xi32> {
    %a = memref.alloca() : memref<4xi32>
    linalg.fill ins(%k1 : i32) outs(%a : memref<4xi32>)
    %t = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
    %x = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
    memref.alloca_scope.return %x : memref<4xi32>
  }
  %e = memref.load %b[%c0] : memref<4xi32>
  return %e : i32
}
// -----
// case: view-of-a-round-trip-is-copied-into-its-source
// expect: unsupported
// says: may share through a tensor
// Once lowered, %b is %m, so 1 2 3 4 becomes 1 1 1 1 and not 1 1 2 3.
func.func @f(%m: memref<4xi32>) {
  %b = memref.alloc() : memref<4xi32>
  memref.copy %m, %b : memref<4xi32> to memref<4xi32>
  %low = memref.subview %b[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %high = memref.subview %m[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  linalg.copy ins(%low : memref<3xi32, strided<[1]>>) outs(%high : memref<3xi32, strided<[1], offset: 1>>)
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %b = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %low = memref.subview %b[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %high = memref.subview %m[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  linalg.copy ins(%low : memref<3xi32, strided<[1]>>) outs(%high : memref<3xi32, strided<[1], offset: 1>>)
  return
}
// -----
// case: view-of-a-round-trip-is-written-beside-its-source
// expect: unsupported
// says: may share through a tensor
func.func @f(%x: i32, %y: i32) -> i32 {
  %m = memref.alloc() : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  %low = memref.subview %b[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %high = memref.subview %m[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%low, %high : memref<3xi32, strided<[1]>>, memref<3xi32, strided<[1], offset: 1>>) {
  ^bb0(%unused: i32, %old: i32):
    linalg.yield %x, %y : i32, i32
  }
  %c1 = arith.constant 1 : index
  %r = memref.load %m[%c1] : memref<4xi32>
  return %r : i32
}
// after
func.func @f(%x: i32, %y: i32) -> i32 {
  %m = memref.alloc() : memref<4xi32>
  %t = bufferization.to_tensor %m restrict writable : memref<4xi32> to tensor<4xi32>
  %b = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  %low = memref.subview %b[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %high = memref.subview %m[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%low, %high : memref<3xi32, strided<[1]>>, memref<3xi32, strided<[1], offset: 1>>) {
  ^bb0(%unused: i32, %old: i32):
    linalg.yield %x, %y : i32, i32
  }
  %c1 = arith.constant 1 : index
  %r = memref.load %m[%c1] : memref<4xi32>
  return %r : i32
}
// -----
// case: view-of-a-round-trip-is-copied-elsewhere
// expect: proved
func.func @f(%m: memref<4xi32>, %other: memref<4xi32>) {
  %b = memref.alloc() : memref<4xi32>
  memref.copy %m, %b : memref<4xi32> to memref<4xi32>
  %low = memref.subview %b[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %high = memref.subview %other[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  linalg.copy ins(%low : memref<3xi32, strided<[1]>>) outs(%high : memref<3xi32, strided<[1], offset: 1>>)
  return
}
// after
func.func @f(%m: memref<4xi32>, %other: memref<4xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %b = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %low = memref.subview %b[0] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1]>>
  %high = memref.subview %other[1] [3] [1] : memref<4xi32> to memref<3xi32, strided<[1], offset: 1>>
  linalg.copy ins(%low : memref<3xi32, strided<[1]>>) outs(%high : memref<3xi32, strided<[1], offset: 1>>)
  return
}
// -----
// case: call-may-return-a-borrowed-tensor
// expect: unsupported
// says: may have been written or freed
func.func private @pass(tensor<4xi32>) -> tensor<4xi32>
func.func @f(%m: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %r = call @pass(%t) : (tensor<4xi32>) -> tensor<4xi32>
  %v = tensor.extract %r[%c0] : tensor<4xi32>
  memref.store %x, %m[%c0] : memref<4xi32>
  return %v : i32
}
// after
func.func private @pass(tensor<4xi32>) -> tensor<4xi32>
func.func @f(%m: memref<4xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %r = call @pass(%t) : (tensor<4xi32>) -> tensor<4xi32>
  memref.store %x, %m[%c0] : memref<4xi32>
  %v = tensor.extract %r[%c0] : tensor<4xi32>
  return %v : i32
}
// -----
// case: callee-returns-a-read-only-tensor-that-is-updated
// expect: unsupported
// says: once a loop or a call yields it
func.func @f(%m: memref<4xi32>, %i: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %k = arith.constant 7 : i32
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %u = tensor.insert %k into %t[%c0] : tensor<4xi32>
  %y = tensor.extract %u[%i] : tensor<4xi32>
  %x = memref.load %m[%c0] : memref<4xi32>
  return %x, %y : i32, i32
}
// after
func.func private @g(%m: memref<4xi32>) -> tensor<4xi32> {
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  return %t : tensor<4xi32>
}
func.func @f(%m: memref<4xi32>, %i: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %k = arith.constant 7 : i32
  %t = func.call @g(%m) : (memref<4xi32>) -> tensor<4xi32>
  %u = tensor.insert %k into %t[%c0] : tensor<4xi32>
  %y = tensor.extract %u[%i] : tensor<4xi32>
  %x = memref.load %m[%c0] : memref<4xi32>
  return %x, %y : i32, i32
}
// -----
// case: callee-returns-a-buffer-and-its-updated-tensor
// expect: unsupported
// says: once a loop or a call yields it
func.func @f(%v: i32) -> (i32) {
  return %v : i32
}
// after
func.func private @g(%k: i32) -> (tensor<4xi32>, memref<4xi32>) {
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k : i32) outs(%m : memref<4xi32>)
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  return %t, %m : tensor<4xi32>, memref<4xi32>
}
func.func @f(%v: i32) -> (i32) {
  %c0 = arith.constant 0 : index
  %k = arith.constant 7 : i32
  %t, %m = func.call @g(%v) : (i32) -> (tensor<4xi32>, memref<4xi32>)
  %u = tensor.insert %k into %t[%c0] : tensor<4xi32>
  %x = memref.load %m[%c0] : memref<4xi32>
  return %x : i32
}
// -----
// case: callee-returns-two-tensors-of-one-buffer
// expect: unsupported
// says: once a loop or a call yields it
func.func @f(%v: i32) -> (i32) {
  return %v : i32
}
// after
func.func private @g(%k: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k : i32) outs(%m : memref<4xi32>)
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %s = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  return %t, %s : tensor<4xi32>, tensor<4xi32>
}
func.func @f(%v: i32) -> (i32) {
  %c0 = arith.constant 0 : index
  %k = arith.constant 7 : i32
  %t, %s = func.call @g(%v) : (i32) -> (tensor<4xi32>, tensor<4xi32>)
  %u = tensor.insert %k into %t[%c0] : tensor<4xi32>
  %x = tensor.extract %s[%c0] : tensor<4xi32>
  return %x : i32
}
// -----
// case: callee-returns-the-tensor-of-its-own-buffer
// expect: proved
func.func @f(%v: i32) -> (i32) {
  return %v : i32
}
// after
func.func private @g(%k: i32) -> tensor<4xi32> {
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k : i32) outs(%m : memref<4xi32>)
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  return %t : tensor<4xi32>
}
func.func @f(%v: i32) -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = arith.constant 7 : i32
  %t = func.call @g(%v) : (i32) -> tensor<4xi32>
  %u = tensor.insert %k into %t[%c0] : tensor<4xi32>
  %x = tensor.extract %u[%c1] : tensor<4xi32>
  return %x : i32
}
// -----
// case: loop-yields-a-read-only-tensor-that-is-updated
// expect: unsupported
// says: once a loop or a call yields it
func.func @f(%m: memref<4xi32>, %t: tensor<4xi32> {bufferization.writable = true}) -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %k = arith.constant 7 : i32
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t) -> (tensor<4xi32>) {
    %n = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
    scf.yield %n : tensor<4xi32>
  }
  return %k : i32
}
// after
func.func @f(%m: memref<4xi32>, %t: tensor<4xi32> {bufferization.writable = true}) -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %k = arith.constant 7 : i32
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t) -> (tensor<4xi32>) {
    %n = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
    scf.yield %n : tensor<4xi32>
  }
  %u = tensor.insert %k into %r[%c0] : tensor<4xi32>
  return %k : i32
}
// -----
// case: loop-carries-a-round-trip-of-a-refilled-tensor
// expect: unsupported
// says: once a loop or a call yields it
func.func @f(%m: memref<4xi32>, %t: tensor<4xi32> {bufferization.writable = true}) -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %e = tensor.empty() : tensor<4xi32>
  %z = arith.constant 0 : i32
  %r, %x = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t, %s = %z) -> (tensor<4xi32>, i32) {
    %v = arith.index_cast %i : index to i32
    %n = linalg.fill ins(%v : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
    %p = tensor.extract %a[%c0] : tensor<4xi32>
    scf.yield %n, %p : tensor<4xi32>, i32
  }
  return %x : i32
}
// after
func.func @f(%m: memref<4xi32>, %t: tensor<4xi32> {bufferization.writable = true}) -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %e = tensor.empty() : tensor<4xi32>
  %z = arith.constant 0 : i32
  %r, %x = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t, %s = %z) -> (tensor<4xi32>, i32) {
    %v = arith.index_cast %i : index to i32
    %n = linalg.fill ins(%v : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
    %p = tensor.extract %a[%c0] : tensor<4xi32>
    %b = bufferization.to_buffer %n read_only : tensor<4xi32> to memref<4xi32>
    %q = bufferization.to_tensor %b restrict : memref<4xi32> to tensor<4xi32>
    scf.yield %q, %p : tensor<4xi32>, i32
  }
  return %x : i32
}
// -----
// case: call-may-return-the-tensor-of-its-buffer
// expect: unsupported
// says: the tensor that it returns may be in a buffer
func.func private @e(memref<4xi32>) -> tensor<4xi32>
func.func @f(%m: memref<4xi32>) -> (i32) {
  %c0 = arith.constant 0 : index
  %k = arith.constant 7 : i32
  %t = func.call @e(%m) : (memref<4xi32>) -> tensor<4xi32>
  %x = tensor.extract %t[%c0] : tensor<4xi32>
  memref.store %k, %m[%c0] : memref<4xi32>
  return %x : i32
}
// after
func.func private @e(memref<4xi32>) -> tensor<4xi32>
func.func @f(%m: memref<4xi32>) -> (i32) {
  %c0 = arith.constant 0 : index
  %k = arith.constant 7 : i32
  %t = func.call @e(%m) : (memref<4xi32>) -> tensor<4xi32>
  memref.store %k, %m[%c0] : memref<4xi32>
  %x = tensor.extract %t[%c0] : tensor<4xi32>
  return %x : i32
}
// -----
// case: call-may-return-the-tensor-of-a-global
// expect: unsupported
// says: the tensor that it returns may be in a buffer
memref.global @g : memref<4xi32>
func.func private @e() -> tensor<4xi32>
func.func @f() -> (i32) {
  %c0 = arith.constant 0 : index
  %k = arith.constant 7 : i32
  %m = memref.get_global @g : memref<4xi32>
  %t = func.call @e() : () -> tensor<4xi32>
  %x = tensor.extract %t[%c0] : tensor<4xi32>
  memref.store %k, %m[%c0] : memref<4xi32>
  return %x : i32
}
// after
memref.global @g : memref<4xi32>
func.func private @e() -> tensor<4xi32>
func.func @f() -> (i32) {
  %c0 = arith.constant 0 : index
  %k = arith.constant 7 : i32
  %m = memref.get_global @g : memref<4xi32>
  %t = func.call @e() : () -> tensor<4xi32>
  memref.store %k, %m[%c0] : memref<4xi32>
  %x = tensor.extract %t[%c0] : tensor<4xi32>
  return %x : i32
}
// -----
// case: pure-call-may-update-its-operand
// expect: unsupported
// says: may have been updated in place
func.func private @p(tensor<4xi32>) -> tensor<4xi32> attributes {nosideeffects}
func.func @f(%t: tensor<4xi32> {bufferization.writable = true}, %s: tensor<4xi32>) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %b = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %x = memref.load %b[%c0] : memref<4xi32>
  %u = func.call @p(%t) : (tensor<4xi32>) -> tensor<4xi32>
  return %x, %u : i32, tensor<4xi32>
}
// after
func.func private @p(tensor<4xi32>) -> tensor<4xi32> attributes {nosideeffects}
func.func @f(%t: tensor<4xi32> {bufferization.writable = true}, %s: tensor<4xi32>) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %b = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %u = func.call @p(%t) : (tensor<4xi32>) -> tensor<4xi32>
  %x = memref.load %b[%c0] : memref<4xi32>
  return %x, %u : i32, tensor<4xi32>
}
// -----
// case: gather-may-update-its-output
// expect: unsupported
// says: may have been updated in place
func.func @f(%t: tensor<4xi32> {bufferization.writable = true}, %s: tensor<4xi32>, %j: tensor<4xi32>) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %b = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %x = memref.load %b[%c0] : memref<4xi32>
  %u = iree_linalg_ext.gather dimension_map = [0] ins(%s, %j : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  return %x, %u : i32, tensor<4xi32>
}
// after
func.func @f(%t: tensor<4xi32> {bufferization.writable = true}, %s: tensor<4xi32>, %j: tensor<4xi32>) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %b = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %u = iree_linalg_ext.gather dimension_map = [0] ins(%s, %j : tensor<4xi32>, tensor<4xi32>) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %x = memref.load %b[%c0] : memref<4xi32>
  return %x, %u : i32, tensor<4xi32>
}
// -----
// case: loop-yields-the-tensor-of-the-buffer-that-it-carries
// expect: proved
func.func @f(%m: memref<4xi32>, %t: tensor<4xi32> {bufferization.writable = true}) -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %e = tensor.empty() : tensor<4xi32>
  %z = arith.constant 0 : i32
  %r, %x = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t, %s = %z) -> (tensor<4xi32>, i32) {
    %v = arith.index_cast %i : index to i32
    %p = tensor.extract %a[%c0] : tensor<4xi32>
    %q = tensor.insert %v into %a[%c0] : tensor<4xi32>
    scf.yield %q, %p : tensor<4xi32>, i32
  }
  return %x : i32
}
// after
func.func @f(%m: memref<4xi32>, %t: tensor<4xi32> {bufferization.writable = true}) -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %e = tensor.empty() : tensor<4xi32>
  %z = arith.constant 0 : i32
  %r, %x = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %t, %s = %z) -> (tensor<4xi32>, i32) {
    %v = arith.index_cast %i : index to i32
    %b = bufferization.to_buffer %a : tensor<4xi32> to memref<4xi32>
    %p = memref.load %b[%c0] : memref<4xi32>
    memref.store %v, %b[%c0] : memref<4xi32>
    %q = bufferization.to_tensor %b restrict : memref<4xi32> to tensor<4xi32>
    scf.yield %q, %p : tensor<4xi32>, i32
  }
  return %x : i32
}
// -----
// case: call-is-assumed-not-to-free
// expect: proved
// says: frees no buffer
func.func private @e(memref<4xi32>)
func.func @f() -> (i32) {
  %k = arith.constant 7 : i32
  %m = memref.alloc() : memref<4xi32>
  func.call @e(%m) : (memref<4xi32>) -> ()
  return %k : i32
}
// after
func.func private @e(memref<4xi32>)
func.func @f() -> (i32) {
  %k = arith.constant 7 : i32
  %m = memref.alloca() : memref<4xi32>
  func.call @e(%m) : (memref<4xi32>) -> ()
  return %k : i32
}
// -----
// case: constant-with-another-layout
// expect: unsupported
// says: lies in its layout
func.func @f() -> (i32) {
  %k = arith.constant 7 : i32
  return %k : i32
}
// after
memref.global "private" constant @g : memref<2x2xi32, strided<[1, 2]>> = dense<[[1, 7], [3, 4]]>
func.func @f() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.get_global @g : memref<2x2xi32, strided<[1, 2]>>
  %x = memref.load %m[%c0, %c1] : memref<2x2xi32, strided<[1, 2]>>
  return %x : i32
}
// -----
// case: constant-with-the-identity-spelled-out
// expect: proved
func.func @f() -> (i32) {
  %k = arith.constant 7 : i32
  return %k : i32
}
// after
memref.global "private" constant @g : memref<2x2xi32, strided<[2, 1]>> = dense<[[1, 7], [3, 4]]>
func.func @f() -> (i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.get_global @g : memref<2x2xi32, strided<[2, 1]>>
  %x = memref.load %m[%c0, %c1] : memref<2x2xi32, strided<[2, 1]>>
  return %x : i32
}
// -----
// case: a-tensor-of-a-buffer-is-taken-for-a-copy
// expect: proved
// says: no write shows through the memory that a tensor shares with a buffer
func.func @f(%m: memref<4xf32>, %i: index) -> f32 {
  %t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %x = tensor.extract %t[%i] : tensor<4xf32>
  return %x : f32
}
// after
func.func @f(%m: memref<4xf32>, %i: index) -> f32 {
  %x = memref.load %m[%i] : memref<4xf32>
  return %x : f32
}
// -----
// case: conversions-at-the-edge-need-no-assumption
// expect: proved
// never says: no write shows through
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  return %t : tensor<4xf32>
}
// after
func.func @f(%t: tensor<4xf32>) -> tensor<4xf32> {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %copy = memref.alloc() : memref<4xf32>
  memref.copy %m, %copy : memref<4xf32> to memref<4xf32>
  %r = bufferization.to_tensor %copy : memref<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
// -----
// case: a-converted-argument-is-also-read
// expect: proved
// says: no write shows through
func.func @f(%t: tensor<4xf32>, %i: index) -> (f32, f32) {
  %x = tensor.extract %t[%i] : tensor<4xf32>
  return %x, %x : f32, f32
}
// after
func.func @f(%t: tensor<4xf32>, %i: index) -> (f32, f32) {
  %m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %x = tensor.extract %t[%i] : tensor<4xf32>
  %y = memref.load %m[%i] : memref<4xf32>
  return %x, %y : f32, f32
}
