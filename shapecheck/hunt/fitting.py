"""Gives a program other numbers. The solver keeps sizes, offsets and tiles consistent with each other."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from shapecheck import ir
from shapecheck.core.arguments import Arguments
from shapecheck.core.pairs import lift_alone
from shapecheck.core.stops import Illegal, NotModelled, TooMuchWork
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.shrinking import DYNAMIC_SIZES, axes_of, shrinking_of
from shapecheck.dialects.varying import constant
from shapecheck.hunt.cases import ProgramWithInput, some_input
from shapecheck.hunt.slots import Filled, Item, Slot, Slots
from shapecheck.options import DEFAULT_LLVM
from shapecheck.rules.instances import nearest_model
from shapecheck.search.guesses import new_run
from shapecheck.search.inputs import inputs_in
from shapecheck.smt.model import Model
from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.tensors import Scalar, shape_of
from shapecheck.symbolic.terms import Term

Needs = Mapping[Slot | ir.Value, int]

_ROOM = 1024


class CannotFit(Exception):
    """The program is invalid whatever its numbers, or the solver cannot be told what it needs."""


class Fitting:
    """Has the *general* program: the same ops, with every size `?` and every number an argument."""

    def __init__(self, case: ProgramWithInput, prover: Prover, llvm: int, keeps_text: bool = False) -> None:
        """With `keeps_text`, only the input may change. `case` need not be valid or defined."""
        self._case, self._prover, self._llvm = case, prover, llvm
        self._constants = [] if keeps_text else _open_constants(case)
        self._general = self._generalized(keeps_text)
        general = self._general.case
        computed = [v for op in general.ops for v in op.results if not isinstance(v.type, ir.MemRefType)]
        lifted = general.changed(yields=computed).on_values
        self._unknowns = Arguments(lifted.function)
        try:
            problem = lift_alone(lifted.function, self._unknowns.values, new_run(prover, DEFAULT_LLVM))
        except (Illegal, NotModelled, TooMuchWork, RecursionError):
            raise CannotFit from None
        self.facts = [*problem.facts, self._unknowns.condition.holds]
        self._terms = dict(zip(computed, problem.before)) | dict(
            zip(general.arguments, self._unknowns.values)
        )
        self.present = dict.fromkeys(self._unknowns.hidden, case.function.vscale_in(case.inputs))
        """The unknowns, with the numbers that they have now. Sizes of arguments come last."""
        for value, input in general.arguments.items():
            if value.type == ir.INDEX and isinstance(input, int):
                self.present[self._index(value)] = input
        for value, input in general.arguments.items():
            if isinstance(input, ir.TensorInput) and axes_of(value):
                sizes = zip(shape_of(self._terms[value]), input.shape)
                self.present.update(pair for pair in sizes if pair[0].kind is Kind.VARIABLE)
        self.distances = self._unknowns_in(lambda op: shrinking_of(op).distances)

    def _unknowns_in(self, fields: Callable[[ir.Op], Collection[str]]) -> set[Term]:
        general = self._general.case
        operands = {each for op in general.ops for each in _operands(op, fields(op))}
        return {self._index(value) for value in operands.intersection(general.arguments)}

    def _generalized(self, keeps_text: bool) -> Filled:
        case, constants = self._case, self._constants
        given = case.arguments | {op.result: _input_for(op) for op in constants}
        # Not by `changed`, since a slot names the very op that it is in.
        body = ir.Block(tuple(given), tuple(op for op in case.ops if op not in constants), case.yields)
        slots = Slots(ProgramWithInput(replace(case.function, body=body), tuple(given.values())))
        opened: list[Slot] = (
            [] if keeps_text else [*slots.axes, *(item for item in slots.items if item.op in case.ops)]
        )
        # Older releases allow fewer `?`.
        general = slots.settled(slots.dynamic.union(opened), slots.dynamic, DEFAULT_LLVM)
        if general is None:
            raise CannotFit
        return general

    def _index(self, value: ir.Value) -> Term:
        scalar = self._terms[value]
        assert isinstance(scalar, Scalar)
        return scalar.value

    def term(self, slot: Slot | ir.Value) -> Term | None:
        """None for what is inside a region."""
        if isinstance(slot, tuple):
            value = self._general.renamed.get(slot[0], slot[0])
            return shape_of(self._terms[value]).at(slot[1]) if value in self._terms else None
        operand = self._general.operands.get(slot) if isinstance(slot, Item) else slot
        return self._index(operand) if operand in self._terms else None

    def nearest(
        self, needs: Needs, static: Collection[Slot] = (), wished: Callable[[int], int] = lambda now: now
    ) -> ProgramWithInput | None:
        """With the numbers that it `needs`, and as few others changed as may be."""
        terms = [(self.term(slot), number) for slot, number in needs.items()]
        demands = [t.FALSE if term is None else t.eq(term, number) for term, number in terms]
        wishes = {term: wished(now) for term, now in self.present.items()}
        room = _ROOM * max(map(abs, [1, *wishes.values()]))
        box = [t.within(term + room, 2 * room) for term in wishes]
        query = self._prover.solver.query([*self.facts, *demands, *box], hints=False)
        sizes = [term for term in wishes if term not in self.distances]
        usual = [term >= least for least in (1, 2) for term in sizes if wishes[term] >= least]
        usual += [term >= 0 for term, now in wishes.items() if now >= 0]
        modest = [t.within(term + 2 * abs(now) + 4, 4 * abs(now) + 9) for term, now in wishes.items()]
        # The last give way first: offsets, then the sizes of new tensors, then those of arguments.
        derived = self._unknowns_in(lambda _: [DYNAMIC_SIZES])
        ordered = sorted(wishes, key=lambda term: (term in self.distances, term in derived))
        exact = [t.eq(term, wishes[term]) for term in ordered]
        model = nearest_model(query, [], [*usual, *modest, *exact])
        return self.fitted_to(model, static) if model else None

    def fitted_to(self, model: Model, static: Collection[Slot] = ()) -> ProgramWithInput | None:
        """It has `?` where the original has, and where else it needs them to be valid."""
        general, inputs = self._general, inputs_in(model, self._unknowns)
        given = dict(zip(general.case.arguments, inputs))
        hidden = inputs[len(self._unknowns.values) :]
        seen = replace(general.case, inputs=(*given.values(), *hidden)).run(DEFAULT_LLVM) | given
        case = replace(self._case, inputs=(*self._case.arguments.values(), *hidden))
        held = {v: seen[new] for v in case.values if (new := general.renamed.get(v, v)) in seen}
        items = {item: n for item, value in general.operands.items() if isinstance(n := seen.get(value), int)}
        slots = Slots(case, held, items)
        numbers = {op.result: n for op in self._constants if isinstance(n := held[op.result], int)}
        filled = slots.with_static(static, self._llvm) if static else slots.with_dynamic((), self._llvm)
        return _with_constants(filled.case, numbers) if filled else None


def _with_constants(case: ProgramWithInput, numbers: Mapping[ir.Value, int]) -> ProgramWithInput:
    made = {
        op: constant(numbers[op.result], ir.INDEX)
        for op in case.ops
        if op.scalar_constant is not None and numbers.get(op.result, op.scalar_constant) != op.scalar_constant
    }
    renamed = {old.result: new.result for old, new in made.items()}
    return case.changed(ops=[made.get(op, op) for op in case.ops], renamed=renamed).pruned()


def _open_constants(case: ProgramWithInput) -> list[Constant]:
    """Indices, and splats, which can have any shape."""
    walk = case.function.body.walk()
    literals = {each for op in walk for each in _operands(op, shrinking_of(op).literals)}
    return [
        op
        for op in case.ops
        if isinstance(op, Constant) and isinstance(op.value, int) and op.result not in literals
        if op.result.type == ir.INDEX or axes_of(op.result)
    ]


def _input_for(op: Constant) -> ir.TensorInput | int | None:
    return some_input(op.result) if axes_of(op.result) else op.scalar_constant


def _operands(op: ir.Op, names: Collection[str]) -> list[ir.Value]:
    fields = [getattr(op, name, ()) for name in names]
    parts = (part for field in fields for part in (field if isinstance(field, tuple) else [field]))
    return [part for part in parts if isinstance(part, ir.Value)]
