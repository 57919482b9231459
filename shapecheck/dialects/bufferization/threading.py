"""For proofs: a conversion copies here, but not once it is lowered. Where that could show, it is refused."""

from __future__ import annotations

from collections.abc import Callable

from shapecheck import ir
from shapecheck.core.buffers.effects import enter
from shapecheck.core.buffers.loans import shared_operands
from shapecheck.core.buffers.threading import Threader
from shapecheck.dialects.bufferization.op import ToBuffer, ToTensor
from shapecheck.ir.effects import Enter, Storage
from shapecheck.ir.registry import threads


@threads(ToTensor)
def _to_tensor(op: ToTensor, threader: Threader) -> None:
    root = threader.root_of(threader[op.source])

    def done(yields: tuple[ir.Value, ...]) -> None:
        threader.bind(op.results, yields)
        threader.lend(yields, [root, *threader.lenders(root.origin)])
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
    root.origin = threader[op.source]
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
    """Whether the tensor is used once each time that it is made, and so is any that it may be a view of."""
    function = threader.function
    blocks = (function.body, *(block for each in function.body.walk() for block in each.blocks()))
    block = next((each for each in blocks if op in each.ops), ir.Block((), (), ()))
    makers = {value: each for each in block.ops for value in each.results}
    pending = [op.source]
    for tensor in pending:
        is_made_here = tensor in makers or tensor in block.arguments
        if not is_made_here or len(threader.users(tensor)) > 1 or tensor in function.immutable_arguments:
            return False
        pending += shared_operands(makers[tensor]) if tensor in makers else []
    return True
