// case: bufferized-without-its-offset
// expect: unknown
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 64 : index
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  iree_tensor_ext.dispatch.tensor.store %ones, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32>>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 64 : index
  %one = arith.constant 1.0 : f32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf32>
  linalg.fill ins(%one : f32) outs(%out : memref<4xf32>)
  return
}
// -----
// case: static-offset-becomes-the-operand
// expect: unknown
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 64 : index
  %one = arith.constant 1.0 : f32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf32>
  linalg.fill ins(%one : f32) outs(%out : memref<4xf32>)
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 64 : index
  %one = arith.constant 1.0 : f32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf32, strided<[1], offset: ?>>
  linalg.fill ins(%one : f32) outs(%out : memref<4xf32, strided<[1], offset: ?>>)
  return
}
// -----
// case: written-through-the-twin-of-a-read-only-subspan
// expect: unsupported
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 0 : index
  %go = hal.interface.constant.load layout(#layout) ordinal(0) : i1
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) flags(ReadOnly) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf32>
  %v = memref.load %in[%at] : memref<4xf32>
  %w = arith.addf %v, %v : f32
  scf.if %go {
    memref.store %w, %out[%at] : memref<4xf32>
  }
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 0 : index
  %go = hal.interface.constant.load layout(#layout) ordinal(0) : i1
  %in = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) flags(ReadOnly) : memref<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf32>
  %v = memref.load %in[%at] : memref<4xf32>
  %w = arith.mulf %v, %v : f32
  scf.if %go {
    memref.store %w, %out[%at] : memref<4xf32>
  }
  return
}
// -----
// case: two-counts-of-workgroups
// expect: unsupported
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf32>
  %i = hal.interface.workgroup.id[0] : index
  memref.store %one, %out[%i] : memref<4xf32>
  iree_codegen.workgroup_count_hint(4)
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf32>
  %i = hal.interface.workgroup.id[0] : index
  memref.store %one, %out[%i] : memref<4xf32>
  iree_codegen.workgroup_count_hint(1)
  iree_codegen.workgroup_count_hint(1)
  return
}
// -----
// case: layout-that-is-no-static-pack-changes
// expect: unsupported
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [8], outerDimsPerm = [0], scalableTiles = [true]}}>]>
func.func @f() {
  %at = arith.constant 0 : index
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  %encoded = iree_encoding.set_encoding %ones : tensor<4xf32> -> tensor<4xf32, #encoding>
  iree_tensor_ext.dispatch.tensor.store %encoded, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32, #encoding> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [2], outerDimsPerm = [0], scalableTiles = [true]}}>]>
func.func @f() {
  %at = arith.constant 0 : index
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  %encoded = iree_encoding.set_encoding %ones : tensor<4xf32> -> tensor<4xf32, #encoding>
  iree_tensor_ext.dispatch.tensor.store %encoded, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32, #encoding> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  return
}
// -----
// case: encoding-is-resolved
// expect: proved
// says: its new encoding
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.testing<>
func.func @f() {
  %at = arith.constant 0 : index
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  %encoded = iree_encoding.set_encoding %ones : tensor<4xf32> -> tensor<4xf32, #encoding>
  iree_tensor_ext.dispatch.tensor.store %encoded, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32, #encoding> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [2], outerDimsPerm = [0]}}>]>
func.func @f() {
  %at = arith.constant 0 : index
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  %encoded = iree_encoding.set_encoding %ones : tensor<4xf32> -> tensor<4xf32, #encoding>
  iree_tensor_ext.dispatch.tensor.store %encoded, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32, #encoding> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  return
}
// -----
// case: plain-tensor-is-stored-as-encoded
// expect: unsupported
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [8], outerDimsPerm = [0]}}>]>
func.func @f() {
  %at = arith.constant 0 : index
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  %encoded = iree_encoding.set_encoding %ones : tensor<4xf32> -> tensor<4xf32, #encoding>
  iree_tensor_ext.dispatch.tensor.store %encoded, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32, #encoding> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
#encoding = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [8], outerDimsPerm = [0]}}>]>
func.func @f() {
  %at = arith.constant 0 : index
  %ones = arith.constant dense<1.0> : tensor<4xf32>
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  iree_tensor_ext.dispatch.tensor.store %ones, %out, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<4xf32, #encoding>>
  return
}
// -----
// case: count-takes-the-workload-in-another-order
// expect: unsupported
func.func @f(%x: tensor<4xf32>, %m: index, %n: index) -> tensor<4xf32> {
  %r = flow.dispatch.workgroups[%m, %n](%x) : (tensor<4xf32>) -> %x = (%io: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
    flow.return
  } count(%a: index, %b: index) -> (index, index, index) {
    %i, %j, %k = iree_tensor_ext.dispatch.workgroup_count_from_slice(%a, %b)
    flow.return %i, %j, %k : index, index, index
  }
  return %r : tensor<4xf32>
}
// after
func.func @f(%x: tensor<4xf32>, %m: index, %n: index) -> tensor<4xf32> {
  %r = flow.dispatch.workgroups[%m, %n](%x) : (tensor<4xf32>) -> %x = (%io: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
    flow.return
  } count(%a: index, %b: index) -> (index, index, index) {
    %i, %j, %k = iree_tensor_ext.dispatch.workgroup_count_from_slice(%b, %a)
    flow.return %i, %j, %k : index, index, index
  }
  return %r : tensor<4xf32>
}
// -----
// case: export-takes-the-workload-in-another-order
// expect: unsupported
flow.executable private @ex {
  flow.executable.export public @run workgroups(%a: index, %b: index) -> (index, index, index) {
    %i, %j, %k = iree_tensor_ext.dispatch.workgroup_count_from_slice(%a, %b)
    flow.return %i, %j, %k : index, index, index
  }
  builtin.module {
    func.func @run(%io: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
      return
    }
  }
}
func.func @f(%x: tensor<4xf32>, %m: index, %n: index) -> tensor<4xf32> {
  %r = flow.dispatch @ex::@run[%m, %n](%x) : (tensor<4xf32>) -> %x
  return %r : tensor<4xf32>
}
// after
flow.executable private @ex {
  flow.executable.export public @run workgroups(%a: index, %b: index) -> (index, index, index) {
    %i, %j, %k = iree_tensor_ext.dispatch.workgroup_count_from_slice(%b, %a)
    flow.return %i, %j, %k : index, index, index
  }
  builtin.module {
    func.func @run(%io: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
      return
    }
  }
}
func.func @f(%x: tensor<4xf32>, %m: index, %n: index) -> tensor<4xf32> {
  %r = flow.dispatch @ex::@run[%m, %n](%x) : (tensor<4xf32>) -> %x
  return %r : tensor<4xf32>
}
// -----
// case: export-gives-the-counts-in-another-order
// expect: unsupported
flow.executable private @ex {
  flow.executable.export public @run workgroups(%a: index, %b: index) -> (index, index, index) {
    %i, %j, %k = iree_tensor_ext.dispatch.workgroup_count_from_slice(%a, %b)
    flow.return %i, %j, %k : index, index, index
  }
  builtin.module {
    func.func @run(%io: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
      return
    }
  }
}
func.func @f(%x: tensor<4xf32>, %m: index, %n: index) -> tensor<4xf32> {
  %r = flow.dispatch @ex::@run[%m, %n](%x) : (tensor<4xf32>) -> %x
  return %r : tensor<4xf32>
}
// after
flow.executable private @ex {
  flow.executable.export public @run workgroups(%a: index, %b: index) -> (index, index, index) {
    %i, %j, %k = iree_tensor_ext.dispatch.workgroup_count_from_slice(%a, %b)
    flow.return %j, %i, %k : index, index, index
  }
  builtin.module {
    func.func @run(%io: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
      return
    }
  }
}
func.func @f(%x: tensor<4xf32>, %m: index, %n: index) -> tensor<4xf32> {
  %r = flow.dispatch @ex::@run[%m, %n](%x) : (tensor<4xf32>) -> %x
  return %r : tensor<4xf32>
}
// -----
// case: dispatch-takes-a-plain-tensor-as-encoded
// expect: unsupported
flow.executable private @ex {
  flow.executable.export public @run workgroups(%a: index, %b: index) -> (index, index, index) {
    %i, %j, %k = iree_tensor_ext.dispatch.workgroup_count_from_slice(%a, %b)
    flow.return %i, %j, %k : index, index, index
  }
  builtin.module {
    func.func @run(%io: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
      return
    }
  }
}
func.func @f(%x: tensor<4xf32>, %m: index, %n: index) -> tensor<4xf32> {
  %r = flow.dispatch @ex::@run[%m, %n](%x) : (tensor<4xf32>) -> %x
  return %r : tensor<4xf32>
}
// after
flow.executable private @ex {
  flow.executable.export public @run workgroups(%a: index, %b: index) -> (index, index, index) {
    %i, %j, %k = iree_tensor_ext.dispatch.workgroup_count_from_slice(%a, %b)
    flow.return %i, %j, %k : index, index, index
  }
  builtin.module {
    func.func @run(%io: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32, #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [8], outerDimsPerm = [0]}}>]>>>) {
      return
    }
  }
}
func.func @f(%x: tensor<4xf32>, %m: index, %n: index) -> tensor<4xf32> {
  %r = flow.dispatch @ex::@run[%m, %n](%x) : (tensor<4xf32>) -> %x
  return %r : tensor<4xf32>
}
// -----
// case: offset-is-cast-from-another-type
// expect: unknown
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %bits = arith.constant -128 : i8
  %at = arith.index_castui %bits : i8 to index
  %one = arith.constant 1.0 : f32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf32, strided<[1], offset: ?>>
  linalg.fill ins(%one : f32) outs(%out : memref<4xf32, strided<[1], offset: ?>>)
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %bits = arith.constant -128 : i16
  %at = arith.index_castui %bits : i16 to index
  %one = arith.constant 1.0 : f32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<4xf32, strided<[1], offset: ?>>
  linalg.fill ins(%one : f32) outs(%out : memref<4xf32, strided<[1], offset: ?>>)
  return
}
// -----
// case: rows-of-a-subspan-get-gaps
// expect: unsupported
// reversed: unsupported
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<2x2xf32>
  linalg.fill ins(%one : f32) outs(%out : memref<2x2xf32>)
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<2x2xf32, strided<[8, 1]>>
  linalg.fill ins(%one : f32) outs(%out : memref<2x2xf32, strided<[8, 1]>>)
  return
}
// -----
// case: alignment-grows
// expect: unsupported
// reversed: proved
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 4 : index
  %one = arith.constant 1.0 : f32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) alignment(4) offset(%at) : memref<4xf32, strided<[1], offset: ?>>
  linalg.fill ins(%one : f32) outs(%out : memref<4xf32, strided<[1], offset: ?>>)
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 4 : index
  %one = arith.constant 1.0 : f32
  %out = hal.interface.binding.subspan layout(#layout) binding(0) alignment(4096) offset(%at) : memref<4xf32, strided<[1], offset: ?>>
  linalg.fill ins(%one : f32) outs(%out : memref<4xf32, strided<[1], offset: ?>>)
  return
}
// -----
// case: count-comes-from-the-stack
// expect: proved
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<?xf32>{%n}
  %slot = memref.alloca() : memref<f32>
  memref.store %one, %slot[] : memref<f32>
  %v = memref.load %slot[] : memref<f32>
  %k = arith.fptosi %v : f32 to i32
  %c = arith.index_cast %k : i32 to index
  scf.forall (%i) in (%n) {
  memref.store %v, %out[%i] : memref<?xf32>
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.workgroup_count_hint(%c)
  return
}
// after
#layout = #hal.pipeline.layout<constants = 2, bindings = [#hal.pipeline.binding<storage_buffer>]>
func.func @f() {
  %at = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %n = hal.interface.constant.load layout(#layout) ordinal(0) : index
  %out = hal.interface.binding.subspan layout(#layout) binding(0) offset(%at) : memref<?xf32>{%n}
  %slot = memref.alloca() : memref<f32>
  memref.store %one, %slot[] : memref<f32>
  %v = memref.load %slot[] : memref<f32>
  %k = arith.fptosi %v : f32 to i32
  %c = arith.index_cast %k : i32 to index
  scf.forall (%i) in (%n) {
  memref.store %v, %out[%i] : memref<?xf32>
  } {mapping = [#iree_codegen.workgroup_mapping<x>]}
  iree_codegen.workgroup_count_hint(1)
  return
}
