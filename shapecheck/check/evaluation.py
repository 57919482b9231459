"""The symbolic semantics on one concrete input, so that it can be compared with others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from shapecheck import ir
from shapecheck.concrete.contents import materialize
from shapecheck.concrete.stops import CannotRun
from shapecheck.core.arguments import Arguments
from shapecheck.core.conditions import Condition, Counter
from shapecheck.core.depth import on_deep_stack
from shapecheck.core.pairs import lift_alone
from shapecheck.core.stops import NotModelled
from shapecheck.options import DEFAULT_LLVM, Options
from shapecheck.search.guesses import new_run
from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import substitute
from shapecheck.symbolic.tensors import VSCALE, Value, shape_of
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.unrolling import Unroller
from shapecheck.symbolic.vectors import Vec

_UNROLLED_ITERATIONS = 6
_MAX_FOLDED_STEPS = 1 << 16


@dataclass(frozen=True)
class Evaluated:
    shape: tuple[int, ...]
    elements: tuple[int | None, ...]


@on_deep_stack
def evaluate(function: ir.Function, inputs: ir.Inputs, llvm: int = DEFAULT_LLVM) -> list[Evaluated] | None:
    """None if the function is undefined there. Raises `CannotRun` where the semantics is opaque.

    The function is lifted for all inputs, as it is for a proof, and these are put in afterwards.
    """
    arguments = Arguments(function)
    try:
        problem = lift_alone(
            function, arguments.values, new_run(Prover(Options().timeout), llvm, _UNROLLED_ITERATIONS)
        )
    except NotModelled as error:
        raise CannotRun(error.reason) from None
    value = _Valuation(arguments, materialize(function, inputs), function.vscale_in(inputs))
    is_limited = not all(map(value.holds, problem.premises.limits))
    for condition in problem.premises.defined:
        if not all(map(value.holds, value.instances(condition, condition.counters, {}))) and not is_limited:
            return None
    if is_limited:
        raise CannotRun("a loop with no summary has too many iterations")
    return [value.of(result) for result in problem.before]


class _Valuation:
    def __init__(self, arguments: Arguments, inputs: ir.Inputs, vscale: int) -> None:
        self._known: dict[Term, Term] = {}
        self._known[VSCALE] = t.integer(vscale)
        self._constant = Unroller(_MAX_FOLDED_STEPS, self._as_known)
        for argument, given in zip(arguments.values, inputs):
            tensor = given if isinstance(given, ir.TensorInput) else ir.TensorInput((), {(): given or 0})
            self._known |= dict(zip(shape_of(argument), map(t.integer, tensor.shape)))
            for index, element in tensor.elements.items():
                self._known[argument.at(Vec.of(map(t.integer, index)))] = t.integer(element)

    def _as_known(self, node: Term) -> Term:
        example = node.data.example(*node.args) if node.kind is Kind.CALL and node.data.example else None
        return self._known.get(node, node if example is None else example)

    def number(self, term: Term) -> int:
        constant = self._constant(term)
        if constant.kind not in (Kind.NUMBER, Kind.TRUTH):
            raise CannotRun("the symbolic semantics leaves a value opaque")
        return int(constant.data)

    def holds(self, term: Term) -> bool:
        return bool(self.number(term))

    def instances(
        self, condition: Condition, counters: Sequence[Counter], chosen: dict[Term, Term]
    ) -> Iterator[Term]:
        if not counters:
            yield substitute(condition.holds, chosen)
            return
        extent = self._constant(substitute(counters[0].extent, chosen))
        # An extent can be meaningless only where the path is not taken.
        for value in range(extent.number or 0):
            yield from self.instances(
                condition, counters[1:], {**chosen, counters[0].variable: t.integer(value)}
            )

    def of(self, result: Value) -> Evaluated:
        shape = tuple(map(self.number, shape_of(result)))
        place = Vec(len(shape), lambda axis: t.variable(f"index.{axis}"))
        element = result.at(place)
        cells = [
            substitute(element, dict(zip(place, map(t.integer, index))))
            for index in product(*map(range, shape))
        ]
        return Evaluated(
            shape,
            tuple(None if self._constant(cell) is t.UNSPECIFIED else self.number(cell) for cell in cells),
        )
