// case: tiled-in-order
// expect: proved
// flags: --exact-floats
// never says: any order
// never says: turns -0.0
// never says: rounded once
// Tiling keeps the order, so it is exact.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> f32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> f32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xf32>
      %next = arith.addf %s, %x : f32
      scf.yield %next : f32
    }
    scf.yield %tile : f32
  }
  return %r : f32
}

// -----

// case: backwards
// expect: proved
// says: any order
// never says: turns -0.0
// never says: rounded once
// The terms come in another order.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %j = affine.apply affine_map<(n, k) -> (n - 1 - k)>(%n, %k)
    %x = tensor.extract %a[%j] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: backwards-exactly
// expect: refuted value
// flags: --exact-floats
// The terms come in another order.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %j = affine.apply affine_map<(n, k) -> (n - 1 - k)>(%n, %k)
    %x = tensor.extract %a[%j] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: padded-with-zero
// expect: proved
// never says: any order
// says: turns -0.0
// never says: rounded once
// A sum of -0.0 becomes 0.0.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %pad = arith.constant 0.0 : f32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> f32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> f32 {
      %e = tensor.extract %a[%k] : tensor<?xf32>
      scf.yield %e : f32
    } else {
      scf.yield %pad : f32
    }
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: padded-with-zero-exactly
// expect: refuted value
// flags: --exact-floats
// A sum of -0.0 becomes 0.0.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %pad = arith.constant 0.0 : f32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> f32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> f32 {
      %e = tensor.extract %a[%k] : tensor<?xf32>
      scf.yield %e : f32
    } else {
      scf.yield %pad : f32
    }
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: tiles-summed-apart-exactly
// expect: refuted value
// flags: --exact-floats
// The order is the same, but the terms are grouped by tile.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %none = arith.constant -0.0 : f32
  %r = scf.for %o = %c0 to %n step %c2 iter_args(%t = %init) -> f32 {
    %size = affine.min affine_map<(n, o) -> (2, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %none) -> f32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xf32>
      %next = arith.addf %s, %x : f32
      scf.yield %next : f32
    }
    %merged = arith.addf %t, %tile : f32
    scf.yield %merged : f32
  }
  return %r : f32
}

// -----

// case: padded-with-negative-zero
// expect: proved
// flags: --exact-floats
// never says: any order
// never says: turns -0.0
// never says: rounded once
// -0.0 is the exact identity.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %pad = arith.constant -0.0 : f32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> f32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> f32 {
      %e = tensor.extract %a[%k] : tensor<?xf32>
      scf.yield %e : f32
    } else {
      scf.yield %pad : f32
    }
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: padded-after-starting-from-zero
// expect: proved
// flags: --exact-floats
// never says: any order
// never says: turns -0.0
// never says: rounded once
// A sum that starts from 0.0 is never -0.0.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %zero = arith.constant 0.0 : f32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %zero = arith.constant 0.0 : f32
  %pad = arith.constant 0.0 : f32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %zero) -> f32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> f32 {
      %e = tensor.extract %a[%k] : tensor<?xf32>
      scf.yield %e : f32
    } else {
      scf.yield %pad : f32
    }
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: fused
// expect: proved
// never says: any order
// never says: turns -0.0
// says: rounded once
// Each product is no longer rounded.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %square = arith.mulf %x, %x : f32
    %next = arith.addf %s, %square : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = math.fma %x, %x, %s : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: fused-exactly
// expect: refuted value
// flags: --exact-floats
// Each product is no longer rounded.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %square = arith.mulf %x, %x : f32
    %next = arith.addf %s, %square : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = math.fma %x, %x, %s : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: fused-on-both-sides
// expect: proved
// flags: --exact-floats
// never says: any order
// never says: turns -0.0
// never says: rounded once
// Tiling keeps each step as it is.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = math.fma %x, %x, %s : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> f32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> f32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xf32>
      %next = math.fma %x, %x, %s : f32
      scf.yield %next : f32
    }
    scf.yield %tile : f32
  }
  return %r : f32
}

// -----

// case: fused-backwards
// expect: proved
// says: any order
// never says: turns -0.0
// says: rounded once
// In another order, other products meet other totals.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = math.fma %x, %x, %s : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %j = affine.apply affine_map<(n, k) -> (n - 1 - k)>(%n, %k)
    %x = tensor.extract %a[%j] : tensor<?xf32>
    %next = math.fma %x, %x, %s : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: grouped-alike
