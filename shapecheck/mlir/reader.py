"""Reads the functions of an MLIR file, valid or not. docs/syntax.md says what is accepted."""

from __future__ import annotations

import io
import sys
from collections.abc import Sequence
from contextlib import nullcontext

from shapecheck.errors import InputError
from shapecheck.ir import Function, Location
from shapecheck.mlir.reading.limits import MAX_BYTES

STDIN = "<stdin>"
_BYTECODE = b"ML\xefR"


def read_file(path: str, llvm: int | None = None) -> list[Function]:
    """`-` is standard input."""
    return read_text(load_text(path), STDIN if path == "-" else path, llvm)


def load_text(path: str) -> str:
    """The text of a file, or of standard input for `-`, with every line ending in `\\n`."""
    location = Location(STDIN if path == "-" else path)
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", location) from None
    if len(content) > MAX_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_BYTES >> 20} MiB", location)
    if content.startswith(_BYTECODE):
        raise InputError("this is MLIR bytecode; turn it into text with mlir-opt", location)
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", "replace").read()


def read_text(
    text: str, file: str = "<text>", llvm: int | None = None, origins: Sequence[Location] = ()
) -> list[Function]:
    """The functions that have a body, in order, with unique names. Raises `InputError` on bad syntax.

    `llvm` is the release that the text is meant for. Without it, a literal that releases read differently
    makes its function unsupported. For text that was pieced together, `origins` says where each line stood.
    """
    from shapecheck.mlir.reading.modules import ModuleParser

    return ModuleParser(text.replace("\r\n", "\n"), file, llvm, origins).functions()
