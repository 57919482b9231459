// case: stride-of-an-exchanged-buffer
// expect: refuted value
// Both loops carry the same elements, but not in the same layout.
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xi32>
  %s = memref.cast %a : memref<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%p = %s) -> memref<4xi32, strided<[?], offset: ?>> {
    %b = memref.alloc() : memref<4xi32>
    %q = memref.cast %b : memref<4xi32> to memref<4xi32, strided<[?], offset: ?>>
    scf.yield %q : memref<4xi32, strided<[?], offset: ?>>
  }
  %base, %offset, %size, %stride = memref.extract_strided_metadata %r : memref<4xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  return %stride : index
}
// after
func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xi32, strided<[2]>>
  %s = memref.cast %a : memref<4xi32, strided<[2]>> to memref<4xi32, strided<[?], offset: ?>>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%p = %s) -> memref<4xi32, strided<[?], offset: ?>> {
    %b = memref.alloc() : memref<4xi32>
    %q = memref.cast %b : memref<4xi32> to memref<4xi32, strided<[?], offset: ?>>
    scf.yield %q : memref<4xi32, strided<[?], offset: ?>>
  }
  %base, %offset, %size, %stride = memref.extract_strided_metadata %r : memref<4xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  return %stride : index
}
// -----
// case: exchanged-buffer-is-cast-in-its-loop
// expect: refuted
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xi32>
  %s = memref.cast %a : memref<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%p = %s) -> memref<4xi32, strided<[?], offset: ?>> {
    %dense = memref.cast %p : memref<4xi32, strided<[?], offset: ?>> to memref<4xi32>
    %b = memref.alloc() : memref<4xi32>
    %q = memref.cast %b : memref<4xi32> to memref<4xi32, strided<[?], offset: ?>>
    scf.yield %q : memref<4xi32, strided<[?], offset: ?>>
  }
  return
}
// after
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xi32, strided<[2]>>
  %s = memref.cast %a : memref<4xi32, strided<[2]>> to memref<4xi32, strided<[?], offset: ?>>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%p = %s) -> memref<4xi32, strided<[?], offset: ?>> {
    %dense = memref.cast %p : memref<4xi32, strided<[?], offset: ?>> to memref<4xi32>
    %b = memref.alloc() : memref<4xi32>
    %q = memref.cast %b : memref<4xi32> to memref<4xi32, strided<[?], offset: ?>>
    scf.yield %q : memref<4xi32, strided<[?], offset: ?>>
  }
  return
}
// -----
// case: stride-after-a-round-trip
// expect: unknown
// -canonicalize makes these return 1 and 2.
func.func @f() -> index {
  %zero = arith.constant 0 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%zero : i32) outs(%a : memref<4xi32>)
  %t = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  %r = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %r : memref<4xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  return %stride : index
}
// after
func.func @f() -> index {
  %zero = arith.constant 0 : i32
  %a = memref.alloc() : memref<4xi32, strided<[2]>>
  linalg.fill ins(%zero : i32) outs(%a : memref<4xi32, strided<[2]>>)
  %t = bufferization.to_tensor %a restrict : memref<4xi32, strided<[2]>> to tensor<4xi32>
  %r = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %r : memref<4xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  return %stride : index
}
// -----
// case: argument-keeps-its-stride
// expect: proved
func.func @f(%t: tensor<4xi32>) -> index {
  %c0 = arith.constant 0 : index
  %r = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %r : memref<4xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  return %stride : index
}
// after
func.func @f(%t: tensor<4xi32>) -> index {
  %r = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %r : memref<4xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  return %stride : index
}
// -----
// case: out-parameter-is-also-returned
// expect: refuted
memref.global @g : memref<4xi32>
func.func @f() -> (memref<4xi32>, memref<4xi32>) {
  %g = memref.get_global @g : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  memref.copy %g, %b : memref<4xi32> to memref<4xi32>
  return %g, %b : memref<4xi32>, memref<4xi32>
}
// after
memref.global @g : memref<4xi32>
func.func @f(%out: memref<4xi32>) -> memref<4xi32> {
  %g = memref.get_global @g : memref<4xi32>
  memref.copy %g, %out : memref<4xi32> to memref<4xi32>
  return %out : memref<4xi32>
}
// -----
// case: argument-written-through-a-branch
// expect: unsupported
// says: may be used elsewhere
// -canonicalize makes this a write to the buffer of the argument.
func.func @f(%t: tensor<4xi32>, %c: i1, %n: index, %x: i32) -> tensor<4xi32> {
  return %t : tensor<4xi32>
}
// after
func.func @f(%t: tensor<4xi32>, %c: i1, %n: index, %x: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r = scf.if %c -> tensor<4xi32> {
    scf.yield %t : tensor<4xi32>
  } else {
    scf.yield %t : tensor<4xi32>
  }
  %m = bufferization.to_buffer %r : tensor<4xi32> to memref<4xi32>
  memref.store %x, %m[%c0] : memref<4xi32>
  return %t : tensor<4xi32>
}
// -----
// case: argument-written-as-a-carried-value
// expect: unsupported
// says: may be used elsewhere
func.func @f(%t: tensor<4xi32>, %c: i1, %n: index, %x: i32) -> tensor<4xi32> {
  return %t : tensor<4xi32>
}
// after
func.func @f(%t: tensor<4xi32>, %c: i1, %n: index, %x: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%p = %t) -> tensor<4xi32> {
    %m = bufferization.to_buffer %p : tensor<4xi32> to memref<4xi32>
    memref.store %x, %m[%c0] : memref<4xi32>
    %e = tensor.empty() : tensor<4xi32>
    scf.yield %e : tensor<4xi32>
  }
  return %t : tensor<4xi32>
}
// -----
// case: one-of-two-results-of-a-call-written
// expect: unsupported
// says: may be used elsewhere
func.func @f(%t: tensor<4xi32>, %c: i1, %n: index, %x: i32) -> tensor<4xi32> {
  return %t : tensor<4xi32>
}
// after
func.func private @twice(%x: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %t = tensor.splat %x : tensor<4xi32>
  return %t, %t : tensor<4xi32>, tensor<4xi32>
}
func.func @f(%t: tensor<4xi32>, %c: i1, %n: index, %x: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %r, %s = call @twice(%x) : (i32) -> (tensor<4xi32>, tensor<4xi32>)
  %m = bufferization.to_buffer %r : tensor<4xi32> to memref<4xi32>
  memref.store %x, %m[%c0] : memref<4xi32>
  return %t : tensor<4xi32>
}
// -----
// case: layout-mark-is-a-number
// expect: refuted invalid-ir
func.func @f(%t: tensor<4xi32>) {
  return
}
// after
func.func @f(%t: tensor<4xi32> {bufferization.buffer_layout = 3}) {
  return
}
// -----
// case: argument-has-the-mark-of-an-op
// expect: refuted invalid-ir
func.func @f(%t: tensor<4xi32>) {
  return
}
// after
func.func @f(%t: tensor<4xi32> {bufferization.manual_deallocation}) {
  return
}
// -----
// case: layout-mark-is-a-map
// expect: proved
func.func @f(%t: tensor<4xi32>) {
  return
}
// after
func.func @f(%t: tensor<4xi32> {bufferization.buffer_layout = affine_map<(i) -> (i)>}) {
  return
}
// -----
// case: callee-gets-noalias
// expect: proved
// says: each llvm.noalias holds
func.func private @h(%p: memref<i32>, %q: memref<i32>) {
  memref.copy %p, %q : memref<i32> to memref<i32>
  return
}
func.func @f(%a: memref<i32>) {
  call @h(%a, %a) : (memref<i32>, memref<i32>) -> ()
  return
}
// after
func.func private @h(%p: memref<i32> {llvm.noalias}, %q: memref<i32> {llvm.noalias}) {
  memref.copy %p, %q : memref<i32> to memref<i32>
  return
}
func.func @f(%a: memref<i32>) {
  call @h(%a, %a) : (memref<i32>, memref<i32>) -> ()
  return
}
// -----
// case: result-gets-noundef
// expect: proved
// says: each llvm.noundef holds
func.func @f(%x: i32) -> (i32) {
  return %x : i32
}
// after
func.func @f(%x: i32) -> (i32 {llvm.noundef}) {
  return %x : i32
}
// -----
// case: declaration-gets-readnone
// expect: proved
// says: each llvm.readnone holds
// never says: emit_c_interface holds
func.func private @e(memref<i32>) attributes {llvm.emit_c_interface}
func.func @f(%a: memref<i32>) {
  call @e(%a) : (memref<i32>) -> ()
  return
}
// after
func.func private @e(memref<i32>) attributes {llvm.emit_c_interface, llvm.readnone}
func.func @f(%a: memref<i32>) {
  call @e(%a) : (memref<i32>) -> ()
  return
}
// -----
// case: result-mark-names-no-dialect
// expect: refuted invalid-ir
func.func @f(%x: i32) -> (i32) {
  return %x : i32
}
// after
func.func @f(%x: i32) -> (i32 {mark}) {
  return %x : i32
}
// -----
// case: constant-tensor-may-have-the-pointer-of-a-global
// expect: unsupported
memref.global "private" constant @k : memref<4xi32> = dense<0> {alignment = 64 : i64}
func.func @f() -> i1 {
  %m = memref.get_global @k : memref<4xi32>
  %t = arith.constant dense<0> : tensor<4xi32>
  %e = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %x = memref.extract_aligned_pointer_as_index %m : memref<4xi32> -> index
  %y = memref.extract_aligned_pointer_as_index %e : memref<4xi32> -> index
  %r = arith.cmpi eq, %x, %y : index
  return %r : i1
}
// after
func.func @f() -> i1 {
  %r = arith.constant false
  return %r : i1
}
// -----
// case: global-may-have-the-pointer-of-a-constant-tensor
// expect: unsupported
memref.global "private" constant @k : memref<4xi32> = dense<0> {alignment = 64 : i64}
func.func @f() -> i1 {
  %m = memref.get_global @k : memref<4xi32>
  %t = arith.constant dense<0> : tensor<4xi32>
  %e = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %x = memref.extract_aligned_pointer_as_index %e : memref<4xi32> -> index
  %y = memref.extract_aligned_pointer_as_index %m : memref<4xi32> -> index
  %r = arith.cmpi eq, %x, %y : index
  return %r : i1
}
// after
func.func @f() -> i1 {
  %r = arith.constant false
  return %r : i1
}
// -----
// case: returned-buffer-of-a-tensor-is-assumed-read-only
// expect: proved
// says: the caller treats a result from to_buffer as read-only
func.func @f() -> memref<4xi32> {
  %z = arith.constant 0 : i32
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%z : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  return %m : memref<4xi32>
}
// after
memref.global "private" constant @k : memref<4xi32> = dense<0>
func.func @f() -> memref<4xi32> {
  %m = memref.get_global @k : memref<4xi32>
  return %m : memref<4xi32>
}
// -----
// case: pointer-of-a-tensor-argument-differs-by-assumption
// expect: proved
// says: no two arguments or globals are parts of one allocation
func.func @f(%t: tensor<4xi32>, %m: memref<4xi32>) -> i1 {
  %e = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %x = memref.extract_aligned_pointer_as_index %m : memref<4xi32> -> index
  %y = memref.extract_aligned_pointer_as_index %e : memref<4xi32> -> index
  %r = arith.cmpi eq, %x, %y : index
  return %r : i1
}
// after
func.func @f(%t: tensor<4xi32>, %m: memref<4xi32>) -> i1 {
  %r = arith.constant false
  return %r : i1
}
// -----
// case: tensor-argument-is-assumed-apart-from-a-memref-argument
// expect: proved
// says: the buffer of a tensor argument overlaps no other argument and no global
func.func @f(%t: tensor<4xi32>, %m: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %e = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %r = memref.load %e[%c0] : memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  return %r : i32
}
// after
func.func @f(%t: tensor<4xi32>, %m: memref<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %e = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  %r = memref.load %e[%c0] : memref<4xi32>
  return %r : i32
}
// -----
// case: tensor-argument-is-assumed-apart-from-a-global
// expect: proved
// says: the buffer of a tensor argument overlaps no other argument and no global
memref.global @g : memref<4xi32> = dense<0>
func.func @f(%t: tensor<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %e = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %m = memref.get_global @g : memref<4xi32>
  %r = memref.load %e[%c0] : memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  return %r : i32
}
// after
memref.global @g : memref<4xi32> = dense<0>
func.func @f(%t: tensor<4xi32>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %e = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %m = memref.get_global @g : memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  %r = memref.load %e[%c0] : memref<4xi32>
  return %r : i32
}
// -----
// case: tensor-argument-is-assumed-apart-from-another-tensor-argument
// expect: proved
// says: the buffer of a tensor argument overlaps no other argument and no global
func.func @f(%t: tensor<4xi32>, %u: tensor<4xi32> {bufferization.writable = true}, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %e = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %m = bufferization.to_buffer %u : tensor<4xi32> to memref<4xi32>
  %r = memref.load %e[%c0] : memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  return %r : i32
}
// after
func.func @f(%t: tensor<4xi32>, %u: tensor<4xi32> {bufferization.writable = true}, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %e = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %m = bufferization.to_buffer %u : tensor<4xi32> to memref<4xi32>
  memref.store %v, %m[%c0] : memref<4xi32>
  %r = memref.load %e[%c0] : memref<4xi32>
  return %r : i32
}

