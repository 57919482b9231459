// case: load-sinks-below-an-insert
// expect: unsupported
// says: updated in place
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  %u = tensor.insert %one into %t[%c0] : tensor<4xi32>
  return %v, %u : i32, tensor<4xi32>
}
// after
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %u = tensor.insert %one into %t[%c0] : tensor<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v, %u : i32, tensor<4xi32>
}

// -----

// case: load-sinks-below-a-fill-of-the-same-empty
// expect: unsupported
// says: updated in place
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  %u = linalg.fill ins(%one : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  return %v, %u : i32, tensor<4xi32>
}
// after
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %u = linalg.fill ins(%one : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v, %u : i32, tensor<4xi32>
}

// -----

// case: load-sinks-below-an-insert-into-a-slice
// expect: unsupported
// says: updated in place
func.func @f(%x: i32) -> (i32, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  %s = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %u = tensor.insert %one into %s[%c0] : tensor<2xi32>
  return %v, %u : i32, tensor<2xi32>
}
// after
func.func @f(%x: i32) -> (i32, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %s = tensor.extract_slice %t[0] [2] [1] : tensor<4xi32> to tensor<2xi32>
  %u = tensor.insert %one into %s[%c0] : tensor<2xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v, %u : i32, tensor<2xi32>
}

// -----

// case: load-sinks-below-a-vector-write
// expect: unsupported
// says: updated in place
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  %k = arith.constant dense<1> : vector<4xi32>
  %u = vector.transfer_write %k, %t[%c0] : vector<4xi32>, tensor<4xi32>
  return %v, %u : i32, tensor<4xi32>
}
// after
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %k = arith.constant dense<1> : vector<4xi32>
  %u = vector.transfer_write %k, %t[%c0] : vector<4xi32>, tensor<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v, %u : i32, tensor<4xi32>
}

// -----

// case: load-sinks-below-a-masked-write
// expect: unsupported
// says: updated in place
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  %k = arith.constant dense<1> : vector<4xi32>
  %on = arith.constant dense<true> : vector<4xi1>
  %u = vector.mask %on { vector.transfer_write %k, %t[%c0] : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  return %v, %u : i32, tensor<4xi32>
}
// after
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %k = arith.constant dense<1> : vector<4xi32>
  %on = arith.constant dense<true> : vector<4xi1>
  %u = vector.mask %on { vector.transfer_write %k, %t[%c0] : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v, %u : i32, tensor<4xi32>
}

// -----

// case: load-sinks-below-an-elementwise-op
// expect: unsupported
// says: updated in place
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  %u = arith.addi %t, %t : tensor<4xi32>
  return %v, %u : i32, tensor<4xi32>
}
// after
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %u = arith.addi %t, %t : tensor<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v, %u : i32, tensor<4xi32>
}

// -----

// case: load-sinks-below-a-vector-read
// expect: proved
func.func @f(%x: i32) -> (i32, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  %u = vector.transfer_read %t[%c0], %x : tensor<4xi32>, vector<4xi32>
  return %v, %u : i32, vector<4xi32>
}
// after
func.func @f(%x: i32) -> (i32, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %u = vector.transfer_read %t[%c0], %x : tensor<4xi32>, vector<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v, %u : i32, vector<4xi32>
}

// -----

// case: argument-becomes-writable
// expect: proved
// says: argument 0 may be overwritten
func.func @f(%t: tensor<4xi32> {bufferization.writable = false}) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %u = tensor.insert %one into %t[%c0] : tensor<4xi32>
  return %u : tensor<4xi32>
}
// after
func.func @f(%t: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %u = tensor.insert %one into %t[%c0] : tensor<4xi32>
  return %u : tensor<4xi32>
}

// -----

// case: load-sinks-below-a-forall
// expect: unsupported
// says: updated in place
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  %k = arith.constant dense<1> : tensor<1xi32>
  %u = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %k into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  return %v, %u : i32, tensor<4xi32>
}
// after
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %k = arith.constant dense<1> : tensor<1xi32>
  %u = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xi32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %k into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
    }
  }
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v, %u : i32, tensor<4xi32>
}

