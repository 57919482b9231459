"""For proofs: an op on buffers reads them all, and then writes."""

from __future__ import annotations

from shapecheck.core.buffers.collisions import Separate
from shapecheck.core.buffers.threading import Threader
from shapecheck.dialects.in_place.op import OnBuffers
from shapecheck.ir.registry import threads


@threads(OnBuffers)
def _on_buffers(op: OnBuffers, threader: Threader) -> None:
    views = threader.all(op.buffers)
    roots = list(map(threader.root_of, views))
    # The model touches all of each operand, so it would see races that are none, and undo the other write.
    for at in () if op.only_moves else op.partly_touched:
        if any(roots[at].contents in loop.written for loop in threader.parallel_loops):
            threader.refuse("its map may leave out part of a buffer that a parallel loop writes")
        if at in op.written and [roots[each] for each in op.written].count(roots[at]) > 1:
            threader.refuse("it has two outputs in one buffer, and a map that may leave out part of one")
    lenders = threader.lenders(*(roots[at].origin for at in (*op.read, *op.written)))
    if any(roots[at] in lenders for at in op.written):
        threader.refuse("it writes a buffer that another operand may share through a tensor")
    # Lowering to loops leaves such an input alone, but the vectorizer reads it.
    for at in op.ignored:
        threader.rely_on(threader.is_live(roots[at], False), "an input that its body ignores is not freed")
    mover = threader.copy_block(op.reader or op.body) if op.only_moves else None
    nest = views if op.is_one_nest else ()
    contents = [
        threader.read(each, mover, nest) if at in op.read else threader.peek(each, mover is None)
        for at, each in enumerate(views)
    ]
    threader.bind(op.body.arguments, contents)
    first_access = len(threader.accessed)
    for inner in op.body.ops:
        threader.copy(inner)
    yields = threader.all(op.body.yields)
    if any(roots[at] in threader.accessed[first_access:] for at in op.written):
        threader.refuse("its body reads a buffer that it writes")
    for written, other in op.rivals:
        if roots[written] is roots[other]:
            threader.emit(Separate, views=views, maps=op.maps, written=written, other=other)
    results = yields[: len(op.results)]
    for at, new in zip(op.written, yields[len(results) :]):
        threader.write(views[at], new, mover, nest)
    threader.bind(op.results, results)
