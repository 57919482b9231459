// case: either-zero-in-each-lane
// expect: unknown
// Compiled for x86, the lanes that are off give -0.
func.func @f(%on: vector<4xi1>) -> vector<4xf32> {
  %r = arith.constant dense<0.0> : vector<4xf32>
  return %r : vector<4xf32>
}
// after
func.func @f(%on: vector<4xi1>) -> vector<4xf32> {
  %plus = arith.constant dense<0.0> : vector<4xf32>
  %minus = arith.constant dense<-0.0> : vector<4xf32>
  %a = arith.select %on, %plus, %minus : vector<4xi1>, vector<4xf32>
  %b = arith.select %on, %minus, %plus : vector<4xi1>, vector<4xf32>
  %r = arith.maxnumf %a, %b : vector<4xf32>
  return %r : vector<4xf32>
}
// -----
// case: either-zero-from-a-reduction
// expect: unknown
func.func @f() -> f16 {
  %r = arith.constant -0.0 : f16
  return %r : f16
}
// after
func.func @f() -> f16 {
  %zeros = arith.constant dense<[0.0, -0.0]> : vector<2xf16>
  %r = vector.reduction <minnumf>, %zeros : vector<2xf16> into f16
  return %r : f16
}
// -----
// case: minimumf-orders-the-zeros
// expect: proved
func.func @f() -> f16 {
  %r = arith.constant -0.0 : f16
  return %r : f16
}
// after
func.func @f() -> f16 {
  %zeros = arith.constant dense<[0.0, -0.0]> : vector<2xf16>
  %r = vector.reduction <minimumf>, %zeros : vector<2xf16> into f16
  return %r : f16
}
// -----
// case: sign-of-a-computed-nan
// expect: proved
// says: the bits of a NaN
// Compiled, the sum keeps the sign of its operand, and each lane is -1.
func.func @f() -> vector<4xf32> {
  %r = arith.constant dense<1.0> : vector<4xf32>
  return %r : vector<4xf32>
}
// after
func.func @f() -> vector<4xf32> {
  %nan = arith.constant dense<0xFFC00001> : vector<4xf32>
  %one = arith.constant dense<1.0> : vector<4xf32>
  %sum = arith.addf %nan, %one : vector<4xf32>
  %r = math.copysign %one, %sum : vector<4xf32>
  return %r : vector<4xf32>
}
// -----
// case: bits-of-a-computed-nan
// expect: proved
// says: the bits of a NaN
func.func @f() -> vector<4xi32> {
  %r = arith.constant dense<0x7FC00000> : vector<4xi32>
  return %r : vector<4xi32>
}
// after
func.func @f() -> vector<4xi32> {
  %nan = arith.constant dense<0xFFC00001> : vector<4xf32>
  %one = arith.constant dense<1.0> : vector<4xf32>
  %sum = arith.addf %nan, %one : vector<4xf32>
  %r = arith.bitcast %sum : vector<4xf32> to vector<4xi32>
  return %r : vector<4xi32>
}
// -----
// case: bits-of-a-tensor-of-computed-nans
// expect: proved
// says: the bits of a NaN
func.func @f() -> tensor<4xi32> {
  %nan = arith.constant dense<0x7FC00000> : tensor<4xf32>
  %r = tensor.bitcast %nan : tensor<4xf32> to tensor<4xi32>
  return %r : tensor<4xi32>
}
// after
func.func @f() -> tensor<4xi32> {
  %nan = arith.constant dense<0xFFC00001> : tensor<4xf32>
  %one = arith.constant dense<1.0> : tensor<4xf32>
  %sum = arith.addf %nan, %one : tensor<4xf32>
  %r = tensor.bitcast %sum : tensor<4xf32> to tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
// case: bits-of-an-integer
// expect: proved
// never says: the bits of a NaN
func.func @f() -> vector<4xf32> {
  %r = arith.constant dense<1.0> : vector<4xf32>
  return %r : vector<4xf32>
}
// after
func.func @f() -> vector<4xf32> {
  %bits = arith.constant dense<0x3F800000> : vector<4xi32>
  %r = arith.bitcast %bits : vector<4xi32> to vector<4xf32>
  return %r : vector<4xf32>
}
