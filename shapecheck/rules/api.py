"""The names with which rules are written. docs/rule-api.md describes them."""

from shapecheck.dialects.elements.rules import Empty, Splat
from shapecheck.dialects.generic.rules import Generic
from shapecheck.dialects.moves.rules import Broadcast, Copy, Fill, Transpose
from shapecheck.dialects.pack.rules import Pack, Unpack
from shapecheck.dialects.pack.rules.layouts import Layout
from shapecheck.dialects.padding.rules import Concat, Pad
from shapecheck.dialects.reshapes.rules import ExpandShape, Reshape
from shapecheck.dialects.reshapes.rules.groups import Groups, group_by, singletons
from shapecheck.dialects.reshapes.rules.inference import inferred_output_shape
from shapecheck.dialects.slices.rules import InsertSlice, Slice, slice_verifies
from shapecheck.rules import build
from shapecheck.rules.conditions import Condition, all_of, any_of
from shapecheck.rules.declaration import Rule, rule
from shapecheck.rules.match import Match
from shapecheck.rules.numbers import DYNAMIC, Dim, Index
from shapecheck.rules.values import Scalar, Tensor, Unary
from shapecheck.rules.vectors import Axes, Vector, ceildiv, identity, maximum, minimum, repeat, vector, where

__all__ = [
    "DYNAMIC",
    "Axes",
    "Broadcast",
    "Concat",
    "Condition",
    "Copy",
    "Dim",
    "Empty",
    "ExpandShape",
    "Fill",
    "Generic",
    "Groups",
    "Index",
    "InsertSlice",
    "Layout",
    "Match",
    "Pack",
    "Pad",
    "Reshape",
    "Rule",
    "Scalar",
    "Slice",
    "Splat",
    "Tensor",
    "Transpose",
    "Unary",
    "Unpack",
    "Vector",
    "all_of",
    "any_of",
    "build",
    "ceildiv",
    "group_by",
    "identity",
    "inferred_output_shape",
    "maximum",
    "minimum",
    "repeat",
    "rule",
    "singletons",
    "slice_verifies",
    "vector",
    "where",
]
