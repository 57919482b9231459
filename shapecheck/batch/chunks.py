"""Turns files and folders into runs of a compiler, one for each chunk and set of flags."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.mlir.lit import SPLIT_MARKER, LitRun, read_run_lines
from shapecheck.mlir.lit_directives import excuse
from shapecheck.mlir.pipeline import Pipeline
from shapecheck.mlir.reader import STDIN, load_text
from shapecheck.report.findings import Skipped
from shapecheck.results import Result

_FUNCTION = re.compile(r'\bfunc(\s[\w\s]*@|"\s*\()')
_WHOLE_MARKER = rf"(?m){SPLIT_MARKER}(?=[ \t\r]*$)"
"""Where no RUN line asks for splitting, a longer rule of dashes is just a comment."""


@dataclass(frozen=True)
class Chunk:
    """A part of a file that the compiler reads on its own, with the flags to give it."""

    file: str
    line: int
    text: str
    pipeline: Pipeline
    may_be_rejected: bool = False

    @property
    def location(self) -> Location:
        return Location(self.file, self.line)

    @property
    def padded(self) -> str:
        """The text at the lines where it stands in its file."""
        return "\n" * (self.line - 1) + self.text


def find_files(paths: Sequence[str], lit: bool) -> list[str]:
    files: list[str] = []
    for path in paths:
        if path == "-" or Path(path).is_file() or Path(path).is_fifo():
            files.append(path)
        elif Path(path).is_dir():
            found = [
                file
                for file in sorted(Path(path).rglob("*.mlir"))
                # By lit's convention, Inputs holds what tests read, and no tests.
                if file.is_file() and not (lit and "Inputs" in file.relative_to(path).parts)
            ]
            if not found:
                raise InputError("this folder holds no .mlir file", Location(path))
            files += map(str, found)
        else:
            raise InputError("no such file or folder", Location(path))
    first_spellings = {Path(file).resolve(): file for file in reversed(files)}
    return [file for file in dict.fromkeys(files) if first_spellings[Path(file).resolve()] == file]


def chunks_of(path: str, pipeline: Pipeline | None) -> Iterator[Chunk | Result | Skipped]:
    """With no pipeline, the file's RUN lines give them; a result stands for one that cannot be used."""
    file = STDIN if path == "-" else path
    text = load_text(path)
    if pipeline:
        yield from _split(Chunk(file, 1, text, pipeline), _WHOLE_MARKER)
        return
    if why := excuse(text):
        yield Skipped(f"{file}: {why}")
        return
    runs = read_run_lines(text, path)
    if not runs and _FUNCTION.search(text):  # else a library, such as a transform script
        yield _unusable(Location(file), "no RUN line runs a *-opt")
    seen = set()
    for run in runs:
        if not isinstance(run, LitRun):
            yield _unusable(Location(file, run.line), f"the RUN line is not used: {run.reason}")
        elif (run.pipeline, run.split_marker) not in seen:
            seen.add((run.pipeline, run.split_marker))
            # As mlir-opt splits: anywhere in a line, whatever follows but a zero or the end of the file.
            marker = run.split_marker and f"{re.escape(run.split_marker)}(?=[^0])"
            for chunk in _split(Chunk(file, 1, text, run.pipeline), marker):
                expects_error = run.verifies_diagnostics and "expected-error" in chunk.text
                yield replace(chunk, may_be_rejected=run.expects_failure or expects_error)


def _split(whole: Chunk, marker: str | None) -> Iterator[Chunk]:
    """`marker` is a pattern."""
    line = 1
    for number, text in enumerate(re.split(marker, whole.text) if marker else [whole.text]):
        if re.search(r"(?m)^[ \t]*[^\s/]", text):
            rest_of_line = re.match(r"[ \t\r]*\n", text)
            skipped = rest_of_line[0] if rest_of_line and number else ""
            yield replace(whole, line=line + bool(skipped), text=text[len(skipped) :])
        line += text.count("\n")


def _unusable(location: Location, why: str) -> Result:
    return Result(
        name=str(location),
        verdict="unsupported",
        detail=why,
        location=location,
        extra={"file": location.file},
    )
