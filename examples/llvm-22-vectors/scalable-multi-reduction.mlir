// RUN: mlir-opt %s --transform-interpreter --test-transform-dialect-erase-schedule

module attributes {transform.with_named_sequence} {
  func.func @f(%x: tensor<?x3xi32>, %sums: tensor<?xi32>) -> tensor<?xi32> {
    %c0 = arith.constant 0 : index
    %zero = arith.constant 0 : i32
    %rows = vector.transfer_read %x[%c0, %c0], %zero : tensor<?x3xi32>, vector<[2]x3xi32>
    %acc = vector.transfer_read %sums[%c0], %zero : tensor<?xi32>, vector<[2]xi32>
    %total = vector.multi_reduction <add>, %rows, %acc [1] : vector<[2]x3xi32> to vector<[2]xi32>
    %result = vector.transfer_write %total, %sums[%c0] : vector<[2]xi32>, tensor<?xi32>
    return %result : tensor<?xi32>
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = "innerreduction"
    } : !transform.any_op
    transform.yield
  }
}
