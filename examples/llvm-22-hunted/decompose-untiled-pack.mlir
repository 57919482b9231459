// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<1xf32>, %dest: tensor<?xf32>) -> tensor<?xf32> {
  %packed = linalg.pack %x inner_dims_pos = [] inner_tiles = [] into %dest : tensor<1xf32> -> tensor<?xf32>
  return %packed : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.linalg.decompose_pack_unpack } : !transform.any_op
    transform.yield
  }
}
