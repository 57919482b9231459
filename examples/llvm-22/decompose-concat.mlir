// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<0x0xf32>, %x2: tensor<0x0xf32>, %x3: tensor<?x?xf32>) -> tensor<0x0xf32> {
  %joined = tensor.concat dim(0) %x, %x2, %x3 : (tensor<0x0xf32>, tensor<0x0xf32>, tensor<?x?xf32>) -> tensor<0x0xf32>
  return %joined : tensor<0x0xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.tensor.decompose_concat } : !transform.any_op
    transform.yield
  }
}
