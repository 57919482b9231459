// A vector times a matrix of 4-bit weights, which are dequantized group by group.
#weights = affine_map<(n, g, k) -> (n, g, k)>
#groups = affine_map<(n, g, k) -> (n, g)>
util.func public @project(%weights: tensor<2x2x2xi4>, %x: tensor<2x2xf16>, %scales: tensor<2x2xf16>, %zeros: tensor<2x2xf16>) -> tensor<2xf16> {
  %blank = tensor.empty() : tensor<2x2x2xf16>
  %real = linalg.generic {indexing_maps = [#weights, #groups, #groups, #weights], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%weights, %scales, %zeros : tensor<2x2x2xi4>, tensor<2x2xf16>, tensor<2x2xf16>) outs(%blank : tensor<2x2x2xf16>) {
  ^bb0(%weight: i4, %scale: f16, %zero_point: f16, %unused: f16):
    %wide = arith.extui %weight : i4 to i32
    %float = arith.uitofp %wide : i32 to f16
    %centred = arith.subf %float, %zero_point : f16
    %scaled = arith.mulf %centred, %scale : f16
    linalg.yield %scaled : f16
  } -> tensor<2x2x2xf16>
  %zero = arith.constant 0.0 : f16
  %empty = tensor.empty() : tensor<2xf16>
  %init = linalg.fill ins(%zero : f16) outs(%empty : tensor<2xf16>) -> tensor<2xf16>
  %y = linalg.generic {
      indexing_maps = [affine_map<(n, g, k) -> (g, k)>, #weights, affine_map<(n, g, k) -> (n)>],
      iterator_types = ["parallel", "reduction", "reduction"]}
      ins(%x, %real : tensor<2x2xf16>, tensor<2x2x2xf16>) outs(%init : tensor<2xf16>) {
  ^bb0(%element: f16, %weight: f16, %sum: f16):
    %product = arith.mulf %element, %weight : f16
    %next = arith.addf %product, %sum : f16
    linalg.yield %next : f16
  } -> tensor<2xf16>
  util.return %y : tensor<2xf16>
}
