"""Sets aside how printed text happens to be spelled: its aliases, locations and names of values."""

from __future__ import annotations

import re
from collections.abc import Iterable

from shapecheck.errors import InputError
from shapecheck.mlir.reading.cursor import UNCHECKED_STRING
from shapecheck.mlir.reading.limits import MAX_ALIAS_TEXT

STRING = UNCHECKED_STRING
VALUE_TOKEN = re.compile(rf"{STRING}|%\w+")

# After `=` or `,`, a location is the value of an attribute.
_LOCATION_TOKEN = re.compile(rf"{STRING}|(?<![=,]) loc\(|[()]")
_POSITION = re.compile(rf"{STRING}:\d+:\d+")
_ALIAS_USE = re.compile(rf"{STRING}|[#!][A-Za-z$_][\w$-]*+(?![.<])")
_ATTRIBUTE_NAME = re.compile(rf"({STRING})|[#!]\w+\.[\w.]+(?=<)|<")


class Aliases:
    """A module is printed with aliases, and a function on its own without."""

    def __init__(self, definitions: Iterable[str]) -> None:
        self._texts: dict[str, str] = {}
        self._positions: dict[str, str] = {}
        self._size = 0
        for definition in definitions:
            name, _, text = definition.partition(" = ")
            if text.startswith("loc("):
                inner = _ALIAS_USE.sub(lambda use: self._positions.get(use[0], use[0]), text)
                self._positions[name] = found[0] if (found := _POSITION.search(inner)) else "unknown"
            else:
                self._texts[name] = self.written_out(text)

    def written_out(self, line: str) -> str:
        if not (self._texts or self._positions) or ("#" not in line and "!" not in line):
            return line
        return _ALIAS_USE.sub(self._text, line)

    def _text(self, use: re.Match[str]) -> str:
        if position := self._positions.get(use[0]):
            return position if use.string.endswith("loc(", 0, use.start()) else f"loc({position})"
        text = self._texts.get(use[0], use[0])
        self._size += len(text)
        if self._size > MAX_ALIAS_TEXT:
            raise InputError(f"its aliases expand past the limit of {MAX_ALIAS_TEXT >> 20} MiB")
        return text


def without_locations(line: str) -> tuple[str, str]:
    """The line without its locations, and the last of them."""
    if " loc(" not in line:
        return line, ""
    kept, last = [], ""
    start = depth = 0
    for token in _LOCATION_TOKEN.finditer(line):
        if depth:
            depth += token[0].endswith("(") - (token[0] == ")")
            if not depth:
                last, start = line[start : token.end()], token.end()
        elif token[0] == " loc(":
            kept.append(line[start : token.start()])
            start, depth = token.start(), 1
    return "".join(kept) + line[start:], last


def renumbered(text: str) -> str:
    """Generic form numbers values across the module, so a change to one function renames the next one's."""
    numbers: dict[str, int] = {}
    return VALUE_TOKEN.sub(
        lambda token: f"%{numbers.setdefault(token[0], len(numbers))}" if token[0][0] == "%" else token[0],
        text,
    )


def say_the_same(one: Iterable[str], other: Iterable[str]) -> bool:
    """An op may print `layout(<...>)` in place, where its alias stands for `#hal.pipeline.layout<...>`."""
    (text, names), (other_text, other_names) = _without_names(one), _without_names(other)
    return text == other_text and all(a == b or not a or not b for a, b in zip(names, other_names))


def _without_names(lines: Iterable[str]) -> tuple[str, list[str]]:
    """The text without the names of dialects' attributes and types, and for each `<` its name or nothing."""
    names: list[str] = []
    pending = ""

    def kept(token: re.Match[str]) -> str:
        nonlocal pending
        if token[0] == "<":
            names.append(pending)
        pending = "" if token[1] or token[0] == "<" else token[0]
        return "" if pending else token[0]

    text = renumbered("\n".join(without_locations(line)[0] for line in lines))
    return _ATTRIBUTE_NAME.sub(kept, text), names
