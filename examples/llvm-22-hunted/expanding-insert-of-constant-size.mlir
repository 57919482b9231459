// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<2xf32>, %dest: tensor<1xf32>, %size: index) -> tensor<1xf32> {
  %c1 = arith.constant 1 : index
  %slice = tensor.extract_slice %x[0] [%c1] [1] : tensor<2xf32> to tensor<?xf32>
  %inserted = tensor.insert_slice %slice into %dest[0] [%size] [1] : tensor<?xf32> into tensor<1xf32>
  return %inserted : tensor<1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    } : !transform.any_op
    transform.yield
  }
}
