"""For proofs: the view of a new buffer, and the sizes of any."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.core.buffers.views import View, root_view, shape_on_tensors
from shapecheck.core.op_site import Site, meaning
from shapecheck.dialects.elements.symbolic import dim, empty
from shapecheck.dialects.memory.op import Alloc, Alloca, BufferDim
from shapecheck.symbolic.tensors import Scalar, Value


@meaning(Alloc, Alloca)
def allocate(site: Site, dynamic_sizes: tuple[Scalar, ...], symbols: tuple[Scalar, ...]) -> View:
    return root_view(site, shape_on_tensors(site, empty, dynamic_sizes), site.scope.run.name("buffer"))


@meaning(BufferDim)
def buffer_dim(site: Site, source: View, axis: Scalar) -> Value | Sequence[Value]:
    return dim(site, source.blank, axis)
