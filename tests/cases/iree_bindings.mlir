// case: store-is-dropped
// expect: refuted value
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32> to memref<4xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf32>
  return
}
// -----
// case: bindings-are-swapped
// expect: refuted value
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32> to memref<4xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf32>
  memref.copy %out, %in : memref<4xf32> to memref<4xf32>
  return
}
// -----
// case: binding-is-reshaped
// expect: proved
// says: overlaps no other
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32> to memref<4xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<1x2x2xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<1x2x2xf32>
  memref.copy %in, %out : memref<1x2x2xf32> to memref<1x2x2xf32>
  return
}
// -----
// case: binding-is-new
// expect: unsupported
// says: and before does not
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32> to memref<4xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(2) offset(%c0) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32> to memref<4xf32>
  return
}
// -----
// case: read-only-binding-is-written
// expect: refuted undefined-behavior
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32> to memref<4xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) flags(ReadOnly) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32> to memref<4xf32>
  return
}
// -----
// case: subspans-overlap
// expect: unsupported
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  %c8 = arith.constant 8 : index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c8) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32> to memref<4xf32>
  return
}
// -----
// case: subspans-start-alike
// expect: unsupported
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<2xi32>
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xi32>
  %v = memref.load %in[%c0] : memref<2xi32>
  memref.store %v, %out[%c0] : memref<4xi32>
  return
}
// -----
// case: one-subspan-twice-is-one-buffer
// expect: proved
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32> to memref<4xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index

  return
}
// -----
// case: offset-changes
// expect: unknown
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%p0) : memref<4xf32, strided<[1], offset: ?>>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32, strided<[1], offset: ?>> to memref<4xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%p1) : memref<4xf32, strided<[1], offset: ?>>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32, strided<[1], offset: ?>> to memref<4xf32>
  return
}
// -----
// case: offset-is-dropped-from-the-type
// expect: unknown
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%p0) : memref<4xf32, strided<[1], offset: ?>>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32, strided<[1], offset: ?>> to memref<4xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%p0) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf32>
  memref.copy %in, %out : memref<4xf32> to memref<4xf32>
  return
}
// -----
// case: size-of-a-subspan-changes
// expect: unknown
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  memref.copy %in, %out : memref<?xf32> to memref<?xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %half = affine.apply affine_map<(n) -> (n floordiv 2)>(%n)
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%half}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%half}
  memref.copy %in, %out : memref<?xf32> to memref<?xf32>
  return
}
// -----
// case: sizes-in-two-halves
// expect: proved
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : i32
  %c32 = arith.constant 32 : i64
  %low = arith.extui %p0 : i32 to i64
  %high = arith.extui %p1 : i32 to i64
  %up = arith.shli %high, %c32 : i64
  %both = arith.ori %low, %up : i64
  %n = arith.index_castui %both : i64 to index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%n}
  %v = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [%n], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%n} -> tensor<?xf32>
  iree_tensor_ext.dispatch.tensor.store %v, %out, offsets = [0], sizes = [%n], strides = [1] : tensor<?xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%n}
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : i32
  %c32 = arith.constant 32 : i64
  %low = arith.extui %p0 : i32 to i64
  %high = arith.extui %p1 : i32 to i64
  %up = arith.shli %high, %c32 : i64
  %both = arith.ori %low, %up : i64
  %n = arith.index_castui %both : i64 to index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  memref.copy %in, %out : memref<?xf32> to memref<?xf32>
  return
}
// -----
// case: halves-are-swapped
// expect: refuted value
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : i32
  %c32 = arith.constant 32 : i64
  %low = arith.extui %p0 : i32 to i64
  %high = arith.extui %p1 : i32 to i64
  %up = arith.shli %high, %c32 : i64
  %both = arith.ori %low, %up : i64
  %n = arith.index_castui %both : i64 to index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : i32
  %c32 = arith.constant 32 : i64
  %low = arith.extui %p1 : i32 to i64
  %high = arith.extui %p0 : i32 to i64
  %up = arith.shli %high, %c32 : i64
  %both = arith.ori %low, %up : i64
  %n = arith.index_castui %both : i64 to index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// -----
// case: high-half-is-dropped
// expect: refuted value
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : i32
  %c32 = arith.constant 32 : i64
  %low = arith.extui %p0 : i32 to i64
  %high = arith.extui %p1 : i32 to i64
  %up = arith.shli %high, %c32 : i64
  %both = arith.ori %low, %up : i64
  %n = arith.index_castui %both : i64 to index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : i32
  %c32 = arith.constant 32 : i64
  %low = arith.extui %p0 : i32 to i64
  %high = arith.extui %p1 : i32 to i64
  %up = arith.shli %high, %c32 : i64
  %both = arith.ori %low, %up : i64
  %n = arith.index_castui %p0 : i32 to index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// -----
