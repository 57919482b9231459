"""The blobs that `dense_resource<name>` refers to, which stand at the end of its chunk."""

from __future__ import annotations

import re
from bisect import bisect
from functools import cached_property

from shapecheck.mlir.reading.cursor import CHUNK_MARKER, COMMENT, STRING, unquoted

_METADATA = re.compile(rf"{STRING}|{COMMENT}|\{{-#((?:{STRING}|{COMMENT}|(?!#-\}}).|\n)*+)")
_REMARK = re.compile(rf"({STRING})|{COMMENT}")
_ENTRIES = rf'(?:{STRING}|[^{{}}"]++)*+'
_SECTION = re.compile(
    rf"\bdialect_resources\s*:\s*\{{(?:\s*[\w$.]+\s*:\s*\{{{_ENTRIES}\}}\s*,)*?\s*builtin\s*:\s*\{{({_ENTRIES})"
)
# The first four bytes give the alignment.
_BLOB = re.compile(rf'({STRING}|(?<![\w$.])[\w$.]++)\s*:\s*"0x[0-9A-Fa-f]{{8}}([0-9A-Fa-f]*)"')


class Resources:
    def __init__(self, text: str) -> None:
        self._text = text

    def find(self, name: str, position: int) -> str | None:
        """The bytes as `dense<...>` would give them, for a use at the position."""
        digits = self._blobs.get((bisect(self._markers, position), unquoted(name.strip())))
        return None if digits is None else f'"0x{digits}"'

    @cached_property
    def _markers(self) -> list[int]:
        return [marker.start() for marker in re.finditer(CHUNK_MARKER, self._text)]

    @cached_property
    def _blobs(self) -> dict[tuple[int, str], str]:
        return {
            (bisect(self._markers, metadata.start()), unquoted(name)): digits
            for metadata in _METADATA.finditer(self._text)
            for section in _SECTION.finditer(_REMARK.sub(r"\1", metadata[1] or ""))
            for name, digits in _BLOB.findall(section[1])
        }
