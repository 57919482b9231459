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

func.func @vector_lanes(%w: vector<2x4xf32>, %i: i32, %x: f32) {
  %0 = vector.extract %w[1] : vector<2x4xf32>
  %1 = vector.extract %w[1, 3] : vector<2x4xf32>
  %2 = vector.extractelement %0[%i : i32] : vector<4xf32>
  %3 = vector.insertelement %x, %0[%i : i32] : vector<4xf32>
  %4 = vector.splat %x : vector<f32>
  %5 = vector.extractelement %4[] : vector<f32>
  %6 = vector.reduction <maxf>, %0 : vector<4xf32> into f32
  %7 = vector.broadcast %x : f32 to vector<[2x4]xf32>
  return
}
