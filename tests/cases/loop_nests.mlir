// case: three-coalesced-loops
// expect: proved
func.func @f(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = arith.negf %x : tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
// after
func.func @f(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n0 = tensor.dim %x, %c0 : tensor<?x?x?xf32>
  %n1 = tensor.dim %x, %c1 : tensor<?x?x?xf32>
  %n2 = tensor.dim %x, %c2 : tensor<?x?x?xf32>
  %trips = affine.apply affine_map<()[a, b, c] -> (a * b * c)>()[%n0, %n1, %n2]
  %r = scf.for %k = %c0 to %trips step %c1 iter_args(%held = %x) -> (tensor<?x?x?xf32>) {
    %i:3 = affine.delinearize_index %k into (%n0, %n1, %n2) : index, index, index
    %old = tensor.extract %held[%i#0, %i#1, %i#2] : tensor<?x?x?xf32>
    %new = arith.negf %old : f32
    %next = tensor.insert %new into %held[%i#0, %i#1, %i#2] : tensor<?x?x?xf32>
    scf.yield %next : tensor<?x?x?xf32>
  }
  return %r : tensor<?x?x?xf32>
}
// -----
// case: coalesced-with-swapped-sizes
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = arith.negf %x : tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
// after
func.func @f(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n0 = tensor.dim %x, %c0 : tensor<?x?x?xf32>
  %n1 = tensor.dim %x, %c1 : tensor<?x?x?xf32>
  %n2 = tensor.dim %x, %c2 : tensor<?x?x?xf32>
  %trips = affine.apply affine_map<()[a, b, c] -> (a * b * c)>()[%n0, %n1, %n2]
  %r = scf.for %k = %c0 to %trips step %c1 iter_args(%held = %x) -> (tensor<?x?x?xf32>) {
    %i:3 = affine.delinearize_index %k into (%n0, %n2, %n1) : index, index, index
    %old = tensor.extract %held[%i#0, %i#1, %i#2] : tensor<?x?x?xf32>
    %new = arith.negf %old : f32
    %next = tensor.insert %new into %held[%i#0, %i#1, %i#2] : tensor<?x?x?xf32>
    scf.yield %next : tensor<?x?x?xf32>
  }
  return %r : tensor<?x?x?xf32>
}
// -----
// case: coalesced-without-the-last-row
// expect: refuted value
func.func @f(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = arith.negf %x : tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
// after
func.func @f(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n0 = tensor.dim %x, %c0 : tensor<?x?x?xf32>
  %n1 = tensor.dim %x, %c1 : tensor<?x?x?xf32>
  %n2 = tensor.dim %x, %c2 : tensor<?x?x?xf32>
  %trips = affine.apply affine_map<()[a, b, c] -> ((a * b - 1) * c)>()[%n0, %n1, %n2]
  %r = scf.for %k = %c0 to %trips step %c1 iter_args(%held = %x) -> (tensor<?x?x?xf32>) {
    %i:3 = affine.delinearize_index %k into (%n0, %n1, %n2) : index, index, index
    %old = tensor.extract %held[%i#0, %i#1, %i#2] : tensor<?x?x?xf32>
    %new = arith.negf %old : f32
    %next = tensor.insert %new into %held[%i#0, %i#1, %i#2] : tensor<?x?x?xf32>
    scf.yield %next : tensor<?x?x?xf32>
  }
  return %r : tensor<?x?x?xf32>
}
// -----
// case: coalesced-with-two-negative-bounds
// expect: refuted value
// The nest does not run, but the product of its bounds is positive.
func.func @f(%n: index, %m: index, %d: tensor<1xf32>, %v: f32) -> tensor<1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%outer = %d) -> (tensor<1xf32>) {
    %row = scf.for %j = %c0 to %m step %c1 iter_args(%held = %outer) -> (tensor<1xf32>) {
      %next = tensor.insert %v into %held[%c0] : tensor<1xf32>
      scf.yield %next : tensor<1xf32>
    }
    scf.yield %row : tensor<1xf32>
  }
  return %r : tensor<1xf32>
}
// after
func.func @f(%n: index, %m: index, %d: tensor<1xf32>, %v: f32) -> tensor<1xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %trips = arith.muli %n, %m : index
  %r = scf.for %k = %c0 to %trips step %c1 iter_args(%held = %d) -> (tensor<1xf32>) {
    %i = arith.floordivsi %k, %m : index
    %zero = arith.minsi %i, %c0 : index
    %at = arith.maxsi %zero, %c0 : index
    %next = tensor.insert %v into %held[%at] : tensor<1xf32>
    scf.yield %next : tensor<1xf32>
  }
  return %r : tensor<1xf32>
}
// -----
// case: last-tile-moved-back
// expect: proved
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %four = tensor.extract_slice %x[0] [4] [1] : tensor<?xf32> to tensor<4xf32>
  %r = arith.negf %x : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c4 iter_args(%held = %x) -> (tensor<?xf32>) {
    %at = affine.min affine_map<(i)[n] -> (i, n - 4)>(%i)[%n]
    %old = tensor.extract_slice %x[%at] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %new = arith.negf %old : tensor<4xf32>
    %next = tensor.insert_slice %new into %held[%at] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// -----
// case: every-tile-overlaps
// expect: proved
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %four = tensor.extract_slice %x[0] [4] [1] : tensor<?xf32> to tensor<4xf32>
  %r = arith.negf %x : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c3 iter_args(%held = %x) -> (tensor<?xf32>) {
    %at = affine.min affine_map<(i)[n] -> (i, n - 4)>(%i)[%n]
    %old = tensor.extract_slice %x[%at] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %new = arith.negf %old : tensor<4xf32>
    %next = tensor.insert_slice %new into %held[%at] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// -----
// case: moved-back-tile-negates-twice
// expect: refuted value
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %four = tensor.extract_slice %x[0] [4] [1] : tensor<?xf32> to tensor<4xf32>
  %r = arith.negf %x : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c4 iter_args(%held = %x) -> (tensor<?xf32>) {
    %at = affine.min affine_map<(i)[n] -> (i, n - 4)>(%i)[%n]
    %old = tensor.extract_slice %held[%at] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %new = arith.negf %old : tensor<4xf32>
    %next = tensor.insert_slice %new into %held[%at] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// -----
// case: moved-back-tile-is-skipped
// expect: refuted value
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %four = tensor.extract_slice %x[0] [4] [1] : tensor<?xf32> to tensor<4xf32>
  %r = arith.negf %x : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %less = arith.subi %n, %c1 : index
  %r = scf.for %i = %c0 to %less step %c4 iter_args(%held = %x) -> (tensor<?xf32>) {
    %at = affine.min affine_map<(i)[n] -> (i, n - 4)>(%i)[%n]
    %old = tensor.extract_slice %x[%at] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %new = arith.negf %old : tensor<4xf32>
    %next = tensor.insert_slice %new into %held[%at] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// -----
// case: last-iteration-decides
// expect: proved
func.func @f(%x: tensor<?xf32>, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %v) -> (f32) {
    %next = tensor.extract %x[%i] : tensor<?xf32>
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%x: tensor<?xf32>, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %end = arith.subi %n, %c1 : index
  %runs = arith.cmpi sgt, %n, %c0 : index
  %r = scf.if %runs -> f32 {
    %found = tensor.extract %x[%end] : tensor<?xf32>
    scf.yield %found : f32
  } else {
    scf.yield %v : f32
  }
  return %r : f32
}
// -----
// case: first-iteration-does-not-decide
// expect: refuted value
func.func @f(%x: tensor<?xf32>, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %v) -> (f32) {
    %next = tensor.extract %x[%i] : tensor<?xf32>
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%x: tensor<?xf32>, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %end = arith.subi %n, %c1 : index
  %runs = arith.cmpi sgt, %n, %c0 : index
  %r = scf.if %runs -> f32 {
    %found = tensor.extract %x[%c0] : tensor<?xf32>
    scf.yield %found : f32
  } else {
    scf.yield %v : f32
  }
  return %r : f32
}
// -----
// case: last-writer-sees-the-one-before
// expect: refuted value
// The last iteration is the last to write the scalar, but it reads what an earlier one wrote.
func.func @f(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%latest = %v, %held = %x) -> (f32, tensor<?xf32>) {
    %found = tensor.extract %x[%i] : tensor<?xf32>
    %is_last = affine.apply affine_map<(i)[n] -> (i + 1 - n)>(%i)[%n]
    %ends = arith.cmpi eq, %is_last, %c0 : index
    %new = arith.select %ends, %latest, %found : f32
    %next = tensor.insert %new into %held[%i] : tensor<?xf32>
    scf.yield %found, %next : f32, tensor<?xf32>
  }
  return %r#1 : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?xf32>, %v: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%latest = %v, %held = %x) -> (f32, tensor<?xf32>) {
    %found = tensor.extract %x[%i] : tensor<?xf32>
    %is_last = affine.apply affine_map<(i)[n] -> (i + 1 - n)>(%i)[%n]
    %ends = arith.cmpi eq, %is_last, %c0 : index
    %new = arith.select %ends, %v, %found : f32
    %next = tensor.insert %new into %held[%i] : tensor<?xf32>
    scf.yield %found, %next : f32, tensor<?xf32>
  }
  return %r#1 : tensor<?xf32>
}
// -----
// case: deep-static-nest
// expect: proved
// Each loop is short enough to unroll, and the nest is not.
func.func @f(%x: tensor<33xf32>) -> tensor<33xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %r = scf.for %i = %c0 to %c32 step %c1 iter_args(%a = %x) -> (tensor<33xf32>) {
    %plane = scf.for %j = %c0 to %c32 step %c1 iter_args(%b = %a) -> (tensor<33xf32>) {
      %row = scf.for %k = %c0 to %c32 step %c1 iter_args(%held = %b) -> (tensor<33xf32>) {
        %right = arith.addi %k, %c1 : index
        %old = tensor.extract %held[%k] : tensor<33xf32>
        %new = math.sqrt %old : f32
        %next = tensor.insert %new into %held[%right] : tensor<33xf32>
        scf.yield %next : tensor<33xf32>
      }
      scf.yield %row : tensor<33xf32>
    }
    scf.yield %plane : tensor<33xf32>
  }
  return %r : tensor<33xf32>
}
// -----
// case: a-running-sum-has-no-last-writer
// expect: proved
// never says: reorder
func.func @f(%x: tensor<?xf32>, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %v) -> (f32) {
    %found = tensor.extract %x[%i] : tensor<?xf32>
    %next = arith.addf %held, %found : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// after
func.func @f(%x: tensor<?xf32>, %v: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%held = %v) -> (f32) {
    %found = tensor.extract %x[%i] : tensor<?xf32>
    %next = arith.addf %found, %held : f32
    scf.yield %next : f32
  }
  return %r : f32
}
// -----
// case: a-short-loop-computes-a-size
// expect: proved
func.func @f(%x: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %size = scf.for %i = %c0 to %c3 step %c1 iter_args(%held = %n) -> (index) {
    %next = arith.addi %held, %held : index
    scf.yield %next : index
  }
  %r = tensor.extract_slice %x[0] [%size] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%x: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c8 = arith.constant 8 : index
  %size = arith.muli %n, %c8 : index
  %r = tensor.extract_slice %x[0] [%size] [1] : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// case: coalesced-static-matmul
// expect: proved
func.func @f(%a: tensor<64x64xf32>, %b: tensor<64x64xf32>, %c: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<64x64xf32>, tensor<64x64xf32>) outs(%c : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %r : tensor<64x64xf32>
}
// after
func.func @f(%a: tensor<64x64xf32>, %b: tensor<64x64xf32>, %c: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c262144 = arith.constant 262144 : index
  %r = scf.for %step = %c0 to %c262144 step %c1 iter_args(%held = %c) -> (tensor<64x64xf32>) {
    %i, %j, %k = affine.delinearize_index %step into (64, 64) : index, index, index
    %left = tensor.extract %a[%i, %k] : tensor<64x64xf32>
    %right = tensor.extract %b[%k, %j] : tensor<64x64xf32>
    %old = tensor.extract %held[%i, %j] : tensor<64x64xf32>
    %term = arith.mulf %left, %right : f32
    %new = arith.addf %old, %term : f32
    %next = tensor.insert %new into %held[%i, %j] : tensor<64x64xf32>
    scf.yield %next : tensor<64x64xf32>
  }
  return %r : tensor<64x64xf32>
}
// -----
// case: coalesced-forall
// expect: proved
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
// after
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = scf.forall (%k) in (4) shared_outs(%out = %x) -> (tensor<2x2xf32>) {
    %i, %j = affine.delinearize_index %k into (2, 2) : index, index
    %part = tensor.extract_slice %out[%i, %j] [1, 1] [1, 1] : tensor<2x2xf32> to tensor<1x1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i, %j] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<2x2xf32>
    }
  }
  return %r : tensor<2x2xf32>
}
// -----
// case: coalesced-forall-races
// expect: refuted value
// Both rows of iterations write the first row, even if only what it held.
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  return %x : tensor<2x2xf32>
}
// after
func.func @f(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = scf.forall (%k) in (4) shared_outs(%out = %x) -> (tensor<2x2xf32>) {
    %i, %j = affine.delinearize_index %k into (2, 2) : index, index
    %part = tensor.extract_slice %out[0, %j] [1, 1] [1, 1] : tensor<2x2xf32> to tensor<1x1xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[0, %j] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<2x2xf32>
    }
  }
  return %r : tensor<2x2xf32>
}
// -----
// case: coalesced-with-a-stray-read
// expect: refuted undefined-behavior
func.func @f(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %r = arith.negf %x : tensor<?x?x?xf32>
  return %r : tensor<?x?x?xf32>
}
// after
func.func @f(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n0 = tensor.dim %x, %c0 : tensor<?x?x?xf32>
  %n1 = tensor.dim %x, %c1 : tensor<?x?x?xf32>
  %n2 = tensor.dim %x, %c2 : tensor<?x?x?xf32>
  %trips = affine.apply affine_map<()[a, b, c] -> (a * b * c)>()[%n0, %n1, %n2]
  %r = scf.for %k = %c0 to %trips step %c1 iter_args(%held = %x) -> (tensor<?x?x?xf32>) {
    %i:3 = affine.delinearize_index %k into (%n0, %n1, %n2) : index, index, index
    %old = tensor.extract %held[%i#0, %i#1, %i#2] : tensor<?x?x?xf32>
    %stray = tensor.extract %x[%i#1, %i#0, %i#2] : tensor<?x?x?xf32>
    %new = arith.negf %old : f32
    %next = tensor.insert %new into %held[%i#0, %i#1, %i#2] : tensor<?x?x?xf32>
    scf.yield %next : tensor<?x?x?xf32>
  }
  return %r : tensor<?x?x?xf32>
}
