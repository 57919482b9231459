// RUN: mlir-opt %s --transform-interpreter

func.func @slice_of_expanding_insert(%x: tensor<4x6xf32>, %dest: tensor<1x4x6xf32>) -> tensor<2x3xf32> {
  %inserted = tensor.insert_slice %x into %dest[0, 0, 0] [1, 4, 6] [1, 1, 1] : tensor<4x6xf32> into tensor<1x4x6xf32>
  %slice = tensor.extract_slice %inserted[0, 1, 2] [1, 2, 3] [1, 1, 1] : tensor<1x4x6xf32> to tensor<2x3xf32>
  return %slice : tensor<2x3xf32>
}

func.func @expanding_insert_of_slice(%x: tensor<1x8x8xf32>, %dest: tensor<1x4x6xf32>) -> tensor<1x4x6xf32> {
  %slice = tensor.extract_slice %x[0, 1, 2] [1, 4, 6] [1, 1, 1] : tensor<1x8x8xf32> to tensor<4x6xf32>
  %inserted = tensor.insert_slice %slice into %dest[0, 0, 0] [1, 4, 6] [1, 1, 1] : tensor<4x6xf32> into tensor<1x4x6xf32>
  return %inserted : tensor<1x4x6xf32>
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
