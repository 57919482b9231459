"""The ops that a rule builds. Where `shape` is left out, the result type is inferred as in C++."""

from shapecheck.dialects.control.rules import if_any_zero
from shapecheck.dialects.elements.rules import empty, extract, generate, poison, splat_constant, zero
from shapecheck.dialects.generic.rules import generic
from shapecheck.dialects.moves.rules import broadcast, copy, fill, transpose
from shapecheck.dialects.named.rules import matmul
from shapecheck.dialects.pack.rules import pack, pack_dest, unpack, unpack_dest
from shapecheck.dialects.padding.rules import concat, pad
from shapecheck.dialects.reshapes.rules import cast, collapse_shape, expand_shape, expand_to_type
from shapecheck.dialects.slices.rules import extract_slice, insert_slice
from shapecheck.rules.building import dims

__all__ = [
    "broadcast",
    "cast",
    "collapse_shape",
    "concat",
    "copy",
    "dims",
    "empty",
    "expand_shape",
    "expand_to_type",
    "extract",
    "extract_slice",
    "fill",
    "generate",
    "generic",
    "if_any_zero",
    "insert_slice",
    "matmul",
    "pack",
    "pack_dest",
    "pad",
    "poison",
    "splat_constant",
    "transpose",
    "unpack",
    "unpack_dest",
    "zero",
]
