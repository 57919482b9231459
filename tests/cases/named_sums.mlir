// case: strided-convolution-as-generic
// expect: proved
// reversed: proved
// The stride scales the output's loop, and the dilation the window's.
func.func @f(%a: tensor<?x?x?xi32>, %b: tensor<?x?x?xi32>, %c: tensor<?x?x?xi32>) -> tensor<?x?x?xi32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<3> : tensor<1xi64>}
    ins(%a, %b : tensor<?x?x?xi32>, tensor<?x?x?xi32>) outs(%c : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}
// after
func.func @f(%a: tensor<?x?x?xi32>, %b: tensor<?x?x?xi32>, %c: tensor<?x?x?xi32>) -> tensor<?x?x?xi32> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "parallel", "reduction", "reduction"],
    indexing_maps = [affine_map<(n, i, f, k, c) -> (n, 2 * i + 3 * k, c)>, affine_map<(n, i, f, k, c) -> (k, c, f)>, affine_map<(n, i, f, k, c) -> (n, i, f)>]}
    ins(%a, %b : tensor<?x?x?xi32>, tensor<?x?x?xi32>) outs(%c : tensor<?x?x?xi32>) {
  ^bb0(%x: i32, %y: i32, %out: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.addi %out, %p : i32
    linalg.yield %s : i32
  } -> tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}
// -----
// case: dilation-dropped
// expect: refuted value
// says: from linalg.conv_1d_nwc_wcf
// never says: linalg.generic
// The report names the op as it was written.
func.func @f(%a: tensor<?x?x?xi32>, %b: tensor<?x?x?xi32>, %c: tensor<?x?x?xi32>) -> tensor<?x?x?xi32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
    ins(%a, %b : tensor<?x?x?xi32>, tensor<?x?x?xi32>) outs(%c : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}
// after
func.func @f(%a: tensor<?x?x?xi32>, %b: tensor<?x?x?xi32>, %c: tensor<?x?x?xi32>) -> tensor<?x?x?xi32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
    ins(%a, %b : tensor<?x?x?xi32>, tensor<?x?x?xi32>) outs(%c : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}
// -----
// case: strides-of-the-wrong-length
// expect: refuted invalid-ir
// There must be one for each axis of the window.
func.func @f(%a: tensor<?x?x?xi32>, %b: tensor<?x?x?xi32>, %c: tensor<?x?x?xi32>) -> tensor<?x?x?xi32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
    ins(%a, %b : tensor<?x?x?xi32>, tensor<?x?x?xi32>) outs(%c : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}
// after
func.func @f(%a: tensor<?x?x?xi32>, %b: tensor<?x?x?xi32>, %c: tensor<?x?x?xi32>) -> tensor<?x?x?xi32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<2xi64>, dilations = dense<1> : tensor<1xi64>}
    ins(%a, %b : tensor<?x?x?xi32>, tensor<?x?x?xi32>) outs(%c : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}
// -----
// case: stride-of-zero
// expect: unsupported
// MLIR would simplify the map to a bare dim, which has other rules.
func.func @f(%a: tensor<?x?x?xi32>, %b: tensor<?x?x?xi32>, %c: tensor<?x?x?xi32>) -> tensor<?x?x?xi32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<1> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
    ins(%a, %b : tensor<?x?x?xi32>, tensor<?x?x?xi32>) outs(%c : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}