// expect: proved
// flags: --exact-floats
// never says: any order
// never says: turns -0.0
// never says: rounded once
// Each term is a sum too, and stays one.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %shifted = arith.addf %x, %init : f32
    %next = arith.addf %s, %shifted : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %o = %c0 to %n step %c4 iter_args(%t = %init) -> f32 {
    %size = affine.min affine_map<(n, o) -> (4, n - o)>(%n, %o)
    %tile = scf.for %k = %c0 to %size step %c1 iter_args(%s = %t) -> f32 {
      %j = affine.apply affine_map<(o, k) -> (o + k)>(%o, %k)
      %x = tensor.extract %a[%j] : tensor<?xf32>
      %shifted = arith.addf %x, %init : f32
      %next = arith.addf %s, %shifted : f32
      scf.yield %next : f32
    }
    scf.yield %tile : f32
  }
  return %r : f32
}

// -----

// case: padding-times-anything
// expect: refuted value
// says: nan
// 0.0 times an infinity is NaN, in whatever order the terms are added.
func.func @f(%a: tensor<?xf32>, %init: f32, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %start) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %scaled = arith.mulf %x, %init : f32
    %next = arith.addf %s, %scaled : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32, %start: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %pad = arith.constant 0.0 : f32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %start) -> f32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> f32 {
      %e = tensor.extract %a[%k] : tensor<?xf32>
      scf.yield %e : f32
    } else {
      scf.yield %pad : f32
    }
    %scaled = arith.mulf %x, %init : f32
    %next = arith.addf %s, %scaled : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: maximumf-padded
// expect: proved
// flags: --exact-floats
// never says: any order
// never says: turns -0.0
// never says: rounded once
// The padding is the identity.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.maximumf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %pad = arith.constant 0xFF800000 : f32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> f32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> f32 {
      %e = tensor.extract %a[%k] : tensor<?xf32>
      scf.yield %e : f32
    } else {
      scf.yield %pad : f32
    }
    %next = arith.maximumf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: minimumf-padded
// expect: proved
// flags: --exact-floats
// never says: any order
// never says: turns -0.0
// never says: rounded once
// The padding is the identity.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.minimumf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %pad = arith.constant 0x7F800000 : f32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> f32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> f32 {
      %e = tensor.extract %a[%k] : tensor<?xf32>
      scf.yield %e : f32
    } else {
      scf.yield %pad : f32
    }
    %next = arith.minimumf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: maxnumf-padded
// expect: proved
// flags: --exact-floats
// never says: any order
// never says: turns -0.0
// never says: rounded once
// The padding is the identity.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.maxnumf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %pad = arith.constant 0x7FC00000 : f32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> f32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> f32 {
      %e = tensor.extract %a[%k] : tensor<?xf32>
      scf.yield %e : f32
    } else {
      scf.yield %pad : f32
    }
    %next = arith.maxnumf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: mulf-padded
// expect: proved
// flags: --exact-floats
// never says: any order
// never says: turns -0.0
// never says: rounded once
// The padding is the identity.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.mulf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %pad = arith.constant 1.0 : f32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> f32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> f32 {
      %e = tensor.extract %a[%k] : tensor<?xf32>
      scf.yield %e : f32
    } else {
      scf.yield %pad : f32
    }
    %next = arith.mulf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: maxnumf-padded-with-infinity
// expect: refuted value
// Of NaN and -inf, maxnumf gives -inf.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.maxnumf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %pad = arith.constant 0xFF800000 : f32
  %whole = affine.apply affine_map<(n) -> (n ceildiv 4 * 4)>(%n)
  %r = scf.for %k = %c0 to %whole step %c1 iter_args(%s = %init) -> f32 {
    %in = arith.cmpi slt, %k, %n : index
    %x = scf.if %in -> f32 {
      %e = tensor.extract %a[%k] : tensor<?xf32>
      scf.yield %e : f32
    } else {
      scf.yield %pad : f32
    }
    %next = arith.maxnumf %s, %x : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: fused-products-equal-only-once-rounded-exactly
// expect: refuted value
// flags: --exact-floats
// 0.1 * 10 rounds to 1, but a fused step adds it unrounded.
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant 0.1 : f32
  %y = arith.constant 10.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %next = math.fma %x, %y, %s : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant 1.0 : f32
  %y = arith.constant 1.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %next = math.fma %x, %y, %s : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: fused-products-equal-only-once-rounded
// expect: proved
// says: rounded once
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant 0.1 : f32
  %y = arith.constant 10.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %next = math.fma %x, %y, %s : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %init: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant 1.0 : f32
  %y = arith.constant 1.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %next = math.fma %x, %y, %s : f32
    scf.yield %next : f32
  }
  return %r : f32
}

