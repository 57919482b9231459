"""What each buffer holds at one point of a program that is being threaded."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NoReturn

from shapecheck import ir
from shapecheck.core.buffers.accesses import Kept, Number, Read, ReadAt, Relied, Write, WriteAt
from shapecheck.core.buffers.collisions import NOT_FREED, MovesInside, MovesLive, Touch
from shapecheck.core.stops import NotModelled
from shapecheck.ir.effects import TRACE, Demand
from shapecheck.ir.storage import Storage

ABANDONED = ir.Value(ir.I1)
"""Stands for the liveness of a root whose contents have gone on as those of another."""


class Slot:
    """Something that effects change. At each point, one SSA value stands for it."""


@dataclass(eq=False)
class Root:
    """An allocation, an argument or a global."""

    base: ir.Value
    storage: Storage
    number: int
    contents: Slot = field(default_factory=Slot)
    is_live: Slot = field(default_factory=Slot)
    on_access: Callable[[bool], None] = lambda is_write: None
    require_timely: Callable[[], None] = lambda: None
    """Refuses a use that may come after an op on tensors has written this memory."""
    origin: ir.Value | None = None
    """The tensor whose buffer it is. Once lowered, that may be any memory that holds the tensor."""
    tensor_views: dict[ir.Op, Slot] = field(default_factory=dict)
    """For each op that opens it to tensors, a slot that holds the view until that op's region ends."""
    has_pointer: bool = False
    has_typed_view: bool = False


@dataclass(frozen=True)
class ParallelLoop:
    name: str
    written: Sequence[Slot]
    iteration: tuple[ir.Value, ...]


