// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<2x2xi32>, %init: tensor<2xi32>) -> tensor<2xi32> {
  %products = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%x : tensor<2x2xi32>) outs(%init : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %0 = arith.muli %in, %out : i32
    linalg.yield %0 : i32
  } -> tensor<2xi32>
  return %products : tensor<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %new = transform.structured.pack %ops packed_sizes = [2, 3] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
