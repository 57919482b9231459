// case: subview-out-of-bounds
// expect: refuted undefined-behavior
func.func @f(%m: memref<?xi32>, %i: index) {
  return
}
// after
func.func @f(%m: memref<?xi32>, %i: index) {
  %v = memref.subview %m[%i] [2] [1] : memref<?xi32> to memref<2xi32, strided<[1], offset: ?>>
  return
}

// -----

// case: subview-with-a-wrong-offset-in-its-type
// expect: refuted invalid-ir
func.func @f(%m: memref<8xi32>) {
  return
}
// after
func.func @f(%m: memref<8xi32>) {
  %v = memref.subview %m[2] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: 3>>
  return
}

// -----

// case: subview-with-a-wrong-stride-in-its-type
// expect: refuted invalid-ir
func.func @f(%m: memref<8xi32>) {
  return
}
// after
func.func @f(%m: memref<8xi32>) {
  %v = memref.subview %m[0] [2] [2] : memref<8xi32> to memref<2xi32>
  return
}

// -----

// case: view-into-another-memory-space
// expect: refuted invalid-ir
func.func @f(%m: memref<?xi32>) {
  return
}
// after
func.func @f(%m: memref<?xi32>) {
  %v = memref.cast %m : memref<?xi32> to memref<?xi32, 1>
  return
}

// -----

// case: cast-to-a-wrong-size
// expect: refuted undefined-behavior
func.func @f(%m: memref<?xi32>) {
  return
}
// after
func.func @f(%m: memref<?xi32>) {
  %v = memref.cast %m : memref<?xi32> to memref<2xi32>
  return
}

// -----

// case: cast-to-a-wrong-offset
// expect: refuted undefined-behavior
// says: %m is strided<[1], offset: 3>
func.func @f(%m: memref<?xi32, strided<[1], offset: ?>>) {
  return
}
// after
func.func @f(%m: memref<?xi32, strided<[1], offset: ?>>) {
  %v = memref.cast %m : memref<?xi32, strided<[1], offset: ?>> to memref<?xi32>
  return
}

// -----

// case: cast-to-a-wrong-stride
// expect: refuted undefined-behavior
func.func @f(%m: memref<?xi32, strided<[?], offset: ?>>) {
  return
}
// after
func.func @f(%m: memref<?xi32, strided<[?], offset: ?>>) {
  %v = memref.cast %m : memref<?xi32, strided<[?], offset: ?>> to memref<?xi32, strided<[1], offset: ?>>
  return
}

// -----

// case: cast-drops-padding
// expect: refuted undefined-behavior
func.func @f(%m: memref<?x?xi32, strided<[?, 1]>>) {
  return
}
// after
func.func @f(%m: memref<?x?xi32, strided<[?, 1]>>) {
  %v = memref.cast %m : memref<?x?xi32, strided<[?, 1]>> to memref<?x?xi32>
  return
}

// -----

// case: layout-is-known-after-a-cast
// expect: refuted value
// says: %m is strided<[1]>
func.func @f(%m: memref<?xi32, strided<[?], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %v = memref.cast %m : memref<?xi32, strided<[?], offset: ?>> to memref<?xi32>
  memref.store %k1, %v[%c0] : memref<?xi32>
  return
}
// after
func.func @f(%m: memref<?xi32, strided<[?], offset: ?>>) {
  %c0 = arith.constant 0 : index
  %k2 = arith.constant 2 : i32
  memref.store %k2, %m[%c0] : memref<?xi32, strided<[?], offset: ?>>
  return
}

// -----

// case: collapse-across-gaps
// expect: refuted undefined-behavior
// says: not contiguous
func.func @f(%m: memref<2x2xi32, strided<[?, 1]>>) {
  return
}
// after
func.func @f(%m: memref<2x2xi32, strided<[?, 1]>>) {
  %v = memref.collapse_shape %m [[0, 1]] : memref<2x2xi32, strided<[?, 1]>> into memref<4xi32, strided<[1]>>
  return
}

// -----

// case: expand-to-another-count
// expect: refuted undefined-behavior
func.func @f(%m: memref<?xi32>, %n: index) {
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %v = memref.expand_shape %m [[0, 1]] output_shape [%n, 2] : memref<?xi32> into memref<?x2xi32>
  return
}

// -----

// case: written-with-stride-0
// expect: refuted undefined-behavior
// says: come up twice
func.func @f(%n: index) {
  return
}
// after
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %t = memref.alloc() : memref<4xi32>
  %v = memref.subview %t[0] [2] [%c0] : memref<4xi32> to memref<2xi32, strided<[?]>>
  linalg.fill ins(%k1 : i32) outs(%v : memref<2xi32, strided<[?]>>)
  return
}

