// RUN: mlir-opt %s --canonicalize

func.func @f(%x: tensor<?x0xf32>, %size0: index) -> tensor<?x0xf32> {
  %collapsed = tensor.collapse_shape %x [[0, 1]] : tensor<?x0xf32> into tensor<?xf32>
  %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [%size0, 0] : tensor<?xf32> into tensor<?x0xf32>
  return %expanded : tensor<?x0xf32>
}
