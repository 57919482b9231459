"""Finds the shapes and the conditions of one function."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import groupby

from shapecheck import ir
from shapecheck.check.buffers.harness import harnessed
from shapecheck.check.buffers.signatures import pairings
from shapecheck.check.function_pair import require_valid
from shapecheck.check.size_names import size_names
from shapecheck.concrete.interpreter import CannotRun, attempt
from shapecheck.core.arguments import Arguments
from shapecheck.core.conditions import Condition, Log
from shapecheck.core.depth import on_deep_stack
from shapecheck.core.pairs import lift_alone
from shapecheck.core.problem import Problem, corners_of
from shapecheck.core.stops import NotModelled, TooMuchWork
from shapecheck.options import Options
from shapecheck.search.faults import finder
from shapecheck.search.guesses import new_run
from shapecheck.search.inputs import inputs_in, preferences_for
from shapecheck.sizing.expressions import Expressions
from shapecheck.sizing.measuring import measuring
from shapecheck.sizing.results import Requirement, Shapes
from shapecheck.smt.prover import Prover
from shapecheck.smt.solver import OutOfTime
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import conjuncts, rewrite, subterms, variables_in
from shapecheck.symbolic.tensors import shape_of
from shapecheck.symbolic.terms import Term

_STORED_ELEMENTS = 4096


@on_deep_stack
def infer_shapes(function: ir.Function, options: Options) -> Shapes:
    require_valid(function, options.llvm, when="")
    result = partial(Shapes, name=function.name, location=function.location)
    inference = _Inference(function, options)
    try:
        with closing(inference.prover.solver):
            return inference.shapes()
    except NotModelled as error:
        subject = f"{error.op.name} at {error.op.location}" if error.op else ""
        return result(verdict="unsupported", detail=": ".join(filter(None, [subject, error.reason])))
    except (OutOfTime, TooMuchWork):
        return result(
            verdict="unknown", detail=f"no answer within the limits of work and of {options.timeout:g} s"
        )


class _Inference:
    def __init__(self, function: ir.Function, options: Options) -> None:
        self.prover = Prover(options.timeout)
        harness = harnessed(function, function, pairings(function, function)[0])
        self._own = {*function.arguments, *(result for op in function.body.ops for result in op.results)}
        function = harness.before
        self._function, self._llvm = function, options.llvm
        self._value_names = harness.names(function)
        self._arguments = Arguments(function)
        self._names = size_names(function, self._arguments)
        self._met = [self._arguments.condition]
        """The conditions so far. What is written is true where these hold."""

    def shapes(self) -> Shapes:
        function = self._function
        everything, shaped = measuring(function)
        problem = lift_alone(everything, self._arguments.values, new_run(self.prover, self._llvm))
        requirements = self._requirements(problem.premises.defined)
        names = self._value_names
        sizes = {
            value: shape_of(lifted).items
            for value, lifted in zip(shaped, problem.before)
            if value in self._own
        }
        is_impossible = any(each.is_never_met for each in requirements)
        express = self._expressions()
        return Shapes(
            name=function.name,
            location=function.location,
            verdict="never-defined" if is_impossible else "inferred",
            shapes={
                names[value]: tuple(express(self._plain(size)) for size in each)
                for value, each in sizes.items()
            },
            conditions=tuple(requirements),
            constants={names[value]: found for value, found in self._constants(sizes).items() if found},
        )

    @property
    def _problem(self) -> Problem:
        return Problem(Log(defined=list(self._met)), Log(), (), ())

    def _follows(self, claim: Term, *given: Term) -> bool:
        facts = self.prover.given([*self._problem.facts, *given])
        return facts.prove(facts.substitute(claim)) or facts.are_contradictory()

    def _expressions(self) -> Expressions:
        return Expressions(self._names, lambda term: self._follows(term > 0))

    def _plain(self, term: Term) -> Term:
        """Without the choices that always go one way."""

        def decided(node: Term) -> Term:
            if node.kind is Kind.MIN:
                one, other = node.args
                return one if self._follows(one <= other) else other if self._follows(other <= one) else node
            if node.kind in (Kind.NONNEGATIVE, Kind.ZERO):
                return t.TRUE if self._follows(node) else t.FALSE if self._follows(~node) else node
            return node

        return rewrite(term, decided)

    def _requirements(self, conditions: Sequence[Condition]) -> list[Requirement]:
        found = []
        for _, alike in groupby(conditions, lambda each: (each.op, each.reason, each.path, each.counters)):
            group = list(alike)
            condition = replace(group[0], claim=t.all_of(each.claim for each in group))
            if not self._follows(condition.claim, condition.path):
                found.append(self._requirement(condition))
                if not found[-1].is_never_met:
                    self._met.append(condition)
        return found

    def _requirement(self, condition: Condition) -> Requirement:
        at_corners = t.all_of(corners_of(condition))
        is_unmet = self._follows(~condition.claim, condition.path, at_corners)
        # The first and the last iteration mostly speak for all.
        is_ground = self._follows(condition.claim, condition.path, at_corners)
        claim = self._needed(at_corners if is_ground and not is_unmet else condition.holds, is_unmet)
        counters = [each.variable for each in condition.counters if each.variable in variables_in([claim])]
        self._names |= {counter.data: f"i{number}_" for number, counter in enumerate(counters)}
        express = self._expressions()
        name, _, reason = condition.reason.partition(": ")
        return Requirement(
            expression=express(claim),
            op=name,
            reason=reason,
            location=condition.op.location if condition.op else None,
            for_all=tuple(map(express, counters)),
            broken_by=self._breaking_input(condition),
            is_never_met=is_unmet,
        )

    def _needed(self, claim: Term, is_unmet: bool) -> Term:
        """The parts that neither earlier conditions nor its other parts imply."""
        parts = conjuncts([claim if is_unmet else self._plain(claim)])
        for part in list(parts):
            others = [each for each in parts if each is not part]
            if self._follows(part, *([] if is_unmet else others)):
                parts.remove(part)
        return t.all_of(map(self._as_divisibility, parts))

    def _as_divisibility(self, claim: Term) -> Term:
        """`8 * ceiling(x/8) == x` reads better as a remainder of 0."""
        for quotient in (each for each in subterms([claim]) if each.kind is Kind.DIV):
            dividend, divisor = quotient.args
            for multiple in sorted(
                [dividend + 1 - divisor, dividend + 1, dividend], key=lambda each: len(subterms([each]))
            ):
                divides = t.eq(multiple % divisor, 0)
                if self._follows(t.eq(claim, divides)):
                    return divides
        return claim

    def _breaking_input(self, condition: Condition) -> dict[str, tuple[int, ...] | int] | None:
        problem, arguments = self._problem, self._arguments
        search = finder(problem, self.prover.solver, [*problem.facts, ~condition.holds], arguments.numbers)
        if (model := search.find()) is None:
            return None
        model = search.smallest(model, [], preferences_for(arguments))
        model.constant(condition.holds)
        inputs = inputs_in(model, arguments)
        try:
            undefined = attempt(self._function, inputs, self._llvm, _STORED_ELEMENTS).undefined
        except CannotRun:
            return None
        if undefined is None or _place(undefined.op) != _place(condition.op):
            return None
        names = self._value_names
        shown = {
            names.get(value, value.name): given.shape if isinstance(given, ir.TensorInput) else given
            for value, given in zip(self._function.arguments, inputs)
            if given is not None and (isinstance(given, ir.TensorInput) or not value.element_type.is_float)
        }
        return shown | ({"vscale": self._function.vscale_in(inputs)} if arguments.hidden else {})

    def _constants(self, sizes: dict[ir.Value, tuple[Term, ...]]) -> dict[ir.Value, dict[int, int]]:
        problem = self._problem
        model = finder(problem, self.prover.solver, problem.facts, self._arguments.numbers).find()
        if model is None:
            return {}
        return {
            value: {
                axis: model.number(size)
                for axis, (size, static) in enumerate(zip(each, _static_shape(value)))
                if static is None and self._follows(t.eq(size, model.number(size)))
            }
            for value, each in sizes.items()
        }


def _static_shape(value: ir.Value) -> tuple[int | None, ...]:
    assert isinstance(value.type, ir.TensorType | ir.MemRefType)
    return value.type.shape


def _place(op: ir.Op | None) -> object:
    """A proof sees an op on buffers as a copy, on tensors."""
    return op and (op.location or op)
