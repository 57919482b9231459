// RUN: mlir-opt %s --test-linalg-data-layout-propagation

func.func @f(%x: tensor<1xf32>, %padding: f32, %n1: index, %tile0: index) -> tensor<1x?xf32> {
  %padded = tensor.pad %x low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %padding : f32
  } : tensor<1xf32> to tensor<1xf32>
  %dest = tensor.empty(%n1) : tensor<1x?xf32>
  %packed = linalg.pack %padded inner_dims_pos = [0] inner_tiles = [%tile0] into %dest : tensor<1xf32> -> tensor<1x?xf32>
  return %packed : tensor<1x?xf32>
}
