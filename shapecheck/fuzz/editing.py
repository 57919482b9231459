"""Copies of a function with one op, or a few values, replaced."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from shapecheck.ir import Block, Function, Op, Value
from shapecheck.ir.cloning import substituted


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
    whole = replace(function.body, ops=(*prelude, *function.body.ops))
    body = substituted(whole, values, lambda op: new if op is old else op)
    return replace(function, body=body, result_types=tuple(value.type for value in body.yields))
