// RUN: mlir-opt %s --canonicalize

func.func @insert_pad_into_fill(%x: tensor<2x3xf32>, %init: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[1, 1] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<2x3xf32> to tensor<4x4xf32>
  %filled = linalg.fill ins(%zero : f32) outs(%init : tensor<8x8xf32>) -> tensor<8x8xf32>
  %inserted = tensor.insert_slice %padded into %filled[0, 2] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<8x8xf32>
  return %inserted : tensor<8x8xf32>
}

func.func @unpack_of_pack(%x: tensor<16x8xf32>, %dest: tensor<16x8xf32>) -> tensor<16x8xf32> {
  %tiles = tensor.empty() : tensor<4x4x4x2xf32>
  %packed = linalg.pack %x inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %tiles : tensor<16x8xf32> -> tensor<4x4x4x2xf32>
  %unpacked = linalg.unpack %packed inner_dims_pos = [0, 1] inner_tiles = [4, 2] into %dest : tensor<4x4x4x2xf32> -> tensor<16x8xf32>
  return %unpacked : tensor<16x8xf32>
}

func.func @copy_into_fill(%x: tensor<4x6xi8>, %init: tensor<4x6xi32>, %value: i32) -> tensor<4x6xi32> {
  %filled = linalg.fill ins(%value : i32) outs(%init : tensor<4x6xi32>) -> tensor<4x6xi32>
  %copied = linalg.copy ins(%x : tensor<4x6xi8>) outs(%filled : tensor<4x6xi32>) -> tensor<4x6xi32>
  return %copied : tensor<4x6xi32>
}