// case: high-half-is-shifted-less
// expect: refuted value
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) values([1 : i32]) : i32
  %c32 = arith.constant 32 : i64
  %low = arith.extui %p0 : i32 to i64
  %high = arith.extui %p1 : i32 to i64
  %up = arith.shli %high, %c32 : i64
  %both = arith.ori %low, %up : i64
  %n = arith.index_castui %both : i64 to index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : i32
  %c32 = arith.constant 31 : i64
  %low = arith.extui %p0 : i32 to i64
  %high = arith.extui %p1 : i32 to i64
  %up = arith.shli %high, %c32 : i64
  %both = arith.ori %low, %up : i64
  %n = arith.index_castui %both : i64 to index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// -----
// case: one-half-has-32-bits
// expect: proved
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : i32
  %c32 = arith.constant 32 : i64
  %low = arith.extui %p0 : i32 to i64
  %high = arith.extui %p1 : i32 to i64
  %up = arith.shli %high, %c32 : i64
  %both = arith.ori %low, %up : i64
  %n = arith.index_castui %p0 : i32 to index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : i32
  %c32 = arith.constant 32 : i64
  %low = arith.extui %p0 : i32 to i64
  %high = arith.extui %p1 : i32 to i64
  %up = arith.shli %high, %c32 : i64
  %both = arith.ori %low, %up : i64
  %n = arith.index_castui %low : i64 to index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// -----
