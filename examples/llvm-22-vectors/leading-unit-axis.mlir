// RUN: mlir-opt %s --transform-interpreter --test-transform-dialect-erase-schedule

module attributes {transform.with_named_sequence} {
  func.func @f(%x: tensor<?x2xi32>, %row: index) -> i32 {
    %c0 = arith.constant 0 : index
    %pad = arith.constant 5 : i32
    %v = vector.transfer_read %x[%row, %c0], %pad : tensor<?x2xi32>, vector<1x2xi32>
    %sum = vector.multi_reduction <add>, %v, %pad [0, 1] : vector<1x2xi32> to i32
    return %sum : i32
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %op {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
}
