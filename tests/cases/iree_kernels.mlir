// case: pack-kernel
// expect: proved
// says: iree_uk_pack does what
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32> {
  %pad = arith.constant 1.0 : f32
  %r = linalg.pack %x padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %y : tensor<5x6xf32> -> tensor<2x3x3x2xf32>
  return %r : tensor<2x3x3x2xf32>
}
// after
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32> {
  %k0 = arith.constant 5 : index
  %k1 = arith.constant 6 : index
  %k2 = arith.constant 2 : index
  %k3 = arith.constant 3 : index
  %k4 = arith.constant 3 : index
  %k5 = arith.constant 2 : index
  %k6 = arith.constant 1065353216 : i64
  %k7 = arith.constant 769 : i32
  %r, %status = iree_codegen.ukernel.generic "iree_uk_pack" ins(%x : tensor<5x6xf32>) outs(%y : tensor<2x3x3x2xf32>)
      (%k0, %k1, %k2, %k3, %k4, %k5, %k6, %k7 : index, index, index, index, index, index, i64, i32) strided_dims([[0, 1], [0, 1]]) -> tensor<2x3x3x2xf32>, i32
  return %r : tensor<2x3x3x2xf32>
}
// -----
// case: pack-kernel-with-other-padding
// expect: refuted value
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32> {
  %pad = arith.constant 1.0 : f32
  %r = linalg.pack %x padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %y : tensor<5x6xf32> -> tensor<2x3x3x2xf32>
  return %r : tensor<2x3x3x2xf32>
}
// after
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32> {
  %k0 = arith.constant 5 : index
  %k1 = arith.constant 6 : index
  %k2 = arith.constant 2 : index
  %k3 = arith.constant 3 : index
  %k4 = arith.constant 3 : index
  %k5 = arith.constant 2 : index
  %k6 = arith.constant 0 : i64
  %k7 = arith.constant 769 : i32
  %r, %status = iree_codegen.ukernel.generic "iree_uk_pack" ins(%x : tensor<5x6xf32>) outs(%y : tensor<2x3x3x2xf32>)
      (%k0, %k1, %k2, %k3, %k4, %k5, %k6, %k7 : index, index, index, index, index, index, i64, i32) strided_dims([[0, 1], [0, 1]]) -> tensor<2x3x3x2xf32>, i32
  return %r : tensor<2x3x3x2xf32>
}
// -----
// case: pack-kernel-with-another-size
// expect: refuted undefined-behavior
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32> {
  %pad = arith.constant 1.0 : f32
  %r = linalg.pack %x padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %y : tensor<5x6xf32> -> tensor<2x3x3x2xf32>
  return %r : tensor<2x3x3x2xf32>
}
// after
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32> {
  %k0 = arith.constant 4 : index
  %k1 = arith.constant 6 : index
  %k2 = arith.constant 2 : index
  %k3 = arith.constant 3 : index
  %k4 = arith.constant 3 : index
  %k5 = arith.constant 2 : index
  %k6 = arith.constant 1065353216 : i64
  %k7 = arith.constant 769 : i32
  %r, %status = iree_codegen.ukernel.generic "iree_uk_pack" ins(%x : tensor<5x6xf32>) outs(%y : tensor<2x3x3x2xf32>)
      (%k0, %k1, %k2, %k3, %k4, %k5, %k6, %k7 : index, index, index, index, index, index, i64, i32) strided_dims([[0, 1], [0, 1]]) -> tensor<2x3x3x2xf32>, i32
  return %r : tensor<2x3x3x2xf32>
}
// -----
// case: pack-kernel-of-another-type
// expect: refuted undefined-behavior
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32> {
  %pad = arith.constant 1.0 : f32
  %r = linalg.pack %x padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %y : tensor<5x6xf32> -> tensor<2x3x3x2xf32>
  return %r : tensor<2x3x3x2xf32>
}
// after
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32> {
  %k0 = arith.constant 5 : index
  %k1 = arith.constant 6 : index
  %k2 = arith.constant 2 : index
  %k3 = arith.constant 3 : index
  %k4 = arith.constant 3 : index
  %k5 = arith.constant 2 : index
  %k6 = arith.constant 1065353216 : i64
  %k7 = arith.constant 771 : i32
  %r, %status = iree_codegen.ukernel.generic "iree_uk_pack" ins(%x : tensor<5x6xf32>) outs(%y : tensor<2x3x3x2xf32>)
      (%k0, %k1, %k2, %k3, %k4, %k5, %k6, %k7 : index, index, index, index, index, index, i64, i32) strided_dims([[0, 1], [0, 1]]) -> tensor<2x3x3x2xf32>, i32
  return %r : tensor<2x3x3x2xf32>
}
// -----
// case: pack-kernel-without-a-transposition
// expect: refuted undefined-behavior
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32> {
  %pad = arith.constant 1.0 : f32
  %r = linalg.pack %x padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %y : tensor<5x6xf32> -> tensor<2x3x3x2xf32>
  return %r : tensor<2x3x3x2xf32>
}
// after
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32> {
  %k0 = arith.constant 5 : index
  %k1 = arith.constant 6 : index
  %k2 = arith.constant 2 : index
  %k3 = arith.constant 3 : index
  %k4 = arith.constant 3 : index
  %k5 = arith.constant 2 : index
  %k6 = arith.constant 1065353216 : i64
  %k7 = arith.constant 513 : i32
  %r, %status = iree_codegen.ukernel.generic "iree_uk_pack" ins(%x : tensor<5x6xf32>) outs(%y : tensor<2x3x3x2xf32>)
      (%k0, %k1, %k2, %k3, %k4, %k5, %k6, %k7 : index, index, index, index, index, index, i64, i32) strided_dims([[0, 1], [0, 1]]) -> tensor<2x3x3x2xf32>, i32
  return %r : tensor<2x3x3x2xf32>
}
// -----
// case: unpack-kernel
// expect: proved
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<5x6xf32> {
  %r = linalg.unpack %y outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %x : tensor<2x3x3x2xf32> -> tensor<5x6xf32>
  return %r : tensor<5x6xf32>
}
// after
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<5x6xf32> {
  %k0 = arith.constant 2 : index
  %k1 = arith.constant 3 : index
  %k2 = arith.constant 3 : index
  %k3 = arith.constant 2 : index
  %k4 = arith.constant 5 : index
  %k5 = arith.constant 6 : index
  %k6 = arith.constant 769 : i32
  %r, %status = iree_codegen.ukernel.generic "iree_uk_unpack" ins(%y : tensor<2x3x3x2xf32>) outs(%x : tensor<5x6xf32>)
      (%k0, %k1, %k2, %k3, %k4, %k5, %k6 : index, index, index, index, index, index, i32) strided_dims([[0, 1], [0, 1]]) -> tensor<5x6xf32>, i32
  return %r : tensor<5x6xf32>
}
// -----
// case: unpack-kernel-without-transpositions
// expect: refuted value
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<5x6xf32> {
  %r = linalg.unpack %y outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %x : tensor<2x3x3x2xf32> -> tensor<5x6xf32>
  return %r : tensor<5x6xf32>
}
// after
func.func @f(%x: tensor<5x6xf32>, %y: tensor<2x3x3x2xf32>) -> tensor<5x6xf32> {
  %k0 = arith.constant 2 : index
  %k1 = arith.constant 3 : index
  %k2 = arith.constant 3 : index
  %k3 = arith.constant 2 : index
  %k4 = arith.constant 5 : index
  %k5 = arith.constant 6 : index
  %k6 = arith.constant 1 : i32
  %r, %status = iree_codegen.ukernel.generic "iree_uk_unpack" ins(%y : tensor<2x3x3x2xf32>) outs(%x : tensor<5x6xf32>)
      (%k0, %k1, %k2, %k3, %k4, %k5, %k6 : index, index, index, index, index, index, i32) strided_dims([[0, 1], [0, 1]]) -> tensor<5x6xf32>, i32
  return %r : tensor<5x6xf32>
}
// -----
// case: mmt4d-kernel
// expect: proved
func.func @f(%a: tensor<1x3x2x1xi8>, %b: tensor<1x3x2x1xi8>, %c: tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32> {
  %r = linalg.mmt4d ins(%a, %b : tensor<1x3x2x1xi8>, tensor<1x3x2x1xi8>) outs(%c : tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32>
  return %r : tensor<1x1x2x2xi32>
}
// after
func.func @f(%a: tensor<1x3x2x1xi8>, %b: tensor<1x3x2x1xi8>, %c: tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32> {
  %k0 = arith.constant 1 : index
  %k1 = arith.constant 1 : index
  %k2 = arith.constant 3 : index
  %k3 = arith.constant 2 : i32
  %k4 = arith.constant 2 : i32
  %k5 = arith.constant 1 : i32
  %k6 = arith.constant 258 : i32
  %r, %status = iree_codegen.ukernel.generic "iree_uk_mmt4d" ins(%a, %b : tensor<1x3x2x1xi8>, tensor<1x3x2x1xi8>) outs(%c : tensor<1x1x2x2xi32>)
      (%k0, %k1, %k2, %k3, %k4, %k5, %k6 : index, index, index, i32, i32, i32, i32) strided_dims([[0], [0], [0]]) -> tensor<1x1x2x2xi32>, i32
  return %r : tensor<1x1x2x2xi32>
}
// -----
// case: mmt4d-kernel-does-not-accumulate
// expect: refuted value
func.func @f(%a: tensor<1x3x2x1xi8>, %b: tensor<1x3x2x1xi8>, %c: tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32> {
  %r = linalg.mmt4d ins(%a, %b : tensor<1x3x2x1xi8>, tensor<1x3x2x1xi8>) outs(%c : tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32>
  return %r : tensor<1x1x2x2xi32>
}
// after
func.func @f(%a: tensor<1x3x2x1xi8>, %b: tensor<1x3x2x1xi8>, %c: tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32> {
  %k0 = arith.constant 1 : index
  %k1 = arith.constant 1 : index
  %k2 = arith.constant 3 : index
  %k3 = arith.constant 2 : i32
  %k4 = arith.constant 2 : i32
  %k5 = arith.constant 1 : i32
  %k6 = arith.constant 2 : i32
  %r, %status = iree_codegen.ukernel.generic "iree_uk_mmt4d" ins(%a, %b : tensor<1x3x2x1xi8>, tensor<1x3x2x1xi8>) outs(%c : tensor<1x1x2x2xi32>)
      (%k0, %k1, %k2, %k3, %k4, %k5, %k6 : index, index, index, i32, i32, i32, i32) strided_dims([[0], [0], [0]]) -> tensor<1x1x2x2xi32>, i32
  return %r : tensor<1x1x2x2xi32>
}
// -----
// case: kernel-with-other-strides
// expect: unsupported
func.func @f(%a: tensor<1x3x2x1xi8>, %b: tensor<1x3x2x1xi8>, %c: tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32> {
  %r = linalg.mmt4d ins(%a, %b : tensor<1x3x2x1xi8>, tensor<1x3x2x1xi8>) outs(%c : tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32>
  return %r : tensor<1x1x2x2xi32>
}
// after
func.func @f(%a: tensor<1x3x2x1xi8>, %b: tensor<1x3x2x1xi8>, %c: tensor<1x1x2x2xi32>) -> tensor<1x1x2x2xi32> {
  %k0 = arith.constant 1 : index
  %k1 = arith.constant 1 : index
  %k2 = arith.constant 3 : index
  %k3 = arith.constant 2 : i32
  %k4 = arith.constant 2 : i32
  %k5 = arith.constant 1 : i32
  %k6 = arith.constant 258 : i32
  %r, %status = iree_codegen.ukernel.generic "iree_uk_mmt4d" ins(%a, %b : tensor<1x3x2x1xi8>, tensor<1x3x2x1xi8>) outs(%c : tensor<1x1x2x2xi32>)
      (%k0, %k1, %k2, %k3, %k4, %k5, %k6 : index, index, index, i32, i32, i32, i32) strided_dims([[0], [0], []]) -> tensor<1x1x2x2xi32>, i32
  return %r : tensor<1x1x2x2xi32>
}
// -----
// case: map-store-transposes
// expect: proved
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %blank = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%blank : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %blank = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = iree_linalg_ext.map_store %x into %blank {
  ^bb0(%i: index, %j: index):
    %last = arith.constant true
    iree_linalg_ext.yield %j, %i, %last : index, index, i1
  } : tensor<?x?xf32> into tensor<?x?xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// case: map-store-is-masked-off
// expect: refuted value
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %blank = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%blank : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %blank = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = iree_linalg_ext.map_store %x into %blank {
  ^bb0(%i: index, %j: index):
    %last = arith.constant false
    iree_linalg_ext.yield %j, %i, %last : index, index, i1
  } : tensor<?x?xf32> into tensor<?x?xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// case: map-store-collides
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %blank = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%blank : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %blank = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = iree_linalg_ext.map_store %x into %blank {
  ^bb0(%i: index, %j: index):
    %last = arith.constant true
    iree_linalg_ext.yield %j, %c0, %last : index, index, i1
  } : tensor<?x?xf32> into tensor<?x?xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// case: map-load-transposes
// expect: proved
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %blank = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%blank : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %blank = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = iree_linalg_ext.map_load %x into %blank {
  ^bb0(%i: index, %j: index):
    %last = arith.constant 0.0 : f32
    iree_linalg_ext.yield %j, %i, %last : index, index, f32
  } : tensor<?x?xf32> into tensor<?x?xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// case: map-load-does-not-transpose
// expect: refuted value
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %blank = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = linalg.transpose ins(%x : tensor<?x?xf32>) outs(%blank : tensor<?x?xf32>) permutation = [1, 0]
  return %r : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %blank = tensor.empty(%n, %m) : tensor<?x?xf32>
  %r = iree_linalg_ext.map_load %x into %blank {
  ^bb0(%i: index, %j: index):
    %last = arith.constant 0.0 : f32
    iree_linalg_ext.yield %i, %j, %last : index, index, f32
  } : tensor<?x?xf32> into tensor<?x?xf32> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// case: gather-of-one-row
// expect: proved
// reversed: proved
func.func @f(%x: tensor<?x4xf32>, %rows: tensor<1xi32>, %y: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %c0 = arith.constant 0 : index
  %row = tensor.extract %rows[%c0] : tensor<1xi32>
  %i = arith.index_cast %row : i32 to index
  %r = tensor.extract_slice %x[%i, 0] [1, 4] [1, 1] : tensor<?x4xf32> to tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
// after
func.func @f(%x: tensor<?x4xf32>, %rows: tensor<1xi32>, %y: tensor<1x4xf32>) -> tensor<1x4xf32> {
  %r = iree_linalg_ext.gather dimension_map = [0] ins(%x, %rows : tensor<?x4xf32>, tensor<1xi32>) outs(%y : tensor<1x4xf32>) -> tensor<1x4xf32>
  return %r : tensor<1x4xf32>
}
