// case: a-vector-covers-a-size-that-is-assumed-small
// expect: proved
// flags: --assume 'x_0 <= 4'
// says: x_0 <= 4
func.func @f(%x: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %r = tensor.insert_slice %x into %d[0] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : i32
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %m = vector.create_mask %n : vector<4xi1>
  %v = vector.transfer_read %x[%c0], %pad : tensor<?xi32>, vector<4xi32>
  %r = vector.transfer_write %v, %d[%c0], %m : vector<4xi32>, tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// case: one-element-more-is-too-many
// expect: refuted value
// flags: --assume 'x_0 <= 5'
// says: x_0 <= 5
// says: at [4]
func.func @f(%x: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %r = tensor.insert_slice %x into %d[0] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : i32
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %m = vector.create_mask %n : vector<4xi1>
  %v = vector.transfer_read %x[%c0], %pad : tensor<?xi32>, vector<4xi32>
  %r = vector.transfer_write %v, %d[%c0], %m : vector<4xi32>, tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// case: an-assumption-may-name-vscale
// expect: proved
// flags: --assume 'x_0 <= 4 * vscale'
func.func @f(%x: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %r = tensor.insert_slice %x into %d[0] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : i32
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %m = vector.create_mask %n : vector<[4]xi1>
  %v = vector.transfer_read %x[%c0], %pad : tensor<?xi32>, vector<[4]xi32>
  %r = vector.transfer_write %v, %d[%c0], %m : vector<[4]xi32>, tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// case: a-counterexample-has-the-assumed-vscale
// expect: refuted value
// flags: --assume 'vscale == 3'
// says: "vscale": 3
// says: at [12]
func.func @f(%x: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %r = tensor.insert_slice %x into %d[0] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : i32
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %m = vector.create_mask %n : vector<[4]xi1>
  %v = vector.transfer_read %x[%c0], %pad : tensor<?xi32>, vector<[4]xi32>
  %r = vector.transfer_write %v, %d[%c0], %m : vector<[4]xi32>, tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// case: one-impossible-assumption
// expect: vacuous
// flags: --assume 'x_0 < 0'
// says: is never met
// never says: those before it
func.func @f(%x: tensor<?xi32>) -> tensor<?xi32> {
  return %x : tensor<?xi32>
}

// -----
// case: contradictory-assumptions
// expect: vacuous
// flags: --assume 'x_0 <= 4' --assume 'x_0 mod 8 == 6'
// says: x_0 mod 8 == 6 is never met
func.func @f(%x: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %r = tensor.insert_slice %x into %d[0] [%n] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
// after
func.func @f(%x: tensor<?xi32>, %d: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : i32
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %m = vector.create_mask %n : vector<4xi1>
  %v = vector.transfer_read %x[%c0], %pad : tensor<?xi32>, vector<4xi32>
  %r = vector.transfer_write %v, %d[%c0], %m : vector<4xi32>, tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----
// case: a-memref-has-sizes-too
// expect: proved
// flags: --assume 'x_0 == 3'
func.func @f(%x: memref<?xi32>) -> index {
  %c0 = arith.constant 0 : index
  %n = memref.dim %x, %c0 : memref<?xi32>
  return %n : index
}
// after
func.func @f(%x: memref<?xi32>) -> index {
  %n = arith.constant 3 : index
  return %n : index
}

// -----
// case: a-float-less-itself-if-finite
// expect: proved
// flags: --assume-finite
// says: every float input is finite
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.subf %x, %x : f32
  return %r : f32
}
// after
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.constant 0.0 : f32
  return %r : f32
}

// -----
// case: a-float-less-itself-only-if-finite
// expect: refuted value
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.subf %x, %x : f32
  return %r : f32
}
// after
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.constant 0.0 : f32
  return %r : f32
}

// -----
// case: a-float-equals-itself-if-finite
// expect: proved
// flags: --assume-finite
// says: every float input is finite
func.func @f(%x: f32, %y: f32) -> i1 {
  %r = arith.cmpf oeq, %x, %x : f32
  return %r : i1
}
// after
func.func @f(%x: f32, %y: f32) -> i1 {
  %r = arith.constant true
  return %r : i1
}

// -----
// case: a-float-equals-itself-only-if-finite
// expect: refuted value
func.func @f(%x: f32, %y: f32) -> i1 {
  %r = arith.cmpf oeq, %x, %x : f32
  return %r : i1
}
// after
func.func @f(%x: f32, %y: f32) -> i1 {
  %r = arith.constant true
  return %r : i1
}

// -----
// case: two-floats-are-ordered-if-finite
// expect: proved
// flags: --assume-finite
// says: every float input is finite
func.func @f(%x: f32, %y: f32) -> i1 {
  %r = arith.cmpf uno, %x, %y : f32
  return %r : i1
}
// after
func.func @f(%x: f32, %y: f32) -> i1 {
  %r = arith.constant false
  return %r : i1
}

// -----
// case: two-floats-are-ordered-only-if-finite
// expect: refuted value
func.func @f(%x: f32, %y: f32) -> i1 {
  %r = arith.cmpf uno, %x, %y : f32
  return %r : i1
}
// after
func.func @f(%x: f32, %y: f32) -> i1 {
  %r = arith.constant false
  return %r : i1
}

// -----
// case: the-lowest-finite-float-loses-a-maximum-if-finite
// expect: proved
// flags: --assume-finite
// says: every float input is finite
func.func @f(%x: f32, %y: f32) -> f32 {
  %low = arith.constant 0xFF7FFFFF : f32
  %r = arith.maxnumf %x, %low : f32
  return %r : f32
}
// after
func.func @f(%x: f32, %y: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %r = arith.mulf %x, %one : f32
  return %r : f32
}

// -----
// case: the-lowest-finite-float-loses-a-maximum-only-if-finite
// expect: refuted value
func.func @f(%x: f32, %y: f32) -> f32 {
  %low = arith.constant 0xFF7FFFFF : f32
  %r = arith.maxnumf %x, %low : f32
  return %r : f32
}
// after
func.func @f(%x: f32, %y: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %r = arith.mulf %x, %one : f32
  return %r : f32
}

// -----
// case: a-finite-float-times-zero-keeps-its-sign
// expect: refuted value
// flags: --assume-finite
func.func @f(%x: f32, %y: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = arith.mulf %x, %zero : f32
  return %r : f32
}
// after
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.constant 0.0 : f32
  return %r : f32
}

// -----
// case: a-product-of-finite-floats-need-not-be-finite
// expect: refuted value
// flags: --assume-finite
func.func @f(%x: f32, %y: f32) -> f32 {
  %big = arith.constant 3.0e38 : f32
  %p = arith.mulf %x, %big : f32
  %r = arith.subf %p, %p : f32
  return %r : f32
}
// after
func.func @f(%x: f32, %y: f32) -> f32 {
  %r = arith.constant 0.0 : f32
  return %r : f32
}

// -----
// case: the-highest-finite-float-wins-a-maximum
// expect: refuted value
// flags: --assume-finite
func.func @f(%x: f32, %y: f32) -> f32 {
  %high = arith.constant 0x7F7FFFFF : f32
  %r = arith.maxnumf %x, %high : f32
  return %r : f32
}
// after
func.func @f(%x: f32, %y: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %r = arith.mulf %x, %one : f32
  return %r : f32
}

// -----
// case: zero-padding-replaces-a-mask-if-the-other-factor-is-finite
// expect: proved
// flags: --assume-finite
func.func @f(%x: tensor<?xf32>, %w: vector<4xf32>, %acc: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %v = vector.transfer_read %x[%c0], %zero : tensor<?xf32>, vector<4xf32>
  %p = arith.mulf %v, %w : vector<4xf32>
  %m = vector.create_mask %n : vector<4xi1>
  %r = vector.mask %m { vector.reduction <add>, %p, %acc : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r : f32
}
// after
func.func @f(%x: tensor<?xf32>, %w: vector<4xf32>, %acc: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %v = vector.transfer_read %x[%c0], %zero : tensor<?xf32>, vector<4xf32>
  %p = arith.mulf %v, %w : vector<4xf32>
  %r = vector.reduction <add>, %p, %acc : vector<4xf32> into f32
  return %r : f32
}

// -----
// case: dispatch-argument-is-assumed
// expect: proved
// flags: --assume 'm == 0'
func.func @f(%binding: !stream.binding, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %m, %out[] : memref<index>
  return
}
// after
func.func @f(%binding: !stream.binding, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %c0, %out[] : memref<index>
  return
}

// -----
// case: dispatch-argument-beside-the-assumed-one
// expect: refuted value
// flags: --assume 'n == 0'
func.func @f(%binding: !stream.binding, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %m, %out[] : memref<index>
  return
}
// after
func.func @f(%binding: !stream.binding, %n: index, %m: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %c0, %out[] : memref<index>
  return
}

// -----
// case: dispatch-argument-that-becomes-an-index-is-signed
// expect: proved
// flags: --assume 'n == -1'
func.func @f(%binding: !stream.binding, %n: i32) {
  %c0 = arith.constant 0 : index
  %wide = arith.index_castui %n : i32 to index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %wide, %out[] : memref<index>
  return
}
// after
func.func @f(%binding: !stream.binding, %n: i32) {
  %c0 = arith.constant 0 : index
  %known = arith.constant 4294967295 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %known, %out[] : memref<index>
  return
}

// -----
// case: high-half-of-a-dispatch-index-is-assumed
// expect: proved
// flags: --assume 'high == 5'
func.func @f(%binding: !stream.binding, %low: i32, %high: i32) {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : i64
  %l = arith.extui %low : i32 to i64
  %h = arith.extui %high : i32 to i64
  %shifted = arith.shli %h, %c32 : i64
  %joined = arith.ori %l, %shifted : i64
  %wide = arith.index_castui %joined : i64 to index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<i32>
  memref.store %high, %out[] : memref<i32>
  return
}
// after
func.func @f(%binding: !stream.binding, %low: i32, %high: i32) {
  %c0 = arith.constant 0 : index
  %known = arith.constant 5 : i32
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<i32>
  memref.store %known, %out[] : memref<i32>
  return
}

// -----
// case: low-half-of-a-dispatch-index-is-assumed
// expect: refuted value
// flags: --assume 'low == 5'
func.func @f(%binding: !stream.binding, %low: i32, %high: i32) {
  %c0 = arith.constant 0 : index
  %c32 = arith.constant 32 : i64
  %l = arith.extui %low : i32 to i64
  %h = arith.extui %high : i32 to i64
  %shifted = arith.shli %h, %c32 : i64
  %joined = arith.ori %l, %shifted : i64
  %wide = arith.index_castui %joined : i64 to index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<i32>
  memref.store %high, %out[] : memref<i32>
  return
}
// after
func.func @f(%binding: !stream.binding, %low: i32, %high: i32) {
  %c0 = arith.constant 0 : index
  %known = arith.constant 5 : i32
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<i32>
  memref.store %known, %out[] : memref<i32>
  return
}

// -----
// case: size-of-a-dispatch-tensor-is-assumed
// expect: proved
// flags: --assume 'x_0 == 3'
func.func @f(%x: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>, %binding: !stream.binding, %n: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %all = iree_tensor_ext.dispatch.tensor.load %x, offsets = [0], sizes = [%n], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>{%n} -> tensor<?xi32>
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
func.func @f(%x: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>, %binding: !stream.binding, %n: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %all = iree_tensor_ext.dispatch.tensor.load %x, offsets = [0], sizes = [%n], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>{%n} -> tensor<?xi32>
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %c3, %out[] : memref<index>
  return
}

// -----
// case: size-of-a-dispatch-tensor-is-assumed-too-loosely
// expect: refuted value
// flags: --assume 'x_0 <= 3'
func.func @f(%x: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>, %binding: !stream.binding, %n: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %all = iree_tensor_ext.dispatch.tensor.load %x, offsets = [0], sizes = [%n], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>{%n} -> tensor<?xi32>
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
func.func @f(%x: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>, %binding: !stream.binding, %n: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %all = iree_tensor_ext.dispatch.tensor.load %x, offsets = [0], sizes = [%n], strides = [1] : !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>{%n} -> tensor<?xi32>
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %c3, %out[] : memref<index>
  return
}

// -----
// case: size-of-an-unused-dispatch-tensor-is-assumed
// expect: unsupported
// flags: --assume 'x_0 == 0'
// says: which before does not use
func.func @f(%binding: !stream.binding, %x: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>, %n: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %n, %out[] : memref<index>
  return
}
// after
func.func @f(%binding: !stream.binding, %x: !iree_tensor_ext.dispatch.tensor<readonly:tensor<?xi32>>, %n: index) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<index>
  memref.store %c0, %out[] : memref<index>
  return
}

// -----
// case: stale-out-parameter-is-not-assumed-finite
// expect: refuted value
// flags: --assume-finite
func.func @f(%x: memref<f32>) -> memref<f32> {
  %r = memref.alloc() : memref<f32>
  %zero = arith.constant 0.0 : f32
  memref.store %zero, %r[] : memref<f32>
  return %r : memref<f32>
}
// after
func.func @f(%x: memref<f32>, %out: memref<f32>) {
  %stale = memref.load %out[] : memref<f32>
  %zero = arith.subf %stale, %stale : f32
  memref.store %zero, %out[] : memref<f32>
  return
}

// -----
// case: memref-argument-beside-an-out-parameter-is-finite
// expect: proved
// flags: --assume-finite
func.func @f(%x: memref<f32>) -> memref<f32> {
  %r = memref.alloc() : memref<f32>
  %zero = arith.constant 0.0 : f32
  memref.store %zero, %r[] : memref<f32>
  return %r : memref<f32>
}
// after
func.func @f(%x: memref<f32>, %out: memref<f32>) {
  %given = memref.load %x[] : memref<f32>
  %zero = arith.subf %given, %given : f32
  memref.store %zero, %out[] : memref<f32>
  return
}

// -----
// case: global-is-not-assumed-finite
// expect: refuted value
// flags: --assume-finite
memref.global "private" @greatest : memref<f32> = dense<0xFF800000>
func.func @f() -> f32 {
  %g = memref.get_global @greatest : memref<f32>
  %held = memref.load %g[] : memref<f32>
  %r = arith.subf %held, %held : f32
  return %r : f32
}
// after
memref.global "private" @greatest : memref<f32> = dense<0xFF800000>
func.func @f() -> f32 {
  %g = memref.get_global @greatest : memref<f32>
  %held = memref.load %g[] : memref<f32>
  %r = arith.constant 0.0 : f32
  return %r : f32
}

// -----
// case: write-only-binding-is-not-assumed-finite
// expect: refuted value
// flags: --assume-finite
func.func @f(%binding: !stream.binding) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<f32>>
  %zero = arith.constant dense<0.0> : tensor<f32>
  iree_tensor_ext.dispatch.tensor.store %zero, %out, offsets = [], sizes = [], strides = [] : tensor<f32> -> !iree_tensor_ext.dispatch.tensor<writeonly:tensor<f32>>
  return
}
// after
func.func @f(%binding: !stream.binding) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<f32>
  %held = memref.load %out[] : memref<f32>
  %zero = arith.subf %held, %held : f32
  memref.store %zero, %out[] : memref<f32>
  return
}

// -----
// case: read-write-binding-is-finite
// expect: proved
// flags: --assume-finite
func.func @f(%binding: !stream.binding) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<f32>>
  %zero = arith.constant dense<0.0> : tensor<f32>
  iree_tensor_ext.dispatch.tensor.store %zero, %out, offsets = [], sizes = [], strides = [] : tensor<f32> -> !iree_tensor_ext.dispatch.tensor<readwrite:tensor<f32>>
  return
}
// after
func.func @f(%binding: !stream.binding) {
  %c0 = arith.constant 0 : index
  %out = stream.binding.subspan %binding[%c0] : !stream.binding -> memref<f32>
  %held = memref.load %out[] : memref<f32>
  %zero = arith.subf %held, %held : f32
  memref.store %zero, %out[] : memref<f32>
  return
}
