"""The lines that a pass changed. One new op renumbers all later values, which is no change."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

GAP = "..."

_VALUE = re.compile(r"%[\w$.-]+")
_CONTEXT = 2
_LONGEST_LINE = 400
_MOST_LINES = 2000


def changed_lines(before: Sequence[str], after: Sequence[str]) -> list[str]:
    """Each starts with `-`, `+` or a space, or is `GAP`. Unchanged lines are spelled as in `after`."""
    marked = list(_marked(before, after))
    near = {
        position + offset
        for position, line in enumerate(marked)
        if line[0] != " "
        for offset in range(-_CONTEXT, _CONTEXT + 1)
    }
    lines: list[str] = []
    for position, line in enumerate(marked):
        if position in near:
            lines.append(line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]} {GAP}")
        elif lines and lines[-1] != GAP:
            lines.append(GAP)
    if len(lines) > _MOST_LINES:
        return [*lines[:_MOST_LINES], GAP]
    return lines[:-1] if lines[-1:] == [GAP] else lines


def _marked(before: Sequence[str], after: Sequence[str]) -> Iterator[str]:
    """Lines are aligned without their names, and then compared under the renaming that this implies."""
    old, new = ([_VALUE.sub("%", line.strip()) for line in side] for side in (before, after))
    renaming: dict[str, str] = {}
    is_long = len(old) + len(new) > _MOST_LINES
    for tag, start, end, new_start, new_end in SequenceMatcher(None, old, new, is_long).get_opcodes():
        removed, added = before[start:end], after[new_start:new_end]
        if tag != "equal":
            yield from (f"-{line}" for line in removed)
            yield from (f"+{line}" for line in added)
            for line in removed:
                for name in _defined(line):
                    renaming.pop(name, None)
            continue
        for one, other in zip(removed, added):
            renaming.update(zip(_defined(one), _defined(other)))
            uses = zip(_VALUE.findall(one), _VALUE.findall(other))
            is_same = all(renaming.get(name, new_name) == new_name for name, new_name in uses)
            yield from [f" {other}"] if is_same else [f"-{one}", f"+{other}"]


def _defined(line: str) -> list[str]:
    """Results, block arguments and loop variables: the names before an `=`, and those before a bare `:`."""
    return [
        name
        for names in re.findall(r"%[\w$.-]+(?::\d+)?(?:, %[\w$.-]+)*(?= = |\) in \(|: )", line)
        for name in _VALUE.findall(names)
    ]
