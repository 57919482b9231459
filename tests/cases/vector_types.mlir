// case: arithmetic-on-scalable-vectors-commutes
// expect: proved
func.func @f(%a: vector<2x[4]xi32>, %b: vector<2x[4]xi32>) -> vector<2x[4]xi32> {
  %one = arith.constant dense<1> : vector<2x[4]xi32>
  %0 = arith.addi %a, %b : vector<2x[4]xi32>
  %1 = arith.muli %0, %one : vector<2x[4]xi32>
  return %1 : vector<2x[4]xi32>
}
// after
func.func @f(%a: vector<2x[4]xi32>, %b: vector<2x[4]xi32>) -> vector<2x[4]xi32> {
  %0 = arith.addi %b, %a : vector<2x[4]xi32>
  return %0 : vector<2x[4]xi32>
}

// -----
// case: vscale-is-positive
// expect: proved
func.func @f() -> i1 {
  %c0 = arith.constant 0 : index
  %v = vector.vscale
  %0 = arith.cmpi sgt, %v, %c0 : index
  return %0 : i1
}
// after
func.func @f() -> i1 {
  %0 = arith.constant true
  return %0 : i1
}

// -----
// case: vscale-need-not-be-1-even-if-only-after-asks-for-it
// expect: refuted value
func.func @f(%a: vector<4xf32>) -> index {
  %c1 = arith.constant 1 : index
  return %c1 : index
}
// after
func.func @f(%a: vector<4xf32>) -> index {
  %v = vector.vscale
  return %v : index
}

// -----
// case: a-tensor-op-on-a-vector
// expect: refuted invalid-ir
func.func @f(%a: vector<4xf32>) -> index {
  %c4 = arith.constant 4 : index
  return %c4 : index
}
// after
func.func @f(%a: vector<4xf32>) -> index {
  %c0 = arith.constant 0 : index
  %0 = "tensor.dim"(%a, %c0) : (vector<4xf32>, index) -> index
  return %0 : index
}

// -----
// case: select-on-scalable-vectors-with-its-arms-exchanged
// expect: refuted value
func.func @f(%m: vector<[2]xi1>, %a: vector<[2]xf32>, %b: vector<[2]xf32>) -> vector<[2]xf32> {
  %0 = arith.select %m, %a, %b : vector<[2]xi1>, vector<[2]xf32>
  return %0 : vector<[2]xf32>
}
// after
func.func @f(%m: vector<[2]xi1>, %a: vector<[2]xf32>, %b: vector<[2]xf32>) -> vector<[2]xf32> {
  %0 = arith.select %m, %b, %a : vector<[2]xi1>, vector<[2]xf32>
  return %0 : vector<[2]xf32>
}
