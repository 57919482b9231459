// RUN: mlir-opt %s --linalg-fuse-elementwise-ops

func.func @f(%x: tensor<1xi32>, %sum: tensor<1xi32>, %init: tensor<1x2xi32>) -> tensor<1x2xi32> {
  %added = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<1xi32>) outs(%sum : tensor<1xi32>) {
  ^bb0(%in: i32, %out: i32):
    %0 = arith.addi %in, %out : i32
    linalg.yield %0 : i32
  } -> tensor<1xi32>
  %spread = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%added : tensor<1xi32>) outs(%init : tensor<1x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x2xi32>
  return %spread : tensor<1x2xi32>
}
