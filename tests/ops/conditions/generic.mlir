// invalid: an indexing map for each operand
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2xf32>
  return
}
// -----
// invalid: each map takes the loops
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2xf32>
  return
}
// -----
// invalid: each loop indexes some axis
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]}
  ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2xf32>
  return
}
// -----
// invalid: each divisor is positive
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv -1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2xf32>
  return
}
// -----
// invalid: the static sizes suit the loops
func.func @f(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<2xf32>) outs(%y : tensor<3xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<3xf32>
  return
}
// -----
// invalid: the static sizes suit the loops
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i - 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2xf32>
  return
}
// -----
// invalid: the static sizes suit the loops
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<2xf32>
  return
}
// -----
// undefined: the operand sizes agree
func.func @f() {
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %c3 = arith.constant 3 : index
  %d3 = tensor.empty(%c3) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%d2 : tensor<?xf32>) outs(%d3 : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<?xf32>
  return
}
// -----
// undefined: indexed in bounds
func.func @f() {
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%d2 : tensor<?xf32>) outs(%d2 : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<?xf32>
  return
}
// -----
// undefined: indexed in bounds
func.func @f() {
  %c1 = arith.constant 1 : index
  %d1 = tensor.empty(%c1) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv -1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%d1 : tensor<?xf32>) outs(%d1 : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<?xf32>
  return
}
// -----
// invalid: its results have its inits' types
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    linalg.yield %a : f32
  } -> tensor<3xf32>
  return
}
// -----
// invalid: its region takes the right types
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%a: f32, %b: i8):
    linalg.yield %a : f32
  } -> tensor<2xf32>
  return
}
// -----
// invalid: directly in the body of a linalg op
func.func @f() {
  %r = linalg.index 0 : index
  return
}
// -----
// invalid: its loop exists
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %i = linalg.index 1 : index
    linalg.yield %a : f32
  } -> tensor<2xf32>
  return
}
// -----
// invalid: its loop exists
func.func @f(%x: tensor<2xf32>, %y: tensor<2xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%x : tensor<2xf32>) outs(%y : tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %i = linalg.index -1 : index
    linalg.yield %a : f32
  } -> tensor<2xf32>
  return
}
// -----
// undefined: not by 0
func.func @f() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %d2 = tensor.empty(%c2) : tensor<?xf32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
  ins(%d2 : tensor<?xf32>) outs(%d2 : tensor<?xf32>) {
  ^bb0(%a: f32, %b: f32):
    %i = linalg.index 0 : index
    %q = arith.divsi %c1, %i : index
    linalg.yield %a : f32
  } -> tensor<?xf32>
  return
}
