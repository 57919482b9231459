// RUN: mlir-opt %s --transform-interpreter

func.func @slice_of_expand(%x: tensor<24x5xf32>) -> tensor<2x6x5xf32> {
  %expanded = tensor.expand_shape %x [[0, 1], [2]] output_shape [4, 6, 5] : tensor<24x5xf32> into tensor<4x6x5xf32>
  %slice = tensor.extract_slice %expanded[1, 0, 0] [2, 6, 5] [1, 1, 1] : tensor<4x6x5xf32> to tensor<2x6x5xf32>
  return %slice : tensor<2x6x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.bubble_up_extract_slice
    } : !transform.any_op
    transform.yield
  }
}
