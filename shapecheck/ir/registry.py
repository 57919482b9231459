"""How the frameworks find the code for an op without knowing any op.

A family is a folder of `shapecheck.dialects`. Its modules register their functions with a part, and are
imported when that part is first asked about one of the family's ops.
"""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Hashable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic, TypeVar

_Handler = TypeVar("_Handler")

_FAMILIES = "shapecheck.dialects"
_EFFECTS = "shapecheck.ir.effects"

DECLARED: list[type] = []
"""The op classes of the families imported so far."""


class RegistrationError(Exception):
    """An op lacks a part, has one twice, or has one that does not fit its declaration."""


class _Part(Generic[_Handler]):
    def __init__(self, what: str, module: str) -> None:
        self._what, self._module = what, module
        self._handlers: dict[Any, _Handler] = {}

    def _add(self, key: Hashable, handler: Any) -> None:
        if self._handlers.setdefault(key, handler) is not handler:
            raise RegistrationError(f"{getattr(key, '__name__', key)} is given {self._what} twice")


class Part(_Part[_Handler]):
    """One job, done for each op class by a function in the same `module` of every family.

    Every op must have a `required` part, unless it has an expansion or the part `unless`. `fault` says why
    a function does not fit an op class, if it does not. `effects` is the module that does the job for the
    ops of `ir.effects`, which have no family.
    """

    def __init__(
        self,
        what: str,
        module: str,
        *,
        required: bool = False,
        unless: Part[Any] | None = None,
        effects: str | None = None,
        fault: Callable[[type, _Handler], str | None] = lambda op, handler: None,
    ) -> None:
        super().__init__(what, module)
        self._required, self._unless, self._fault = required, unless, fault
        self._effects = effects
        self._loaded: set[str] = set()

    def __call__(self, *ops: type) -> Callable[[_Handler], _Handler]:
        def register(handler: _Handler) -> _Handler:
            for op in ops:
                if fault := self._fault(op, handler):
                    raise RegistrationError(f"{op.__name__} has {self._what} that {fault}")
                self._add(op, handler)
            return handler

        return register

    def of(self, op: type) -> _Handler | None:
        if op not in self._handlers:
            if self._effects and op.__module__ == _EFFECTS:
                import_module(self._effects)
            self.load(family_of(op))
        return self._handlers.get(op)

    def load(self, family: str) -> None:
        if family in self._loaded or not family.startswith(_FAMILIES):
            return
        _import(family, self._module)
        for op in DECLARED if self._required else ():
            is_lacking = family_of(op) == family and op not in self._handlers
            if is_lacking and not expands.of(op) and not (self._unless and self._unless.of(op)):
                raise RegistrationError(f"{op.__name__} lacks {self._what}, in {family}.{self._module}")
        self._loaded.add(family)


class NamedPart(_Part[_Handler]):
    """Like a `Part`, but found by an op's name in the text, since there is no op yet."""

    def __init__(self, what: str, module: str) -> None:
        super().__init__(what, module)
        self._asked: set[str] = set()

    def __call__(self, *names: str) -> Callable[[_Handler], _Handler]:
        def register(handler: _Handler) -> _Handler:
            for name in names:
                self._add(name, handler)
            return handler

        return register

    def of(self, name: str) -> _Handler | None:
        if name not in self._asked:
            _load_families_of(name, self._module)
            self._asked.add(name)
        return self._handlers.get(name)


expands: Part[Callable[[Any], Any]] = Part("an expansion", "expansion")
"""From an op to the `Block` of other ops that it stands for."""

threads: Part[Callable[[Any, Any], object]] = Part("a way to thread", "threading")
"""For proofs: tells a `core.buffers.threading.Threader` what an op does to memory."""


def family_of(op: type) -> str:
    return op.__module__.rpartition(".")[0]


@cache
def families() -> list[str]:
    found = pkgutil.iter_modules(import_module(_FAMILIES).__path__)
    return [f"{_FAMILIES}.{each.name}" for each in found if each.ispkg]


def import_everywhere(module: str) -> None:
    for family in families():
        _import(family, module)


def families_of(name: str) -> list[str]:
    """A family lists its dialects in `DIALECTS`, or for a dialect that it shares, its ops."""
    return [
        each for each, listed in _listings().items() if name in listed or name.partition(".")[0] in listed
    ]


@cache
def _listings() -> dict[str, tuple[str, ...]]:
    return {family: import_module(family).DIALECTS for family in families()}


def _load_families_of(name: str, module: str) -> None:
    for family in families_of(name):
        _import(family, "op")
        _import(family, module)


@cache
def _import(family: str, module: str) -> None:
    if find_spec(f"{family}.{module}"):
        import_module(f"{family}.{module}")
