// case: tiled
// expect: proved
// never says: reduction
// The tiles cover every position once.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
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
      %next = arith.addi %s, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  return %r : i32
}

// -----

// case: tile-offset-wrong-past-16
// expect: refuted value
// says: after sums %a[0] where before sums %a[16]
// Only the second tile reads from the wrong place.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %o = %c0 to %n step %c16 iter_args(%t = %init) -> i32 {
    %size = affine.min affine_map<(n, o) -> (16, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> i32 {
      %j = affine.apply affine_map<(o, k) -> (k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xi32>
      %next = arith.addi %s, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  return %r : i32
}

// -----

// case: lost-tail
// expect: refuted value
// says: after sums k = 0..3, before k = 0..4
// The positions past the last whole tile are left out.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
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
  %whole = affine.apply affine_map<(n) -> (n floordiv 4 * 4)>(%n)
  %short = arith.cmpi slt, %n, %c4 : index
  %end = arith.select %short, %n, %whole : index
  %r = scf.for %k = %c0 to %end step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: peeled
// expect: proved
// Two loops share the positions between them.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %whole = affine.apply affine_map<(n) -> (n floordiv 4 * 4)>(%n)
  %main = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  %r = scf.for %k = %whole to %n step %c1 iter_args(%s = %main) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: peeled-with-overlap
// expect: refuted value
// says: %a[0] twice, before once
// Both loops add the first position.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %one = arith.minsi %n, %c1 : index
  %main = scf.for %k = %c0 to %one step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %main) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: init-added-twice
// expect: refuted value
// says: %init twice, before once
// The partial sum and the merge both start from the init.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %part = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  %r = arith.addi %part, %init : i32
  return %r : i32
}

// -----

// case: two-terms-a-step
// expect: proved
// An unrolled loop and its remainder.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %even = affine.apply affine_map<(n) -> (n floordiv 2 * 2)>(%n)
  %main = scf.for %k = %c0 to %even step %c2 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %j = affine.apply affine_map<(k) -> (k + 1)>(%k)
    %y = tensor.extract %a[%j] : tensor<?xi32>
    %half = arith.addi %s, %x : i32
    %next = arith.addi %half, %y : i32
    scf.yield %next : i32
  }
  %r = scf.for %k = %even to %n step %c1 iter_args(%s = %main) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: tile-given-at-run-time
// expect: proved
// The tile is an argument.
func.func @f(%a: tensor<?xi32>, %init: i32, %wanted: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32, %wanted: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %step = arith.maxsi %wanted, %c1 : index
  %r = scf.for %o = %c0 to %n step %step iter_args(%t = %init) -> i32 {
    %size = affine.min affine_map<(n, o, step) -> (step, n - o)>(%n, %o, %step)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> i32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xi32>
      %next = arith.addi %s, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  return %r : i32
}

// -----

// case: padded-product
// expect: proved
// The neutral value of a product is 1.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.muli %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %pad = arith.constant 1 : i32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> i32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> i32 {
      %e = tensor.extract %a[%k] : tensor<?xi32>
      scf.yield %e : i32
    } else {
      scf.yield %pad : i32
    }
    %next = arith.muli %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: product-padded-with-zero
// expect: refuted value
// says: after also multiplies by 0
// 0 is neutral for a sum only.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.muli %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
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
    %next = arith.muli %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: padded-with-poison
// expect: refuted value
// reversed: proved
// A sum with an unspecified term is unspecified.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %pad = ub.poison : i32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> i32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> i32 {
      %e = tensor.extract %a[%k] : tensor<?xi32>
      scf.yield %e : i32
    } else {
      scf.yield %pad : i32
    }
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: maximum-takes-init-twice
// expect: proved
// A maximum does not mind a term that comes again.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.maxsi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %part = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.maxsi %s, %x : i32
    scf.yield %next : i32
  }
  %r = arith.maxsi %part, %init : i32
  return %r : i32
}

// -----

// case: counting
// expect: proved
// No read shows how the points line up, but the bounds do.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %x = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %next = arith.addi %s, %x : i32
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
  %x = arith.constant 3 : i32
  %r = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> i32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> i32 {
      %next = arith.addi %s, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  return %r : i32
}

// -----

