"""What one dump changes in the program, function by function."""

from __future__ import annotations

from dataclasses import dataclass, field

from shapecheck.batch.passes.levels import outside_level
from shapecheck.batch.passes.placing import correspondence
from shapecheck.ir import Location
from shapecheck.mlir.logs.dumps import Dump
from shapecheck.mlir.logs.outline import Path, PrintedOp
from shapecheck.mlir.logs.program import Excerpt, Program


@dataclass
class Change:
    """What a pass did to one function, or to what that refers to."""

    name: str
    flag: str | None
    """None if the log does not tell which pass it was."""
    location: Location
    """Of the dump that shows it."""
    before: Excerpt
    after: Excerpt
    outside: str | None
    """The level at which the function stands, if that is not modelled."""
    notes: list[str] = field(default_factory=list)
    doubt: str = ""
    """Why a counterexample would prove nothing."""
    gap: str = ""
    """Why a proof would not cover the whole change."""
    assumption: str = ""
    """What a proof takes on trust about the log."""
    caveat: str = ""
    """What to know about a counterexample."""
    has_failed: bool = False


class Difference:
    def __init__(self, before: Program, path: Path, op: PrintedOp, dump: Dump) -> None:
        self.before, self.after = before, before.with_op(path, op, dump.resources)
        self._dump = dump
        self._is_on_module = op.is_container
        replaced = before.at(path)
        self._old, self._new = replaced.leaves(path) if replaced else {}, op.leaves(path)
        self._stood = correspondence(self._old, self._new)
        self._gone = self._old.keys() - self._stood.values()
        self._changed = {
            new for new, old in self._stood.items() if self._differ(self._old[old], self._new[new])
        }
        if before.is_whole:  # else they may only be new to the log
            self._changed |= self._new.keys() - self._stood.keys()

    def _differ(self, old: PrintedOp, new: PrintedOp) -> bool:
        was, now = self.before.blobs, self.after.blobs
        if was is not now and any(was[name] != now[name] for name in new.resources & was.keys() & now.keys()):
            return True
        return not old.says_the_same(new)

    def gone_functions(self) -> list[Path]:
        return [path for path, op in self._old.items() if op.is_function and path in self._gone]

    def new_functions(self) -> list[Path]:
        return [path for path, op in self._new.items() if op.is_function and path not in self._stood]

    def kept_functions(self) -> dict[Path, Path]:
        """Those in the dump, each with where it stood."""
        return {new: old for new, old in self._stood.items() if self._new[new].is_function}

    def changed_functions(self) -> dict[Path, Path]:
        """Each, in the dump or not, with the op that changed: itself, or one that it refers to."""
        found = {path: path for path in self.kept_functions() if path in self._changed}
        symbols = {each for path in self._changed for each in self.after.symbols_around(path)}
        symbols |= {each for path in self._gone for each in self.before.symbols_around(path)}
        for path in self.after.may_depend_on(symbols) if symbols else ():
            is_new = path in self._new and path not in self._stood
            # A function that is outside stays so, whatever becomes of the rest.
            if path in found or is_new or outside_level(self.after[path]):
                continue
            causes = [each for each in self.after.reach(path) if each in self._changed]
            causes += [each for each in self.before.reach(self._stood.get(path, path)) if each in self._gone]
            if causes:
                found[path] = causes[0]
        return found

    def change(self, path: Path, name: str, flag: str | None) -> Change:
        old, new = self.before.reach(self._stood.get(path, path)), self.after.reach(path)
        was, now = self.before.blobs.keys(), self.after.blobs.keys()
        used_before, used_after = (
            {name for each in paths for name in program[each].resources}
            for program, paths in ((self.before, old), (self.after, new))
        )
        half_known = used_before & used_after & (was ^ now)
        outside = outside_level(self.after[path]) or outside_level(self.before[old[0]])
        change = Change(
            name,
            flag,
            self._dump.location,
            self.before.excerpt(old, was - half_known),
            self.after.excerpt(new, now - half_known),
            outside,
        )
        if missing := self.before.missing_symbols(old):
            change.doubt = f"the log has not shown @{missing[0]} yet, which the function refers to"
        elif self._may_be_specialized(path):
            change.doubt = "the function is private, and the pass may rely on what its callers give it"
        if any(map(self._changes_start, {*old, *new})):
            change.gap = "the pass changes what a global holds at the start, which is not checked"
        if path not in self._changed:
            changed = (self.after[each] for each in new if each in self._changed)
            names = ", ".join(
                f"@{op.symbol}" if op.is_function else f"{op.name} @{op.symbol}"
                for op in changed
                if op.symbol
            )
            change.notes.append(f"the change is in {names or 'an op'}, which the function refers to")
        elif self._dump.inside and self._calls_fewer(old, new):
            change.flag = self._dump.inside
            change.notes.append(f"this step includes {flag}, which {change.flag} runs")
        return change

    def _changes_start(self, path: Path) -> bool:
        """A function is checked for any contents of a mutable global, and no initializer is run."""
        if path not in self._changed and path not in self._gone:
            return False
        old, new = self.before.at(path), self.after.at(path)
        if any(op and op.symbol is None for op in (old, new)):
            return True
        if not (old and new and old.is_mutable_global):
            return False
        return old.initial_value != new.initial_value or bool(old.resources and old.says_the_same(new))

    def _may_be_specialized(self, path: Path) -> bool:
        """If so, the steps of its callers decide. A pass on one function does not see them."""
        function = self.after[path]
        if not (function.is_private and self._is_on_module):
            return False
        return any(
            each is not function for each in self.after[path[:-1]].mentioning(function.symbol).values()
        )

    def _calls_fewer(self, old: list[Path], new: list[Path]) -> bool:
        return any(self.before[path].is_function and path not in new for path in old[1:])
