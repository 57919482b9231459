"""Libraries that take longer to import than a small proof takes, and that it does without."""

from __future__ import annotations

from importlib import import_module


class LazyModule:
    """Imports the module when one of its names is first used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> object:
        return vars(self).setdefault(name, getattr(import_module(self._name), name))
