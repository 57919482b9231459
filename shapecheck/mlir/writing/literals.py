"""The text of strings, numbers, types and affine maps."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Mapping, Sequence

from shapecheck.ir import (
    AffineBinary,
    AffineDim,
    AffineExpr,
    AffineMap,
    AffineSymbol,
    ScalarType,
    TensorType,
    VectorType,
)
from shapecheck.ir.affine import AffineSet
from shapecheck.ir.packed import Numbers, Packed
from shapecheck.mlir.floats import FORMATS


def commas(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def dictionary(attributes: Mapping[str, str]) -> str:
    """Empty if there are none. One with no text is a unit attribute."""
    entries = commas(f"{key} = {text}" if text else key for key, text in sorted(attributes.items()))
    return f"{{{entries}}}" if entries else ""


def quoted(text: str) -> str:
    """A string literal of printable ASCII."""
    encoded = text.encode("utf-8", "backslashreplace")
    return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:02X}" for b in encoded) + '"'


def identifier(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_$.]*", name) else quoted(name)


def result_types(types: Sequence[object]) -> str:
    """What follows `->`."""
    is_bare = len(types) == 1 and not str(types[0]).startswith("(")
    return commas(types) if is_bare else f"({commas(types)})"


def function_type(inputs: Iterable[object], results: Sequence[object]) -> str:
    return f"({commas(inputs)}) -> {result_types(results)}"


def number(value: int, element: ScalarType) -> str:
    """A literal for a number that is encoded as in `Constant`."""
    if element.name == "i1":
        return "true" if value else "false"
    if element.name.startswith("ui") and element.width:
        return str(value % (1 << element.width))
    if element.is_integer or element.is_index:
        return str(value)
    return _decimal(value, element) or f"0x{value:X}"


def _decimal(bits: int, element: ScalarType) -> str | None:
    """The shortest decimal that reads back as the same bits in every release. They differ on ties."""
    kind = FORMATS.get(element.name)
    exact = kind.decode(bits) if kind else None
    if kind is None or exact is None:
        return None
    candidates = (float(f"{exact:.{digits}e}") for digits in range(17))
    clear = (each for each in candidates if math.isfinite(each) and not kind.is_tie(each))
    shortest = next((each for each in clear if kind.encode(each) == bits), exact)
    text = repr(shortest)
    return text if "." in text else text.replace("e", ".0e")


def constant(value: Numbers, type_: ScalarType | TensorType) -> str:
    if isinstance(type_, ScalarType):
        assert isinstance(value, int)
        return number(value, type_) + ("" if type_.name == "i1" else f" : {type_}")
    if isinstance(value, int):
        return f"dense<{number(value, type_.element)}> : {type_}"
    if isinstance(value, Packed) and value.width % 8 == 0:  # releases lay out other widths differently
        return f'dense<"0x{value.data.hex().upper()}"> : {type_}'
    rows = [number(item, type_.element) for item in value]
    shape = type_.shape_at(vscale=1) if isinstance(type_, VectorType) else type_.shape
    for size in reversed(shape if rows else ()):
        assert size
        rows = [f"[{commas(rows[start : start + size])}]" for start in range(0, len(rows), size)]
    return f"dense<{commas(rows)}> : {type_}"


def affine_map(map_: AffineMap) -> str:
    return f"affine_map<{bare_map(map_)}>"


def bare_map(map_: AffineMap) -> str:
    return f"{_variables(map_)} -> ({commas(map(_sum, map_.results))})"


def affine_set(set_: AffineSet) -> str:
    tests = (
        f"{_sum(expr)} {'==' if is_eq else '>='} 0" for expr, is_eq in zip(set_.map.results, set_.equalities)
    )
    return f"affine_set<{_variables(set_.map)} : ({commas(tests)})>"


def applied(map_: AffineMap, operands: Sequence[str]) -> list[str]:
    """Each result, with the names of the operands in the place of its dims and symbols."""

    def named(found: re.Match[str]) -> str:
        position = int(found[2])
        return operands[position] if found[1] == "d" else f"symbol({operands[map_.dims + position]})"

    return [re.sub(r"\b([ds])(\d+)", named, _sum(expr)) for expr in map_.results]


def _variables(map_: AffineMap) -> str:
    dims = commas(f"d{position}" for position in range(map_.dims))
    symbols = f"[{commas(f's{position}' for position in range(map_.symbols))}]" if map_.symbols else ""
    return f"({dims}){symbols}"


def _sum(expr: AffineExpr) -> str:
    match expr:
        case AffineBinary("+", left, int(right)) if right < 0:
            return f"{_sum(left)} - {-right}"
        case AffineBinary("+", left, AffineBinary("*", right, -1)) if not isinstance(right, int):
            return f"{_sum(left)} - {_product(right)}"
        case AffineBinary("+", left, right):
            return f"{_sum(left)} + {_product(right)}"
    return _product(expr)


def _product(expr: AffineExpr) -> str:
    match expr:
        case AffineBinary("*", AffineDim() | AffineSymbol() as negated, -1):
            return f"-{_factor(negated)}"
        case AffineBinary(operator, left, right) if operator != "+":
            return f"{_factor(left)} {operator} {_factor(right)}"
    return _factor(expr)


def _factor(expr: AffineExpr) -> str:
    match expr:
        case AffineDim(position):
            return f"d{position}"
        case AffineSymbol(position):
            return f"s{position}"
        case AffineBinary():
            return f"({_sum(expr)})"
    return str(expr)
