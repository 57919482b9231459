// case: axis-past-the-rank-of-a-view
// expect: unsupported
// says: has an axis 1
func.func @f(%v: !hal.buffer_view) {
  %x = hal.tensor.import %v : !hal.buffer_view -> tensor<4xf32>
  %n = hal.buffer_view.dim<%v : !hal.buffer_view>[1] : index
  return
}
// -----
// case: negative-axis-of-a-view
// expect: unsupported
// says: has an axis -1
func.func @f(%v: !hal.buffer_view) {
  %x = hal.tensor.import %v : !hal.buffer_view -> tensor<4xf32>
  %n = hal.buffer_view.dim<%v : !hal.buffer_view>[-1] : index
  return
}
// -----
// case: view-is-imported-as-two-types
// expect: unsupported
// says: is also taken as
func.func @f(%v: !hal.buffer_view) {
  %x = hal.tensor.import %v : !hal.buffer_view -> tensor<4xf32>
  %y = hal.tensor.import %v : !hal.buffer_view -> tensor<4xi32>
  return
}
// -----
// case: view-is-exported-in-a-region
// expect: unsupported
// says: neither an argument nor a result
func.func @f(%v: !hal.buffer_view, %c: i1) {
  %x = hal.tensor.import %v : !hal.buffer_view -> tensor<4xf32>
  scf.if %c {
    %w = hal.tensor.export %x : tensor<4xf32> -> !hal.buffer_view
  }
  return
}
// -----
// case: number-becomes-a-view-with-a-size
// expect: unsupported
// says: neither an argument nor a result
func.func @f(%v: index) {
  return
}
// after
func.func @f(%v: !hal.buffer_view) {
  %n = hal.buffer_view.dim<%v : !hal.buffer_view>[0] : index
  return
}
// -----
// case: number-becomes-an-imported-view
// expect: unsupported
// says: neither an argument nor a result
func.func @f(%v: index) {
  return
}
// after
func.func @f(%v: !hal.buffer_view) {
  %x = hal.tensor.import %v : !hal.buffer_view -> tensor<4xf32>
  return
}
// -----
// case: push-constant-has-two-types
// expect: unsupported
// says: loaded with two types
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %a = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %b = hal.interface.constant.load layout(#layout) ordinal(0) : f32
  return
}
// -----
// case: low-half-stands-for-the-index
// expect: refuted value
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %short = arith.index_castui %p0 : i32 to index
  %p1 = hal.interface.constant.load layout(#layout) ordinal(1) : i32
  %c32 = arith.constant 32 : i64
  %low = arith.extui %p0 : i32 to i64
  %high = arith.extui %p1 : i32 to i64
  %up = arith.shli %high, %c32 : i64
  %both = arith.ori %low, %up : i64
  %long = arith.index_castui %both : i64 to index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) : memref<index>
  memref.store %long, %out[] : memref<index>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %p0 = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  %short = arith.index_castui %p0 : i32 to index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) : memref<index>
  memref.store %short, %out[] : memref<index>
  return
}
// -----
// case: arguments-of-a-dispatch-change
// expect: unsupported
// says: its arguments change
func.func @f(%b: !stream.binding) {
  %c0 = arith.constant 0 : index
  %s = stream.binding.subspan %b[%c0] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>
  return
}
// after
func.func @f(%b: !stream.binding, %n: i32) {
  %c0 = arith.constant 0 : index
  %s = stream.binding.subspan %b[%c0] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>
  return
}
// -----
// case: dispatch-calls-a-function-with-no-body
// expect: unsupported
// says: which has no body
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func private @g(memref<f32>)
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : memref<f32>
  func.call @g(%a) : (memref<f32>) -> ()
  return
}
// -----
// case: dispatch-holds-another
// expect: unsupported
// says: it holds another dispatch
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %a = hal.interface.constant.load layout(#layout) ordinal(0) : i32
  flow.dispatch.workgroups() : () -> () = () {
    flow.return
  }
  return
}
// -----
// case: id-on-a-fourth-axis
// expect: unsupported
// says: more than three axes
func.func @f() {
  %i = hal.interface.workgroup.id[3] : index
  return
}
// -----
// case: count-on-a-fourth-axis
// expect: unsupported
// says: more than three axes
func.func @f() {
  iree_codegen.workgroup_count_hint(1, 1, 1, 2)
  return
}
// -----
// case: count-of-workgroups-is-loaded
// expect: unsupported
// says: depends on what memory holds
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : memref<index>
  %n = memref.load %a[] : memref<index>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : memref<index>
  %n = memref.load %a[] : memref<index>
  iree_codegen.workgroup_count_hint(%n)
  return
}
// -----
// case: later-subspan-reaches-the-earlier
// expect: unsupported
// says: overlap, and one of them may be written
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c8 = arith.constant 8 : index
  %a = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c8) : memref<4xf32>
  %of_a = iree_codegen.load_from_buffer %a : memref<4xf32> -> tensor<4xf32>
  %b = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4xf32>
  %of_b = iree_codegen.load_from_buffer %b : memref<4xf32> -> tensor<4xf32>
  return
}
// -----
// case: subspans-start-at-one-unknown-offset
// expect: unsupported
// says: overlap, and one of them may be written
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %p = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %a = hal.interface.binding.subspan layout(#layout) binding(0) offset(%p) : memref<2xf32>
  %of_a = iree_codegen.load_from_buffer %a : memref<2xf32> -> tensor<2xf32>
  %b = hal.interface.binding.subspan layout(#layout) binding(0) offset(%p) : memref<4xf32>
  %of_b = iree_codegen.load_from_buffer %b : memref<4xf32> -> tensor<4xf32>
  return
}
// -----
// case: one-subspan-becomes-two
// expect: unsupported
// says: overlap, and one of them may be written
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4xf32>
  %of_a = iree_codegen.load_from_buffer %a : memref<4xf32> -> tensor<4xf32>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %c64 = arith.constant 64 : index
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4xf32>
  %of_a = iree_codegen.load_from_buffer %a : memref<4xf32> -> tensor<4xf32>
  %b = hal.interface.binding.subspan layout(#layout) binding(0) offset(%c64) : memref<4xf32>
  %of_b = iree_codegen.load_from_buffer %b : memref<4xf32> -> tensor<4xf32>
  return
}
// -----
// case: subspan-changes-its-element-type
// expect: unsupported
// says: after takes the f32 of binding0 as i32
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4xf32>
  %of_a = iree_codegen.load_from_buffer %a : memref<4xf32> -> tensor<4xf32>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : memref<4xi32>
  %of_a = iree_codegen.load_from_buffer %a : memref<4xi32> -> tensor<4xi32>
  return
}
// -----
// case: one-pack-becomes-another
// expect: unsupported
// says: does not say to which pack
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [2], outerDimsPerm = [0]}}>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>> -> tensor<4xf32, #encoding>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [4], outerDimsPerm = [0]}}>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>> -> tensor<4xf32, #encoding>
  return
}
// -----
// case: pack-of-another-rank
// expect: unsupported
// says: does not say to which pack
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [1], innerTileSizes = [2], outerDimsPerm = []}}>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>> -> tensor<4xf32, #encoding>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>> -> tensor<4xf32>
  return
}
// -----
// case: pack-with-too-many-tiles
// expect: unsupported
// says: does not say to which pack
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [2, 2], outerDimsPerm = [0]}}>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>> -> tensor<4xf32, #encoding>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>> -> tensor<4xf32>
  return
}
// -----
// case: pack-with-an-empty-tile
// expect: unsupported
// says: does not say to which pack
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [0], outerDimsPerm = [0]}}>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>> -> tensor<4xf32, #encoding>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>> -> tensor<4xf32>
  return
}
// -----
// case: identity-encoding-is-dropped
// expect: proved
// reversed: proved
// never says: is packed
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.identity
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>> -> tensor<4xf32, #encoding>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32>> -> tensor<4xf32>
  return
}
// -----
// case: encoding-is-resolved
// expect: proved
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.testing<>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>> -> tensor<4xf32, #encoding>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [2], outerDimsPerm = [0]}}>]>
func.func @f() {
  %a = hal.interface.binding.subspan layout(#layout) binding(0) : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>>
  %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<4xf32, #encoding>> -> tensor<4xf32, #encoding>
  return
}
// -----
// case: negative-tie
// expect: refuted invalid-ir
// says: each tie names an argument
func.func @f(%x: tensor<4xf32>) {
  return
}
// after
func.func @f(%x: tensor<4xf32>) {
  %r = "flow.dispatch.workgroups"(%x) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, tied_operands = [-2 : index]}> ({
  ^bb0(%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>):
    flow.return
  }, {}) : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
// case: tie-past-the-arguments
// expect: refuted invalid-ir
// says: each tie names an argument
func.func @f(%x: tensor<4xf32>) {
  return
}
// after
func.func @f(%x: tensor<4xf32>) {
  %r = "flow.dispatch.workgroups"(%x) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, tied_operands = [1 : index]}> ({
  ^bb0(%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>):
    flow.return
  }, {}) : (tensor<4xf32>) -> tensor<4xf32>
  return
}
