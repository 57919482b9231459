// case: pointer-across-a-loop
// expect: unsupported
func.func @f(%n: index) -> i1 {
  %false = arith.constant false
  return %false : i1
}
// after
func.func @f(%n: index) -> i1 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xi32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xi32> -> index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> memref<4xi32> {
    %b = memref.alloc() : memref<4xi32>
    scf.yield %b : memref<4xi32>
  }
  %q = memref.extract_aligned_pointer_as_index %r : memref<4xi32> -> index
  %e = arith.cmpi eq, %p, %q : index
  return %e : i1
}

// -----

// case: pointer-of-a-typed-view
// expect: unsupported
func.func @f() -> i1 {
  %true = arith.constant true
  return %true : i1
}
// after
func.func @f() -> i1 {
  %c16 = arith.constant 16 : index
  %a = memref.alloc() : memref<64xi8>
  %v = memref.view %a[%c16][] : memref<64xi8> to memref<4xi32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<64xi8> -> index
  %q = memref.extract_aligned_pointer_as_index %v : memref<4xi32> -> index
  %e = arith.cmpi eq, %p, %q : index
  return %e : i1
}

// -----

// case: pointer-after-a-round-trip
// expect: unsupported
func.func @f(%m: memref<4xi32>) -> i1 {
  %false = arith.constant false
  return %false : i1
}
// after
func.func @f(%m: memref<4xi32>) -> i1 {
  %t = bufferization.to_tensor %m restrict : memref<4xi32> to tensor<4xi32>
  %b = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  %p = memref.extract_aligned_pointer_as_index %m : memref<4xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<4xi32> -> index
  %e = arith.cmpi eq, %p, %q : index
  return %e : i1
}

// -----

// case: two-tensors-one-pointer
// expect: unsupported
func.func @f(%t: tensor<4xi32>) -> i1 {
  %false = arith.constant false
  return %false : i1
}
// after
func.func @f(%t: tensor<4xi32>) -> i1 {
  %a = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %b = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<4xi32> -> index
  %e = arith.cmpi eq, %p, %q : index
  return %e : i1
}

// -----

// case: argument-overlaps-itself
// expect: unsupported
func.func @f(%m: memref<4xi32, strided<[0]>>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  memref.store %k1, %m[%c0] : memref<4xi32, strided<[0]>>
  %v = memref.load %m[%c1] : memref<4xi32, strided<[0]>>
  return %v : i32
}
// after
func.func @f(%m: memref<4xi32, strided<[0]>>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %v = memref.load %m[%c1] : memref<4xi32, strided<[0]>>
  memref.store %k1, %m[%c0] : memref<4xi32, strided<[0]>>
  return %v : i32
}

// -----

// case: argument-with-overlapping-rows
// expect: unsupported
func.func @f(%m: memref<2x2xi32, strided<[1, 1]>>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  memref.store %k1, %m[%c0, %c1] : memref<2x2xi32, strided<[1, 1]>>
  %v = memref.load %m[%c1, %c0] : memref<2x2xi32, strided<[1, 1]>>
  return %v : i32
}
// after
func.func @f(%m: memref<2x2xi32, strided<[1, 1]>>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %v = memref.load %m[%c1, %c0] : memref<2x2xi32, strided<[1, 1]>>
  memref.store %k1, %m[%c0, %c1] : memref<2x2xi32, strided<[1, 1]>>
  return %v : i32
}

// -----

// case: two-outputs-in-one-buffer
// expect: unsupported
func.func @f(%m: memref<4x4xi32>) {
  %k1 = arith.constant 1 : i32
  %k2 = arith.constant 2 : i32
  linalg.generic {indexing_maps = [affine_map<(i) -> (i, 0)>, affine_map<(i) -> (i, 1)>], iterator_types = ["parallel"]}  outs(%m, %m : memref<4x4xi32>, memref<4x4xi32>) {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %k1, %k2 : i32, i32
  }
  return
}
// after
func.func @f(%m: memref<4x4xi32>) {
  %k2 = arith.constant 2 : i32
  linalg.generic {indexing_maps = [affine_map<(i) -> (i, 1)>], iterator_types = ["parallel"]}  outs(%m : memref<4x4xi32>) {
  ^bb0(%b: i32):
    linalg.yield %k2 : i32
  }
  return
}

// -----

