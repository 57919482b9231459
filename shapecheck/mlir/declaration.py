"""Declares an op once. Its reading, printing and walking follow from the declaration.

    @declare("tensor.dim", " attr-dict $source, $axis : type($source)", one(INDEX))
    class Dim(ir.Op):
        source: ir.Value = operand(TENSOR)
        axis: ir.Value = operand(INDEX)

Operands are listed in the order of generic form. `mlir.assembly_format` describes the format. What a
family registers by hand in its syntax.py takes the place of what would follow from here.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import MISSING, field, fields
from functools import cached_property
from typing import Any, Literal, TypeVar, dataclass_transform

from msgspec import Struct

from shapecheck import ir
from shapecheck.ir.program import holding, op_class
from shapecheck.ir.registry import RegistrationError
from shapecheck.mlir.assembly_format import RESULT, Directive, directives, fields_in
from shapecheck.mlir.codecs import Codec
from shapecheck.mlir.reading import statement
from shapecheck.mlir.reading.op_parser import element_type
from shapecheck.mlir.vocabulary import renamed

_OpClass = TypeVar("_OpClass", bound=type[ir.Op])

Inference = Callable[[Mapping[str, ir.Type]], ir.Type]
"""Gives a type that custom form leaves out, from those that it spells, by the name of their field."""


class Kind(Struct, frozen=True):
    """What a value may be. One of another kind makes its op `Malformed`."""

    check: Callable[[ir.Value], ir.Value]
    typed: Inference | None = None


TENSOR = Kind(statement.tensor)
SHAPED = Kind(statement.shaped)
VECTOR = Kind(statement.vector)
MEMREF = Kind(statement.memref)
SCALAR = Kind(statement.scalar)
INDEX = Kind(statement.index, lambda _: ir.INDEX)
ANY = Kind(lambda value: value)


def same_as(name: str) -> Inference:
    return lambda types: types[name]


def element_of(name: str) -> Inference:
    return lambda types: element_type(types[name])


class Values(Struct, frozen=True):
    """A group of operands, or the results."""

    kind: Kind
    count: Literal["none", "one", "optional", "many"]
    typed: Inference | None = None
    statics: str | None = None
    """In a mixed list, the attribute that holds the numbers."""

    @property
    def inference(self) -> Inference | None:
        return self.typed or self.kind.typed


class Attribute(Struct, frozen=True):
    codec: Codec | None
    """None for a flag."""
    name: str | None
    is_property: bool = False
    since: int = 0


class Region(Struct, frozen=True):
    terminator: str


class Declaration(Struct, frozen=True, dict=True):
    op: type[ir.Op]
    format: tuple[Directive, ...] | None
    parts: Mapping[str, Values | Attribute | Region]
    results: Values
    absent: Mapping[str, object]
    """What a field holds if the text leaves it out, where it may."""

    @cached_property
    def operands(self) -> dict[str, Values]:
        return {name: part for name, part in self.parts.items() if isinstance(part, Values)}

    @cached_property
    def has_segments(self) -> bool:
        return sum(group.count != "one" for group in self.operands.values()) > 1


BY_NAME: dict[str, Declaration] = {}


def operand(kind: Kind, typed: Inference | None = None) -> Any:
    return _part(Values(kind, "one", typed))


def optional(kind: Kind, typed: Inference | None = None, *, default: Any = MISSING) -> Any:
    return _part(Values(kind, "optional", typed), default=default)


def variadic(kind: Kind, typed: Inference | None = None, *, default: Any = MISSING) -> Any:
    return _part(Values(kind, "many", typed), default=default)


def mixed(statics: str, *, default: Any = MISSING) -> Any:
    return _part(Values(INDEX, "many", statics=statics), ir.Role.MIXED, default)


def attribute(codec: Codec, name: str | None = None, *, since: int = 0, default: Any = MISSING) -> Any:
    """`name` is MLIR's, where that is not the field's. `since` is the first release that has it."""
    return _part(Attribute(codec, name, since=since), codec.role, default)


def flag(name: str | None = None, *, since: int = 0, default: bool, is_property: bool = False) -> Any:
    """A `UnitAttr`, or with `is_property` a `UnitProp`."""
    return _part(Attribute(None, name, is_property, since), default=default)


def region(terminator: str) -> Any:
    return _part(Region(terminator))


def _part(part: Values | Attribute | Region, role: ir.Role = ir.Role.PLAIN, default: Any = MISSING) -> Any:
    return field(default=default, metadata={ir.Role: role, Declaration: part})


def one(kind: Kind, typed: Inference | None = None) -> Values:
    return Values(kind, "one", typed)


def several(kind: Kind) -> Values:
    return Values(kind, "many")


NO_RESULT = Values(ANY, "none")


@dataclass_transform(
    frozen_default=True,
    eq_default=False,
    kw_only_default=True,
    field_specifiers=(operand, optional, variadic, mixed, attribute, flag, region, holding),
)
def declare(
    name: str,
    format: str | None,
    results: Values,
    *,
    older: tuple[str, int] | None = None,
    is_complete: bool = False,
) -> Callable[[_OpClass], _OpClass]:
    """Without a format, custom form is written by hand. `older` is a name, and the release that ended it.

    `is_complete` says that no part of it is read by hand.
    """

    def declared(cls: _OpClass) -> _OpClass:
        cls.mnemonic = name
        op_class(cls)
        own = [each for each in fields(cls) if each.name in cls.roles]
        parts = {each.name: each.metadata[Declaration] for each in own if Declaration in each.metadata}
        absent = {each.name: each.default for each in own if each.default is not MISSING}
        declaration = Declaration(cls, None if format is None else directives(format), parts, results, absent)
        if is_complete and (undeclared := cls.roles.keys() - parts.keys()):
            raise RegistrationError(f"{name} does not say what its field {min(undeclared)} is")
        if fault := "is declared twice" if name in BY_NAME else _fault_in_format(declaration):
            raise RegistrationError(f"{name} {fault}")
        BY_NAME[name] = declaration
        if older:
            renamed(older[0], name, older[1])
        return cls

    return declared


def _fault_in_format(declaration: Declaration) -> str | None:
    if declaration.format is None:
        return None
    shown, typed = fields_in(declaration.format)
    if unknown := (shown | typed) - {RESULT, "*", *declaration.parts}:
        return f"has no field {min(unknown)}, which its format names"
    for name, part in {**declaration.parts, RESULT: declaration.results}.items():
        if name not in shown and name != RESULT and not isinstance(part, Attribute):
            return f"leaves {name} out of its format"
        is_untyped = isinstance(part, Values) and part.count != "none" and not part.inference
        if is_untyped and typed.isdisjoint((name, "*")):
            return f"gives {name} no type in its format"
    return None
