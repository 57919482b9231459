// Ops that LLVM 16 and all later releases spell alike.
!matrix = tensor<?x6xf32>
#same = affine_map<(i, j) -> (i, j)>
#traits = {
  indexing_maps = [#same, affine_map<(i, j) -> ()>, #same, affine_map<(i, j) -> (i)>],
  iterator_types = ["parallel", "reduction"],
  doc = "a copy and a sum"
}

func.func @creation(%n: index, %x: f32) -> (!matrix, tensor<2xf32>, f32, index) {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty(%n) : !matrix
  %splat = tensor.splat %x : tensor<2xf32>
  %listed = tensor.from_elements %x, %x : tensor<2xf32>
  %none = tensor.from_elements : tensor<0x4xf32>
  %made = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    %e = tensor.extract %listed[%j] : tensor<2xf32>
    tensor.yield %e : f32
  } {my.note} : !matrix
  %put = tensor.insert %x into %splat[%c0] : tensor<2xf32>
  %size = tensor.dim {my.note = 1} %made, %c0 : !matrix
  %rank = tensor.rank %made : !matrix
  return %made, %put, %x, %size : !matrix, tensor<2xf32>, f32, index
}

func.func @layout(%a: !matrix, %n: index, %x: f32) -> !matrix {
  %slice = tensor.extract_slice %a[%n, 5] [1, 3] [1, -2] : !matrix to tensor<3xf32>
  %back = tensor.insert_slice %slice into %a[0, %n] [1, 3] [%n, 1] : tensor<3xf32> into !matrix
  %padded = tensor.pad %back nofold low[%n, 1] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : !matrix to tensor<?x9xf32>
  %flat = tensor.collapse_shape %padded [[0, 1]] : tensor<?x9xf32> into tensor<?xf32>
  %cast = tensor.cast %flat : tensor<?xf32> to tensor<18xf32>
  func.return %back : !matrix
}

func.func @structured(%a: !matrix, %t: tensor<6x?xf32>, %v: tensor<?xf32>, %b: tensor<?xi8>, %x: f32) {
  %filled = linalg.fill ins(%x : f32) outs(%a : !matrix) -> !matrix
  %signed = linalg.copy ins(%b : tensor<?xi8>) outs(%v : tensor<?xf32>) -> tensor<?xf32>
  %unsigned = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%b : tensor<?xi8>)
    outs(%v : tensor<?xf32>) -> tensor<?xf32>
  %turned = linalg.transpose ins(%a : !matrix) outs(%t : tensor<6x?xf32>) permutation = [1, 0] {my.note}
  %spread = linalg.broadcast ins(%v : tensor<?xf32>) outs(%a : !matrix) dimensions = [1]
  %both:2 = linalg.generic #traits ins(%a, %x : !matrix, f32) outs(%a, %v : !matrix, tensor<?xf32>)
      attrs = {my.note = "}"} {
  ^bb0(%in: f32, %scalar: f32, %out: f32, %total: f32):
    %j = linalg.index 1 : index
    %sum = arith.addf %in, %total : f32
    linalg.yield %scalar, %sum : f32, f32
  } -> (!matrix, tensor<?xf32>)
  %mapped = linalg.map { arith.subf } ins(%both#0, %a : !matrix, !matrix) outs(%a : !matrix)
  %reduced = linalg.reduce { arith.subf {fastmath = #arith.fastmath<nnan>} } ins(%a : !matrix)
    outs(%both#1 : tensor<?xf32>) dimensions = [1]
  %last = linalg.reduce ins(%a : !matrix) outs(%v : tensor<?xf32>) dimensions = [1] (%in: f32, %out: f32) {
    linalg.yield %x : f32
  }
  return
}

func.func @arithmetic(%i: i32, %x: f32, %t: tensor<?xf32>, %n: index) {
  %0 = arith.cmpi ule, %i, %i : i32
  %1 = arith.cmpf une, %t, %t : tensor<?xf32>
  %2 = arith.select %1, %t, %t : tensor<?xi1>, tensor<?xf32>
  %3 = arith.select %0, %t, %t : tensor<?xf32>
  %4 = arith.mulf %x, %x fastmath<nnan, ninf> : f32
  %5 = math.fma %x, %x, %x fastmath<fast> : f32
  %6 = arith.index_castui %i : i32 to index
  %7 = affine.apply affine_map<(d)[s, t] -> (d * s + t floordiv s - 3)>(%n)[%6, %n]
  %8 = affine.min affine_map<(d) -> (4, -d + 7)>(%7)
  %9 = affine.max affine_map<()[s] -> (s mod 3, s ceildiv 2)>()[%8]
  %10:2 = affine.delinearize_index %9 into (%n, %n) : index, index
  %low, %high = arith.mulsi_extended %i, %i : i32
  %sum, %carry = arith.addui_extended %i, %i : i32, i1
  %11 = math.fpowi %x, %i : f32, i32
  %z = complex.create %x, %x : complex<f32>
  %12 = complex.mul %z, %z : complex<f32>
  %13 = complex.im %12 : complex<f32>
  return
}

func.func @control(%a: !matrix, %n: index, %c: i1) -> !matrix {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%carried = %a, %count = %n) -> (!matrix, index) {
    %chosen = scf.if %c -> !matrix {
      scf.yield %carried : !matrix
    } else {
      scf.yield %a : !matrix
    }
    scf.yield %chosen, %i : !matrix, index
  } {my.note}
  scf.for %i = %n to %n step %n {
    scf.if %c {
    }
  }
  return %r#0 : !matrix
}

func.func @gather(%a: tensor<4x4xf32>, %at: tensor<3x2xindex>, %shape: tensor<1xindex>) {
  %0 = tensor.gather %a[%at] gather_dims([0, 1]) : (tensor<4x4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  %1 = tensor.scatter %0 into %a[%at] scatter_dims([0, 1]) unique
    : (tensor<3xf32>, tensor<4x4xf32>, tensor<3x2xindex>) -> tensor<4x4xf32>
  %2 = tensor.reshape %1(%shape) : (tensor<4x4xf32>, tensor<1xindex>) -> tensor<?xf32>
  return
}
