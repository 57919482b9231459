#config = #iree_codegen.lowering_config<tile_sizes = [[8, 8], [1, 0]]>
#target = #hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu_features = "+avx2"}>
#layout = #hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer, ReadOnly>]>

util.global private @weights = dense<1.0> : tensor<4xf32>

util.func private @declared(%a: tensor<?xf32>) -> tensor<?xf32>

util.func public @tied(%a: tensor<?xf32> {iree.abi.name = "a"}, %x: f32) -> %a {
  %0 = linalg.fill {lowering_config = #config} ins(%x : f32) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  util.return %0 : tensor<?xf32>
}

hal.executable private @dispatch {
  hal.executable.variant public @x86 target(#target) {
    hal.executable.export public @inner ordinal(0) layout(#layout)
    builtin.module {
      func.func @inner(%a: tensor<?x8xf32>) -> tensor<?xf32> attributes {hal.executable.target = #target} {
        %0 = tensor.collapse_shape %a [[0, 1]] {lowering_config = #config} : tensor<?x8xf32> into tensor<?xf32>
        return %0 : tensor<?xf32>
      }
    }
  }
}
