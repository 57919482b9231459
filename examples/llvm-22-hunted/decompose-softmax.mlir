// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<?x1xf32>, %dest: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %result = linalg.softmax dimension(1) ins(%x : tensor<?x1xf32>) outs(%dest : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %result : tensor<1x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.decompose_interface %op
        : (!transform.any_op) -> (!transform.any_op)
    transform.yield
  }
}
