"""The language in which a declaration gives an op's custom form.

A format reads like the text that follows the op's name. Spaces are printed, and not needed in reading.

    $source         a field: operands, a mixed list or an attribute, a flag's own name, or a region
    type($source)   the types of those operands; `$result` stands for the results
    signature       `(the types of all operands) -> the types of the results`
    attr-dict       a dictionary of the attributes that the format does not name
    keywords        attributes as LLVM 24 spells them, `name = value` or `name(value)`; never printed
    {...}?          left out if the first field in it is absent
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

RESULT = "result"

_DIRECTIVE = re.compile(
    r"(?P<space> *)(?:\{(?P<group>.*?)\}\?|type\(\$(?P<type>\w+)\)|\$(?P<field>\w+)"
    r"|(?P<dictionary>attr-dict)|(?P<keywords>keywords)|(?P<signature>signature)|(?P<token>->|[\w.]+|\S))"
)


class Directive(Struct, frozen=True):
    kind: Literal["group", "type", "field", "dictionary", "keywords", "signature", "token"]
    text: str
    space: str
    inner: tuple[Directive, ...] = ()

    @property
    def anchor(self) -> str:
        """Of a group: the field whose absence leaves it out."""
        return next(each.text for each in self.inner if each.kind in ("field", "type"))


def directives(format: str) -> tuple[Directive, ...]:
    def directive(found: re.Match[str]) -> Directive:
        kind, inner = found.lastgroup, directives(found["group"] or "")
        return Directive(kind, found[kind], found["space"], inner)  # type: ignore[arg-type, index]

    return tuple(map(directive, _DIRECTIVE.finditer(format)))


def fields_in(format: tuple[Directive, ...]) -> tuple[set[str], set[str]]:
    """Those that it shows, and those whose types it shows, with `*` for all."""
    every = list(_flattened(format))
    typed = {
        each.text if each.kind == "type" else "*" for each in every if each.kind in ("type", "signature")
    }
    return {each.text for each in every if each.kind == "field"}, typed


def _flattened(format: tuple[Directive, ...]) -> Iterator[Directive]:
    for each in format:
        yield each
        yield from _flattened(each.inner)