// -----

// case: differs-by-an-overflow-alone
// expect: unknown
// Both come to 40000 in some order. Before's running total passes the largest f16 on the way.
func.func @f() -> tensor<f16> {
  %terms = arith.constant dense<[4.0e4, 4.0e4, -4.0e4]> : tensor<3xf16>
  %zero = arith.constant dense<0.0> : tensor<f16>
  %r = linalg.reduce { arith.addf } ins(%terms : tensor<3xf16>) outs(%zero : tensor<f16>) dimensions = [0]
  return %r : tensor<f16>
}
// after
func.func @f() -> tensor<f16> {
  %terms = arith.constant dense<[2.0e4, 1.0e4, 1.0e4]> : tensor<3xf16>
  %zero = arith.constant dense<0.0> : tensor<f16>
  %r = linalg.reduce { arith.addf } ins(%terms : tensor<3xf16>) outs(%zero : tensor<f16>) dimensions = [0]
  return %r : tensor<f16>
}

// -----

// case: differs-by-a-given-infinity
// expect: refuted value
// reversed: refuted value
// No order of the terms gets rid of it.
func.func @f() -> tensor<f16> {
  %terms = arith.constant dense<[1.0, 2.0, 0x7C00]> : tensor<3xf16>
  %zero = arith.constant dense<0.0> : tensor<f16>
  %r = linalg.reduce { arith.addf } ins(%terms : tensor<3xf16>) outs(%zero : tensor<f16>) dimensions = [0]
  return %r : tensor<f16>
}
// after
func.func @f() -> tensor<f16> {
  %terms = arith.constant dense<[1.0, 2.0, 0.0]> : tensor<3xf16>
  %zero = arith.constant dense<0.0> : tensor<f16>
  %r = linalg.reduce { arith.addf } ins(%terms : tensor<3xf16>) outs(%zero : tensor<f16>) dimensions = [0]
  return %r : tensor<f16>
}

// -----

// case: two-zeros-do-not-rule-out-a-branch
// expect: refuted value
// A liberty lets 0.0 stand for -0.0, which must not make the branch that holds them impossible.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: f32, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %w = arith.select %c, %y, %z : f32
  %r = arith.subf %w, %total : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: f32, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %r = arith.subf %y, %total : f32
  return %r : f32
}

// -----

// case: two-zeros-do-not-rule-out-a-place
// expect: refuted value
// The loop leaves place 1 alone, where after subtracts from another number.
func.func @f(%a: tensor<?xf32>, %y: tensor<4xf32>, %z: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zeros = arith.constant dense<-0.0> : tensor<4xf32>
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sums = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zeros) -> tensor<4xf32> {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %old = tensor.extract %s[%c0] : tensor<4xf32>
    %new = arith.addf %old, %x : f32
    %next = tensor.insert %new into %s[%c0] : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  %r = arith.subf %y, %sums : tensor<4xf32>
  return %r : tensor<4xf32>
}
// after
func.func @f(%a: tensor<?xf32>, %y: tensor<4xf32>, %z: f32) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sums = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zeros) -> tensor<4xf32> {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %old = tensor.extract %s[%c0] : tensor<4xf32>
    %new = arith.addf %old, %x : f32
    %next = tensor.insert %new into %s[%c0] : tensor<4xf32>
    scf.yield %next : tensor<4xf32>
  }
  %w = tensor.insert %z into %y[%c1] : tensor<4xf32>
  %r = arith.subf %w, %sums : tensor<4xf32>
  return %r : tensor<4xf32>
}

// -----

// case: two-zeros-do-not-make-a-division-safe
// expect: refuted undefined-behavior
// Without %c, after divides by 0.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %int = arith.fptosi %total : f32 to i32
  %one = arith.constant 1 : i32
  %d = arith.addi %int, %one : i32
  %r = arith.divui %y, %d : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %int = arith.fptosi %total : f32 to i32
  %one = arith.constant 1 : i32
  %bit = arith.extui %c : i1 to i32
  %d = arith.addi %int, %bit : i32
  %r = arith.divui %y, %d : i32
  return %y : i32
}

