// RUN: iree-opt %s --pass-pipeline='builtin.module(func.func(iree-global-opt-propagate-linalg-transpose))'

#identity = affine_map<(i, j) -> (i, j)>
func.func @f(%x: tensor<1x2xf32>, %init: tensor<1x2xf32>, %dest: tensor<2x1xf32>) -> tensor<2x1xf32> {
  %sum = linalg.generic {indexing_maps = [#identity, #identity], iterator_types = ["parallel", "parallel"]}
      ins(%x : tensor<1x2xf32>) outs(%init : tensor<1x2xf32>) {
  ^bb0(%in: f32, %out: f32):
    %0 = arith.addf %in, %out : f32
    linalg.yield %0 : f32
  } -> tensor<1x2xf32>
  %transposed = linalg.transpose ins(%sum : tensor<1x2xf32>) outs(%dest : tensor<2x1xf32>) permutation = [1, 0]
  return %transposed : tensor<2x1xf32>
}
