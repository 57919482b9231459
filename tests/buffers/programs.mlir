// Inputs for test_real_passes.py. Each is named in the line before it.

// layers
func.func private @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %p = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %q = linalg.sub ins(%p, %c : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %p, %q : tensor<?x?xf32>, tensor<?x?xf32>
}
// -----
// read-only
func.func @f(%a: tensor<?xi32> {bufferization.writable = false}, %x: i32, %i: index) -> tensor<?xi32> {
  %r = tensor.insert %x into %a[%i] : tensor<?xi32>
  return %r : tensor<?xi32>
}
// -----
// filled-slice
func.func @f(%a: tensor<?xf32>, %x: f32, %n: index) -> tensor<?xf32> {
  %empty = tensor.empty(%n) : tensor<?xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %r = tensor.insert_slice %filled into %a[2] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// new-result
func.func @f(%a: tensor<4x3xf32>) -> tensor<3x4xf32> {
  %empty = tensor.empty() : tensor<3x4xf32>
  %r = linalg.transpose ins(%a : tensor<4x3xf32>) outs(%empty : tensor<3x4xf32>) permutation = [1, 0]
  return %r : tensor<3x4xf32>
}
// -----
// branch
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: i1, %x: i32, %i: index) -> (tensor<?xi32>, i32) {
  %chosen = scf.if %c -> tensor<?xi32> {
    %new = tensor.insert %x into %a[%i] : tensor<?xi32>
    scf.yield %new : tensor<?xi32>
  } else {
    scf.yield %b : tensor<?xi32>
  }
  %old = tensor.extract %a[%i] : tensor<?xi32>
  %r = linalg.add ins(%chosen, %chosen : tensor<?xi32>, tensor<?xi32>) outs(%chosen : tensor<?xi32>) -> tensor<?xi32>
  return %r, %old : tensor<?xi32>, i32
}
// -----
// new-each-iteration
func.func @f(%a: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %a, %c0 : tensor<?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %a) -> tensor<?xi32> {
    %empty = tensor.empty(%size) : tensor<?xi32>
    %next = linalg.mul ins(%t, %t : tensor<?xi32>, tensor<?xi32>) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}
