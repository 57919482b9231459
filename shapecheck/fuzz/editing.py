"""Copies of a function with one op, or a few values, replaced."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from shapecheck.ir import Block, Function, Op, Value


def sites(block: Block, outer: Sequence[Value] = ()) -> Iterator[tuple[Op, list[Value]]]:
    """Every op, with the values that it could use."""
    visible = [*outer, *block.arguments]
    for op in block.ops:
        yield op, list(visible)
        for inner in op.blocks():
            yield from sites(inner, visible)
        visible += op.results


def edited(
    function: Function, old: Op, new: Op, values: Mapping[Value, Value], prelude: Sequence[Op] = ()
) -> Function:
    """With `new` for `old`, `values` substituted throughout, and `prelude` first in the function."""

    def copy(part: Any) -> Any:
        match part:
            case Value():
                return values.get(part, part)
            case tuple():
                return tuple(map(copy, part))
            case Block():
                return Block(copy(part.arguments), copy(part.ops), copy(part.yields))
            case Op():
                op = new if part is old else part
                fields = {name: copy(field) for name, field in op.own_fields().items()}
                return replace(op, results=copy(op.results), **fields)
        return part

    body = copy(replace(function.body, ops=(*prelude, *function.body.ops)))
    return replace(function, body=body, result_types=tuple(value.type for value in body.yields))
