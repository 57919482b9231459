// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<1x1x2x2xf32>, %pack_dest: tensor<2x2x1x1x1x1xf32>) -> tensor<2x2x1x1x1x1xf32> {
  %packed = linalg.pack %x outer_dims_perm = [3, 2, 0, 1] inner_dims_pos = [0, 1] inner_tiles = [1, 1] into %pack_dest : tensor<1x1x2x2xf32> -> tensor<2x2x1x1x1x1xf32>
  return %packed : tensor<2x2x1x1x1x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.linalg.decompose_pack_unpack } : !transform.any_op
    transform.yield
  }
}
