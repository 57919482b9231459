"""Lays out one C function: its names, its indentation, and who owns each buffer."""

from __future__ import annotations

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from shapecheck import ir
from shapecheck.c import c_text
from shapecheck.ir.registry import Part
from shapecheck.mlir.writing.names import Names
from shapecheck.mlir.writing.writer import Writer

writes_c: Part[Callable[[CWriter, Any], None]] = Part("C", "c")

_INDENT = "    "


@dataclass
class _Scope:
    owned: list[ir.Value]
    """The tensors to release after their last use."""
    uses_left: Counter[ir.Value]
    """By the op at hand and all that follows it."""


class CWriter:
    def __init__(self, function: ir.Function, llvm: int) -> None:
        self.llvm = llvm
        self.lines: list[str] = []
        self.generic_cursors: list[str] = []
        """Of each `linalg.generic` around the op at hand, outermost first."""
        self.shared_outputs: dict[ir.Value, str] = {}
        """The C variable behind each tensor argument of the body of a forall."""
        self.longest_list = 1
        self._mlir_names = Names(function.body)
        self._names: dict[ir.Value, str] = {}
        self._taken: set[str] = set()
        self._temporaries: Counter[str] = Counter()
        self._scopes: list[_Scope] = []
        self._depth = 1

    def line(self, text: str) -> None:
        self.lines.append(_INDENT * self._depth + text if text else "")

    @contextlib.contextmanager
    def braces(self, head: str) -> Iterator[None]:
        self.line(f"{head} {{")
        self._depth += 1
        yield
        self._depth -= 1
        self.line("}")

    @contextlib.contextmanager
    def for_each(self, box: str) -> Iterator[str]:
        """Gives the name of a cursor over the box."""
        cursor = self.temporary("i")
        with self.braces(f"FOR_EACH({cursor}, {box})"):
            yield cursor

    def name(self, value: ir.Value) -> str:
        """The prefix keeps users' names apart from those of C and of the runtime."""
        if value not in self._names:
            stem = name = "v_" + re.sub(r"[^A-Za-z0-9]", "_", self._mlir_names.use(value)[1:])
            while name in self._taken:
                name = f"{stem}_{len(self._taken)}" if name == stem else f"{name}_"
            self._taken.add(name)
            self._names[value] = name
        return self._names[value]

    def temporary(self, stem: str) -> str:
        self._temporaries[stem] += 1
        return f"{stem}{self._temporaries[stem]}"

    def index(self, item: ir.Mixed) -> str:
        """As an `int64_t`."""
        return c_text.integer(item) if isinstance(item, int) else f"specified({self.name(item)})"

    def indices(self, items: Iterable[ir.Mixed]) -> str:
        return self.listed(map(self.index, items))

    def lanes(self, type: ir.VectorType) -> str:
        return self.listed(
            each if isinstance(each, int) else f"{each.factor} * given_vscale" for each in type.lanes
        )

    def listed(self, items: Iterable[str | int]) -> str:
        entries = list(items)
        self.longest_list = max(self.longest_list, len(entries))
        return c_text.call("LIST", *entries) if entries else "EMPTY_LIST"

    def expect_type(self, value: ir.Value) -> None:
        """Checks the static sizes of a tensor."""
        shape = value.tensor_type.shape
        if any(size is not None for size in shape):
            sizes = self.listed("DYNAMIC" if size is None else size for size in shape)
            self.line(f"expect_shape({self.name(value)}, {sizes});")

    def define(self, value: ir.Value, expression: str | None = None) -> str:
        if isinstance(value.type, ir.OtherType | ir.MemRefType):
            raise c_text.BeyondC(f"the type {value.type} has no model")
        if isinstance(value.type, ir.TensorType):
            self.longest_list = max(self.longest_list, value.type.rank)
        declaration = ("tensor *" if is_tensor(value) else "scalar ") + self.name(value)
        self.line(f"{declaration} = {expression};" if expression else f"{declaration};")
        return self.name(value)

    def take(self, value: ir.Value) -> str:
        """A value that may be written to: the buffer itself at its last use, or else a copy."""
        scope = self._scopes[-1]
        if not is_tensor(value):
            return self.name(value)
        if value in scope.owned and scope.uses_left[value] == 1:
            scope.owned.remove(value)
            return self.name(value)
        return f"copy_of({self.name(value)})"

    def step(self, op: ir.Op) -> None:
        """Names the op for the message of a condition that fails."""
        label = f"{self._mlir_names.define(op.results)}{op.name}"
        if op.location and op.location.line:
            label += f" ({PurePath(op.location.file).name}:{op.location.line})"
        self.line(f"step = {c_text.string(label)};")

    @contextlib.contextmanager
    def block(
        self, block: ir.Block, arguments: Sequence[str], *, owns_arguments: bool = False
    ) -> Iterator[None]:
        """Writes the ops. The body of the `with` writes what becomes of the yields."""
        uses = Counter(value for op in block.ops for value in _uses_in(op)) + Counter(block.yields)
        scope = _Scope(list(filter(is_tensor, block.arguments)) if owns_arguments else [], uses)
        for argument, expression in zip(block.arguments, arguments, strict=True):
            if uses[argument] or argument in scope.owned:
                self.define(argument, expression)
        self._scopes.append(scope)
        for op in block.ops:
            self._comment(op)
            try:
                self._write(op)
            except c_text.BeyondC as beyond:
                beyond.op = beyond.op or op
                raise
            scope.uses_left.subtract(_uses_in(op))
            scope.owned += filter(is_tensor, op.results)
            self._release([value for value in scope.owned if not scope.uses_left[value]])
        yield
        self._release(list(scope.owned))
        self._scopes.pop()

    def assign(self, results: Sequence[ir.Value], yields: Sequence[ir.Value]) -> None:
        for result, value in zip(results, yields):
            self.line(f"{self.name(result)} = {self.take(value)};")

    def _write(self, op: ir.Op) -> None:
        if write := writes_c.of(type(op)):
            write(self, op)
        elif op.expansion:
            for result in op.results:
                self.define(result)
            with self.braces(c_text.comment(op.name)), self.block(op.expansion, ()):
                self.assign(op.results, op.expansion.yields)
        else:
            raise c_text.BeyondC("it has no model to run")

    def _release(self, values: Sequence[ir.Value]) -> None:
        for value in values:
            self._scopes[-1].owned.remove(value)
            self.line(f"release({self.name(value)});")

    def _comment(self, op: ir.Op) -> None:
        alone = ir.Function("f", ir.Block((), (op,), ()), ())
        text = Writer(self._mlir_names, self.llvm, generic=False).function(alone).splitlines()[1]
        if self.lines and not self.lines[-1].endswith("{"):
            self.line("")
        self.line(c_text.comment(text.strip().removesuffix(" {")))


def is_tensor(value: ir.Value) -> bool:
    return isinstance(value.type, ir.TensorType)


def _uses_in(op: ir.Op) -> Iterator[ir.Value]:
    """Once for each use, in the op's blocks too."""
    yield from op.used_values()
    for block in op.blocks():
        for nested in block.ops:
            yield from _uses_in(nested)
        yield from block.yields
