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
