// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<2xf32>, %dest: tensor<2x1xf32>, %size0: index) -> tensor<?xf32> {
  %inserted = tensor.insert_slice %x into %dest[1, 0] [2, 1] [-1, 0] : tensor<2xf32> into tensor<2x1xf32>
  %slice = tensor.extract_slice %inserted[0, 0] [%size0, 1] [0, 0] : tensor<2x1xf32> to tensor<?xf32>
  return %slice : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion } : !transform.any_op
    transform.yield
  }
}
