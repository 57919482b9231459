"""Finds out when a proof would say little: before is never defined, or specifies no element."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace

from shapecheck.core.arguments import Arguments
from shapecheck.core.conditions import Condition, Log
from shapecheck.core.problem import Problem
from shapecheck.core.scope import Run
from shapecheck.core.stops import TooMuchWork
from shapecheck.results import Result
from shapecheck.search.faults import finder
from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import rewrite, substitute
from shapecheck.symbolic.tensors import Value, in_bounds, shape_of
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

_USUAL_NUMBERS = ((64, 64), (64, 1), (4096, 16), (64, 0))
"""For every size, and for every other number."""
_MAX_WORK = 300
"""On results that both programs share, whose elements the proof itself never needed."""


class WithOnes:
    """Evaluates formulas at the first element, with every other number 1. That often spares the solver."""

    def __init__(self) -> None:
        self._done: dict[Term, Term] = {}

    def hold(self, formulas: Iterable[Term]) -> bool:
        return all(rewrite(each, self._value, self._done) is t.TRUE for each in formulas)

    @staticmethod
    def _value(term: Term) -> Term:
        if term.kind is not Kind.VARIABLE or term.boolean:
            return term
        return t.ZERO if term.data.startswith("index.") else t.ONE


def plainly_has_an_input(problem: Problem, arguments: Arguments, ones: WithOnes) -> bool:
    """Whether before is defined on one of a few plain inputs. That often spares the solver."""
    if problem.schemas:
        return False
    facts = t.all_of(problem.facts)
    inputs = (
        dict.fromkeys(arguments.numbers, t.integer(number)) | dict.fromkeys(arguments.sizes, t.integer(size))
        for size, number in _USUAL_NUMBERS
    )
    return ones.hold(problem.facts) or any(substitute(facts, each) is t.TRUE for each in inputs)


def first_impossible(problem: Problem, prover: Prover, numbers: Sequence[Term]) -> Condition:
    """Of premises that contradict each other, the first that cannot hold beside the earlier ones."""
    conditions = problem.premises.defined

    def is_impossible(last: int) -> bool:
        start = Problem(Log(defined=conditions[: last + 1]), Log(), (), ())
        if prover.given(start.facts).are_contradictory():
            return True
        search = finder(start, prover.solver, start.facts, numbers)
        return search.find() is None and search.query.check() == "unsat"

    return conditions[bisect_left(range(len(conditions) - 1), True, key=is_impossible)]


def specifies_nothing(problem: Problem, run: Run, ones: WithOnes) -> bool:
    """True only if it is proved that before's results have no specified element on any input."""
    compared = {each.number: each.is_inside & t.specified(each.before) for each in problem.elements}
    run.work_left = _MAX_WORK

    def is_blank(number: int) -> bool:
        holds_one = compared[number] if number in compared else _holds_an_element(problem.before[number])
        is_plainly_possible = ones.hold([*problem.facts, holds_one])
        return not is_plainly_possible and run.oracle.proves(problem.facts, ~holds_one)

    try:
        return all(map(is_blank, dict.fromkeys([*compared, *range(len(problem.before))])))
    except (TooMuchWork, RecursionError):
        return False


def is_plainly_blank(problem: Problem) -> bool:
    """As `specifies_nothing`, without the solver, for a rule's many structures."""
    blank = [each for each in problem.elements if t.specified(each.before) is t.FALSE]
    return len(blank) == len(problem.before)


def noting_no_element(proved: Result) -> Result:
    note = "before specifies no element, so only validity, definedness and shapes were compared"
    detail = "; ".join(filter(None, [proved.detail, note]))
    return replace(proved, detail=detail, extra={**proved.extra, "specifies_nothing": True})


def _holds_an_element(result: Value) -> Term:
    shape = shape_of(result)
    index = Vec(len(shape), lambda axis: t.variable(f"index.{axis}"))
    return in_bounds(index, shape) & t.specified(result.at(index))
