// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<?xf32>, %padding: f32) -> tensor<1xf32> {
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %padding : f32
  } : tensor<?xf32> to tensor<1xf32>
  return %padded : tensor<1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.linalg.decompose_pad } : !transform.any_op
    transform.yield
  }
}
