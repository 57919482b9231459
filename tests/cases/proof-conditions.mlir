// case: inner-loop-starts-afresh
// expect: refuted value
// Only the last row keeps its sums.
func.func @f(%t: tensor<?x?xi32>, %x: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %r = scf.for %j = %c1 to %n step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.for %i = %c0 to %m step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %x : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// after
func.func @f(%t: tensor<?x?xi32>, %x: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %r = scf.for %i = %c0 to %m step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.for %j = %c1 to %n step %c1 iter_args(%b = %t) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %x : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// -----
// case: outer-loop-changes-the-inner-result
// expect: refuted value
// The inner loop alone has the equations of before.
func.func @f(%t: tensor<?x?xi32>, %x: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %r = scf.for %j = %c1 to %n step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.for %i = %c0 to %m step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %x : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// after
func.func @f(%t: tensor<?x?xi32>, %x: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %r = scf.for %i = %c0 to %m step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.for %j = %c1 to %n step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %x : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    %twice = arith.addi %q, %q : tensor<?x?xi32>
    scf.yield %twice : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// -----
// case: inner-loop-reads-what-the-outer-carries
// expect: refuted value
// The other rows see the top row after its update in before, and ahead of it in after.
func.func @f(%t: tensor<?x?xi32>, %x: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %r = scf.for %i = %c0 to %m step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %q = scf.for %j = %c1 to %n step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %top = tensor.extract %a[%c0, %j] : tensor<?x?xi32>
      %w = arith.addi %v, %top : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// after
func.func @f(%t: tensor<?x?xi32>, %x: i32) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi32>
  %n = tensor.dim %t, %c1 : tensor<?x?xi32>
  %last = arith.subi %m, %c1 : index
  %r = scf.for %k = %c0 to %m step %c1 iter_args(%a = %t) -> tensor<?x?xi32> {
    %i = arith.subi %last, %k : index
    %q = scf.for %j = %c1 to %n step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %top = tensor.extract %a[%c0, %j] : tensor<?x?xi32>
      %w = arith.addi %v, %top : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// -----
// case: unused-inner-loop-comes-first
// expect: refuted value
// Both inner loops refine the one of %other, but only the unused one has the equations of %r.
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
    %unused = scf.for %j = %c1 to %n step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %k : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    %q = scf.for %j = %c1 to %n step %c1 iter_args(%b = %a) -> tensor<?x?xi32> {
      %p = arith.subi %j, %c1 : index
      %v = tensor.extract %b[%i, %p] : tensor<?x?xi32>
      %w = arith.addi %v, %x : i32
      %s = tensor.insert %w into %b[%i, %j] : tensor<?x?xi32>
      scf.yield %s : tensor<?x?xi32>
    }
    scf.yield %q : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// -----
// case: callee-writes-the-buffer-of-a-tensor
// expect: unsupported
// Once lowered, the store may change what the caller reads.
// says: may be used elsewhere
func.func private @g(%t: tensor<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %b = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  return
}
func.func @f(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = tensor.from_elements %y, %y, %y, %y : tensor<4xi32>
  func.call @g(%t, %x) : (tensor<4xi32>, i32) -> ()
  %r = tensor.extract %t[%c0] : tensor<4xi32>
  return %r : i32
}
// after
func.func private @g(%t: tensor<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %b = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  memref.store %x, %b[%c0] : memref<4xi32>
  return
}
func.func @f(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %t = tensor.from_elements %y, %y, %y, %y : tensor<4xi32>
  func.call @g(%t, %x) : (tensor<4xi32>, i32) -> ()
  %r = tensor.extract %t[%c0] : tensor<4xi32>
  return %r : i32
}
// -----
// case: invalid-declaration-returns-a-buffer
// expect: refuted invalid-ir
// The buffer has no model, but that must not hide the fault of the declaration.
func.func @f() {
  return
}
// after
func.func @g() -> memref<4xi32>
func.func @f() {
  %m = func.call @g() : () -> memref<4xi32>
  return
}
// -----
// case: invalid-global-is-read
// expect: refuted invalid-ir
func.func @f() -> i32 {
  %r = arith.constant 1 : i32
  return %r : i32
}
// after
memref.global "private" constant @k : memref<i32> = dense<1> {alignment = 3}
func.func @f() -> i32 {
  %g = memref.get_global @k : memref<i32>
  %r = memref.load %g[] : memref<i32>
  return %r : i32
}
// -----
// case: round-trip-leaves-a-branch-and-is-read-after-an-insert
// expect: unsupported
// says: updated in place
// Once lowered, %u may have the memory of %t, which the insert may write.
func.func @f(%t: tensor<4xi32>, %s: tensor<4xi32>, %c: i1, %x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %u = arith.select %c, %t, %s : tensor<4xi32>
  %v = tensor.extract %u[%c0] : tensor<4xi32>
  %w = tensor.insert %x into %t[%c0] : tensor<4xi32>
  return %v, %w : i32, tensor<4xi32>
}
// after
func.func @f(%t: tensor<4xi32>, %s: tensor<4xi32>, %c: i1, %x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %u = scf.if %c -> tensor<4xi32> {
    %b = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
    %back = bufferization.to_tensor %b restrict : memref<4xi32> to tensor<4xi32>
    scf.yield %back : tensor<4xi32>
  } else {
    scf.yield %s : tensor<4xi32>
  }
  %w = tensor.insert %x into %t[%c0] : tensor<4xi32>
  %v = tensor.extract %u[%c0] : tensor<4xi32>
  return %v, %w : i32, tensor<4xi32>
}