// -----

// case: transposed-view
// expect: proved
// reversed: proved
func.func @f(%m: memref<?x?xi32>, %i: index, %j: index) {
  %k1 = arith.constant 1 : i32
  memref.store %k1, %m[%i, %j] : memref<?x?xi32>
  return
}
// after
func.func @f(%m: memref<?x?xi32>, %i: index, %j: index) {
  %k1 = arith.constant 1 : i32
  %t = memref.transpose %m (i, j) -> (j, i) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
  memref.store %k1, %t[%j, %i] : memref<?x?xi32, strided<[1, ?]>>
  return
}

// -----

// case: wrong-stride
// expect: refuted value
func.func @f(%m: memref<8xi32>) {
  %k1 = arith.constant 1 : i32
  %v = memref.subview %m[1] [3] [2] : memref<8xi32> to memref<3xi32, strided<[2], offset: 1>>
  linalg.fill ins(%k1 : i32) outs(%v : memref<3xi32, strided<[2], offset: 1>>)
  return
}
// after
func.func @f(%m: memref<8xi32>) {
  %k1 = arith.constant 1 : i32
  %v = memref.subview %m[1] [3] [3] : memref<8xi32> to memref<3xi32, strided<[3], offset: 1>>
  linalg.fill ins(%k1 : i32) outs(%v : memref<3xi32, strided<[3], offset: 1>>)
  return
}

// -----

// case: layout-as-an-affine-map
// expect: proved
func.func @f(%m: memref<4x4xi32, affine_map<(i, j)[s] -> (i * 8 + j + s)>>) {
  return
}
// after
func.func @f(%m: memref<4x4xi32, affine_map<(i, j)[s] -> (i * 8 + j + s)>>) {
  %v = memref.cast %m
    : memref<4x4xi32, affine_map<(i, j)[s] -> (i * 8 + j + s)>> to memref<4x4xi32, strided<[8, 1], offset: ?>>
  return
}

// -----

// case: layout-that-is-not-strided
// expect: unsupported
func.func @f(%m: memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>) {
  %c0 = arith.constant 0 : index
  %v = memref.load %m[%c0] : memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  return
}

// -----

// case: flattened-by-address
// expect: proved
// reversed: proved
func.func @f(%m: memref<2x4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k1 = arith.constant 1 : i32
  memref.store %k1, %m[%c1, %c2] : memref<2x4xi32>
  return
}
// after
func.func @f(%m: memref<2x4xi32>) {
  %c6 = arith.constant 6 : index
  %k1 = arith.constant 1 : i32
  %flat = memref.reinterpret_cast %m to offset: [0], sizes: [9], strides: [1] : memref<2x4xi32> to memref<9xi32>
  memref.store %k1, %flat[%c6] : memref<9xi32>
  return
}

// -----

// case: address-past-the-buffer
// expect: refuted undefined-behavior
// says: no element of %m has the address 8
func.func @f(%m: memref<2x4xi32>) {
  return
}
// after
func.func @f(%m: memref<2x4xi32>) {
  %c8 = arith.constant 8 : index
  %flat = memref.reinterpret_cast %m to offset: [0], sizes: [9], strides: [1] : memref<2x4xi32> to memref<9xi32>
  %v = memref.load %flat[%c8] : memref<9xi32>
  return
}

// -----

// case: address-in-a-gap
// expect: refuted undefined-behavior
func.func @f(%m: memref<2x2xi32, strided<[4, 1]>>) {
  return
}
// after
func.func @f(%m: memref<2x2xi32, strided<[4, 1]>>) {
  %c2 = arith.constant 2 : index
  %flat = memref.reinterpret_cast %m to offset: [0], sizes: [6], strides: [1] : memref<2x2xi32, strided<[4, 1]>> to memref<6xi32>
  %v = memref.load %flat[%c2] : memref<6xi32>
  return
}

// -----

// case: before-reads-between-elements
// expect: unsupported
func.func @f(%m: memref<?xi32, strided<[?], offset: ?>>) -> i32 {
  %v = memref.reinterpret_cast %m to offset: [1], sizes: [], strides: [] : memref<?xi32, strided<[?], offset: ?>> to memref<i32, strided<[], offset: 1>>
  %x = memref.load %v[] : memref<i32, strided<[], offset: 1>>
  return %x : i32
}
// after
func.func @f(%m: memref<?xi32, strided<[?], offset: ?>>) -> i32 {
  %k1 = arith.constant 1 : i32
  return %k1 : i32
}

