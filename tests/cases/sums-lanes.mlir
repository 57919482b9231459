// case: lanes-added-from-zero
// expect: proved
// reversed: proved
// says: adding 0.0
// With no accumulator the sum starts from 0.0, so two lanes of -0.0 give 0.0.
func.func @f(%v: vector<2xf32>) -> f32 {
  %a = vector.extract %v[0] : f32 from vector<2xf32>
  %b = vector.extract %v[1] : f32 from vector<2xf32>
  %r = arith.addf %a, %b : f32
  return %r : f32
}
// after
func.func @f(%v: vector<2xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<2xf32> into f32
  return %r : f32
}

// -----

// case: lanes-added-from-zero-exactly
// expect: refuted value
// reversed: refuted value
// flags: --exact-floats
func.func @f(%v: vector<2xf32>) -> f32 {
  %a = vector.extract %v[0] : f32 from vector<2xf32>
  %b = vector.extract %v[1] : f32 from vector<2xf32>
  %r = arith.addf %a, %b : f32
  return %r : f32
}
// after
func.func @f(%v: vector<2xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<2xf32> into f32
  return %r : f32
}

// -----

// case: zero-accumulator-left-out
// expect: proved
// reversed: proved
// flags: --exact-floats
func.func @f(%v: vector<2xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = vector.reduction <add>, %v, %zero : vector<2xf32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<2xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<2xf32> into f32
  return %r : f32
}

// -----

// case: negative-zero-accumulator-left-out-under-a-mask
// expect: refuted value
// flags: --exact-floats
// With every lane off, the result is the start.
func.func @f(%v: vector<2xf32>, %m: vector<2xi1>) -> f32 {
  %zero = arith.constant -0.0 : f32
  %r = vector.mask %m { vector.reduction <add>, %v, %zero : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %r : f32
}
// after
func.func @f(%v: vector<2xf32>, %m: vector<2xi1>) -> f32 {
  %r = vector.mask %m { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32
  return %r : f32
}

// -----

// case: one-lane-for-its-sum
// expect: proved
// reversed: proved
// says: adding 0.0
func.func @f(%v: vector<1xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<1xf32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<1xf32>) -> f32 {
  %r = vector.extract %v[0] : f32 from vector<1xf32>
  return %r : f32
}

// -----

// case: one-lane-for-its-sum-exactly
// expect: refuted value
// flags: --exact-floats
func.func @f(%v: vector<1xf32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<1xf32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<1xf32>) -> f32 {
  %r = vector.extract %v[0] : f32 from vector<1xf32>
  return %r : f32
}

// -----

// case: one-lane-for-its-product
// expect: proved
// flags: --exact-floats
func.func @f(%v: vector<1xf32>) -> f32 {
  %r = vector.reduction <mul>, %v : vector<1xf32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<1xf32>) -> f32 {
  %r = vector.extract %v[0] : f32 from vector<1xf32>
  return %r : f32
}

// -----

// case: one-lane-for-its-sum-with-one
// expect: refuted value
// reversed: refuted value
func.func @f(%v: vector<1xf32>) -> f32 {
  %one = arith.constant 1.0 : f32
  %r = vector.reduction <add>, %v, %one : vector<1xf32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<1xf32>) -> f32 {
  %r = vector.extract %v[0] : f32 from vector<1xf32>
  return %r : f32
}

// -----

// case: rank-0-for-its-sum
// expect: proved
// says: adding 0.0
func.func @f(%v: vector<f32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<f32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<f32>) -> f32 {
  %r = vector.extract %v[] : f32 from vector<f32>
  return %r : f32
}

// -----

// case: rank-0-for-its-sum-exactly
// expect: refuted value
// flags: --exact-floats
func.func @f(%v: vector<f32>) -> f32 {
  %r = vector.reduction <add>, %v : vector<f32> into f32
  return %r : f32
}
// after
func.func @f(%v: vector<f32>) -> f32 {
  %r = vector.extract %v[] : f32 from vector<f32>
  return %r : f32
}

// -----

// case: axes-are-not-reduced-as-listed
// expect: refuted value
// flags: --exact-floats
// The inner-reduction strategy goes down the columns here, but the op and its default lowering go along the rows.
func.func @f(%v: vector<2x2x1xf32>, %acc: vector<1xf32>) -> vector<1xf32> {
  %r = vector.multi_reduction <add>, %v, %acc [1, 0] : vector<2x2x1xf32> to vector<1xf32>
  return %r : vector<1xf32>
}
// after
func.func @f(%v: vector<2x2x1xf32>, %acc: vector<1xf32>) -> vector<1xf32> {
  %columns = vector.transpose %v, [1, 0, 2] : vector<2x2x1xf32> to vector<2x2x1xf32>
  %r = vector.multi_reduction <add>, %columns, %acc [0, 1] : vector<2x2x1xf32> to vector<1xf32>
  return %r : vector<1xf32>
}
// -----
// case: a-gathered-term-is-named-by-its-offset
// expect: refuted value
// says: %x[%at[1]]
func.func @f(%x: tensor<4xi32>, %at: vector<2xindex>, %a: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant dense<0> : vector<2xi32>
  %on = vector.constant_mask [2] : vector<2xi1>
  %v = vector.gather %x[%c0] [%at], %on, %zero : tensor<4xi32>, vector<2xindex>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  %r = vector.reduction <add>, %v, %a : vector<2xi32> into i32
  return %r : i32
}
// after
func.func @f(%x: tensor<4xi32>, %at: vector<2xindex>, %a: i32) -> i32 {
  %i = vector.extract %at[0] : index from vector<2xindex>
  %e = tensor.extract %x[%i] : tensor<4xi32>
  %once = arith.addi %a, %e : i32
  %r = arith.addi %once, %e : i32
  return %r : i32
}
// -----
// case: lanes-that-trade-places-are-not-called-unspecified
// expect: refuted value
// never says: unspecified
func.func @f(%x: vector<2xi32>, %n: index) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%total = %x) -> vector<2xi32> {
    %swapped = vector.shuffle %total, %total [1, 0] : vector<2xi32>, vector<2xi32>
    %sum = arith.addi %swapped, %x : vector<2xi32>
    scf.yield %sum : vector<2xi32>
  }
  return %r : vector<2xi32>
}
// after
func.func @f(%x: vector<2xi32>, %n: index) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%total = %x) -> vector<2xi32> {
    %sum = arith.addi %total, %x : vector<2xi32>
    scf.yield %sum : vector<2xi32>
  }
  return %r : vector<2xi32>
}
