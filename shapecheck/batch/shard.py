"""Splits work across machines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from shapecheck.errors import InputError

Item = TypeVar("Item")

Shard = tuple[int, int]
"""Part I of N, counting from 1."""


def take_shard(items: Sequence[Item], shard: Shard | None, name: Callable[[Item], str]) -> list[Item]:
    """Deals the items out by name, so the order in which a machine found them does not matter."""
    if shard is None:
        return list(items)
    part, parts = shard
    if not 1 <= part <= parts:
        raise InputError(f"shard {part}/{parts} does not exist: in I/N, I runs from 1 to N")
    mine = set(sorted(map(name, items))[part - 1 :: parts])
    return [item for item in items if name(item) in mine]
