"""For proofs: a view has the root of its source."""

from __future__ import annotations

from shapecheck.core.buffers.threading import Threader
from shapecheck.dialects.views.op import (
    ByteView,
    CastView,
    CollapseView,
    ExpandView,
    Metadata,
    Reinterpret,
    SpaceCast,
    SubView,
    TransposeView,
)
from shapecheck.ir.registry import threads


@threads(SubView, ExpandView, CollapseView, TransposeView, Reinterpret, Metadata)
def _view(
    op: SubView | ExpandView | CollapseView | TransposeView | Reinterpret | Metadata, threader: Threader
) -> None:
    threader.view(op, op.source)


@threads(CastView, SpaceCast)
def _cast(op: CastView | SpaceCast, threader: Threader) -> None:
    threader.view(op, op.source)
    threader.casts[threader[op.result]] = threader.uncast(threader[op.source])


@threads(ByteView)
def _byte_view(op: ByteView, threader: Threader) -> None:
    source = threader.uncast(threader[op.source])
    if source is not threader.root_of(source).base:
        threader.refuse("its source is itself a view")
    threader.root_of(source).has_typed_view = True
    threader.view(op, op.source)
