// case: horner-tiled
// expect: proved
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

// case: argmax-as-a-loop
// expect: proved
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
