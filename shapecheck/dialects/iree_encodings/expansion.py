"""On values, a change of encoding is the identity."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.dialects.iree_encodings.op import Encode, SetEncoding, UnsetEncoding
from shapecheck.dialects.iree_flow.shapes import retyped, tied


@expansion(SetEncoding)
def set_encoding(op: SetEncoding, ops: Expander) -> Sequence[ir.Value]:
    return [retyped(ops, op.source, op.result.tensor_type)]


@expansion(UnsetEncoding)
def unset_encoding(op: UnsetEncoding, ops: Expander) -> Sequence[ir.Value]:
    return [tied(ops, retyped(ops, op.source, op.result.tensor_type), op.result_dims)]


@expansion(Encode)
def encode(op: Encode, ops: Expander) -> Sequence[ir.Value]:
    source = tied(ops, op.source, op.source_dims)
    return [tied(ops, retyped(ops, source, op.result.tensor_type), op.result_dims)]
