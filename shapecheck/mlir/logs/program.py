"""A program as the dumps so far show it, and the part of it that gives one function its meaning."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from shapecheck.ir import Location
from shapecheck.mlir.logs.outline import MODULE, Path, PrintedOp
from shapecheck.mlir.logs.spelling import STRING

_BLOB = re.compile(rf' +({STRING}|[\w$.]+): ("[^"]*+"),?')


def _unseen_module() -> PrintedOp:
    return PrintedOp(MODULE, None, ("module {", "}"), Location(""), is_container=True)


@dataclass(frozen=True)
class Excerpt:
    """MLIR text whose first function is the one in question. The rest is what that refers to."""

    lines: Sequence[str]
    origins: Sequence[Location]
    """Where each line stands in the log."""
    own: slice
    """The lines of the function."""
    blobs: Collection[str]
    """The names of the resources whose bytes it holds."""


@dataclass(frozen=True)
class Program:
    root: PrintedOp = field(default_factory=_unseen_module)
    blobs: Mapping[str, str] = field(default_factory=dict)
    """What each `dense_resource` held when the whole program was last printed."""

    @property
    def is_whole(self) -> bool:
        """False while the log has shown only parts."""
        return bool(self.root.location.file)

    def at(self, path: Path) -> PrintedOp | None:
        op: PrintedOp | None = self.root
        for key in path:
            op = op and op.children.get(key)
        return op

    def __getitem__(self, path: Path) -> PrintedOp:
        op = self.at(path)
        assert op
        return op

    def with_op(self, path: Path, op: PrintedOp, resources: Sequence[str]) -> Program:
        """`resources` are the lines that were printed after the op."""
        blobs = {found[1]: found[2] for line in resources if (found := _BLOB.fullmatch(line))}
        # Unchanged weights are held once, however many dumps show them.
        blobs |= {name: old for name, old in self.blobs.items() if blobs.get(name) == old}
        return Program(_replaced(self.root, path, op), blobs or self.blobs)

    def reach(self, path: Path) -> list[Path]:
        """The function, and all that it refers to: callees, globals, executables, and its own export."""
        reached, seen = [path], {path}
        for place in reached:
            new = [each for each in dict.fromkeys(self._referred_to(place)) if each not in seen]
            reached += new
            seen.update(new)
        return reached

    def _referred_to(self, path: Path) -> Iterator[Path]:
        op = self[path]
        for symbol in sorted(op.mentions):
            is_found = False
            for depth in reversed(range(len(path))):
                namesakes = self[path[:depth]].named(symbol)
                for key, named in namesakes.items():
                    is_hidden = is_found and (named.is_container or named.is_function)
                    if key != path[depth] and not is_hidden:
                        yield from named.leaves((*path[:depth], key))
                is_found |= bool(namesakes)
        if path and op.symbol and not op.is_function:  # an initializer has no name, and sets a global
            users = self[path[:-1]].mentioning(op.symbol)
            yield from ((*path[:-1], key) for key, user in users.items() if user.symbol is None)

    def lacks_elements(self, path: Path) -> bool:
        """Whether the function, or something that it refers to, has a constant that is elided."""
        paths = self.reach(path) if len(self[path].mentions) > 1 else [path]
        return any(not self[each].resources <= self.blobs.keys() for each in paths)

    def may_depend_on(self, symbols: Collection[str]) -> list[Path]:
        """The functions that lead to one of the symbols, going by names alone: a quick filter for `reach`."""
        wanted, seen = sorted(symbols), set(symbols)
        found: dict[Path, PrintedOp] = {}
        containers = list(self.root.containers())
        for symbol in wanted:
            for place, table in containers:
                for key, user in table.mentioning(symbol).items():
                    found[*place, key] = user
                    new = sorted(self.symbols_around((*place, key)) - seen)
                    wanted += new
                    seen.update(new)
        return [path for path, op in found.items() if op.is_function]

    def symbols_around(self, path: Path) -> set[str]:
        """Those through which others can reach the op."""
        op = self[path]
        outer = {symbol for depth in range(len(path)) if (symbol := self[path[:depth]].symbol)}
        return outer | ({op.symbol} if op.symbol else op.mentions)

    def missing_symbols(self, paths: Sequence[Path]) -> list[str]:
        """Those that the ops name, and that the log has not shown yet."""
        if self.is_whole:
            return []
        tables = [table for _, table in self.root.containers()]
        mentioned = {symbol for path in paths for symbol in self[path].mentions}
        return sorted(symbol for symbol in mentioned if not any(table.named(symbol) for table in tables))

    def excerpt(self, paths: Sequence[Path], blobs: Collection[str]) -> Excerpt:
        """The ops within their containers, the first one first, and those of the blobs that they use."""
        numbered = list(_printed(self.root, paths))
        used = sorted({name for path in paths for name in self[path].resources if name in blobs})
        if used:
            # Each blob is a line of its own, which spares a copy.
            entries = [part for name in used for part in (",", f"{name}:", self.blobs[name])][1:]
            trailer = "{-# dialect_resources: { builtin: {", *entries, "} } #-}"
            numbered += [(line, numbered[-1][1]) for line in trailer]
        lines, origins = zip(*numbered)
        start = len(paths[0])
        return Excerpt(lines, origins, slice(start, start + len(self[paths[0]].lines)), used)


def _replaced(outer: PrintedOp, path: Path, op: PrintedOp) -> PrintedOp:
    if not path:
        return op
    return outer.with_child(path[0], _replaced(outer.children.get(path[0]) or _unseen_module(), path[1:], op))


def _printed(op: PrintedOp, paths: Sequence[Path]) -> Iterator[tuple[str, Location]]:
    if not op.is_container:
        first = op.location.line or 0
        yield from ((line, Location(op.location.file, first + n)) for n, line in enumerate(op.lines))
        return
    yield op.lines[0], op.location
    for key in dict.fromkeys(path[0] for path in paths):
        yield from _printed(op.children[key], [path[1:] for path in paths if path[0] == key])
    yield op.lines[-1], op.location