// -----

// case: rows-may-be-longer-than-their-stride
// expect: unknown
// reversed: unsupported
// says: its strides leave room
// With five columns, [0, 4] and [1, 0] have one address.
func.func @f(%t: tensor<?x?xi32>, %i: index, %j: index) -> i32 {
  %v = tensor.extract %t[%i, %j] : tensor<?x?xi32>
  return %v : i32
}
// after
func.func @f(%t: tensor<?x?xi32>, %i: index, %j: index) -> i32 {
  %m = bufferization.to_buffer %t read_only : tensor<?x?xi32> to memref<?x?xi32, strided<[4, 1]>>
  %v = memref.load %m[%i, %j] : memref<?x?xi32, strided<[4, 1]>>
  return %v : i32
}

// -----

// case: rows-of-a-slice-fit-their-stride
// expect: proved
// reversed: proved
func.func @f(%t: tensor<8x4xi32>, %r: index, %c: index, %i: index, %j: index) -> i32 {
  %s = tensor.extract_slice %t[0, 0] [%r, %c] [1, 1] : tensor<8x4xi32> to tensor<?x?xi32>
  %v = tensor.extract %s[%i, %j] : tensor<?x?xi32>
  return %v : i32
}
// after
func.func @f(%t: tensor<8x4xi32>, %r: index, %c: index, %i: index, %j: index) -> i32 {
  %s = tensor.extract_slice %t[0, 0] [%r, %c] [1, 1] : tensor<8x4xi32> to tensor<?x?xi32>
  %m = bufferization.to_buffer %s read_only : tensor<?x?xi32> to memref<?x?xi32, strided<[4, 1]>>
  %v = memref.load %m[%i, %j] : memref<?x?xi32, strided<[4, 1]>>
  return %v : i32
}