// case: declared-values-of-a-constant
// expect: proved
// reversed: unknown
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) values([0 : index]) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %p0, %out[] : memref<index>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %c0, %out[] : memref<index>
  return
}
// -----
// case: arguments-become-the-interface
// expect: proved
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f(%binding: !stream.binding, %n: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %p0, %out[] : memref<index>
  return
}
// -----
// case: host-gives-an-assumption
// expect: unknown
// says: only the caller can show
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f(%binding: !stream.binding, %n: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f(%binding: !stream.binding, %n: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  %k = util.assume.int %n<umax = 9> : index
  memref.store %k, %out[] : memref<index>
  return
}
// -----
// case: device-invents-an-assumption
// expect: refuted undefined-behavior
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  memref.store %p0, %out[] : memref<index>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<index>
  %k = util.assume.int %p0<umax = 9> : index
  memref.store %k, %out[] : memref<index>
  return
}
// -----
// case: arguments-change
// expect: unsupported
// says: stream scheduling
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f(%binding: !stream.binding, %n: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f(%binding: !stream.binding, %m: index, %n: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// -----
// case: distributed-to-workgroups
// expect: proved
// says: runs once
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  memref.copy %in, %out : memref<?xf32> to memref<?xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %i = hal.interface.workgroup.id[0] : index
  %v = memref.load %in[%i] : memref<?xf32>
  memref.store %v, %out[%i] : memref<?xf32>
  iree_codegen.workgroup_count_hint(%n)
  return
}
// -----
// case: too-few-workgroups
// expect: refuted value
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  memref.copy %in, %out : memref<?xf32> to memref<?xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %i = hal.interface.workgroup.id[0] : index
  %v = memref.load %in[%i] : memref<?xf32>
  memref.store %v, %out[%i] : memref<?xf32>
  %less = affine.apply affine_map<(n) -> (n - 1)>(%n)
  iree_codegen.workgroup_count_hint(%less)
  return
}
// -----
// case: workgroups-collide
// expect: refuted undefined-behavior
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  memref.copy %in, %out : memref<?xf32> to memref<?xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %i = hal.interface.workgroup.id[0] : index
  %v = memref.load %in[%i] : memref<?xf32>
  memref.store %v, %out[%i] : memref<?xf32>
  memref.store %v, %out[%c0] : memref<?xf32>
  iree_codegen.workgroup_count_hint(%n)
  return
}
// -----
// case: workgroups-without-a-count
// expect: unsupported
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  memref.copy %in, %out : memref<?xf32> to memref<?xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %i = hal.interface.workgroup.id[0] : index
  %v = memref.load %in[%i] : memref<?xf32>
  memref.store %v, %out[%i] : memref<?xf32>
  return
}
// -----
// case: count-of-workgroups-changes
// expect: refuted value
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %i = hal.interface.workgroup.id[0] : index
  %v = memref.load %in[%i] : memref<?xf32>
  memref.store %v, %out[%i] : memref<?xf32>
  iree_codegen.workgroup_count_hint(%n)
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %i = hal.interface.workgroup.id[0] : index
  %v = memref.load %in[%i] : memref<?xf32>
  memref.store %v, %out[%i] : memref<?xf32>
  iree_codegen.workgroup_count_hint(%n, 2)
  return
}
// -----
// case: one-workgroup-goes-wrong
// expect: refuted value
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %i = hal.interface.workgroup.id[0] : index
  %v = memref.load %in[%i] : memref<?xf32>
  memref.store %v, %out[%i] : memref<?xf32>
  iree_codegen.workgroup_count_hint(%n)
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %i = hal.interface.workgroup.id[0] : index
  %v = memref.load %in[%c0] : memref<?xf32>
  memref.store %v, %out[%i] : memref<?xf32>
  iree_codegen.workgroup_count_hint(%n)
  return
}
// -----
// case: bound-of-a-workgroup-id
// expect: proved
// says: same grid
// reversed: unknown
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %i = hal.interface.workgroup.id[0] upper_bound 1 : index
  %v = memref.load %in[%i] : memref<?xf32>
  memref.store %v, %out[%i] : memref<?xf32>
  iree_codegen.workgroup_count_hint(%n)
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %i = hal.interface.workgroup.id[0] : index
  %v = memref.load %in[%c0] : memref<?xf32>
  memref.store %v, %out[%i] : memref<?xf32>
  iree_codegen.workgroup_count_hint(%n)
  return
}
// -----
// case: each-workgroup-has-a-stack
// expect: proved
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  memref.copy %in, %out : memref<?xf32> to memref<?xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %stack = memref.alloca() : memref<f32>
  scf.forall (%i) in (%n) {
    %v = memref.load %in[%i] : memref<?xf32>
    memref.store %v, %stack[] : memref<f32>
    %w = memref.load %stack[] : memref<f32>
    memref.store %w, %out[%i] : memref<?xf32>
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  return
}
// -----
// case: other-iterations-share-the-stack
// expect: refuted undefined-behavior
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  memref.copy %in, %out : memref<?xf32> to memref<?xf32>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>{%n}
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<?xf32>{%n}
  %stack = memref.alloca() : memref<f32>
  scf.forall (%i) in (%n) {
    %v = memref.load %in[%i] : memref<?xf32>
    memref.store %v, %stack[] : memref<f32>
    %w = memref.load %stack[] : memref<f32>
    memref.store %w, %out[%i] : memref<?xf32>
  }
  return
}
// -----
// case: encoding-is-materialized
// expect: proved
// says: tiles of [4] on the axes [0]
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [4], outerDimsPerm = [0]}}>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>>
  %v = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [6], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>> -> tensor<6xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<6xf32, #encoding>>
  %e = iree_encoding.set_encoding %v : tensor<6xf32> -> tensor<6xf32, #encoding>
  iree_tensor_ext.dispatch.tensor.store %e, %out, offsets = [0], sizes = [6], strides = [1] : tensor<6xf32, #encoding> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<6xf32, #encoding>>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>>
  %v = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [6], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>> -> tensor<6xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<2x4xf32>
  %pad = arith.constant 0.0 : f32
  %blank = tensor.empty() : tensor<2x4xf32>
  %e = linalg.pack %v padding_value(%pad : f32) inner_dims_pos = [0] inner_tiles = [4] into %blank : tensor<6xf32> -> tensor<2x4xf32>
  iree_codegen.store_to_buffer %e, %out : tensor<2x4xf32> into memref<2x4xf32>
  return
}
// -----
// case: encoding-is-padded-with-ones
// expect: refuted value
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [4], outerDimsPerm = [0]}}>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>>
  %v = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [6], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>> -> tensor<6xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<6xf32, #encoding>>
  %e = iree_encoding.set_encoding %v : tensor<6xf32> -> tensor<6xf32, #encoding>
  iree_tensor_ext.dispatch.tensor.store %e, %out, offsets = [0], sizes = [6], strides = [1] : tensor<6xf32, #encoding> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<6xf32, #encoding>>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>>
  %v = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [6], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>> -> tensor<6xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<2x4xf32>
  %pad = arith.constant 1.0 : f32
  %blank = tensor.empty() : tensor<2x4xf32>
  %e = linalg.pack %v padding_value(%pad : f32) inner_dims_pos = [0] inner_tiles = [4] into %blank : tensor<6xf32> -> tensor<2x4xf32>
  iree_codegen.store_to_buffer %e, %out : tensor<2x4xf32> into memref<2x4xf32>
  return
}
// -----
// case: encoding-does-not-tell-its-pack
// expect: unsupported
// says: does not say to which pack
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
#encoding = #iree_encoding.testing<>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>>
  %v = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [6], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>> -> tensor<6xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<6xf32, #encoding>>
  %e = iree_encoding.set_encoding %v : tensor<6xf32> -> tensor<6xf32, #encoding>
  iree_tensor_ext.dispatch.tensor.store %e, %out, offsets = [0], sizes = [6], strides = [1] : tensor<6xf32, #encoding> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<6xf32, #encoding>>
  return
}
// after
#binding = #hal.pipeline.binding<storage_buffer>
#layout = #hal.pipeline.layout<constants = 2, bindings = [#binding, #binding, #binding]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>>
  %v = iree_tensor_ext.dispatch.tensor.load %in, offsets = [0], sizes = [6], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<6xf32>> -> tensor<6xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<2x4xf32>
  %pad = arith.constant 0.0 : f32
  %blank = tensor.empty() : tensor<2x4xf32>
  %e = linalg.pack %v padding_value(%pad : f32) inner_dims_pos = [0] inner_tiles = [4] into %blank : tensor<6xf32> -> tensor<2x4xf32>
  iree_codegen.store_to_buffer %e, %out : tensor<2x4xf32> into memref<2x4xf32>
  return
}
