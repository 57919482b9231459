// RUN: mlir-opt %s --canonicalize

func.func @f(%pack_dest: tensor<1x2xf32>, %padding: f32) -> tensor<1x2xf32> {
  %splat = arith.constant dense<-1.0> : tensor<1xf32>
  %packed = linalg.pack %splat padding_value(%padding : f32) inner_dims_pos = [0] inner_tiles = [2] into %pack_dest : tensor<1xf32> -> tensor<1x2xf32>
  return %packed : tensor<1x2xf32>
}
