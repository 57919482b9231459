// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<1x1x2x1xi32>, %filter: tensor<1x1x1x1xi32>, %init: tensor<1x?x2x1xi32>) -> tensor<1x?x2x1xi32> {
  %result = linalg.conv_2d_nhwc_hwcf ins(%x, %filter : tensor<1x1x2x1xi32>, tensor<1x1x1x1xi32>)
      outs(%init : tensor<1x?x2x1xi32>) -> tensor<1x?x2x1xi32>
  return %result : tensor<1x?x2x1xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_hwcf"]} in %root : (!transform.any_op) -> !transform.any_op
    %new:2 = transform.structured.convert_conv2d_to_img2col %op
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
