"""For proofs: in a parallel loop, each access to a buffer that the loop writes is noted."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from shapecheck.core.buffers.collisions import RaceFree
from shapecheck.core.buffers.memory import ParallelLoop, Slot
from shapecheck.core.buffers.threading import Arm, Threader
from shapecheck.dialects.parallel.op import Iteration, Unordered
from shapecheck.ir.registry import threads


@threads(Unordered)
def _unordered(op: Unordered, threader: Threader) -> None:
    name = f"depth{len(threader.parallel_loops)}"

    def nest(written: Sequence[Slot]) -> Arm:
        def begin() -> None:
            threader.parallel_loops += (ParallelLoop(name, written, ()),)

        return threader.region((), [begin, *op.body.ops], partial(threader.all, op.body.yields))

    rehearsed = threader.rehearse(partial(nest, ()))
    slots = threader.changed_in(rehearsed)
    if not {root.contents for root in threader.roots.values()}.issuperset(slots):
        threader.refuse("its iterations free an outer buffer, or call a function without a body")
    body = threader.for_real(rehearsed, partial(nest, slots)).yielding(slots)
    threader.bind(op.results, threader.emit_carrying(RaceFree, body.yields, slots, loop=name, body=body))


@threads(Iteration)
def _iteration(op: Iteration, threader: Threader) -> None:
    *outer, innermost = threader.parallel_loops
    threader.parallel_loops = (*outer, replace(innermost, iteration=threader.all(op.counters)))
