// case: reduction-loop-outside
// expect: proved
// Each place still gets its terms in order.
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xi32>
  %n = tensor.dim %a, %c1 : tensor<?x?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%t = %init) -> tensor<?xi32> {
    %w = scf.for %i = %c0 to %m step %c1 iter_args(%u = %t) -> tensor<?xi32> {
      %x = tensor.extract %a[%i, %k] : tensor<?x?xi32>
      %s = tensor.extract %u[%i] : tensor<?xi32>
      %next = arith.addi %s, %x : i32
      %v = tensor.insert %next into %u[%i] : tensor<?xi32>
      scf.yield %v : tensor<?xi32>
    }
    scf.yield %w : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

// -----

// case: loop-adds-to-another-place
// expect: refuted value
// Each pass over the rows starts from the totals in reverse.
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %a, %c0 : tensor<?x?xi32>
  %n = tensor.dim %a, %c1 : tensor<?x?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%t = %init) -> tensor<?xi32> {
    %w = scf.for %i = %c0 to %m step %c1 iter_args(%u = %t) -> tensor<?xi32> {
      %last = arith.subi %m, %c1 : index
      %j = arith.subi %last, %i : index
      %x = tensor.extract %a[%i, %k] : tensor<?x?xi32>
      %s = tensor.extract %t[%j] : tensor<?xi32>
      %next = arith.addi %s, %x : i32
      %v = tensor.insert %next into %u[%i] : tensor<?xi32>
      scf.yield %v : tensor<?xi32>
    }
    scf.yield %w : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

// -----

// case: reduction-declared-parallel
// expect: refuted value
// Parallel points that store to one place race.
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}

// -----

// case: one-of-two-reductions-declared-parallel
// expect: refuted value
// The race is no less for the other loop being a reduction.
func.func @f(%a: tensor<?x?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>], iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%a : tensor<?x?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: tensor<?x?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, j, k)>, affine_map<(i, j, k) -> (i)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a : tensor<?x?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}

// -----

// case: rows-and-columns-at-once
// expect: proved
// Two results with different maps are two folds.
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>, %other: tensor<?xi32>) -> tensor<?xi32> {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (k)>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init, %other : tensor<?xi32>, tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32, %t: i32):
    %next = arith.addi %s, %x : i32
    %down = arith.addi %t, %x : i32
    linalg.yield %next, %down : i32, i32
  } -> (tensor<?xi32>, tensor<?xi32>)
  return %r#0 : tensor<?xi32>
}
// after
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>, %other: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}

// -----

// case: rows-read-the-running-columns
// expect: refuted value
// The other result has changed by the second row.
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>, %other: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %other : tensor<?x?xi32>, tensor<?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %t: i32, %s: i32):
    %next = arith.addi %s, %t : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>, %other: tensor<?xi32>) -> tensor<?xi32> {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (k)>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init, %other : tensor<?xi32>, tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32, %t: i32):
    %next = arith.addi %s, %t : i32
    %down = arith.addi %t, %x : i32
    linalg.yield %next, %down : i32, i32
  } -> (tensor<?xi32>, tensor<?xi32>)
  return %r#0 : tensor<?xi32>
}

// -----

// case: division-by-the-running-total
// expect: refuted undefined-behavior
// The first divisor is not 0, but a later one may be.
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %checked = arith.divui %init, %init : tensor<?xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %unused = arith.divui %x, %s : i32
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}

// -----

// case: division-by-a-term
// expect: refuted undefined-behavior
// reversed: proved
// What the body needs is asked at every point.
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %unused = arith.divui %x, %x : i32
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}

// -----

// case: diagonals
// expect: proved
// The place depends on both loops, so each loop has to be solved for.
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i + k)>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: tensor<?x?xi32>, %init: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (i + k)>], iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<?x?xi32>) outs(%init : tensor<?xi32>) {
  ^bb0(%x: i32, %s: i32):
    %next = arith.addi %s, %x : i32
    linalg.yield %next : i32
  } -> (tensor<?xi32>)
  return %r : tensor<?xi32>
}

