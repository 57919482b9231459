"""The ops of a dump as a tree, down to the functions, found by their indentation."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from shapecheck.ir import Location
from shapecheck.mlir.logs.dumps import Dump
from shapecheck.mlir.logs.spelling import STRING, Aliases, say_the_same
from shapecheck.mlir.reading.cursor import unquoted

Path = tuple[str, ...]
"""The keys of the ops that lead down to one."""

MODULE = "builtin.module"

_NAME = rf"({STRING}|[\w$.-]+)"
_HEAD = re.compile(rf'(?:%[^=]+ = )?"?([\w$.]*)(?:(?: \w+| {STRING})* @{_NAME})?')
_SYMBOL_ATTRIBUTE = re.compile(rf"\bsym_name = ({STRING})")
_FUNCTION = re.compile(r' *"?\w+\.func\b')
_PRIVATE = re.compile(r'\S+ (private|nested) |.*\bsym_visibility = "(private|nested)"')
_MENTION = re.compile(rf"(?<!::)@{_NAME}|{STRING}")
_RESOURCE = re.compile(rf"\bdense_resource<{_NAME}>")
_CONSTANT = re.compile(r" constant @|[{ ]constant[,}]")
_ELEMENTS = re.compile(r"\b(?:dense|dense_resource|sparse)<[^>]*>")
_DEEPEST = 32


class Index:
    """Keys of a container's children, so that a dump of one costs no look at all the others.

    It only grows, and all versions of the container share it, so a key may be absent from any one of them.
    """

    def __init__(self) -> None:
        self.by_symbol: dict[str | None, dict[str, None]] = defaultdict(dict)
        self.by_mention: dict[str | None, dict[str, None]] = defaultdict(dict)
        self.containers: dict[str, None] = {}

    def add(self, key: str, child: PrintedOp) -> None:
        self.by_symbol[child.symbol][key] = None
        for symbol in child.mentions:
            self.by_mention[symbol][key] = None
        if child.is_container:
            self.containers[key] = None


@dataclass(frozen=True, eq=False)
class PrintedOp:
    name: str
    symbol: str | None
    lines: Sequence[str]
    """Without aliases and outer indentation. Of a container, only the first and the last."""
    location: Location
    children: Mapping[str, PrintedOp] = field(default_factory=dict)
    is_container: bool = False
    """A module, or any other op with functions in it."""
    index: Index = field(default_factory=Index)

    @property
    def key(self) -> str:
        """As `--mlir-print-ir-tree-dir` names the op's folder."""
        return f"{self.name.replace('.', '_')}_{self.symbol or 'no-symbol-name'}"

    @property
    def is_function(self) -> bool:
        """With a body."""
        return self.name.endswith(".func") and len(self.lines) > 2

    @property
    def is_private(self) -> bool:
        return any(map(_PRIVATE.match, (self.lines[0], self.lines[-1])))

    @property
    def is_mutable_global(self) -> bool:
        return self.name == "memref.global" and not _CONSTANT.search(self.lines[0])

    @property
    def initial_value(self) -> list[str]:
        """Of a global, as it is printed. Empty if it has none."""
        return _ELEMENTS.findall(self.lines[0])

    @cached_property
    def mentions(self) -> frozenset[str]:
        """The symbols that it names, and its own. Of `@a::@b`, that is `a`."""
        found = (each[1] for line in self.lines if "@" in line for each in _MENTION.finditer(line))
        return frozenset(map(unquoted, filter(None, found))) | ({self.symbol} if self.symbol else set())

    @cached_property
    def resources(self) -> frozenset[str]:
        return frozenset(
            name for line in self.lines if "dense_resource<" in line for name in _RESOURCE.findall(line)
        )

    def with_child(self, key: str, child: PrintedOp) -> PrintedOp:
        self.index.add(key, child)
        return replace(self, children={**self.children, key: child})

    def named(self, symbol: str | None) -> dict[str, PrintedOp]:
        """The children of that name, by key."""
        return dict(self._among(self.index.by_symbol.get(symbol, ())))

    def mentioning(self, symbol: str | None) -> dict[str, PrintedOp]:
        found = self._among(self.index.by_mention.get(symbol, ()))
        return {key: child for key, child in found if symbol in child.mentions and not child.is_container}

    def containers(self, path: Path = ()) -> Iterator[tuple[Path, PrintedOp]]:
        """Itself first."""
        yield path, self
        for key, child in self._among(self.index.containers):
            yield from child.containers((*path, key))

    def _among(self, keys: Iterable[str]) -> list[tuple[str, PrintedOp]]:
        return [(key, self.children[key]) for key in keys if key in self.children]

    @cached_property
    def function_symbols(self) -> frozenset[str | None]:
        return frozenset(op.symbol for _, op in self.walk() if op.name.endswith(".func"))

    def walk(self, path: Path = ()) -> Iterator[tuple[Path, PrintedOp]]:
        yield path, self
        for key, child in self.children.items():
            yield from child.walk((*path, key))

    def leaves(self, path: Path = ()) -> dict[Path, PrintedOp]:
        return {place: op for place, op in self.walk(path) if not op.is_container}

    def says_the_same(self, other: PrintedOp) -> bool:
        return self.lines == other.lines or (
            len(self.lines) == len(other.lines) and say_the_same(self.lines, other.lines)
        )


def outline(dump: Dump) -> PrintedOp:
    """Raises `InputError` if the aliases are too large."""
    aliases = Aliases(dump.aliases)
    return _op(list(map(aliases.written_out, dump.lines)), dump.location.file, dump.first_line, 0)


def _op(lines: list[str], file: str, first_line: int, depth: int) -> PrintedOp:
    head = _HEAD.match(lines[0])
    assert head
    name, symbol = MODULE if head[1] == "module" else head[1], head[2]
    if lines[0].startswith('"') and (found := _SYMBOL_ATTRIBUTE.search(lines[0] + lines[-1])):
        symbol = found[1]
    symbol, location = symbol and unquoted(symbol), Location(file, first_line)
    is_closed = name.endswith(".func") or name.startswith("transform.") or len(lines) < 2 or depth > _DEEPEST
    if is_closed or not (name == MODULE or any(map(_FUNCTION.match, lines))):
        return PrintedOp(name, symbol, lines, location)
    children: dict[str, PrintedOp] = {}
    namesakes: dict[str, int] = defaultdict(int)
    for start, inner in _inner_ops(lines):
        child = _op(inner, file, first_line + start, depth + 1)
        namesakes[child.key] += 1
        children[child.key + f" {namesakes[child.key]}" * (namesakes[child.key] > 1)] = child
    container = PrintedOp(name, symbol, (lines[0], lines[-1]), location, children, is_container=True)
    for key, child in children.items():
        container.index.add(key, child)
    return container


def _inner_ops(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    starts = [
        number
        for number, line in enumerate(lines)
        if line.startswith("  ") and line[2:3] not in ("", " ", "^", "}", ")", "]")
    ]
    for start, end in zip(starts, [*starts[1:], len(lines) - 1]):
        inner = [line[2:] if line.startswith("  ") else "" for line in lines[start:end]]
        while not inner[-1]:
            inner.pop()
        yield start, inner
