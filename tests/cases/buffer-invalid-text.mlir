// case: op-has-an-unknown-bufferization-attribute
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %a = memref.alloca() {bufferization.foo} : memref<4xi32>
  return
}
// -----
// case: terminator-has-an-unknown-linalg-attribute
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  return {linalg.foo}
}
// -----
// case: function-claims-to-be-a-container
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) attributes {gpu.container_module} {
  return
}
// -----
// case: module-has-an-unknown-bufferization-attribute
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
module attributes {bufferization.foo} {
  func.func @f(%m: memref<4xi32>) {
    return
  }
}
// -----
// case: global-has-an-unknown-bufferization-attribute
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
memref.global "private" constant @g : memref<2xi32> = dense<[1, 2]> {bufferization.foo}
func.func @f(%m: memref<4xi32>) {
  %g = memref.get_global @g : memref<2xi32>
  return
}
// -----
// case: global-has-a-number-for-a-data-layout
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
memref.global "private" constant @g : memref<2xi32> = dense<[1, 2]> {dlti.dl_spec = 1}
func.func @f(%m: memref<4xi32>) {
  %g = memref.get_global @g : memref<2xi32>
  return
}
// -----
// case: unused-global-has-too-many-elements
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
memref.global "private" constant @g : memref<2xi32> = dense<[1, 2, 3]>
func.func @f(%m: memref<4xi32>) {
  return
}
// -----
// case: unused-global-is-a-tensor
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
memref.global @g : tensor<2xi32>
func.func @f(%m: memref<4xi32>) {
  return
}
// -----
// case: unused-declaration-is-public
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @h()
func.func @f(%m: memref<4xi32>) {
  return
}
// -----
// case: function-stands-in-an-execute-region
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
scf.execute_region {
  func.func @f(%m: memref<4xi32>) {
    return
  }
  scf.yield
}
// -----
// case: module-has-a-number-for-a-visibility
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
module attributes {sym_visibility = 1} {
  func.func @f(%m: memref<4xi32>) {
    return
  }
}
// -----
// case: output-shape-differs-in-dead-code
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %no = arith.constant false
  scf.if %no {
    %v = memref.expand_shape %m [[0, 1]] output_shape [2, 7] : memref<4xi32> into memref<2x2xi32>
  }
  return
}
// -----
// case: alignment-needs-more-than-32-bits
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %a = memref.assume_alignment %m, 4294967296 : memref<4xi32>
  return
}
// -----
// case: segments-contradict-the-custom-form
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %a = memref.alloca() {operandSegmentSizes = array<i32: 7>} : memref<4xi32>
  return
}
// -----
// case: in-parallel-has-no-block
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  scf.forall (%i) in (2) {
    "scf.forall.in_parallel"() ({}) : () -> ()
  }
  return
}
// -----
// case: reduce-has-a-region-and-no-operand
// expect: refuted invalid-ir
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c1) to (%c1) step (%c1) {
    scf.reduce {}
  }
  return
}
// -----
// case: op-gets-a-spirv-attribute
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %a = memref.alloca() {spirv.foo} : memref<4xi32>
  return
}
// -----
// case: stack-buffer-is-deallocated-by-hand
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %v = memref.cast %m {bufferization.manual_deallocation} : memref<4xi32> to memref<?xi32>
  return
}
// -----
// case: argument-gets-a-valued-noalias
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32> {llvm.noalias = 1}) {
  return
}
// -----
// case: tag-does-not-fit-its-type
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %a = memref.alloca() {my.tag = [300 : i8]} : memref<4xi32>
  return
}
// -----
// case: tag-has-a-float-among-integers
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %a = memref.alloca() {my.tag = array<i8: 1.0>} : memref<4xi32>
  return
}
// -----
// case: tag-has-too-few-elements
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %a = memref.alloca() {my.tag = dense<[1, 2]> : tensor<3xi32>} : memref<4xi32>
  return
}
// -----
// case: unused-global-has-bad-sparse-elements
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
memref.global @g : memref<1xi32> = sparse<[[0, 0]], [2]>
func.func @f(%m: memref<4xi32>) {
  return
}
// -----
// case: no-inline-has-a-value
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) attributes {no_inline = 1} {
  return
}
// -----
// case: op-stands-outside-the-function
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
memref.dealloc %nothing : memref<4xi32>
func.func @f(%m: memref<4xi32>) {
  return
}
// -----
// case: function-stands-in-an-initializer
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
util.initializer {
  func.func @f(%m: memref<4xi32>) {
    return
  }
  util.return
}
// -----
// case: global-has-the-name-of-the-function
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
memref.global "private" constant @f : memref<2xi32> = dense<[1, 2]>
func.func @f(%m: memref<4xi32>) {
  return
}
// -----
// case: new-function-is-invalid
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func private @h() -> i32 {
  return
}
func.func @f(%m: memref<4xi32>) {
  return
}
// -----
// case: nested-call-lacks-its-dialect
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func private @h() {
  return
}
func.func @f(%m: memref<4xi32>) {
  memref.alloca_scope {
    call @h() : () -> ()
  }
  return
}
// -----
// case: address-space-is-unknown
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %a = memref.alloca() : memref<4xi32, #gpu.address_space<nowhere>>
  return
}
// -----
// case: memory-space-is-a-float
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %a = memref.alloca() : memref<4xi32, 1.5>
  return
}
// -----
// case: identity-layout-has-a-symbol
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %a = memref.alloca() : memref<4xi32, affine_map<(i)[s] -> (i)>>
  return
}
// -----
// case: complex-number-of-indices
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %a = memref.alloca() : memref<4xcomplex<index>>
  return
}
// -----
// case: tensor-has-a-layout
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  %t = tensor.empty() : tensor<4xi32, strided<[1]>>
  return
}
// -----
// case: map-has-a-property
// expect: unsupported
func.func @f(%m: memref<4xi32>) {
  return
}
// after
func.func @f(%m: memref<4xi32>) {
  "linalg.map"(%m) <{operandSegmentSizes = array<i32: 0, 1>}> ({
  ^bb0(%x: i32):
    linalg.yield %x : i32
  }) : (memref<4xi32>) -> ()
  return
}
// -----
// case: unverified-attribute-stays
// expect: proved
func.func @f(%m: memref<4xi32>) attributes {gpu.known_block_size = array<i32: 1, 1, 1>} {
  return
}
// after
func.func @f(%m: memref<4xi32>) attributes {gpu.known_block_size = array<i32: 1, 1, 1>} {
  %a = memref.alloca() {my.tag = 3 : i8} : memref<4xi32, #gpu.address_space<private>>
  return
}
// -----
// case: unverified-attribute-changes
// expect: unsupported
// says: gpu.known_block_size on a function
func.func @f(%m: memref<4xi32>) attributes {gpu.known_block_size = array<i32: 1, 1, 1>} {
  return
}
// after
func.func @f(%m: memref<4xi32>) attributes {gpu.known_block_size = array<i32: 1>} {
  return
}
// -----
// case: global-is-aligned-as-llvm-24-prints-it
// expect: proved
memref.global "private" constant @g : memref<2xi32> = dense<[1, 2]> {alignment = 64}
func.func @f(%m: memref<4xi32>) {
  %g = memref.get_global @g : memref<2xi32>
  return
}
// after
memref.global "private" constant @g : memref<2xi32> = dense<[1, 2]> alignment = 64
func.func @f(%m: memref<4xi32>) {
  %g = memref.get_global @g : memref<2xi32>
  return
}
