"""For proofs: the ops of `ir.effects`."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.core.buffers.accesses import Differ, HasRoom
from shapecheck.core.buffers.memory import Root
from shapecheck.core.buffers.threading import Threader
from shapecheck.core.buffers.views import View, root_view
from shapecheck.core.op_site import Site, meaning
from shapecheck.ir.effects import (
    Apart,
    Demand,
    Disjoint,
    Enter,
    Lasts,
    Leave,
    NamedBuffer,
    Outside,
    SameShape,
    StackFrame,
    Trace,
)
from shapecheck.ir.registry import threads
from shapecheck.ir.storage import Storage
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Scalar, SymbolicTensor, equal


@meaning(Demand)
def _demand(site: Site, condition: Scalar) -> list[Scalar]:
    assert isinstance(site.op, Demand)
    site.define(t.eq(site.index(condition), 1), site.op.reason)
    return []


@meaning(SameShape)
def _same_shape(site: Site, one: SymbolicTensor, other: SymbolicTensor) -> list[Scalar]:
    site.define(equal(one.shape, other.shape), "the caller passes a buffer of the result's shape")
    return []


@meaning(Enter)
def _entered(
    site: Site,
    source: SymbolicTensor,
    storage: Storage,
    identity: str | None,
    is_dense: bool,
    occasion: object,
) -> View:
    stem = f"@{identity}" if storage is Storage.GLOBAL else identity  # a global may be called arg0
    return root_view(site, source.shape, stem or site.scope.run.name("buffer"), is_dense)


def new_occasion(buffer: ir.Value) -> object:
    """For a buffer whose layout depends on where its elements came from."""
    # not mutated: an occasion for every buffer would only keep more ops from being shared
    return object() if buffer.memref_type.has_open_layout else None


def enter(op: Enter, threader: Threader) -> Root:
    is_buffer_of_both = op.identity and op.storage in (Storage.HEAP, Storage.GLOBAL)
    if op.result.memref_type.may_overlap_itself and not is_buffer_of_both:
        threader.refuse(f"{op.result.type} cannot hold a tensor, as two elements may have one address")
    (base,) = threader.copy(op)
    if not is_buffer_of_both and _may_outgrow_its_strides(op.result.memref_type):
        threader.emit(HasRoom, view=base)
    if op.storage is Storage.GLOBAL and op.identity:
        threader.globals[op.identity] = base
    constant = op.identity if op.storage is Storage.CONSTANT else None
    return threader.allocate(base, threader[op.source], op.storage, constant)


threads(Enter)(enter)


def _may_outgrow_its_strides(type: ir.MemRefType) -> bool:
    return type.layout is not None and None in type.shape  # not mutated: it only saves time


@threads(Leave)
def _leave(op: Leave, threader: Threader) -> None:
    view = threader[op.source]
    is_there = _is_there(view, threader)
    threader.bind(op.results, [threader.kept(threader.peek(view), is_there)])


@threads(Lasts)
def _lasts(op: Lasts, threader: Threader) -> None:
    is_buffer = isinstance(op.source.type, ir.MemRefType)
    is_there = _is_there(threader[op.source], threader) if is_buffer else threader.true
    threader.bind(op.results, [threader.kept(threader.true, is_there)])


@threads(Apart)
def _apart(op: Apart, threader: Threader) -> None:
    root, other = threader.root_of(threader[op.source]), threader.root_of(threader[op.other or op.source])
    if op.other is None:
        is_apart = root.storage is Storage.HEAP
    else:
        is_apart = root is not other and {root.storage, other.storage} != {Storage.CONSTANT}
    holds = threader.true if is_apart else threader.false
    threader.bind(op.results, [_if_both_last(holds, root, other, threader)])


@threads(Disjoint)
def _disjoint(op: Disjoint, threader: Threader) -> None:
    views = threader.all((op.source, op.other or op.source))
    root, other = map(threader.root_of, views)
    if {root.storage, other.storage} == {Storage.CONSTANT}:
        holds = threader.false
    elif root is not other or (op.other is None and threader.uncast(views[0]) is root.base):
        holds = threader.true
    else:
        (holds,) = threader.emit(Differ, [ir.I1], views=views, is_one_view=op.other is None, stem=op.stem)
    threader.bind(op.results, [_if_both_last(holds, root, other, threader)])


@threads(Outside)
def _outside(op: Outside, threader: Threader) -> None:
    root = threader.root_of(threader[op.source])
    # A loop may have handed the argument on under a new root.
    is_inside = root.storage is Storage.LENT or root is threader.roots.get(threader[op.other])
    holds = threader.false if is_inside else threader.true
    threader.bind(op.results, [_if_both_last(holds, root, root, threader)])


def _if_both_last(holds: ir.Value, root: Root, other: Root, threader: Threader) -> ir.Value:
    is_there = threader.kept(threader.true, _is_there(root.base, threader))
    is_there = threader.kept(is_there, _is_there(other.base, threader))
    return threader.kept(is_there, threader.false if root.origin or other.origin else holds)


def _is_there(view: ir.Value, threader: Threader) -> ir.Value:
    root = threader.root_of(view)
    return threader.false if root.storage is Storage.STACK else threader.is_live(root, False)


@threads(NamedBuffer)
def _named_buffer(op: NamedBuffer, threader: Threader) -> None:
    if op.symbol not in threader.globals:
        threader.refuse(f"it works on the global @{op.symbol}")
    threader.bind(op.results, [threader.globals[op.symbol]])


@threads(StackFrame)
def _stack_frame(op: StackFrame, threader: Threader) -> None:
    outer = set(threader.state)

    def end(yields: tuple[ir.Value, ...]) -> None:
        threader.bind(op.results, yields)
        threader.require_lasting(yields, outer)
        for root in (threader.roots[each] for each in yields if each in threader.roots):
            if root.storage is Storage.STACK and root.is_live not in outer:
                threader.state[root.is_live] = threader.false

    threader.inline(op.body, end)


@threads(Trace)
def _trace(op: Trace, threader: Threader) -> None:
    threader.bind(op.results, [threader.state[threader.trace]])
