// case: colliding-scatter
// expect: proved
// says: the later one wins
// never says: leaves its row
func.func @f(%m: memref<4xi32>, %v: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %last = vector.extract %v[1] : i32 from vector<2xi32>
  memref.store %last, %m[%c0] : memref<4xi32>
  return
}
// after
func.func @f(%m: memref<4xi32>, %v: vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %on = arith.constant dense<true> : vector<2xi1>
  %at = arith.constant dense<0> : vector<2xindex>
  vector.scatter %m[%c0] [%at], %on, %v : memref<4xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32>
  return
}
// -----
// case: scatter-of-one-lane-into-the-next-row
// expect: proved
// says: leaves its row
// never says: the later one wins
func.func @f(%t: tensor<2x2xi32>, %v: vector<1xi32>) -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = vector.extract %v[0] : i32 from vector<1xi32>
  %r = tensor.insert %x into %t[%c1, %c0] : tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// after
func.func @f(%t: tensor<2x2xi32>, %v: vector<1xi32>) -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %on = arith.constant dense<true> : vector<1xi1>
  %at = arith.constant dense<2> : vector<1xindex>
  %r = vector.scatter %t[%c0, %c0] [%at], %on, %v : tensor<2x2xi32>, vector<1xindex>, vector<1xi1>, vector<1xi32> -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
// -----
// case: gather-from-the-next-row-in-24
// expect: proved
// flags: --llvm 24
// says: leaves its row
func.func @f(%t: tensor<2x2xi32>, %v: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  %r = vector.transfer_read %t[%c1, %c0], %pad : tensor<2x2xi32>, vector<2xi32>
  return %r : vector<2xi32>
}
// after
func.func @f(%t: tensor<2x2xi32>, %v: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %on = arith.constant dense<true> : vector<2xi1>
  %at = arith.constant dense<[2, 3]> : vector<2xindex>
  %r = vector.gather %t[%c0, %c0] [%at], %on, %v : tensor<2x2xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
// -----
// case: masked-gather-from-the-next-row-of-a-buffer
// expect: proved
// says: leaves its row
func.func @f(%t: memref<2x2xi32>, %v: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  %r = vector.transfer_read %t[%c1, %c0], %pad : memref<2x2xi32>, vector<2xi32>
  return %r : vector<2xi32>
}
// after
func.func @f(%t: memref<2x2xi32>, %v: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %on = arith.constant dense<true> : vector<2xi1>
  %at = arith.constant dense<[2, 3]> : vector<2xindex>
  %r = vector.mask %on { vector.gather %t[%c0, %c0] [%at], %on, %v : memref<2x2xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
// -----
// case: gather-from-one-row
// expect: proved
// never says: leaves its row
func.func @f(%t: tensor<4xi32>, %v: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  %r = vector.transfer_read %t[%c1], %pad : tensor<4xi32>, vector<2xi32>
  return %r : vector<2xi32>
}
// after
func.func @f(%t: tensor<4xi32>, %v: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %on = arith.constant dense<true> : vector<2xi1>
  %at = arith.constant dense<[1, 2]> : vector<2xindex>
  %r = vector.gather %t[%c0] [%at], %on, %v : tensor<4xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
// -----
// case: read-of-bits-from-a-buffer
// expect: proved
// says: a memref of i1 goes element by element
func.func @f(%m: memref<2xi1>, %pad: i1) -> i1 {
  %at = arith.constant 1 : index
  %r = memref.load %m[%at] : memref<2xi1>
  return %r : i1
}
// after
func.func @f(%m: memref<2xi1>, %pad: i1) -> i1 {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0], %pad : memref<2xi1>, vector<2xi1>
  %r = vector.extract %v[1] : i1 from vector<2xi1>
  return %r : i1
}
// -----
// case: read-of-one-bit-from-a-buffer
// expect: proved
// never says: goes element by element
func.func @f(%m: memref<2xi1>, %pad: i1) -> i1 {
  %at = arith.constant 0 : index
  %r = memref.load %m[%at] : memref<2xi1>
  return %r : i1
}
// after
func.func @f(%m: memref<2xi1>, %pad: i1) -> i1 {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0], %pad : memref<2xi1>, vector<1xi1>
  %r = vector.extract %v[0] : i1 from vector<1xi1>
  return %r : i1
}
// -----
// case: read-of-bits-from-a-tensor
// expect: proved
// never says: goes element by element
func.func @f(%m: tensor<2xi1>, %pad: i1) -> i1 {
  %at = arith.constant 1 : index
  %r = tensor.extract %m[%at] : tensor<2xi1>
  return %r : i1
}
// after
func.func @f(%m: tensor<2xi1>, %pad: i1) -> i1 {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0], %pad : tensor<2xi1>, vector<2xi1>
  %r = vector.extract %v[1] : i1 from vector<2xi1>
  return %r : i1
}
// -----
// case: read-of-bytes-from-a-buffer
// expect: proved
// never says: goes element by element
func.func @f(%m: memref<2xi8>, %pad: i8) -> i8 {
  %at = arith.constant 1 : index
  %r = memref.load %m[%at] : memref<2xi8>
  return %r : i8
}
// after
func.func @f(%m: memref<2xi8>, %pad: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0], %pad : memref<2xi8>, vector<2xi8>
  %r = vector.extract %v[1] : i8 from vector<2xi8>
  return %r : i8
}
// -----
// case: masked-write-of-padded-elements
// expect: proved
// says: a memref of i24 goes element by element
func.func @f(%m: memref<2xi24>, %x: i24) {
  linalg.fill ins(%x : i24) outs(%m : memref<2xi24>)
  return
}
// after
func.func @f(%m: memref<2xi24>, %x: i24) {
  %c0 = arith.constant 0 : index
  %on = arith.constant dense<true> : vector<2xi1>
  %v = vector.broadcast %x : i24 to vector<2xi24>
  vector.mask %on { vector.transfer_write %v, %m[%c0] : vector<2xi24>, memref<2xi24> } : vector<2xi1>
  return
}
