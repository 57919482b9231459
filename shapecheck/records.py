"""Dataclasses whose methods are compiled when they are first called.

`dataclasses.dataclass` compiles up to six methods as it meets a class. A small check imports well over a
hundred classes and calls few of those methods, so that would take longer than the proof.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from functools import partial
from reprlib import recursive_repr
from typing import Any, NoReturn, dataclass_transform


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type | None = None, /, *, eq: bool = True, kw_only: bool = False) -> Any:
    """As `dataclass(frozen=True)`. `field`, `fields` and `replace` work on it."""
    decorate = partial(_record, is_frozen=True, eq=eq, kw_only=kw_only)
    return decorate(cls) if cls else decorate


@dataclass_transform(field_specifiers=(field,))
def mutable(cls: type | None = None, /, *, eq: bool = True, kw_only: bool = False) -> Any:
    """As a plain `dataclass`."""
    decorate = partial(_record, is_frozen=False, eq=eq, kw_only=kw_only)
    return decorate(cls) if cls else decorate


def _record(cls: type, is_frozen: bool, eq: bool, kw_only: bool) -> type:
    cls.__doc__ = cls.__doc__ or cls.__name__  # `dataclass` is slow to make one up
    dataclass(init=False, repr=False, eq=False, kw_only=kw_only)(cls)
    methods: dict[str, object] = {"__repr__": _repr}
    methods["__init__"] = _Deferred(cls, "__init__", partial(_initializer, is_frozen=is_frozen))
    if eq:
        methods["__eq__"] = _Deferred(cls, "__eq__", _equality)
        methods["__hash__"] = _Deferred(cls, "__hash__", _hash) if is_frozen else None
    if is_frozen:
        methods["__setattr__"] = methods["__delattr__"] = _refuse_change
    for name, method in methods.items():
        if vars(cls).get(name) is None:
            setattr(cls, name, method)
    return cls


class _Deferred:
    """Stands in for a method until somebody asks for it."""

    def __init__(self, cls: type, name: str, source: Callable[[type], str]) -> None:
        self._cls, self._name, self._source = cls, name, source

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        cls, name = self._cls, self._name
        scope: dict[str, Any] = {"_MISSING": MISSING, "_set": object.__setattr__}
        for each in fields(cls):
            scope |= {f"_default_{each.name}": each.default, f"_factory_{each.name}": each.default_factory}
        exec(f"def {name}{self._source(cls)}", scope)
        scope[name].__qualname__ = f"{cls.__qualname__}.{name}"
        setattr(cls, name, scope[name])
        return scope[name].__get__(instance, owner)


def _initializer(cls: type, is_frozen: bool) -> str:
    positional, by_keyword, lines = ["_self"], ["*"], []
    for each in fields(cls):
        name, has_factory = each.name, each.default_factory is not MISSING
        if each.init:
            is_required = each.default is MISSING and not has_factory
            (by_keyword if each.kw_only else positional).append(
                name if is_required else f"{name}=_default_{name}"
            )
            value = f"_factory_{name}() if {name} is _MISSING else {name}" if has_factory else name
        else:
            value = f"_factory_{name}()" if has_factory else f"_default_{name}"
        lines.append(f"_set(_self, {name!r}, {value})" if is_frozen else f"_self.{name} = {value}")
    lines.append("_self.__post_init__()" if hasattr(cls, "__post_init__") else "pass")
    parameters = positional + by_keyword if len(by_keyword) > 1 else positional
    return f"({', '.join(parameters)}): {'; '.join(lines)}"


def _equality(cls: type) -> str:
    is_equal = f"{_compared(cls, 'self')} == {_compared(cls, 'other')}"
    return f"(self, other): return {is_equal} if other.__class__ is self.__class__ else NotImplemented"


def _hash(cls: type) -> str:
    return f"(self): return hash({_compared(cls, 'self')})"


def _compared(cls: type, side: str) -> str:
    return f"({''.join(f'{side}.{each.name},' for each in fields(cls) if each.compare)})"


@recursive_repr()
def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _refuse_change(self: object, name: str, *value: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot assign to field {name!r}")
