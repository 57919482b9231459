"""Finds where in the program a dump belongs, and which pass made a change that no dump after it shows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from shapecheck.mlir.logs.dumps import Dump, Entry
from shapecheck.mlir.logs.outline import MODULE, Path, PrintedOp
from shapecheck.mlir.logs.program import Program
from shapecheck.mlir.reading.limits import MAX_BYTES


class RunningPasses:
    """Those with a dump before them and none after them yet, each with the op that it runs on."""

    def __init__(self) -> None:
        self._passes: list[tuple[str, Path]] = []
        self._side_by_side: set[tuple[str, Path]] = set()

    def start(self, flag: str, path: Path) -> None:
        namesakes = [
            (flag, other)
            for name, other in self._passes
            if name == flag and other != path and other[-1:] == path[-1:]
        ]
        self._side_by_side.discard((flag, path))
        if namesakes:
            self._side_by_side.update(namesakes, [(flag, path)])
        self._passes.append((flag, path))

    def runs_beside_a_namesake(self, flag: str, path: Path) -> bool:
        """As with threads. The dumps after the two may then come in either order."""
        return (flag, path) in self._side_by_side

    def finish(self, flag: str, path: Path) -> None:
        """Any that it ran in turn have finished too."""
        if (flag, path) in self._passes:
            first = len(self._passes) - 1 - self._passes[::-1].index((flag, path))
            self._passes[first:] = [each for each in self._passes[first:] if each[1][: len(path)] != path]

    def places_of(self, flag: str, candidates: list[Path]) -> list[Path]:
        """The latest first."""
        return [path for name, path in reversed(self._passes) if name == flag and path in candidates]

    def latest_on(self, function: Path, other_than: str | None) -> str | None:
        around = (flag for flag, path in reversed(self._passes) if function[: len(path)] == path)
        return next((flag for flag in around if flag != other_than), None)


def with_inliner_marked(entries: Iterable[Entry]) -> Iterator[Entry]:
    """The inliner runs `canonicalize` on what it has changed, and its own dump comes only after that."""
    held: list[Dump] = []
    size, follows_before = 0, False
    for entry in entries:
        is_after = isinstance(entry, Dump) and not entry.is_before and not follows_before
        if isinstance(entry, Dump) and is_after and _is_canonicalized_function(entry) and size < MAX_BYTES:
            held.append(entry)
            size += sum(map(len, entry.lines))
            continue
        for dump in held:
            dump.inside = (
                "inline" if isinstance(entry, Dump) and is_after and entry.flag == "inline" else None
            )
            yield dump
        yield entry
        held, size, follows_before = [], 0, isinstance(entry, Dump) and entry.is_before
    yield from held


def _is_canonicalized_function(dump: Dump) -> bool:
    is_function = bool(dump.lines) and ".func" in dump.lines[0].partition("(")[0]
    return dump.flag == "canonicalize" and (is_function or dump.is_whole_program)


def places(program: Program, dump: Dump, op: PrintedOp, running: RunningPasses) -> list[Path]:
    """None if the op is new to the program, and several if the log does not say which of them it is."""
    if dump.is_whole_program or dump.folders == ():
        return [()]
    if dump.folders and (program.at(dump.folders) or not program.is_whole):
        return [dump.folders]
    if op.is_container:
        return _places_of_container(program, op)
    found = [
        (*path, key)
        for path, table in program.root.containers()
        for key, each in table.named(op.symbol).items()
        if each.name == op.name
    ]
    if len(found) < 2:
        return found
    started = running.places_of(dump.flag, found)
    if dump.is_before:
        unchanged = [path for path in found if program[path].says_the_same(op)]
        return sorted(unchanged, key=started.__contains__)[:1] or found
    return [min(started, key=lambda path: _distance(program[path], op))] if started else found


def _distance(old: PrintedOp, new: PrintedOp) -> tuple[int, int]:
    """The words that are new weigh most, since passes remove more than they invent."""
    before, after = (Counter(re.findall(r"\S+", "\n".join(op.lines))) for op in (old, new))
    return (after - before).total(), (before - after).total()


def _places_of_container(program: Program, op: PrintedOp) -> list[Path]:
    """Most modules have no name, so they are told apart by the functions in them."""
    names = op.function_symbols
    if not program.is_whole:
        return [()] if op.name == MODULE else [(op.key,)]
    shares = {
        path: len(names & each.function_symbols) / len(names | each.function_symbols)
        for path, each in program.root.containers()
        if each.key == op.key and names & each.function_symbols
    }
    if shares:
        best = [path for path, share in shares.items() if share == max(shares.values())]
        return [path for path in best if program[path].children.keys() == op.children.keys()] or best
    namesakes = [path for path, each in program.root.containers() if each.key == op.key]
    return namesakes if len(namesakes) == 1 and (op.symbol or not names) else []


def correspondence(before: Mapping[Path, PrintedOp], after: Mapping[Path, PrintedOp]) -> dict[Path, Path]:
    """Where each op of `after` stood. A function keeps its name when it or its container is converted."""
    stood = {
        path: path
        for path, op in after.items()
        if path in before and before[path].is_function == op.is_function
    }
    gone, new = (
        {path: op.symbol for path, op in ops.items() if path not in stood and op.is_function}
        for ops in (before, after)
    )
    counts = Counter([*gone.values(), *new.values()])
    sources = {symbol: path for path, symbol in gone.items()}
    return stood | {
        path: sources[name] for path, name in new.items() if name in sources and counts[name] == 2
    }