class Memory:
    """Emits the ops that stand for accesses. All values here are those of the new program."""

    def __init__(self) -> None:
        self.ops: list[ir.Op] = []
        self.blamed = ir.Op()
        """The op of the old program that is being threaded."""
        self.true, self.false = self.number(1, ir.I1), self.number(0, ir.I1)
        self.trace = Slot()
        self.state: dict[Slot, ir.Value] = {self.trace: self.number(0, TRACE)}
        self.roots: dict[ir.Value, Root] = {}
        self.globals: dict[str, ir.Value] = {}
        self.parallel_loops: tuple[ParallelLoop, ...] = ()
        """Those around this point."""
        self.accessed: list[Root] = []
        self._numbers = count()
        self._constants: dict[str, int] = {}

    def refuse(self, reason: str) -> NoReturn:
        raise NotModelled(self.blamed, reason)

    def emit(
        self, kind: type[ir.Op], types: Iterable[ir.Type] = (), /, **fields: Any
    ) -> tuple[ir.Value, ...]:
        named: dict[str, Any] = {"spelling": self.blamed.name, "location": self.blamed.location}
        self.ops.append(kind(results=tuple(map(ir.Value, types)), **named | fields))
        return self.ops[-1].results

    def number(self, number: int, type: ir.Type) -> ir.Value:
        return self.emit(Number, [type], number=number)[0]

    def allocate(
        self, base: ir.Value, contents: ir.Value, storage: Storage, constant: str | None = None
    ) -> Root:
        """The roots of one `constant` global have one number, as they have one address."""
        number = next(self._numbers)
        number = number if constant is None else self._constants.setdefault(constant, number)
        self.roots[base] = root = Root(base, storage, number)
        self.state |= {root.contents: contents, root.is_live: self.true}
        return root

    def root_of(self, view: ir.Value) -> Root:
        if view not in self.roots:
            self.refuse(f"it works on {view.type}")
        return self.roots[view]

    def abandon(self, root: Root) -> None:
        self.state[root.is_live] = ABANDONED

    def is_live(self, root: Root, is_write: bool) -> ir.Value:
        """An `i1`. Whatever uses the memory of a root asks for it."""
        root.on_access(is_write)
        root.require_timely()
        self.accessed.append(root)
        if self.state[root.is_live] is ABANDONED:
            self.refuse("it uses a buffer that a loop may have exchanged for another")
        return self.state[root.is_live]

    def demand(self, condition: ir.Value, reason: str) -> None:
        if condition is not self.true:
            self.emit(Demand, condition=condition, reason=reason)

    def rely_on(self, condition: ir.Value, reason: str) -> None:
        if condition is not self.true:
            self.emit(Relied, condition=condition, reason=reason)

    def free(self, view: ir.Value) -> None:
        root = self.root_of(view)
        self.demand(self.true if root.storage is Storage.HEAP else self.false, "its buffer is on the heap")
        if root.origin and root.storage is Storage.HEAP:
            self.rely_on(self.false, "the buffer of a tensor is the function's to free")
        self.demand(self.is_live(root, True), "its buffer is not freed yet")
        self.state[root.is_live] = self.false

    def access(
        self,
        view: ir.Value,
        is_write: bool,
        indices: tuple[ir.Value, ...] | None = None,
        mover: ir.Block | None = None,
        nest: tuple[ir.Value, ...] = (),
    ) -> Root:
        """What every access needs. The last three say which part of the view it touches, as in `Touch`."""
        root = self.root_of(view)
        is_live = self.is_live(root, is_write)
        if mover is None:
            self.demand(is_live, NOT_FREED)
        elif is_live is not self.true:
            self.emit(MovesLive, view=view, mover=mover, is_write=is_write, is_live=is_live)
        if is_write and root.base.memref_type.may_overlap_itself:
            self.refuse(f"it writes {root.base.type}, in which two elements may have one address")
        if mover and view is not root.base:
            self.emit(MovesInside, view=view, mover=mover, is_write=is_write)
        loops = [(each.name, each.iteration) for each in self.parallel_loops if root.contents in each.written]
        for loop, iteration in [(None, ())] if is_write and root.storage is Storage.CONSTANT else loops:
            part = {"indices": indices, "mover": mover, "nest": nest}
            self.emit(
                Touch, view=view, is_write=is_write, root=root.number, loop=loop, iteration=iteration, **part
            )
        return root

    def contents(self, view: ir.Value) -> ir.Value:
        """Of its root."""
        contents = self.state[self.root_of(view).contents]
        if contents.element_type != view.element_type:
            self.refuse(f"it uses one buffer for both {contents.element_type} and {view.element_type}")
        return contents

    def peek(self, view: ir.Value, is_whole: bool = True) -> ir.Value:
        """The elements of a view as a tensor. This does not count as an access."""
        contents = self.contents(view)
        if view is self.root_of(view).base:
            return contents
        return self.emit(Read, [view.memref_type.tensor], view=view, contents=contents, is_whole=is_whole)[0]

    def read(
        self, view: ir.Value, mover: ir.Block | None = None, nest: tuple[ir.Value, ...] = ()
    ) -> ir.Value:
        self.access(view, False, None, mover, nest)
        return self.peek(view, mover is None)

    def write(
        self, view: ir.Value, source: ir.Value, mover: ir.Block | None = None, nest: tuple[ir.Value, ...] = ()
    ) -> None:
        root, contents = self.access(view, True, None, mover, nest), self.contents(view)
        if view is not root.base:
            (source,) = self.emit(
                Write, [contents.type], view=view, contents=contents, source=source, is_whole=mover is None
            )
        self.state[root.contents] = source

    def load(self, view: ir.Value, indices: tuple[ir.Value, ...]) -> ir.Value:
        self.access(view, False, indices)
        return self.emit(
            ReadAt, [view.element_type], view=view, contents=self.contents(view), indices=indices
        )[0]

    def store(self, view: ir.Value, indices: tuple[ir.Value, ...], source: ir.Value) -> None:
        root, contents = self.access(view, True, indices), self.contents(view)
        (self.state[root.contents],) = self.emit(
            WriteAt, [contents.type], view=view, contents=contents, indices=indices, source=source
        )

    def kept(self, tensor: ir.Value, condition: ir.Value) -> ir.Value:
        if condition is self.true:
            return tensor
        return self.emit(Kept, [tensor.type], source=tensor, condition=condition)[0]
