"""Unique, legal SSA names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from shapecheck.ir import Block, Value

_LEGAL = re.compile(r"[0-9]+|[A-Za-z$._-][A-Za-z0-9$._-]*")


class Names:
    """A value keeps its own name if that is legal and no earlier value has it."""

    def __init__(self, block: Block | None = None) -> None:
        self.given: dict[Value, str] = {}
        self._taken: set[str] = set()
        self._counts: Counter[str] = Counter()
        definitions = list(_definitions(block)) if block else []
        for values, are_results in definitions:
            if not (are_results and self._keep_group(values)):
                for value in values:
                    self._keep(value)
        for values, are_results in definitions:
            for value in values:
                if value not in self.given:
                    self.given[value] = self.fresh(value.name or ("" if are_results else "arg"))

    def use(self, value: Value) -> str:
        if value not in self.given:
            self.given[value] = self.fresh(value.name)
        return f"%{self.given[value]}"

    def define(self, results: Sequence[Value]) -> str:
        """What stands before an op's name."""
        if not results:
            return ""
        group, is_group, _ = self.use(results[0]).partition("#")
        return f"{group}:{len(results)} = " if is_group else ", ".join(map(self.use, results)) + " = "

    def fresh(self, hint: str) -> str:
        stem = "" if hint.isdigit() else re.sub(r"[^A-Za-z0-9$._-]", "_", hint)
        stem = f"_{stem}" if stem[:1].isdigit() else stem
        prefix = stem if stem in ("", "arg") else f"{stem}_"
        name = stem if stem != prefix else ""
        while not name or name in self._taken:
            name = f"{prefix}{self._counts[prefix]}"
            self._counts[prefix] += 1
        self._taken.add(name)
        return name

    def _claim(self, name: str) -> bool:
        is_free = name not in self._taken and _LEGAL.fullmatch(name) is not None
        if is_free:
            self._taken.add(name)
        return is_free

    def _keep(self, value: Value) -> None:
        if value not in self.given and self._claim(value.name):
            self.given[value] = value.name

    def _keep_group(self, results: Sequence[Value]) -> bool:
        """Keeps `%x#0, %x#1` as the results of `%x:2`."""
        stem = results[0].name.partition("#")[0]
        is_group = all(value.name == f"{stem}#{position}" for position, value in enumerate(results))
        if is_group and self._claim(stem):
            self.given.update({value: value.name for value in results})
            return True
        return False


def _definitions(block: Block) -> Iterator[tuple[Sequence[Value], bool]]:
    yield block.arguments, False
    for op in block.ops:
        if op.results:
            yield op.results, True
        for nested in op.blocks():
            yield from _definitions(nested)
