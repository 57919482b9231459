// RUN: mlir-opt %s --canonicalize

func.func @f(%init: tensor<1xf32>, %x: tensor<1xi8>, %value: f32) -> tensor<1xf32> {
  %filled = linalg.fill ins(%value : f32) outs(%init : tensor<1xf32>) -> tensor<1xf32>
  %copied = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%x : tensor<1xi8>) outs(%filled : tensor<1xf32>) -> tensor<1xf32>
  return %copied : tensor<1xf32>
}
