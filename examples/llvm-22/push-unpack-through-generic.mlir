// RUN: mlir-opt %s --test-linalg-data-layout-propagation

func.func @f(%x: tensor<1x2xi32>, %dest: tensor<1xi32>, %init: tensor<1xi32>) -> tensor<1xi32> {
  %c100 = arith.constant 100 : i32
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<1x2xi32> -> tensor<1xi32>
  %quotient = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%unpacked : tensor<1xi32>) outs(%init : tensor<1xi32>) {
  ^bb0(%in: i32, %out: i32):
    %0 = arith.divui %c100, %in : i32
    linalg.yield %0 : i32
  } -> tensor<1xi32>
  return %quotient : tensor<1xi32>
}