// -----

// case: load-sinks-below-a-call
// expect: unsupported
// says: updated in place
func.func private @update(tensor<4xi32>)
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  call @update(%t) : (tensor<4xi32>) -> ()
  return %v : i32
}
// after
func.func private @update(tensor<4xi32>)
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  call @update(%t) : (tensor<4xi32>) -> ()
  %v = memref.load %m[%c0] : memref<4xi32>
  return %v : i32
}

// -----

// case: load-sinks-into-a-loop-that-fills
// expect: unsupported
// says: updated in place
func.func @f(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %x) -> i32 {
    %u = linalg.fill ins(%one : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
    %w = tensor.extract %u[%c0] : tensor<4xi32>
    %p = arith.addi %v, %w : i32
    scf.yield %p : i32
  }
  return %r : i32
}
// after
func.func @f(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %x) -> i32 {
    %v = memref.load %m[%c0] : memref<4xi32>
    %u = linalg.fill ins(%one : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
    %w = tensor.extract %u[%c0] : tensor<4xi32>
    %p = arith.addi %v, %w : i32
    scf.yield %p : i32
  }
  return %r : i32
}

// -----

// case: load-precedes-the-insert
// expect: proved
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %v = memref.load %m[%c0] : memref<4xi32>
  %u = tensor.insert %one into %t[%c0] : tensor<4xi32>
  return %v, %u : i32, tensor<4xi32>
}
// after
func.func @f(%x: i32) -> (i32, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %e = tensor.empty() : tensor<4xi32>
  %t = linalg.fill ins(%x : i32) outs(%e : tensor<4xi32>) -> tensor<4xi32>
  %m = bufferization.to_buffer %t read_only : tensor<4xi32> to memref<4xi32>
  %u = tensor.insert %one into %t[%c0] : tensor<4xi32>
  return %x, %u : i32, tensor<4xi32>
}

// -----

// case: materializes-in-a-read-only-buffer
// expect: unsupported
// says: it is not writable
func.func @f(%a: memref<4xi32>, %s: tensor<4xi32>) {
  return
}
// after
func.func @f(%a: memref<4xi32>, %s: tensor<4xi32>) {
  %t = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  %r = bufferization.materialize_in_destination %s in %t : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return
}

// -----

// case: materializes-in-a-cast-of-a-read-only-buffer
// expect: unsupported
// says: it is not writable
func.func @f(%a: memref<4xi32>, %s: tensor<4xi32>) {
  return
}
// after
func.func @f(%a: memref<4xi32>, %s: tensor<4xi32>) {
  %t = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  %d = tensor.cast %t : tensor<4xi32> to tensor<4xi32>
  %r = bufferization.materialize_in_destination %s in %d : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return
}

// -----

// case: materializes-from-a-read-only-buffer
// expect: proved
func.func @f(%a: memref<4xi32>, %s: tensor<4xi32>) -> tensor<4xi32> {
  %t = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  return %t : tensor<4xi32>
}
// after
func.func @f(%a: memref<4xi32>, %s: tensor<4xi32>) -> tensor<4xi32> {
  %t = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  %r = bufferization.materialize_in_destination %t in %s : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

// case: drops-a-write-to-a-writable-tensor
// expect: proved
// says: what is left in the buffer of a writable tensor
func.func @f(%a: memref<4xi32>, %s: tensor<4xi32>) {
  %t = bufferization.to_tensor %a restrict writable : memref<4xi32> to tensor<4xi32>
  %r = bufferization.materialize_in_destination %s in %t : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return
}
// after
func.func @f(%a: memref<4xi32>, %s: tensor<4xi32>) {
  return
}

// -----

// case: tensor-result-becomes-the-memref-result
// expect: proved
// says: while it still needs a tensor result
func.func @f() -> (memref<4xi32>, tensor<4xi32>) {
  %one = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%one : i32) outs(%a : memref<4xi32>)
  %t = arith.constant dense<1> : tensor<4xi32>
  return %a, %t : memref<4xi32>, tensor<4xi32>
}
// after
func.func @f() -> (memref<4xi32>, memref<4xi32>) {
  %one = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%one : i32) outs(%a : memref<4xi32>)
  return %a, %a : memref<4xi32>, memref<4xi32>
}

