// Squares 2x, shifts it by one place, and writes it to every second element of a filled tensor.
func.func @upsample(%x: tensor<2xf32>, %out: tensor<?xf32>) -> tensor<?xf32> {
  %zero = arith.constant 0.0 : f32
  %sum = arith.addf %x, %x : tensor<2xf32>
  %again = arith.addf %x, %x : tensor<2xf32>
  %square = arith.mulf %sum, %again : tensor<2xf32>
  %shifted = tensor.pad %square low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<2xf32> to tensor<3xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%out : tensor<?xf32>) -> tensor<?xf32>
  %result = tensor.insert_slice %shifted into %zeros[0] [3] [2] : tensor<3xf32> into tensor<?xf32>
  return %result : tensor<?xf32>
}
