"""Copies of ops, with other operands or other ops inside."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, MutableMapping
from dataclasses import replace
from typing import Any, TypeVar

from shapecheck.ir.program import Block, Op, Role
from shapecheck.ir.types import Value

_Op = TypeVar("_Op", bound=Op)
Renames = MutableMapping[Value, Value]


def with_parts(op: _Op, value: Callable[[Value], Value], block: Callable[[Block], Block]) -> _Op:
    """With each operand and each block mapped."""

    def mapped(part: object) -> Any:
        if isinstance(part, tuple):
            return tuple(map(mapped, part))
        return value(part) if isinstance(part, Value) else block(part) if isinstance(part, Block) else part

    fields = op.own_fields().items()
    return replace(op, **{name: mapped(part) for name, part in fields if op.roles[name] is not Role.DATA})


def renewed(values: Iterable[Value], renames: Renames) -> tuple[Value, ...]:
    fresh = {value: Value(value.type, value.name) for value in values}
    renames.update(fresh)
    return tuple(fresh.values())


def cloned(op: _Op, renames: Renames, block: Callable[[Block], Block] | None = None) -> _Op:
    """Whatever the copy defines is new, and is added to `renames`. `block` copies its blocks otherwise."""
    copy = with_parts(
        op, lambda value: renames.get(value, value), block or (lambda inner: cloned_block(inner, renames))
    )
    return replace(copy, results=renewed(op.results, renames))


def cloned_block(block: Block, renames: Renames) -> Block:
    arguments = renewed(block.arguments, renames)
    ops = tuple(cloned(op, renames) for op in block.ops)
    return Block(arguments, ops, tuple(renames.get(value, value) for value in block.yields))


def substituted(block: Block, renames: Mapping[Value, Value], change: Callable[[Op], Op]) -> Block:
    """With values replaced where they are used and where they are defined, at any depth.

    `change` is applied first, so it is given each op itself, and no copy.
    """

    def renamed(value: Value) -> Value:
        return renames.get(value, value)

    def copied(op: Op) -> Op:
        copy = with_parts(op, renamed, lambda inner: substituted(inner, renames, change))
        return replace(copy, results=tuple(map(renamed, op.results)))

    ops = tuple(copied(change(op)) for op in block.ops)
    return Block(tuple(map(renamed, block.arguments)), ops, tuple(map(renamed, block.yields)))


def with_ops(block: Block, change: Callable[[Op], Op]) -> Block:
    """With `change` applied to every op, from the inside out. Values stay as they are."""

    def changed(op: Op) -> Op:
        return change(
            with_parts(op, lambda v: v, lambda inner: with_ops(inner, change)) if op.blocks() else op
        )

    return replace(block, ops=tuple(map(changed, block.ops)))
