"""Proves or refutes MLIR rewrites for all dynamic sizes.

The public names are those of `shapecheck.api`, to run checks, and of `shapecheck.rules.api`, to write
rules. They are imported on first use, so that the command line starts quickly.
"""

from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from shapecheck.api import *  # noqa: F403
    from shapecheck.rules.api import *  # noqa: F403
else:
    from importlib import import_module

    def _modules():
        return map(import_module, ["shapecheck.api", "shapecheck.rules.api"])

    def _public_names():
        return [name for module in _modules() for name in module.__all__]

    def __getattr__(name):
        if name == "__all__":
            return _public_names()
        # `from shapecheck import ir` asks here before it imports that package.
        for module in () if name.startswith("_") or name == "ir" else _modules():
            if name in module.__all__:
                return getattr(module, name)
        raise AttributeError(f"module 'shapecheck' has no attribute {name!r}")

    def __dir__():
        return [*_public_names(), "__version__"]
