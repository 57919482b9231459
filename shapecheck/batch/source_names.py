"""A compiler numbers values anew. Its locations lead back to the names in the user's file."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from shapecheck.batch.chunks import Chunk
from shapecheck.mlir.logs.spelling import VALUE_TOKEN
from shapecheck.mlir.reader import STDIN

_NAME = r"%[A-Za-z_]\w*+(?![$.-])"
_LOCATION = re.compile(rf' loc\((?:"{STDIN}":(\d+):(\d+)\))?')
_RESULT = re.compile(r" *(%\w+)(:\d+)? = ")
_FUNCTION = re.compile(r' *"\w+\.func"\(')
_LONGEST_NAME = 100


def with_source_names(lines: Sequence[str], ends: dict[int, int], chunk: Chunk) -> list[str]:
    """`lines` are generic form with locations. `ends` leads from an op's first line to its last, from 1."""
    source = dict(enumerate(chunk.text.split("\n"), chunk.line))
    renamed = list(lines)
    for first, last in ends.items():
        if _FUNCTION.match(lines[first - 1]):
            text = "\n".join(lines[first - 1 : last])
            definitions = [
                each for line in range(first, last) for each in _definitions(lines, line, ends, source)
            ]
            renamed[first - 1 : last] = _rename(text, definitions).split("\n")
    return renamed


def _definitions(
    lines: Sequence[str], number: int, ends: dict[int, int], source: dict[int, str]
) -> Iterator[tuple[str, str | None]]:
    """Each name that a line defines, with the one that stands at its location."""
    line = lines[number - 1]
    if result := _RESULT.match(line):
        row, column = _places(lines[ends.get(number, number) - 1])[-1]
        before = source.get(row, "")[max(0, column - _LONGEST_NAME) : column]
        found = re.search(rf"({_NAME})\s*=\s*$", before)
        yield result[1], found[1] if found and not result[2] else None
    elif line.lstrip().startswith("^"):
        for name, (row, column) in zip(re.findall(r"(%\w+): ", line), _places(line)):
            found = re.match(_NAME, source.get(row, "")[column : column + _LONGEST_NAME])
            yield name, found and found[0]


def _places(line: str) -> list[tuple[int, int]]:
    """The line and offset of each location; line 0 where it is not a plain place in the input."""
    return [(int(row or 0), int(column or 1) - 1) for row, column in _LOCATION.findall(line)] or [(0, 0)]


def _rename(text: str, definitions: Sequence[tuple[str, str | None]]) -> str:
    """Of the ops that a pattern made from one op, the last gets its name. No two names ever merge."""
    taken = set(VALUE_TOKEN.findall(text))
    counts = Counter(printed for printed, _ in definitions)
    owners = {
        own: printed for printed, own in definitions if own and own not in taken and counts[printed] == 1
    }
    names = {printed: own for own, printed in owners.items()}
    return VALUE_TOKEN.sub(lambda token: names.get(token[0], token[0]), text)