// -----

// case: address-next-to-an-element
// expect: refuted undefined-behavior
func.func @f(%m: memref<1xi32, strided<[?], offset: ?>>) -> i32 {
  %c0 = arith.constant 0 : index
  %x = memref.load %m[%c0] : memref<1xi32, strided<[?], offset: ?>>
  return %x : i32
}
// after
func.func @f(%m: memref<1xi32, strided<[?], offset: ?>>) -> i32 {
  %v = memref.reinterpret_cast %m to offset: [1], sizes: [], strides: [] : memref<1xi32, strided<[?], offset: ?>> to memref<i32, strided<[], offset: 1>>
  %x = memref.load %v[] : memref<i32, strided<[], offset: 1>>
  return %x : i32
}

// -----

// case: subview-of-a-reinterpreted-view
// expect: proved
func.func @f(%m: memref<2x4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k1 = arith.constant 1 : i32
  memref.store %k1, %m[%c1, %c2] : memref<2x4xi32>
  return
}
// after
func.func @f(%m: memref<2x4xi32>) {
  %c2 = arith.constant 2 : index
  %k1 = arith.constant 1 : i32
  %flat = memref.reinterpret_cast %m to offset: [0], sizes: [9], strides: [1] : memref<2x4xi32> to memref<9xi32>
  %part = memref.subview %flat[4] [3] [1] : memref<9xi32> to memref<3xi32, strided<[1], offset: 4>>
  memref.store %k1, %part[%c2] : memref<3xi32, strided<[1], offset: 4>>
  return
}

// -----

// case: negative-reinterpreted-size
// expect: refuted undefined-behavior
func.func @f(%m: memref<?xi32>, %n: index) {
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index) {
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<?xi32> to memref<?xi32>
  return
}

// -----

// case: written-through-a-repeating-view
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  %k1 = arith.constant 1 : i32
  %v = memref.reinterpret_cast %m to offset: [0], sizes: [2, 2], strides: [1, 1] : memref<4xi32> to memref<2x2xi32, strided<[1, 1]>>
  linalg.fill ins(%k1 : i32) outs(%v : memref<2x2xi32, strided<[1, 1]>>)
  return
}

// -----

// case: stride-of-a-subview
// expect: refuted value
func.func @f(%m: memref<?xi32, strided<[?], offset: ?>>) -> index {
  %v = memref.subview %m[0] [2] [2] : memref<?xi32, strided<[?], offset: ?>> to memref<2xi32, strided<[?], offset: ?>>
  %p:4 = memref.extract_strided_metadata %v : memref<2xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  return %p#3 : index
}
// after
func.func @f(%m: memref<?xi32, strided<[?], offset: ?>>) -> index {
  %p:4 = memref.extract_strided_metadata %m : memref<?xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  return %p#3 : index
}

// -----

// case: typed-view-past-its-bytes
// expect: refuted undefined-behavior
func.func @f() {
  return
}
// after
func.func @f() {
  %c8 = arith.constant 8 : index
  %bytes = memref.alloc() : memref<16xi8>
  %v = memref.view %bytes[%c8][] : memref<16xi8> to memref<3xi32>
  return
}

// -----

// case: typed-views-share-their-bytes
// expect: proved
func.func @f() -> i32 {
  %k1 = arith.constant 1 : i32
  return %k1 : i32
}
// after
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %k1 = arith.constant 1 : i32
  %bytes = memref.alloc() : memref<16xi8>
  %a = memref.view %bytes[%c0][] : memref<16xi8> to memref<2x2xi32>
  %b = memref.view %bytes[%c8][] : memref<16xi8> to memref<2xi32>
  memref.store %k1, %a[%c1, %c1] : memref<2x2xi32>
  %v = memref.load %b[%c1] : memref<2xi32>
  return %v : i32
}

// -----

// case: typed-view-between-elements
// expect: unsupported
func.func @f() {
  %c2 = arith.constant 2 : index
  %bytes = memref.alloc() : memref<16xi8>
  %v = memref.view %bytes[%c2][] : memref<16xi8> to memref<2xi32>
  return
}

// -----

// case: bytes-of-two-types
// expect: unsupported
// says: for both
func.func @f() {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<16xi8>
  %a = memref.view %bytes[%c0][] : memref<16xi8> to memref<i32>
  %b = memref.view %bytes[%c0][] : memref<16xi8> to memref<f32>
  %v = memref.load %b[] : memref<f32>
  return
}

