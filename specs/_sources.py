"""The files of llvm/llvm-project in which the patterns stand, with the release that the rules model."""

RELEASE = "LLVM 22.1.8"

LINALG_OPS = "mlir/lib/Dialect/Linalg/IR/LinalgOps.cpp", RELEASE
LAYOUT_PROPAGATION = "mlir/lib/Dialect/Linalg/Transforms/DataLayoutPropagation.cpp", RELEASE
ELEMENTWISE_FUSION = "mlir/lib/Dialect/Linalg/Transforms/ElementwiseOpFusion.cpp", RELEASE
PACK_PATTERNS = "mlir/lib/Dialect/Linalg/Transforms/PackAndUnpackPatterns.cpp", RELEASE
LINALG_TRANSFORMS = "mlir/lib/Dialect/Linalg/Transforms/Transforms.cpp", RELEASE
BLOCK_PACKING = "mlir/lib/Dialect/Linalg/Transforms/BlockPackMatmul.cpp", RELEASE
PAD_TILING = "mlir/lib/Dialect/Tensor/IR/TensorTilingInterfaceImpl.cpp", RELEASE
TENSOR_OPS = "mlir/lib/Dialect/Tensor/IR/TensorOps.cpp", RELEASE
CONCAT_PATTERNS = "mlir/lib/Dialect/Tensor/Transforms/ConcatOpPatterns.cpp", RELEASE
EMPTY_PATTERNS = "mlir/lib/Dialect/Tensor/Transforms/EmptyOpPatterns.cpp", RELEASE
SUBSET_FOLDS = "mlir/lib/Dialect/Tensor/Transforms/FoldTensorSubsetOps.cpp", RELEASE
SLICE_MERGING = "mlir/lib/Dialect/Tensor/Transforms/MergeConsecutiveInsertExtractSlicePatterns.cpp", RELEASE
RESHAPE_PATTERNS = "mlir/lib/Dialect/Tensor/Transforms/ReshapePatterns.cpp", RELEASE
RESHAPE_UTILS = "mlir/include/mlir/Dialect/Utils/ReshapeOpsUtils.h", RELEASE
VIEW_INTERFACE = "mlir/include/mlir/Interfaces/ViewLikeInterface.h", RELEASE
