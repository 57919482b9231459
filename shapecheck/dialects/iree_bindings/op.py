"""The interface of a dispatch. Its ops have a meaning only through the calling convention."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.dialects.iree_hints.op import Range
from shapecheck.ir import Block, Foreign, Mixed, Value
from shapecheck.ir.program import op_class
from shapecheck.mlir.codecs import INDEX_INTEGER
from shapecheck.mlir.declaration import INDEX, NO_RESULT, attribute, declare, mixed, one

BINDING = ir.OtherType("!stream.binding")

_OF_GRID = "[$dimension]{ upper_bound $upper_bound}? attr-dict : type($result)"


@op_class
class PushConstant(Foreign):
    mnemonic = "hal.interface.constant.load"

    ordinal: int
    ranges: tuple[Range, ...]
    """It is in one of them, if there are any."""


@op_class
class Subspan(Foreign):
    """The part of a binding that starts at an offset in bytes, as a buffer whose rows have no gaps."""

    binding: int | Value
    offset: Value | None
    dims: tuple[Value, ...]
    is_flagged_read_only: bool = False
    alignment: int = 1
    """What it promises of the address of its binding."""


@declare("hal.interface.workgroup.id", _OF_GRID, one(INDEX))
class WorkgroupId(Foreign):
    dimension: int = attribute(INDEX_INTEGER)
    upper_bound: int | None = attribute(INDEX_INTEGER, default=None)


@declare("hal.interface.workgroup.count", _OF_GRID, one(INDEX))
class WorkgroupCount(WorkgroupId):
    pass


@declare("iree_codegen.workgroup_count_hint", "($counts) attr-dict", NO_RESULT)
class CountHint(Foreign):
    """The size of the grid, along x, y and z."""

    counts: tuple[Mixed, ...] = mixed("static_sizes")


@op_class
class Resolved(Foreign):
    """Stands in for an op of the interface, and has its name."""

    meaning: Block

    def blamed_for(self, inner: ir.Op | None) -> ir.Op:
        return self