// -----

// case: either-zero-in-a-branch
// expect: proved
// Only the sign of a zero differs.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: f32, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %r = arith.subf %y, %total : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: f32, %z: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %r = arith.subf %y, %total : f32
  return %r : f32
}

// -----

// case: a-liberty-does-not-make-the-next-division-safe
// expect: refuted undefined-behavior
// The first divisor is 0 only by the sign of a zero. Without %c, so is the second, whatever the sign.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %q = arith.divui %y, %bits : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %q = arith.divui %y, %bits : i32
  %bit = arith.extui %c : i1 to i32
  %r = arith.divui %y, %bit : i32
  return %y : i32
}

// -----

// case: a-liberty-does-not-make-two-loops-start-alike
// expect: refuted undefined-behavior
// That the division is safe holds only by a liberty, so it does not show that %c is true.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %q = arith.divui %y, %bits : i32
  %w = arith.select %c, %y, %z : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %w) -> i32 {
    %next = arith.divui %z, %s : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %q = arith.divui %y, %bits : i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %y) -> i32 {
    %next = arith.divui %z, %s : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: before-takes-no-liberty
// expect: refuted value
// Were the two reductions of before taken to be equal, it would seem to divide by 0 without %c.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %plus = arith.constant 0.0 : f32
  %padded = arith.addf %sum, %plus : f32
  %other = arith.select %c, %padded, %plus : f32
  %bits2 = arith.bitcast %other : f32 to i32
  %us = tensor.splat %bits : tensor<2xi32>
  %ui = tensor.splat %y : tensor<i32>
  %ur = linalg.reduce ins(%us : tensor<2xi32>) outs(%ui : tensor<i32>) dimensions = [0] (%in: i32, %acc: i32) {
    %new = arith.divui %in, %acc : i32
    %kept = arith.ori %new, %y : i32
    linalg.yield %kept : i32
  }
  %u = tensor.extract %ur[] : tensor<i32>
  %vs = tensor.splat %bits2 : tensor<2xi32>
  %vi = tensor.splat %y : tensor<i32>
  %vr = linalg.reduce ins(%vs : tensor<2xi32>) outs(%vi : tensor<i32>) dimensions = [0] (%in: i32, %acc: i32) {
    %new = arith.divui %in, %acc : i32
    %kept = arith.ori %new, %y : i32
    linalg.yield %kept : i32
  }
  %v = tensor.extract %vr[] : tensor<i32>
  %diff = arith.subi %u, %v : i32
  %one = arith.constant 1 : i32
  %divisor = arith.select %c, %one, %diff : i32
  %q = arith.divui %y, %divisor : i32
  %w = arith.select %c, %y, %z : i32
  return %w : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  return %y : i32
}

// -----

// case: a-divisor-may-take-a-liberty
// expect: proved
// Only the sign of a zero differs.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %q = arith.divui %y, %bits : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %q = arith.divui %y, %bits : i32
  return %y : i32
}

// -----

