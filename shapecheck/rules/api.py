"""The names with which rules are written. docs/rule-api.md describes them."""

from shapecheck.rules import build
from shapecheck.rules.conditions import Condition, all_of, any_of
from shapecheck.rules.declaration import Rule, rule
from shapecheck.rules.layouts import Layout
from shapecheck.rules.match import Match
from shapecheck.rules.numbers import DYNAMIC, Dim, Index
from shapecheck.rules.values import (
    Broadcast,
    Concat,
    Copy,
    Empty,
    ExpandShape,
    Fill,
    InsertSlice,
    Pack,
    Pad,
    Reshape,
    Scalar,
    Slice,
    Splat,
    Tensor,
    Transpose,
    Unary,
    Unpack,
)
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
    "identity",
    "maximum",
    "minimum",
    "repeat",
    "rule",
    "vector",
    "where",
]
