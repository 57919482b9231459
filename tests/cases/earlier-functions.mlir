// case: same-sum-of-a-wider-type
// expect: refuted value
// flags: --jobs 1
// The clamp does nothing to an i8. What was known of the first function's argument must not reach the second.
func.func @earlier(%a: tensor<?xi8>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi8>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %narrow = tensor.extract %a[%k] : tensor<?xi8>
    %x = arith.extsi %narrow : i8 to i32
    %next = arith.addi %s, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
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
func.func @earlier(%a: tensor<?xi8>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %least = arith.constant -128 : i32
  %n = tensor.dim %a, %c0 : tensor<?xi8>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %narrow = tensor.extract %a[%k] : tensor<?xi8>
    %x = arith.extsi %narrow : i8 to i32
    %clamped = arith.maxsi %x, %least : i32
    %next = arith.addi %s, %clamped : i32
    scf.yield %next : i32
  }
  return %r : i32
}
func.func @f(%a: tensor<?xi32>, %init: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %least = arith.constant -128 : i32
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%s = %init) -> i32 {
    %x = tensor.extract %a[%k] : tensor<?xi32>
    %clamped = arith.maxsi %x, %least : i32
    %next = arith.addi %s, %clamped : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

// case: finite-in-another-format
// expect: refuted value
// flags: --jobs 1 --assume-finite
// 0x7C00 is infinity as an f16, and finite as a bf16.
func.func @earlier(%x: f16) -> i1 {
  %bits = arith.bitcast %x : f16 to i16
  %limit = arith.constant 0x7C00 : i16
  %r = arith.cmpi slt, %bits, %limit : i16
  return %r : i1
}
func.func @f(%x: bf16) -> i1 {
  %bits = arith.bitcast %x : bf16 to i16
  %limit = arith.constant 0x7C00 : i16
  %r = arith.cmpi slt, %bits, %limit : i16
  return %r : i1
}
// after
func.func @earlier(%x: f16) -> i1 {
  %r = arith.constant true
  return %r : i1
}
func.func @f(%x: bf16) -> i1 {
  %r = arith.constant true
  return %r : i1
}
