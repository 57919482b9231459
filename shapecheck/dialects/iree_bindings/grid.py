"""The workgroups that run a dispatch.

The pass that gives a function workgroup ids also says how many there are, so after is then a parallel loop
over them. Once before has ids too, the two are compared on one workgroup, which may be any.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.check.conventions import NotComparable
from shapecheck.dialects.affine.op import Delinearize
from shapecheck.dialects.expanding import Expander
from shapecheck.dialects.iree_bindings.expansion import resolving
from shapecheck.dialects.iree_bindings.interface import Interface
from shapecheck.dialects.iree_bindings.op import CountHint, Subspan, WorkgroupCount, WorkgroupId
from shapecheck.dialects.iree_dispatches.op import Workgroups
from shapecheck.dialects.memory.op import Alloca
from shapecheck.dialects.parallel.op import BufferForall
from shapecheck.ir.cloning import cloned, renewed, with_ops
from shapecheck.ir.effects import NamedBuffer

_AXES = "xyz"
_ON_WORKGROUPS = "#iree_codegen.workgroup_mapping"
_ONE_AT_A_TIME = (
    "before and after run on the same grid, and no workgroup of after touches what another writes"
)
_ONCE = "a dispatch without workgroup ids runs once"


class Grid:
    def __init__(self, old: Interface, new: Interface, own: Interface) -> None:
        self._own = own
        self._is_loop = new.is_distributed and not old.is_distributed
        self._lowers_split = own is old and not _splits_of_ids(new)
        self._gives_counts = len(old.hints) == len(new.hints) == 1
        if self._is_loop and len(new.hints) != 1:
            raise NotComparable("after runs on workgroups, and does not say on how many")
        if len(own.hints) > 1:
            raise NotComparable("it says more than once on how many workgroups it runs")
        if any(isinstance(op, Workgroups) for op in own.function.body.walk()):
            raise NotComparable("it holds another dispatch")
        asked = [op for each in (old, new) for op in each.function.body.walk() if isinstance(op, WorkgroupId)]
        self._axes = sorted({op.dimension for op in asked})
        if not set(self._axes) <= {0, 1, 2} or any(len(hint.counts) > len(_AXES) for hint in own.hints):
            raise NotComparable("its grid has more than three axes")
        self._ids = {axis: ir.Value(ir.INDEX, f"workgroup.id.{_AXES[axis]}") for axis in self._axes}
        self._counts = {axis: ir.Value(ir.INDEX, f"workgroup.count.{_AXES[axis]}") for axis in self._axes}
        self.arguments = [] if self._is_loop else [*self._ids.values(), *self._counts.values()]
        self.assumptions = [_ONE_AT_A_TIME if old.is_distributed else _ONCE]

    def counts(self, ops: Expander) -> list[ir.Value]:
        """As results, where both functions state them."""
        return list(map(ops.operand, self._hinted())) if self._gives_counts else []

    def _hinted(self) -> list[ir.Mixed]:
        return [*self._own.hints[0].counts, 1, 1, 1][: len(_AXES)]

    def run(self, body: Sequence[ir.Op]) -> Sequence[ir.Op]:
        ops = Expander(self._own.function.location)
        given = [
            *self._own.function.body.yields,
            *(each for op in self._own.hints for each in op.used_values()),
        ]
        body = _with_own_stacks([op for op in body if not isinstance(op, CountHint)], given)
        if self._lowers_split:
            splits = _splits_of_ids(self._own)
            body = [_as_lowered(op) if isinstance(op, Delinearize) and op in splits else op for op in body]
        if self._is_loop:
            return ops.block((), lambda: self._loop(ops, body)).ops if self._own.is_distributed else body

        def begin() -> Sequence[ir.Value]:
            for axis, id in self._ids.items():
                ops.demand(ops.compare("sge", id, 0), "a workgroup's id is not negative")
                ops.demand(ops.compare("slt", id, self._counts[axis]), "a workgroup's id is below the count")
            return ops.include(self._answered(body, self._ids, self._counts))

        return ops.block((), begin).ops

    def _loop(self, ops: Expander, body: Sequence[ir.Op]) -> Sequence[ir.Value]:
        """The buffers and the counts come first, with what they are computed from."""
        counts = self._hinted()
        needed = {each for each in counts if isinstance(each, ir.Value)}
        needed |= {op.result for op in self._own.ops if isinstance(op, Subspan)}
        shared: dict[ir.Op, None] = {}
        for op in reversed(body):
            if not needed.isdisjoint(op.results):
                if op.uses_memory and not isinstance(self._own.producers[op.results[0]], Subspan):
                    raise NotComparable("its number of workgroups or a subspan depends on what memory holds")
                needed.update(op.all_used_values())
                shared[op] = None
        ops.include(ir.Block((), tuple(reversed(shared)), ()))
        axes = [axis for axis, count in enumerate(counts) if count != 1] or [0]
        sizes = dict(enumerate(map(ops.operand, counts)))

        def iteration(*ids: ir.Value) -> Sequence[ir.Value]:
            given = dict.fromkeys(sizes, ops.constant(0)) | dict(zip(axes, ids))
            return ops.include(self._answered([op for op in body if op not in shared], given, sizes))

        return ops.add_many(
            BufferForall,
            (),
            lowers=(0,) * len(axes),
            uppers=tuple(counts[axis] for axis in axes),
            steps=(1,) * len(axes),
            inits=(),
            body=ops.block([ir.INDEX] * len(axes), iteration),
        )

    def _answered(
        self, body: Sequence[ir.Op], ids: dict[int, ir.Value], counts: dict[int, ir.Value]
    ) -> ir.Block:
        def answered(op: ir.Op) -> ir.Op:
            if not isinstance(op, WorkgroupId):
                return op
            ops, is_count = Expander(op.location), isinstance(op, WorkgroupCount)

            def answer() -> list[ir.Value]:
                value = (counts if is_count else ids)[op.dimension]
                if op.upper_bound is not None:
                    ops.demand(
                        ops.compare("sle" if is_count else "slt", value, op.upper_bound), "its bound holds"
                    )
                return [value]

            return resolving(op, ops.block((), answer))

        return with_ops(ir.Block((), tuple(body), ()), answered)


def _with_own_stacks(body: Sequence[ir.Op], used_at_end: Sequence[ir.Value]) -> Sequence[ir.Op]:
    """Each workgroup will run the whole function, so what is on the stack before their loop is not shared."""
    loops = [op for op in body if isinstance(op, BufferForall) and _ON_WORKGROUPS in op.mapping]
    if len(loops) != 1:
        return body
    (loop,), private, moved = loops, set[ir.Value](), []
    for op in body[: body.index(loop)]:
        if isinstance(op, Alloca) or not private.isdisjoint(op.all_used_values()):
            private.update(op.results)
            moved.append(op)
    shared = {
        result for op in body for result in op.results if isinstance(result.type, ir.MemRefType)
    } - private
    later = [each for op in body[body.index(loop) + 1 :] for each in op.all_used_values()]
    reaches_out = any(not shared.isdisjoint(op.all_used_values()) for op in moved)
    reaches_out |= any(isinstance(op, NamedBuffer) for op in ir.Block((), tuple(moved), ()).walk_expanded())
    if reaches_out or not private.isdisjoint([*later, *used_at_end, *loop.used_values()]):
        return body
    own = replace(loop, body=replace(loop.body, ops=(*moved, *loop.body.ops)))
    # They stay where they are too, since they must be defined even if the loop has no iteration.
    renames: dict[ir.Value, ir.Value] = {}
    return [own if op is loop else cloned(op, renames) if op in moved else op for op in body]


def _splits_of_ids(interface: Interface) -> list[Delinearize]:
    splits = (op for op in interface.ops if isinstance(op, Delinearize))
    return [op for op in splits if isinstance(interface.producers.get(op.index), WorkgroupId)]


def _as_lowered(op: Delinearize) -> ir.Op:
    """The same digits by the formula that MLIR lowers them to, since the solver cannot equate the two.

    It gives digits where the op gives poison, so it may stand for the op only in before.
    """
    ops = Expander(op.location)

    def digits() -> list[ir.Value]:
        ops.include(ir.Block((), (replace(op, results=renewed(op.results, {})),), ()))
        strides = [ops.constant(1)]
        for size in op.basis[::-1][: len(op.results) - 1]:
            strides.insert(0, ops.arith("arith.muli", strides[0], ops.operand(size)))
        rests = [op.index, *(ops.arith("arith.remsi", op.index, stride) for stride in strides[:-1])]
        return [ops.arith("arith.divsi", *each) for each in zip(rests, strides)]

    return resolving(op, ops.block((), digits))
