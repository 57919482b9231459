// invalid: no constant tile is 0
func.func @f(%x: tensor<?xf32>, %y: tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%c0] into %y : tensor<?xf32> -> tensor<?x?xf32>
  return
}
// -----
// invalid: no constant tile is 0
// llvm: 24
func.func @f(%x: tensor<?xf32>, %y: tensor<?x0xf32>) {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [0] into %y : tensor<?xf32> -> tensor<?x0xf32>
  return
}
// -----
// invalid: inner_dims_pos names distinct axes
func.func @f(%x: tensor<?x?xf32>, %y: tensor<?x?x2x2xf32>) {
  %r = linalg.pack %x inner_dims_pos = [0, 0] inner_tiles = [2, 2] into %y : tensor<?x?xf32> -> tensor<?x?x2x2xf32>
  return
}
// -----
// invalid: outer_dims_perm is a permutation
func.func @f(%x: tensor<?x?xf32>, %y: tensor<?x?x2xf32>) {
  %r = linalg.pack %x outer_dims_perm = [0, 0] inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<?x?xf32> -> tensor<?x?x2xf32>
  return
}
// -----
// invalid: a tile for each tiled axis
func.func @f(%x: tensor<?x?xf32>, %y: tensor<?x?x2xf32>) {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2, 2] into %y : tensor<?x?xf32> -> tensor<?x?x2xf32>
  return
}
// -----
// invalid: the packed rank
func.func @f(%x: tensor<?xf32>, %y: tensor<?x2x2xf32>) {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<?xf32> -> tensor<?x2x2xf32>
  return
}
// -----
// invalid: the inner sizes of the packed type
func.func @f(%x: tensor<?xf32>, %y: tensor<?x3xf32>) {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<?xf32> -> tensor<?x3xf32>
  return
}
// -----
// invalid: the inner sizes of the packed type
// llvm: 19
func.func @f(%x: tensor<?xf32>, %y: tensor<?x3xf32>) {
  %r = tensor.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<?xf32> -> tensor<?x3xf32>
  return
}
// -----
// invalid: the inner sizes of the packed type
// llvm: 19
func.func @f(%x: tensor<?xf32>, %y: tensor<?x2xf32>) {
  %c1 = arith.constant 1 : index
  %two = arith.addi %c1, %c1 : index
  %r = tensor.pack %x inner_dims_pos = [0] inner_tiles = [%two] into %y : tensor<?xf32> -> tensor<?x2xf32>
  return
}
// -----
// invalid: each static outer size counts
func.func @f(%x: tensor<4xf32>, %y: tensor<3x2xf32>) {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<4xf32> -> tensor<3x2xf32>
  return
}
// -----
// invalid: each static outer size counts
// llvm: 19
func.func @f(%x: tensor<4xf32>, %y: tensor<1x2xf32>) {
  %r = tensor.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<4xf32> -> tensor<1x2xf32>
  return
}
// -----
// invalid: the padding value is an element
func.func @f(%x: tensor<?xf32>, %y: tensor<?x2xf32>, %i: i8) {
  %r = linalg.pack %x padding_value(%i : i8) inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<?xf32> -> tensor<?x2xf32>
  return
}
// -----
// invalid: whole numbers of tiles
func.func @f(%x: tensor<3xf32>, %y: tensor<2x2xf32>) {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<3xf32> -> tensor<2x2xf32>
  return
}
// -----
// invalid: whole numbers of tiles
func.func @f(%x: tensor<3xf32>, %y: tensor<2x?xf32>, %n: index) {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%n] into %y : tensor<3xf32> -> tensor<2x?xf32>
  return
}
// -----
// not modelled: different element types
func.func @f(%x: tensor<4xf32>, %y: tensor<2x2xi8>) {
  %r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [2] into %y : tensor<4xf32> -> tensor<2x2xi8>
  return
}
// -----
// invalid: the type of the destination
func.func @f(%x: tensor<4xf32>, %y: tensor<2x2xf32>) {
  %r = "linalg.pack"(%x, %y) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: 2>, operandSegmentSizes = array<i32: 1, 1, 0, 0>}> : (tensor<4xf32>, tensor<2x2xf32>) -> tensor<?x?x?xf32>
  return
}
// -----
// invalid: the type of the destination
func.func @f(%x: tensor<2x2xf32>, %y: tensor<4xf32>) {
  %r = "linalg.unpack"(%x, %y) <{inner_dims_pos = array<i64: 0>, static_inner_tiles = array<i64: 2>}> : (tensor<2x2xf32>, tensor<4xf32>) -> tensor<?x?x?xf32>
  return
}
// -----
// undefined: each tile is positive
// llvm: 19
func.func @f() {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %d0 = tensor.empty(%c0) : tensor<?xf32>
  %d0x0 = tensor.empty(%c0, %c0) : tensor<?x?xf32>
  %tile = arith.subi %c1, %c1 : index
  %r = tensor.pack %d0 inner_dims_pos = [0] inner_tiles = [%tile] into %d0x0 : tensor<?xf32> -> tensor<?x?xf32>
  return
}
// -----
// undefined: the inner sizes are the tiles
func.func @f() {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %d4 = tensor.empty(%c4) : tensor<?xf32>
  %c3 = arith.constant 3 : index
  %d2x3 = tensor.empty(%c2, %c3) : tensor<?x?xf32>
  %r = linalg.pack %d4 inner_dims_pos = [0] inner_tiles = [%c2] into %d2x3 : tensor<?xf32> -> tensor<?x?xf32>
  return
}
// -----
// undefined: each outer size counts the tiles
func.func @f() {
  %c2 = arith.constant 2 : index
  %v = arith.constant 1.0 : f32
  %c4 = arith.constant 4 : index
  %d4 = tensor.empty(%c4) : tensor<?xf32>
  %c3 = arith.constant 3 : index
  %d3x2 = tensor.empty(%c3, %c2) : tensor<?x?xf32>
  %r = linalg.pack %d4 padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [%c2] into %d3x2 : tensor<?xf32> -> tensor<?x?xf32>
  return
}
// -----
// undefined: no tile is partial
func.func @f() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %d3 = tensor.empty(%c3) : tensor<?xf32>
  %d2x2 = tensor.empty(%c2, %c2) : tensor<?x?xf32>
  %r = linalg.pack %d3 inner_dims_pos = [0] inner_tiles = [%c2] into %d2x2 : tensor<?xf32> -> tensor<?x?xf32>
  return
}
// -----
// undefined: no tile is partial
// llvm: 19
func.func @f() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %d3 = tensor.empty(%c3) : tensor<?xf32>
  %d2x2 = tensor.empty(%c2, %c2) : tensor<?x?xf32>
  %r = tensor.pack %d3 inner_dims_pos = [0] inner_tiles = [%c2] into %d2x2 : tensor<?xf32> -> tensor<?x?xf32>
  return
}
