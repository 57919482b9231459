// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<1x1xf32>, %size1: index, %high0: index) -> tensor<1x1xf32> {
  %slice = tensor.extract_slice %x[0, 0] [1, %size1] [1, 1] : tensor<1x1xf32> to tensor<1x?xf32>
  %padding = arith.constant -1.0 : f32
  %padded = tensor.pad %slice low[0, 0] high[%high0, 0] {
  ^bb0(%i: index, %i_0: index):
    tensor.yield %padding : f32
  } : tensor<1x?xf32> to tensor<1x?xf32>
  %slice_0 = tensor.extract_slice %padded[0, 1] [1, 0] [1, 1] : tensor<1x?xf32> to tensor<1x0xf32>
  %padded_0 = tensor.pad %slice_0 low[0, 0] high[0, 1] {
  ^bb0(%i_1: index, %i_2: index):
    tensor.yield %padding : f32
  } : tensor<1x0xf32> to tensor<1x1xf32>
  return %padded_0 : tensor<1x1xf32>
}
