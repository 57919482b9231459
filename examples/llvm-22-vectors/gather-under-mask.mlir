// RUN: mlir-opt %s --lower-vector-mask

func.func @f(%x: tensor<4xi32>, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %ones = arith.constant dense<1> : vector<2xi32>
  %none = arith.constant dense<false> : vector<2xi1>
  %some = vector.create_mask %n : vector<2xi1>
  %v = vector.mask %some {
    vector.gather %x[%c0] [%ones], %none, %ones : tensor<4xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  } : vector<2xi1> -> vector<2xi32>
  %first = vector.extract %v[0] : i32 from vector<2xi32>
  return %first : i32
}
