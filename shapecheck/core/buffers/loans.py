"""A tensor that is made from a buffer is a copy here, but once lowered it borrows that buffer's memory.

So may its slices and casts, and what a region yields of it. None may be used after the buffer has changed.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Container, Iterable, Mapping, MutableMapping, Sequence
from functools import partial

from shapecheck import ir
from shapecheck.core.buffers.accesses import Unchanged
from shapecheck.core.buffers.memory import ABANDONED, Memory, Root, Slot
from shapecheck.ir.storage import Storage

_DESTINATIONS = ("init", "inits", "dest", "base", "output", "outputs")
"""The result of an op with such a field takes no memory from its other operands."""

Lenders = Sequence[Root]


class LendingMemory(Memory):
    def __init__(self) -> None:
        super().__init__()
        self.on_use: dict[ir.Value, Callable[[], None]] = {}
        self._lenders: dict[ir.Value, Lenders] = {}

    def lenders(self, *values: ir.Value | None) -> Lenders:
        return _of_any(filter(None, values), self._lenders)

    def lend(self, values: Iterable[ir.Value], lenders: Lenders) -> None:
        """A buffer of a region that has ended is out of reach, so only an op on tensors can change it."""
        reached = [root for root in lenders if root.contents in self.state]
        held = {slot: self.state[slot] for root in reached for slot in (root.is_live, root.contents)}
        for tensor in filter(is_tensor, values if lenders else ()):
            self._lenders[tensor] = lenders
            self.on_use[tensor] = partial(self._require_unchanged, lenders, held)

    def pass_on(self, op: ir.Op, results: Sequence[ir.Value]) -> None:
        """Lends to some results of a new op whatever they may have borrowed through it."""
        if self._lenders:
            self.lend(results, _of_results(op, ChainMap({}, self._lenders)))

    def require_lasting(self, yields: Sequence[ir.Value], outer: Container[Slot]) -> None:
        """At the end of a region, around which the `outer` slots exist."""
        origins = (self.roots[each].origin for each in yields if each in self.roots)
        for root in self.lenders(*yields, *origins):
            if root.storage is Storage.STACK and root.is_live not in outer:
                self.refuse("a tensor may outlive its buffer on the stack")
            if self.state.get(root.is_live) is ABANDONED:
                self.refuse("a loop carries both a buffer and its tensor")

    def _require_unchanged(self, lenders: Lenders, held: Mapping[Slot, ir.Value]) -> None:
        for root in lenders:
            if root.contents in held:
                self.emit(Unchanged, old=held[root.is_live], new=self.is_live(root, False))
                self.emit(Unchanged, old=held[root.contents], new=self.state[root.contents])
            else:
                root.require_timely()


def destinations(op: ir.Op) -> list[ir.Value] | None:
    """None for a kind of op that never has one."""
    fields = [getattr(op, name) for name in _DESTINATIONS if name in op.roles]
    values = [each for field in fields for each in (field if isinstance(field, tuple) else [field])]
    return values if fields else None


def shared_operands(op: ir.Op) -> list[ir.Value]:
    """The tensors whose memory a result may have, once the op is bufferized."""
    written = destinations(op)
    return list(filter(is_tensor, op.used_values() if written is None else written))


def is_tensor(value: ir.Value) -> bool:
    return type(value.type) is ir.TensorType


def _of_any(values: Iterable[ir.Value], known: Mapping[ir.Value, Lenders]) -> Lenders:
    return list(dict.fromkeys(root for value in values for root in known.get(value, ())))


def _of_results(op: ir.Op, known: MutableMapping[ir.Value, Lenders]) -> Lenders:
    """Adds the values of its regions to `known`."""
    sources = shared_operands(op)
    for block in op.blocks():
        known.update(dict.fromkeys(filter(is_tensor, block.arguments), _of_any(sources, known)))
        for inner in block.ops:
            through = _of_results(inner, known)
            known.update(
                {each: [*known.get(each, ()), *through] for each in inner.results if is_tensor(each)}
            )
        sources += block.yields
    return _of_any(sources, known)
