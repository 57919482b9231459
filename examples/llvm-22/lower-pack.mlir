// RUN: mlir-opt %s --transform-interpreter

func.func @f(%x: tensor<0xf32>, %pack_dest: tensor<?xf32>, %padding: f32) -> tensor<?xf32> {
  %packed = linalg.pack %x padding_value(%padding : f32) inner_dims_pos = [] inner_tiles = [] into %pack_dest : tensor<0xf32> -> tensor<?xf32>
  return %packed : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.sequence %root : !transform.any_op failures(suppress) {
    ^bb0(%module: !transform.any_op):
      %ops = transform.structured.match ops{["linalg.pack"]} in %module
          : (!transform.any_op) -> !transform.op<"linalg.pack">
      %new:3 = transform.structured.lower_pack %ops
          : (!transform.op<"linalg.pack">) -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    }
    transform.yield
  }
}