// case: an-index-may-rest-on-a-reordered-sum
// expect: proved
// The argmax of after is in bounds because that of before is.
func.func @f(%a: tensor<?xf32>, %i: f32, %y: f32, %c: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pz = arith.constant 0.0 : f32
  %nz = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %u = scf.for %k = %c0 to %n step %c1 iter_args(%s = %nz) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %t = arith.addf %s, %x  : f32
    scf.yield %t : f32
  }
  %v = arith.select %c, %u, %nz : f32
  %m:2 = scf.for %k = %c0 to %n step %c1 iter_args(%s = %i, %r0 = %c0) -> (f32, index) {
    %l = arith.subi %n, %c1 : index
    %j = arith.subi %l, %k : index
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %p = arith.subf %x, %v : f32
    %g = arith.cmpf ogt, %p, %s : f32
    %t = arith.select %g, %p, %s : f32
    %at = arith.select %g, %k, %r0 : index
    scf.yield %t, %at : f32, index
  }
  %e = tensor.extract %a[%m#1] : tensor<?xf32>
  return %m#1 : index
}
// after
func.func @f(%a: tensor<?xf32>, %i: f32, %y: f32, %c: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pz = arith.constant 0.0 : f32
  %nz = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %u = scf.for %k = %c0 to %n step %c1 iter_args(%s = %pz) -> f32 {
    %l = arith.subi %n, %c1 : index
    %j = arith.subi %l, %k : index
    %x = tensor.extract %a[%j] : tensor<?xf32>
    %t = arith.addf %s, %x  : f32
    scf.yield %t : f32
  }
  %v = arith.select %c, %u, %pz : f32
  %m:2 = scf.for %k = %c0 to %n step %c1 iter_args(%s = %i, %r0 = %c0) -> (f32, index) {
    %l = arith.subi %n, %c1 : index
    %j = arith.subi %l, %k : index
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %p = arith.subf %x, %v : f32
    %g = arith.cmpf ogt, %p, %s : f32
    %t = arith.select %g, %p, %s : f32
    %at = arith.select %g, %k, %r0 : index
    scf.yield %t, %at : f32, index
  }
  %e = tensor.extract %a[%m#1] : tensor<?xf32>
  return %m#1 : index
}

// -----

// case: a-liberty-does-not-keep-two-loops-in-step
// expect: refuted undefined-behavior
// That the first division is safe holds only by a liberty, so it does not show that %c is true.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %y) -> i32 {
    %q = arith.divui %y, %bits : i32
    %w = arith.select %c, %y, %z : i32
    %next = arith.divui %w, %s : i32
    scf.yield %next : i32
  }
  return %r : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %y) -> i32 {
    %q = arith.divui %y, %bits : i32
    %next = arith.divui %y, %s : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: a-size-may-take-a-liberty
// expect: proved
// Only the sign of a zero differs.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %m = arith.index_castui %bits : i32 to index
  %r = tensor.splat %y[%m] : tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %m = arith.index_castui %bits : i32 to index
  %r = tensor.splat %y[%m] : tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// case: two-divisions-need-different-zeros
// expect: refuted undefined-behavior
// Without %c, the first is safe only if the total is -0.0, and the second only if it is 0.0.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %q = arith.divui %y, %bits : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %q = arith.divui %y, %bits : i32
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_zero = arith.cmpi eq, %bits, %none : i32
  %either = arith.ori %c, %is_zero : i1
  %d = arith.select %either, %one, %none : i32
  %p = arith.divui %y, %d : i32
  return %y : i32
}

// -----

// case: a-branch-and-its-division-need-different-zeros
// expect: refuted undefined-behavior
// Without %c, either branch divides by 0.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %q = arith.divui %y, %bits : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %sum = scf.for %k = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %total = arith.select %c, %sum, %zero : f32
  %bits = arith.bitcast %total : f32 to i32
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_zero = arith.cmpi eq, %bits, %none : i32
  %either = arith.ori %c, %is_zero : i1
  %d = arith.select %c, %one, %none : i32
  scf.if %is_zero {
    %q = arith.divui %y, %bits : i32
  } else {
    %p = arith.divui %y, %d : i32
  }
  return %y : i32
}

// -----

// case: a-shared-division-needs-the-other-zero
// expect: refuted undefined-behavior
// Before has two sums and after has one, which cannot be both -0.0 and 0.0.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: f32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %u = scf.for %k = %c0 to %n step %c1 iter_args(%s = %minus) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %u_bits = arith.bitcast %u : f32 to i32
  %v = scf.for %k = %c0 to %n step %c1 iter_args(%s = %plus) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %v_bits = arith.bitcast %v : f32 to i32
  %u_q = arith.divui %y, %u_bits : i32
  %is_zero = arith.cmpi eq, %v_bits, %none : i32
  %d = arith.select %is_zero, %one, %none : i32
  %p = arith.divui %y, %d : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: f32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %v = scf.for %k = %c0 to %n step %c1 iter_args(%s = %plus) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %v_bits = arith.bitcast %v : f32 to i32
  %v_q = arith.divui %y, %v_bits : i32
  %is_zero = arith.cmpi eq, %v_bits, %none : i32
  %d = arith.select %is_zero, %one, %none : i32
  %p = arith.divui %y, %d : i32
  return %y : i32
}

// -----

