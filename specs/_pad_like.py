"""The test that lowering and simplification share."""

from shapecheck import Condition, Layout, Tensor


def is_pad_like(layout: Layout, packed: Tensor) -> Condition:
    """The leading axes are tiled, in order, and every outer size is a static 1."""
    return layout.tiled_axes.is_identity & (packed.shape[: layout.rank] == 1).all()
