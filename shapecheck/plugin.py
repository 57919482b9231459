"""What a downstream project needs to add its own ops. docs/plugins.md describes it."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar, dataclass_transform

from shapecheck import ir
from shapecheck.dialects.expanding import Expander, expansion
from shapecheck.errors import InputError
from shapecheck.ir import Value
from shapecheck.ir.registry import RegistrationError
from shapecheck.mlir import declaration
from shapecheck.mlir.codecs import INTEGER, INTEGERS
from shapecheck.mlir.declaration import (
    ANY,
    INDEX,
    SCALAR,
    TENSOR,
    VECTOR,
    attribute,
    element_of,
    flag,
    mixed,
    one,
    operand,
    optional,
    same_as,
    several,
    variadic,
)
from shapecheck.mlir.plugins import as_plugin_error, place_of
from shapecheck.mlir.reading.bodies import read_block
from shapecheck.mlir.reading.building import is_built_in
from shapecheck.mlir.reading.statement import NotModelled, Rejected

__all__ = [
    "ANY",
    "INDEX",
    "INTEGER",
    "INTEGERS",
    "SCALAR",
    "TENSOR",
    "VECTOR",
    "NotModelled",
    "Op",
    "Rejected",
    "Value",
    "attribute",
    "declare",
    "element_of",
    "flag",
    "mixed",
    "one",
    "operand",
    "optional",
    "same_as",
    "several",
    "variadic",
]

_MAX_DEPTH = 16
_depth = ContextVar("depth", default=0)


class Op(ir.Op):
    def expand(self) -> str:
        """The MLIR that the op stands for, ending in a `return` of its results."""
        raise NotImplementedError


_OpClass = TypeVar("_OpClass", bound=type[Op])


@dataclass_transform(
    frozen_default=True,
    eq_default=False,
    kw_only_default=True,
    field_specifiers=(operand, optional, variadic, mixed, attribute, flag),
)
def declare(name: str, format: str | None, results: declaration.Values) -> Callable[[_OpClass], _OpClass]:
    """Registers an op. Without a format, only its generic form is read."""

    def register(cls: _OpClass) -> _OpClass:
        if is_built_in(name):
            raise RegistrationError(f"{name} is built in")
        if not issubclass(cls, Op) or cls.expand is Op.expand:
            raise RegistrationError(f"{name} must be a subclass of Op that has a method `expand`")
        declaration.declare(name, format, results, is_complete=True)(cls)
        expansion(cls)(_expand)
        return cls

    return register


def _expand(op: Op, ops: Expander) -> tuple[Value, ...]:
    try:
        text = op.expand()
    except (Rejected, NotModelled):
        raise
    except Exception as error:
        raise as_plugin_error(error, place_of(type(op))) from None
    block = _read(op, text)
    if len(block.yields) != len(op.results):
        raise _fault(op, f"returns {len(block.yields)} values for {len(op.results)} results")
    if _depth.get() == _MAX_DEPTH:
        raise _fault(op, "has no end")
    token = _depth.set(_depth.get() + 1)
    try:
        list(block.walk_expanded())
    finally:
        _depth.reset(token)
    return ops.include(block)


def _read(op: Op, text: str) -> ir.Block:
    operands: dict[str, Value] = {}
    for name, held in op.own_fields().items():
        numbered = (
            {f"{name}{at}": each for at, each in enumerate(held)} if isinstance(held, tuple) else {name: held}
        )
        named = {label: each for label, each in numbered.items() if isinstance(each, Value)}
        if twice := named.keys() & operands.keys():
            raise _fault(op, f"has two operands named %{min(twice)}: rename a field")
        operands |= named
    try:
        return read_block(str(text), operands)
    except InputError as error:
        raise _fault(op, f"cannot be read: {error.cause}", error.source_line) from None
    except Rejected as error:
        raise _fault(op, f"cannot be read: {error}") from None


def _fault(op: Op, what: str, line: str | None = None) -> InputError:
    return InputError(f"the expansion of {op.name} {what}", place_of(type(op)), line)
