"""For proofs: a call without a body is an opaque function of the calls before it and of its arguments."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.core.buffers.loans import is_tensor
from shapecheck.core.buffers.threading import Threader
from shapecheck.dialects.calls.op import ExternalCall
from shapecheck.dialects.opaque.op import Opaque
from shapecheck.ir.effects import TRACE
from shapecheck.ir.registry import threads
from shapecheck.ir.storage import Storage


@threads(ExternalCall)
def _external_call(op: ExternalCall, threader: Threader) -> None:
    given = [*threader.all(op.operands), *threader.globals.values()]
    roots = [threader.root_of(each) for each in given if isinstance(each.type, ir.MemRefType)]
    lenders = threader.lenders(*given, *(root.origin for root in roots))
    if len(set(roots)) < len(roots) or not set(roots).isdisjoint(lenders):
        threader.refuse(f"@{op.symbol} has no body, and reaches one buffer in two ways")
    if roots and any(map(is_tensor, op.results)):
        threader.refuse(f"@{op.symbol} has no body, so the tensor that it returns may be in a buffer")
    operands = [threader.read(each) if isinstance(each.type, ir.MemRefType) else each for each in given]
    # A tensor gets a result too, so that the call is still the same one once it is bufferized.
    shaped = [at for at, each in enumerate(operands) if isinstance(each.type, ir.TensorType)]
    vectors = [at for at, each in enumerate(operands) if isinstance(each.type, ir.VectorType)]
    *results, threader.state[threader.trace] = threader.emit(
        Opaque,
        [*(operands[at].type for at in shaped), *(each.type for each in op.results), TRACE],
        operands=(*operands, threader.state[threader.trace]),
        signature=f"@{op.symbol} with vectors at {vectors}",
        shaped_like=tuple(shaped),
        spelling="call",
    )
    for at, contents in zip(shaped, results):
        if isinstance(given[at].type, ir.MemRefType) and at not in op.only_reads:
            if threader.root_of(given[at]).storage is Storage.CONSTANT:
                threader.rely_on(threader.false, f"@{op.symbol} leaves a read-only buffer as it is")
            threader.write(given[at], contents)
    # It may return a tensor that it was given.
    threader.lend(results[len(shaped) :], threader.lenders(*given))
    threader.bind(op.results, results[len(shaped) :])