// case: a-liberty-on-one-path-binds-the-others
// expect: refuted undefined-behavior
// The sums match only under %c, and the division outside the branch needs the other zero.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: f32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %init = arith.select %c, %plus, %z : f32
  %u = scf.for %k = %c0 to %n step %c1 iter_args(%s = %minus) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %u_bits = arith.bitcast %u : f32 to i32
  %v = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %v_bits = arith.bitcast %v : f32 to i32
  scf.if %c {
    %u_q = arith.divui %y, %u_bits : i32
  }
  %is_zero = arith.cmpi eq, %v_bits, %none : i32
  %d = arith.select %is_zero, %one, %none : i32
  %p = arith.divui %y, %d : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %z: f32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %init = arith.select %c, %plus, %z : f32
  %v = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %v_bits = arith.bitcast %v : f32 to i32
  scf.if %c {
    %v_q = arith.divui %y, %v_bits : i32
  }
  %is_zero = arith.cmpi ult, %v_bits, %one : i32
  %d = arith.extui %is_zero : i1 to i32
  %p = arith.divui %y, %d : i32
  return %y : i32
}

// -----

// case: a-liberty-in-a-loop-binds-row-0
// expect: refuted undefined-behavior
// The loop needs -0.0 in every row, and the last division needs 0.0 in the first.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %c2 = arith.constant 2 : index
  %u_init = tensor.splat %minus : tensor<2xf32>
  %u_t = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%u_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
  %next = arith.addf %s, %x : f32
  linalg.yield %next : f32
  } -> tensor<2xf32>
  %v_init = tensor.splat %plus : tensor<2xf32>
  %v_t = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%v_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
  %next = arith.addf %s, %x : f32
  linalg.yield %next : f32
  } -> tensor<2xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %w = tensor.extract %u_t[%i] : tensor<2xf32>
  %w_bits = arith.bitcast %w : f32 to i32
  %w_q = arith.divui %y, %w_bits : i32
  }
  %e = tensor.extract %v_t[%c0] : tensor<2xf32>
  %e_bits = arith.bitcast %e : f32 to i32
  %is_zero = arith.cmpi eq, %e_bits, %none : i32
  %d = arith.select %is_zero, %one, %none : i32
  %p = arith.divui %y, %d : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %c2 = arith.constant 2 : index
  %v_init = tensor.splat %plus : tensor<2xf32>
  %v_t = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%v_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
  %next = arith.addf %s, %x : f32
  linalg.yield %next : f32
  } -> tensor<2xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %w = tensor.extract %v_t[%i] : tensor<2xf32>
  %w_bits = arith.bitcast %w : f32 to i32
  %w_q = arith.divui %y, %w_bits : i32
  }
  %e = tensor.extract %v_t[%c0] : tensor<2xf32>
  %e_bits = arith.bitcast %e : f32 to i32
  %is_zero = arith.cmpi eq, %e_bits, %none : i32
  %d = arith.select %is_zero, %one, %none : i32
  %p = arith.divui %y, %d : i32
  return %y : i32
}

// -----

// case: a-liberty-for-each-row
// expect: proved
// Each row may start from the other zero.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %c2 = arith.constant 2 : index
  %u_init = tensor.splat %minus : tensor<2xf32>
  %u_t = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%u_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
  %next = arith.addf %s, %x : f32
  linalg.yield %next : f32
  } -> tensor<2xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %w = tensor.extract %u_t[%i] : tensor<2xf32>
  %w_bits = arith.bitcast %w : f32 to i32
  %w_q = arith.divui %y, %w_bits : i32
  }
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %c2 = arith.constant 2 : index
  %v_init = tensor.splat %plus : tensor<2xf32>
  %v_t = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%v_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
  %next = arith.addf %s, %x : f32
  linalg.yield %next : f32
  } -> tensor<2xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %w = tensor.extract %v_t[%i] : tensor<2xf32>
  %w_bits = arith.bitcast %w : f32 to i32
  %w_q = arith.divui %y, %w_bits : i32
  }
  return %y : i32
}

// -----

