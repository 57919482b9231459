// RUN: mlir-opt %s --transform-interpreter --test-transform-dialect-erase-schedule

module attributes {transform.with_named_sequence} {
  func.func @f(%x: tensor<2xi32>) -> tensor<4xi32> {
    %nine = arith.constant 9 : i32
    %r = tensor.pad %x low[1] high[1] {
    ^bb0(%i: index):
      tensor.yield %nine : i32
    } : tensor<2xi32> to tensor<4xi32>
    return %r : tensor<4xi32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [4] : !transform.any_op
    transform.yield
  }
}
