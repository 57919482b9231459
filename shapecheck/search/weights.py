"""Says where to look when a large constant has changed. The solver does not know its elements."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

from shapecheck.core.problem import Elements
from shapecheck.ir.packed import Packed
from shapecheck.smt.elements import refines
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Folded, functions_in, is_fold
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.rewriting import subterms
from shapecheck.symbolic.tables import Table
from shapecheck.symbolic.terms import Term


def reads_a_changed_weight(element: Elements) -> Term:
    """That after reads a constant of its own where it first differs from a like one of before."""
    old, new = (functions_in([side]) for side in (element.before, element.after))
    places = {
        function: _first_difference(numbers.data, other.data) // numbers.size
        for function, numbers in _weights(new - old)
        for _, other in _weights(old - new)
        if len(numbers.data) == len(other.data)
    }
    return t.any_of(_reads([element.after], places, count())) if places else t.FALSE


def _weights(functions: set[Function]) -> Iterator[tuple[Function, Packed]]:
    for each in sorted(functions, key=lambda function: function.name):
        if isinstance(each.meaning, Table) and isinstance(each.meaning.numbers, Packed):
            yield each, each.meaning.numbers


def _first_difference(one: bytes, other: bytes) -> int:
    start, end = 0, len(one)
    while end - start > 1:
        middle = (start + end) // 2
        start, end = (middle, end) if one[start:middle] == other[start:middle] else (start, middle)
    return start


def _reads(terms: Sequence[Term], places: dict[Function, int], numbers: Iterator[int]) -> Iterator[Term]:
    for call in subterms(terms):
        if is_fold(call):
            if not call.boolean and not functions_in([call]).isdisjoint(places):
                fold = Folded.of(call).opened(f"weight#{next(numbers)}")
                # A model then lists what the weight is multiplied by, and a sparse input keeps that.
                steps = zip(fold.accumulators, fold.steps)
                counts = t.any_of(~refines(held.element, step) for held, step in steps)
                yield fold.domain & counts & t.any_of(_reads(fold.steps, places, numbers))
        elif call.kind is Kind.CALL and call.data in places:
            yield t.eq(call.args[0], places[call.data])