// -----

// case: rows-of-a-slice-exceed-their-stride-by-one
// expect: unknown
func.func @f(%t: tensor<8x4xi32>, %r: index, %c: index, %i: index, %j: index) -> i32 {
  %s = tensor.extract_slice %t[0, 0] [%r, %c] [1, 1] : tensor<8x4xi32> to tensor<?x?xi32>
  %v = tensor.extract %s[%i, %j] : tensor<?x?xi32>
  return %v : i32
}
// after
func.func @f(%t: tensor<8x4xi32>, %r: index, %c: index, %i: index, %j: index) -> i32 {
  %s = tensor.extract_slice %t[0, 0] [%r, %c] [1, 1] : tensor<8x4xi32> to tensor<?x?xi32>
  %m = bufferization.to_buffer %s read_only : tensor<?x?xi32> to memref<?x?xi32, strided<[3, 1]>>
  %v = memref.load %m[%i, %j] : memref<?x?xi32, strided<[3, 1]>>
  return %v : i32
}

// -----

// case: rows-of-a-tensor-argument-may-be-longer-than-their-stride
// expect: unknown
// says: its strides leave room
func.func @f(%t: tensor<?x?xi32>, %i: index, %j: index) -> i32 {
  %v = tensor.extract %t[%i, %j] : tensor<?x?xi32>
  return %v : i32
}
// after
func.func @f(%m: memref<?x?xi32, strided<[4, 1]>>, %i: index, %j: index) -> i32 {
  %v = memref.load %m[%i, %j] : memref<?x?xi32, strided<[4, 1]>>
  return %v : i32
}

