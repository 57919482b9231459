"""For proofs: a conversion copies here, but not once it is lowered. Where that could show, it is refused."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from shapecheck import ir
from shapecheck.core.buffers.accesses import Differ
from shapecheck.core.buffers.effects import enter, new_occasion
from shapecheck.core.buffers.loans import shared_operands
from shapecheck.core.buffers.memory import Slot
from shapecheck.core.buffers.threading import Threader
from shapecheck.dialects.bufferization.op import Materialize, ToBuffer, ToTensor
from shapecheck.dialects.bufferization.sharing import (
    is_materialized_in,
    left_for_an_update,
    may_be_returned,
    may_start_empty,
    until_overwritten,
)
from shapecheck.dialects.memory.op import Alloc
from shapecheck.ir.effects import Enter
from shapecheck.ir.registry import threads
from shapecheck.ir.storage import Storage
from shapecheck.ir.symbols import Reference

_RESTRICTED = "no other tensor is in its buffer, as restrict promises"


@threads(ToTensor)
def _to_tensor(op: ToTensor, threader: Threader) -> None:
    root = threader.root_of(threader[op.source])
    if not op.writable and is_materialized_in(op.result, threader.function):
        threader.refuse("it is not writable, but may be the destination of materialize_in_destination")
    # Bufferization takes whatever a loop or a call yields for a writable tensor with memory of its own.
    bodies = [] if op.writable else left_for_an_update(op, threader.function)
    if not all(_is_only_way_out(op, body, threader) for body in bodies):
        threader.refuse("it is not writable, but may be updated in place once a loop or a call yields it")
    if op.restrict and may_be_returned(op.result, threader.function):
        _rely_on_sole_result(op, threader)
    _open_to_tensors(op, threader[op.source], threader)

    def done(yields: tuple[ir.Value, ...]) -> None:
        threader.bind(op.results, yields)
        threader.lend(yields, [root, *threader.lenders(root.origin)])
        if op.writable:
            threader.writable.add(yields[0])

    assert op.expansion
    threader.inline(op.expansion, done)


def _is_only_way_out(op: ToTensor, body: ir.Block, threader: Threader) -> bool:
    """Whether its buffer is the body's own, and can be reached afterwards through its result alone."""
    root = threader.root_of(threader[op.source])
    maker = next((each for each in body.walk_expanded() if op.source in each.results), None)
    is_taken_over = isinstance(maker, ToBuffer) and _is_sole_use(maker, threader)
    return (
        (isinstance(maker, Alloc) or (is_taken_over and not threader.lenders(root.origin)))
        and not any(isinstance(each.type, ir.MemRefType) for each in body.yields)
        and root.tensor_views.keys() <= {op}
    )


def _rely_on_sole_result(op: ToTensor, threader: Threader) -> None:
    """On the strength of `restrict`, the caller may update it in place while it needs its other tensors."""
    view = threader[op.source]
    root = threader.root_of(view)
    if root.origin and root.storage is Storage.CONSTANT:
        threader.rely_on(threader.false, _RESTRICTED)
    for rival, slot in root.tensor_views.items():
        if rival is not op and any(may_be_returned(each, threader.function) for each in rival.results):
            _rely_on_apart(view, threader.state.get(slot), threader)


@threads(Materialize)
def _materialize(op: Materialize, threader: Threader) -> None:
    """On the strength of `restrict`, a `tensor.empty` behind the source may be put in the destination."""
    if op.restrict and may_start_empty(op.source, threader.function):
        view = threader[op.dest]
        for rival, slot in threader.root_of(view).tensor_views.items():
            if rival is not op:
                _rely_on_apart(view, threader.state.get(slot), threader)
        _open_to_tensors(op, view, threader)
    assert op.expansion
    threader.inline(op.expansion, partial(threader.bind, op.results))


def _open_to_tensors(op: ir.Op, view: ir.Value, threader: Threader) -> None:
    threader.root_of(view).tensor_views[op] = slot = Slot()
    threader.state[slot] = view


def _rely_on_apart(view: ir.Value, other: ir.Value | None, threader: Threader) -> None:
    """Nothing is known any more of an `other` whose region has ended."""
    is_apart = threader.false
    if other:
        (is_apart,) = threader.emit(Differ, [ir.I1], views=(view, other), is_one_view=False, stem="restrict")
    threader.rely_on(is_apart, _RESTRICTED)


@threads(ToBuffer)
def _to_buffer(op: ToBuffer, threader: Threader) -> None:
    assert op.expansion
    (entry,) = op.expansion.ops
    if not isinstance(entry, Enter):
        threader.bind(op.results, threader.copy(entry))
        return
    if op.source not in threader.function.arguments:
        entry = replace(entry, occasion=new_occasion(op.result))
    root, on_use = enter(entry, threader), threader.on_use.get(threader[op.source])
    threader.bind(op.results, [root.base])
    root.origin = threader[op.source]
    if op.source in threader.function.immutable_arguments:
        root.storage = Storage.CONSTANT
    is_own = not on_use or threader[op.source] in threader.writable
    may_write = root.storage is Storage.CONSTANT or (is_own and _is_sole_use(op, threader))
    root.on_access = _guard(threader, may_write, on_use)
    root.require_timely = partial(
        _require_among, until_overwritten(op, op.source, threader.function), threader
    )


def _require_among(in_time: set[ir.Op] | None, threader: Threader) -> None:
    if in_time is not None and threader.blamed not in in_time:
        threader.refuse("it uses the buffer of a tensor that may have been updated in place since")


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
    owners = {block: each for each in function.body.walk() for block in each.blocks()}
    homes = {each: block for block in (function.body, *owners) for each in block.ops}
    if op not in homes:
        return False
    pending = [(op.source, homes[op])]
    for tensor, block in pending:
        maker = next((each for each in block.ops if tensor in each.results), None)
        if not (maker or tensor in block.arguments) or isinstance(maker, Reference):
            return False
        if len(threader.users(tensor)) > 1 or tensor in function.immutable_arguments:
            return False
        if source := maker or owners.get(block):
            pending += [each for each in _memory_of(source, homes[source]) if each not in pending]
    return True


def _memory_of(op: ir.Op, home: ir.Block) -> list[tuple[ir.Value, ir.Block]]:
    """The tensors that its results and the arguments of its regions may be, each where it is used."""
    yields = [(each, block) for block in op.blocks() for each in block.yields]
    tensors = [(each, block) for each, block in yields if type(each.type) is ir.TensorType]
    return [*((each, home) for each in shared_operands(op)), *tensors]
