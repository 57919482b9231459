"""For proofs: the view of a new buffer, and the sizes of any."""

from __future__ import annotations

from shapecheck.core.buffers.views import View, on_tensors, root_view
from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.elements.symbolic import dim, empty
from shapecheck.dialects.memory.op import Alloc, Alloca, BufferDim
from shapecheck.symbolic.tensors import Scalar


@meaning(Alloc, Alloca)
def allocate(site: Site, dynamic_sizes: tuple[Scalar, ...], symbols: tuple[Scalar, ...]) -> View:
    return root_view(site, empty(on_tensors(site), dynamic_sizes).shape, site.scope.run.name("buffer"))


@meaning(BufferDim)
def buffer_dim(site: Site, source: View, axis: Scalar) -> Scalar:
    return dim(site, source.blank, axis)
