// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<1xf32>, %size0: index) -> tensor<0xf32> {
  %slice = tensor.extract_slice %x[0] [%size0] [1] : tensor<1xf32> to tensor<?xf32>
  %slice_0 = tensor.extract_slice %slice[1] [0] [0] : tensor<?xf32> to tensor<0xf32>
  return %slice_0 : tensor<0xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice } : !transform.any_op
    transform.yield
  }
}
