"""For proofs: what the memref ops that are not views do to memory."""

from __future__ import annotations

from dataclasses import replace

from shapecheck.core.buffers.memory import Root
from shapecheck.core.buffers.threading import Threader
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.elements.op import Empty
from shapecheck.dialects.memory.op import Alloc, Alloca, BufferDim, Dealloc, Load, Pointer, Store
from shapecheck.dialects.views.op import ByteView
from shapecheck.ir import INDEX
from shapecheck.ir.registry import threads
from shapecheck.ir.storage import Storage


@threads(Alloc, Alloca)
def _allocate(op: Alloc | Alloca, threader: Threader) -> None:
    """Bytes that are viewed as other elements hold those."""
    viewed = (user.result for user in threader.users(op.result) if isinstance(user, ByteView))
    type = replace(op.result.memref_type.tensor, element=next(viewed, op.result).element_type)
    (contents,) = threader.emit(Empty, [type], dynamic_sizes=threader.all(op.dynamic_sizes))
    (base,) = threader.copy(op)
    threader.allocate(base, contents, Storage.HEAP if isinstance(op, Alloc) else Storage.STACK)


@threads(Dealloc)
def _free(op: Dealloc, threader: Threader) -> None:
    threader.free(threader[op.buffer])


@threads(Load)
def _load(op: Load, threader: Threader) -> None:
    threader.bind(op.results, [threader.load(threader[op.buffer], threader.all(op.indices))])


@threads(Store)
def _store(op: Store, threader: Threader) -> None:
    threader.store(threader[op.buffer], threader.all(op.indices), threader[op.value])


@threads(BufferDim)
def _dim(op: BufferDim, threader: Threader) -> None:
    threader.view(op, op.source)


@threads(Pointer)
def _pointer(op: Pointer, threader: Threader) -> None:
    pointers = {each.result for each in threader.function.body.walk_expanded() if isinstance(each, Pointer)}
    for user in threader.users(op.result):
        is_test = isinstance(user, Elementwise) and user.predicate in ("eq", "ne")
        if not (user and is_test and pointers.issuperset(user.used_values())):
            threader.refuse("its result is used for more than a comparison with another pointer")
    source = threader.uncast(threader[op.source])
    root = threader.root_of(source)
    if root.has_typed_view and source is not root.base:
        threader.refuse("memref.view may have moved the pointer")
    rivals = _rivals(root, threader)
    if threader.lenders(root.origin) or any(_may_be_one(root, each) for each in rivals):
        threader.refuse("the buffer of a tensor may be any other that holds the tensor")
    on_stack = [each for each in rivals if each.storage is root.storage is Storage.STACK]
    if on_stack and not all(all(each.base.memref_type.shape) for each in (root, *on_stack)):
        threader.refuse("a buffer on the stack that may be empty may have the address of another")
    if rivals and any(map(_is_empty_global, (root, *rivals))):
        threader.refuse("an empty global may have the address of another buffer")
    root.has_pointer = True
    pointer = threader.number(root.number, INDEX)
    threader.on_use[pointer] = lambda: threader.rely_on(
        threader.is_live(root, False), "the address of its buffer has not been given to another"
    )
    threader.bind(op.results, [pointer])


def _is_empty_global(root: Root) -> bool:
    return root.storage in (Storage.GLOBAL, Storage.CONSTANT) and 0 in root.base.memref_type.shape


def _may_be_one(*roots: Root) -> bool:
    """Bufferization puts a constant tensor in any constant global that has its elements."""
    return any(each.origin for each in roots) and all(
        each.origin or each.storage is Storage.CONSTANT for each in roots
    )


def _rivals(root: Root, threader: Threader) -> list[Root]:
    """The other buffers whose pointers are at hand."""
    others = (each for each in threader.roots.values() if each is not root and each.is_live in threader.state)
    return [each for each in others if each.has_pointer]
