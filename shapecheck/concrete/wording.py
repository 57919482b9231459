"""How shapes, lists and counts are written in messages."""

from __future__ import annotations

from collections.abc import Iterable, Sequence


def size_text(size: int | None) -> str:
    return "?" if size is None else str(size)


def shape_text(shape: Sequence[int | None]) -> str:
    return "x".join(map(size_text, shape)) or "[]"


def list_text(items: Iterable[object]) -> str:
    return f"[{', '.join(map(str, items))}]"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
