// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<1xf32>) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %expanded = tensor.expand_shape %x [[0]] output_shape [1] : tensor<1xf32> into tensor<1xf32>
  %slice = tensor.extract_slice %expanded[0] [%c1] [1] : tensor<1xf32> to tensor<?xf32>
  return %slice : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.tensor.bubble_up_extract_slice } : !transform.any_op
    transform.yield
  }
}
