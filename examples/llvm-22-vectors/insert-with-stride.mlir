// RUN: mlir-opt %s --transform-interpreter --test-transform-dialect-erase-schedule

module attributes {transform.with_named_sequence} {
  func.func @f(%x: tensor<2xi32>, %dest: tensor<5xi32>) -> tensor<5xi32> {
    %r = tensor.insert_slice %x into %dest[0] [2] [3] : tensor<2xi32> into tensor<5xi32>
    return %r : tensor<5xi32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}