// after
func.func @f(%a: tensor<?x?x?xi32>, %b: tensor<?x?x?xi32>, %c: tensor<?x?x?xi32>) -> tensor<?x?x?xi32> {
  %r = linalg.conv_1d_nwc_wcf {strides = dense<0> : tensor<1xi64>, dilations = dense<1> : tensor<1xi64>}
    ins(%a, %b : tensor<?x?x?xi32>, tensor<?x?x?xi32>) outs(%c : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}
// -----
// case: grouped-filter-in-16
// expect: proved
// flags: --llvm 16
// Its name was then wrong about the order of f and g.
func.func @f(%a: tensor<?x?x?x?x?xi32>, %b: tensor<?x?x?x?x?xi32>, %c: tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32> {
  %r = linalg.conv_2d_ngchw_fgchw
    ins(%a, %b : tensor<?x?x?x?x?xi32>, tensor<?x?x?x?x?xi32>) outs(%c : tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32>
  return %r : tensor<?x?x?x?x?xi32>
}
// after
func.func @f(%a: tensor<?x?x?x?x?xi32>, %b: tensor<?x?x?x?x?xi32>, %c: tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"],
    indexing_maps = [affine_map<(n, g, f, h, w, c, y, x) -> (n, g, c, h + y, w + x)>, affine_map<(n, g, f, h, w, c, y, x) -> (g, f, c, y, x)>, affine_map<(n, g, f, h, w, c, y, x) -> (n, g, f, h, w)>]}
    ins(%a, %b : tensor<?x?x?x?x?xi32>, tensor<?x?x?x?x?xi32>) outs(%c : tensor<?x?x?x?x?xi32>) {
  ^bb0(%x: i32, %y: i32, %out: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.addi %out, %p : i32
    linalg.yield %s : i32
  } -> tensor<?x?x?x?x?xi32>
  return %r : tensor<?x?x?x?x?xi32>
}
// -----
// case: grouped-filter-in-22
// expect: refuted
// Now the name is right.
func.func @f(%a: tensor<?x?x?x?x?xi32>, %b: tensor<?x?x?x?x?xi32>, %c: tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32> {
  %r = linalg.conv_2d_ngchw_fgchw
    ins(%a, %b : tensor<?x?x?x?x?xi32>, tensor<?x?x?x?x?xi32>) outs(%c : tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32>
  return %r : tensor<?x?x?x?x?xi32>
}
// after
func.func @f(%a: tensor<?x?x?x?x?xi32>, %b: tensor<?x?x?x?x?xi32>, %c: tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32> {
  %r = linalg.generic {iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "reduction", "reduction", "reduction"],
    indexing_maps = [affine_map<(n, g, f, h, w, c, y, x) -> (n, g, c, h + y, w + x)>, affine_map<(n, g, f, h, w, c, y, x) -> (g, f, c, y, x)>, affine_map<(n, g, f, h, w, c, y, x) -> (n, g, f, h, w)>]}
    ins(%a, %b : tensor<?x?x?x?x?xi32>, tensor<?x?x?x?x?xi32>) outs(%c : tensor<?x?x?x?x?xi32>) {
  ^bb0(%x: i32, %y: i32, %out: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.addi %out, %p : i32
    linalg.yield %s : i32
  } -> tensor<?x?x?x?x?xi32>
  return %r : tensor<?x?x?x?x?xi32>
}
// -----
// case: pooling-loses-its-sign
// expect: refuted value
// The two order -1 and 1 differently.
func.func @f(%a: tensor<?x?x?xi8>, %b: tensor<?xi8>, %c: tensor<?x?x?xi8>) -> tensor<?x?x?xi8> {
  %r = linalg.pooling_nwc_max
    ins(%a, %b : tensor<?x?x?xi8>, tensor<?xi8>) outs(%c : tensor<?x?x?xi8>) -> tensor<?x?x?xi8>
  return %r : tensor<?x?x?xi8>
}
// after
func.func @f(%a: tensor<?x?x?xi8>, %b: tensor<?xi8>, %c: tensor<?x?x?xi8>) -> tensor<?x?x?xi8> {
  %r = linalg.pooling_nwc_max_unsigned
    ins(%a, %b : tensor<?x?x?xi8>, tensor<?xi8>) outs(%c : tensor<?x?x?xi8>) -> tensor<?x?x?xi8>
  return %r : tensor<?x?x?xi8>
}
// -----
// case: matmul-with-maps-of-no-product
// expect: refuted invalid-ir
// The left operand must have the loop that is summed over.
func.func @f(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.matmul
    ins(%a, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
// after
func.func @f(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>,
    affine_map<(m, n, k) -> (m, n)>]
    ins(%a, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
// -----
// case: softmax-along-the-other-axis
// expect: refuted value
// says: linalg.softmax
// Rows and columns have different sums.
func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// after
func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// case: softmax-into-another-tensor
// expect: refuted undefined-behavior
// The destination must have the shape of the input at run time.
func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// after
func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<?x?xf32>) outs(%b : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// case: softmax-along-no-axis
// expect: refuted invalid-ir
// The tensor has two axes.
func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// after
func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.softmax dimension(2) ins(%a : tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// case: softmax-into-another-shape
// expect: refuted invalid-ir
// says: the shape of its input
func.func @f(%a: tensor<4x?xf32>, %b: tensor<5x?xf32>) {
  return
}
// after
func.func @f(%a: tensor<4x?xf32>, %b: tensor<5x?xf32>) {
  %r = linalg.softmax dimension(0) ins(%a : tensor<4x?xf32>) outs(%b : tensor<5x?xf32>) -> tensor<5x?xf32>
  return
}
// -----
// case: softmax-into-other-elements
// expect: refuted invalid-ir
// says: the elements of its input
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf16>) {
  return
}
// after
func.func @f(%a: tensor<4xf32>, %b: tensor<4xf16>) {
  %r = linalg.softmax dimension(0) ins(%a : tensor<4xf32>) outs(%b : tensor<4xf16>) -> tensor<4xf16>
  return
}
// -----
// case: softmax-of-another-type
// expect: refuted invalid-ir
// says: the type of its destination
func.func @f(%a: tensor<4xi32>, %b: tensor<4xi32>) {
  return
}
// after
func.func @f(%a: tensor<4xi32>, %b: tensor<4xi32>) {
  %r = linalg.softmax dimension(0) ins(%a : tensor<4xi32>) outs(%b : tensor<4xi32>) -> tensor<?xi32>
  return
}

// -----

// case: dot-whose-body-subtracts
// expect: refuted invalid-ir
// MLIR's verifier wants a contraction's body to multiply and add.
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.subi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// after
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = "linalg.dot"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.subi %sum, %p : i32
    linalg.yield %s : i32
  }) : (tensor<?xi32>, tensor<?xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// case: dot-whose-body-squares
// expect: refuted invalid-ir
// The product must be of both inputs.
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %p = arith.muli %x, %x : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// after
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = "linalg.dot"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %p = arith.muli %x, %x : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  }) : (tensor<?xi32>, tensor<?xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// case: dot-whose-body-drops-the-total
// expect: refuted invalid-ir
// The product must be added to the destination.
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.addi %p, %p : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// after
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = "linalg.dot"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.addi %p, %p : i32
    linalg.yield %s : i32
  }) : (tensor<?xi32>, tensor<?xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// case: dot-whose-body-has-unary-ops
// expect: proved
// The verifier looks through them, and takes operands in either order.
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%c : tensor<i32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %m = math.absi %x : i32
    %p = arith.muli %y, %m : i32
    %t = arith.addi %p, %sum : i32
    %s = math.absi %t : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
// after
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<i32>) -> tensor<i32> {
  %r = "linalg.dot"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %m = math.absi %x : i32
    %p = arith.muli %y, %m : i32
    %t = arith.addi %p, %sum : i32
    %s = math.absi %t : i32
    linalg.yield %s : i32
  }) : (tensor<?xi32>, tensor<?xi32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

// case: cached-maps-of-no-convolution
// expect: unsupported
// MLIR's verifier rejects an offset in a convolution's window.
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(o, k) -> (o + k + 1)>, affine_map<(o, k) -> (k)>, affine_map<(o, k) -> (o)>], iterator_types = ["parallel", "reduction"]}
      ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%c : tensor<?xi32>) {
  ^bb0(%x: i32, %y: i32, %sum: i32):
    %p = arith.muli %x, %y : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %c: tensor<?xi32>) -> tensor<?xi32> {
  %r = linalg.conv_1d {linalg.memoized_indexing_maps = [affine_map<(o, k) -> (o + k + 1)>, affine_map<(o, k) -> (k)>, affine_map<(o, k) -> (o)>]}
      ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%c : tensor<?xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// case: batch-reduce-of-narrow-input-in-19
// expect: refuted invalid-ir
// flags: --llvm 19
// This release does not convert the first input, so the body is ill-typed.
func.func @f(%a: tensor<?x?x?xi8>, %b: tensor<?x?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (m, n)>], iterator_types = ["reduction", "parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<?x?x?xi8>, tensor<?x?x?xi32>) outs(%c : tensor<?x?xi32>) {
  ^bb0(%x: i8, %y: i32, %sum: i32):
    %w = arith.extsi %x : i8 to i32
    %p = arith.muli %w, %y : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
// after
func.func @f(%a: tensor<?x?x?xi8>, %b: tensor<?x?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.batch_reduce_matmul ins(%a, %b : tensor<?x?x?xi8>, tensor<?x?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// -----

// case: batch-reduce-of-narrow-input-in-22
// expect: proved
// flags: --llvm 22
// This release converts both inputs.
func.func @f(%a: tensor<?x?x?xi8>, %b: tensor<?x?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (m, n)>], iterator_types = ["reduction", "parallel", "parallel", "reduction"]}
      ins(%a, %b : tensor<?x?x?xi8>, tensor<?x?x?xi32>) outs(%c : tensor<?x?xi32>) {
  ^bb0(%x: i8, %y: i32, %sum: i32):
    %w = arith.extsi %x : i8 to i32
    %p = arith.muli %w, %y : i32
    %s = arith.addi %sum, %p : i32
    linalg.yield %s : i32
  } -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
// after
func.func @f(%a: tensor<?x?x?xi8>, %b: tensor<?x?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.batch_reduce_matmul ins(%a, %b : tensor<?x?x?xi8>, tensor<?x?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}
