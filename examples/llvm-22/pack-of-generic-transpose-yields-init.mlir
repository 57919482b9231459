// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<2x2xf32>, %init: tensor<2x2xf32>, %dest: tensor<1x2x2xf32>) -> tensor<1x2x2xf32> {
  %moved = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<2x2xf32>) outs(%init : tensor<2x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %out : f32
  } -> tensor<2x2xf32>
  %packed = linalg.pack %moved inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<2x2xf32> -> tensor<1x2x2xf32>
  return %packed : tensor<1x2x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.tensor.fold_into_pack_and_unpack } : !transform.any_op
    transform.yield
  }
}
