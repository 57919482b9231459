"""Addresses are not modelled, so an alignment says nothing."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.views.op import AssumeAlignment


@expansion(AssumeAlignment)
def assume_alignment(op: AssumeAlignment, ops: Expander) -> Sequence[ir.Value]:
    ops.require(op.alignment > 0 and op.alignment.bit_count() == 1, "its alignment must be a power of 2")
    ops.require(len(op.results) <= 1, "it has more than one result")
    return [op.source] * len(op.results)
