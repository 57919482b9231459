// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<1x1xf32>, %pack_dest: tensor<1x1x?xf32>, %init: tensor<1x1x?xf32>, %tile0: index) -> tensor<1x1x?xf32> {
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%tile0] into %pack_dest : tensor<1x1xf32> -> tensor<1x1x?xf32>
  %transposed = linalg.transpose ins(%packed : tensor<1x1x?xf32>) outs(%init : tensor<1x1x?xf32>) permutation = [1, 0, 2]
  return %transposed : tensor<1x1x?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.tensor.fold_into_pack_and_unpack } : !transform.any_op
    transform.yield
  }
}
