// RUN: mlir-opt %s --transform-interpreter --test-transform-dialect-erase-schedule

func.func @f(%image: tensor<1x1x4x2xf32>, %filter: tensor<1x1x2x0xf32>, %init: tensor<1x1x4x0xf32>) -> tensor<1x1x4x0xf32> {
  %result = linalg.conv_2d_nhwc_hwcf ins(%image, %filter : tensor<1x1x4x2xf32>, tensor<1x1x2x0xf32>)
      outs(%init : tensor<1x1x4x0xf32>) -> tensor<1x1x4x0xf32>
  return %result : tensor<1x1x4x0xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.decompose %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
