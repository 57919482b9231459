// case: inlined
// expect: proved
// reversed: proved
func.func private @g(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @g(%x) : (i32) -> i32
  return %r : i32
}
// after
func.func @f(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}

// -----

// case: callee-changed
// expect: refuted value
func.func private @g(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @g(%x) : (i32) -> i32
  return %r : i32
}
// after
func.func private @g(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @g(%x) : (i32) -> i32
  return %r : i32
}

// -----

// case: callee-lost-its-body
// expect: unsupported
func.func private @g(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @g(%x) : (i32) -> i32
  return %r : i32
}
// after
func.func private @g(i32) -> i32
func.func @f(%x: i32) -> i32 {
  %r = call @g(%x) : (i32) -> i32
  return %r : i32
}

// -----

// case: callee-is-not-there
// expect: unsupported
// says: it is not in this module
func.func @f(%x: i32) -> i32 {
  %r = call @g(%x) : (i32) -> i32
  return %r : i32
}

// -----

// case: recursion
// expect: unsupported
// says: it is recursive
func.func @f(%x: i32) -> i32 {
  %r = call @f(%x) : (i32) -> i32
  return %r : i32
}

// -----

// case: call-of-another-type
// expect: refuted invalid-ir
func.func private @g(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
// after
func.func private @g(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @g(%x, %x) : (i32, i32) -> i32
  return %r : i32
}

// -----

// case: callee-returns-its-stack
// expect: refuted undefined-behavior
func.func private @g() -> memref<i32> {
  %t = memref.alloca() : memref<i32>
  return %t : memref<i32>
}
func.func @f() {
  return
}
// after
func.func private @g() -> memref<i32> {
  %t = memref.alloca() : memref<i32>
  return %t : memref<i32>
}
func.func @f() {
  %k1 = arith.constant 1 : i32
  %t = call @g() : () -> memref<i32>
  memref.store %k1, %t[] : memref<i32>
  return
}

// -----

// case: call-dropped
// expect: refuted value
// reversed: refuted value
// says: call 1 to a function without a body is missing in after, but @log(-1) in before
func.func private @log(i32)
func.func @f(%x: i32) {
  func.call @log(%x) : (i32) -> ()
  return
}
// after
func.func private @log(i32)
func.func @f(%x: i32) {
  return
}

// -----

// case: calls-swapped
// expect: refuted value
func.func private @log(i32)
func.func @f(%x: i32, %y: i32) {
  func.call @log(%x) : (i32) -> ()
  func.call @log(%y) : (i32) -> ()
  return
}
// after
func.func private @log(i32)
func.func @f(%x: i32, %y: i32) {
  func.call @log(%y) : (i32) -> ()
  func.call @log(%x) : (i32) -> ()
  return
}

// -----

// case: argument-computed-otherwise
// expect: proved
// says: a function without a body
func.func private @log(i32)
func.func @f(%x: i32) {
  %y = arith.addi %x, %x : i32
  func.call @log(%y) : (i32) -> ()
  return
}
// after
func.func private @log(i32)
func.func @f(%x: i32) {
  %k2 = arith.constant 2 : i32
  %y = arith.muli %x, %k2 : i32
  func.call @log(%y) : (i32) -> ()
  return
}

// -----

// case: results-of-two-calls-differ
// expect: refuted value
func.func private @next() -> i32
func.func @f() -> i32 {
  %a = call @next() : () -> i32
  %b = call @next() : () -> i32
  return %a : i32
}
// after
func.func private @next() -> i32
func.func @f() -> i32 {
  %a = call @next() : () -> i32
  %b = call @next() : () -> i32
  return %b : i32
}

// -----

// case: call-leaves-its-branch
// expect: refuted value
func.func private @log(i32)
func.func @f(%c: i1) {
  %k1 = arith.constant 1 : i32
  scf.if %c {
    func.call @log(%k1) : (i32) -> ()
  }
  return
}
// after
func.func private @log(i32)
func.func @f(%c: i1) {
  %k1 = arith.constant 1 : i32
  func.call @log(%k1) : (i32) -> ()
  return
}

// -----

// case: load-forwarded-past-a-call
// expect: refuted value
func.func private @update(memref<?xi32>)
func.func @f(%m: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  memref.store %k1, %m[%c0] : memref<?xi32>
  call @update(%m) : (memref<?xi32>) -> ()
  %v = memref.load %m[%c0] : memref<?xi32>
  return %v : i32
}
// after
func.func private @update(memref<?xi32>)
func.func @f(%m: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  memref.store %k1, %m[%c0] : memref<?xi32>
  call @update(%m) : (memref<?xi32>) -> ()
  return %k1 : i32
}

// -----

// case: load-forwarded-past-a-reader
// expect: proved
func.func private @look(memref<?xi32> {bufferization.access = "read"})
func.func @f(%m: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  memref.store %k1, %m[%c0] : memref<?xi32>
  call @look(%m) : (memref<?xi32>) -> ()
  %v = memref.load %m[%c0] : memref<?xi32>
  return %v : i32
}
// after
func.func private @look(memref<?xi32> {bufferization.access = "read"})
func.func @f(%m: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  memref.store %k1, %m[%c0] : memref<?xi32>
  call @look(%m) : (memref<?xi32>) -> ()
  return %k1 : i32
}

// -----

// case: store-sinks-past-a-reader
// expect: refuted value
func.func private @look(memref<?xi32> {bufferization.access = "read"})
func.func @f(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  memref.store %k1, %m[%c0] : memref<?xi32>
  call @look(%m) : (memref<?xi32>) -> ()
  return
}
// after
func.func private @look(memref<?xi32> {bufferization.access = "read"})
func.func @f(%m: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %k1 = arith.constant 1 : i32
  call @look(%m) : (memref<?xi32>) -> ()
  memref.store %k1, %m[%c0] : memref<?xi32>
  return
}

// -----

// case: global-forwarded-past-a-call
// expect: refuted value
memref.global @state : memref<i32> = dense<1>
func.func private @log(i32)
func.func @f() -> i32 {
  %k1 = arith.constant 1 : i32
  %g = memref.get_global @state : memref<i32>
  memref.store %k1, %g[] : memref<i32>
  func.call @log(%k1) : (i32) -> ()
  %v = memref.load %g[] : memref<i32>
  return %v : i32
}
// after
memref.global @state : memref<i32> = dense<1>
func.func private @log(i32)
func.func @f() -> i32 {
  %k1 = arith.constant 1 : i32
  %g = memref.get_global @state : memref<i32>
  memref.store %k1, %g[] : memref<i32>
  func.call @log(%k1) : (i32) -> ()
  return %k1 : i32
}

// -----

// case: calls-in-step
// expect: proved
func.func private @update(memref<?xi32>)
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @update(%m) : (memref<?xi32>) -> ()
  }
  return
}
// after
func.func private @update(memref<?xi32>)
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  %zero = arith.subi %n, %n : index
  scf.for %i = %zero to %n step %c1 {
    %same = memref.cast %m : memref<?xi32> to memref<?xi32>
    func.call @update(%same) : (memref<?xi32>) -> ()
  }
  return
}

