func.func @f(%t: memref<?xi32>, %x: i32, %i: index) -> (memref<?xi32>, i32) {
  memref.store %x, %t[%i] : memref<?xi32>
  %old = memref.load %t[%i] : memref<?xi32>
  return %t, %old : memref<?xi32>, i32
}
