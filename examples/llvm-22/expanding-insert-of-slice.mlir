// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<2xf32>, %dest: tensor<2xf32>) -> tensor<2xf32> {
  %slice = tensor.extract_slice %x[0] [2] [1] : tensor<2xf32> to tensor<2xf32>
  %inserted = tensor.insert_slice %slice into %dest[1] [2] [-1] : tensor<2xf32> into tensor<2xf32>
  return %inserted : tensor<2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion } : !transform.any_op
    transform.yield
  }
}
