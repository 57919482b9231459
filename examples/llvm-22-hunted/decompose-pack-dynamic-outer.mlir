// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<2x4xf32>, %dest: tensor<?x1x4xf32>) -> tensor<?x1x4xf32> {
  %packed = linalg.pack %x inner_dims_pos = [1] inner_tiles = [4] into %dest : tensor<2x4xf32> -> tensor<?x1x4xf32>
  return %packed : tensor<?x1x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.linalg.decompose_pack_unpack } : !transform.any_op
    transform.yield
  }
}