// -----
// gather
func.func @f(%table: tensor<?xf32>, %at: tensor<?xindex>, %init: tensor<?xf32>) -> tensor<?xf32> {
  %weights = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %c1 = arith.constant 1 : index
  %r = linalg.map ins(%at : tensor<?xindex>) outs(%init : tensor<?xf32>) (%i: index, %out: f32) {
    %v = tensor.extract %table[%i] : tensor<?xf32>
    %w = tensor.extract %weights[%c1] : tensor<2xf32>
    %p = arith.mulf %v, %w : f32
    linalg.yield %p : f32
  }
  return %r : tensor<?xf32>
}
// -----
// reshapes
func.func @f(%a: tensor<?x6xi32>, %n: index, %x: i32) -> tensor<?xi32> {
  %split = tensor.expand_shape %a [[0], [1, 2]] output_shape [%n, 2, 3] : tensor<?x6xi32> into tensor<?x2x3xi32>
  %part = tensor.extract_slice %split[0, 0, 1] [%n, 2, 2] [1, 1, 1] : tensor<?x2x3xi32> to tensor<?x2x2xi32>
  %flat = tensor.collapse_shape %part [[0, 1, 2]] : tensor<?x2x2xi32> into tensor<?xi32>
  %both = tensor.concat dim(0) %flat, %flat : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %both : tensor<?xi32>
}
// -----
// prefix-sum
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r:2 = scf.for %i = %c1 to %n step %c1 iter_args(%u = %b, %t = %a) -> (tensor<?xi32>, tensor<?xi32>) {
    %j = arith.subi %i, %c1 : index
    %x = tensor.extract %t[%j] : tensor<?xi32>
    %y = tensor.extract %t[%i] : tensor<?xi32>
    %sum = arith.addi %x, %y : i32
    %next = tensor.insert %sum into %t[%i] : tensor<?xi32>
    %log = tensor.insert %x into %u[%j] : tensor<?xi32>
    scf.yield %log, %next : tensor<?xi32>, tensor<?xi32>
  }
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi32>
}
// -----
// calls
func.func private @log(tensor<?xf32>, f32) -> f32
func.func private @doubled(%x: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.add ins(%x, %x : tensor<?xf32>, tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
func.func @f(%a: tensor<?xf32>, %x: f32) -> (tensor<?xf32>, f32) {
  %twice = call @doubled(%a) : (tensor<?xf32>) -> tensor<?xf32>
  %y = call @log(%twice, %x) : (tensor<?xf32>, f32) -> f32
  %r = linalg.mul ins(%twice, %a : tensor<?xf32>, tensor<?xf32>) outs(%a : tensor<?xf32>) -> tensor<?xf32>
  return %r, %y : tensor<?xf32>, f32
}
// -----
// scratch
func.func @f(%a: memref<?x4xf32>, %b: memref<?x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?x4xf32>
  scf.for %i = %c0 to %n step %c1 {
    %row = memref.subview %a[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
    %out = memref.subview %b[%i, 0] [1, 4] [1, 1] : memref<?x4xf32> to memref<4xf32, strided<[1], offset: ?>>
    %t = memref.alloc() : memref<4xf32>
    linalg.exp ins(%row : memref<4xf32, strided<[1], offset: ?>>) outs(%t : memref<4xf32>)
    linalg.add ins(%t, %t : memref<4xf32>, memref<4xf32>) outs(%out : memref<4xf32, strided<[1], offset: ?>>)
  }
  return
}
// -----
// promoted
func.func @f(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 3, 4]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %new = transform.structured.promote %tile {operands_to_promote = [0, 1, 2]} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// promoted-whole-tiles
func.func @f(%a: memref<?x?xi32>, %b: memref<?x?xi32>, %c: memref<?x?xi32>) {
  linalg.matmul ins(%a, %b : memref<?x?xi32>, memref<?x?xi32>) outs(%c : memref<?x?xi32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:3 = transform.structured.tile_using_for %op tile_sizes [2, 3, 4]
      : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    %new = transform.structured.promote %tile {use_full_tiles_by_default, use_alloca} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
// -----
// affine-product
func.func @f(%a: memref<?x?xi32>, %b: memref<?x?xi32>, %c: memref<?x?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.dim %c, %c0 : memref<?x?xi32>
  %n = memref.dim %c, %c1 : memref<?x?xi32>
  %k = memref.dim %a, %c1 : memref<?x?xi32>
  affine.for %i = 0 to %m {
    affine.for %j = 0 to %n {
      affine.for %l = 0 to %k {
        %x = affine.load %a[%i, %l] : memref<?x?xi32>
        %y = affine.load %b[%l, %j] : memref<?x?xi32>
        %z = affine.load %c[%i, %j] : memref<?x?xi32>
        %p = arith.muli %x, %y : i32
        %s = arith.addi %z, %p : i32
        affine.store %s, %c[%i, %j] : memref<?x?xi32>
      }
    }
  }
  return
}
// -----
// affine-chain
func.func @f(%a: memref<40x50xf32>, %b: memref<40x50xf32>) {
  %t = memref.alloc() : memref<40x50xf32>
  affine.for %i = 0 to 40 {
    affine.for %j = 0 to 50 {
      %x = affine.load %a[%i, %j] : memref<40x50xf32>
      %y = arith.mulf %x, %x : f32
      affine.store %y, %t[%i, %j] : memref<40x50xf32>
    }
  }
  affine.for %i = 0 to 40 {
    affine.for %j = 0 to 50 {
      %x = affine.load %t[%i, %j] : memref<40x50xf32>
      %y = affine.load %b[%i, %j] : memref<40x50xf32>
      %z = arith.addf %x, %y : f32
      affine.store %z, %b[%i, %j] : memref<40x50xf32>
    }
  }
  return
}
// -----
// stencil
func.func @f(%a: memref<?x?xi32>, %m: index, %n: index) {
  affine.for %i = 1 to %m {
    affine.for %j = 1 to %n {
      %x = affine.load %a[%i - 1, %j] : memref<?x?xi32>
      %y = affine.load %a[%i, %j - 1] : memref<?x?xi32>
      %z = arith.subi %x, %y : i32
      affine.store %z, %a[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
// -----
// row-scans
func.func @f(%a: memref<?x?xi32>, %m: index, %n: index) {
  affine.for %i = 0 to %m {
    affine.for %j = 1 to %n {
      %x = affine.load %a[%i, %j] : memref<?x?xi32>
      %y = affine.load %a[%i, %j - 1] : memref<?x?xi32>
      %z = arith.addi %x, %y : i32
      affine.store %z, %a[%i, %j] : memref<?x?xi32>
    }
  }
  return
}
// -----
// copy
func.func @f(%a: memref<?x?xf32>, %b: memref<?x?xf32>) {
  linalg.copy ins(%a : memref<?x?xf32>) outs(%b : memref<?x?xf32>)
  return
}
// -----
// up-to-n
func.func @f(%a: memref<?xi32>, %x: i32, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %x, %a[%i] : memref<?xi32>
  }
  return
}
