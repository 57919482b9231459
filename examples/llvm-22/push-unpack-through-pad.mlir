// RUN: mlir-opt %s --test-linalg-data-layout-propagation

func.func @f(%x: tensor<1x1xf32>, %unpack_dest: tensor<?xf32>, %padding: f32) -> tensor<?xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [1] into %unpack_dest : tensor<1x1xf32> -> tensor<?xf32>
  %padded = tensor.pad %unpacked low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %padding : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %padded : tensor<?xf32>
}
