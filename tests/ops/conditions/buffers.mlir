// invalid: its condition has the type i8, not i1
func.func @f(%a: i8) {
  "cf.assert"(%a) <{msg = "why"}> : (i8) -> ()
  return
}
// -----
// invalid: tensor<2xf32> does not match memref<3xf32>
func.func @f(%a: tensor<2xf32>) {
  %r = "bufferization.to_buffer"(%a) : (tensor<2xf32>) -> (memref<3xf32>)
  return
}
// -----
// invalid: its source, tensor<2xf32>, does not fit its destination, memref<2x1xf32>
func.func @f(%a: tensor<2xf32>, %b: memref<2x1xf32>) {
  "bufferization.materialize_in_destination"(%a, %b) <{writable}> : (tensor<2xf32>, memref<2x1xf32>) -> ()
  return
}
// -----
// invalid: it keeps the rank
// mlir-opt accepts it
func.func @f(%a: memref<2xf32>) {
  %r = "bufferization.clone"(%a) : (memref<2xf32>) -> (memref<2x1xf32>)
  return
}
// -----
// not modelled: a new buffer cannot have its layout
func.func @f(%x: memref<2xf32, strided<[2]>>) {
  %r = bufferization.clone %x : memref<2xf32, strided<[2]>> to memref<2xf32, strided<[2]>>
  return
}
// -----
// invalid: each buffer has a condition
func.func @f(%a: memref<2xf32>) {
  "bufferization.dealloc"(%a) <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (memref<2xf32>) -> ()
  return
}
// -----
// invalid: it has a result for each retained buffer
func.func @f(%a: memref<2xf32>, %b: i1, %c: memref<2xf32>) {
  "bufferization.dealloc"(%a, %b, %c) <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (memref<2xf32>, i1, memref<2xf32>) -> ()
  return
}
// -----
// invalid: its source, memref<2xf32>, does not fit its target, memref<2xf16>
func.func @f(%a: memref<2xf32>, %b: memref<2xf16>) {
  "memref.copy"(%a, %b) : (memref<2xf32>, memref<2xf16>) -> ()
  return
}
// -----
// invalid: its source, memref<2xf32>, does not fit its target, memref<3xf32>
func.func @f(%a: memref<2xf32>, %b: memref<3xf32>) {
  "memref.copy"(%a, %b) : (memref<2xf32>, memref<3xf32>) -> ()
  return
}
// -----
// invalid: it yields a value for each result
func.func @f() {
  %r = "memref.alloca_scope"() ({
    memref.alloca_scope.return
  }) : () -> f32
  return
}
// -----
// invalid: its alignment must be a power of 2
func.func @f(%a: memref<2xf32>) {
  %r = "memref.assume_alignment"(%a) <{alignment = -4 : i32}> : (memref<2xf32>) -> (memref<2xf32>)
  return
}
// -----
// invalid: its alignment must be a power of 2
func.func @f(%a: memref<2xf32>) {
  %r = "memref.assume_alignment"(%a) <{alignment = 3 : i32}> : (memref<2xf32>) -> (memref<2xf32>)
  return
}
// -----
// invalid: it has more than one result
func.func @f(%a: memref<2xf32>) {
  %r:2 = "memref.assume_alignment"(%a) <{alignment = 4 : i32}> : (memref<2xf32>) -> (memref<2xf32>, memref<2xf32>)
  return
}
// -----
// undefined: inside its source
func.func @f() {
  %cm4 = arith.constant -4 : index
  %bytes = memref.alloc() : memref<8xi8>
  %r = memref.view %bytes[%cm4][] : memref<8xi8> to memref<1xf32>
  return
}
// -----
// undefined: inside its source
func.func @f() {
  %c4 = arith.constant 4 : index
  %bytes = memref.alloc() : memref<8xi8>
  %r = memref.view %bytes[%c4][] : memref<8xi8> to memref<2xf32>
  return
}
// -----
// undefined: no size is negative
func.func @f() {
  %cm1 = arith.constant -1 : index
  %x = memref.alloc() : memref<4xf32>
  %r = memref.reinterpret_cast %x to offset: [0], sizes: [%cm1], strides: [1] : memref<4xf32> to memref<?xf32>
  return
}
// -----
// undefined: each group is contiguous
func.func @f() {
  %c1 = arith.constant 1 : index
  %x = memref.alloc() : memref<2x3xf32>
  %part = memref.subview %x[0, 0] [2, 2] [%c1, 1] : memref<2x3xf32> to memref<2x2xf32, strided<[?, 1]>>
  %r = memref.collapse_shape %part [[0, 1]] : memref<2x2xf32, strided<[?, 1]>> into memref<4xf32, strided<[1]>>
  return
}
// -----
// invalid: @g has the type memref<2xf32>
func.func @f() {
  %r = memref.get_global @g : memref<3xf32>
  return
}
memref.global "private" constant @g : memref<2xf32> = dense<1.0>
// -----
// invalid: @g is not a function
func.func @f() {
  func.call @g() : () -> ()
  return
}
memref.global "private" constant @g : memref<2xf32> = dense<1.0>
// -----
// invalid: its type is not that of @g
func.func @f(%i: index) {
  func.call @g(%i) : (index) -> ()
  return
}
func.func private @g(f32)
// -----
// invalid: @g returns other types
func.func @f(%i: index) {
  %r = func.call @g(%i) : (index) -> f32
  return
}
func.func private @g(%i: index) -> f32 {
  return %i : index
}
// -----
// not modelled: @g has no body, so the buffer that it returns may be any
func.func @f() {
  %r = func.call @g() : () -> memref<2xf32>
  return
}
func.func private @g() -> memref<2xf32>
// -----
// invalid: tensor<3xf32> does not match memref<2xf32>
func.func @f() {
  %x = memref.alloc() : memref<2xf32>
  %r = bufferization.to_tensor %x restrict : memref<2xf32> to tensor<3xf32>
  return
}
// -----
// not modelled: it works on tensor<2xf32, "tiled">
func.func @f(%x: tensor<2xf32, "tiled">) {
  %r = bufferization.to_buffer %x : tensor<2xf32, "tiled"> to memref<2xf32>
  return
}
