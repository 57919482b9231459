"""The text of a `Foreign` op."""

from __future__ import annotations

import re
from collections.abc import Sequence

from shapecheck.ir import Value
from shapecheck.mlir.reading.attributes import AttributeParser
from shapecheck.mlir.reading.cursor import STRING, brackets_end
from shapecheck.mlir.reading.scope import Scope

_PART = re.compile(rf"{STRING}|%([0-9]+|[A-Za-z$._-][\w$.-]*)(?:#([0-9]{{1,9}}))?|(?<=[^\s=,\[])\s++loc\(")


def verbatim(
    source: str, indent: int, operands: Sequence[Value], scope: Scope, attributes: AttributeParser
) -> tuple[tuple[Value, ...], tuple[str | int, ...]]:
    """The operands, followed by any other visible values that the source names, and `Foreign.text`."""
    lines = (line.rstrip() for line in attributes.without_aliases(source).split("\n"))
    source = "\n".join(line[:indent].lstrip() + line[indent:] for line in lines if line)
    parts: list[str | Value | tuple[str]] = []
    done = 0
    for found in _PART.finditer(source):
        if found.start() < done or source[found.start()] == '"':
            continue
        parts.append(source[done : found.start()])
        if found[1] is None:
            done, _ = brackets_end(source, found.end() - 1)
        elif value := scope.find(found[1], int(found[2] or 0)):
            parts.append(value)
            done = found.end()
        else:
            parts.append((found[1],))
            done = found.end(1)
    parts.append(source[done:])

    given = set(operands)
    used = (*operands, *dict.fromkeys(p for p in parts if isinstance(p, Value) and p not in given))
    own = dict.fromkeys(part for part in parts if isinstance(part, tuple))
    numbers: dict[object, int] = {part: number for number, part in enumerate((*used, *own))}
    return used, tuple(part if isinstance(part, str) else numbers[part] for part in parts if part)
