"""The containers: an op, a block of ops, a function."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import ClassVar

from shapecheck.ir.types import Location, Type, Value


@dataclass(frozen=True, eq=False, kw_only=True)
class Op:
    """An op may break MLIR's verifier, since judging that is the checker's job.

    Only the kinds of its operands and results can be relied on: a field that names a tensor holds
    a ranked tensor, an index holds an `index`, and the count of results is right for an op that
    has a fixed one. Text that breaks these is read as `Malformed`.
    """

    mnemonic: ClassVar[str] = ""

    results: tuple[Value, ...] = ()
    location: Location | None = None
    spelling: str | None = None
    """The name in the text, where it is not `mnemonic`: `tensor.pack`, `linalg.add`."""

    @property
    def name(self) -> str:
        return self.spelling or self.mnemonic

    @property
    def result(self) -> Value:
        (only,) = self.results
        return only

    def own_fields(self) -> dict[str, object]:
        """The operands, attributes and blocks that this kind of op adds to those of every op."""
        return {f.name: getattr(self, f.name) for f in fields(self) if f.name not in _COMMON_FIELDS}

    def used_values(self) -> list[Value]:
        """The operands, without the values that the blocks capture."""
        return [part for part in self._parts() if isinstance(part, Value)]

    def blocks(self) -> list[Block]:
        return [part for part in self._parts() if isinstance(part, Block)]

    def _parts(self) -> Iterator[object]:
        for field in self.own_fields().values():
            yield from field if isinstance(field, tuple) else (field,)


_COMMON_FIELDS = frozenset(field.name for field in fields(Op))


@dataclass(frozen=True, eq=False)
class Block:
    """A single-block region. Its terminator is not an op: `yields` holds the operands."""

    arguments: tuple[Value, ...]
    ops: tuple[Op, ...]
    yields: tuple[Value, ...]

    def walk(self) -> Iterator[Op]:
        """Every op, nested ones included, each before those that it holds."""
        for op in self.ops:
            yield op
            for block in op.blocks():
                yield from block.walk()


@dataclass(frozen=True, eq=False)
class Function:
    name: str
    body: Block
    result_types: tuple[Type, ...]
    """As declared. In invalid IR they may differ from the types of `body.yields`."""
    location: Location | None = None

    @property
    def arguments(self) -> tuple[Value, ...]:
        return self.body.arguments