// -----

// case: calls-in-a-shorter-loop
// expect: refuted value
func.func private @update(memref<?xi32>)
func.func @f(%m: memref<?xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @update(%m) : (memref<?xi32>) -> ()
  }
  return
}
// after
func.func private @update(memref<?xi32>)
func.func @f(%m: memref<?xi32>, %n: index) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    func.call @update(%m) : (memref<?xi32>) -> ()
  }
  return
}

// -----

// case: calls-in-a-parallel-loop
// expect: unsupported
func.func private @log(i32)
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k1 = arith.constant 1 : i32
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    func.call @log(%k1) : (i32) -> ()
  }
  return
}

// -----

// case: one-buffer-passed-twice
// expect: unsupported
func.func private @g(memref<?xi32>, memref<?xi32>)
func.func @f(%m: memref<?xi32>) {
  call @g(%m, %m) : (memref<?xi32>, memref<?xi32>) -> ()
  return
}

// -----

// case: buffer-from-outside
// expect: unsupported
func.func private @g() -> memref<?xi32>
func.func @f() {
  %m = call @g() : () -> memref<?xi32>
  return
}

// -----

// case: pure-util-call-dropped
// expect: proved
util.func private @g(%x: tensor<4xf32>) -> %x attributes {nosideeffects}
util.func @f(%t: tensor<4xf32>) {
  %r = util.call @g(%t) : (tensor<4xf32>) -> %t
  util.return
}
// after
util.func @f(%t: tensor<4xf32>) {
  util.return
}

// -----

