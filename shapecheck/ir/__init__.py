"""Programs as plain data. The ops themselves are declared in `shapecheck.dialects`."""

from shapecheck.ir.affine import AffineBinary, AffineDim, AffineExpr, AffineMap, AffineSymbol
from shapecheck.ir.foreign import Foreign, Malformed, Unsupported
from shapecheck.ir.inputs import Inputs, TensorInput
from shapecheck.ir.program import Block, Cut, Function, Op, Role
from shapecheck.ir.types import (
    F32,
    I1,
    INDEX,
    Groups,
    Lanes,
    Location,
    MemRefType,
    Mixed,
    OtherType,
    Scalable,
    ScalarType,
    Strided,
    TensorType,
    Type,
    Value,
    VectorType,
)

__all__ = [
    "F32",
    "I1",
    "INDEX",
    "AffineBinary",
    "AffineDim",
    "AffineExpr",
    "AffineMap",
    "AffineSymbol",
    "Block",
    "Cut",
    "Foreign",
    "Function",
    "Groups",
    "Inputs",
    "Lanes",
    "Location",
    "Malformed",
    "MemRefType",
    "Mixed",
    "Op",
    "OtherType",
    "Role",
    "Scalable",
    "ScalarType",
    "Strided",
    "TensorInput",
    "TensorType",
    "Type",
    "Unsupported",
    "Value",
    "VectorType",
]
