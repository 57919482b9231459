"""The kinds of attribute that an op can be declared with, each in custom and in generic form."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct, structs

from shapecheck import ir
from shapecheck.mlir.reading.affine_maps import AffineMapParser
from shapecheck.mlir.reading.attributes import I32, I64, Array, Attribute, Number
from shapecheck.mlir.reading.op_parser import OpParser
from shapecheck.mlir.reading.statement import (
    DYNAMIC,
    Rejected,
    as_array,
    as_boolean,
    as_integer,
    as_integer_list,
    as_integers,
    as_list,
    as_map,
    as_string,
)
from shapecheck.mlir.writing.literals import affine_map, bare_map, commas, quoted


class Codec(Struct, frozen=True):
    decode: Callable[[Attribute, str], Any]
    """From the attribute and its name to the field. Raises `Rejected`."""
    parse: Callable[[OpParser], Attribute]
    custom: Callable[[Any], str]
    generic: Callable[[Any], str]
    role: ir.Role = ir.Role.PLAIN


def array(items: Sequence[ir.Mixed]) -> str:
    """With a mark in the place of each operand."""
    numbers = commas(item if isinstance(item, int) else DYNAMIC for item in items)
    return f"array<i64: {numbers}>" if items else "array<i64>"


def bracketed(items: Sequence[object]) -> str:
    return f"[{commas(items)}]"


def any_attribute(parser: OpParser) -> Attribute:
    return parser.attributes.attribute()


def _alignment(attribute: Attribute, name: str) -> int:
    alignment = as_integer(attribute, name)
    if alignment <= 0 or alignment.bit_count() != 1:
        raise Rejected("its alignment must be a power of 2")
    return alignment


def _of_any_type(attribute: Attribute, name: str) -> int:
    type = attribute.type if isinstance(attribute, Number) else None
    return as_integer(attribute, name, type if type in (I32, ir.INDEX) else I64)


def _each_of_any_type(attribute: Attribute, name: str) -> tuple[int, ...]:
    items = attribute if isinstance(attribute, Array) else as_list(attribute, name)
    return tuple(_of_any_type(item, name) for item in items)


def _groups(attribute: Attribute, name: str) -> ir.Groups:
    return tuple(as_integer_list(group, f"a group of {name}") for group in as_list(attribute, name))


def _groups_text(groups: ir.Groups) -> str:
    return bracketed([bracketed(group) for group in groups])


def _boolean_text(value: bool) -> str:
    return "true" if value else "false"


def list_of(item: Codec) -> Codec:
    def decode(attribute: Attribute, name: str) -> tuple[Any, ...]:
        return tuple(item.decode(each, name) for each in as_list(attribute, name))

    def text(items: Sequence[Any]) -> str:
        return bracketed([item.generic(each) for each in items])

    return Codec(decode, any_attribute, text, text)


INTEGER_64 = Codec(as_integer, lambda parser: parser.cursor.integer_attribute(), str, "{} : i64".format)
ALIGNMENT = structs.replace(INTEGER_64, decode=_alignment)
INTEGERS_64 = Codec(as_integers, OpParser.integers, bracketed, array)
INTEGER_LIST = structs.replace(INTEGERS_64, decode=as_integer_list, generic=bracketed)
"""Generic form has a list, and not an array."""
AXES = structs.replace(INTEGERS_64, decode=as_array, role=ir.Role.AXES)
BOOLEAN = Codec(as_boolean, any_attribute, _boolean_text, _boolean_text)
AFFINE_MAP = Codec(as_map, any_attribute, affine_map, affine_map)
BOOLEANS, AFFINE_MAPS = list_of(BOOLEAN), list_of(AFFINE_MAP)
GROUPS = Codec(_groups, any_attribute, _groups_text, _groups_text)
INTEGER_32 = structs.replace(INTEGER_64, decode=partial(as_integer, type=I32), generic="{} : i32".format)
INDEX_INTEGER = structs.replace(
    INTEGER_64, decode=partial(as_integer, type=ir.INDEX), generic="{} : index".format
)
STRING = Codec(as_string, any_attribute, quoted, quoted)
BARE_MAP = Codec(as_map, lambda parser: AffineMapParser(parser.cursor).bare_map(), bare_map, affine_map)
INTEGER, INTEGERS = (
    structs.replace(INTEGER_64, decode=_of_any_type),
    structs.replace(INTEGERS_64, decode=_each_of_any_type),
)
"""For plug-ins, which do not declare whether a number is an `i32`, an `i64` or an `index`."""