// case: step-depends-on-total
// expect: refuted value
// Whether a term counts depends on those before it, so the order matters.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %limit = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %low = arith.cmpi slt, %s, %limit : i32
    %more = arith.addi %s, %x : i32
    %next = arith.select %low, %more, %s : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %limit = arith.constant 3 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %j = affine.apply affine_map<(n, k) -> (n - 1 - k)>(%n, %k)
    %x = tensor.extract %a[%j] : tensor<?xi32>
    %low = arith.cmpi slt, %s, %limit : i32
    %more = arith.addi %s, %x : i32
    %next = arith.select %low, %more, %s : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: nsw-added
// expect: refuted value
// reversed: proved
// After is poison where the sum wraps.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x overflow<nsw> : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: nsw-tiled
// expect: proved
// The partial sums are the same, so the promise still holds.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x overflow<nsw> : i32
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
      %next = arith.addi %s, %x overflow<nsw> : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  return %r : i32
}

// -----

// case: nsw-backwards
// expect: refuted value
// Other partial sums may overflow.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x overflow<nsw> : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %j = affine.apply affine_map<(n, k) -> (n - 1 - k)>(%n, %k)
    %x = tensor.extract %a[%j] : tensor<?xi32>
    %next = arith.addi %s, %x overflow<nsw> : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: nsw-on-the-terms
// expect: proved
// A promise on each term holds in any order.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %square = arith.muli %x, %x overflow<nsw> : i32
    %next = arith.addi %s, %square : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %j = affine.apply affine_map<(n, k) -> (n - 1 - k)>(%n, %k)
    %x = tensor.extract %a[%j] : tensor<?xi32>
    %square = arith.muli %x, %x overflow<nsw> : i32
    %next = arith.addi %s, %square : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: nsw-added-to-the-terms
// expect: refuted value
// A term of after is poison where its square wraps.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %square = arith.muli %x, %x : i32
    %next = arith.addi %s, %square : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %j = affine.apply affine_map<(n, k) -> (n - 1 - k)>(%n, %k)
    %x = tensor.extract %a[%j] : tensor<?xi32>
    %square = arith.muli %x, %x overflow<nsw> : i32
    %next = arith.addi %s, %square : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: sum-inside-a-term
// expect: proved
// The maximum is matched first, and then stands as one value.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %top = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.maxsi %s, %x : i32
    scf.yield %next : i32
  }
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %gap = arith.subi %x, %top : i32
    %next = arith.addi %s, %gap : i32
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
  %top = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> i32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> i32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xi32>
      %next = arith.maxsi %s, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %j = affine.apply affine_map<(n, k) -> (n - 1 - k)>(%n, %k)
    %x = tensor.extract %a[%j] : tensor<?xi32>
    %gap = arith.subi %x, %top : i32
    %next = arith.addi %s, %gap : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: wrong-sum-inside-a-term
// expect: refuted value
// says: takes the maximum with
// The inner maximum misses every tile but the first.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %top = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.maxsi %s, %x : i32
    scf.yield %next : i32
  }
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %gap = arith.subi %x, %top : i32
    %next = arith.addi %s, %gap : i32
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
  %top = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> i32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> i32 {
      %j = affine.apply affine_map<(o, k) -> (k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xi32>
      %next = arith.maxsi %s, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %j = affine.apply affine_map<(n, k) -> (n - 1 - k)>(%n, %k)
    %x = tensor.extract %a[%j] : tensor<?xi32>
    %gap = arith.subi %x, %top : i32
    %next = arith.addi %s, %gap : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: division-by-a-tiled-sum
// expect: proved
// After divides by the same sum, which before shows not to be 0.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %all = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  %r = arith.divui %init, %all : i32
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %all = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> i32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> i32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xi32>
      %next = arith.addi %s, %x : i32
      scf.yield %next : i32
    }
    scf.yield %tile : i32
  }
  %r = arith.divui %init, %all : i32
  return %r : i32
}

// -----

// case: division-by-a-shorter-sum
// expect: refuted undefined-behavior
func.func @f(%a: tensor<?xi32>, %init: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %all = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  %r = arith.divui %init, %all : i32
  return
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %all = scf.for %k = %c1 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  %r = arith.divui %init, %all : i32
  return
}

// -----

// case: distributing-is-unknown
// expect: unknown
// says: could not line up the sum of scf.for at
// says: no difference on the
// True, but no re-indexing shows it.
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %zero = arith.constant 0 : i32
  %all = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  %r = arith.muli %all, %three : i32
  return %r : i32
}
// after
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %three = arith.constant 3 : i32
  %zero = arith.constant 0 : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %y = arith.muli %x, %three : i32
    %next = arith.addi %s, %y : i32
    scf.yield %next : i32
  }
  return %r : i32
}
