"""For rules: building and matching the matmuls."""

from __future__ import annotations

from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.generic.rules import Generic, loop_nest, size_open_operands
from shapecheck.dialects.generic.rules.payloads import KnownPayload
from shapecheck.dialects.named.payloads import CONTRACTIONS
from shapecheck.dialects.named.sums import Traits, input_count, loops_and_accesses
from shapecheck.mlir.reading.statement import NotModelled
from shapecheck.rules.matcher import Matcher
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.trace import Trace, current
from shapecheck.rules.values import Tensor, as_tensor, element_of
from shapecheck.rules.vectors import Axes
from shapecheck.symbolic import terms as t

_KINDS = [
    name.removeprefix("linalg.") for name, loops in CONTRACTIONS.items() if loops and input_count(name) == 2
]


def _loops_and_maps(kind: str) -> tuple[int, list[Axes]]:
    if kind not in _KINDS:
        raise Misuse(f"kind is one of {', '.join(_KINDS)}, not {kind!r}")
    loops, accesses = loops_and_accesses(f"linalg.{kind}")
    return len(loops), [Axes(map(loops.index, access)) for access in accesses]


def matmul(lhs: Tensor, rhs: Tensor, init: Tensor, kind: str = "matmul") -> Generic:
    """`kind` is the name of the op after `linalg.`, such as `batch_matmul` or `mmt4d`."""
    (loops, maps), name = _loops_and_maps(kind), f"linalg.{kind}"
    types = tuple(element_of(as_tensor(each)) for each in (lhs, rhs, init))
    operands = [ir.Value(ir.TensorType((None,) * len(each), type)) for each, type in zip(maps, types)]
    try:
        model = Traits().op(name, operands, current().run.llvm)
    except NotModelled as error:
        raise Misuse(f"{name} is not modelled on these elements: {error}") from None
    payload = KnownPayload(types, reads_init=True, may_trap=False, block=model.body)
    is_reduction = ~maps[-1].mask(loops)
    return loop_nest(
        [lhs, rhs], [init], maps, is_reduction, payload, kind, lambda op, _: replace(op, spelling=name)
    )[0]


def _match_matmul(trace: Trace, lhs: Tensor, rhs: Tensor, init: Tensor, kind: str) -> Generic:
    loops, maps = _loops_and_maps(kind)
    size_open_operands(trace, [lhs, rhs, init], maps, t.integer(loops))
    return matmul(lhs, rhs, init, kind)


class NamedMatcher(Matcher):
    def matmul(
        self,
        lhs: Tensor | None = None,
        rhs: Tensor | None = None,
        init: Tensor | None = None,
        kind: str = "matmul",
    ) -> Generic:
        """One with the maps and the signed conversions that it has by default."""
        lhs = self._or_new(lhs, "lhs", rhs)
        operands = lhs, self._or_new(rhs, "rhs", lhs), self._or_new(init, "init", lhs)
        return self._matched(_match_matmul, *operands, kind)
