// RUN: mlir-opt %s --loop-invariant-subset-hoisting

func.func @f(%x: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> tensor<?xi32> {
    %v = vector.transfer_read %t[%c0], %pad {in_bounds = [true]} : tensor<?xi32>, vector<4xi32>
    %twice = arith.addi %v, %v : vector<4xi32>
    %next = vector.transfer_write %twice, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
