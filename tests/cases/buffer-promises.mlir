// case: restrict-destination-is-also-read
// expect: unknown
// reversed: unsupported
// says: as restrict promises
// Once empty tensors are eliminated, after transposes the buffer in place.
func.func @f(%m: memref<2x2xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<2x2xi32> to tensor<2x2xi32>
  %e = tensor.empty() : tensor<2x2xi32>
  %r = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  bufferization.materialize_in_destination %r in writable %m : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}
// after
func.func @f(%m: memref<2x2xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<2x2xi32> to tensor<2x2xi32>
  %e = tensor.empty() : tensor<2x2xi32>
  %r = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  bufferization.materialize_in_destination %r in restrict writable %m : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}

// -----

// case: restrict-destination-is-read-in-a-branch
// expect: unknown
// says: as restrict promises
func.func @f(%m: memref<2x2xi32>, %c: i1) {
  %t = scf.if %c -> tensor<2x2xi32> {
    %u = bufferization.to_tensor %m restrict : memref<2x2xi32> to tensor<2x2xi32>
    scf.yield %u : tensor<2x2xi32>
  } else {
    %k = arith.constant dense<1> : tensor<2x2xi32>
    scf.yield %k : tensor<2x2xi32>
  }
  %e = tensor.empty() : tensor<2x2xi32>
  %r = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  bufferization.materialize_in_destination %r in writable %m : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}
// after
func.func @f(%m: memref<2x2xi32>, %c: i1) {
  %t = scf.if %c -> tensor<2x2xi32> {
    %u = bufferization.to_tensor %m restrict : memref<2x2xi32> to tensor<2x2xi32>
    scf.yield %u : tensor<2x2xi32>
  } else {
    %k = arith.constant dense<1> : tensor<2x2xi32>
    scf.yield %k : tensor<2x2xi32>
  }
  %e = tensor.empty() : tensor<2x2xi32>
  %r = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  bufferization.materialize_in_destination %r in restrict writable %m : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}

// -----

// case: restrict-destination-takes-no-empty-tensor
// expect: proved
func.func @f(%m: memref<2x2xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<2x2xi32> to tensor<2x2xi32>
  %e = bufferization.alloc_tensor() : tensor<2x2xi32>
  %r = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  bufferization.materialize_in_destination %r in writable %m : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}
// after
func.func @f(%m: memref<2x2xi32>) {
  %t = bufferization.to_tensor %m restrict : memref<2x2xi32> to tensor<2x2xi32>
  %e = bufferization.alloc_tensor() : tensor<2x2xi32>
  %r = linalg.transpose ins(%t : tensor<2x2xi32>) outs(%e : tensor<2x2xi32>) permutation = [1, 0]
  bufferization.materialize_in_destination %r in restrict writable %m : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
  return
}

// -----

