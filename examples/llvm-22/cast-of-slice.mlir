// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<1xf32>, %size0: index) -> tensor<0xf32> {
  %slice = tensor.extract_slice %x[0] [%size0] [-1] : tensor<1xf32> to tensor<?xf32>
  %cast = tensor.cast %slice : tensor<?xf32> to tensor<0xf32>
  return %cast : tensor<0xf32>
}