// -----

// case: large-static-mmt4d
// expect: proved
// says: turns -0.0
// Nothing is unrolled.
func.func @f(%a: tensor<4096x4096xf32>, %b: tensor<4096x4096xf32>, %c: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<4096x4096xf32>, tensor<4096x4096xf32>) outs(%c : tensor<4096x4096xf32>) -> tensor<4096x4096xf32>
  return %r : tensor<4096x4096xf32>
}
// after
func.func @f(%a: tensor<4096x4096xf32>, %b: tensor<4096x4096xf32>, %c: tensor<4096x4096xf32>) -> tensor<4096x4096xf32> {
  %pad = arith.constant 0.0 : f32
  %room = tensor.empty() : tensor<4096x586x1x7xf32>
  %pa = linalg.pack %a padding_value(%pad : f32) inner_dims_pos = [0, 1] inner_tiles = [1, 7] into %room : tensor<4096x4096xf32> -> tensor<4096x586x1x7xf32>
  %pb = linalg.pack %b padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [1, 7] into %room : tensor<4096x4096xf32> -> tensor<4096x586x1x7xf32>
  %pc = tensor.expand_shape %c [[0], [1, 2, 3]] output_shape [4096, 4096, 1, 1] : tensor<4096x4096xf32> into tensor<4096x4096x1x1xf32>
  %p = linalg.mmt4d ins(%pa, %pb : tensor<4096x586x1x7xf32>, tensor<4096x586x1x7xf32>) outs(%pc : tensor<4096x4096x1x1xf32>) -> tensor<4096x4096x1x1xf32>
  %r = tensor.collapse_shape %p [[0], [1, 2, 3]] : tensor<4096x4096x1x1xf32> into tensor<4096x4096xf32>
  return %r : tensor<4096x4096xf32>
}

// -----

// case: long-sum-padded-with-one
// expect: refuted value
// says: the float tensors hold 0
// Six more terms must not drown in the rounding of 64 large ones.
func.func @f(%a: tensor<64x64xf32>, %b: tensor<64x64xf32>, %c: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<64x64xf32>, tensor<64x64xf32>) outs(%c : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}
// after
func.func @f(%a: tensor<64x64xf32>, %b: tensor<64x64xf32>, %c: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %pad = arith.constant 1.0 : f32
  %room = tensor.empty() : tensor<64x10x1x7xf32>
  %pa = linalg.pack %a padding_value(%pad : f32) inner_dims_pos = [0, 1] inner_tiles = [1, 7] into %room : tensor<64x64xf32> -> tensor<64x10x1x7xf32>
  %pb = linalg.pack %b padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [1, 7] into %room : tensor<64x64xf32> -> tensor<64x10x1x7xf32>
  %pc = tensor.expand_shape %c [[0], [1, 2, 3]] output_shape [64, 64, 1, 1] : tensor<64x64xf32> into tensor<64x64x1x1xf32>
  %p = linalg.mmt4d ins(%pa, %pb : tensor<64x10x1x7xf32>, tensor<64x10x1x7xf32>) outs(%pc : tensor<64x64x1x1xf32>) -> tensor<64x64x1x1xf32>
  %r = tensor.collapse_shape %p [[0], [1, 2, 3]] : tensor<64x64x1x1xf32> into tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}

// -----

