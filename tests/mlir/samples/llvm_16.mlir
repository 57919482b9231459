func.func @old_spellings(%a: tensor<?xf32>, %packed: tensor<?x4xf32>, %n: index, %x: f32) {
  %0 = arith.maxf %x, %x : f32
  %1 = tensor.pack %a padding_value(%0 : f32) inner_dims_pos = [0] inner_tiles = [4] into %packed
    : tensor<?xf32> -> tensor<?x4xf32>
  %2 = tensor.unpack %1 outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %a
    : tensor<?x4xf32> -> tensor<?xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] : tensor<?xf32> into tensor<?x4xf32>
  %4 = scf.foreach_thread (%i) in (%n) shared_outs(%out = %a) -> (tensor<?xf32>) {
    %tile = tensor.extract_slice %a[%i] [1] [1] : tensor<?xf32> to tensor<1xf32>
    scf.foreach_thread.perform_concurrently {
      tensor.parallel_insert_slice %tile into %out[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %5 = linalg.map ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) (%in: f32) {
    linalg.yield %x : f32
  }
  return
}
