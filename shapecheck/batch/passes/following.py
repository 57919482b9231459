"""Follows each function through the dumps of a log, and says what each pass changed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from shapecheck.batch.passes.differences import Change, Difference
from shapecheck.batch.passes.placing import RunningPasses, places, with_inliner_marked
from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.mlir.logs.dumps import Crash, Dump, Entry, Output
from shapecheck.mlir.logs.outline import Path, PrintedOp, outline
from shapecheck.mlir.logs.program import Program
from shapecheck.report.findings import Ending, Skipped, Step, Timeline
from shapecheck.results import Result

Event = tuple[Timeline, Change] | Step | Ending | Result | Skipped
"""A change is still to be checked."""

_UNPLACED = (
    "the log does not say which op of this name {} ran on: "
    "add --mlir-print-ir-before-all, or use --mlir-print-ir-tree-dir"
)
_GUESSED_PLACE = "the dump after the pass is of this function, and not of a namesake that it ran on meanwhile"
_DOUBTED_PLACE = (
    "the dump may be of a namesake that the pass ran on meanwhile (--mlir-print-ir-tree-dir tells)"
)


@dataclass
class _Track:
    timeline: Timeline
    reached: str
    """The last point of the compilation at which the log showed the function."""
    unseen: list[str] = field(default_factory=list)
    """The passes since then whose dumps could not be used."""
    doubt: str = ""
    """Why a later dump may have been of this function, if no result says so yet."""


@dataclass
class _Subject:
    program: Program = field(default_factory=Program)
    tracks: dict[Path, _Track] = field(default_factory=dict)
    running: RunningPasses = field(default_factory=RunningPasses)
    stale: set[Path] = field(default_factory=set)
    """The ops that a dump which could not be used may have changed."""

    def has_stale(self, paths: Iterable[Path]) -> bool:
        return not self.stale.isdisjoint(paths)


class Follower:
    """`is_live` is for one run of a compiler that we started, whose failures the caller reports."""

    def __init__(self, is_live: bool = False) -> None:
        self._is_live = is_live
        self._main = _Subject()
        # A pass may compile another program on the way, as IREE does to evaluate constants.
        self._aside = _Subject()
        self._names: Counter[str] = Counter()
        self._first: Dump | None = None
        self._last: Dump | None = None
        self._has_afters = self._has_output = self._has_failed = self._has_crashed = False
        self.comparisons = 0
        """How often a function was seen again."""

    def events(self, entries: Iterable[Entry]) -> Iterator[Event]:
        for entry in with_inliner_marked(entries):
            match entry:
                case Output():
                    self._has_output = True
                case Crash():
                    yield from self._crash(entry)
                case Dump():
                    yield from self._dump(entry)
        yield from self._end_all()

    def _dump(self, dump: Dump) -> Iterator[Event]:
        try:
            if dump.damage:
                raise InputError(dump.damage)
            op = outline(dump)
        except InputError as error:
            yield self._damaged(dump, error.cause)
        else:
            yield from self._failure(dump, op) if dump.has_failed else self._advance(dump, op)
        self._first, self._last = self._first or dump, dump
        self._has_afters |= not dump.is_before

    def _advance(self, dump: Dump, op: PrintedOp) -> Iterator[Event]:
        if self._starts_anew(dump, op):
            yield from self._end_all()
        may_be_another, self._has_output = self._has_output or self._is_first_pass(dump), False
        subject, paths = self._find(dump, op)
        if not paths:
            if not op.function_symbols and self._main.program.is_whole:
                return
            if subject.program.is_whole:
                yield from self._end(subject)
            paths = places(subject.program, dump, op, subject.running) or [(op.key,)]
            if subject is self._aside and not (dump.is_before or may_be_another):
                self._doubt_public_functions(dump)
        if len(paths) > 1:
            self._unplaced(subject, paths, dump)
            return
        (path,) = paths
        if subject is self._main and not path:
            yield from self._end(self._aside)
        difference = Difference(subject.program, path, op, dump)
        subject.stale = {each for each in subject.stale if each[: len(path)] != path}
        yield from self._steps(subject, difference, dump)
        subject.program = difference.after
        if not dump.is_before:
            subject.running.finish(dump.flag, path)
        elif dump.flag:
            subject.running.start(dump.flag, path)

    def _find(self, dump: Dump, op: PrintedOp) -> tuple[_Subject, list[Path]]:
        if not self._main.program.is_whole:
            return self._main, places(self._main.program, dump, op, self._main.running)
        if op.function_symbols & self._aside.program.root.function_symbols and not (
            op.function_symbols & self._main.program.root.function_symbols
        ):
            return self._aside, places(self._aside.program, dump, op, self._aside.running)
        paths = places(self._main.program, dump, op, self._main.running)
        return self._main if paths else self._aside, paths

    def _starts_anew(self, dump: Dump, op: PrintedOp) -> bool:
        """Whether the first pass runs again, on a program that no pass has made."""
        if self._is_live or not self._is_first_pass(dump):
            return False
        if self._has_output:
            return True
        subject, paths = self._find(dump, op)
        if not (dump.is_before and self._has_afters and len(paths) == 1):
            return False
        changed = Difference(subject.program, paths[0], op, dump).changed_functions()
        return any(subject.running.latest_on(path, dump.flag) is None for path in changed)

    def _is_first_pass(self, dump: Dump) -> bool:
        first = self._first
        return first is not None and (first.flag, first.is_before) == (dump.flag, dump.is_before)

    def _steps(self, subject: _Subject, difference: Difference, dump: Dump) -> Iterator[Event]:
        point = _point(dump)
        for path in difference.gone_functions():
            yield from self._removed(subject.tracks.pop(path), subject.program, path, dump)
        kept = {path: subject.tracks.pop(old) for path, old in difference.kept_functions().items()}
        subject.tracks |= kept
        self.comparisons += len(kept)
        for path, cause in difference.changed_functions().items():
            track = subject.tracks[path]
            flag = self._culprit(subject, cause, dump)
            change = difference.change(path, track.timeline.name, flag)
            if subject.has_stale(difference.after.reach(path)):
                change.gap = "an earlier dump, which could not be used, may have changed what it refers to"
            is_anonymous = not (dump.is_before or dump.is_whole_program or dump.folders)
            if is_anonymous and subject.running.runs_beside_a_namesake(dump.flag, cause):
                change.doubt, change.assumption = _DOUBTED_PLACE, _GUESSED_PLACE
            yield track.timeline, self._with_reservations(change, track, dump)
        for path, track in kept.items():
            track.unseen, track.doubt = [], ""
            if point and not (subject.stale and subject.has_stale(difference.after.reach(path))):
                track.reached = point
        for path in difference.new_functions():
            if self._first is None and not dump.is_before:
                yield Skipped(
                    f"{dump.location}: the log does not show the input of {dump.flag};"
                    " --mlir-print-ir-before-all would"
                )
                self._first = dump
            timeline = Timeline(self._unique_name(difference.after, path), point or "the input")
            subject.tracks[path] = _Track(timeline, timeline.start)
        for path in (*kept, *difference.new_functions()):
            subject.tracks[path].timeline.has_elided_constants |= difference.after.lacks_elements(path)

    def _culprit(self, subject: _Subject, changed: Path, dump: Dump) -> str | None:
        if not dump.is_before:
            return dump.flag
        # The inliner runs one pass again and again, which prints nothing after it if it changes nothing.
        return subject.running.latest_on(changed, dump.flag if self._has_afters else None)

    def _with_reservations(self, change: Change, track: _Track, dump: Dump) -> Change:
        if track.unseen:
            change.notes.append(f"this step includes {', '.join(track.unseen)}, for want of usable dumps")
            change.flag = None
        elif change.flag is None:
            change.notes.append("the log does not show which pass made this change")
            if not self._is_live:
                change.doubt = "the two dumps may be of different compilations"
        if not self._is_live and self._is_first_pass(dump):
            change.caveat = "If the log holds several compilations, this is where the next one starts."
        return change

    def _removed(self, track: _Track, program: Program, path: Path, dump: Dump) -> Iterator[Event]:
        function, flag = program[path], self._culprit(self._main, path, dump)
        if program.is_whole and len(path) == 1 and not function.is_private:
            why = f"@{function.symbol} is public, and is missing from after"
            yield _undecided_step(track.timeline, flag, why, dump.location)
        yield Ending(track.timeline, track.reached, f"It is gone after {flag}." if flag else "")

    def _unique_name(self, program: Program, path: Path) -> str:
        name = program[path].symbol or ""
        if name in self._names:
            name = "::".join(filter(None, (program[path[: depth + 1]].symbol for depth in range(len(path)))))
        self._names[name] += 1
        return name if self._names[name] == 1 else f"{name}#{self._names[name]}"

    def _unplaced(self, subject: _Subject, paths: list[Path], dump: Dump) -> None:
        subject.stale.update(leaf for path in paths for leaf in subject.program[path].leaves(path))
        for path, track in subject.tracks.items():
            if any(path[: len(each)] == each for each in paths) and dump.flag not in track.unseen:
                track.unseen.append(dump.flag)
                track.doubt = _UNPLACED.format(", ".join(track.unseen))

    def _doubt_public_functions(self, dump: Dump) -> None:
        """Unless they are seen again, the other program is what a pass made of theirs."""
        for path, track in self._main.tracks.items():
            if len(path) == 1 and not self._main.program[path].is_private and not track.doubt:
                track.doubt = f"@{track.timeline.name} is public, and is missing from {_point(dump)} onwards"

    def _damaged(self, dump: Dump, why: str) -> Result:
        if not dump.is_before:
            for subject in (self._main, self._aside):
                subject.stale.update(subject.program.root.leaves())
        for track in (*self._main.tracks.values(), *self._aside.tracks.values()):
            if not dump.is_before and dump.flag not in track.unseen:
                track.unseen.append(dump.flag)
        return _about_log(dump.location, dump.flag, f"{_point(dump) or 'the program'} cannot be read: {why}")

    def _failure(self, dump: Dump, op: PrintedOp) -> Iterator[Event]:
        """The pass may have left the program half done, so only invalid IR counts against it."""
        if self._has_failed and not dump.error:  # each pass around the one that failed fails too
            return
        self._has_failed = True
        subject, paths = self._find(dump, op)
        if len(paths) == 1:
            difference = Difference(subject.program, paths[0], op, dump)
            for path, old in difference.kept_functions().items():
                timeline = subject.tracks[old].timeline
                change = difference.change(path, timeline.name, dump.flag)
                change.has_failed = True
                yield timeline, change
        if not self._is_live:
            yield _about_log(dump.location, dump.flag, f"{dump.flag} failed: {dump.error}".removesuffix(": "))

    def _crash(self, crash: Crash) -> Iterator[Result]:
        if self._last and not (self._is_live or self._has_crashed):
            self._has_crashed = True
            flag = self._last.flag if self._last.is_before else None
            when = f"in {flag}" if flag else f"after {self._last.flag}"
            yield _about_log(crash.location, flag, f"the compiler crashed {when}: {crash.words}")

    def _end_all(self) -> Iterator[Event]:
        yield from self._end(self._main)
        yield from self._end(self._aside)

    def _end(self, subject: _Subject) -> Iterator[Event]:
        for track in subject.tracks.values():
            if track.doubt:
                location = self._last.location if self._last else None
                yield _undecided_step(track.timeline, None, track.doubt, location)
            yield Ending(track.timeline, track.reached)
        subject.program, subject.tracks, subject.running = Program(), {}, RunningPasses()
        subject.stale = set()


def _point(dump: Dump) -> str:
    return dump.flag and f"the {'input' if dump.is_before else 'output'} of {dump.flag}"


def _undecided_step(timeline: Timeline, flag: str | None, why: str, location: Location | None) -> Step:
    result = Result(
        name=timeline.name, verdict="unknown", detail=why, location=location, extra={"pass": flag}
    )
    return Step(timeline, result)


def _about_log(location: Location, flag: str | None, why: str) -> Result:
    extra: dict[str, object] = {"pass": flag or None}
    return Result(name=str(location), verdict="unknown", detail=why, location=location, extra=extra)
