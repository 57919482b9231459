// RUN: mlir-opt %s --test-linalg-data-layout-propagation

func.func @f(%x: tensor<?xi32>, %init: tensor<?xi32>, %dest: tensor<1x2xi32>) -> tensor<1x2xi32> {
  %sum = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%in: i32, %out: i32):
    %0 = arith.addi %in, %out : i32
    linalg.yield %0 : i32
  } -> tensor<?xi32>
  %packed = linalg.pack %sum inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<?xi32> -> tensor<1x2xi32>
  return %packed : tensor<1x2xi32>
}
