// RUN: mlir-opt %s --transform-interpreter --test-transform-dialect-erase-schedule

module attributes {transform.with_named_sequence} {
  func.func @f(%x: tensor<2xi32>, %dest: tensor<2x2xi32>) -> tensor<2x2xi32> {
    %r = tensor.insert_slice %x into %dest[0, 0] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x2xi32>
    return %r : tensor<2x2xi32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}