// case: column-read-is-no-race
// expect: unsupported
func.func @f(%m: memref<?x?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %s = memref.alloca() : memref<i32>
    memref.store %k0, %s[] : memref<i32>
    linalg.generic {indexing_maps = [affine_map<(k) -> (k, 0)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} ins(%m : memref<?x?xi32>) outs(%s : memref<i32>) {
    ^bb0(%a: i32, %b: i32):
      %t = arith.addi %a, %b : i32
      linalg.yield %t : i32
    }
    memref.store %k1, %m[%i, %c1] : memref<?x?xi32>
  }
  return
}
// after
func.func @f(%m: memref<?x?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %some = arith.cmpi sgt, %n, %c0 : index
  scf.if %some {
    memref.store %k1, %m[%c0, %c1] : memref<?x?xi32>
  }
  return
}

// -----

// case: global-loses-its-initial-value
// expect: unsupported
memref.global "private" @g : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.get_global @g : memref<4xi32>
  %x = memref.load %m[%c0] : memref<4xi32>
  return %x : i32
}
// after
memref.global "private" @g : memref<4xi32> = uninitialized
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.get_global @g : memref<4xi32>
  %x = memref.load %m[%c0] : memref<4xi32>
  return %x : i32
}

// -----

// case: vector-load-of-bits
// expect: unsupported
func.func @f(%m: memref<8xi1>) -> i1 {
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c1] : memref<8xi1>
  return %x : i1
}
// after
func.func @f(%m: memref<8xi1>) -> i1 {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<8xi1>, vector<8xi1>
  %x = vector.extract %v[1] : i1 from vector<8xi1>
  return %x : i1
}

// -----

// case: alignment-added-to-a-vector-store
// expect: unsupported
func.func @f(%m: memref<?xi32>, %v: vector<4xi32>) {
  %c1 = arith.constant 1 : index
  vector.store %v, %m[%c1] : memref<?xi32>, vector<4xi32>
  return
}
// after
func.func @f(%m: memref<?xi32>, %v: vector<4xi32>) {
  %c1 = arith.constant 1 : index
  vector.store %v, %m[%c1] {alignment = 16} : memref<?xi32>, vector<4xi32>
  return
}

// -----

// case: pointer-of-a-freed-buffer
// expect: unknown
// reversed: unsupported
func.func @f() -> i1 {
  %false = arith.constant false
  return %false : i1
}
// after
func.func @f() -> i1 {
  %a = memref.alloc() : memref<4xi32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xi32> -> index
  memref.dealloc %a : memref<4xi32>
  %b = memref.alloc() : memref<4xi32>
  %q = memref.extract_aligned_pointer_as_index %b : memref<4xi32> -> index
  %e = arith.cmpi eq, %p, %q : index
  return %e : i1
}

// -----

// case: alignment-added-to-a-load
// expect: unsupported
// reversed: proved
func.func @f(%m: memref<4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c1] : memref<4xi32>
  return %x : i32
}
// after
func.func @f(%m: memref<4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c1] {alignment = 64} : memref<4xi32>
  return %x : i32
}

// -----

// case: allocation-loses-its-alignment
// expect: proved
// says: each access has the alignment that it states
func.func @f() -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %m = memref.alloc() {alignment = 64} : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%m : memref<4xi32>)
  %x = vector.load %m[%c0] {alignment = 64} : memref<4xi32>, vector<4xi32>
  return %x : vector<4xi32>
}
// after
func.func @f() -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %m = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%m : memref<4xi32>)
  %x = vector.load %m[%c0] {alignment = 64} : memref<4xi32>, vector<4xi32>
  return %x : vector<4xi32>
}

// -----

// case: stride-0-is-ruled-out-by-assumption
// expect: proved
// says: with a stride of 0
func.func @f(%m: memref<4xi32>, %s: index) {
  %k1 = arith.constant 1 : i32
  %v = memref.subview %m[0] [2] [%s] : memref<4xi32> to memref<2xi32, strided<[?]>>
  linalg.fill ins(%k1 : i32) outs(%v : memref<2xi32, strided<[?]>>)
  return
}
// after
func.func @f(%m: memref<4xi32>, %s: index) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %v = memref.subview %m[0] [2] [%s] : memref<4xi32> to memref<2xi32, strided<[?]>>
  %moves = arith.cmpi ne, %s, %c0 : index
  scf.if %moves {
    linalg.fill ins(%k1 : i32) outs(%v : memref<2xi32, strided<[?]>>)
  }
  return
}

// -----

// case: argument-reinterpreted-past-its-end
// expect: proved
// says: stays within its buffer
func.func @f(%m: memref<i32>, %n: index) {
  %k1 = arith.constant 1 : i32
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<i32> to memref<?xi32>
  linalg.fill ins(%k1 : i32) outs(%v : memref<?xi32>)
  return
}
// after
func.func @f(%m: memref<i32>, %n: index) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %some = arith.cmpi sgt, %n, %c0 : index
  scf.if %some {
    memref.store %k1, %m[] : memref<i32>
  }
  return
}

