// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<2xf32>, %unpack_dest: tensor<2xf32>) -> tensor<1xf32> {
  %unpacked = linalg.unpack %x inner_dims_pos = [] inner_tiles = [] into %unpack_dest : tensor<2xf32> -> tensor<2xf32>
  %slice = tensor.extract_slice %unpacked[0] [1] [1] : tensor<2xf32> to tensor<1xf32>
  return %slice : tensor<1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions { transform.apply_patterns.tensor.fold_into_pack_and_unpack } : !transform.any_op
    transform.yield
  }
}
