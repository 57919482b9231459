func.func @copy(%x: tensor<?xi32>, %dest: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : i32
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %mask = vector.create_mask %n : vector<[4]xi1>
  %v = vector.transfer_read %x[%c0], %pad, %mask {in_bounds = [true]} : tensor<?xi32>, vector<[4]xi32>
  %r = vector.transfer_write %v, %dest[%c0], %mask {in_bounds = [true]} : vector<[4]xi32>, tensor<?xi32>
  return %r : tensor<?xi32>
}
