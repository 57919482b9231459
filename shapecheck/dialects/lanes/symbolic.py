"""For proofs: the ops into which the vector families expand."""

from __future__ import annotations

from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.lanes.op import Vscale
from shapecheck.symbolic.tensors import VSCALE, Scalar


@meaning(Vscale)
def vscale(site: Site) -> Scalar:
    return site.scalar(VSCALE)