// -----

// case: tensor-result-borrows-the-memref-result
// expect: proved
// says: while it still needs a tensor result
func.func @f() -> (memref<4xi32>, tensor<4xi32>) {
  %one = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%one : i32) outs(%a : memref<4xi32>)
  %t = arith.constant dense<1> : tensor<4xi32>
  return %a, %t : memref<4xi32>, tensor<4xi32>
}
// after
func.func @f() -> (memref<4xi32>, tensor<4xi32>) {
  %one = arith.constant 1 : i32
  %a = memref.alloc() : memref<4xi32>
  linalg.fill ins(%one : i32) outs(%a : memref<4xi32>)
  %t = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  return %a, %t : memref<4xi32>, tensor<4xi32>
}

// -----

// case: callee-changes-its-layout
// expect: unsupported
// says: its type has changed
func.func private @look(memref<4xi32> {bufferization.access = "read"})
func.func @f(%a: memref<4xi32>) {
  call @look(%a) : (memref<4xi32>) -> ()
  return
}
// after
func.func private @look(memref<4xi32, strided<[?], offset: ?>> {bufferization.access = "read"})
func.func @f(%a: memref<4xi32>) {
  %b = memref.cast %a : memref<4xi32> to memref<4xi32, strided<[?], offset: ?>>
  call @look(%b) : (memref<4xi32, strided<[?], offset: ?>>) -> ()
  return
}

// -----

// case: callee-changes-its-memory-space
// expect: unsupported
// says: its type has changed
func.func private @look(memref<4xi32> {bufferization.access = "read"})
func.func @f(%a: memref<4xi32>) {
  call @look(%a) : (memref<4xi32>) -> ()
  return
}
// after
func.func private @look(memref<4xi32, 1> {bufferization.access = "read"})
func.func @f(%a: memref<4xi32>) {
  %b = memref.memory_space_cast %a : memref<4xi32> to memref<4xi32, 1>
  call @look(%b) : (memref<4xi32, 1>) -> ()
  return
}

// -----

// case: callee-changes-its-memref-for-a-tensor
// expect: unsupported
// says: its type has changed
func.func private @look(memref<4xi32> {bufferization.access = "read"})
func.func @f(%a: memref<4xi32>) {
  call @look(%a) : (memref<4xi32>) -> ()
  return
}
// after
func.func private @look(tensor<4xi32> {bufferization.access = "read"})
func.func @f(%a: memref<4xi32>) {
  %b = bufferization.to_tensor %a restrict : memref<4xi32> to tensor<4xi32>
  call @look(%b) : (tensor<4xi32>) -> ()
  return
}

// -----

// case: callee-is-bufferized
// expect: proved
// says: @look does on buffers what it did on tensors
func.func private @look(tensor<4xi32> {bufferization.access = "read"})
func.func @f(%a: tensor<4xi32>) {
  call @look(%a) : (tensor<4xi32>) -> ()
  return
}
// after
func.func private @look(memref<4xi32> {bufferization.access = "read"})
func.func @f(%a: memref<4xi32>) {
  call @look(%a) : (memref<4xi32>) -> ()
  return
}

// -----

// case: pure-callee-changes-its-tensor-for-a-vector
// expect: unsupported
// says: its type has changed
func.func private @pure(tensor<4xi32>) -> i32 attributes {nosideeffects}
func.func @f() -> i32 {
  %k = arith.constant dense<1> : tensor<4xi32>
  %v = call @pure(%k) : (tensor<4xi32>) -> i32
  return %v : i32
}
// after
func.func private @pure(vector<4xi32>) -> i32 attributes {nosideeffects}
func.func @f() -> i32 {
  %k = arith.constant dense<1> : vector<4xi32>
  %v = call @pure(%k) : (vector<4xi32>) -> i32
  return %v : i32
}
