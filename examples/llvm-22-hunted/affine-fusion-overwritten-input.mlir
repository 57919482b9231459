// RUN: mlir-opt %s --affine-loop-fusion

func.func @f(%data: memref<10xi32>, %squares: memref<10xi32>) {
  affine.for %i = 0 to 10 {
    %x = affine.load %data[%i] : memref<10xi32>
    %square = arith.muli %x, %x : i32
    affine.store %square, %squares[%i] : memref<10xi32>
  }
  affine.for %j = 0 to 10 {
    %mirrored = affine.load %squares[9 - %j] : memref<10xi32>
    affine.store %mirrored, %data[%j] : memref<10xi32>
  }
  return
}
