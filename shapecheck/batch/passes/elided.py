"""Turns a constant whose elements are elided into an argument, where both sides must mean one value."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, replace

from shapecheck.mlir.logs.program import Excerpt
from shapecheck.mlir.logs.spelling import STRING, without_locations
from shapecheck.mlir.reading.cursor import brackets_end

_CONSTANT = re.compile(
    rf'( *%[\w$.-]+ = )"?arith\.constant\b.*?\bdense_resource<({STRING}|[\w$.-]+)> : (tensor<.*?>)(?:\}}.*)?'
)
_NO_NAME = "__elided__"
_ARGUMENTS = re.compile(rf"\bfunction_type = \(|^[\w. ]+@(?:{STRING}|[\w$.-]+)\(")


@dataclass(frozen=True, order=True)
class Elided:
    name: str
    type: str

    @property
    def assumption(self) -> str:
        what = "the elided constant" if self.name == _NO_NAME else f"the resource {self.name}"
        return f"{what} of type {self.type} is the same before and after"


class Unmatched(Exception):
    """The log does not say which constant of after is which of before."""


def with_constants_as_arguments(before: Excerpt, after: Excerpt) -> tuple[Excerpt, Excerpt, list[Elided]]:
    old, new = _constants(before), _constants(after)
    for side in (old, new):
        for constant, count in Counter(side.values()).items():
            if count > 1 and constant.name == _NO_NAME:
                raise Unmatched(f"{count} elided constants of type {constant.type} cannot be told apart")
    if made := set(new.values()) - set(old.values()):
        raise Unmatched(f"the pass makes a constant of type {min(made).type}, whose elements are elided")
    constants = sorted(set(old.values()))
    return _with_arguments(before, old, constants), _with_arguments(after, new, constants), constants


def _constants(excerpt: Excerpt) -> dict[int, Elided]:
    """By the position of their lines."""
    found = {
        position: Elided(constant[2], constant[3])
        for position, line in list(enumerate(excerpt.lines))[excerpt.own]
        if "dense_resource<" in line and (constant := _CONSTANT.fullmatch(without_locations(line)[0]))
    }
    return {position: each for position, each in found.items() if each.name not in excerpt.blobs}


def _with_arguments(excerpt: Excerpt, uses: dict[int, Elided], constants: list[Elided]) -> Excerpt:
    if not constants:
        return excerpt
    lines = list(excerpt.lines)
    for position, constant in uses.items():
        result, number = lines[position].partition(" = ")[0], constants.index(constant)
        lines[position] = f"{result} = tensor.cast %elided_{number} : {constant.type} to {constant.type}"
    first, last = excerpt.own.start, excerpt.own.stop - 1
    arguments = [f"%elided_{number}: {each.type}" for number, each in enumerate(constants)]
    is_generic = lines[first].startswith('"')
    for position in (first, last):
        if opener := _ARGUMENTS.search(lines[position]):
            added = [each.type for each in constants] if is_generic else arguments
            lines[position] = _appended(lines[position], opener.end() - 1, added)
    if is_generic:
        label = lines[first + 1]
        if label.startswith("^"):
            lines[first + 1] = _appended(label, label.index("("), arguments)
        else:
            lines[first + 1] = f"^bb0({', '.join(arguments)}): {label}"
    return replace(excerpt, lines=lines)


def _appended(line: str, opener: int, items: list[str]) -> str:
    closer = brackets_end(line, opener)[0] - 1
    return line[:closer] + ", " * (closer > opener + 1) + ", ".join(items) + line[closer:]
