"""NumPy, imported when the first array is made. A small proof makes none, and takes less time than it."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["np", "numpy_function"]

if TYPE_CHECKING:
    import numpy as np
else:

    class _NumPy:
        def __getattr__(self, name):
            return vars(self).setdefault(name, getattr(import_module("numpy"), name))

    np = _NumPy()


def numpy_function(name: str) -> Callable[..., Any]:
    """For a table that is made on import."""
    return lambda *operands: getattr(np, name)(*operands)
