// packed.mlir, after mlir-opt-22 has tiled its three packs and its mmt4d by 1 in each outer loop.
#map = affine_map<()[s0] -> (s0 ceildiv 8)>
#map1 = affine_map<()[s0] -> (s0 ceildiv 4)>
#map2 = affine_map<()[s0] -> (s0 ceildiv 2)>
#map3 = affine_map<(d0) -> (d0 * 8)>
#map4 = affine_map<(d0)[s0] -> (d0 * -8 + s0, 8)>
#map5 = affine_map<(d0) -> (d0 * 2)>
#map6 = affine_map<(d0)[s0] -> (d0 * -2 + s0, 2)>
#map7 = affine_map<(d0) -> (d0 * 4)>
#map8 = affine_map<(d0)[s0] -> (d0 * -4 + s0, 4)>
module {
  func.func @matmul(%arg0: tensor<?x?xf32>, %arg1: tensor<?x?xf32>, %arg2: tensor<?x?xf32>) -> tensor<?x?xf32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %cst = arith.constant 0.000000e+00 : f32
    %dim = tensor.dim %arg0, %c0 : tensor<?x?xf32>
    %dim_0 = tensor.dim %arg0, %c1 : tensor<?x?xf32>
    %dim_1 = tensor.dim %arg1, %c1 : tensor<?x?xf32>
    %0 = affine.apply #map()[%dim]
    %1 = affine.apply #map1()[%dim_1]
    %2 = affine.apply #map2()[%dim_0]
    %3 = tensor.empty(%0, %2) : tensor<?x?x8x2xf32>
    %4 = tensor.empty(%1, %2) : tensor<?x?x4x2xf32>
    %5 = tensor.empty(%0, %1) : tensor<?x?x8x4xf32>
    %6 = scf.for %arg3 = %c0 to %0 step %c1 iter_args(%arg4 = %3) -> (tensor<?x?x8x2xf32>) {
      %10 = scf.for %arg5 = %c0 to %2 step %c1 iter_args(%arg6 = %arg4) -> (tensor<?x?x8x2xf32>) {
        %11 = affine.apply #map3(%arg3)
        %12 = affine.min #map4(%arg3)[%dim]
        %13 = affine.apply #map5(%arg5)
        %14 = affine.min #map6(%arg5)[%dim_0]
        %extracted_slice = tensor.extract_slice %arg0[%11, %13] [%12, %14] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
        %extracted_slice_5 = tensor.extract_slice %arg6[%arg3, %arg5, 0, 0] [1, 1, 8, 2] [1, 1, 1, 1] : tensor<?x?x8x2xf32> to tensor<1x1x8x2xf32>
        %pack = linalg.pack %extracted_slice padding_value(%cst : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 2] into %extracted_slice_5 : tensor<?x?xf32> -> tensor<1x1x8x2xf32>
        %inserted_slice = tensor.insert_slice %pack into %arg6[%arg3, %arg5, 0, 0] [1, 1, 8, 2] [1, 1, 1, 1] : tensor<1x1x8x2xf32> into tensor<?x?x8x2xf32>
        scf.yield %inserted_slice : tensor<?x?x8x2xf32>
      }
      scf.yield %10 : tensor<?x?x8x2xf32>
    }
    %7 = scf.for %arg3 = %c0 to %1 step %c1 iter_args(%arg4 = %4) -> (tensor<?x?x4x2xf32>) {
      %10 = scf.for %arg5 = %c0 to %2 step %c1 iter_args(%arg6 = %arg4) -> (tensor<?x?x4x2xf32>) {
        %dim_5 = tensor.dim %arg1, %c0 : tensor<?x?xf32>
        %11 = affine.apply #map5(%arg5)
        %12 = affine.min #map6(%arg5)[%dim_5]
        %13 = affine.apply #map7(%arg3)
        %14 = affine.min #map8(%arg3)[%dim_1]
        %extracted_slice = tensor.extract_slice %arg1[%11, %13] [%12, %14] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
        %extracted_slice_6 = tensor.extract_slice %arg6[%arg3, %arg5, 0, 0] [1, 1, 4, 2] [1, 1, 1, 1] : tensor<?x?x4x2xf32> to tensor<1x1x4x2xf32>
        %pack = linalg.pack %extracted_slice padding_value(%cst : f32) outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [4, 2] into %extracted_slice_6 : tensor<?x?xf32> -> tensor<1x1x4x2xf32>
        %inserted_slice = tensor.insert_slice %pack into %arg6[%arg3, %arg5, 0, 0] [1, 1, 4, 2] [1, 1, 1, 1] : tensor<1x1x4x2xf32> into tensor<?x?x4x2xf32>
        scf.yield %inserted_slice : tensor<?x?x4x2xf32>
      }
      scf.yield %10 : tensor<?x?x4x2xf32>
    }
    %8 = scf.for %arg3 = %c0 to %0 step %c1 iter_args(%arg4 = %5) -> (tensor<?x?x8x4xf32>) {
      %10 = scf.for %arg5 = %c0 to %1 step %c1 iter_args(%arg6 = %arg4) -> (tensor<?x?x8x4xf32>) {
        %dim_5 = tensor.dim %arg2, %c0 : tensor<?x?xf32>
        %dim_6 = tensor.dim %arg2, %c1 : tensor<?x?xf32>
        %11 = affine.apply #map3(%arg3)
        %12 = affine.min #map4(%arg3)[%dim_5]
        %13 = affine.apply #map7(%arg5)
        %14 = affine.min #map8(%arg5)[%dim_6]
        %extracted_slice = tensor.extract_slice %arg2[%11, %13] [%12, %14] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
        %extracted_slice_7 = tensor.extract_slice %arg6[%arg3, %arg5, 0, 0] [1, 1, 8, 4] [1, 1, 1, 1] : tensor<?x?x8x4xf32> to tensor<1x1x8x4xf32>
        %pack = linalg.pack %extracted_slice padding_value(%cst : f32) inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %extracted_slice_7 : tensor<?x?xf32> -> tensor<1x1x8x4xf32>
        %inserted_slice = tensor.insert_slice %pack into %arg6[%arg3, %arg5, 0, 0] [1, 1, 8, 4] [1, 1, 1, 1] : tensor<1x1x8x4xf32> into tensor<?x?x8x4xf32>
        scf.yield %inserted_slice : tensor<?x?x8x4xf32>
      }
      scf.yield %10 : tensor<?x?x8x4xf32>
    }
    %dim_2 = tensor.dim %6, %c0 : tensor<?x?x8x2xf32>
    %dim_3 = tensor.dim %6, %c1 : tensor<?x?x8x2xf32>
    %dim_4 = tensor.dim %7, %c0 : tensor<?x?x4x2xf32>
    %9 = scf.for %arg3 = %c0 to %dim_2 step %c1 iter_args(%arg4 = %8) -> (tensor<?x?x8x4xf32>) {
      %10 = scf.for %arg5 = %c0 to %dim_4 step %c1 iter_args(%arg6 = %arg4) -> (tensor<?x?x8x4xf32>) {
        %11 = scf.for %arg7 = %c0 to %dim_3 step %c1 iter_args(%arg8 = %arg6) -> (tensor<?x?x8x4xf32>) {
          %extracted_slice = tensor.extract_slice %6[%arg3, %arg7, 0, 0] [1, 1, 8, 2] [1, 1, 1, 1] : tensor<?x?x8x2xf32> to tensor<1x1x8x2xf32>
          %extracted_slice_5 = tensor.extract_slice %7[%arg5, %arg7, 0, 0] [1, 1, 4, 2] [1, 1, 1, 1] : tensor<?x?x4x2xf32> to tensor<1x1x4x2xf32>
          %extracted_slice_6 = tensor.extract_slice %arg8[%arg3, %arg5, 0, 0] [1, 1, 8, 4] [1, 1, 1, 1] : tensor<?x?x8x4xf32> to tensor<1x1x8x4xf32>
          %12 = linalg.mmt4d ins(%extracted_slice, %extracted_slice_5 : tensor<1x1x8x2xf32>, tensor<1x1x4x2xf32>) outs(%extracted_slice_6 : tensor<1x1x8x4xf32>) -> tensor<1x1x8x4xf32>
          %inserted_slice = tensor.insert_slice %12 into %arg8[%arg3, %arg5, 0, 0] [1, 1, 8, 4] [1, 1, 1, 1] : tensor<1x1x8x4xf32> into tensor<?x?x8x4xf32>
          scf.yield %inserted_slice : tensor<?x?x8x4xf32>
        }
        scf.yield %11 : tensor<?x?x8x4xf32>
      }
      scf.yield %10 : tensor<?x?x8x4xf32>
    }
    %unpack = linalg.unpack %9 inner_dims_pos = [0, 1] inner_tiles = [8, 4] into %arg2 : tensor<?x?x8x4xf32> -> tensor<?x?xf32>
    return %unpack : tensor<?x?xf32>
  }
}
