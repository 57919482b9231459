"""For proofs: a conversion copies here, but not once it is lowered. Where that could show, it is refused."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from shapecheck import ir
from shapecheck.core.buffers.accesses import Unchanged
from shapecheck.core.buffers.effects import enter
from shapecheck.core.buffers.threading import Threader
from shapecheck.dialects.bufferization.op import ToBuffer, ToTensor
from shapecheck.ir.effects import Enter, Storage
from shapecheck.ir.registry import threads


@threads(ToTensor)
def _to_tensor(op: ToTensor, threader: Threader) -> None:
    root = threader.root_of(threader[op.source])
    if root.storage is Storage.STACK and None in threader.users(op.result):
        threader.refuse("its tensor may outlive a buffer on the stack")

    def on_use(contents: ir.Value, is_live: ir.Value) -> None:
        if root.contents not in threader.state:
            threader.refuse("it uses a tensor whose buffer was made in another region")
        threader.emit(Unchanged, old=is_live, new=threader.is_live(root, False))
        threader.emit(Unchanged, old=contents, new=threader.state[root.contents])

    def done(yields: tuple[ir.Value, ...]) -> None:
        threader.bind(op.results, yields)
        threader.on_use[yields[0]] = partial(
            on_use, threader.state[root.contents], threader.state[root.is_live]
        )
        if op.writable:
            threader.writable.add(yields[0])

    assert op.expansion
    threader.inline(op.expansion, done)


@threads(ToBuffer)
def _to_buffer(op: ToBuffer, threader: Threader) -> None:
    assert op.expansion
    (entry,) = op.expansion.ops
    if not isinstance(entry, Enter):
        threader.bind(op.results, threader.copy(entry))
        return
    root, on_use = enter(entry, threader), threader.on_use.get(threader[op.source])
    threader.bind(op.results, [root.base])
    if op.source in threader.function.immutable_arguments:
        root.storage = Storage.CONSTANT
    is_own = not on_use or threader[op.source] in threader.writable
    may_write = root.storage is Storage.CONSTANT or (is_own and _is_sole_use(op, threader))
    root.on_access = _guard(threader, may_write, on_use)


def _guard(threader: Threader, may_write: bool, on_use: Callable[[], None] | None) -> Callable[[bool], None]:
    def on_access(is_write: bool) -> None:
        if is_write and not may_write:
            threader.refuse("it writes the buffer of a tensor that may be used elsewhere")
        if on_use:
            on_use()

    return on_access


def _is_sole_use(op: ToBuffer, threader: Threader) -> bool:
    """Whether the tensor is used once each time that it is made."""
    body = threader.function.body
    block = next(
        (each for each in (body, *(b for o in body.walk() for b in o.blocks())) if op in each.ops), None
    )
    made_here = block and [*block.arguments, *(value for each in block.ops for value in each.results)]
    return op.source in (made_here or ()) and len(threader.users(op.source)) == 1
