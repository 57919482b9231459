// case: declaration-is-public
// expect: refuted invalid-ir
func.func private @g(memref<4xi32>)
func.func @f(%m: memref<4xi32>) {
  func.call @g(%m) : (memref<4xi32>) -> ()
  return
}
// after
func.func @g(memref<4xi32>)
func.func @f(%m: memref<4xi32>) {
  func.call @g(%m) : (memref<4xi32>) -> ()
  return
}

// -----

// case: global-has-too-few-elements
// expect: refuted invalid-ir
memref.global @k : memref<4xi32> = uninitialized
func.func @f() {
  %g = memref.get_global @k : memref<4xi32>
  return
}
// after
memref.global @k : memref<4xi32> = dense<[1, 2]>
func.func @f() {
  %g = memref.get_global @k : memref<4xi32>
  return
}

// -----

// case: global-has-an-odd-alignment
// expect: refuted invalid-ir
memref.global @k : memref<4xi32> = uninitialized
func.func @f() {
  %g = memref.get_global @k : memref<4xi32>
  return
}
// after
memref.global @k : memref<4xi32> = uninitialized {alignment = 3}
func.func @f() {
  %g = memref.get_global @k : memref<4xi32>
  return
}

// -----

// case: global-has-an-unknown-visibility
// expect: refuted invalid-ir
memref.global @k : memref<4xi32> = uninitialized
func.func @f() {
  %g = memref.get_global @k : memref<4xi32>
  return
}
// after
memref.global "hidden" @k : memref<4xi32> = uninitialized
func.func @f() {
  %g = memref.get_global @k : memref<4xi32>
  return
}

// -----

// case: global-starts-as-another-type
// expect: refuted invalid-ir
memref.global @k : memref<4xi32> = uninitialized
func.func @f() {
  %g = memref.get_global @k : memref<4xi32>
  return
}
// after
"memref.global"() <{sym_name = "k", type = memref<4xi32>, initial_value = dense<1> : tensor<4xi64>}> : () -> ()
func.func @f() {
  %g = memref.get_global @k : memref<4xi32>
  return
}

// -----

// case: only-after-marks-an-argument-as-read
// expect: unsupported
// says: only after says that @g does not write its argument 0
func.func private @g(memref<4xi32>)
func.func @f(%a: memref<4xi32>) {
  %m = memref.alloc() : memref<4xi32>
  memref.copy %a, %m : memref<4xi32> to memref<4xi32>
  func.call @g(%m) : (memref<4xi32>) -> ()
  return
}
// after
func.func private @g(memref<4xi32> {bufferization.access = "read"})
func.func @f(%m: memref<4xi32>) {
  func.call @g(%m) : (memref<4xi32>) -> ()
  return
}

// -----

// case: global-becomes-constant-beside-a-call
// expect: unsupported
// says: no call writes the global @k
func.func private @h()
memref.global @k : memref<4xi32> = dense<0>
func.func @f() {
  %g = memref.get_global @k : memref<4xi32>
  func.call @h() : () -> ()
  return
}
// after
func.func private @h()
memref.global constant @k : memref<4xi32> = dense<0>
func.func @f() {
  %g = memref.get_global @k : memref<4xi32>
  func.call @h() : () -> ()
  return
}

// -----

// case: counterexample-keeps-the-initial-value-of-a-global
// expect: refuted value
// says: = dense<[1, 2, 3, 4]>
// never says: uninitialized
memref.global @k : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f(%x: i32, %i: index) {
  %g = memref.get_global @k : memref<4xi32>
  memref.store %x, %g[%i] : memref<4xi32>
  return
}
// after
memref.global @k : memref<4xi32> = dense<[1, 2, 3, 4]>
func.func @f(%x: i32, %i: index) {
  %g = memref.get_global @k : memref<4xi32>
  return
}

// -----

// case: global-is-named-as-an-argument
// expect: unknown
memref.global @arg0 : memref<2xi32, strided<[?]>>
func.func @f(%m: memref<2xi32, strided<[?]>>) -> index {
  %g = memref.get_global @arg0 : memref<2xi32, strided<[?]>>
  %x:4 = memref.extract_strided_metadata %m : memref<2xi32, strided<[?]>> -> memref<i32>, index, index, index
  return %x#3 : index
}
// after
memref.global @arg0 : memref<2xi32, strided<[?]>>
func.func @f(%m: memref<2xi32, strided<[?]>>) -> index {
  %g = memref.get_global @arg0 : memref<2xi32, strided<[?]>>
  %x:4 = memref.extract_strided_metadata %g : memref<2xi32, strided<[?]>> -> memref<i32>, index, index, index
  return %x#3 : index
}

// -----

// case: argument-mark-names-no-dialect
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32> {fast}) {
  return
}

// -----

// case: writable-is-a-number
// expect: refuted invalid-ir
func.func @f(%t: tensor<4xi32>) {
  return
}
// after
func.func @f(%t: tensor<4xi32> {bufferization.writable = 3}) {
  return
}

// -----

// case: access-is-of-no-known-kind
// expect: refuted invalid-ir
func.func private @g(memref<4xi32>)
func.func @f(%m: memref<4xi32>) {
  func.call @g(%m) : (memref<4xi32>) -> ()
  return
}
// after
func.func private @g(memref<4xi32> {bufferization.access = "peek"})
func.func @f(%m: memref<4xi32>) {
  func.call @g(%m) : (memref<4xi32>) -> ()
  return
}

// -----

// case: declaration-has-a-writable-argument
// expect: refuted invalid-ir
func.func private @g(memref<4xi32>)
func.func @f(%m: memref<4xi32>) {
  func.call @g(%m) : (memref<4xi32>) -> ()
  return
}
// after
func.func private @g(memref<4xi32> {bufferization.writable = true})
func.func @f(%m: memref<4xi32>) {
  func.call @g(%m) : (memref<4xi32>) -> ()
  return
}

// -----

// case: global-is-also-declared
// expect: unsupported
func.func @f() {
  return
}
// after
memref.global constant @k : memref<4xi32> = dense<0>
memref.global constant @k : memref<4xi32>
func.func @f() {
  %g = memref.get_global @k : memref<4xi32>
  return
}
// -----
// case: global-has-a-region
// expect: refuted invalid-ir
// says: cannot have a region
memref.global @g : memref<i32>
func.func @f() -> i32 {
  %g = memref.get_global @g : memref<i32>
  %r = memref.load %g[] : memref<i32>
  return %r : i32
}
// after
"memref.global"() <{sym_name = "g", type = memref<i32>}> ({}) : () -> ()
func.func @f() -> i32 {
  %g = memref.get_global @g : memref<i32>
  %r = memref.load %g[] : memref<i32>
  return %r : i32
}
