"""Remembers results between runs, by a digest of everything that they rest on.

An entry is a digest and then a pickled `Result`, written under another name and renamed. So one that is
cut short or damaged is a miss. Its name covers shapecheck's own code, so no other release ever reads it.
"""

from __future__ import annotations

import pickle
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any

from shapecheck import ir
from shapecheck.errors import InputError
from shapecheck.options import Options
from shapecheck.results import Result
from shapecheck.smt.solver import z3_version

_FORMAT = "v1"
_DIGEST_BYTES = 32


def prepare_cache(folder: str) -> None:
    """Before the workers start, so that they inherit the digest and bad usage is told once."""
    try:
        Path(folder, _FORMAT).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot keep a cache there: {error.strerror}", ir.Location(folder)) from None
    _own_code()


def recalled(subject: object, options: Options) -> Result | None:
    anywhere, here = _entries(subject, options)
    return _read(anywhere) or _read(here)


def remembered(subject: object, options: Options, check: Callable[[], Result]) -> Result:
    """`subject` is all that `check` looks at. A proof names no line, so it outlives edits that move it."""
    anywhere, here = _entries(subject, options)
    if found := _read(anywhere) or _read(here):
        return found
    result = check()
    if result.verdict == "proved":
        _write(anywhere, replace(result, location=None))
    elif not result.detail.startswith("out of time"):
        _write(here, result)
    return result


def _read(entry: Path) -> Result | None:
    with suppress(OSError):
        stored = entry.read_bytes()
        if stored[:_DIGEST_BYTES] == _seal(entry, stored[_DIGEST_BYTES:]):
            result: Result = pickle.loads(stored[_DIGEST_BYTES:])
            return replace(result, seconds=0.0, extra={**result.extra, "cached": True})
    return None


def _write(entry: Path, result: Result) -> None:
    """A cache that cannot be written costs time, and no verdict."""
    content = pickle.dumps(result)
    with suppress(OSError):
        with tempfile.NamedTemporaryFile(dir=entry.parent, suffix=".part", delete=False) as draft:
            draft.write(_seal(entry, content) + content)
        Path(draft.name).replace(entry)


def _seal(entry: Path, content: bytes) -> bytes:
    return sha256(entry.name.encode() + content).digest()


def _entries(subject: object, options: Options) -> tuple[Path, Path]:
    """For the subject wherever it stands, and for the subject at just these lines."""
    assert options.cache is not None
    text = BytesIO()
    describer = _Describer(text)
    describer.dump(subject)
    anywhere = sha256(_own_code() + _setting(options) + text.getvalue())
    here = sha256(anywhere.digest() + repr(describer.locations).encode())
    folder = Path(options.cache, _FORMAT)
    return folder / anywhere.hexdigest(), folder / here.hexdigest()


class _Describer(pickle.Pickler):
    """Writes equal programs alike, whatever objects they share and whatever those have cached."""

    def __init__(self, text: BytesIO) -> None:
        super().__init__(text)
        self.fast = True
        self.locations: list[tuple[str, int | None, int | None]] = []
        """They are set aside, in their order."""
        self._numbers: dict[object, int] = {}

    def reducer_override(self, part: Any) -> Any:
        names = _field_names(part.__class__)
        if names is None:
            return NotImplemented
        if isinstance(part, ir.Location):
            self.locations.append((part.file, part.line, part.column))
            return tuple, ()
        if isinstance(part, (ir.Value, ir.Function, ir.Block)):
            if part in self._numbers:
                return int, (self._numbers[part],)
            self._numbers[part] = len(self._numbers)
        parts = [getattr(part, name) for name in names]
        # A plug-in's code is not in our digest, but all that it contributes is in the expansion.
        if isinstance(part, ir.Op) and not type(part).__module__.startswith("shapecheck."):
            parts.append(part.expansion)
        return type(part), tuple(parts)


@cache
def _field_names(kind: type) -> list[str] | None:
    return [each.name for each in fields(kind)] if is_dataclass(kind) else None


@cache
def _setting(options: Options) -> bytes:
    return sha256(repr(replace(options, cache=None, timeout=0)).encode()).digest()


@cache
def _own_code() -> bytes:
    """The version alone would not do, since users install any commit."""
    package = Path(__file__).parents[1]
    digest = sha256(repr((z3_version(), sys.version_info[:2])).encode())
    for path in sorted(package.rglob("*.py")):
        digest.update(sha256(path.read_bytes()).digest())
    return digest.digest()
