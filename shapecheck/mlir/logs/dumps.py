"""Takes the dumps out of a `--mlir-print-ir-after-all` log or a tree folder, one at a time."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.mlir.reader import STDIN
from shapecheck.mlir.reading.limits import MAX_BYTES
from shapecheck.mlir.tool import LAST_WORDS

_HEADER = re.compile(r"// -----// IR Dump (Before|After) (.*) //----- //$")
_SCOPE = re.compile(r" \('[^']*' operation(: @.*)?\)$")
# `Canonicalizer (canonicalize)` up to LLVM 22, and then `CanonicalizerPass: canonicalize{options}`.
_TITLE = re.compile(r"(.*?)( Failed)?(?: \(([\w.-]*)\)|: ([\w.-]*)(?:\{.*\})?)?( Failed)?")
_ALIAS = re.compile(r"[#!][\w$.-]+ = ")
_OP = re.compile(r'(%[^=]+ = )?(module\b|"?[A-Za-z_]\w*\.[\w$.]+("\(| |$))')
_CRASH = re.compile(r"PLEASE submit a bug report|Please report issues to|^Stack dump|Segmentation fault")
_ERROR = re.compile(r"\berror: (.*)")
_COUNTERS = re.compile(r"(?:\d+_)+")
_LONGEST_MESSAGE = 300


@dataclass
class Dump:
    """The op that a pass ran on, as it was printed before or after the pass."""

    location: Location
    """Of the header."""
    is_before: bool
    flag: str
    """The name of the pass on the command line, or its class if it has none."""
    is_new_style: bool = False
    """Whether the header is as releases after 22 print it."""
    has_failed: bool = False
    is_whole_program: bool = False
    inside: str | None = None
    """The pass that ran this one, where the log has no dump before either to tell."""
    folders: tuple[str, ...] | None = None
    """In a tree, those below the top one, which name the ops around this one, and itself."""
    error: str = ""
    """The first that the compiler reported since the last dump."""
    aliases: list[str] = field(default_factory=list)
    first_line: int = 0
    lines: list[str] = field(default_factory=list)
    """The op alone."""
    resources: list[str] = field(default_factory=list)
    damage: str = ""
    """Why the op cannot be used."""


@dataclass(frozen=True)
class Crash:
    location: Location
    words: str


@dataclass(frozen=True)
class Output:
    """A module outside any dump. If it is the compiler's result, another compilation may follow."""


Entry = Dump | Crash | Output


def read_log(path: str) -> Iterator[Entry]:
    """`path` is a log, a tree folder, or `-` for standard input."""
    if path == "-" or not Path(path).is_dir():
        yield from _read_file(path)
        return
    files = [file for file in Path(path).rglob("*.mlir") if _COUNTERS.match(file.name) and file.is_file()]
    # An op's dump number n comes before those of inner ops that bear the n, as a prefix sorts first.
    for file in sorted(files, key=_levels):
        for entry in _read_file(str(file)):
            if isinstance(entry, Dump):
                entry.folders = tuple(folder for folder, _ in _levels(file)[1:])
            yield entry


def as_dump(printed: str, file: str) -> Dump:
    """The input or the output of a whole pipeline, as a dump before no pass."""
    lines = ["// -----// IR Dump Before  //----- //", *printed.split("\n"), ""]
    dump = next(_Splitter(file).entries(iter(lines)))
    assert isinstance(dump, Dump)
    dump.is_whole_program = True
    return dump


def _levels(file: Path) -> list[tuple[str, int]]:
    """A file's name counts the dumps of each op from the top one down, and each op has a folder."""
    counters = _COUNTERS.findall(file.name)[0].split("_")[:-1]
    return list(zip(file.resolve().parent.parts[-len(counters) :], map(int, counters)))


def _read_file(path: str) -> Iterator[Entry]:
    name = STDIN if path == "-" else path
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb") as stream:
            yield from _Splitter(name).entries(_lines(stream))
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", Location(name)) from None