// -----

// case: rows-of-an-out-parameter-may-be-longer-than-their-stride
// expect: unknown
// says: its strides leave room
func.func @f(%m: memref<?x?xi32>) -> memref<?x?xi32> {
  return %m : memref<?x?xi32>
}
// after
func.func @f(%m: memref<?x?xi32>, %out: memref<?x?xi32, strided<[4, 1]>>) {
  memref.copy %m, %out : memref<?x?xi32> to memref<?x?xi32, strided<[4, 1]>>
  return
}

// -----

// case: rows-of-an-out-parameter-fit-their-stride
// expect: proved
func.func @f(%m: memref<8x4xi32>, %r: index, %c: index) -> memref<?x?xi32, strided<[4, 1]>> {
  %s = memref.subview %m[0, 0] [%r, %c] [1, 1] : memref<8x4xi32> to memref<?x?xi32, strided<[4, 1]>>
  return %s : memref<?x?xi32, strided<[4, 1]>>
}
// after
func.func @f(%m: memref<8x4xi32>, %r: index, %c: index, %out: memref<?x?xi32, strided<[4, 1]>>) {
  %s = memref.subview %m[0, 0] [%r, %c] [1, 1] : memref<8x4xi32> to memref<?x?xi32, strided<[4, 1]>>
  memref.copy %s, %out : memref<?x?xi32, strided<[4, 1]>> to memref<?x?xi32, strided<[4, 1]>>
  return
}

// -----

// case: memref-argument-is-assumed-to-fit-its-stride
// expect: proved
func.func @f(%m: memref<?x?xi32, strided<[4, 1]>>, %i: index, %j: index) -> i32 {
  %v = memref.load %m[%i, %j] : memref<?x?xi32, strided<[4, 1]>>
  return %v : i32
}
