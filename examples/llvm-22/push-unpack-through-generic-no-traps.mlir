// RUN: mlir-opt %s --test-linalg-data-layout-propagation

func.func @f(%x: tensor<2x1x2xi32>, %dest: tensor<2x2xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %unpacked = linalg.unpack %x outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<2x1x2xi32> -> tensor<2x2xi32>
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%unpacked : tensor<2x2xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %0 = arith.addi %in, %out : i32
    linalg.yield %0 : i32
  } -> tensor<2xi32>
  return %sums : tensor<2xi32>
}