// case: layers-with-a-residual
// expect: proved
// flags: --exact-floats
// Each sum is paired with its own layer, and the residual stays a plain addition.
func.func @f(%x: tensor<?x?xf32>, %z: tensor<?x?xf32>, %w0: tensor<?x?xf32>, %w1: tensor<?x?xf32>, %w2: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %scores = linalg.matmul ins(%x, %w0 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%z : tensor<?x?xf32>) -> tensor<?x?xf32>
  %weights = linalg.softmax dimension(1) ins(%scores : tensor<?x?xf32>) outs(%z : tensor<?x?xf32>) -> tensor<?x?xf32>
  %mixed = linalg.matmul ins(%weights, %w1 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%z : tensor<?x?xf32>) -> tensor<?x?xf32>
  %sum = linalg.add ins(%mixed, %scores : tensor<?x?xf32>, tensor<?x?xf32>) outs(%z : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = linalg.matmul ins(%sum, %w2 : tensor<?x?xf32>, tensor<?x?xf32>) outs(%z : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>, %z: tensor<?x?xf32>, %w0: tensor<?x?xf32>, %w1: tensor<?x?xf32>, %w2: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %scores_m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %scores_k = tensor.dim %x, %c1 : tensor<?x?xf32>
  %scores_n = tensor.dim %w0, %c1 : tensor<?x?xf32>
  %scores = scf.for %k = %c0 to %scores_k step %c4 iter_args(%s = %z) -> tensor<?x?xf32> {
    %size = affine.min affine_map<(n, k) -> (4, n - k)>(%scores_k, %k)
    %left = tensor.extract_slice %x[0, %k] [%scores_m, %size] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
    %right = tensor.extract_slice %w0[%k, 0] [%size, %scores_n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
    %next = linalg.matmul ins(%left, %right : tensor<?x?xf32>, tensor<?x?xf32>) outs(%s : tensor<?x?xf32>) -> tensor<?x?xf32>
    scf.yield %next : tensor<?x?xf32>
  }
  %weights = linalg.softmax dimension(1) ins(%scores : tensor<?x?xf32>) outs(%z : tensor<?x?xf32>) -> tensor<?x?xf32>
  %mixed_m = tensor.dim %weights, %c0 : tensor<?x?xf32>
  %mixed_k = tensor.dim %weights, %c1 : tensor<?x?xf32>
  %mixed_n = tensor.dim %w1, %c1 : tensor<?x?xf32>
  %mixed = scf.for %k = %c0 to %mixed_k step %c4 iter_args(%s = %z) -> tensor<?x?xf32> {
    %size = affine.min affine_map<(n, k) -> (4, n - k)>(%mixed_k, %k)
    %left = tensor.extract_slice %weights[0, %k] [%mixed_m, %size] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
    %right = tensor.extract_slice %w1[%k, 0] [%size, %mixed_n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
    %next = linalg.matmul ins(%left, %right : tensor<?x?xf32>, tensor<?x?xf32>) outs(%s : tensor<?x?xf32>) -> tensor<?x?xf32>
    scf.yield %next : tensor<?x?xf32>
  }
  %sum = linalg.add ins(%mixed, %scores : tensor<?x?xf32>, tensor<?x?xf32>) outs(%z : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r_m = tensor.dim %sum, %c0 : tensor<?x?xf32>
  %r_k = tensor.dim %sum, %c1 : tensor<?x?xf32>
  %r_n = tensor.dim %w2, %c1 : tensor<?x?xf32>
  %r = scf.for %k = %c0 to %r_k step %c4 iter_args(%s = %z) -> tensor<?x?xf32> {
    %size = affine.min affine_map<(n, k) -> (4, n - k)>(%r_k, %k)
    %left = tensor.extract_slice %sum[0, %k] [%r_m, %size] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
    %right = tensor.extract_slice %w2[%k, 0] [%size, %r_n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
    %next = linalg.matmul ins(%left, %right : tensor<?x?xf32>, tensor<?x?xf32>) outs(%s : tensor<?x?xf32>) -> tensor<?x?xf32>
    scf.yield %next : tensor<?x?xf32>
  }
  return %r : tensor<?x?xf32>
}

// -----

// case: inner-loop-divides-by-the-running-total
// expect: refuted undefined-behavior
// The inner loop has no summary until its bound is known, which must not hide that it reads the total.
func.func @f(%x: tensor<?xi32>) -> tensor<i32> {
  %init = arith.constant dense<1> : tensor<i32>
  %r = linalg.reduce { arith.addi } ins(%x : tensor<?xi32>) outs(%init : tensor<i32>) dimensions = [0]
  return %r : tensor<i32>
}
// after
func.func @f(%x: tensor<?xi32>) -> tensor<i32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %init = arith.constant dense<1> : tensor<i32>
  %r = linalg.generic {
      indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]} ins(%x, %c1 : tensor<?xi32>, index) outs(%init : tensor<i32>) {
  ^bb0(%term: i32, %trips: index, %total: i32):
    %new = scf.for %i = %c0 to %trips step %c1 iter_args(%held = %total) -> i32 {
      %quotient = arith.divui %term, %held : i32
      %sum = arith.addi %held, %term : i32
      scf.yield %sum : i32
    }
    linalg.yield %new : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// case: inner-loop-reads-another-running-total
// expect: refuted value
// Before copies the init, and after the running total, through a loop that has no summary at first.
func.func @f(%x: tensor<?xi32>, %init: tensor<i32>) -> tensor<?xi32> {
  %start = tensor.extract %init[] : tensor<i32>
  %r = linalg.fill ins(%start : i32) outs(%x : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %init: tensor<i32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(k) -> ()>, affine_map<(k) -> ()>, affine_map<(k) -> (k)>],
      iterator_types = ["reduction"]} ins(%c1 : index) outs(%init, %x : tensor<i32>, tensor<?xi32>) {
  ^bb0(%trips: index, %total: i32, %term: i32):
    %pair = tensor.from_elements %term, %total : tensor<2xi32>
    %shifted = scf.for %i = %c0 to %trips step %c1 iter_args(%held = %pair) -> tensor<2xi32> {
      %first = tensor.extract %held[%c0] : tensor<2xi32>
      %second = tensor.extract %held[%c1] : tensor<2xi32>
      %swapped = tensor.from_elements %second, %first : tensor<2xi32>
      scf.yield %swapped : tensor<2xi32>
    }
    %copy = tensor.extract %shifted[%c0] : tensor<2xi32>
    %sum = arith.addi %total, %total : i32
    linalg.yield %sum, %copy : i32, i32
  } -> (tensor<i32>, tensor<?xi32>)
  return %r#1 : tensor<?xi32>
}

// -----

// case: inner-generic-reads-another-running-total
// expect: refuted value
// The same through a generic whose points would race, were it not for a size of 1.
func.func @f(%x: tensor<?xi32>, %init: tensor<i32>) -> tensor<?xi32> {
  %start = tensor.extract %init[] : tensor<i32>
  %r = linalg.fill ins(%start : i32) outs(%x : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %init: tensor<i32>) -> tensor<?xi32> {
  %c1 = arith.constant 1 : index
  %r:2 = linalg.generic {
      indexing_maps = [affine_map<(k) -> ()>, affine_map<(k) -> ()>, affine_map<(k) -> (k)>],
      iterator_types = ["reduction"]} ins(%c1 : index) outs(%init, %x : tensor<i32>, tensor<?xi32>) {
  ^bb0(%size: index, %total: i32, %term: i32):
    %totals = tensor.splat %total[%size] : tensor<?xi32>
    %copies:2 = linalg.generic {
        indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> ()>],
        iterator_types = ["parallel"]} ins(%totals : tensor<?xi32>) outs(%init, %init : tensor<i32>, tensor<i32>) {
    ^bb0(%in: i32, %one: i32, %other: i32):
      linalg.yield %in, %in : i32, i32
    } -> (tensor<i32>, tensor<i32>)
    %copy = tensor.extract %copies#0[] : tensor<i32>
    %sum = arith.addi %total, %total : i32
    linalg.yield %sum, %copy : i32, i32
  } -> (tensor<i32>, tensor<?xi32>)
  return %r#1 : tensor<?xi32>
}
