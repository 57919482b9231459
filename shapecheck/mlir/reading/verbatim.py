"""The text of a `Foreign` op."""

from __future__ import annotations

import re
from dataclasses import replace

from shapecheck.ir import Foreign, Value
from shapecheck.mlir.reading.cursor import STRING, brackets_end
from shapecheck.mlir.reading.scope import Scope

_PART = re.compile(rf"{STRING}|%([0-9]+|[A-Za-z$._-][\w$.-]*)(?:#([0-9]{{1,9}}))?|(?<=[^\s=,\[])\s++loc\(")


def with_text(op: Foreign, source: str, indent: int, scope: Scope) -> Foreign:
    """Adds to the operands any other visible values that the source, which has no aliases, names."""
    lines = (line.rstrip() for line in source.split("\n"))
    source = "\n".join(line[:indent].lstrip() + line[indent:] for line in lines if line)
    parts: list[str | Value | tuple[str]] = []
    done = 0
    for found in _PART.finditer(source):
        if found.start() < done or source[found.start()] == '"':
            continue
        parts.append(source[done : found.start()])
        if found[1] is None:
            done, _ = brackets_end(source, found.end() - 1)
        elif (value := scope.find(found[1], int(found[2] or 0))) and value not in op.results:
            parts.append(value)
            done = found.end()
        else:
            parts.append((found[1],))
            done = found.end(1)
    parts.append(source[done:])

    given = set(op.operands)
    used = (*op.operands, *dict.fromkeys(p for p in parts if isinstance(p, Value) and p not in given))
    own = dict.fromkeys(part for part in parts if isinstance(part, tuple))
    numbers: dict[object, int] = {part: number for number, part in enumerate((*used, *own))}
    text = tuple(part if isinstance(part, str) else numbers[part] for part in parts if part)
    return replace(op, operands=used, text=text)
