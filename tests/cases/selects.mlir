// case: select-is-a-branch
// expect: proved
// reversed: proved
// On a scalar condition the two tensors may differ in size.
func.func @f(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = scf.if %c -> tensor<?xf32> {
    scf.yield %x : tensor<?xf32>
  } else {
    scf.yield %y : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
// after
func.func @f(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = arith.select %c, %x, %y : tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// case: select-spread-over-elements
// expect: refuted undefined-behavior
// reversed: proved
// A tensor of conditions needs operands of one shape.
func.func @f(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %r = arith.select %c, %x, %y : tensor<?xf32>
  return %r : tensor<?xf32>
}
// after
func.func @f(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %all = tensor.splat %c[%n] : tensor<?xi1>
  %r = arith.select %all, %x, %y : tensor<?xi1>, tensor<?xf32>
  return %r : tensor<?xf32>
}
// -----
// case: unspecified-condition-decides-a-size
// expect: refuted undefined-behavior
func.func @f(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
// after
func.func @f(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %p = ub.poison : i1
  %s = arith.select %p, %x, %y : tensor<?xf32>
  return %x : tensor<?xf32>
}
// -----
// case: unspecified-condition-decides-elements
// expect: refuted value
// reversed: proved
func.func @f(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
// after
func.func @f(%c: i1, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %p = ub.poison : i1
  %r = arith.select %p, %x, %x : tensor<?xf32>
  return %r : tensor<?xf32>
}
