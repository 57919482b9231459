// not modelled: it reinterprets the bytes
func.func @f(%x: tensor<4xf32, #iree_encoding.identity>) {
  %r = flow.tensor.reshape %x : tensor<4xf32, #iree_encoding.identity> -> tensor<4xf32>
  return
}
// -----
// not modelled: it reinterprets the bytes
func.func @f(%x: tensor<4xf32>) {
  %r = flow.tensor.reshape %x : tensor<4xf32> -> tensor<4xf32, #iree_encoding.identity>
  return
}
// -----
// not modelled: it reinterprets the bytes
func.func @f(%x: tensor<4xf32>) {
  %r = flow.tensor.reshape %x : tensor<4xf32> -> tensor<4xi32>
  return
}
// -----
// not modelled: it changes the rank, or works on an encoding
func.func @f(%x: tensor<4xf32, #iree_encoding.identity>, %i: index) {
  %r = flow.tensor.slice %x[%i for %i] : tensor<4xf32, #iree_encoding.identity> -> tensor<4xf32>
  return
}
// -----
// not modelled: it changes the rank, or works on an encoding
func.func @f(%x: tensor<4xf32>, %i: index) {
  %r = flow.tensor.slice %x[%i for %i] : tensor<4xf32> -> tensor<4xf32, #iree_encoding.identity>
  return
}
// -----
// not modelled: it changes the rank, or works on an encoding
func.func @f(%x: tensor<4xf32>, %i: index) {
  %r = flow.tensor.slice %x[%i for %i] : tensor<4xf32> -> tensor<4x1xf32>
  return
}
// -----
// not modelled: it changes the rank, or works on an encoding
func.func @f(%x: tensor<4xf32, #iree_encoding.identity>, %y: tensor<4xf32>, %i: index) {
  %r = flow.tensor.update %x, %y[%i] : tensor<4xf32, #iree_encoding.identity> -> %y as tensor<4xf32>
  return
}
// -----
// not modelled: it changes the rank, or works on an encoding
func.func @f(%x: tensor<4xf32>, %y: tensor<4xf32, #iree_encoding.identity>, %i: index) {
  %r = flow.tensor.update %x, %y[%i] : tensor<4xf32> -> %y as tensor<4xf32, #iree_encoding.identity>
  return
}
// -----
// not modelled: it changes the rank, or works on an encoding
func.func @f(%x: tensor<4x1xf32>, %y: tensor<4xf32>, %i: index) {
  %r = flow.tensor.update %x, %y[%i] : tensor<4x1xf32> -> %y as tensor<4xf32>
  return
}
// -----
// invalid: a size for each axis
// llvm: 24
func.func @f(%x: tensor<4x1xf32>, %i: index) {
  %r = flow.tensor.slice %x[%i for %i] : tensor<4x1xf32> -> tensor<4xf32>
  return
}
// -----
// invalid: it gives 0 dynamic sizes
// llvm: 24
func.func @f(%x: tensor<?xf32>) {
  %r = flow.tensor.clone %x : tensor<?xf32>
  return
}
// -----
// invalid: does not fit
// llvm: 24
// mlir-opt accepts it
func.func @f(%x: tensor<4xf32>) {
  %r = iree_encoding.set_encoding %x : tensor<4xf32> -> tensor<4xi32, #iree_encoding.identity>
  return
}
// -----
// invalid: a result for each operand
// llvm: 24
func.func @f(%x: index) {
  "util.optimization_barrier"(%x) : (index) -> ()
  return
}
// -----
// invalid: a result for each operand
// llvm: 24
func.func @f(%x: index) {
  "util.assume.int"(%x) <{assumptions = [[#util.int.assumption<umin = 1>]]}> : (index) -> ()
  return
}
// -----
// invalid: assumptions about f32
// llvm: 24
func.func @f(%x: f32) {
  %r = util.assume.int %x<umin = 1> : f32
  return
}
// -----
// not modelled: a bound that i1 cannot hold
func.func @f(%x: i1) {
  %r = util.assume.int %x<umin = 1> : i1
  return
}
// -----
// not modelled: a bound that i8 cannot hold
func.func @f(%x: i8) {
  %r = util.assume.int %x<umin = 256> : i8
  return
}
// -----
// not modelled: @g is not a constant
util.global private @g = 1 : i32
func.func @f() {
  %r = util.global.load @g : i64
  return
}
// -----
// invalid: @g is not a function
// llvm: 24
util.global private @g = 1 : i32
func.func @f() {
  func.call @g() : () -> ()
  return
}
// -----
// invalid: it gives 0 dynamic sizes, but needs 1
// llvm: 24
func.func @f(%x: tensor<?xf32>) {
  %r = flow.dispatch.region -> (tensor<?xf32>) {
    flow.return %x : tensor<?xf32>
  }
  return
}
// -----
// invalid: its body yields its results
// llvm: 24
func.func @f(%x: tensor<4xf32>) {
  %r = flow.dispatch.region -> (tensor<4xf32>) {
    flow.return
  }
  return
}
// -----
// invalid: its body yields its results
// llvm: 24
func.func @f(%x: tensor<4xf32>) {
  %r = "flow.dispatch.region"() <{operandSegmentSizes = array<i32: 0, 0>}> ({
  ^bb0(%i: index):
    flow.return %x : tensor<4xf32>
  }, {}) : () -> tensor<4xf32>
  return
}
// -----
// not modelled: is not in this module
flow.executable.export public @entry
func.func @f(%x: tensor<4xf32>) {
  %r = flow.dispatch @entry(%x) : (tensor<4xf32>) -> %x
  return
}
// -----
// invalid: whether it is tied
// llvm: 24
// mlir-opt accepts it
func.func @f(%x: tensor<4xf32>) {
  %r = "flow.dispatch.workgroups"(%x) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, tied_operands = [0 : index, 0 : index]}> ({
  ^bb0(%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>):
    flow.return
  }, {}) : (tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
// not modelled: its body does not take its arguments
func.func @f(%x: tensor<4xf32>) {
  %r = flow.dispatch.workgroups(%x) : (tensor<4xf32>) -> tensor<4xf32> = (%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
    flow.return
  }
  return
}
// -----
// not modelled: its body does not take its arguments
func.func @f(%x: index) {
  %r = flow.dispatch.workgroups(%x) : (index) -> %x = (%a: index) {
    flow.return
  }
  return
}
// -----
// not modelled: a result reinterprets the bytes
func.func @f(%x: tensor<4xf32>) {
  %r = flow.dispatch.workgroups(%x) : (tensor<4xf32>) -> %x as tensor<4xi32> = (%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
    flow.return
  }
  return
}
// -----
// invalid: its workload has each ordinal
// llvm: 24
// mlir-opt accepts it
func.func @f(%n: index) {
  flow.dispatch.workgroups[%n](%n) : (index) -> () = (%a: index) {
    %b = iree_tensor_ext.dispatch.workload.ordinal %a, -1 : index
    flow.return
  }
  return
}
// -----
// invalid: its workload has each ordinal
// llvm: 24
// mlir-opt accepts it
func.func @f(%n: index) {
  flow.dispatch.workgroups[%n](%n) : (index) -> () = (%a: index) {
    %b = iree_tensor_ext.dispatch.workload.ordinal %a, 1 : index
    flow.return
  }
  return
}
// -----
// not modelled: no specification is known for iree_uk_unpack on these types
func.func @f(%x: tensor<2x2xf32>, %y: tensor<2x2xf32>, %n: index, %flags: i32) {
  %r:2 = iree_codegen.ukernel.generic "iree_uk_unpack" ins(%x : tensor<2x2xf32>) outs(%y : tensor<2x2xf32>)
      (%n, %n, %n, %n, %n, %n, %flags : index, index, index, index, index, index, i32) strided_dims([[0, 1], [0, 1]]) -> tensor<2x2xf32>, i32
  return
}
// -----
// not modelled: no specification is known for iree_uk_unpack on these types
func.func @f(%x: tensor<1x1x2x2xf32>, %y: tensor<2x2xf32>, %n: index, %flags: i64) {
  %r:2 = iree_codegen.ukernel.generic "iree_uk_unpack" ins(%x : tensor<1x1x2x2xf32>) outs(%y : tensor<2x2xf32>)
      (%n, %n, %n, %n, %n, %n, %flags : index, index, index, index, index, index, i64) strided_dims([[0, 1], [0, 1]]) -> tensor<2x2xf32>, i32
  return
}
// -----
// not modelled: no specification is known for iree_uk_unpack on these types
func.func @f(%x: tensor<1x1x2x2xf64>, %y: tensor<2x2xf64>, %n: index, %flags: i32) {
  %r:2 = iree_codegen.ukernel.generic "iree_uk_unpack" ins(%x : tensor<1x1x2x2xf64>) outs(%y : tensor<2x2xf64>)
      (%n, %n, %n, %n, %n, %n, %flags : index, index, index, index, index, index, i32) strided_dims([[0, 1], [0, 1]]) -> tensor<2x2xf64>, i32
  return
}
// -----
// not modelled: no specification is known for iree_uk_unpack on these types
func.func @f(%x: tensor<1x1x2x2xf32>, %y: tensor<2x2xf32>, %n: index, %flags: i32) {
  %r:2 = iree_codegen.ukernel.generic "iree_uk_unpack" outs(%x, %y : tensor<1x1x2x2xf32>, tensor<2x2xf32>)
      (%n, %n, %n, %n, %n, %n, %flags : index, index, index, index, index, index, i32) strided_dims([[0, 1], [0, 1]]) -> tensor<2x2xf32>, i32
  return
}
// -----
// not modelled: no specification is known for iree_uk_unpack on these types
func.func @f(%x: memref<1x1x2x2xf32>, %y: tensor<2x2xf32>, %n: index, %flags: i32) {
  %r:2 = iree_codegen.ukernel.generic "iree_uk_unpack" ins(%x : memref<1x1x2x2xf32>) outs(%y : tensor<2x2xf32>)
      (%n, %n, %n, %n, %n, %n, %flags : index, index, index, index, index, index, i32) strided_dims([[0, 1], [0, 1]]) -> tensor<2x2xf32>, i32
  return
}
// -----
// invalid: it gives its output
// llvm: 24
func.func @f(%x: tensor<1x1x2x2xf32>, %y: tensor<2x2xf32>, %n: index, %flags: i32) {
  %r = iree_codegen.ukernel.generic "iree_uk_unpack" ins(%x : tensor<1x1x2x2xf32>) outs(%y : tensor<2x2xf32>)
      (%n, %n, %n, %n, %n, %n, %flags : index, index, index, index, index, index, i32) strided_dims([[0, 1], [0, 1]]) -> i32
  return
}
// -----
// not modelled: may have gaps
func.func @f(%x: memref<1x1x2x2xf32, strided<[8, 8, 4, 1]>>, %y: memref<2x2xf32>, %n: index, %flags: i32) {
  %r = iree_codegen.ukernel.generic "iree_uk_unpack" ins(%x : memref<1x1x2x2xf32, strided<[8, 8, 4, 1]>>) outs(%y : memref<2x2xf32>)
      (%n, %n, %n, %n, %n, %n, %flags : index, index, index, index, index, index, i32) strided_dims([[0, 1], [0, 1]]) -> i32
  return
}
// -----
// not modelled: may have gaps
func.func @f(%x: memref<1x1x2x?xf32, strided<[?, ?, ?, 1]>>, %y: memref<2x2xf32>, %n: index, %flags: i32) {
  %r = iree_codegen.ukernel.generic "iree_uk_unpack" ins(%x : memref<1x1x2x?xf32, strided<[?, ?, ?, 1]>>) outs(%y : memref<2x2xf32>)
      (%n, %n, %n, %n, %n, %n, %flags : index, index, index, index, index, index, i32) strided_dims([[0, 1], [0, 1]]) -> i32
  return
}
// -----
// invalid: have one element type
// llvm: 24
func.func @f(%x: tensor<4xf32>, %y: tensor<4xi32>, %last: i1) {
  %r = iree_linalg_ext.map_store %x into %y {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %last : index, i1
  } : tensor<4xf32> into tensor<4xi32> -> tensor<4xi32>
  return
}
// -----
// invalid: it has a result if its output is a tensor
// llvm: 24
func.func @f(%x: tensor<4xf32>, %y: tensor<4xf32>, %last: i1) {
  iree_linalg_ext.map_store %x into %y {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %last : index, i1
  } : tensor<4xf32> into tensor<4xf32>
  return
}
// -----
// invalid: maps an index to an index
// llvm: 24
func.func @f(%x: tensor<4xf32>, %y: tensor<4xf32>, %last: f32) {
  %r = iree_linalg_ext.map_store %x into %y {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %last : index, f32
  } : tensor<4xf32> into tensor<4xf32> -> tensor<4xf32>
  return
}
// -----
// invalid: maps an index to an index
// llvm: 24
func.func @f(%x: tensor<4xf32>, %y: tensor<4xf32>, %last: i1) {
  %r = iree_linalg_ext.map_load %x into %y {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %last : index, i1
  } : tensor<4xf32> into tensor<4xf32> -> tensor<4xf32>
  return
}
// -----
// not modelled: its output has an encoding
func.func @f(%x: tensor<4xf32>, %y: tensor<4xf32, #iree_encoding.identity>, %last: i1) {
  %r = iree_linalg_ext.map_store %x into %y {
  ^bb0(%i: index):
    iree_linalg_ext.yield %i, %last : index, i1
  } : tensor<4xf32> into tensor<4xf32, #iree_encoding.identity> -> tensor<4xf32, #iree_encoding.identity>
  return
}
// -----
// not modelled: its indices do not name the first axes
func.func @f(%x: tensor<4x4xf32>, %at: tensor<2xi32>, %y: tensor<2x4xf32>) {
  %r = iree_linalg_ext.gather dimension_map = [1] ins(%x, %at : tensor<4x4xf32>, tensor<2xi32>) outs(%y : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}
// -----
// not modelled: its indices do not name the first axes
func.func @f(%x: tensor<4x4x4xf32>, %at: tensor<1xi32>, %y: tensor<4xf32>) {
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at : tensor<4x4x4xf32>, tensor<1xi32>) outs(%y : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
// not modelled: its indices do not name the first axes
func.func @f(%x: tensor<4xf32>, %at: tensor<2x2x2xi32>, %y: tensor<2xf32>) {
  %r = iree_linalg_ext.gather dimension_map = [0, 1] ins(%x, %at : tensor<4xf32>, tensor<2x2x2xi32>) outs(%y : tensor<2xf32>) -> tensor<2xf32>
  return
}
// -----
// not modelled: its indices do not name the first axes
func.func @f(%x: tensor<4x4xf32>, %at: tensor<2x3xi32>, %y: tensor<2x4xf32>) {
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %at : tensor<4x4xf32>, tensor<2x3xi32>) outs(%y : tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}
// -----
// not modelled: its lists of axes
func.func @f(%x: tensor<1x3x1xf32>, %y: tensor<1x2x2xf32>) {
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0, 0] output_sizes = [[1], [2], [2, 1]]
      batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [0, 1] output_perm = [0, 1, 1]
      ins(%x : tensor<1x3x1xf32>) outs(%y : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return
}
// -----
// not modelled: its lists of axes
func.func @f(%x: tensor<1x3x1xf32>, %y: tensor<1x2x2xf32>) {
  %r = iree_linalg_ext.im2col strides = [] dilations = [] kernel_size = [2] offsets = [0, 0, 0] output_sizes = [[1], [2], [2]]
      batch_pos = [0] m_pos = [] k_pos = [2, 1] input_k_perm = [0, 1] output_perm = [0, 1, 2]
      ins(%x : tensor<1x3x1xf32>) outs(%y : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return
}
// -----
// not modelled: its lists of axes
func.func @f(%x: tensor<1x3x1xf32>, %y: tensor<1x2x2xf32>) {
  %r = iree_linalg_ext.im2col strides = [1, 1] dilations = [1] kernel_size = [2] offsets = [0, 0, 0] output_sizes = [[1], [2], [2, 1]]
      batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [0, 1] output_perm = [0, 1, 2]
      ins(%x : tensor<1x3x1xf32>) outs(%y : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return
}
// -----
// not modelled: its lists of axes
func.func @f(%x: tensor<1x3x1xf32>, %y: tensor<1x2x2xf32>) {
  %r = iree_linalg_ext.im2col strides = [1, 1] dilations = [1, 1] kernel_size = [2] offsets = [0, 0, 0] output_sizes = [[1], [2], [2, 1]]
      batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [0, 1] output_perm = [0, 1, 2]
      ins(%x : tensor<1x3x1xf32>) outs(%y : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return
}
// -----
// not modelled: its lists of axes
func.func @f(%x: tensor<1x3x1xf32>, %y: tensor<1x2x2xf32>) {
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0] output_sizes = [[1], [2], [2, 1]]
      batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [0, 1] output_perm = [0, 1, 2]
      ins(%x : tensor<1x3x1xf32>) outs(%y : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return
}
// -----
// not modelled: its lists of axes
func.func @f(%x: tensor<1x3x1xf32>, %y: tensor<1x2x2xf32>) {
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0] output_sizes = [[1, 2], [2, 1]]
      batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [0, 1] output_perm = [0, 1, 2]
      ins(%x : tensor<1x3x1xf32>) outs(%y : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return
}
// -----
// not modelled: its lists of axes
func.func @f(%x: tensor<1x3x1xf32>, %y: tensor<1x2x2xf32>) {
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0, 0] output_sizes = [[1], [2], [2, 1, 1]]
      batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [0, 1] output_perm = [0, 1, 2]
      ins(%x : tensor<1x3x1xf32>) outs(%y : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return
}
// -----
// not modelled: its lists of axes
func.func @f(%x: tensor<1x3x1xf32>, %y: tensor<1x2x2xf32>) {
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0, 0] output_sizes = [[], [1, 2], [2, 1]]
      batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [0, 1] output_perm = [0, 1, 2]
      ins(%x : tensor<1x3x1xf32>) outs(%y : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return
}
// -----
// not modelled: its lists of axes
func.func @f(%x: tensor<1x3x1xf32>, %y: tensor<1x2x2xf32>) {
  %r = iree_linalg_ext.im2col strides = [1] dilations = [1] kernel_size = [2] offsets = [0, 0, 0] output_sizes = [[1], [2], [2, 1]]
      batch_pos = [0] m_pos = [1] k_pos = [2] input_k_perm = [0, 1] output_perm = [0, 1, 2] input_pad_low = [0, 1, 0] input_pad_high = [0, 0, 0]
      ins(%x : tensor<1x3x1xf32>) outs(%y : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return
}
// -----
// not modelled: have different encodings
#open = #iree_encoding.testing<>
func.func @f(%x: tensor<4xf32, #open>) {
  flow.dispatch.workgroups(%x) : (tensor<4xf32, #open>) -> () = (%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
    flow.return
  }
  return
}
// -----
// not modelled: have different encodings
#open = #iree_encoding.testing<>
func.func @f(%x: tensor<4xf32>) {
  flow.dispatch.workgroups(%x) : (tensor<4xf32>) -> () = (%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32, #open>>) {
    flow.return
  }
  return
}
// -----
// not modelled: have different encodings
#by2 = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [2], outerDimsPerm = [0]}}>]>
#by4 = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [4], outerDimsPerm = [0]}}>]>
func.func @f(%x: tensor<4xf32, #by2>) {
  flow.dispatch.workgroups(%x) : (tensor<4xf32, #by2>) -> () = (%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32, #by4>>) {
    flow.return
  }
  return
}
// -----
// not modelled: have different encodings
#padded = #iree_encoding.layout<[#iree_encoding.padding<[2]>]>
#wider = #iree_encoding.layout<[#iree_encoding.padding<[4]>]>
func.func @f(%x: tensor<4xf32, #padded>) {
  flow.dispatch.workgroups(%x) : (tensor<4xf32, #padded>) -> () = (%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32, #wider>>) {
    flow.return
  }
  return
}
// -----
// not modelled: have different encodings
#by2 = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [2], outerDimsPerm = [0]}}>]>
func.func @f(%x: tensor<4xf32>) {
  %r = flow.dispatch.workgroups(%x) : (tensor<4xf32>) -> %x as tensor<4xf32, #by2> = (%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
    flow.return
  }
  return
}
// -----
// not modelled: have different encodings
#by2 = #iree_encoding.layout<[#iree_cpu.cpu_encoding_resolver<configuration = {encoding_info = {innerDimsPos = [0], innerTileSizes = [2], outerDimsPerm = [0]}}>]>
func.func @f(%x: tensor<4xf32, #by2>) {
  flow.dispatch.workgroups(%x) : (tensor<4xf32, #by2>) -> () = (%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32, #by2>>) {
    %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32, #by2>> -> tensor<4xf32>
    flow.return
  }
  return
}
