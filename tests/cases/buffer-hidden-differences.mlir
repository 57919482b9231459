// case: new-buffer-is-returned-from-the-stack
// expect: refuted value
// says: can no longer use the result
// No element is specified, but the caller may write the buffer.
func.func @f(%n: index) -> memref<?xi32> {
  %a = memref.alloc(%n) : memref<?xi32>
  return %a : memref<?xi32>
}
// after
func.func @f(%n: index) -> memref<?xi32> {
  %a = memref.alloca(%n) : memref<?xi32>
  return %a : memref<?xi32>
}
// -----
// case: new-buffer-is-freed-and-returned
// expect: refuted value
// says: has freed it
func.func @f(%n: index) -> memref<?xi32> {
  %a = memref.alloc(%n) : memref<?xi32>
  return %a : memref<?xi32>
}
// after
func.func @f(%n: index) -> memref<?xi32> {
  %a = memref.alloc(%n) : memref<?xi32>
  memref.dealloc %a : memref<?xi32>
  return %a : memref<?xi32>
}
// -----
// case: argument-with-unspecified-contents-is-freed
// expect: refuted value
// says: can no longer use the argument %a
func.func @f(%a: memref<4xi32>) {
  %t = memref.alloc() : memref<4xi32>
  memref.copy %t, %a : memref<4xi32> to memref<4xi32>
  return
}
// after
func.func @f(%a: memref<4xi32>) {
  memref.dealloc %a : memref<4xi32>
  return
}
// -----
// case: call-on-a-constant-is-dropped
// expect: unsupported
// says: read-only buffer
// The callee may only read it, so before need not be undefined.
memref.global "private" constant @g : memref<4xi32> = dense<[1,2,3,4]>
func.func private @e(memref<4xi32>)
func.func @f(%c: i1) {
  %g = memref.get_global @g : memref<4xi32>
  scf.if %c {
    func.call @e(%g) : (memref<4xi32>) -> ()
  }
  return
}
// after
memref.global "private" constant @g : memref<4xi32> = dense<[1,2,3,4]>
func.func private @e(memref<4xi32>)
func.func @f(%c: i1) {
  return
}
// -----
// case: constant-has-one-address
// expect: refuted value
memref.global "private" constant @g : memref<4xi32> = dense<[1,2,3,4]>
func.func @f() -> i1 {
  %g = memref.get_global @g : memref<4xi32>
  %h = memref.get_global @g : memref<4xi32>
  %p = memref.extract_aligned_pointer_as_index %g : memref<4xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %h : memref<4xi32> -> index
  %r = arith.cmpi eq, %p, %q : index
  return %r : i1
}
// after
memref.global "private" constant @g : memref<4xi32> = dense<[1,2,3,4]>
func.func @f() -> i1 {
  %r = arith.constant false
  return %r : i1
}
// -----
// case: pointers-of-arguments-differ-by-assumption
// expect: proved
// says: parts of one allocation
func.func @f(%a: memref<4xi32>, %b: memref<4xi32>) -> i1 {
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<4xi32> -> index
  %r = arith.cmpi eq, %p, %q : index
  return %r : i1
}
// after
func.func @f(%a: memref<4xi32>, %b: memref<4xi32>) -> i1 {
  %r = arith.constant false
  return %r : i1
}
// -----
// case: masked-read-of-a-view-that-is-longer-than-its-buffer
// expect: refuted undefined-behavior
// Only the lanes that are on need to lie in the buffer.
func.func @f(%a: memref<?xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %v = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [1] : memref<?xi32> to memref<4xi32>
  %n = memref.dim %a, %c0 : memref<?xi32>
  %m = vector.create_mask %n : vector<4xi1>
  %r = vector.transfer_read %v[%c0], %z, %m {in_bounds=[true]} : memref<4xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f(%a: memref<?xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %r = vector.transfer_read %a[%c0], %z {in_bounds=[true]} : memref<?xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
// -----
// case: masked-write-to-a-view-that-is-longer-than-its-buffer
// expect: refuted undefined-behavior
func.func @f(%a: memref<?xi32>, %x: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %v = memref.reinterpret_cast %a to offset: [0], sizes: [4], strides: [1] : memref<?xi32> to memref<4xi32>
  %n = memref.dim %a, %c0 : memref<?xi32>
  %m = vector.create_mask %n : vector<4xi1>
  vector.transfer_write %x, %v[%c0], %m {in_bounds=[true]} : vector<4xi32>, memref<4xi32>
  return
}
// after
func.func @f(%a: memref<?xi32>, %x: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %x, %a[%c0] {in_bounds=[true]} : vector<4xi32>, memref<?xi32>
  return
}
// -----
// case: initial-value-of-a-global-changes
// expect: unsupported
// says: initial value
memref.global "private" @g : memref<4xi32> = dense<[1,2,3,4]>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<4xi32>
  %r = memref.load %g[%c0] : memref<4xi32>
  return %r : i32
}
// after
memref.global "private" @g : memref<4xi32> = dense<[7,2,3,4]>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<4xi32>
  %r = memref.load %g[%c0] : memref<4xi32>
  return %r : i32
}
// -----
// case: load-moves-above-a-call-that-is-assumed-to-return
// expect: proved
// says: without a body returns
func.func private @abort()
func.func @f(%a: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %e = arith.cmpi eq, %n, %c0 : index
  scf.if %e {
    func.call @abort() : () -> ()
  }
  %r = memref.load %a[%c0] : memref<?xi32>
  return %r : i32
}
// after
func.func private @abort()
func.func @f(%a: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xi32>
  %e = arith.cmpi eq, %n, %c0 : index
  %r = memref.load %a[%c0] : memref<?xi32>
  scf.if %e {
    func.call @abort() : () -> ()
  }
  return %r : i32
}
// -----
// case: loop-carries-a-freed-buffer
// expect: unsupported
// says: is not freed
// Nothing uses the buffer, so before is defined.
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %a) -> memref<4xi32> {
    %t = memref.alloc() : memref<4xi32>
    memref.dealloc %t : memref<4xi32>
    scf.yield %t : memref<4xi32>
  }
  return %n : index
}
// after
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %r = arith.minsi %n, %c0 : index
  return %r : index
}
// -----
// case: loop-exchanges-a-view-that-overlaps-itself
// expect: unsupported
// says: exchanges a view
func.func @f(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0 : i32
  %o = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  %v = memref.reinterpret_cast %a to offset: [0], sizes: [2], strides: [%c0] : memref<4xi32> to memref<2xi32, strided<[?]>>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %v) -> memref<2xi32, strided<[?]>> {
    %t = memref.alloc() : memref<2xi32>
    %u = memref.cast %t : memref<2xi32> to memref<2xi32, strided<[?]>>
    scf.yield %u : memref<2xi32, strided<[?]>>
  }
  memref.store %z, %r[%c0] : memref<2xi32, strided<[?]>>
  memref.store %o, %r[%c1] : memref<2xi32, strided<[?]>>
  %x = memref.load %r[%c0] : memref<2xi32, strided<[?]>>
  return %x : i32
}
// after
func.func @f(%n: index) -> i32 {
  %z = arith.constant 0 : i32
  return %z : i32
}
// -----
// case: writable-tensor-outlives-its-freed-buffer
// expect: unsupported
// says: written or freed
func.func @f() -> tensor<4xi32> {
  %r = arith.constant dense<1> : tensor<4xi32>
  return %r : tensor<4xi32>
}
// after
func.func @f() -> tensor<4xi32> {
  %o = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%o : i32) outs(%a : memref<4xi32>)
  %r = bufferization.to_tensor %a restrict writable : memref<4xi32> to tensor<4xi32>
  memref.dealloc %a : memref<4xi32>
  return %r : tensor<4xi32>
}
// -----
// case: buffer-of-a-writable-tensor-is-overwritten
// expect: unsupported
// says: written or freed
func.func @f() -> tensor<4xi32> {
  %r = arith.constant dense<1> : tensor<4xi32>
  return %r : tensor<4xi32>
}
// after
func.func @f() -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %o = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%o : i32) outs(%a : memref<4xi32>)
  %r = bufferization.to_tensor %a restrict writable : memref<4xi32> to tensor<4xi32>
  memref.store %z, %a[%c0] : memref<4xi32>
  return %r : tensor<4xi32>
}
// -----
// case: tensor-outlives-its-stack-buffer
// expect: unsupported
// says: on the stack
func.func @f() -> tensor<4xi32> {
  %r = arith.constant dense<1> : tensor<4xi32>
  return %r : tensor<4xi32>
}
// after
func.func @f() -> tensor<4xi32> {
  %o = arith.constant 1 : i32
  %a = memref.alloca() : memref<4xi32>
  linalg.fill ins(%o : i32) outs(%a : memref<4xi32>)
  %r = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
// case: global-becomes-private
// expect: proved
// says: no other module uses the global @g
memref.global @g : memref<i32> = dense<1>
func.func @f(%x: i32) {
  %g = memref.get_global @g : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
// after
memref.global "private" @g : memref<i32> = dense<1>
func.func @f(%x: i32) {
  %g = memref.get_global @g : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
// -----
// case: constant-global-becomes-nested
// expect: proved
// says: which after makes nested
memref.global constant @g : memref<i32> = dense<1>
func.func @f() {
  %g = memref.get_global @g : memref<i32>
  return
}
// after
memref.global "nested" constant @g : memref<i32> = dense<1>
func.func @f() {
  %g = memref.get_global @g : memref<i32>
  return
}
// -----
// case: global-becomes-public
// expect: proved
// never says: other module
memref.global "private" @g : memref<i32> = dense<1>
func.func @f(%x: i32) {
  %g = memref.get_global @g : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
// after
memref.global @g : memref<i32> = dense<1>
func.func @f(%x: i32) {
  %g = memref.get_global @g : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
// -----
// case: public-global-becomes-constant
// expect: proved
// says: no other module writes the global @g
memref.global @g : memref<i32> = dense<1>
func.func @f() {
  %g = memref.get_global @g : memref<i32>
  return
}
// after
memref.global constant @g : memref<i32> = dense<1>
func.func @f() {
  %g = memref.get_global @g : memref<i32>
  return
}
// -----
// case: private-global-becomes-constant
// expect: proved
// never says: other module
memref.global "private" @g : memref<i32> = dense<1>
func.func @f() {
  %g = memref.get_global @g : memref<i32>
  return
}
// after
memref.global "private" constant @g : memref<i32> = dense<1>
func.func @f() {
  %g = memref.get_global @g : memref<i32>
  return
}
// -----
// case: global-becomes-a-declaration
// expect: proved
// says: another module defines the global @g
memref.global @g : memref<i32> = uninitialized
func.func @f(%x: i32) {
  %g = memref.get_global @g : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
// after
memref.global @g : memref<i32>
func.func @f(%x: i32) {
  %g = memref.get_global @g : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
// -----
// case: global-stays-a-declaration
// expect: proved
// never says: other module
memref.global @g : memref<i32>
func.func @f(%x: i32) {
  %g = memref.get_global @g : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
// after
memref.global @g : memref<i32>
func.func @f(%x: i32) {
  %g = memref.get_global @g : memref<i32>
  memref.store %x, %g[] : memref<i32>
  return
}
