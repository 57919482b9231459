"""The functions that a compiler printed in generic form, located in the user's file."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256

from shapecheck.batch.chunks import Chunk
from shapecheck.batch.references import References
from shapecheck.batch.source_names import with_source_names
from shapecheck.errors import InputError
from shapecheck.ir import Block, Function, Location, Op
from shapecheck.ir.symbols import Reference, references
from shapecheck.mlir.logs.spelling import STRING, renumbered, without_locations
from shapecheck.mlir.reader import STDIN, read_text

LOCAL_SCOPE = "--mlir-print-local-scope"
GENERIC_FORM = ("--mlir-print-op-generic", "--mlir-print-debuginfo", LOCAL_SCOPE)

_POSITION = re.compile(rf'"{STDIN}":([1-9]\d*):(\d+)')
_OPENS_REGION = re.compile(rf" *(%[^=]+ = )?{STRING}\(.*\(\{{$")


@dataclass(frozen=True)
class Snapshot:
    digests: dict[Function, bytes]
    """Equal for two functions only if they, and what they refer to, differ just in names and locations."""

    @property
    def functions(self) -> list[Function]:
        return list(self.digests)


def read_snapshot(printed: str, chunk: Chunk, llvm: int | None, is_verified: bool = True) -> Snapshot:
    """What the compiler's own verifier has passed leaves nothing `unchecked`."""
    ends = last_lines(printed.split("\n"))
    lines, locations = zip(*map(without_locations, with_source_names(printed.split("\n"), ends, chunk)))

    def origin(location: Location | None, outer: Location) -> Location:
        """An op's location stands at its end. One that the compiler made up is that of its parent."""
        line = location.line if location else None
        found = _POSITION.search(locations[ends.get(line, line) - 1]) if line else None
        return Location(chunk.file, int(found[1]), int(found[2])) if found else outer

    def move_op(op: Op, outer: Location) -> Op:
        location = origin(op.location, outer)
        blocks = {name: part for name, part in op.own_fields().items() if isinstance(part, Block)}
        moved = {name: move_block(block, location) for name, block in blocks.items()}
        if isinstance(op, Reference) and isinstance(op.target, Function):
            op = replace(op, target=move_function(op.target))
        return replace(op, location=location, **moved)  # type: ignore[arg-type]

    @cache
    def move_function(function: Function) -> Function:
        location = origin(function.location, chunk.location)
        unchecked = frozenset() if is_verified else function.unchecked
        return replace(
            function, location=location, body=move_block(function.body, location), unchecked=unchecked
        )

    def own_text(function: Function) -> str:
        first = _first_line(function)
        return "\n".join(lines[first - 1 : ends[first]]) if first in ends else printed

    def move_block(block: Block, outer: Location) -> Block:
        return replace(block, ops=tuple(move_op(op, outer) for op in block.ops))

    try:
        functions = read_text("\n".join(lines), llvm=llvm)
    except InputError as error:
        place = origin(error.location, chunk.location) if _is_within(error, lines) else chunk.location
        raise InputError(f"cannot read what the compiler printed: {error.cause}", place) from None
    outside = References(lines, ends, list(map(_first_line, functions)))
    digests = {}
    for function in functions:
        callees = (op.target for op in references(function) if isinstance(op.target, Function))
        parts = (part for own in map(own_text, (function, *callees)) for part in (own, *outside.of(own)))
        digests[move_function(function)] = sha256("\n".join(map(renumbered, parts)).encode()).digest()
    return Snapshot(digests)


def _first_line(function: Function) -> int:
    return (function.location.line if function.location else None) or 0


def _is_within(error: InputError, lines: tuple[str, ...]) -> bool:
    return error.location is not None and (error.location.line or 0) <= len(lines)


def last_lines(lines: list[str]) -> dict[int, int]:
    """From the first line of each op that has regions to its last, counting from 1."""
    ends = {}
    open_ops = []
    for number, line in enumerate(lines, 1):
        if _OPENS_REGION.match(line):
            open_ops.append(number)
        elif open_ops and line.lstrip().startswith("})"):
            ends[open_ops.pop()] = number
    return ends
