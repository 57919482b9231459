// case: swaps-another-pair
// expect: refuted value
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<2xi32>) {
    %left = tensor.extract %held[%c0] : tensor<2xi32>
    %right = tensor.extract %held[%c1] : tensor<2xi32>
    %next = tensor.from_elements %right, %left : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}
// after
func.func @f(%n: index, %x: tensor<2xi32>, %y: tensor<2xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %y) -> (tensor<2xi32>) {
    %left = tensor.extract %held[%c0] : tensor<2xi32>
    %right = tensor.extract %held[%c1] : tensor<2xi32>
    %next = tensor.from_elements %right, %left : tensor<2xi32>
    scf.yield %next : tensor<2xi32>
  }
  return %r : tensor<2xi32>
}
// -----
// case: carries-another-rank
// expect: refuted
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.expand_shape %x [[0, 1]] output_shape [%n, 1] : tensor<?xi32> into tensor<?x1xi32>
  %sums = scf.for %i = %c0 to %n step %c1 iter_args(%held = %rows) -> (tensor<?x1xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i, %c0] : tensor<?x1xi32>
    %old = tensor.extract %held[%right, %c0] : tensor<?x1xi32>
    %new = arith.subi %left, %old : i32
    %next = tensor.insert %new into %held[%right, %c0] : tensor<?x1xi32>
    scf.yield %next : tensor<?x1xi32>
  }
  return %x : tensor<?xi32>
}
// -----
// case: one-iteration-fewer
// expect: refuted value
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %less = arith.subi %n, %c1 : index
  %r = scf.for %i = %c0 to %less step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// -----
// case: another-init
// expect: refuted value
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %other = arith.addi %x, %x : tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %other) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// -----
// case: another-step
// expect: refuted value
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %new = arith.subi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// -----
// case: divides-as-well
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %share = arith.divui %k1, %left : i32
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// -----
// case: a-longer-init
// expect: refuted shape
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %count = arith.addi %n, %c1 : index
  %front = tensor.extract_slice %x[0] [%count] [1] : tensor<?xi32> to tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %front) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// -----
