// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<0xf32>, %pack_dest: tensor<1xf32>, %padding: f32) -> tensor<1xf32> {
  %padded = tensor.pad %x low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %padding : f32
  } : tensor<0xf32> to tensor<1xf32>
  %packed = linalg.pack %padded padding_value(%padding : f32) inner_dims_pos = [] inner_tiles = [] into %pack_dest : tensor<1xf32> -> tensor<1xf32>
  return %packed : tensor<1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.tensor.fold_into_pack_and_unpack } : !transform.any_op
    transform.yield
  }
}
