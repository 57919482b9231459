"""Gives ops back the attributes that the reader drops, since scripts and passes go by them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from shapecheck import ir
from shapecheck.batch.snapshot import last_lines
from shapecheck.ir.cloning import with_ops
from shapecheck.mlir.logs.spelling import STRING
from shapecheck.mlir.reader import STDIN
from shapecheck.mlir.vocabulary import is_discardable

_START = re.compile(r' *(?:%[^=]+ = )?"([\w.]+)"\([^)]*\)( <\{)?')
_END = re.compile(rf'(?:\)|\}}>) \{{(.*)\}} : \(.* loc\("{STDIN}":(\d+):(\d+)\)$')
_TOKEN = re.compile(rf"{STRING}|->|>=|<=|.")
_CACHED = "linalg.memoized_indexing_maps"


def with_tags(function: ir.Function, printed: str) -> ir.Function:
    """`printed` is the generic form, with locations, that the function was read from."""
    lines = printed.split("\n")
    ends, tags = last_lines(lines), {}
    for number, line in enumerate(lines, 1):
        if (start := _START.match(line)) and (end := _END.search(lines[ends.get(number, number) - 1])):
            # Where an op has no properties, its own attributes stand among the others.
            named = ((entry.partition(" = ")[0], entry) for entry in _entries(end[1]))
            kept = [entry for name, entry in named if name != _CACHED and (start[2] or is_discardable(name))]
            tags[start[1], int(end[2]), int(end[3])] = ", ".join(kept)

    def tagged(op: ir.Op) -> ir.Op:
        place = op.location or ir.Location("")
        return replace(op, tags=tags.get((op.name, place.line or 0, place.column or 0), ""))

    return replace(function, body=with_ops(function.body, tagged))


def _entries(text: str) -> Iterator[str]:
    depth = start = 0
    for token in _TOKEN.finditer(f"{text},"):
        depth += (token[0] in "([{<") - (token[0] in ")]}>")
        if token[0] == "," and not depth:
            yield text[start : token.start()].strip()
            start = token.end()
