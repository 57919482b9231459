func.func @f(%t: tensor<?xi32>, %x: i32, %i: index) -> (tensor<?xi32>, i32) {
  %u = tensor.insert %x into %t[%i] : tensor<?xi32>
  %old = tensor.extract %t[%i] : tensor<?xi32>
  return %u, %old : tensor<?xi32>, i32
}
