"""Libraries that a small proof does without, and so does not wait for."""

from __future__ import annotations

from importlib import import_module


class LazyModule:
    """Imports the module when one of its names is first used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> object:
        return vars(self).setdefault(name, getattr(import_module(self._name), name))


def sha256(data: bytes) -> str:
    """In hexadecimal. `hashlib` loads all of OpenSSL."""
    import hashlib

    return hashlib.sha256(data).hexdigest()
