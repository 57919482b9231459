"""What a function in generic form depends on outside itself: globals, declarations and blobs."""

from __future__ import annotations

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from shapecheck.mlir.logs.spelling import STRING
from shapecheck.mlir.reading.cursor import unquoted
from shapecheck.mlir.reading.resources import Resources

_NAME = rf"({STRING}|[\w$.-]+)"
_MENTION = re.compile(rf"(?:@|\bsym_name = ){_NAME}|\bdense_resource<{_NAME}>|{STRING}")


class References:
    def __init__(self, lines: Sequence[str], ends: dict[int, int], functions: Collection[int]) -> None:
        """`ends` leads from an op's first line to its last, from 1; `functions` holds first lines."""
        self._resources = Resources("\n".join(lines))
        self._ops_naming: dict[str, list[str]] = defaultdict(list)
        for op in _other_ops(lines, ends, sorted(functions)):
            for symbol in {unquoted(found[1]) for found in _MENTION.finditer(op) if found[1]}:
                self._ops_naming[symbol].append(op)

    def of(self, function: str) -> list[str]:
        """The ops that it reaches by name, and digests of blobs. Functions with a body are left out."""
        reached = [function]
        seen = {function}
        for text in reached:
            for found in _MENTION.finditer(text):
                if found[2]:
                    parts = [blob.body if (blob := self._resources.find(found[2], 0)) else ""]
                elif found[1] and (text is not function or found[0].startswith("@")):
                    parts = self._ops_naming.get(unquoted(found[1]), [])
                else:
                    continue
                reached += [part for part in parts if found[2] or part not in seen]
                seen.update(parts)
        return reached[1:]


def _other_ops(lines: Sequence[str], ends: dict[int, int], functions: Sequence[int]) -> Iterator[str]:
    """The text outside the functions, op by op. Of an op around a function, only its own lines."""
    number = 1
    while number <= len(lines):
        last = ends.get(number, number)
        position = bisect(functions, number)
        if not (position and functions[position - 1] == number):
            if position < len(functions) and functions[position] <= last:
                last = number
            yield "\n".join(lines[number - 1 : last])
        number = last + 1
