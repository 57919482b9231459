"""Each of these ops gives a new output on tensors, and fills its output if that is a buffer."""

from __future__ import annotations

from shapecheck.ir import Block, Foreign, Mixed, Value
from shapecheck.ir.program import op_class
from shapecheck.mlir.declaration import ANY, SHAPED, declare, operand, region, several

YIELD = "iree_linalg_ext.yield"

_MAPPED = " attr-dict $source into $output $body : type($source) into type($output){ -> type($result)}?"


@declare("iree_linalg_ext.map_load", _MAPPED, several(SHAPED))
class MapLoad(Foreign):
    """From an index of the output, `body` gives one of the source, and what to take if that is outside."""

    source: Value = operand(ANY)
    output: Value = operand(SHAPED)
    body: Block = region(YIELD)


@declare("iree_linalg_ext.map_store", _MAPPED, several(SHAPED))
class MapStore(MapLoad):
    """From an index of the source, `body` gives one of the output, and whether to store there."""


@op_class
class GatherSlices(Foreign):
    mnemonic = "iree_linalg_ext.gather"

    source: Value
    indices: Value
    output: Value
    axes: tuple[int, ...]
    """Of the source, for each number of an index."""


@op_class
class Im2col(Foreign):
    mnemonic = "iree_linalg_ext.im2col"

    source: Value
    output: Value
    strides: tuple[int, ...]
    dilations: tuple[int, ...]
    offsets: tuple[Mixed, ...]
    bases: tuple[Mixed, ...]
    """The sizes into which the axes of the output split, all in a row: batch, then position, then window."""
    digit_counts: tuple[int, ...]
    """How many of those belong to each axis."""
    batch_axes: tuple[int, ...]
    image_axes: tuple[int, ...]
    channel_axes: tuple[int, ...]
    window_order: tuple[int, ...]
    output_order: tuple[int, ...]
    low_padding: tuple[Mixed, ...]
    padding: Value | None
