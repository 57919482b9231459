// case: regrouped-beside-a-sum
// expect: unknown
// Without %c there is no reduction, so the additions may not be regrouped.
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %p = arith.addf %x, %y : f32
  %q = arith.addf %p, %z : f32
  %r = arith.select %c, %s, %q : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %p = arith.addf %y, %z : f32
  %q = arith.addf %x, %p : f32
  %r = arith.select %c, %s, %q : f32
  return %r : f32
}

// -----

// case: zero-dropped-beside-a-sum
// expect: unknown
// Without %c there is no reduction, so -0.0 may not stand for 0.0.
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %zero = arith.constant 0.0 : f32
  %q = arith.addf %y, %zero : f32
  %r = arith.select %c, %s, %q : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %r = arith.select %c, %s, %y : f32
  return %r : f32
}

// -----

// case: fused-beside-a-sum
// expect: unknown
// Without %c there is no reduction, so the product must be rounded.
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %p = arith.mulf %x, %y : f32
  %q = arith.addf %p, %z : f32
  %r = arith.select %c, %s, %q : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %q = math.fma %x, %y, %z : f32
  %r = arith.select %c, %s, %q : f32
  return %r : f32
}

// -----

// case: regrouped-after-a-choice
// expect: unknown
// The additions take the result of a reduction only under %c.
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %m = arith.select %c, %s, %y : f32
  %p = arith.addf %m, %x : f32
  %r = arith.addf %p, %z : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %m = arith.select %c, %s, %y : f32
  %p = arith.addf %x, %z : f32
  %r = arith.addf %m, %p : f32
  return %r : f32
}

// -----

// case: reordered-beside-plain-additions
// expect: proved
// says: any order
// The other branch stays as it is.
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %p = arith.addf %x, %y : f32
  %q = arith.addf %p, %z : f32
  %r = arith.select %c, %s, %q : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %last = arith.subi %n, %c1 : index
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %j = arith.subi %last, %i : index
    %e = tensor.extract %a[%j] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %p = arith.addf %x, %y : f32
  %q = arith.addf %p, %z : f32
  %r = arith.select %c, %s, %q : f32
  return %r : f32
}

// -----

// case: reordered-in-a-term-of-plain-additions
// expect: proved
// says: any order
// Without %c the addition is a plain one, but one of its terms has a sum inside it.
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %p = arith.mulf %s, %y : f32
  %q = arith.addf %p, %z : f32
  %r = arith.select %c, %s, %q : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %last = arith.subi %n, %c1 : index
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %j = arith.subi %last, %i : index
    %e = tensor.extract %a[%j] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %p = arith.mulf %s, %y : f32
  %q = arith.addf %p, %z : f32
  %r = arith.select %c, %s, %q : f32
  return %r : f32
}

// -----

// case: two-uses-of-a-sum-part-ways
// expect: proved
// says: any order
// A pass may copy a reduction for each use, and another may then reorder one copy.
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %r = arith.subf %s, %s : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %last = arith.subi %n, %c1 : index
  %u = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> f32 {
    %j = arith.subi %last, %i : index
    %e = tensor.extract %a[%j] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %r = arith.subf %s, %u : f32
  return %r : f32
}

// -----

// case: regrouped-after-one-addend-of-the-init
// expect: unknown
// Without %c there is no reduction: %x only feeds the init.
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %init = arith.addf %x, %y : f32
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %init) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %m = arith.select %c, %s, %x : f32
  %p = arith.addf %m, %z : f32
  %r = arith.addf %p, %z : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %init = arith.addf %x, %y : f32
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %init) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %m = arith.select %c, %s, %x : f32
  %p = arith.addf %z, %z : f32
  %r = arith.addf %m, %p : f32
  return %r : f32
}

// -----

// case: regrouped-after-the-other-addend-of-the-init
// expect: unknown
// The two addends commute, so either may be listed first.
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %init = arith.addf %x, %y : f32
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %init) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %m = arith.select %c, %s, %y : f32
  %p = arith.addf %m, %z : f32
  %r = arith.addf %p, %z : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %init = arith.addf %x, %y : f32
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %init) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %m = arith.select %c, %s, %y : f32
  %p = arith.addf %z, %z : f32
  %r = arith.addf %m, %p : f32
  return %r : f32
}

// -----

// case: regrouped-after-the-init
// expect: proved
// Without %c the choice is the same sum with no terms.
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %init = arith.addf %x, %y : f32
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %init) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %m = arith.select %c, %s, %init : f32
  %p = arith.addf %m, %z : f32
  %r = arith.addf %p, %z : f32
  return %r : f32
}
// after
func.func @f(%a: tensor<?xf32>, %x: f32, %y: f32, %z: f32, %c: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %init = arith.addf %x, %y : f32
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%t = %init) -> f32 {
    %e = tensor.extract %a[%i] : tensor<?xf32>
    %next = arith.addf %t, %e : f32
    scf.yield %next : f32
  }
  %m = arith.select %c, %s, %init : f32
  %p = arith.addf %z, %z : f32
  %r = arith.addf %m, %p : f32
  return %r : f32
}