// case: restrict-destinations-are-apart
// expect: proved
// reversed: proved
func.func @f(%m: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %at = arith.constant 2 : index
  %a = memref.subview %m[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %b = memref.subview %m[%at] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %t in writable %a : (tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  bufferization.materialize_in_destination %t in writable %b : (tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  return
}
// after
func.func @f(%m: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %at = arith.constant 2 : index
  %a = memref.subview %m[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %b = memref.subview %m[%at] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %t in restrict writable %a : (tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  bufferization.materialize_in_destination %t in restrict writable %b : (tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  return
}

// -----

// case: restrict-destinations-overlap
// expect: unknown
// says: as restrict promises
func.func @f(%m: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %at = arith.constant 1 : index
  %a = memref.subview %m[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %b = memref.subview %m[%at] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %t in writable %a : (tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  bufferization.materialize_in_destination %t in writable %b : (tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  return
}
// after
func.func @f(%m: memref<4xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %at = arith.constant 1 : index
  %a = memref.subview %m[%c0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %b = memref.subview %m[%at] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  %e = tensor.empty() : tensor<2xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<2xi32>) -> tensor<2xi32>
  bufferization.materialize_in_destination %t in restrict writable %a : (tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  bufferization.materialize_in_destination %t in restrict writable %b : (tensor<2xi32>, memref<2xi32, strided<[1], offset: ?>>) -> ()
  return
}

// -----

// case: two-restrict-results-in-one-buffer
// expect: unknown
// reversed: unsupported
// says: as restrict promises
// A caller that updates one result in place changes the other.
func.func @f(%x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %a = tensor.splat %x : tensor<2xi32>
  %b = tensor.from_elements %x, %x : tensor<2xi32>
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}
// after
func.func @f(%x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %m = memref.alloc() : memref<2xi32>
  linalg.fill ins(%x : i32) outs(%m : memref<2xi32>)
  %a = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  %b = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  return %a, %b : tensor<2xi32>, tensor<2xi32>
}

// -----

// case: two-restrict-tensors-of-which-one-is-returned
// expect: proved
func.func @f(%m: memref<2xi32>, %i: index) -> (i32, tensor<2xi32>) {
  %a = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  %x = tensor.extract %a[%i] : tensor<2xi32>
  %b = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  return %x, %b : i32, tensor<2xi32>
}

// -----

// case: restrict-result-is-the-argument
// expect: unknown
// says: as restrict promises
// A caller that updates the result in place changes its argument.
func.func @f(%t: tensor<2xi32>) -> tensor<2xi32> {
  return %t : tensor<2xi32>
}
// after
func.func @f(%t: tensor<2xi32>) -> tensor<2xi32> {
  %m = bufferization.to_buffer %t read_only : tensor<2xi32> to memref<2xi32, strided<[?], offset: ?>>
  %u = bufferization.to_tensor %m restrict : memref<2xi32, strided<[?], offset: ?>> to tensor<2xi32>
  return %u : tensor<2xi32>
}

// -----

// case: plain-result-is-the-argument
// expect: proved
// Bufferization leaves this behind, and will not analyze it again.
func.func @f(%t: tensor<2xi32>) -> tensor<2xi32> {
  return %t : tensor<2xi32>
}
// after
func.func @f(%t: tensor<2xi32>) -> tensor<2xi32> {
  %m = bufferization.to_buffer %t read_only : tensor<2xi32> to memref<2xi32, strided<[?], offset: ?>>
  %u = bufferization.to_tensor %m : memref<2xi32, strided<[?], offset: ?>> to tensor<2xi32>
  return %u : tensor<2xi32>
}

// -----

// case: restrict-result-is-an-argument-that-is-given-up
// expect: proved
func.func @f(%t: tensor<2xi32> {bufferization.writable = true}) -> tensor<2xi32> {
  return %t : tensor<2xi32>
}
// after
func.func @f(%t: tensor<2xi32> {bufferization.writable = true}) -> tensor<2xi32> {
  %m = bufferization.to_buffer %t : tensor<2xi32> to memref<2xi32, strided<[?], offset: ?>>
  %u = bufferization.to_tensor %m restrict : memref<2xi32, strided<[?], offset: ?>> to tensor<2xi32>
  return %u : tensor<2xi32>
}

// -----

// case: round-trip-leaves-its-branch-and-is-overwritten
// expect: unsupported
// says: may have been updated in place
func.func @f(%t: tensor<2xi32>, %x: i32, %c: i1) -> (i32, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %r = tensor.extract %t[%c0] : tensor<2xi32>
  %p = tensor.insert %x into %t[%c0] : tensor<2xi32>
  return %r, %p : i32, tensor<2xi32>
}
// after
func.func @f(%t: tensor<2xi32>, %x: i32, %c: i1) -> (i32, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = scf.if %c -> tensor<2xi32> {
    %m = bufferization.to_buffer %t read_only : tensor<2xi32> to memref<2xi32, strided<[?], offset: ?>>
    %u = bufferization.to_tensor %m restrict : memref<2xi32, strided<[?], offset: ?>> to tensor<2xi32>
    scf.yield %u : tensor<2xi32>
  } else {
    %y = tensor.extract %t[%c0] : tensor<2xi32>
    %k = tensor.splat %y : tensor<2xi32>
    scf.yield %k : tensor<2xi32>
  }
  %p = tensor.insert %x into %t[%c0] : tensor<2xi32>
  %r = tensor.extract %v[%c0] : tensor<2xi32>
  return %r, %p : i32, tensor<2xi32>
}

// -----

// case: round-trip-leaves-its-branch-and-is-read-in-time
// expect: proved
func.func @f(%t: tensor<2xi32>, %x: i32, %c: i1) -> (i32, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %r = tensor.extract %t[%c0] : tensor<2xi32>
  %p = tensor.insert %x into %t[%c0] : tensor<2xi32>
  return %r, %p : i32, tensor<2xi32>
}
// after
func.func @f(%t: tensor<2xi32>, %x: i32, %c: i1) -> (i32, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = scf.if %c -> tensor<2xi32> {
    %m = bufferization.to_buffer %t read_only : tensor<2xi32> to memref<2xi32, strided<[?], offset: ?>>
    %u = bufferization.to_tensor %m restrict : memref<2xi32, strided<[?], offset: ?>> to tensor<2xi32>
    scf.yield %u : tensor<2xi32>
  } else {
    %y = tensor.extract %t[%c0] : tensor<2xi32>
    %k = tensor.splat %y : tensor<2xi32>
    scf.yield %k : tensor<2xi32>
  }
  %r = tensor.extract %v[%c0] : tensor<2xi32>
  %p = tensor.insert %x into %t[%c0] : tensor<2xi32>
  return %r, %p : i32, tensor<2xi32>
}

// -----

// case: clone-is-assumed-to-copy
// expect: proved
// says: each bufferization.clone becomes a copy
// Canonicalization drops this clone, and the store then goes to the argument.
func.func @f(%m: memref<2xi32>, %x: i32, %i: index, %j: index) -> i32 {
  %c = memref.alloc() : memref<2xi32>
  memref.copy %m, %c : memref<2xi32> to memref<2xi32>
  memref.store %x, %c[%i] : memref<2xi32>
  %y = memref.load %c[%j] : memref<2xi32>
  memref.dealloc %c : memref<2xi32>
  return %y : i32
}
// after
func.func @f(%m: memref<2xi32>, %x: i32, %i: index, %j: index) -> i32 {
  %c = bufferization.clone %m : memref<2xi32> to memref<2xi32>
  memref.store %x, %c[%i] : memref<2xi32>
  %y = memref.load %c[%j] : memref<2xi32>
  memref.dealloc %c : memref<2xi32>
  return %y : i32
}

// -----

// case: argument-is-assumed-not-to-be-read-only
// expect: proved
// says: not in read-only memory
func.func @f(%m: memref<2xi32>, %i: index, %j: index) -> i32 {
  %y = memref.load %m[%i] : memref<2xi32>
  %z = memref.load %m[%j] : memref<2xi32>
  return %z : i32
}
// after
func.func @f(%m: memref<2xi32>, %i: index, %j: index) -> i32 {
  %y = memref.load %m[%i] : memref<2xi32>
  %z = memref.load %m[%j] : memref<2xi32>
  memref.store %z, %m[%i] : memref<2xi32>
  memref.store %z, %m[%j] : memref<2xi32>
  memref.store %y, %m[%i] : memref<2xi32>
  return %z : i32
}

// -----

// case: callee-with-a-body-gets-an-access-mark
// expect: proved
// says: each bufferization.access holds
// The mark is false, so bufferization leaves out a copy that is needed.
func.func private @g(%t: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %p = tensor.insert %x into %t[%c0] : tensor<2xi32>
  return %p : tensor<2xi32>
}
func.func @f(%t: tensor<2xi32>, %x: i32) -> (i32, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %p = call @g(%t, %x) : (tensor<2xi32>, i32) -> tensor<2xi32>
  %r = tensor.extract %t[%c0] : tensor<2xi32>
  return %r, %p : i32, tensor<2xi32>
}
// after
func.func private @g(%t: tensor<2xi32> {bufferization.access = "read"}, %x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %p = tensor.insert %x into %t[%c0] : tensor<2xi32>
  return %p : tensor<2xi32>
}
func.func @f(%t: tensor<2xi32>, %x: i32) -> (i32, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %p = call @g(%t, %x) : (tensor<2xi32>, i32) -> tensor<2xi32>
  %r = tensor.extract %t[%c0] : tensor<2xi32>
  return %r, %p : i32, tensor<2xi32>
}

// -----

// case: declaration-stops-reading
// expect: unsupported
// reversed: proved
// says: does not read its argument 0
func.func private @g(tensor<2xi32>)
func.func @f(%m: tensor<2xi32>) {
  call @g(%m) : (tensor<2xi32>) -> ()
  return
}
// after
func.func private @g(tensor<2xi32> {bufferization.access = "write"})
func.func @f(%m: tensor<2xi32>) {
  call @g(%m) : (tensor<2xi32>) -> ()
  return
}

// -----

// case: out-parameter-of-another-space
// expect: unsupported
func.func @f(%m: memref<2xi32, 1>) -> memref<2xi32, 1> {
  return %m : memref<2xi32, 1>
}
// after
func.func @f(%m: memref<2xi32, 1>, %o: memref<2xi32, 3>) {
  memref.copy %m, %o : memref<2xi32, 1> to memref<2xi32, 3>
  return
}

// -----

// case: empty-global-may-have-the-address-of-another
// expect: unsupported
// says: an empty global
func.func @f() -> i1 {
  %f = arith.constant false
  return %f : i1
}
// after
memref.global "private" constant @a : memref<0xi32> = dense<>
memref.global "private" constant @b : memref<2xi32> = dense<[1,2]>
func.func @f() -> i1 {
  %a = memref.get_global @a : memref<0xi32>
  %b = memref.get_global @b : memref<2xi32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<0xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<2xi32> -> index
  %e = arith.cmpi eq, %p, %q : index
  return %e : i1
}

// -----

// case: constant-overlaps-itself
// expect: unsupported
// says: lies in its layout
func.func @f(%i: index) -> i32 {
  %c = arith.constant dense<[1,2,3,4]> : tensor<4xi32>
  %x = tensor.extract %c[%i] : tensor<4xi32>
  return %x : i32
}
// after
memref.global "private" constant @b : memref<4xi32, strided<[0]>> = dense<[1,2,3,4]>
func.func @f(%i: index) -> i32 {
  %b = memref.get_global @b : memref<4xi32, strided<[0]>>
  %x = memref.load %b[%i] : memref<4xi32, strided<[0]>>
  return %x : i32
}

// -----

// case: buffer-of-a-tensor-overlaps-itself
// expect: unsupported
// says: cannot hold a tensor
func.func @f(%t: tensor<4xi32>, %i: index) -> i32 {
  %x = tensor.extract %t[%i] : tensor<4xi32>
  return %x : i32
}
// after
func.func @f(%t: tensor<4xi32>, %i: index) -> i32 {
  %b = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32, strided<[0]>>
  %x = memref.load %b[%i] : memref<4xi32, strided<[0]>>
  return %x : i32
}

// -----

// case: tensor-argument-comes-to-overlap-itself
// expect: unsupported
// says: cannot hold a tensor
func.func @f(%t: tensor<4xi32>, %i: index) -> i32 {
  %x = tensor.extract %t[%i] : tensor<4xi32>
  return %x : i32
}
// after
func.func @f(%b: memref<4xi32, strided<[0]>>, %i: index) -> i32 {
  %x = memref.load %b[%i] : memref<4xi32, strided<[0]>>
  return %x : i32
}

// -----

// case: memref-argument-that-overlaps-itself-is-read
// expect: proved
func.func @f(%b: memref<4xi32, strided<[0]>>, %i: index) -> i32 {
  %x = memref.load %b[%i] : memref<4xi32, strided<[0]>>
  return %x : i32
}
// -----
// case: loop-is-told-to-vectorize
// expect: proved
// says: each loop_annotation holds
// LLVM then reorders the sum. From 2^24, adding 64 ones gains 48 instead of 0.
func.func @f(%m: memref<64xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 64 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> f32 {
    %v = memref.load %m[%i] : memref<64xf32>
    %t = arith.addf %s, %v : f32
    scf.yield %t : f32
  }
  return %r : f32
}
// after
#lanes = #llvm.loop_annotation<vectorize = <disable = false, width = 4 : i32>>
func.func @f(%m: memref<64xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 64 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> f32 {
    %v = memref.load %m[%i] : memref<64xf32>
    %t = arith.addf %s, %v : f32
    scf.yield %t : f32
  } {loop_annotation = #lanes}
  return %r : f32
}
// -----
// case: op-in-generic-form-gets-an-unknown-bare-attribute
// expect: proved
// says: each tag holds
// never says: overflowFlags holds
func.func @f(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
// after
func.func @f(%x: i32) -> i32 {
  %r = "arith.addi"(%x, %x) <{overflowFlags = #arith.overflow<none>}> {tag} : (i32, i32) -> i32
  return %r : i32
}
// -----
// case: generic-names-a-library-function
// expect: proved
// says: each library_call holds
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
                  iterator_types = ["parallel"]}
      ins(%a : memref<?xi32>) outs(%b : memref<?xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  }
  return
}
// after
func.func @f(%a: memref<?xi32>, %b: memref<?xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
                  iterator_types = ["parallel"], library_call = "abort"}
      ins(%a : memref<?xi32>) outs(%b : memref<?xi32>) {
  ^bb0(%x: i32, %y: i32):
    linalg.yield %x : i32
  }
  return
}

// -----

// case: call-is-assumed-to-stay-in-its-view
// expect: proved
// says: the rest of its buffer
// A microkernel would reach the second element from the base.
func.func private @kernel(memref<i32>, index)
func.func @f(%x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%a : memref<4xi32>)
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a : memref<4xi32> -> memref<i32>, index, index, index
  call @kernel(%base, %size) : (memref<i32>, index) -> ()
  %v = memref.load %a[%c1] : memref<4xi32>
  return %v : i32
}
// after
func.func private @kernel(memref<i32>, index)
func.func @f(%x: i32) -> i32 {
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%a : memref<4xi32>)
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a : memref<4xi32> -> memref<i32>, index, index, index
  call @kernel(%base, %size) : (memref<i32>, index) -> ()
  return %x : i32
}

// -----

// case: call-on-scalars-has-no-view
// expect: proved
// never says: the rest of its buffer
func.func private @show(i32)
func.func @f(%x: i32) {
  call @show(%x) : (i32) -> ()
  return
}
