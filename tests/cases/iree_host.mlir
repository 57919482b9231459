// case: abi-wrapper
// expect: proved
// says: each buffer view holds a tensor
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
// after
func.func @f(%view: !hal.buffer_view) -> !hal.buffer_view {
  %n = hal.buffer_view.dim<%view : !hal.buffer_view>[0] : index
  %x = hal.tensor.import %view "x" : !hal.buffer_view -> tensor<?xf32>{%n}
  %y = hal.tensor.export %x "y" : tensor<?xf32>{%n} -> !hal.buffer_view
  return %y : !hal.buffer_view
}
// -----
// case: export-with-another-size
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
// after
func.func @f(%view: !hal.buffer_view) -> !hal.buffer_view {
  %n = hal.buffer_view.dim<%view : !hal.buffer_view>[0] : index
  %x = hal.tensor.import %view "x" : !hal.buffer_view -> tensor<?xf32>{%n}
  %c1 = arith.constant 1 : index
  %y = hal.tensor.export %x "y" : tensor<?xf32>{%c1} -> !hal.buffer_view
  return %y : !hal.buffer_view
}
// -----
// case: import-as-another-type
// expect: unsupported
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
// after
func.func @f(%view: !hal.buffer_view) -> !hal.buffer_view {
  %n = hal.buffer_view.dim<%view : !hal.buffer_view>[0] : index
  %x = hal.tensor.import %view "x" : !hal.buffer_view -> tensor<?xi32>{%n}
  %y = hal.tensor.export %x "y" : tensor<?xi32>{%n} -> !hal.buffer_view
  return %y : !hal.buffer_view
}
// -----
// case: assumed-bound-is-used
// expect: proved
// reversed: refuted undefined-behavior
func.func @f(%n: index) -> index {
  %k = util.assume.int %n<umin = 0, umax = 8> : index
  %c = arith.constant 8 : index
  %r = arith.minsi %k, %c : index
  return %r : index
}
// after
func.func @f(%n: index) -> index {
  %k = util.assume.int %n<umax = 9> : index
  %r = arith.maxsi %k, %k : index
  return %r : index
}
// -----
// case: assumed-least-value
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%n: index) -> index {
  %k = util.assume.int %n<umin = 1, umax = 8> : index
  %r = arith.maxsi %k, %k : index
  return %r : index
}
// after
func.func @f(%n: index) -> index {
  %k = util.assume.int %n<umin = 2, umax = 8> : index
  %r = arith.maxsi %k, %k : index
  return %r : index
}
// -----
// case: assumed-multiple
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%n: index) -> index {
  %k = util.assume.int %n<udiv = 4> : index
  %r = arith.maxsi %k, %k : index
  return %r : index
}
// after
func.func @f(%n: index) -> index {
  %k = util.assume.int %n<udiv = 8> : index
  %r = arith.maxsi %k, %k : index
  return %r : index
}
// -----
// case: assumptions-are-unsigned
// expect: refuted value
func.func @f(%n: i8) -> i8 {
  %k = util.assume.int %n<umin = 1> : i8
  %c = arith.constant 1 : i8
  %r = arith.maxsi %k, %c : i8
  return %r : i8
}
// after
func.func @f(%n: i8) -> i8 {
  %k = util.assume.int %n<umin = 1> : i8
  %r = arith.maxsi %k, %k : i8
  return %r : i8
}
// -----
// case: one-of-several-assumptions-holds
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%n: index) -> index {
  %k = util.assume.int %n[<umax = 2>, <udiv = 16>] : index
  %r = arith.maxsi %k, %k : index
  return %r : index
}
// after
func.func @f(%n: index) -> index {
  %k = util.assume.int %n<umax = 2> : index
  %r = arith.maxsi %k, %k : index
  return %r : index
}
// -----
// case: reshape-there-and-back
// expect: proved
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %x : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %wide = flow.tensor.reshape %x : tensor<?x?xf32>{%m, %n} -> tensor<1x?x1x?xf32>{%m, %n}
  %r = flow.tensor.reshape %wide : tensor<1x?x1x?xf32>{%m, %n} -> tensor<?x?xf32>{%m, %n}
  return %r : tensor<?x?xf32>
}
// -----
// case: reshape-swaps-sizes
// expect: refuted shape
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %x : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %r = flow.tensor.reshape %x : tensor<?x?xf32>{%m, %n} -> tensor<?x?xf32>{%n, %m}
  return %r : tensor<?x?xf32>
}
// -----
// case: reshape-flattens
// expect: proved
func.func @f(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %all = arith.muli %m, %n : index
  %r = flow.tensor.reshape %x : tensor<?x?xf32>{%m, %n} -> tensor<?xf32>{%all}
  return %r : tensor<?xf32>
}
// -----
// case: reshape-loses-elements
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %r = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %r = flow.tensor.reshape %x : tensor<?x?xf32>{%m, %n} -> tensor<?xf32>{%m}
  return %r : tensor<?xf32>
}
// -----
// case: slice-of-whole-rows
// expect: proved
func.func @f(%x: tensor<?x?xf32>) -> tensor<2x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %r = tensor.extract_slice %x[1, 0] [2, %n] [1, 1] : tensor<?x?xf32> to tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<2x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %c2 = arith.constant 2 : index
  %r = flow.tensor.slice %x[%c1, %c0 for %c2, %n] : tensor<?x?xf32>{%m, %n} -> tensor<2x?xf32>{%n}
  return %r : tensor<2x?xf32>
}
// -----
// case: slice-that-is-not-contiguous
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?x?xf32>) -> tensor<2x1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %r = tensor.extract_slice %x[0, 0] [2, 1] [1, 1] : tensor<?x?xf32> to tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<2x1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %c2 = arith.constant 2 : index
  %r = flow.tensor.slice %x[%c0, %c0 for %c2, %c1] : tensor<?x?xf32>{%m, %n} -> tensor<2x1xf32>
  return %r : tensor<2x1xf32>
}
// -----
// case: update-that-is-not-contiguous
// expect: refuted undefined-behavior
// reversed: proved
func.func @f(%x: tensor<?x?xf32>, %y: tensor<2x1xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %r = tensor.insert_slice %y into %x[0, 0] [2, 1] [1, 1] : tensor<2x1xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>, %y: tensor<2x1xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %r = flow.tensor.update %y, %x[%c0, %c0] : tensor<2x1xf32> -> %x as tensor<?x?xf32>{%m, %n}
  return %r : tensor<?x?xf32>
}
// -----
// case: elements-and-barriers
// expect: proved
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %v = tensor.extract %x[%c1, %c0] : tensor<?x?xf32>
  %r = tensor.insert %v into %x[%c0, %c1] : tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %y = flow.tensor.clone %x : tensor<?x?xf32>{%m, %n}
  %z = util.optimization_barrier %y : tensor<?x?xf32>
  %v = flow.tensor.load %z[%c1, %c0] : tensor<?x?xf32>{%m, %n}
  %r = flow.tensor.store %v, %x[%c0, %c1] : tensor<?x?xf32>{%m, %n}
  return %r : tensor<?x?xf32>
}
// -----
// case: encoding-there-and-back
// expect: proved
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %x : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %e = iree_encoding.set_encoding %x : tensor<?x?xf32> -> tensor<?x?xf32, #iree_encoding.testing<>>
  %r = iree_encoding.unset_encoding %e : tensor<?x?xf32, #iree_encoding.testing<>> -> tensor<?x?xf32>{%m, %n}
  return %r : tensor<?x?xf32>
}
// -----
// case: unset-encoding-with-other-sizes
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %x : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %e = iree_encoding.set_encoding %x : tensor<?x?xf32> -> tensor<?x?xf32, #iree_encoding.testing<>>
  %r = iree_encoding.unset_encoding %e : tensor<?x?xf32, #iree_encoding.testing<>> -> tensor<?x?xf32>{%n, %m}
  return %r : tensor<?x?xf32>
}
// -----
// case: constant-global
// expect: proved
util.global private @g = dense<[1, 2]> : tensor<2xi32>
func.func @f() -> tensor<2xi32> {
  %r = util.global.load @g : tensor<2xi32>
  return %r : tensor<2xi32>
}
// after
func.func @f() -> tensor<2xi32> {
  %r = flow.tensor.constant dense<[1, 2]> : tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
// case: mutable-global
// expect: unsupported
util.global private mutable @g = dense<[1, 2]> : tensor<2xi32>
func.func @f() -> tensor<2xi32> {
  %r = util.global.load @g : tensor<2xi32>
  return %r : tensor<2xi32>
}
// after
func.func @f() -> tensor<2xi32> {
  %r = flow.tensor.constant dense<[1, 2]> : tensor<2xi32>
  return %r : tensor<2xi32>
}
// -----
// case: region-with-another-size
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %x : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %r = flow.dispatch.region -> (tensor<?x?xf32>{%m, %m}) {
    flow.return %x : tensor<?x?xf32>
  }
  return %r : tensor<?x?xf32>
}
// -----
// case: region-with-its-own-count
// expect: unsupported
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  return %x : tensor<?x?xf32>
}
// after
func.func @f(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %x, %c0 : tensor<?x?xf32>
  %n = tensor.dim %x, %c1 : tensor<?x?xf32>
  %r = flow.dispatch.region -> (tensor<?x?xf32>{%m, %n}) {
    flow.return %x : tensor<?x?xf32>
  } count() -> (index, index, index) {
    flow.return %c0, %c0, %c0 : index, index, index
  }
  return %r : tensor<?x?xf32>
}
// -----
// case: workgroups
// expect: proved
func.func @f(%x: tensor<?xf32>, %other: index) -> tensor<?xf32> {
  %r = arith.negf %x : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?xf32>, %other: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = flow.dispatch.workgroups[%n](%x, %n) : (tensor<?xf32>{%n}, index) -> tensor<?xf32>{%n} =
      (%a: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>, %size: index, %b: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>) {
    %k = iree_tensor_ext.dispatch.workload.ordinal %size, 0 : index
    %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [%k], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%k} -> tensor<?xf32>
    %w = arith.negf %v : tensor<?xf32>
    iree_tensor_ext.dispatch.tensor.store %w, %b, offsets = [0], sizes = [%k], strides = [1] : tensor<?xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%k}
    flow.return
  }
  return %r : tensor<?xf32>
}
// -----
// case: workgroups-in-place
// expect: proved
func.func @f(%x: tensor<?xf32>, %other: index) -> tensor<?xf32> {
  %r = arith.negf %x : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?xf32>, %other: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = flow.dispatch.workgroups[%n](%x, %n) : (tensor<?xf32>{%n}, index) -> %x{%n} =
      (%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>, %size: index) {
    %k = iree_tensor_ext.dispatch.workload.ordinal %size, 0 : index
    %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [%k], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>{%k} -> tensor<?xf32>
    %w = arith.negf %v : tensor<?xf32>
    iree_tensor_ext.dispatch.tensor.store %w, %a, offsets = [0], sizes = [%k], strides = [1] : tensor<?xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>{%k}
    flow.return
  }
  return %r : tensor<?xf32>
}
// -----
// case: workgroups-with-another-workload
// expect: refuted undefined-behavior
// says: workload
func.func @f(%x: tensor<?xf32>, %other: index) -> tensor<?xf32> {
  %r = arith.negf %x : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?xf32>, %other: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = flow.dispatch.workgroups[%other](%x, %n) : (tensor<?xf32>{%n}, index) -> tensor<?xf32>{%n} =
      (%a: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>, %size: index, %b: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>) {
    %k = iree_tensor_ext.dispatch.workload.ordinal %size, 0 : index
    %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [%k], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xf32>>{%k} -> tensor<?xf32>
    %w = arith.negf %v : tensor<?xf32>
    iree_tensor_ext.dispatch.tensor.store %w, %b, offsets = [0], sizes = [%k], strides = [1] : tensor<?xf32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>{%k}
    flow.return
  }
  return %r : tensor<?xf32>
}
// -----
// case: workgroups-write-an-argument
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?xf32>, %other: index) -> tensor<?xf32> {
  %r = arith.negf %x : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?xf32>, %other: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = flow.dispatch.workgroups[%n](%x, %n) : (tensor<?xf32>{%n}, index) -> tensor<?xf32>{%n} =
      (%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>, %size: index, %b: !iree_tensor_ext.dispatch.tensor<writeonly:tensor<?xf32>>) {
    %k = iree_tensor_ext.dispatch.workload.ordinal %size, 0 : index
    %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [%k], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>{%k} -> tensor<?xf32>
    %w = arith.negf %v : tensor<?xf32>
    iree_tensor_ext.dispatch.tensor.store %w, %a, offsets = [0], sizes = [%k], strides = [1] : tensor<?xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>{%k}
    flow.return
  }
  return %r : tensor<?xf32>
}
// -----
// case: dispatch-of-an-executable
// expect: proved
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = arith.negf %x : tensor<4xf32>
  return %r : tensor<4xf32>
}
// after
flow.executable private @kernels {
  flow.executable.export public @negate as("entry")
  builtin.module {
    func.func @negate(%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
      %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>> -> tensor<4xf32>
      %w = arith.negf %v : tensor<4xf32>
      iree_tensor_ext.dispatch.tensor.store %w, %a, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>
      return
    }
  }
}
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = flow.dispatch @kernels::@entry(%x) : (tensor<4xf32>) -> %x
  return %r : tensor<4xf32>
}
// -----
// case: dispatch-of-a-wrong-executable
// expect: refuted value
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = arith.negf %x : tensor<4xf32>
  return %r : tensor<4xf32>
}
// after
flow.executable private @kernels {
  flow.executable.export public @negate as("entry")
  builtin.module {
    func.func @negate(%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
      %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>> -> tensor<4xf32>
      %w = math.absf %v : tensor<4xf32>
      iree_tensor_ext.dispatch.tensor.store %w, %a, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>
      return
    }
  }
}
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = flow.dispatch @kernels::@entry(%x) : (tensor<4xf32>) -> %x
  return %r : tensor<4xf32>
}
// -----
// case: export-with-its-own-count
// expect: unsupported
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = arith.negf %x : tensor<4xf32>
  return %r : tensor<4xf32>
}
// after
flow.executable private @kernels {
  flow.executable.export public @negate as("entry") workgroups() -> (index, index, index) {
    %c0 = arith.constant 0 : index
    flow.return %c0, %c0, %c0 : index, index, index
  }
  builtin.module {
    func.func @negate(%a: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>) {
      %v = iree_tensor_ext.dispatch.tensor.load %a, offsets = [0], sizes = [4], strides = [1] : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>> -> tensor<4xf32>
      %w = arith.negf %v : tensor<4xf32>
      iree_tensor_ext.dispatch.tensor.store %w, %a, offsets = [0], sizes = [4], strides = [1] : tensor<4xf32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<4xf32>>
      return
    }
  }
}
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = flow.dispatch @kernels::@entry(%x) : (tensor<4xf32>) -> %x
  return %r : tensor<4xf32>
}
// -----
// case: initializer-overwrites-a-constant
// expect: unsupported
// reversed: unsupported
util.global private @g = 1 : i32
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}
// after
util.global private @g = 1 : i32
util.initializer {
  %two = arith.constant 2 : i32
  util.global.store %two, @g : i32
  util.return
}
func.func @f() -> i32 {
  %r = util.global.load @g : i32
  return %r : i32
}