// -----

// case: typed-view-of-a-view
// expect: unsupported
func.func @f() {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %bytes = memref.alloc() : memref<16xi8>
  %a = memref.view %bytes[%c4][] : memref<16xi8> to memref<8xi8>
  %b = memref.view %a[%c0][] : memref<8xi8> to memref<i8>
  return
}

// -----

// case: alignment-is-taken-on-trust
// expect: proved
// says: each memref.assume_alignment holds
func.func @f(%m: memref<?xi32>) {
  return
}
// after
func.func @f(%m: memref<?xi32>) {
  %a = memref.assume_alignment %m, 16 : memref<?xi32>
  return
}

// -----

// case: vector-load-past-the-end
// expect: refuted undefined-behavior
func.func @f(%m: memref<?xi32>) {
  return
}
// after
func.func @f(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %v = vector.load %m[%c0] : memref<?xi32>, vector<4xi32>
  return
}

// -----

// case: vector-load-with-a-stride
// expect: unsupported
func.func @f(%m: memref<?xi32, strided<[?], offset: ?>>, %mask: vector<2xi1>, %p: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = vector.maskedload %m[%c0], %mask, %p : memref<?xi32, strided<[?], offset: ?>>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return
}

// -----

// case: gather-bufferized
// expect: proved
func.func @f(%m: tensor<?xi32>, %at: vector<2xindex>, %mask: vector<2xi1>, %p: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.gather %m[%c0] [%at], %mask, %p : tensor<?xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %v : vector<2xi32>
}
// after
func.func @f(%m: memref<?xi32>, %at: vector<2xindex>, %mask: vector<2xi1>, %p: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.gather %m[%c0] [%at], %mask, %p : memref<?xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %v : vector<2xi32>
}

// -----

// case: gather-with-a-stride
// expect: unsupported
func.func @f(%m: memref<?xi32, strided<[?], offset: ?>>, %at: vector<2xindex>, %mask: vector<2xi1>, %p: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.gather %m[%c0] [%at], %mask, %p : memref<?xi32, strided<[?], offset: ?>>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %v : vector<2xi32>
}

// -----

// case: masked-write-keeps-the-rest
// expect: refuted value
func.func @f(%m: memref<2xi32>, %v: vector<2xi32>, %mask: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  vector.mask %mask { vector.transfer_write %v, %m[%c0] : vector<2xi32>, memref<2xi32> } : vector<2xi1>
  return
}
// after
func.func @f(%m: memref<2xi32>, %v: vector<2xi32>, %mask: vector<2xi1>) {
  %c0 = arith.constant 0 : index
  vector.store %v, %m[%c0] : memref<2xi32>, vector<2xi32>
  return
}

// -----

// case: tiles-written-through-a-reshape
// expect: proved
func.func @f(%m: memref<?xi32>, %n: index, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : memref<?xi32> into memref<?x4xi32>
  scf.for %i = %c0 to %n step %c1 {
    vector.store %v, %rows[%i, %c0] : memref<?x4xi32>, vector<4xi32>
  }
  return
}
// after
func.func @f(%m: memref<?xi32>, %n: index, %v: vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.for %i = %c0 to %n step %c1 {
    %at = arith.muli %i, %c4 : index
    vector.store %v, %m[%at] : memref<?xi32>, vector<4xi32>
  }
  return
}

// -----

// case: copy-from-past-the-buffer
// expect: refuted undefined-behavior
func.func @f(%m: memref<2x4xi32>) {
  return
}
// after
func.func @f(%m: memref<2x4xi32>) {
  %flat = memref.reinterpret_cast %m to offset: [0], sizes: [9], strides: [1] : memref<2x4xi32> to memref<9xi32>
  %own = memref.alloca() : memref<9xi32>
  memref.copy %flat, %own : memref<9xi32> to memref<9xi32>
  return
}

// -----

// case: transfer-from-past-the-buffer
// expect: refuted undefined-behavior
func.func @f(%m: memref<2x4xi32>) {
  return
}
// after
func.func @f(%m: memref<2x4xi32>) {
  %flat = memref.reinterpret_cast %m to offset: [0], sizes: [9], strides: [1] : memref<2x4xi32> to memref<9xi32>
  %c7 = arith.constant 7 : index
  %pad = arith.constant 0 : i32
  %v = vector.transfer_read %flat[%c7], %pad : memref<9xi32>, vector<2xi32>
  return
}
