"""NumPy, imported when the first array is made. A small proof makes none, and takes less time than it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from shapecheck.lazy import LazyModule

__all__ = ["np", "numpy_function"]

if TYPE_CHECKING:
    import numpy as np
else:
    np = LazyModule("numpy")


def numpy_function(name: str) -> Callable[..., Any]:
    """For a table that is made on import."""
    return lambda *operands: getattr(np, name)(*operands)
