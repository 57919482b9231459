// case: result-repeats-an-element
// expect: refuted value
// says: write each element of the result on its own
// reversed: proved
func.func @f() -> memref<2xi32, strided<[?], offset: ?>> {
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<4xi32>)
  %x0 = memref.subview %a[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 0>>
  %x = memref.cast %x0 : memref<2xi32, strided<[1], offset: 0>> to memref<2xi32, strided<[?], offset: ?>>
  return %x : memref<2xi32, strided<[?], offset: ?>>
}
// after
func.func @f() -> memref<2xi32, strided<[?], offset: ?>> {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<4xi32>)
  %x = memref.reinterpret_cast %a to offset: [%c0], sizes: [2], strides: [%c0] : memref<4xi32> to memref<2xi32, strided<[?], offset: ?>>
  return %x : memref<2xi32, strided<[?], offset: ?>>
}

// -----

// case: result-repeats-through-a-subview
// expect: refuted value
func.func @f(%s: index) -> memref<2xi32, strided<[?], offset: ?>> {
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<4xi32>)
  %x0 = memref.subview %a[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 0>>
  %x = memref.cast %x0 : memref<2xi32, strided<[1], offset: 0>> to memref<2xi32, strided<[?], offset: ?>>
  return %x : memref<2xi32, strided<[?], offset: ?>>
}
// after
func.func @f(%s: index) -> memref<2xi32, strided<[?], offset: ?>> {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<4xi32>)
  %x = memref.subview %a[%c0] [2] [%c0] : memref<4xi32> to memref<2xi32, strided<[?], offset: ?>>
  return %x : memref<2xi32, strided<[?], offset: ?>>
}

// -----

// case: result-rows-overlap
// expect: refuted value
func.func @f() -> memref<2x2xi32, strided<[?, 1]>> {
  %c2 = arith.constant 2 : index
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<4xi32>)
  %x = memref.reinterpret_cast %a to offset: [0], sizes: [2, 2], strides: [%c2, 1] : memref<4xi32> to memref<2x2xi32, strided<[?, 1]>>
  return %x : memref<2x2xi32, strided<[?, 1]>>
}
// after
func.func @f() -> memref<2x2xi32, strided<[?, 1]>> {
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<4xi32>)
  %x = memref.reinterpret_cast %a to offset: [0], sizes: [2, 2], strides: [%c1, 1] : memref<4xi32> to memref<2x2xi32, strided<[?, 1]>>
  return %x : memref<2x2xi32, strided<[?, 1]>>
}

// -----

