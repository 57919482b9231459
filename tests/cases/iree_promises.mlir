// case: layout-lacks-the-push-constant
// expect: refuted invalid-ir
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 1, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// -----
// case: layout-lacks-the-binding
// expect: refuted invalid-ir
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// -----
// case: negative-ordinal
// expect: refuted invalid-ir
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  %unused = hal.interface.constant.load layout(#layout) ordinal(-1) : i32
  return
}
// -----
// case: unused-subspan-lacks-a-size
// expect: refuted invalid-ir
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  %unused = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c0) : memref<?xf32>
  return
}
// -----
// case: layout-makes-a-written-binding-read-only
// expect: refuted undefined-behavior
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer, "ReadOnly|Indirect">]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// -----
// case: layout-makes-another-binding-read-only
// expect: proved
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer, ReadOnly>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// -----
// case: layout-of-another-release
// expect: unsupported
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// after
#layout = #hal.pipeline.layout<push_constants = 2, sets = [<0, bindings = [<0, storage_buffer>]>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// -----
// case: alignment-beside-no-values
// expect: unknown
// reversed: proved
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(1) alignment(4) values([]) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// -----
// case: offset-of-half-a-byte
// expect: unsupported
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %at = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xi4, strided<[1], offset: 0>>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xi4>
  memref.copy %in, %out : memref<4xi4, strided<[1], offset: 0>> to memref<4xi4>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %at = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xi4, strided<[1], offset: 1>>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xi4>
  memref.copy %in, %out : memref<4xi4, strided<[1], offset: 1>> to memref<4xi4>
  return
}
// -----
// case: offset-in-small-floats
// expect: proved
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %at = arith.constant 16 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf8E5M2, strided<[1], offset: ?>>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf8E5M2>
  memref.copy %in, %out : memref<4xf8E5M2, strided<[1], offset: ?>> to memref<4xf8E5M2>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %at = arith.constant 16 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf8E5M2, strided<[1], offset: 16>>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf8E5M2>
  memref.copy %in, %out : memref<4xf8E5M2, strided<[1], offset: 16>> to memref<4xf8E5M2>
  return
}
// -----
// case: wrong-offset-in-small-floats
// expect: unknown
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %at = arith.constant 128 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf8E5M2, strided<[1], offset: ?>>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf8E5M2>
  memref.copy %in, %out : memref<4xf8E5M2, strided<[1], offset: ?>> to memref<4xf8E5M2>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %at = arith.constant 128 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf8E5M2, strided<[1], offset: 16>>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xf8E5M2>
  memref.copy %in, %out : memref<4xf8E5M2, strided<[1], offset: 16>> to memref<4xf8E5M2>
  return
}
// -----
// case: offset-in-complex-numbers
// expect: unsupported
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %at = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xcomplex<f64>, strided<[1], offset: ?>>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xcomplex<f64>>
  memref.copy %in, %out : memref<4xcomplex<f64>, strided<[1], offset: ?>> to memref<4xcomplex<f64>>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %at = arith.constant 0 : index
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xcomplex<f64>, strided<[1], offset: 16>>
  %out = hal.interface.binding.subspan layout(#layout) binding(1) offset(%c0) : memref<4xcomplex<f64>>
  memref.copy %in, %out : memref<4xcomplex<f64>, strided<[1], offset: 16>> to memref<4xcomplex<f64>>
  return
}
// -----
// case: argument-gets-its-values
// expect: proved
// says: each stream.values holds
func.func @f(%binding: !stream.binding, %n: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
func.func @f(%binding: !stream.binding, %n: index {stream.values = [1 : index]}) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// -----
// case: argument-gets-an-alignment
// expect: proved
// says: each stream.alignment holds
func.func @f(%binding: !stream.binding, %n: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
func.func @f(%binding: !stream.binding, %n: index {stream.alignment = 64 : index}) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// -----
// case: argument-becomes-an-aligned-binding
// expect: proved
// says: each binding is as aligned as after says
func.func @f(%binding: !stream.binding, %n: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>, #hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c0 = arith.constant 0 : index
  %p = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) alignment(4096) offset(%c0) : memref<index>
  memref.store %p, %out[] : memref<index>
  return
}
// -----
// case: store-to-a-readonly-result
// expect: refuted invalid-ir
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = flow.dispatch.workgroups(%x) : (tensor<4xf32>) -> %x = (%out: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
    %ones = arith.constant dense<1.0> : tensor<4xf32>
    iree_tensor_ext.dispatch.tensor.store %ones, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>
    flow.return
  }
  return %r : tensor<4xf32>
}
// after
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = flow.dispatch.workgroups(%x) : (tensor<4xf32>) -> %x = (%out: !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>) {
    %ones = arith.constant dense<1.0> : tensor<4xf32>
    iree_tensor_ext.dispatch.tensor.store %ones, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
    flow.return
  }
  return %r : tensor<4xf32>
}
// -----
// case: binding-behind-an-alias-in-generic-form
// expect: unsupported
#binding = #hal.pipeline.binding<storage_buffer, ReadOnly>
func.func @f() -> i32 {
  %p = "hal.interface.constant.load"() {layout = #hal.pipeline.layout<constants = 1, bindings = [#binding]>, ordinal = 0 : index} : () -> i32
  return %p : i32
}
// -----
// case: stack-reaches-a-global-before-the-workgroups
// expect: refuted value
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
memref.global "private" @g : memref<i32>
func.func private @publish(%from: memref<i32>) {
  %g = memref.get_global @g : memref<i32>
  memref.copy %from, %g : memref<i32> to memref<i32>
  return
}
func.func @f() {
  %one = arith.constant 1 : i32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4xi32>
  %stack = memref.alloca() : memref<i32>
  memref.store %one, %stack[] : memref<i32>
  %two = arith.constant 2 : i32
  %g = memref.get_global @g : memref<i32>
  memref.store %two, %g[] : memref<i32>
  func.call @publish(%stack) : (memref<i32>) -> ()
  scf.forall (%i) in (1) {
    memref.store %one, %out[%i] : memref<4xi32>
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  return
}
// after
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
memref.global "private" @g : memref<i32>
func.func private @publish(%from: memref<i32>) {
  %g = memref.get_global @g : memref<i32>
  memref.copy %from, %g : memref<i32> to memref<i32>
  return
}
func.func @f() {
  %one = arith.constant 1 : i32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4xi32>
  %stack = memref.alloca() : memref<i32>
  memref.store %one, %stack[] : memref<i32>
  func.call @publish(%stack) : (memref<i32>) -> ()
  %two = arith.constant 2 : i32
  %g = memref.get_global @g : memref<i32>
  memref.store %two, %g[] : memref<i32>
  scf.forall (%i) in (1) {
    memref.store %one, %out[%i] : memref<4xi32>
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  return
}
// -----
// case: stack-is-misused-before-no-workgroups
// expect: refuted undefined-behavior
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %one = arith.constant 1 : i32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4xi32>
  %stack = memref.alloca() : memref<i32>
  memref.store %one, %stack[] : memref<i32>
  scf.forall (%i) in (0) {
    memref.store %one, %out[%i] : memref<4xi32>
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  return
}
// after
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %one = arith.constant 1 : i32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4xi32>
  %stack = memref.alloca() : memref<i32>
  memref.store %one, %stack[] : memref<i32>
  %v = memref.load %stack[] : memref<i32>
  %is_other = arith.cmpi ne, %v, %one : i32
  cf.assert %is_other, "other"
  scf.forall (%i) in (0) {
    memref.store %one, %out[%i] : memref<4xi32>
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  return
}
// -----
// case: constant-is-hoisted-out-of-a-dispatch
// expect: refuted invalid-ir
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = flow.dispatch.workgroups(%x) : (tensor<4xf32>) -> %x = (%out: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
    %ones = arith.constant dense<1.0> : tensor<4xf32>
    iree_tensor_ext.dispatch.tensor.store %ones, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>
    flow.return
  }
  return %r : tensor<4xf32>
}
// after
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %r = flow.dispatch.workgroups(%x) : (tensor<4xf32>) -> %x = (%out: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
    iree_tensor_ext.dispatch.tensor.store %ones, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>
    flow.return
  }
  return %r : tensor<4xf32>
}
