func.func @new_spellings(%a: tensor<?xf32>, %packed: tensor<?x?xf32>, %n: index, %x: f32, %i: i32) {
  %poison = ub.poison : f32
  %0 = linalg.pack %a padding_value(%poison : f32) inner_dims_pos = [0] inner_tiles = [%n] into %packed
    : tensor<?xf32> -> tensor<?x?xf32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [%n] into %a : tensor<?x?xf32> -> tensor<?xf32>
  %2 = tensor.expand_shape %1 [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %3 = tensor.concat dim(0) %a, %1 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %4 = tensor.splat %x[%n] : tensor<?xf32>
  %5 = affine.linearize_index disjoint [%n, %n] by (%n, 4) : index
  %overlapping = affine.linearize_index [%n, %n] by (4) : index
  %6:3 = affine.delinearize_index %5 into (2, %n) : index, index, index
  %7 = arith.addi %i, %i overflow<nsw, nuw> : i32
  %8 = arith.divsi %i, %i exact : i32
  %9 = arith.truncf %x toward_zero : f32 to f16
  %10 = math.isnan %x : f32
  %11 = tensor.bitcast %a : tensor<?xf32> to tensor<?xi32>
  %12 = linalg.softmax dimension(0) ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  %13 = linalg.map ins(%a : tensor<?xf32>) outs(%a : tensor<?xf32>) (%in: f32, %out: f32) {
    linalg.yield %x : f32
  }
  %14 = scf.forall (%j, %k) = (1, %n) to (%n, 8) step (2, 1) shared_outs(%out = %a) -> (tensor<?xf32>) {
    %tile = tensor.extract_slice %a[%j] [1] [1] : tensor<?xf32> to tensor<1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%j] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  scf.forall (%j) in (4) {
  }
  return
}

#left = affine_map<(m, n, k) -> (k, m)>
#right = affine_map<(m, n, k) -> (k, n)>
#out = affine_map<(m, n, k) -> (m, n)>
func.func @own_maps(%a: tensor<?x?xi8>, %c: tensor<?x?xi32>) {
  %0 = linalg.matmul indexing_maps = [#left, #right, #out] {cast = #linalg.type_fn<cast_unsigned>}
    ins(%a, %a : tensor<?x?xi8>, tensor<?x?xi8>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  %1 = linalg.contract indexing_maps = [#left, #right, #out]
    ins(%a, %a : tensor<?x?xi8>, tensor<?x?xi8>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return
}

func.func @vector_lanes(%t: tensor<?xf32>, %w: vector<2x4xf32>, %m: vector<4xi1>, %i: index, %x: f32) {
  %0 = vector.extract %w[%i] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.insert %x, %w [-1, %i] : f32 into vector<2x4xf32>
  %2 = vector.interleave %0, %0 : vector<4xf32> -> vector<8xf32>
  %3:2 = vector.deinterleave %0 : vector<4xf32> -> vector<2xf32>
  %4:2 = vector.to_elements %3#0 : vector<2xf32>
  %5 = vector.from_elements %4#1, %x : vector<2x1xf32>
  %6 = vector.step : vector<4xindex>
  %7 = vector.scatter %t[%i] [%6], %m, %0 : tensor<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  %8 = vector.reduction <maxnumf>, %0, %x fastmath<nnan> : vector<4xf32> into f32
  %9 = vector.mask %m, %0 { vector.yield %0 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
