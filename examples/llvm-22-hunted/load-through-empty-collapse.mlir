// RUN: mlir-opt %s --fold-memref-alias-ops

func.func @f(%x: memref<2x0xi32>, %last: memref<i32>, %count: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %row = memref.collapse_shape %x [[0, 1]] : memref<2x0xi32> into memref<0xi32>
  scf.for %i = %c0 to %count step %c1 {
    %element = memref.load %row[%i] : memref<0xi32>
    memref.store %element, %last[] : memref<i32>
  }
  return
}
