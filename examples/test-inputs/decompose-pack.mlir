// RUN: mlir-opt %s --transform-interpreter

func.func @pack_of_one_tile(%x: tensor<1x1x4x2xf32>, %dest: tensor<1x1x1x1x4x2xf32>) -> tensor<1x1x1x1x4x2xf32> {
  %packed = linalg.pack %x inner_dims_pos = [2, 3] inner_tiles = [4, 2] into %dest : tensor<1x1x4x2xf32> -> tensor<1x1x1x1x4x2xf32>
  return %packed : tensor<1x1x1x1x4x2xf32>
}

func.func @pack_of_one_tile_in_batches(%x: tensor<2x2x4xf32>, %dest: tensor<2x2x1x4xf32>) -> tensor<2x2x1x4xf32> {
  %packed = linalg.pack %x inner_dims_pos = [2] inner_tiles = [4] into %dest : tensor<2x2x4xf32> -> tensor<2x2x1x4xf32>
  return %packed : tensor<2x2x1x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    transform.yield
  }
}
