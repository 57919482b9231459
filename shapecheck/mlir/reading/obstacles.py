"""Lists all that keeps a body from being modelled. The parser stops at the first, so this reads the text."""

from __future__ import annotations

import re

from shapecheck import ir
from shapecheck.errors import InputError
from shapecheck.mlir.reading.attribute_parser import AttributeParser
from shapecheck.mlir.reading.building import builder_of, is_modelled
from shapecheck.mlir.reading.cursor import COMMENT, STRING, Cursor
from shapecheck.mlir.reading.statement import NotModelled
from shapecheck.mlir.vocabulary import current_name

_OP = r"[A-Za-z_]\w*\.[\w$.]+"
_PART = re.compile(
    rf'"({_OP})"\s*\(|{STRING}|{COMMENT}|(?:^[ \t]*|%[\w$.:-]+ = )({_OP})(?![\w$.]*\s*[=,}}<])'
    r"|(?<![\w.])((?:tensor|memref|vector|tuple)<|![\w$.]+)",
    re.M,
)


def obstacles(cursor: Cursor, attributes: AttributeParser, start: int, end: int) -> list[str]:
    """The names of unknown ops, and of types as `type_name` gives them. The cursor is left where it was."""
    found: dict[str, None] = {}
    resume, done = cursor.end, start
    for part in _PART.finditer(cursor.text, start, end):
        if name := part[1] or part[2]:
            if builder_of(current_name(name)) is None:
                found[name] = None
        elif part[3] and part.start() >= done:
            try:
                cursor.seek(part.start())
                type_ = attributes.type()
            except (InputError, NotModelled):
                continue
            done = cursor.end
            if not is_modelled(type_):
                found[type_name(type_)] = None
    cursor.seek(resume)
    return list(found)


def type_name(type_: ir.Type) -> str:
    """One name for all types of a kind, so that they can be counted."""
    text = str(type_)
    kind = text.partition("<")[0]
    quality = "unranked " if text.startswith(f"{kind}<*") else "sparse " if "sparse_tensor" in text else ""
    return f"{quality}{kind} (type)"
