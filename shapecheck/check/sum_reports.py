"""What a result says of sums that differ, or that were not lined up."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, product
from typing import Any

from shapecheck import ir
from shapecheck.check.sum_words import SumWords
from shapecheck.concrete.numbers import cell_text
from shapecheck.core.arguments import Arguments
from shapecheck.core.problem import Problem
from shapecheck.core.sums.refinement import Misses
from shapecheck.core.sums.roots import Root
from shapecheck.mlir.printer import value_names
from shapecheck.results import Counterexample
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import functions_in, has_folds
from shapecheck.symbolic.tensors import shape_of
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.unrolling import Unroller

_MAX_UNROLLED_STEPS = 2048


def has_float_sums(problem: Problem) -> bool:
    """Whether a result comes from a reduction that rounds."""
    called = functions_in(side for each in problem.elements for side in (each.before, each.after))
    inside = (inner for function in called if function.fold for inner in function.fold[0].functions)
    return any(each.fuses or (each.monoid and each.monoid.rounds) for each in inside)


def in_words(problem: Problem, arguments: Arguments, fault: Counterexample) -> str:
    return "\n".join(filter(None, [_difference(problem, arguments, fault), _sparse_contents(fault)]))


def _sparse_contents(fault: Counterexample) -> str:
    names = value_names(fault.before)
    pairs = zip(fault.before.arguments, fault.inputs or ())
    sparse = [
        (each, given)
        for each, given in pairs
        if isinstance(given, ir.TensorInput) and each.element_type.is_float
    ]
    if any(given.rest != 0 for _, given in sparse):
        return ""
    listed = [
        f"%{names[argument]}{list(index)} = {cell_text(number, argument.element_type)}"
        for argument, given in sparse
        for index, number in given.elements.items()
    ]
    return f"the float tensors hold 0{' but for ' * bool(listed)}{', '.join(listed)}" if sparse else ""


def _difference(problem: Problem, arguments: Arguments, fault: Counterexample) -> str:
    """Empty if the fault is not one of a sum."""
    grids = fault.grids
    element = next((each for each in problem.elements if grids and each.number == grids.result), None)
    if not (grids and element and fault.inputs and has_folds([element.before, element.after])):
        return ""
    cells = product(*(range(start, start + size) for start, size in zip(grids.origin, grids.window)))
    known: dict[Term, Any] = dict(zip(element.index, next(compress(cells, grids.differs))))
    known.update(dict.fromkeys(arguments.hidden, fault.inputs[-1]))
    for value, given in zip(arguments.values, fault.inputs):
        if isinstance(given, ir.TensorInput):
            known.update(zip(shape_of(value), given.shape))
        elif given is not None and (scalar := value.at(shape_of(value))) in arguments.numbers:
            known[scalar] = given
    unroll = Unroller(_MAX_UNROLLED_STEPS, lambda term: t.integer(known.get(term, term)))
    sides = unroll(element.before), unroll(element.after)
    names = value_names(fault.before)
    pairs = zip(arguments.contents, fault.before.arguments)
    words = SumWords({function.name: f"%{names[argument]}" for function, argument in pairs})
    return "" if has_folds(sides) else words.difference(*sides) or ""


def not_lined_up(misses: Misses, compared: Sequence[ir.Inputs]) -> str:
    """`compared` are the inputs on which both programs were run."""
    detail = "a sum of one program has no counterpart in the other"
    if misses.sums:
        before, after = map(_described, misses.sums[0])
        detail = f"could not line up {before} in before with {after} in after"
    shapes = [each.shape for inputs in compared for each in inputs if isinstance(each, ir.TensorInput)]
    largest = max((size for shape in shapes for size in shape), default=None)
    if not compared:
        return f"{detail}; no input could be run"
    sizes = "" if largest is None else f", with sizes up to {largest}"
    return f"{detail}; no difference on the {len(compared)} inputs that were run{sizes}"


def _described(root: Root) -> str:
    if not root.origins:
        return "a sum that is written out"
    return f"the {'sum' if root.summands else 'fold'} of {root.origins[0]}"