// case: a-liberty-in-one-iteration-binds-the-others
// expect: refuted undefined-behavior
// Each row must be -0.0 in one iteration and 0.0 in the other.
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %c2 = arith.constant 2 : index
  %u_init = tensor.splat %minus : tensor<2xf32>
  %u_t = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%u_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
  %next = arith.addf %s, %x : f32
  linalg.yield %next : f32
  } -> tensor<2xf32>
  %v_init = tensor.splat %plus : tensor<2xf32>
  %v_t = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%v_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
  %next = arith.addf %s, %x : f32
  linalg.yield %next : f32
  } -> tensor<2xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %j = arith.subi %c1, %i : index
  %w = tensor.extract %u_t[%i] : tensor<2xf32>
  %w_bits = arith.bitcast %w : f32 to i32
  %w_q = arith.divui %y, %w_bits : i32
  %e = tensor.extract %v_t[%j] : tensor<2xf32>
  %e_bits = arith.bitcast %e : f32 to i32
  %is_zero = arith.cmpi eq, %e_bits, %none : i32
  %d = arith.select %is_zero, %one, %none : i32
  %p = arith.divui %y, %d : i32
  }
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %c: i1, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %c2 = arith.constant 2 : index
  %v_init = tensor.splat %plus : tensor<2xf32>
  %v_t = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%v_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
  %next = arith.addf %s, %x : f32
  linalg.yield %next : f32
  } -> tensor<2xf32>
  scf.for %i = %c0 to %c2 step %c1 {
    %j = arith.subi %c1, %i : index
  %w = tensor.extract %v_t[%i] : tensor<2xf32>
  %w_bits = arith.bitcast %w : f32 to i32
  %w_q = arith.divui %y, %w_bits : i32
  %e = tensor.extract %v_t[%j] : tensor<2xf32>
  %e_bits = arith.bitcast %e : f32 to i32
  %is_zero = arith.cmpi eq, %e_bits, %none : i32
  %d = arith.select %is_zero, %one, %none : i32
  %p = arith.divui %y, %d : i32
  }
  return %y : i32
}

// -----

// case: a-liberty-covers-the-addition-after-a-sum
// expect: proved
// The divisor is the sum with its addition.
func.func @f(%a: tensor<?xf32>, %z: f32, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %u = scf.for %k = %c0 to %n step %c1 iter_args(%s = %minus) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %w = arith.addf %u, %z : f32
  %w_b = arith.bitcast %w : f32 to i32
  %w_q = arith.divui %y, %w_b : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %z: f32, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %plus = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %v = scf.for %k = %c0 to %n step %c1 iter_args(%s = %plus) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %w = arith.addf %v, %z : f32
  %w_b = arith.bitcast %w : f32 to i32
  %w_q = arith.divui %y, %w_b : i32
  return %y : i32
}

// -----

// case: a-liberty-with-an-addition-binds-the-bare-sum
// expect: refuted undefined-behavior
// The sum must be -0.0 under the addition and 0.0 without it.
func.func @f(%a: tensor<?xf32>, %z: f32, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %u = scf.for %k = %c0 to %n step %c1 iter_args(%s = %minus) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %v = scf.for %k = %c0 to %n step %c1 iter_args(%s = %plus) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %w = arith.addf %u, %z : f32
  %w_b = arith.bitcast %w : f32 to i32
  %w_q = arith.divui %y, %w_b : i32
  %v_z = arith.bitcast %v : f32 to i32
  %v_z_is = arith.cmpi eq, %v_z, %none : i32
  %v_z_d = arith.select %v_z_is, %one, %none : i32
  %v_z_p = arith.divui %y, %v_z_d : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %z: f32, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %v = scf.for %k = %c0 to %n step %c1 iter_args(%s = %plus) -> f32 {
    %x = tensor.extract %a[%k] : tensor<?xf32>
    %next = arith.addf %s, %x : f32
    scf.yield %next : f32
  }
  %w = arith.addf %v, %z : f32
  %w_b = arith.bitcast %w : f32 to i32
  %w_q = arith.divui %y, %w_b : i32
  %v_z = arith.bitcast %v : f32 to i32
  %v_z_is = arith.cmpi eq, %v_z, %none : i32
  %v_z_d = arith.select %v_z_is, %one, %none : i32
  %v_z_p = arith.divui %y, %v_z_d : i32
  return %y : i32
}

// -----