// case: halves-become-one
// expect: refuted value
// says: result 0 may share its memory with result 1
func.func @f() -> (memref<2xi32, strided<[?], offset: ?>>, memref<2xi32, strided<[?], offset: ?>>) {
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<4xi32>)
  %x0 = memref.subview %a[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 0>>
  %x = memref.cast %x0 : memref<2xi32, strided<[1], offset: 0>> to memref<2xi32, strided<[?], offset: ?>>
  %y0 = memref.subview %a[2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 2>>
  %y = memref.cast %y0 : memref<2xi32, strided<[1], offset: 2>> to memref<2xi32, strided<[?], offset: ?>>
  return %x, %y : memref<2xi32, strided<[?], offset: ?>>, memref<2xi32, strided<[?], offset: ?>>
}
// after
func.func @f() -> (memref<2xi32, strided<[?], offset: ?>>, memref<2xi32, strided<[?], offset: ?>>) {
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<4xi32>)
  %x0 = memref.subview %a[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 0>>
  %x = memref.cast %x0 : memref<2xi32, strided<[1], offset: 0>> to memref<2xi32, strided<[?], offset: ?>>
  %y0 = memref.subview %a[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  %y = memref.cast %y0 : memref<2xi32, strided<[1], offset: 1>> to memref<2xi32, strided<[?], offset: ?>>
  return %x, %y : memref<2xi32, strided<[?], offset: ?>>, memref<2xi32, strided<[?], offset: ?>>
}

// -----

// case: other-half-of-the-argument
// expect: unknown
func.func @f(%m: memref<4xi32>) -> memref<2xi32, strided<[?], offset: ?>> {
  %k1 = arith.constant 1 : i32
  linalg.fill ins(%k1 : i32) outs(%m : memref<4xi32>)
  %x0 = memref.subview %m[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 0>>
  %x = memref.cast %x0 : memref<2xi32, strided<[1], offset: 0>> to memref<2xi32, strided<[?], offset: ?>>
  return %x : memref<2xi32, strided<[?], offset: ?>>
}
// after
func.func @f(%m: memref<4xi32>) -> memref<2xi32, strided<[?], offset: ?>> {
  %k1 = arith.constant 1 : i32
  linalg.fill ins(%k1 : i32) outs(%m : memref<4xi32>)
  %x0 = memref.subview %m[2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 2>>
  %x = memref.cast %x0 : memref<2xi32, strided<[1], offset: 2>> to memref<2xi32, strided<[?], offset: ?>>
  return %x : memref<2xi32, strided<[?], offset: ?>>
}

// -----

// case: constant-returned-for-a-global
// expect: refuted value
memref.global "private" @g : memref<4xi32>
memref.global "private" constant @h : memref<4xi32> = dense<1>
func.func @f() -> memref<4xi32> {
  %k1 = arith.constant 1 : i32
  %g = memref.get_global @g : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%g : memref<4xi32>)
  return %g : memref<4xi32>
}
// after
memref.global "private" @g : memref<4xi32>
memref.global "private" constant @h : memref<4xi32> = dense<1>
func.func @f() -> memref<4xi32> {
  %k1 = arith.constant 1 : i32
  %g = memref.get_global @g : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%g : memref<4xi32>)
  %h = memref.get_global @h : memref<4xi32>
  return %h : memref<4xi32>
}

// -----

// case: strided-result-kept
// expect: proved
func.func @f(%m: memref<?xi32>, %n: index, %s: index) -> memref<?xi32, strided<[?], offset: ?>> {
  %x = memref.subview %m[0] [%n] [%s] : memref<?xi32> to memref<?xi32, strided<[?]>>
  %y = memref.cast %x : memref<?xi32, strided<[?]>> to memref<?xi32, strided<[?], offset: ?>>
  return %y : memref<?xi32, strided<[?], offset: ?>>
}
// after
func.func @f(%m: memref<?xi32>, %n: index, %s: index) -> memref<?xi32, strided<[?], offset: ?>> {
  %x = memref.subview %m[0] [%n] [%s] : memref<?xi32> to memref<?xi32, strided<[?]>>
  %u = arith.addi %n, %n : index
  %y = memref.cast %x : memref<?xi32, strided<[?]>> to memref<?xi32, strided<[?], offset: ?>>
  return %y : memref<?xi32, strided<[?], offset: ?>>
}

// -----

// case: halves-exchanged
// expect: proved
func.func @f() -> (memref<2xi32, strided<[?], offset: ?>>, memref<2xi32, strided<[?], offset: ?>>) {
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<4xi32>)
  %x0 = memref.subview %a[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 0>>
  %x = memref.cast %x0 : memref<2xi32, strided<[1], offset: 0>> to memref<2xi32, strided<[?], offset: ?>>
  %y0 = memref.subview %a[2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 2>>
  %y = memref.cast %y0 : memref<2xi32, strided<[1], offset: 2>> to memref<2xi32, strided<[?], offset: ?>>
  return %x, %y : memref<2xi32, strided<[?], offset: ?>>, memref<2xi32, strided<[?], offset: ?>>
}
// after
func.func @f() -> (memref<2xi32, strided<[?], offset: ?>>, memref<2xi32, strided<[?], offset: ?>>) {
  %k1 = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%k1 : i32) outs(%a : memref<4xi32>)
  %x0 = memref.subview %a[2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 2>>
  %x = memref.cast %x0 : memref<2xi32, strided<[1], offset: 2>> to memref<2xi32, strided<[?], offset: ?>>
  %y0 = memref.subview %a[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 0>>
  %y = memref.cast %y0 : memref<2xi32, strided<[1], offset: 0>> to memref<2xi32, strided<[?], offset: ?>>
  return %x, %y : memref<2xi32, strided<[?], offset: ?>>, memref<2xi32, strided<[?], offset: ?>>
}
// -----
// case: constant-moves-into-a-tensor-argument
// expect: refuted
// says: may share its memory with the argument %t
memref.global "private" constant @k : memref<4xi32> = dense<1>
func.func @f(%t: tensor<4xi32>) -> memref<4xi32> {
  %k = memref.get_global @k : memref<4xi32>
  return %k : memref<4xi32>
}
// after
memref.global "private" constant @k : memref<4xi32> = dense<1>
func.func @f(%t: memref<4xi32>) -> memref<4xi32> {
  %k = memref.get_global @k : memref<4xi32>
  memref.copy %k, %t : memref<4xi32> to memref<4xi32>
  return %t : memref<4xi32>
}
// -----
// case: constant-moves-into-an-out-parameter
// expect: refuted
// says: may share its memory with the argument %out
memref.global "private" constant @k : memref<4xi32> = dense<1>
func.func @f() -> (tensor<2x2xi32>, memref<4xi32>) {
  %k = memref.get_global @k : memref<4xi32>
  %ones = arith.constant dense<1> : tensor<2x2xi32>
  return %ones, %k : tensor<2x2xi32>, memref<4xi32>
}
// after
memref.global "private" constant @k : memref<4xi32> = dense<1>
func.func @f(%out: memref<2x2xi32>) -> memref<4xi32> {
  %k = memref.get_global @k : memref<4xi32>
  %flat = memref.collapse_shape %out [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  memref.copy %k, %flat : memref<4xi32> to memref<4xi32>
  return %flat : memref<4xi32>
}
// -----
// case: constant-moves-into-a-read-only-argument
// expect: refuted
// says: may share its memory with the argument %t
memref.global "private" constant @k : memref<0xi32> = dense<>
func.func @f(%t: tensor<0xi32> {bufferization.writable = false}) -> memref<0xi32> {
  %k = memref.get_global @k : memref<0xi32>
  return %k : memref<0xi32>
}
// after
func.func @f(%t: memref<0xi32>) -> memref<0xi32> {
  return %t : memref<0xi32>
}
// -----
// case: constant-moves-into-a-tensor-argument-through-a-loop
// expect: refuted
memref.global "private" constant @k : memref<4xi32> = dense<1>
func.func @f(%t: tensor<4xi32>) -> memref<4xi32> {
  %k = memref.get_global @k : memref<4xi32>
  return %k : memref<4xi32>
}
// after
memref.global "private" constant @k : memref<4xi32> = dense<1>
func.func @f(%t: memref<4xi32>) -> memref<4xi32> {
  %k = memref.get_global @k : memref<4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %c0 step %c1 iter_args(%old = %t) -> memref<4xi32> {
    %new = memref.alloc() : memref<4xi32>
    scf.yield %new : memref<4xi32>
  }
  memref.copy %k, %r : memref<4xi32> to memref<4xi32>
  return %r : memref<4xi32>
}
// -----
// case: constant-stays-beside-a-read-only-argument
// expect: proved
memref.global "private" constant @k : memref<4xi32> = dense<1>
func.func @f(%t: tensor<4xi32> {bufferization.writable = false}) -> memref<4xi32> {
  %k = memref.get_global @k : memref<4xi32>
  return %k : memref<4xi32>
}
// after
memref.global "private" constant @k : memref<4xi32> = dense<1>
func.func @f(%t: memref<4xi32>) -> memref<4xi32> {
  %k = memref.get_global @k : memref<4xi32>
  return %k : memref<4xi32>
}
