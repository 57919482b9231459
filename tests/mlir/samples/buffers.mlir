// The ops on buffers, and calls, as LLVM 22 spells them.

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global @counter : memref<i32> = uninitialized
func.func private @outside(memref<?xf32> {bufferization.access = "read"}, index) -> f32

func.func private @twice(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}

func.func @memory(%m: memref<?x4xf32, 1>, %n: index, %x: f32) -> (f32, index, i1) {
  %heap = memref.alloc(%n) : memref<?x4xf32>
  %stack = memref.alloca() : memref<f32>
  memref.store %x, %stack[] : memref<f32>
  memref.copy %m, %heap : memref<?x4xf32, 1> to memref<?x4xf32>
  %size = memref.dim %heap, %n : memref<?x4xf32>
  %rank = memref.rank %heap : memref<?x4xf32>
  %r = memref.alloca_scope -> (f32) {
    %v = memref.load %heap[%size, %rank] : memref<?x4xf32>
    memref.alloca_scope.return %v : f32
  }
  %p = memref.extract_aligned_pointer_as_index %heap : memref<?x4xf32> -> index
  %q = memref.extract_aligned_pointer_as_index %stack : memref<f32> -> index
  %same = arith.cmpi eq, %p, %q : index
  cf.assert %same, "a \22quoted\22 message"
  memref.dealloc %heap : memref<?x4xf32>
  return %r, %size, %same : f32, index, i1
}

func.func @symbols(%m: memref<?xf32>, %i: index) -> f32 {
  %table = memref.get_global @table : memref<2x2xi32>
  %counter = memref.get_global @counter : memref<i32>
  %v = memref.load %table[%i, %i] : memref<2x2xi32>
  %w = call @twice(%v) : (i32) -> i32
  memref.store %w, %counter[] : memref<i32>
  %r = func.call @outside(%m, %i) : (memref<?xf32>, index) -> f32
  return %r : f32
}

func.func @views(%m: memref<?x8xf32>, %bytes: memref<64xi8>, %i: index) {
  %aligned = memref.assume_alignment %m, 16 : memref<?x8xf32>
  %row = memref.subview %aligned[%i, 2] [1, 3] [1, 2] : memref<?x8xf32> to memref<3xf32, strided<[2], offset: ?>>
  %split = memref.expand_shape %m [[0], [1, 2]] output_shape [%i, 2, 4] : memref<?x8xf32> into memref<?x2x4xf32>
  %flat = memref.collapse_shape %split [[0, 1, 2]] : memref<?x2x4xf32> into memref<?xf32>
  %any = memref.cast %flat : memref<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %far = memref.memory_space_cast %flat : memref<?xf32> to memref<?xf32, 3>
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<?x8xf32> to memref<8x?xf32, strided<[1, 8]>>
  %typed = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?x2xf32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %any : memref<?xf32, strided<[?], offset: ?>> -> memref<f32>, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [1] : memref<f32> to memref<?xf32, strided<[1], offset: ?>>
  return
}

func.func @bufferization(%t: tensor<?xf32> {bufferization.writable = false}, %m: memref<?xf32>, %c: i1) -> i1 {
  %b = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  %copy = bufferization.clone %b : memref<?xf32> to memref<?xf32>
  %u = bufferization.to_tensor %copy restrict writable : memref<?xf32> to tensor<?xf32>
  bufferization.materialize_in_destination %u in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  %owned = bufferization.dealloc (%copy : memref<?xf32>) if (%c) retain (%m : memref<?xf32>)
  return %owned : i1
}

func.func @structured(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%b : memref<?x?xf32>)
  linalg.matmul ins(%a, %a : memref<?x?xf32>, memref<?x?xf32>) outs(%b : memref<?x?xf32>)
  return
}

func.func @vectors(%m: memref<?x?xf32>, %i: index, %mask: vector<4xi1>) {
  %v = vector.load %m[%i, %i] : memref<?x?xf32>, vector<4xf32>
  vector.store %v, %m[%i, %i] : memref<?x?xf32>, vector<4xf32>
  %w = vector.maskedload %m[%i, %i], %mask, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i, %i], %mask, %w : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
  vector.transfer_write %w, %m[%i, %i] : vector<4xf32>, memref<?x?xf32>
  return
}

func.func @affine(%m: memref<?x?xf32>, %n: index, %x: f32) -> (f32, f32) {
  %sum = affine.for %i = max affine_map<()[s0] -> (0, s0 - 8)>()[%n] to %n step 2 iter_args(%acc = %x) -> (f32) {
    %v = affine.load %m[%i, symbol(%n) - 1] : memref<?x?xf32>
    %w = affine.if affine_set<(d0)[s0] : (d0 - 2 >= 0, s0 - 4 == 0)>(%i)[%n] -> (f32) {
      affine.yield %v : f32
    } else {
      affine.yield %acc : f32
    }
    affine.yield %w : f32
  }
  %total = affine.parallel (%i, %j) = (0, 1) to (min(4, symbol(%n)), 9) step (1, 2) reduce ("addf") -> (f32) {
    affine.store %x, %m[%i, %j * 2] : memref<?x?xf32>
    affine.yield %x : f32
  }
  return %sum, %total : f32, f32
}

func.func @parallel(%m: memref<?xi32>, %n: index, %x: i32) -> i32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.forall (%i) in (%n) {
    memref.store %x, %m[%i] : memref<?xi32>
  }
  %r = scf.parallel (%i) = (%zero) to (%n) step (%one) init (%x) -> i32 {
    %v = memref.load %m[%i] : memref<?xi32>
    scf.reduce(%v : i32) {
    ^bb0(%a: i32, %b: i32):
      %c = arith.maxsi %a, %b : i32
      scf.reduce.return %c : i32
    }
  }
  return %r : i32
}
