// invalid: its position has more entries than vector<2xf32> has axes
func.func @f(%a: vector<2xf32>) {
  %r = "vector.extract"(%a) <{static_position = array<i64: 0, 0>}> : (vector<2xf32>) -> (f32)
  return
}
// -----
// invalid: the position -2 is outside vector<2xf32>
func.func @f(%a: vector<2xf32>) {
  %r = "vector.extract"(%a) <{static_position = array<i64: -2>}> : (vector<2xf32>) -> (f32)
  return
}
// -----
// invalid: the position 2 is outside vector<2xf32>
func.func @f(%a: vector<2xf32>) {
  %r = "vector.extract"(%a) <{static_position = array<i64: 2>}> : (vector<2xf32>) -> (f32)
  return
}
// -----
// invalid: the inserted value must be vector<2xf32>, but is vector<3xf32>
// mlir-opt accepts it
func.func @f(%a: vector<3xf32>, %b: vector<2x2xf32>) {
  %r = "vector.insert"(%a, %b) <{static_position = array<i64: 0>}> : (vector<3xf32>, vector<2x2xf32>) -> (vector<2x2xf32>)
  return
}
// -----
// invalid: its vector must have at most one axis, and a position on it
// llvm: 19
func.func @f(%a: vector<2xf32>) {
  %r = "vector.extractelement"(%a) : (vector<2xf32>) -> (f32)
  return
}
// -----
// invalid: its vector must have at most one axis, and a position on it
// llvm: 19
func.func @f(%a: vector<2x2xf32>, %b: index, %c: index) {
  %r = "vector.extractelement"(%a, %b, %c) : (vector<2x2xf32>, index, index) -> (f32)
  return
}
// -----
// invalid: 2 lanes from -1 do not fit in 4
func.func @f(%a: vector<4xf32>) {
  %r = "vector.extract_strided_slice"(%a) <{offsets = [-1], sizes = [2], strides = [1]}> : (vector<4xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: 2 lanes from 3 do not fit in 4
func.func @f(%a: vector<4xf32>) {
  %r = "vector.extract_strided_slice"(%a) <{offsets = [3], sizes = [2], strides = [1]}> : (vector<4xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: 0 lanes from 0 do not fit in 4
func.func @f(%a: vector<4xf32>) {
  %r = "vector.extract_strided_slice"(%a) <{offsets = [0], sizes = [0], strides = [1]}> : (vector<4xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: a slice must take all of a scalable axis
func.func @f(%a: vector<[4]xf32>) {
  %r = "vector.extract_strided_slice"(%a) <{offsets = [0], sizes = [2], strides = [1]}> : (vector<[4]xf32>) -> (vector<[2]xf32>)
  return
}
// -----
// invalid: it must have as many offsets as sizes and strides, and no more than axes
func.func @f(%a: vector<4xf32>) {
  %r = "vector.extract_strided_slice"(%a) <{offsets = [0, 0], sizes = [2], strides = [1]}> : (vector<4xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: it must have as many offsets as sizes and strides, and no more than axes
func.func @f(%a: vector<4x4xf32>) {
  %r = "vector.extract_strided_slice"(%a) <{offsets = [0], sizes = [2], strides = [1, 1]}> : (vector<4x4xf32>) -> (vector<2x4xf32>)
  return
}
// -----
// invalid: it must have as many offsets as sizes and strides, and no more than axes
func.func @f(%a: vector<4xf32>) {
  %r = "vector.extract_strided_slice"(%a) <{offsets = [0, 0], sizes = [2, 1], strides = [1, 1]}> : (vector<4xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: its strides must be 1
func.func @f(%a: vector<4xf32>) {
  %r = "vector.extract_strided_slice"(%a) <{offsets = [0], sizes = [2], strides = [2]}> : (vector<4xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: vector<f32> is no part of vector<4xf32>
func.func @f(%a: vector<f32>, %b: vector<4xf32>) {
  %r = "vector.insert_strided_slice"(%a, %b) <{offsets = [0], strides = []}> : (vector<f32>, vector<4xf32>) -> (vector<4xf32>)
  return
}
// -----
// invalid: vector<1x2xf32> is no part of vector<4xf32>
func.func @f(%a: vector<1x2xf32>, %b: vector<4xf32>) {
  %r = "vector.insert_strided_slice"(%a, %b) <{offsets = [0], strides = [1, 1]}> : (vector<1x2xf32>, vector<4xf32>) -> (vector<4xf32>)
  return
}
// -----
// invalid: vector<2xf16> is no part of vector<4xf32>
func.func @f(%a: vector<2xf16>, %b: vector<4xf32>) {
  %r = "vector.insert_strided_slice"(%a, %b) <{offsets = [0], strides = [1]}> : (vector<2xf16>, vector<4xf32>) -> (vector<4xf32>)
  return
}
// -----
// invalid: it must have an offset for each axis of its destination
func.func @f(%a: vector<2xf32>, %b: vector<4xf32>) {
  %r = "vector.insert_strided_slice"(%a, %b) <{offsets = [0, 0], strides = [1]}> : (vector<2xf32>, vector<4xf32>) -> (vector<4xf32>)
  return
}
// -----
// invalid: it must have a stride of 1 for each axis of its source
func.func @f(%a: vector<2xf32>, %b: vector<4xf32>) {
  %r = "vector.insert_strided_slice"(%a, %b) <{offsets = [0], strides = [2]}> : (vector<2xf32>, vector<4xf32>) -> (vector<4xf32>)
  return
}
// -----
// invalid: 1 lanes from 2 do not fit in 2
func.func @f(%a: vector<2xf32>, %b: vector<2x4xf32>) {
  %r = "vector.insert_strided_slice"(%a, %b) <{offsets = [2, 0], strides = [1]}> : (vector<2xf32>, vector<2x4xf32>) -> (vector<2x4xf32>)
  return
}
// -----
// invalid: 2 lanes from 3 do not fit in 4
func.func @f(%a: vector<2xf32>, %b: vector<4xf32>) {
  %r = "vector.insert_strided_slice"(%a, %b) <{offsets = [3], strides = [1]}> : (vector<2xf32>, vector<4xf32>) -> (vector<4xf32>)
  return
}
// -----
// invalid: a slice must take all of a scalable axis
func.func @f(%a: vector<[2]xf32>, %b: vector<4xf32>) {
  %r = "vector.insert_strided_slice"(%a, %b) <{offsets = [0], strides = [1]}> : (vector<[2]xf32>, vector<4xf32>) -> (vector<4xf32>)
  return
}
// -----
// invalid: a slice must take all of a scalable axis
func.func @f(%a: vector<2xf32>, %b: vector<[4]xf32>) {
  %r = "vector.insert_strided_slice"(%a, %b) <{offsets = [0], strides = [1]}> : (vector<2xf32>, vector<[4]xf32>) -> (vector<[4]xf32>)
  return
}
// -----
// invalid: vector<2x2xf32> is no part of a scalable row of f32
func.func @f(%a: vector<[4]xf32>) {
  %r = "vector.scalable.extract"(%a) <{pos = 0 : i64}> : (vector<[4]xf32>) -> (vector<2x2xf32>)
  return
}
// -----
// invalid: vector<2x2xf32> is no part of a scalable row of f32
func.func @f(%a: vector<[4]x2xf32>) {
  %r = "vector.scalable.extract"(%a) <{pos = 0 : i64}> : (vector<[4]x2xf32>) -> (vector<2x2xf32>)
  return
}
// -----
// invalid: vector<2xf32> is no part of a scalable row of f32
func.func @f(%a: vector<4xf32>) {
  %r = "vector.scalable.extract"(%a) <{pos = 0 : i64}> : (vector<4xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: vector<2xf16> is no part of a scalable row of f32
func.func @f(%a: vector<[4]xf32>) {
  %r = "vector.scalable.extract"(%a) <{pos = 0 : i64}> : (vector<[4]xf32>) -> (vector<2xf16>)
  return
}
// -----
// invalid: its position must be a multiple of the part's size
func.func @f(%a: vector<[4]xf32>) {
  %r = "vector.scalable.extract"(%a) <{pos = 1 : i64}> : (vector<[4]xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: its source must be a vector or a scalar
func.func @f(%a: tensor<2xf32>) {
  %r = "vector.broadcast"(%a) : (tensor<2xf32>) -> (vector<2xf32>)
  return
}
// -----
// invalid: vector<1x1xf32> does not broadcast to vector<1xf32>
func.func @f(%a: vector<1x1xf32>) {
  %r = "vector.broadcast"(%a) : (vector<1x1xf32>) -> (vector<1xf32>)
  return
}
// -----
// invalid: vector<2xf32> does not broadcast to vector<3xf32>
func.func @f(%a: vector<2xf32>) {
  %r = "vector.broadcast"(%a) : (vector<2xf32>) -> (vector<3xf32>)
  return
}
// -----
// invalid: [0, 0] is not a permutation of its axes
func.func @f(%a: vector<2x2xf32>) {
  %r = "vector.transpose"(%a) <{permutation = array<i64: 0, 0>}> : (vector<2x2xf32>) -> (vector<2x2xf32>)
  return
}
// -----
// invalid: vector<2xf32> and vector<3xf32> do not have as many lanes
func.func @f(%a: vector<2xf32>) {
  %r = "vector.shape_cast"(%a) : (vector<2xf32>) -> (vector<3xf32>)
  return
}
// -----
// invalid: vector<2x2xf32> and vector<2x3xf32> may differ only in their first size
func.func @f(%a: vector<2x2xf32>, %b: vector<2x3xf32>) {
  %r = "vector.shuffle"(%a, %b) <{mask = array<i64: 0>}> : (vector<2x2xf32>, vector<2x3xf32>) -> (vector<1x2xf32>)
  return
}
// -----
// invalid: its operands must not be scalable
func.func @f(%a: vector<[2]xf32>, %b: vector<2xf32>) {
  %r = "vector.shuffle"(%a, %b) <{mask = array<i64: 0>}> : (vector<[2]xf32>, vector<2xf32>) -> (vector<1xf32>)
  return
}
// -----
// invalid: its operands must not be scalable
func.func @f(%a: vector<2xf32>, %b: vector<[2]xf32>) {
  %r = "vector.shuffle"(%a, %b) <{mask = array<i64: 0>}> : (vector<2xf32>, vector<[2]xf32>) -> (vector<1xf32>)
  return
}
// -----
// invalid: its mask must choose among 4 rows
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) {
  %r = "vector.shuffle"(%a, %b) <{mask = array<i64: -2>}> : (vector<2xf32>, vector<2xf32>) -> (vector<1xf32>)
  return
}
// -----
// invalid: its mask must choose among 4 rows
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) {
  %r = "vector.shuffle"(%a, %b) <{mask = array<i64: 4>}> : (vector<2xf32>, vector<2xf32>) -> (vector<1xf32>)
  return
}
// -----
// invalid: its mask must choose among 4 rows
func.func @f(%a: vector<2xf32>, %b: vector<2xf32>) {
  %r = "vector.shuffle"(%a, %b) <{mask = array<i64>}> : (vector<2xf32>, vector<2xf32>) -> (vector<1xf32>)
  return
}
// -----
// invalid: its second operand must be vector<2xf32>, but is vector<3xf32>
func.func @f(%a: vector<2xf32>, %b: vector<3xf32>) {
  %r = "vector.interleave"(%a, %b) : (vector<2xf32>, vector<3xf32>) -> (vector<4xf32>)
  return
}
// -----
// invalid: it must have two results
func.func @f(%a: vector<2xf32>) {
  %r = "vector.deinterleave"(%a) : (vector<2xf32>) -> (vector<1xf32>)
  return
}
// -----
// invalid: the last size of its source must be even
func.func @f(%a: vector<f32>) {
  %r:2 = "vector.deinterleave"(%a) : (vector<f32>) -> (vector<f32>, vector<f32>)
  return
}
// -----
// invalid: the last size of its source must be even
func.func @f(%a: vector<3xf32>) {
  %r:2 = "vector.deinterleave"(%a) : (vector<3xf32>) -> (vector<1xf32>, vector<1xf32>)
  return
}
// -----
// invalid: its source must not be scalable
// mlir-opt accepts it
func.func @f(%a: vector<[1]xf32>) {
  %r = "vector.to_elements"(%a) : (vector<[1]xf32>) -> (f32)
  return
}
// -----
// invalid: it must have a result for each lane
func.func @f(%a: vector<2xf32>) {
  %r = "vector.to_elements"(%a) : (vector<2xf32>) -> (f32)
  return
}
// -----
// invalid: its result must be one row of indices or integers
// llvm: 24
func.func @f() {
  %r = "vector.step"() : () -> (vector<2xf32>)
  return
}
// -----
// invalid: its result must be one row of indices or integers
// llvm: 24
func.func @f() {
  %r = "vector.step"() : () -> (vector<2xi4>)
  return
}
// -----
// invalid: its result must be one row of indices or integers
func.func @f() {
  %r = "vector.step"() : () -> (vector<2x2xindex>)
  return
}
// -----
// invalid: its result must not be scalable
func.func @f(%a: f32) {
  %r = "vector.from_elements"(%a) : (f32) -> (vector<[1]xf32>)
  return
}
// -----
// invalid: it must have an element for each lane
func.func @f(%a: f32) {
  %r = "vector.from_elements"(%a) : (f32) -> (vector<2xf32>)
  return
}
// -----
// invalid: its source must have an axis
func.func @f(%a: vector<f32>) {
  %r = "vector.extract_strided_slice"(%a) <{offsets = [], sizes = [], strides = []}> : (vector<f32>) -> (vector<f32>)
  return
}
