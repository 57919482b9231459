// RUN: mlir-opt %s --fold-tensor-subset-ops

func.func @f(%x: tensor<?xf32>, %middle: tensor<?xf32>, %dest: tensor<1xf32>, %size0: index) -> tensor<1xf32> {
  %inserted = tensor.insert_slice %x into %middle[1] [%size0] [1] : tensor<?xf32> into tensor<?xf32>
  %inserted_0 = tensor.insert_slice %inserted into %dest[0] [%size0] [1] : tensor<?xf32> into tensor<1xf32>
  return %inserted_0 : tensor<1xf32>
}