def _lines(stream: IO[bytes]) -> Iterator[str]:
    """Of a line that is longer than any dump may be, only that much."""
    while line := stream.readline(MAX_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(1 << 20)
        yield line.decode(errors="replace").rstrip()


class _Splitter:
    """Warnings, debug output and the compiler's result may stand between the dumps.

    With threads, whole dumps may even stand between a header and its op, since a thread that waits for the
    printer's verifier runs other passes meanwhile.
    """

    def __init__(self, file: str) -> None:
        self._file = file
        self._dump: Dump | None = None
        self._bodiless: list[Dump] = []
        self._size = 0
        self._is_closed = False
        self._blank_lines = 0
        self._error = ""

    def entries(self, lines: Iterator[str]) -> Iterator[Entry]:
        for number, line in enumerate(lines, 1):
            if line.endswith("//----- //") and (header := _HEADER.search(line)):
                if self._dump and not self._size:
                    self._bodiless.append(self._dump)
                else:
                    yield from self._finish()
                self._begin(self._headed(header, Location(self._file, number)))
            elif not (self._dump and self._take(self._dump, line, number)):
                yield from self._finish()
                if self._bodiless and _OP.match(line):
                    self._take(self._begin(self._bodiless.pop()), line, number)
                else:
                    yield from self._between(line, number)
        yield from self._finish()
        while self._bodiless:
            self._begin(self._bodiless.pop())
            yield from self._finish()

    def _headed(self, header: re.Match[str], location: Location) -> Dump:
        title, has_scope = _SCOPE.subn("", header[2])
        parts = _TITLE.fullmatch(title)
        assert parts
        return Dump(
            location,
            is_before=header[1] == "Before",
            flag=parts[3] or parts[4] or parts[1],
            is_new_style=parts[4] is not None,
            has_failed=bool(parts[2] or parts[5]),
            is_whole_program=bool(has_scope),
            error=self._error,
        )

    def _begin(self, dump: Dump) -> Dump:
        self._dump, self._size, self._is_closed, self._blank_lines, self._error = dump, 0, False, 0, ""
        return dump

    def _take(self, dump: Dump, line: str, number: int) -> bool:
        """Whether the line belongs to the dump."""
        self._size += len(line) + 1
        if self._size > MAX_BYTES:
            dump.damage = f"it is larger than the limit of {MAX_BYTES >> 20} MiB"
            return False
        if self._is_closed:
            return self._take_trailer(dump, line)
        if not dump.lines and _ALIAS.match(line):
            dump.aliases.append(line)
            return True
        if not (line[:1] in ("", " ", "^", "}") if dump.lines else _OP.match(line)):
            return False
        dump.first_line = dump.first_line or number
        dump.lines.append(line)
        self._is_closed = line[:1] not in ("", " ", "^") and not line.endswith("{")
        return True

    def _take_trailer(self, dump: Dump, line: str) -> bool:
        """Aliases of locations follow the op at once, and resources after a blank line."""
        if line == "{-#" or (dump.resources and dump.resources[-1] != "#-}"):
            dump.resources.append(line)
        elif not line:
            self._blank_lines += 1
        elif not self._blank_lines and _ALIAS.match(line):
            dump.aliases.append(line)
        else:
            return False
        return True

    def _finish(self) -> Iterator[Dump]:
        dump, self._dump = self._dump, None
        if dump is None:
            return
        # Only the line break after it shows that an op of one line is whole.
        is_whole = self._is_closed and (len(dump.lines) > 1 or self._blank_lines)
        if not is_whole or (dump.resources and dump.resources[-1] != "#-}"):
            dump.damage = dump.damage or "it is cut off"
        yield dump

    def _between(self, line: str, number: int) -> Iterator[Crash | Output]:
        if line.startswith(("module ", '"builtin.module"(')) and self._size:
            yield Output()
        elif line.startswith(" "):
            return
        elif _CRASH.search(line) or LAST_WORDS.match(line[:_LONGEST_MESSAGE]):
            yield Crash(Location(self._file, number), line[:_LONGEST_MESSAGE])
        elif not self._error and (error := _ERROR.search(line)):
            self._error = error[1][:_LONGEST_MESSAGE]
