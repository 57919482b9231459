"""For proofs: a branch yields what it changes in memory, and a loop carries it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from shapecheck import ir
from shapecheck.core.buffers.effects import new_occasion
from shapecheck.core.buffers.memory import Slot
from shapecheck.core.buffers.threading import Arm, Threader
from shapecheck.dialects.control.op import For, If
from shapecheck.ir.effects import Enter
from shapecheck.ir.registry import threads
from shapecheck.ir.storage import Storage


def _is_buffer(value: ir.Value) -> bool:
    return isinstance(value.type, ir.MemRefType)


@threads(If)
def _if(op: If, threader: Threader) -> None:
    condition, blocks = threader[op.condition], (op.then, op.otherwise)
    buffers_by_case: set[tuple[ir.Value, ...]] = set()

    def arm(block: ir.Block) -> Arm:
        def finish() -> Sequence[ir.Value]:
            buffers_by_case.add(threader.all(filter(_is_buffer, block.yields)))
            return threader.all(each for each in block.yields if not _is_buffer(each))

        return threader.region((), block.ops, finish)

    def merged(arms: Sequence[Arm]) -> Sequence[ir.Value]:
        slots = threader.changed_in(*arms)
        then, otherwise = (each.yielding(slots) for each in arms)
        return threader.emit_carrying(
            If, then.yields, slots, condition=condition, then=then, otherwise=otherwise
        )

    arms = list(map(arm, blocks))
    if len(buffers_by_case) > 1:
        threader.cases(blocks, op.results, merged)
    else:
        threader.bind([each for each in op.results if not _is_buffer(each)], merged(arms))
        threader.bind(filter(_is_buffer, op.results), buffers_by_case.pop())


class _Loop:
    """A carried memref that each iteration passes on is just its init.

    Any other is handed over: its contents are carried, and each iteration gets them in a buffer of
    its own. That is the same as long as no other way to the old buffer is ever used.
    """

    def __init__(self, op: For, threader: Threader) -> None:
        self.op, self.threader = op, threader
        self.inits = threader.all(op.inits)
        self.kept = {at for at, init in enumerate(op.inits) if _is_buffer(init)}
        self.storage = Storage.HEAP
        """Of those that are handed over. If one is the caller's, none is known to be the function's own."""
        self.origin: ir.Value | None = None

    @property
    def carried(self) -> list[int]:
        return [at for at in range(len(self.inits)) if at not in self.kept]

    def handed_over(self, value: ir.Value, outer: Sequence[Slot] = ()) -> ir.Value:
        if not _is_buffer(value):
            return value
        root = self.threader.root_of(value)
        if root.storage not in (Storage.HEAP, Storage.LENT) or root.contents in outer:
            self.threader.refuse("which buffer it carries depends on the iteration")
        if self.threader.uncast(value) is not root.base:
            self.threader.refuse("it exchanges a view of a buffer for another")
        if self.threader.lenders(root.origin):
            self.threader.refuse("it exchanges the buffer of a tensor that was made from another buffer")
        # Whoever gets the buffer may write it.
        self.threader.rely_on(self.threader.is_live(root, True), "the buffer that it carries is not freed")
        if root.storage is Storage.LENT:
            self.storage = Storage.LENT
        self.origin = self.origin or root.origin
        contents = self.threader.read(value)
        self.threader.abandon(root)
        return contents

    def received(self, old: ir.Value, new: ir.Value) -> None:
        if _is_buffer(old):
            (base,) = self.threader.emit(
                Enter, [old.type], source=new, storage=self.storage, occasion=new_occasion(old)
            )
            self.threader.allocate(base, new, self.storage).origin = self.origin
            new = base
        self.threader.bind([old], [new])

    def iteration(self, start: dict[Slot, ir.Value]) -> Arm:
        threader, body, carried = self.threader, self.op.body, self.carried
        counter, *arguments = body.arguments
        outer = list(threader.state)
        own = [_contents_like(arguments[at]) for at in carried]
        threader.bind([arguments[at] for at in self.kept], [self.inits[at] for at in self.kept])

        def begin() -> None:
            for at, value in zip(carried, own):
                self.received(arguments[at], threader[value])
                threader.lend([threader[arguments[at]]], threader.lenders(self.inits[at]))

        def finish() -> Sequence[ir.Value]:
            yields = threader.all(body.yields)
            self.kept = {
                at for at in self.kept if threader.uncast(yields[at]) is threader.uncast(self.inits[at])
            }
            return [self.handed_over(yields[at], outer if carried == self.carried else ()) for at in carried]

        return threader.region([counter, *own], [begin, *body.ops], finish, start)


def _contents_like(value: ir.Value) -> ir.Value:
    return ir.Value(value.memref_type.tensor if _is_buffer(value) else value.type, value.name)


@threads(For)
def _for(op: For, threader: Threader) -> None:
    loop = _Loop(op, threader)
    inits: dict[int, ir.Value] = {}
    while True:
        carried = loop.carried
        inits |= {at: loop.handed_over(loop.inits[at]) for at in carried if at not in inits}
        arm = threader.rehearse(partial(loop.iteration, {}))
        if carried == loop.carried:
            break
    slots = threader.changed_in(arm)
    lenders = threader.lenders(*loop.inits, *arm.block.yields)
    if any(slot in slots for root in lenders for slot in (root.contents, root.is_live)):
        threader.refuse("it carries a tensor whose buffer it changes")
    start = {slot: ir.Value(threader.state[slot].type) for slot in slots}
    body = threader.for_real(arm, partial(loop.iteration, start)).yielding(slots)
    results = threader.emit_carrying(
        For,
        body.yields,
        slots,
        **dict(zip(("lower", "upper", "step"), threader.all((op.lower, op.upper, op.step)))),
        inits=(*(inits[at] for at in carried), *(threader.state[slot] for slot in slots)),
        body=replace(body, arguments=(*body.arguments, *start.values())),
    )
    threader.bind([op.results[at] for at in loop.kept], [loop.inits[at] for at in loop.kept])
    for at, result in zip(carried, results):
        loop.received(op.results[at], result)
