// case: horner-tiled
// expect: proved
// reversed: proved
// The steps are the same, in the same order.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %shifted = arith.muli %s, %three : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> i32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> i32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xi32>
      %shifted = arith.muli %s, %three : i32
      %next = arith.addi %shifted, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  return %r : i32
}

// -----

// case: horner-backwards
// expect: refuted value
// The steps are the same, but not their order.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %shifted = arith.muli %s, %three : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %j = affine.apply affine_map<(n, k) -> (n - 1 - k)>(%n, %k)
    %x = tensor.extract %a[%j] : tensor<?xi32>
    %shifted = arith.muli %s, %three : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: horner-with-extra-steps
// expect: refuted value
// reversed: refuted value
// A step on a padding of 0 still multiplies.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %shifted = arith.muli %s, %three : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %pad = arith.constant 0 : i32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> i32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> i32 {
      %e = tensor.extract %a[%k] : tensor<?xi32>
      scf.yield %e : i32
    } else {
      scf.yield %pad : i32
    }
    %shifted = arith.muli %s, %three : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: horner-from-another-start
// expect: refuted value
// Only the init differs.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %shifted = arith.muli %s, %three : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %o = %c0 to %n step %c4 iter_args(%t = %three) -> i32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> i32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xi32>
      %shifted = arith.muli %s, %three : i32
      %next = arith.addi %shifted, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  return %r : i32
}

// -----

// case: horner-peeled
// expect: proved
// The second loop goes on from the first.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %shifted = arith.muli %s, %three : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %whole = affine.apply affine_map<(n) -> (n floordiv 4 * 4)>(%n)
  %main = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %shifted = arith.muli %s, %three : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  %r = scf.for %k = %whole to %n step %c1 iter_args(%s = %main) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %shifted = arith.muli %s, %three : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: step-uses-total-of-its-tile
// expect: refuted value
// The inner step reads what the outer loop held, not what it holds itself.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %shifted = arith.muli %s, %three : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> i32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> i32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xi32>
      %shifted = arith.muli %t, %three : i32
      %next = arith.addi %shifted, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  return %r : i32
}

// -----

// case: step-uses-both-totals
// expect: refuted value
// Only at the start of a tile are the two totals the same.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %shifted = arith.muli %s, %s : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> i32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> i32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xi32>
      %shifted = arith.muli %s, %t : i32
      %next = arith.addi %shifted, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  return %r : i32
}

// -----

// case: tile-skipped-by-its-total
// expect: refuted value
// Before tests the total at each step, after only at the start of a tile.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %shifted = arith.muli %s, %three : i32
    %more = arith.addi %shifted, %x : i32
    %low = arith.cmpi slt, %s, %three : i32
    %next = arith.select %low, %more, %s : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> i32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> i32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xi32>
      %shifted = arith.muli %s, %three : i32
      %next = arith.addi %shifted, %x : i32
      scf.yield %next : i32
    }
    %low = arith.cmpi slt, %t, %three : i32
    %kept = arith.select %low, %tile, %t : i32
    scf.yield %kept : i32
  }
  return %r : i32
}

// -----

// case: extra-step-before-each-tile
// expect: refuted value
// Each tile does not start from what the last one left.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %shifted = arith.muli %s, %three : i32
    %next = arith.addi %shifted, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %r = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> i32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %bumped = arith.addi %t, %three : i32
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %bumped) -> i32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xi32>
      %shifted = arith.muli %s, %three : i32
      %next = arith.addi %shifted, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  return %r : i32
}

// -----

// case: argmax-as-a-loop
// expect: proved
// reversed: proved
// Two accumulators that take their steps together.
func.func @f(%a: tensor<?xi32>, %init: i32) -> index {
  %none = arith.constant dense<-1> : tensor<index>
  %start = tensor.from_elements %init : tensor<i32>
  %found:2 = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<?xi32>) outs(%start, %none : tensor<i32>, tensor<index>) {
  ^bb0(%x: i32, %best: i32, %at: index):
    %k = linalg.index 0 : index
    %better = arith.cmpi sgt, %x, %best : i32
    %value = arith.select %better, %x, %best : i32
    %place = arith.select %better, %k, %at : index
    linalg.yield %value, %place : i32, index
  } -> (tensor<i32>, tensor<index>)
  %r = tensor.extract %found#1[] : tensor<index>
  return %r : index
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %none = arith.constant -1 : index
  %r:2 = scf.for %k = %c0 to %n step %c1 iter_args(%best = %init, %at = %none) -> (i32, index) {
    %j = affine.apply affine_map<(k) -> (k)>(%k)
    %x = tensor.extract %a[%j] : tensor<?xi32>
    %better = arith.cmpi sgt, %x, %best : i32
    %value = arith.select %better, %x, %best : i32
    %place = arith.select %better, %j, %at : index
    scf.yield %value, %place : i32, index
  }
  return %r#1 : index
}

// -----

// case: argmax-backwards
// expect: refuted value
// Of equal maxima, the last is found.
func.func @f(%a: tensor<?xi32>, %init: i32) -> index {
  %none = arith.constant dense<-1> : tensor<index>
  %start = tensor.from_elements %init : tensor<i32>
  %found:2 = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<?xi32>) outs(%start, %none : tensor<i32>, tensor<index>) {
  ^bb0(%x: i32, %best: i32, %at: index):
    %k = linalg.index 0 : index
    %better = arith.cmpi sgt, %x, %best : i32
    %value = arith.select %better, %x, %best : i32
    %place = arith.select %better, %k, %at : index
    linalg.yield %value, %place : i32, index
  } -> (tensor<i32>, tensor<index>)
  %r = tensor.extract %found#1[] : tensor<index>
  return %r : index
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %none = arith.constant -1 : index
  %r:2 = scf.for %k = %c0 to %n step %c1 iter_args(%best = %init, %at = %none) -> (i32, index) {
    %j = affine.apply affine_map<(n, k) -> (n - 1 - k)>(%n, %k)
    %x = tensor.extract %a[%j] : tensor<?xi32>
    %better = arith.cmpi sgt, %x, %best : i32
    %value = arith.select %better, %x, %best : i32
    %place = arith.select %better, %j, %at : index
    scf.yield %value, %place : i32, index
  }
  return %r#1 : index
}

// -----

// case: argmax-takes-ties
// expect: refuted value
// Of equal maxima, the last is found.
func.func @f(%a: tensor<?xi32>, %init: i32) -> index {
  %none = arith.constant dense<-1> : tensor<index>
  %start = tensor.from_elements %init : tensor<i32>
  %found:2 = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> ()>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%a : tensor<?xi32>) outs(%start, %none : tensor<i32>, tensor<index>) {
  ^bb0(%x: i32, %best: i32, %at: index):
    %k = linalg.index 0 : index
    %better = arith.cmpi sgt, %x, %best : i32
    %value = arith.select %better, %x, %best : i32
    %place = arith.select %better, %k, %at : index
    linalg.yield %value, %place : i32, index
  } -> (tensor<i32>, tensor<index>)
  %r = tensor.extract %found#1[] : tensor<index>
  return %r : index
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %none = arith.constant -1 : index
  %r:2 = scf.for %k = %c0 to %n step %c1 iter_args(%best = %init, %at = %none) -> (i32, index) {
    %j = affine.apply affine_map<(k) -> (k)>(%k)
    %x = tensor.extract %a[%j] : tensor<?xi32>
    %better = arith.cmpi sge, %x, %best : i32
    %value = arith.select %better, %x, %best : i32
    %place = arith.select %better, %j, %at : index
    scf.yield %value, %place : i32, index
  }
  return %r#1 : index
}
