func.func @transfers(%t: tensor<?x?xf32>, %s: tensor<f32>, %i: index, %pad: f32, %m: vector<4x2xi1>, %row: vector<4xi1>) {
  %0 = vector.transfer_read %t[%i, %i], %pad : tensor<?x?xf32>, vector<4xf32>
  %1 = vector.transfer_read %t[%i, %i], %pad, %m {in_bounds = [true, true, false], permutation_map = affine_map<(a, b) -> (b, 0, a)>} : tensor<?x?xf32>, vector<2x3x4xf32>
  %2 = vector.transfer_read %s[], %pad : tensor<f32>, vector<f32>
  %3 = vector.mask %row { vector.transfer_read %t[%i, %i], %pad {in_bounds = [true]} : tensor<?x?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %offsets = arith.constant dense<[0, 2, 1, 3]> : vector<4xi32>
  %on = vector.constant_mask [3] : vector<4xi1>
  %4 = vector.transfer_write %0, %t[%i, %i], %on : vector<4xf32>, tensor<?x?xf32>
  %5 = vector.mask %on { vector.transfer_write %0, %t[%i, %i] : vector<4xf32>, tensor<?x?xf32> } : vector<4xi1> -> tensor<?x?xf32>
  %6 = vector.gather %t[%i, %i] [%offsets], %on, %0 : tensor<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %7 = vector.create_mask %i, %i : vector<2x[4]xi1>
  return
}

func.func @layout(%v: vector<4xf32>, %w: vector<2x4xf32>, %long: vector<[4]xf32>, %x: f32) {
  %0 = vector.broadcast %x : f32 to vector<2x[4]xf32>
  %1 = vector.shape_cast %w : vector<2x4xf32> to vector<2x2x2xf32>
  %2 = vector.transpose %w, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %3 = vector.insert %v, %w [1] : vector<4xf32> into vector<2x4xf32>
  %4 = "vector.extract_strided_slice"(%w) {offsets = [1], sizes = [1], strides = [1]} : (vector<2x4xf32>) -> vector<1x4xf32>
  %5 = "vector.insert_strided_slice"(%v, %w) {offsets = [1, 0], strides = [1]} : (vector<4xf32>, vector<2x4xf32>) -> vector<2x4xf32>
  %6 = vector.shuffle %v, %v [7, 0, 1] : vector<4xf32>, vector<4xf32>
  %7 = vector.scalable.extract %long[4] : vector<2xf32> from vector<[4]xf32>
  %8 = vector.scalable.insert %v, %long[0] : vector<4xf32> into vector<[4]xf32>
  %9 = vector.vscale
  return
}

func.func @sums(%v: vector<4xf32>, %w: vector<2x4xf32>, %u: vector<2xf32>, %x: f32, %m: vector<4xi1>) {
  %0 = vector.reduction <mul>, %v : vector<4xf32> into f32
  %1 = vector.mask %m { vector.reduction <add>, %v, %x : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %2 = vector.multi_reduction <add>, %w, %v [0] : vector<2x4xf32> to vector<4xf32>
  %3 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %w, %v, %u : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  %4 = vector.outerproduct %u, %v, %w {kind = #vector.kind<mul>} : vector<2xf32>, vector<4xf32>
  %5 = vector.outerproduct %v, %x : vector<4xf32>, f32
  %6 = vector.fma %v, %v, %v : vector<4xf32>
  %7:2 = "vector.scan"(%w, %v) {kind = #vector.kind<add>, inclusive = true, reduction_dim = 0} : (vector<2x4xf32>, vector<4xf32>) -> (vector<2x4xf32>, vector<4xf32>)
  return
}
