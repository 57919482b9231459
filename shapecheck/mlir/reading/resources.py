"""The blobs that `dense_resource<name>` refers to, which stand at the end of its chunk."""

from __future__ import annotations

import re
from bisect import bisect
from collections.abc import Iterator
from functools import cached_property

from shapecheck.lazy import sha256
from shapecheck.mlir.reading.attributes import BLOB, Blob
from shapecheck.mlir.reading.cursor import CHUNK_MARKER, COMMENT, STRING, UNCHECKED_STRING, unquoted
from shapecheck.mlir.reading.numbers import hexadecimal_bytes

_OPENER = re.compile(rf"{STRING}|{COMMENT}|\{{-(#)")
_TOKEN = re.compile(rf"{COMMENT}|({UNCHECKED_STRING}|[\w$.]++|#-\}}|\S)")
_SECTION = ["dialect_resources", "builtin"]
_ALIGNMENT_BYTES = 4


class Resources:
    def __init__(self, text: str) -> None:
        self._text = text

    def find(self, name: str, position: int) -> Blob | None:
        """For a use at the position."""
        return self._blobs.get((bisect(self._markers, position), unquoted(name.strip())))

    @cached_property
    def _markers(self) -> list[int]:
        return [marker.start() for marker in re.finditer(CHUNK_MARKER, self._text)]

    @cached_property
    def _blobs(self) -> dict[tuple[int, str], Blob]:
        blobs: dict[tuple[int, str], Blob] = {}
        end = 0
        while opener := _OPENER.search(self._text, end):
            end = opener.end()
            if opener[1]:
                chunk, (entries, end) = bisect(self._markers, end), self._metadata(end)
                blobs |= {(chunk, name): blob for name, blob in entries.items()}
        return blobs

    def _metadata(self, start: int) -> tuple[dict[str, Blob], int]:
        """The blobs in one `{-# ... #-}`, and its end."""
        blobs: dict[str, Blob] = {}
        keys: list[str] = []
        key = previous = ""
        for token, end in self._tokens(start):
            if token == "#-}":
                return blobs, end
            if token == ":":
                key = unquoted(previous)
            elif token == "{":
                keys.append(key)
            elif token == "}":
                del keys[-1:]
            elif previous == ":" and keys == _SECTION:
                blobs[key] = _blob(token)
            previous = token
        return blobs, len(self._text)

    def _tokens(self, start: int) -> Iterator[tuple[str, int]]:
        return ((token, found.end()) for found in _TOKEN.finditer(self._text, start) if (token := found[1]))


def _blob(literal: str) -> Blob:
    data = hexadecimal_bytes(literal)
    if data is None or len(data) < _ALIGNMENT_BYTES:
        return Blob(BLOB)
    data = data[_ALIGNMENT_BYTES:]
    return Blob(BLOB, sha256(data), data=data)
