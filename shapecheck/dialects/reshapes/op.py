"""Casts and reshapes."""

from __future__ import annotations

from shapecheck.ir import Groups, Mixed, Op, Value
from shapecheck.mlir.codecs import GROUPS
from shapecheck.mlir.declaration import (
    TENSOR,
    attribute,
    declare,
    mixed,
    one,
    operand,
)

_TYPES = " attr-dict : type($source) into type($result)"


@declare("tensor.cast", " $source attr-dict : type($source) to type($result)", one(TENSOR))
class Cast(Op):
    source: Value = operand(TENSOR)


@declare("tensor.expand_shape", " $source $groups{ output_shape [$output_shape]}?" + _TYPES, one(TENSOR))
class ExpandShape(Op):
    source: Value = operand(TENSOR)
    groups: Groups = attribute(GROUPS, "reassociation")
    output_shape: tuple[Mixed, ...] | None = mixed("static_output_shape", default=None)
    """None in the form from before LLVM 19, where a group's one `?` is found by division."""


@declare("tensor.collapse_shape", " $source $groups" + _TYPES, one(TENSOR))
class CollapseShape(Op):
    source: Value = operand(TENSOR)
    groups: Groups = attribute(GROUPS, "reassociation")
