// RUN: mlir-opt %s --transform-interpreter --test-transform-dialect-erase-schedule

module attributes {transform.with_named_sequence} {
  func.func @f(%row: tensor<2xi32>, %dest: tensor<?x2xi32>) -> tensor<?x2xi32> {
    %c0 = arith.constant 0 : index
    %pad = arith.constant 0 : i32
    %v = vector.transfer_read %row[%c0], %pad : tensor<2xi32>, vector<2xi32>
    %rows = vector.broadcast %v : vector<2xi32> to vector<[1]x2xi32>
    %r = vector.transfer_write %rows, %dest[%c0, %c0] : vector<[1]x2xi32>, tensor<?x2xi32>
    return %r : tensor<?x2xi32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.lower_broadcast
    } : !transform.any_op
    transform.yield
  }
}
