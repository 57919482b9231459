// RUN: mlir-opt %s --transform-interpreter

func.func @lowered_unpack_of_one_tile(%x: tensor<1x1x4x2xf32>, %dest: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %dest : tensor<1x1x4x2xf32> -> tensor<3x2xf32>
  return %unpacked : tensor<3x2xf32>
}

func.func @lowered_unpack_of_rows(%x: tensor<2x3x4xf32>, %dest: tensor<8x3xf32>) -> tensor<8x3xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [4] into %dest : tensor<2x3x4xf32> -> tensor<8x3xf32>
  return %unpacked : tensor<8x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %new:4 = transform.structured.lower_unpack %ops : (!transform.op<"linalg.unpack">)
        -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    transform.yield
  }
}
