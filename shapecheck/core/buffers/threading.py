"""Rewrites a function on buffers as one on tensors, which takes and gives the same values.

Every memref is a view of one root, which is known here. The contents of a root are a tensor: a write
makes a new one, a loop carries those that it changes, and a branch yields them. The views stay in the
program, as values without contents. Each op says in its family's threading.py what it does to memory.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import compress
from operator import is_not
from typing import Any

from shapecheck import ir
from shapecheck.core.buffers.loans import LendingMemory
from shapecheck.core.buffers.memory import ABANDONED, Slot
from shapecheck.ir.cloning import cloned, cloned_block, renewed
from shapecheck.ir.registry import threads

_MAX_STEPS = 200_000
_MAX_NESTED_CASES = 6

Step = ir.Op | Callable[[], None]
Finish = Callable[[], Sequence[ir.Value]]
"""Gives what a region yields, once all its steps are taken. It is called once in each case."""


@dataclass(frozen=True)
class Arm:
    """A region after threading, with the state at its end."""

    block: ir.Block
    state: Mapping[Slot, ir.Value]

    def yielding(self, slots: Sequence[Slot]) -> ir.Block:
        return replace(self.block, yields=(*self.block.yields, *(self.state[slot] for slot in slots)))


@lru_cache(maxsize=4)
def on_tensors(function: ir.Function) -> ir.Function:
    threader = Threader(function)
    constants = threader.ops
    body = threader.region(function.arguments, function.body.ops, partial(threader.all, function.body.yields))
    return replace(function, body=replace(body.block, ops=(*constants, *body.block.ops)))


class Threader(LendingMemory):
    def __init__(self, function: ir.Function) -> None:
        super().__init__()
        self.function = function
        self.writable: set[ir.Value] = set()
        """The tensors that have been given the buffer that they were made from."""
        self.casts: dict[ir.Value, ir.Value] = {}
        """For a view that differs from another only in its type, that other."""
        self._renames: dict[ir.Value, ir.Value] = {}
        self._pending: list[Step] = []
        self._finish: Finish = tuple
        self._is_rehearsal = False
        self._steps = self._cases = 0

    def __getitem__(self, value: ir.Value) -> ir.Value:
        """The new value for an old one."""
        new = self._renames[value]
        if new in self.on_use:
            self.on_use[new]()
        return new

    def all(self, values: Iterable[ir.Value]) -> tuple[ir.Value, ...]:
        return tuple(self[value] for value in values)

    def uncast(self, view: ir.Value) -> ir.Value:
        return self.casts.get(view, view)

    def users(self, value: ir.Value) -> list[ir.Op | None]:
        """Of an old value, with None where a block yields it."""
        return self._users[value]

    @cached_property
    def _users(self) -> dict[ir.Value, list[ir.Op | None]]:
        users: dict[ir.Value, list[ir.Op | None]] = defaultdict(list)
        blocks = [self.function.body]
        for op in self.function.body.walk_expanded():
            blocks += [op.expansion] if op.expansion else op.blocks()
            for value in () if op.expansion else dict.fromkeys(op.used_values()):
                users[value].append(op)
        for value in (value for block in blocks for value in block.yields):
            users[value].append(None)
        return users

    def bind(self, old: Iterable[ir.Value], new: Iterable[ir.Value]) -> None:
        self._renames.update(zip(old, new, strict=True))

    def copy(self, op: ir.Op) -> tuple[ir.Value, ...]:
        """For an op that changes no memory. Its regions may read some."""
        if self.on_use:
            self.all(ir.Block((), (op,), ()).values_from_outside())
        # not mutated: threading a region that uses no memory just copies it
        copy = cloned(op, self._renames, self._reading_only if op.uses_memory else None)
        self.ops.append(copy)
        self.pass_on(copy, copy.results)
        return copy.results

    def copy_block(self, block: ir.Block) -> ir.Block:
        return cloned_block(block, self._renames)

    def view(self, op: ir.Op, source: ir.Value) -> None:
        """For an op whose memrefs are all views of its source."""
        for result in self.copy(op):
            if isinstance(result.type, ir.MemRefType):
                self.roots[result] = self.root_of(self[source])

    def inline(self, block: ir.Block, then: Callable[[tuple[ir.Value, ...]], None]) -> None:
        """Takes the ops of a block next, and passes on what it yields."""
        self._pending += [lambda: then(self.all(block.yields)), *reversed(block.ops)]

    def region(
        self,
        arguments: Sequence[ir.Value],
        steps: Sequence[Step],
        finish: Finish,
        state: Mapping[Slot, ir.Value] | None = None,
    ) -> Arm:
        """Leaves the state as it was. `state` has the slots that start otherwise."""
        outer = self.ops, self.state, self._pending, self._finish, self.blamed, self.parallel_loops
        self.ops, self.state = [], {**self.state, **(state or {})}
        self._pending, self._finish = list(reversed(steps)), finish
        fresh = renewed(arguments, self._renames)
        while self._pending:
            self._take(self._pending.pop())
        yields = tuple(self._finish())
        self.require_lasting(yields, outer[1])
        arm = Arm(ir.Block(fresh, tuple(self.ops), yields), self.state)
        self.ops, self.state, self._pending, self._finish, self.blamed, self.parallel_loops = outer
        return arm

    def changed_in(self, *arms: Arm) -> list[Slot]:
        # Each region asks this of every buffer so far, so no Python code runs for one that is unchanged.
        differ = (map(is_not, map(arm.state.__getitem__, self.state), self.state.values()) for arm in arms)
        slots = list(compress(self.state, map(any, zip(*differ))))
        if any(arm.state[slot] is ABANDONED for arm in arms for slot in slots):
            self.refuse("a loop in it takes over a buffer from outside it")
        return slots

    def emit_carrying(
        self, kind: type[ir.Op], yields: Sequence[ir.Value], slots: Sequence[Slot], /, **fields: Any
    ) -> Sequence[ir.Value]:
        """Emits an op whose last results are the new values of the slots, and gives the others."""
        results = self.emit(kind, [each.type for each in yields], **fields)
        own = len(results) - len(slots)
        self.state.update(zip(slots, results[own:]))
        self.pass_on(self.ops[-1], results[:own])
        return results[:own]

    def rehearse(self, thread: Callable[[], Arm]) -> Arm:
        """Threads a region just to see what it changes."""
        was_rehearsal, self._is_rehearsal = self._is_rehearsal, True
        arm = thread()
        self._is_rehearsal = was_rehearsal
        return arm

    def for_real(self, rehearsed: Arm, thread: Callable[[], Arm]) -> Arm:
        """Within an outer rehearsal the result is thrown away, so nested regions cost no more than that."""
        return rehearsed if self._is_rehearsal else thread()

    def cases(
        self,
        blocks: Sequence[ir.Block],
        results: Sequence[ir.Value],
        merge: Callable[[list[Arm]], Sequence[ir.Value]],
    ) -> None:
        """Each block goes on with a copy of the rest of the region, in which `results` are what it yields."""
        if self._cases == _MAX_NESTED_CASES:
            self.refuse(f"it comes after {_MAX_NESTED_CASES} other choices between buffers")
        rest, self._pending = self._pending[::-1], []

        def case(block: ir.Block) -> Arm:
            start = partial(self.inline, block, partial(self.bind, results))
            return self.region((), [start, *rest], self._finish)

        self._cases += 1
        arms = list(map(case, blocks))
        self._cases -= 1
        self._finish = partial(tuple, merge(arms))

    def _take(self, step: Step) -> None:
        if not isinstance(step, ir.Op):
            step()
            return
        self.blamed = step
        self._steps += 1
        if self._steps > _MAX_STEPS:
            self.refuse("the function has too many cases to follow its buffers")
        if not step.uses_memory or isinstance(step, ir.Unsupported | ir.Malformed):
            self.copy(step)
        elif thread := threads.of(type(step)):
            thread(step, self)
        elif step.expansion:
            self.inline(step.expansion, partial(self.bind, step.results))
        elif step.has_effects:
            self.refuse("it works on a memref")
        else:
            self.copy(step)

    def _reading_only(self, block: ir.Block) -> ir.Block:
        arm = self.region(block.arguments, block.ops, partial(self.all, block.yields))
        if self.changed_in(arm):
            self.refuse("its region changes memory")
        return arm.block
