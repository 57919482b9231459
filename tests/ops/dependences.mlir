// case: whether-it-writes-depends-on-an-earlier-write
func.func @f() -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %k0 = arith.constant 0 : i32
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %r = scf.for %k = %c0 to %c3 step %c1 iter_args(%held = %x) -> (tensor<3xi32>) {
    %first = tensor.extract %held[%c0] : tensor<3xi32>
    %is_set = arith.cmpi sgt, %first, %k0 : i32
    %next = tensor.generate {
    ^bb0(%i: index):
      %old = tensor.extract %held[%i] : tensor<3xi32>
      %is_here = arith.cmpi eq, %i, %k : index
      %poison = ub.poison : i32
      %cleared = arith.select %is_set, %poison, %old : i32
      %new = arith.select %is_here, %cleared, %old : i32
      tensor.yield %new : i32
    } : tensor<3xi32>
    scf.yield %next : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
// -----
// case: counts-up-to-a-ceiling
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c1 = arith.constant 1 : index
  %k0 = arith.constant 0 : i32
  %k2 = arith.constant 2 : i32
  %k1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%held = %k0) -> (i32) {
    %is_low = arith.cmpi slt, %held, %k2 : i32
    %more = arith.addi %held, %k1 : i32
    %next = arith.select %is_low, %more, %held : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// -----
// case: reads-its-neighbour
func.func @f() -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%held = %x) -> (tensor<3xi32>) {
    %right = arith.addi %i, %c1 : index
    %old = tensor.extract %held[%i] : tensor<3xi32>
    %next = tensor.insert %old into %held[%right] : tensor<3xi32>
    scf.yield %next : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
// -----
// case: divides-by-what-it-carries
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %k2 = arith.constant 2 : i32
  %k1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%held = %k2) -> (i32) {
    %share = arith.divsi %k1, %held : i32
    %next = arith.subi %held, %k1 : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// -----
// case: carries-a-shrinking-tensor
func.func @f() -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %whole = tensor.cast %x : tensor<3xi32> to tensor<?xi32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%held = %whole) -> (tensor<?xi32>) {
    %next = tensor.extract_slice %x[0] [%i] [1] : tensor<3xi32> to tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  %size = tensor.dim %r, %c0 : tensor<?xi32>
  return %size : index
}
// -----
// case: inner-loop-is-followed-only-so-far
func.func @f() -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %k0 = arith.constant 0 : i32
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%held = %x) -> (tensor<3xi32>) {
    %pair = tensor.from_elements %k1, %k0 : tensor<2xi32>
    %swapped = scf.for %j = %c0 to %i step %c1 iter_args(%both = %pair) -> (tensor<2xi32>) {
      %left = tensor.extract %both[%c0] : tensor<2xi32>
      %right = tensor.extract %both[%c1] : tensor<2xi32>
      %other = tensor.from_elements %right, %left : tensor<2xi32>
      scf.yield %other : tensor<2xi32>
    }
    %found = tensor.extract %swapped[%c0] : tensor<2xi32>
    %next = tensor.insert %found into %held[%i] : tensor<3xi32>
    scf.yield %next : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
// -----
// case: too-long-to-follow
// may stay opaque
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %c41 = arith.constant 41 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %k0 = arith.constant 0 : i32
  %pair = tensor.from_elements %k1, %k0 : tensor<2xi32>
  %swapped = scf.for %j = %c0 to %c41 step %c1 iter_args(%both = %pair) -> (tensor<2xi32>) {
    %left = tensor.extract %both[%c0] : tensor<2xi32>
    %right = tensor.extract %both[%c1] : tensor<2xi32>
    %other = tensor.from_elements %right, %left : tensor<2xi32>
    scf.yield %other : tensor<2xi32>
  }
  %found = tensor.extract %swapped[%c0] : tensor<2xi32>
  return %found : i32
}
// -----
// case: long-loop-in-an-elementwise-body
// may stay opaque
func.func @f() -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c41 = arith.constant 41 : index
  %c1 = arith.constant 1 : index
  %k0 = arith.constant 0 : i32
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<3xi32>) outs(%x : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %pair = tensor.from_elements %a, %k0 : tensor<2xi32>
    %swapped = scf.for %j = %c0 to %c41 step %c1 iter_args(%both = %pair) -> (tensor<2xi32>) {
      %left = tensor.extract %both[%c0] : tensor<2xi32>
      %right = tensor.extract %both[%c1] : tensor<2xi32>
      %other = tensor.from_elements %right, %left : tensor<2xi32>
      scf.yield %other : tensor<2xi32>
    }
    %found = tensor.extract %swapped[%c0] : tensor<2xi32>
    linalg.yield %found : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// -----
// case: long-loop-in-a-reduction
// may stay opaque
func.func @f() -> tensor<i32> {
  %c0 = arith.constant 0 : index
  %c41 = arith.constant 41 : index
  %c1 = arith.constant 1 : index
  %k0 = arith.constant 0 : i32
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
  ins(%x : tensor<3xi32>) outs(%one : tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %pair = tensor.from_elements %a, %k0 : tensor<2xi32>
    %swapped = scf.for %j = %c0 to %c41 step %c1 iter_args(%both = %pair) -> (tensor<2xi32>) {
      %left = tensor.extract %both[%c0] : tensor<2xi32>
      %right = tensor.extract %both[%c1] : tensor<2xi32>
      %other = tensor.from_elements %right, %left : tensor<2xi32>
      scf.yield %other : tensor<2xi32>
    }
    %found = tensor.extract %swapped[%c0] : tensor<2xi32>
    %sum = arith.addi %b, %found : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// -----
// case: reduction-divides-by-its-accumulator
// may stay opaque
func.func @f() -> tensor<i32> {
  %k1 = arith.constant 1 : i32
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
  ins(%x : tensor<3xi32>) outs(%one : tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %share = arith.divsi %k1, %b : i32
    %less = arith.subi %b, %k1 : i32
    linalg.yield %less : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// -----
// case: race-divides-by-its-output
// may stay opaque
func.func @f() -> tensor<i32> {
  %k1 = arith.constant 1 : i32
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
  ins(%x : tensor<3xi32>) outs(%one : tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %share = arith.divsi %k1, %b : i32
    %less = arith.subi %b, %k1 : i32
    linalg.yield %less : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// -----
// case: keeps-each-running-total
// may stay opaque
func.func @f() -> tensor<3xi32> {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["reduction"]}
  ins(%x : tensor<3xi32>) outs(%one, %x : tensor<i32>, tensor<3xi32>) {
  ^bb0(%a: i32, %total: i32, %b: i32):
    %sum = arith.addi %total, %a : i32
    linalg.yield %sum, %total : i32, i32
  } -> (tensor<i32>, tensor<3xi32>)
  return %r#1 : tensor<3xi32>
}
// -----
// case: keeps-what-a-race-leaves
// may stay opaque
func.func @f() -> tensor<3xi32> {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<3xi32>) outs(%one, %x : tensor<i32>, tensor<3xi32>) {
  ^bb0(%a: i32, %total: i32, %b: i32):
    %sum = arith.addi %total, %a : i32
    linalg.yield %sum, %total : i32, i32
  } -> (tensor<i32>, tensor<3xi32>)
  return %r#1 : tensor<3xi32>
}
// -----
// case: parallel-loop-races-beside-a-reduction
// may stay opaque
func.func @f() -> tensor<i32> {
  %square = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %one = arith.constant dense<1> : tensor<i32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["parallel", "reduction"]}
  ins(%square : tensor<2x2xi32>) outs(%one : tensor<i32>) {
  ^bb0(%a: i32, %b: i32):
    %twice = arith.addi %b, %b : i32
    %sum = arith.addi %twice, %a : i32
    linalg.yield %sum : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// -----
// case: reduces-along-a-diagonal
// may stay opaque
func.func @f() -> tensor<3xi32> {
  %square = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>], iterator_types = ["parallel", "reduction"]}
  ins(%square : tensor<2x2xi32>) outs(%x : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32):
    %twice = arith.addi %b, %b : i32
    %sum = arith.addi %twice, %a : i32
    linalg.yield %sum : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// -----
// case: halves-its-index
// may stay opaque
func.func @f() -> tensor<3xi32> {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2)>], iterator_types = ["parallel"]}
  ins(%x : tensor<3xi32>) outs(%x : tensor<3xi32>) {
  ^bb0(%a: i32, %b: i32):
    linalg.yield %a : i32
  } -> tensor<3xi32>
  return %r : tensor<3xi32>
}
// -----
// case: adds-to-places-in-turn
func.func @f() -> tensor<3xi32> {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %k1 = arith.constant 1 : i32
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %r = scf.for %i = %c0 to %c5 step %c1 iter_args(%held = %x) -> (tensor<3xi32>) {
    %at = arith.remui %i, %c2 : index
    %old = tensor.extract %held[%at] : tensor<3xi32>
    %new = arith.addi %old, %k1 : i32
    %next = tensor.insert %new into %held[%at] : tensor<3xi32>
    scf.yield %next : tensor<3xi32>
  }
  return %r : tensor<3xi32>
}
// -----
// case: two-accumulators-feed-each-other
func.func @f() -> i32 {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %c1 = arith.constant 1 : index
  %k0 = arith.constant 0 : i32
  %k1 = arith.constant 1 : i32
  %r:2 = scf.for %i = %c0 to %c5 step %c1 iter_args(%low = %k0, %high = %k1) -> (i32, i32) {
    %sum = arith.addi %low, %high : i32
    scf.yield %high, %sum : i32, i32
  }
  return %r#0 : i32
}
// -----
// case: forall-writes-one-place-twice
func.func @f() -> tensor<3xi32> {
  %x = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %r = scf.forall (%i) in (2) shared_outs(%out = %x) -> (tensor<3xi32>) {
    %part = tensor.extract_slice %x[%i] [1] [1] : tensor<3xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[2] [1] [1] : tensor<1xi32> into tensor<3xi32>
    }
  }
  return %r : tensor<3xi32>
}
