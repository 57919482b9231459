// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<1x1x2xf32>, %unpack_dest: tensor<?x1xf32>) -> tensor<?x1xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %unpack_dest : tensor<1x1x2xf32> -> tensor<?x1xf32>
  return %unpacked : tensor<?x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%module: !transform.any_op):
      %ops = transform.structured.match ops{["linalg.unpack"]} in %module
          : (!transform.any_op) -> !transform.op<"linalg.unpack">
      %new:4 = transform.structured.lower_unpack %ops
          : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    }
    transform.yield
  }
}
