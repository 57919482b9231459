"""Writes a folder of files for each result, never over anything that a person wrote or changed."""

from __future__ import annotations

import hashlib
import itertools
import json
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.report.counterexample import mlir_text
from shapecheck.report.outcome import with_extra
from shapecheck.report.regression import regression_test, reproducer_of
from shapecheck.results import Result

Attachments = Callable[[Result], Mapping[str, str]]
"""More files for a result's folder: their text, by name."""

_MANIFEST = ".shapecheck.json"
_LONGEST_NAME = 100


class Emitter:
    def __init__(self, root: Path, llvm: int, attachments: Attachments | None = None) -> None:
        self._root, self._llvm, self._attachments = root, llvm, attachments
        self._candidates: dict[str, Iterator[Path]] = {}
        self._taken: set[str] = set()

    def emit(self, result: Result) -> Result:
        """The result with its folder, if it has one, as `extra["emitted"]`."""
        files = {**_files(result, self._llvm), **(self._attachments(result) if self._attachments else {})}
        owner = [result.name, result.location.file if result.location else None]
        name = _safe_name(result.name)
        folders = self._candidates.setdefault(name, _numbered(self._root, name))
        try:
            self._root.mkdir(parents=True, exist_ok=True)
            untaken = (folder for folder in folders if folder.name.lower() not in self._taken)
            folder = next(folder for folder in untaken if _is_free(folder, owner, files))
            _write(folder, owner, files)
        except OSError as error:
            place = Location(str(error.filename or self._root))
            raise InputError(f"cannot write here: {error.strerror}", place) from None
        self._taken.add(folder.name.lower())
        return with_extra(result, emitted=str(folder)) if files else result


def _files(result: Result, llvm: int) -> dict[str, str]:
    files: dict[str, str] = {}
    for check, condition in result.conditions.items():
        names = (f"{path.name}.smt2" for path in _numbered(Path(), _safe_name(check)))
        files[next(name for name in names if name not in files)] = condition
    if result.counterexample:
        files["before.mlir"] = mlir_text(result.counterexample.before, llvm)
        files["after.mlir"] = mlir_text(result.counterexample.after, llvm)
    elif reproducer := reproducer_of(result):
        files["before.mlir"] = reproducer["input"]
    for other in result.other_counterexamples:
        files[f"{other.kind}-before.mlir"] = mlir_text(other.before, llvm)
        files[f"{other.kind}-after.mlir"] = mlir_text(other.after, llvm)
    if test := regression_test(result, llvm):
        files["test.mlir"] = test
    return files


def _safe_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.-]+", "-", name)[-_LONGEST_NAME:].strip(".-") or "result"


def _numbered(root: Path, name: str) -> Iterator[Path]:
    return itertools.chain([root / name], (root / f"{name}-{number}" for number in itertools.count(2)))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _is_free(folder: Path, owner: object, files: Mapping[str, str]) -> bool:
    """True if it does not exist, or we wrote it for this result and our files are as we left them."""
    if folder.is_symlink():
        return False
    if not folder.exists():
        return True
    try:
        manifest = json.loads((folder / _MANIFEST).read_bytes())
        ours = manifest["files"]
        return manifest["owner"] == owner and all(
            not path.is_symlink() and _digest(path.read_bytes()) == ours.get(path.name)
            for path in folder.iterdir()
            if path.name in ours or path.name in files
        )
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _write(folder: Path, owner: object, files: Mapping[str, str]) -> None:
    manifest = folder / _MANIFEST
    if folder.exists():
        # An earlier run's counterexample must not outlive the fault.
        stale = {*json.loads(manifest.read_bytes())["files"], _MANIFEST}
        for path in [path for path in folder.iterdir() if path.name in stale]:
            path.unlink()
        if not any(folder.iterdir()):
            folder.rmdir()
    if files:
        contents = {name: text.encode(errors="replace") for name, text in files.items()}
        folder.mkdir(exist_ok=True)
        digests = {name: _digest(content) for name, content in contents.items()}
        manifest.write_text(json.dumps({"owner": owner, "files": digests}))
        for name, content in contents.items():
            (folder / name).write_bytes(content)