// -----

// case: base-of-an-argument-written
// expect: proved
// says: stays within its buffer
func.func @f(%m: memref<4xi32, strided<[1], offset: 1>>, %c: i1) -> i32 {
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %b, %o, %z, %s = memref.extract_strided_metadata %m : memref<4xi32, strided<[1], offset: 1>> -> memref<i32>, index, index, index
  scf.if %c {
    memref.store %k1, %b[] : memref<i32>
  }
  return %k0 : i32
}
// after
func.func @f(%m: memref<4xi32, strided<[1], offset: 1>>, %c: i1) -> i32 {
  %k0 = arith.constant 0 : i32
  return %k0 : i32
}

// -----

// case: stride-of-the-first-unit-axis
// expect: unknown
func.func @f(%m: memref<?x?x?xi32>) -> index {
  %v = memref.subview %m[0, 0, 0] [1, 1, 2] [1, 1, 1] : memref<?x?x?xi32> to memref<1x2xi32, strided<[?, 1]>>
  %b, %o, %z:2, %s:2 = memref.extract_strided_metadata %v : memref<1x2xi32, strided<[?, 1]>> -> memref<i32>, index, index, index, index, index
  return %s#0 : index
}
// after
func.func @f(%m: memref<?x?x?xi32>) -> index {
  %b, %o, %z:3, %s:3 = memref.extract_strided_metadata %m : memref<?x?x?xi32> -> memref<i32>, index, index, index, index, index, index, index
  return %s#0 : index
}

// -----

// case: call-takes-a-vector-for-a-tensor
// expect: unknown
func.func private @e(tensor<4xi32>)
func.func @f(%t: tensor<4xi32>) {
  func.call @e(%t) : (tensor<4xi32>) -> ()
  return
}
// after
func.func private @e(vector<4xi32>)
func.func @f(%t: tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %k0 = arith.constant 0 : i32
  %v = vector.transfer_read %t[%c0], %k0 : tensor<4xi32>, vector<4xi32>
  func.call @e(%v) : (vector<4xi32>) -> ()
  return
}

// -----

// case: strides-of-two-unit-axes
// expect: refuted value
func.func @f(%m: memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>) -> index {
  %v = memref.subview %m[0, 0, 0] [1, 1, 1] [1, 1, 1] : memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>> to memref<1x1xi32, strided<[?, ?], offset: ?>>
  %b, %o, %s:2, %t:2 = memref.extract_strided_metadata %v : memref<1x1xi32, strided<[?, ?], offset: ?>> -> memref<i32>, index, index, index, index, index
  return %t#0 : index
}
// after
func.func @f(%m: memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>) -> index {
  %v = memref.subview %m[0, 0, 0] [1, 1, 1] [1, 1, 1] : memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>> to memref<1x1xi32, strided<[?, ?], offset: ?>>
  %b, %o, %s:2, %t:2 = memref.extract_strided_metadata %v : memref<1x1xi32, strided<[?, ?], offset: ?>> -> memref<i32>, index, index, index, index, index
  return %t#1 : index
}

// -----

// case: empty-stack-buffers-may-have-one-address
// expect: unsupported
func.func @f(%n: index) -> i1 {
  %a = memref.alloca(%n) : memref<?xi32>
  %b = memref.alloca(%n) : memref<?xi32>
  %pa = memref.extract_aligned_pointer_as_index %a : memref<?xi32> -> index
  %pb = memref.extract_aligned_pointer_as_index %b : memref<?xi32> -> index
  %same = arith.cmpi eq, %pa, %pb : index
  return %same : i1
}
// after
func.func @f(%n: index) -> i1 {
  %false = arith.constant false
  return %false : i1
}

// -----

// case: stack-buffers-with-elements-have-two-addresses
// expect: proved
func.func @f(%n: index) -> i1 {
  %a = memref.alloca() : memref<4xi32>
  %b = memref.alloca() : memref<4xi32>
  %pa = memref.extract_aligned_pointer_as_index %a : memref<4xi32> -> index
  %pb = memref.extract_aligned_pointer_as_index %b : memref<4xi32> -> index
  %same = arith.cmpi eq, %pa, %pb : index
  return %same : i1
}
// after
func.func @f(%n: index) -> i1 {
  %false = arith.constant false
  return %false : i1
}
