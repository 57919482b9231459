// LLVM 22 folds this pad into the fill, and moves the insert by the low padding: 1 place.
// The stride is 2, so the insert should move by 2 places.
//
//   shapecheck opt examples/strided-insert.mlir --tool mlir-opt-22 -- --canonicalize

func.func @strided_insert(%x: tensor<2xf32>, %dest: tensor<?xf32>, %fill: f32) -> tensor<?xf32> {
  %filled = linalg.fill ins(%fill : f32) outs(%dest : tensor<?xf32>) -> tensor<?xf32>
  %padded = tensor.pad %x low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %fill : f32
  } : tensor<2xf32> to tensor<3xf32>
  %result = tensor.insert_slice %padded into %filled[0] [3] [2] : tensor<3xf32> into tensor<?xf32>
  return %result : tensor<?xf32>
}
