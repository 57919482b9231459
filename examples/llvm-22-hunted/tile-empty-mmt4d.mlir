// RUN: mlir-opt %s --transform-interpreter --test-transform-dialect-erase-schedule

func.func @f(%lhs: tensor<2x2x0x1xf32>, %rhs: tensor<2x2x4x1xf32>, %init: tensor<2x2x0x4xf32>) -> tensor<2x2x0x4xf32> {
  %product = linalg.mmt4d ins(%lhs, %rhs : tensor<2x2x0x1xf32>, tensor<2x2x4x1xf32>)
      outs(%init : tensor<2x2x0x4xf32>) -> tensor<2x2x0x4xf32>
  return %product : tensor<2x2x0x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.mmt4d"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:4 = transform.structured.tile_using_for %op tile_sizes [1, 1, 1]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
