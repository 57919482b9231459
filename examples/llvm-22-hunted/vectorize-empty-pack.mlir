// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<0xi32>, %dest: tensor<0x2xi32>) -> tensor<0x2xi32> {
  %packed = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %dest : tensor<0xi32> -> tensor<0x2xi32>
  return %packed : tensor<0x2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.pack"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}
