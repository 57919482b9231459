// Meant to be the sum of whole.mlir in tiles of 4, but the last tile runs only if it is the first or whole.
func.func @sum(%x: tensor<?xf32>, %init: tensor<f32>) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %end = affine.max affine_map<(n) -> (n - 3, 1)>(%n)
  %r = scf.for %i = %c0 to %end step %c4 iter_args(%total = %init) -> tensor<f32> {
    %size = affine.min affine_map<(n, i) -> (4, n - i)>(%n, %i)
    %tile = tensor.extract_slice %x[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %next = linalg.reduce { arith.addf } ins(%tile : tensor<?xf32>) outs(%total : tensor<f32>) dimensions = [0]
    scf.yield %next : tensor<f32>
  }
  return %r : tensor<f32>
}