// case: call-marked-pure-dropped
// expect: proved
// says: @e, being marked nosideeffects
// reversed: unknown
func.func private @e(i32) -> i32 attributes {nosideeffects}
func.func @f() {
  %k1 = arith.constant 1 : i32
  %r = func.call @e(%k1) : (i32) -> i32
  return
}
// after
func.func private @e(i32) -> i32 attributes {nosideeffects}
func.func @f() {
  return
}
// -----
// case: call-gets-a-range
// expect: proved
// says: each llvm.range holds
// Once lowered, any result but 0 is poison.
func.func private @h(%x: i32) -> i32 {
  return %x : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @h(%x) : (i32) -> i32
  return %r : i32
}
// after
func.func private @h(%x: i32) -> i32 {
  return %x : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @h(%x) {res_attrs = [{llvm.range = #llvm.constant_range<i32, 0, 1>}]} : (i32) -> i32
  return %r : i32
}
// -----
// case: call-in-a-callee-gets-noundef
// expect: proved
// says: each llvm.noundef holds
// never says: my.note holds
func.func private @e(i32)
func.func private @h(%x: i32) {
  call @e(%x) : (i32) -> ()
  return
}
func.func @f(%x: i32) {
  call @h(%x) : (i32) -> ()
  return
}
// after
func.func private @e(i32)
func.func private @h(%x: i32) {
  call @e(%x) {arg_attrs = [{llvm.noundef, my.note}]} : (i32) -> ()
  return
}
func.func @f(%x: i32) {
  call @h(%x) : (i32) -> ()
  return
}
// -----
// case: callee-says-that-it-touches-no-memory
// expect: proved
// says: each memory_effects holds
// never says: no_inline holds
// LLVM then drops the call.
func.func private @h(%m: memref<i32>, %x: i32) {
  memref.store %x, %m[] : memref<i32>
  return
}
func.func @f(%m: memref<i32>, %x: i32) {
  call @h(%m, %x) : (memref<i32>, i32) -> ()
  return
}
// after
func.func private @h(%m: memref<i32>, %x: i32) attributes {no_inline, no_unwind, will_return,
    memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none,
                                          errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  memref.store %x, %m[] : memref<i32>
  return
}
func.func @f(%m: memref<i32>, %x: i32) {
  call @h(%m, %x) : (memref<i32>, i32) -> ()
  return
}
// -----
// case: function-says-that-it-meets-no-nan
// expect: proved
// says: each no_nans_fp_math holds
func.func @f(%x: f32) -> i1 {
  %r = arith.cmpf uno, %x, %x : f32
  return %r : i1
}
// after
func.func @f(%x: f32) -> i1 attributes {no_nans_fp_math = true} {
  %r = arith.cmpf uno, %x, %x : f32
  return %r : i1
}
// -----
// case: call-in-generic-form-says-that-it-meets-no-nan
// expect: proved
// says: each fastmathFlags holds
// never says: callee holds
// LLVM then folds the comparison to false.
func.func private @sqrtf(f32) -> f32
func.func @f(%x: f32) -> i1 {
  %y = call @sqrtf(%x) : (f32) -> f32
  %r = arith.cmpf uno, %y, %y : f32
  return %r : i1
}
// after
func.func private @sqrtf(f32) -> f32
func.func @f(%x: f32) -> i1 {
  %y = "func.call"(%x) <{callee = @sqrtf}> {fastmathFlags = #llvm.fastmath<nnan>} : (f32) -> f32
  %r = arith.cmpf uno, %y, %y : f32
  return %r : i1
}
// -----
// case: function-gets-an-unknown-bare-attribute
// expect: proved
// says: each instrument_function_entry holds
// never says: my.note holds
// never says: sym_name holds
// never says: linkage holds
func.func @f() {
  return
}
// after
"func.func"() <{sym_name = "f", function_type = () -> ()}> ({
  "func.return"() : () -> ()
}) {instrument_function_entry = "mcount", my.note, llvm.linkage = #llvm.linkage<external>} : () -> ()
// -----
// case: callee-may-get-another-body-from-the-linker
// expect: proved
// says: each llvm.linkage holds
func.func private @h(%x: i32) -> i32 {
  return %x : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @h(%x) : (i32) -> i32
  return %r : i32
}
// after
func.func private @h(%x: i32) -> i32 attributes {llvm.linkage = #llvm.linkage<available_externally>} {
  return %x : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @h(%x) : (i32) -> i32
  return %r : i32
}