// case: a-liberty-binds-a-read-inside-another-fold
// expect: refuted undefined-behavior
// Row 0 must be -0.0 outside the loop and 0.0 inside it.
func.func @f(%a: tensor<?xf32>, %z: f32, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %u_init = tensor.splat %minus : tensor<2xf32>
  %u = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%u_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
    %next = arith.addf %s, %x : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %v_init = tensor.splat %plus : tensor<2xf32>
  %v = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%v_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
    %next = arith.addf %s, %x : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %e = tensor.extract %u[%c0] : tensor<2xf32>
  %e_b = arith.bitcast %e : f32 to i32
  %e_q = arith.divui %y, %e_b : i32
  %o = scf.for %i = %c0 to %c2 step %c1 iter_args(%s = %none) -> i32 {
    %x = tensor.extract %v[%i] : tensor<2xf32>
    %b = arith.bitcast %x : f32 to i32
    %next = arith.ori %s, %b : i32
    scf.yield %next : i32
  }
  %o_is = arith.cmpi eq, %o, %none : i32
  %o_d = arith.select %o_is, %one, %none : i32
  %o_p = arith.divui %y, %o_d : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %z: f32, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %v_init = tensor.splat %plus : tensor<2xf32>
  %v = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%v_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
    %next = arith.addf %s, %x : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %e = tensor.extract %v[%c0] : tensor<2xf32>
  %e_b = arith.bitcast %e : f32 to i32
  %e_q = arith.divui %y, %e_b : i32
  %o = scf.for %i = %c0 to %c2 step %c1 iter_args(%s = %none) -> i32 {
    %x = tensor.extract %v[%i] : tensor<2xf32>
    %b = arith.bitcast %x : f32 to i32
    %next = arith.ori %s, %b : i32
    scf.yield %next : i32
  }
  %o_is = arith.cmpi eq, %o, %none : i32
  %o_d = arith.select %o_is, %one, %none : i32
  %o_p = arith.divui %y, %o_d : i32
  return %y : i32
}

// -----

// case: a-liberty-inside-another-fold-binds-a-read-outside
// expect: refuted undefined-behavior
// A row must be -0.0 inside the loop, and both must be 0.0 outside it.
func.func @f(%a: tensor<?xf32>, %z: f32, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %u_init = tensor.splat %minus : tensor<2xf32>
  %u = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%u_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
    %next = arith.addf %s, %x : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %v_init = tensor.splat %plus : tensor<2xf32>
  %v = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%v_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
    %next = arith.addf %s, %x : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %o = scf.for %i = %c0 to %c2 step %c1 iter_args(%s = %none) -> i32 {
    %x = tensor.extract %u[%i] : tensor<2xf32>
    %b = arith.bitcast %x : f32 to i32
    %next = arith.ori %s, %b : i32
    scf.yield %next : i32
  }
  %o_q = arith.divui %y, %o : i32
  %e = tensor.extract %v[%c0] : tensor<2xf32>
  %e_z = arith.bitcast %e : f32 to i32
  %e_z_is = arith.cmpi eq, %e_z, %none : i32
  %e_z_d = arith.select %e_z_is, %one, %none : i32
  %e_z_p = arith.divui %y, %e_z_d : i32
  %f = tensor.extract %v[%c1] : tensor<2xf32>
  %f_z = arith.bitcast %f : f32 to i32
  %f_z_is = arith.cmpi eq, %f_z, %none : i32
  %f_z_d = arith.select %f_z_is, %one, %none : i32
  %f_z_p = arith.divui %y, %f_z_d : i32
  return %y : i32
}
// after
func.func @f(%a: tensor<?xf32>, %z: f32, %y: i32, %m: tensor<2x?xf32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %none = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %v_init = tensor.splat %plus : tensor<2xf32>
  %v = linalg.generic {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%m : tensor<2x?xf32>) outs(%v_init : tensor<2xf32>) {
  ^bb0(%x: f32, %s: f32):
    %next = arith.addf %s, %x : f32
    linalg.yield %next : f32
  } -> tensor<2xf32>
  %o = scf.for %i = %c0 to %c2 step %c1 iter_args(%s = %none) -> i32 {
    %x = tensor.extract %v[%i] : tensor<2xf32>
    %b = arith.bitcast %x : f32 to i32
    %next = arith.ori %s, %b : i32
    scf.yield %next : i32
  }
  %o_q = arith.divui %y, %o : i32
  %e = tensor.extract %v[%c0] : tensor<2xf32>
  %e_z = arith.bitcast %e : f32 to i32
  %e_z_is = arith.cmpi eq, %e_z, %none : i32
  %e_z_d = arith.select %e_z_is, %one, %none : i32
  %e_z_p = arith.divui %y, %e_z_d : i32
  %f = tensor.extract %v[%c1] : tensor<2xf32>
  %f_z = arith.bitcast %f : f32 to i32
  %f_z_is = arith.cmpi eq, %f_z, %none : i32
  %f_z_d = arith.select %f_z_is, %one, %none : i32
  %f_z_p = arith.divui %y, %f_z_d : i32
  return %y : i32
}