// case: hoisted-out-of-a-branch
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?xi32>, %n: index, %if: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %bounds = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  scf.if %if {
    %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
      %right = arith.addi %i, %c1 : index
      %left = tensor.extract %held[%i] : tensor<?xi32>
      %old = tensor.extract %held[%right] : tensor<?xi32>
      %share = arith.divui %k1, %left : i32
      %new = arith.addi %left, %old : i32
      %next = tensor.insert %new into %held[%right] : tensor<?xi32>
      scf.yield %next : tensor<?xi32>
    }
  }
  return
}
// after
func.func @f(%x: tensor<?xi32>, %n: index, %if: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi32>
    %old = tensor.extract %held[%right] : tensor<?xi32>
    %share = arith.divui %k1, %left : i32
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return
}
// -----
// case: inner-loop-meets-another-init
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c100 = arith.constant 100 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %all = scf.for %round = %c0 to %c100 step %c1 iter_args(%start = %x) -> (tensor<?xi32>) {
    %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %start) -> (tensor<?xi32>) {
      %right = arith.addi %i, %c1 : index
      %left = tensor.extract %held[%i] : tensor<?xi32>
      %old = tensor.extract %held[%right] : tensor<?xi32>
      %share = arith.divui %k1, %left : i32
      %new = arith.addi %left, %old : i32
      %next = tensor.insert %new into %held[%right] : tensor<?xi32>
      scf.yield %next : tensor<?xi32>
    }
    scf.yield %start : tensor<?xi32>
  }
  return
}
// after
func.func @f(%x: tensor<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c100 = arith.constant 100 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  %other = arith.addi %x, %x : tensor<?xi32>
  %all = scf.for %round = %c0 to %c100 step %c1 iter_args(%start = %other) -> (tensor<?xi32>) {
    %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %start) -> (tensor<?xi32>) {
      %right = arith.addi %i, %c1 : index
      %left = tensor.extract %held[%i] : tensor<?xi32>
      %old = tensor.extract %held[%right] : tensor<?xi32>
      %share = arith.divui %k1, %left : i32
      %new = arith.addi %left, %old : i32
      %next = tensor.insert %new into %held[%right] : tensor<?xi32>
      scf.yield %next : tensor<?xi32>
    }
    scf.yield %start : tensor<?xi32>
  }
  return
}
// -----
// case: met-off-its-path
// expect: unknown
// What was found out about a loop holds only where it runs. This rewrite happens to be right.
func.func @f(%x: tensor<101xi32>, %if: i1) -> tensor<101xi32> {
  %c0 = arith.constant 0 : index
  %c100 = arith.constant 100 : index
  %c1 = arith.constant 1 : index
  %r = scf.if %if -> tensor<101xi32> {
    %sums = scf.for %i = %c0 to %c100 step %c1 iter_args(%held = %x) -> (tensor<101xi32>) {
      %right = arith.addi %i, %c1 : index
      %left = tensor.extract %held[%i] : tensor<101xi32>
      %old = tensor.extract %held[%right] : tensor<101xi32>
      %new = arith.addi %left, %old : i32
      %next = tensor.insert %new into %held[%right] : tensor<101xi32>
      scf.yield %next : tensor<101xi32>
    }
    scf.yield %sums : tensor<101xi32>
  } else {
    scf.yield %x : tensor<101xi32>
  }
  return %r : tensor<101xi32>
}
// after
func.func @f(%x: tensor<101xi32>, %if: i1) -> tensor<101xi32> {
  %c0 = arith.constant 0 : index
  %c100 = arith.constant 100 : index
  %c1 = arith.constant 1 : index
  %sums = scf.for %i = %c0 to %c100 step %c1 iter_args(%held = %x) -> (tensor<101xi32>) {
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<101xi32>
    %old = tensor.extract %held[%right] : tensor<101xi32>
    %new = arith.addi %left, %old : i32
    %next = tensor.insert %new into %held[%right] : tensor<101xi32>
    scf.yield %next : tensor<101xi32>
  }
  %r = scf.if %if -> tensor<101xi32> {
    scf.yield %sums : tensor<101xi32>
  } else {
    scf.yield %x : tensor<101xi32>
  }
  return %r : tensor<101xi32>
}
// -----
// case: conditional-writes-are-reversed
// expect: refuted value
// Whether a place is written depends on an earlier write.
func.func @f(%x: tensor<?xi1>, %n: index) -> tensor<?xi1> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi1>) {
    %i = affine.apply affine_map<(k, n) -> (k)>(%k, %n)
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi1>
    %cleared = tensor.insert %false into %held[%right] : tensor<?xi1>
    %chosen = arith.select %left, %cleared, %held : tensor<?xi1>
    %part = tensor.extract_slice %chosen[%right] [1] [1] : tensor<?xi1> to tensor<1xi1>
    %next = tensor.insert_slice %part into %held[%right] [1] [1] : tensor<1xi1> into tensor<?xi1>
    scf.yield %next : tensor<?xi1>
  }
  return %r : tensor<?xi1>
}
// after
func.func @f(%x: tensor<?xi1>, %n: index) -> tensor<?xi1> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %false = arith.constant false
  %r = scf.for %k = %c0 to %n step %c1 iter_args(%held = %x) -> (tensor<?xi1>) {
    %i = affine.apply affine_map<(k, n) -> (n - 1 - k)>(%k, %n)
    %right = arith.addi %i, %c1 : index
    %left = tensor.extract %held[%i] : tensor<?xi1>
    %cleared = tensor.insert %false into %held[%right] : tensor<?xi1>
    %chosen = arith.select %left, %cleared, %held : tensor<?xi1>
    %part = tensor.extract_slice %chosen[%right] [1] [1] : tensor<?xi1> to tensor<1xi1>
    %next = tensor.insert_slice %part into %held[%right] [1] [1] : tensor<1xi1> into tensor<?xi1>
    scf.yield %next : tensor<?xi1>
  }
  return %r : tensor<?xi1>
}
// -----
// case: two-branches-meet-one-inner-loop
// expect: refuted value
// Each branch does what the inner loop of %other does, but only the second is an interchange of %r.
func.func @f(%t: tensor<?x?xi32>, %c: i1, %x: i32, %y: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %r = scf.for %j = %c1 to %n step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.for %i = %c0 to %m step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %y : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  %z = arith.select %c, %x, %y : i32
  %other = scf.for %i = %c0 to %m step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.for %j = %c1 to %n step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %z : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// after
func.func @f(%t: tensor<?x?xi32>, %c: i1, %x: i32, %y: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %r = scf.for %i = %c0 to %m step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.if %c -> tensor<?x?xi32> {
      %u = scf.for %j = %c1 to %n step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
        %p = arith.subi %j, %c1 : index
        %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
        %w = arith.addi %v, %x : i32
        %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
        scf.yield %s : tensor<?x?xi32>
      }
      scf.yield %u : tensor<?x?xi32>
    } else {
      %u = scf.for %j = %c1 to %n step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
        %p = arith.subi %j, %c1 : index
        %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
        %w = arith.addi %v, %y : i32
        %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
        scf.yield %s : tensor<?x?xi32>
      }
      scf.yield %u : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// -----
// case: unused-inner-loop-meets-the-same-one
// expect: refuted value
func.func @f(%t: tensor<?x?xi32>, %c: i1, %x: i32, %y: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %k = arith.select %c, %x, %y : i32
  %r = scf.for %j = %c1 to %n step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.for %i = %c0 to %m step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %k : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  %poison = ub.poison : i32
  %z = arith.select %c, %x, %poison : i32
  %other = scf.for %i = %c0 to %m step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.for %j = %c1 to %n step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %z : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// after
func.func @f(%t: tensor<?x?xi32>, %c: i1, %x: i32, %y: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %k = arith.select %c, %x, %y : i32
  %r = scf.for %i = %c0 to %m step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.for %j = %c1 to %n step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %x : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    %unused = scf.for %j = %c1 to %n step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %k : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// -----
// case: results-that-meet-one-of-before-are-swapped
// expect: refuted value
func.func @f(%t: tensor<?x?xi32>, %c: i1, %x: i32, %y: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %k = arith.select %c, %x, %y : i32
  %r:2 = scf.for %j = %c1 to %n step %c1 iter_args(%a0 = %t, %a1 = %t) -> (tensor<?x?xi32>, tensor<?x?xi32>) {
    %q:2 = scf.for %i = %c0 to %m step %c1 iter_args(%b0 = %a0, %b1 = %a1) -> (tensor<?x?xi32>, tensor<?x?xi32>) {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b0[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %x : i32
      %s0 = tensor.insert %w into %b0[%i, %j] : tensor<?x?xi32>
      %e = tensor.extract %b1[%i, %p] : tensor<?x?xi32>
      %g = arith.addi %e, %k : i32
      %s1 = tensor.insert %g into %b1[%i, %j] : tensor<?x?xi32>
      scf.yield %s0, %s1 : tensor<?x?xi32>, tensor<?x?xi32>
    }
    scf.yield %q#0, %q#1 : tensor<?x?xi32>, tensor<?x?xi32>
  }
  %poison = ub.poison : i32
  %z = arith.select %c, %x, %poison : i32
  %blank = tensor.empty(%m, %n) : tensor<?x?xi32>
  %other = scf.for %i = %c0 to %m step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.for %j = %c1 to %n step %c1 iter_args(%b = %blank) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %z : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  return %r#0 : tensor<?x?xi32>
}
// after
func.func @f(%t: tensor<?x?xi32>, %c: i1, %x: i32, %y: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %k = arith.select %c, %x, %y : i32
  %r:2 = scf.for %i = %c0 to %m step %c1 iter_args(%a0 = %t, %a1 = %t) -> (tensor<?x?xi32>, tensor<?x?xi32>) {
    %q:2 = scf.for %j = %c1 to %n step %c1 iter_args(%b0 = %a0, %b1 = %a1) -> (tensor<?x?xi32>, tensor<?x?xi32>) {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b0[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %x : i32
      %s0 = tensor.insert %w into %b0[%i, %j] : tensor<?x?xi32>
      %e = tensor.extract %b1[%i, %p] : tensor<?x?xi32>
      %g = arith.addi %e, %k : i32
      %s1 = tensor.insert %g into %b1[%i, %j] : tensor<?x?xi32>
      scf.yield %s0, %s1 : tensor<?x?xi32>, tensor<?x?xi32>
    }
    scf.yield %q#1, %q#0 : tensor<?x?xi32>, tensor<?x?xi32>
  }
  return %r#0 : tensor<?x?xi32>
}
