"""The verification conditions as SMT-LIB, for another solver to check."""

from __future__ import annotations

from shapecheck.core.problem import CHECK_NAMES, CHECKS, Problem
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import has_folds


def smtlib_by_check(problem: Problem, solver: Solver) -> dict[str, str]:
    """Stops at a check that fails whatever the input, since the later ones then mean nothing."""
    texts = {}
    for check in CHECKS:
        if check == "value":
            # To the solver a fold is an uninterpreted call, so this query is not how they are compared.
            if has_folds(side for each in problem.elements for side in (each.before, each.after)):
                break
            points = [each.index.items for each in problem.elements]
        else:
            points = [
                tuple(counter.variable for counter in each.counters) for each in problem.conditions(check)
            ]
        instances = [each for point in dict.fromkeys(points) if point for each in problem.instances(point)]
        texts[CHECK_NAMES[check]] = solver.query([*instances, *problem.failure(check)], hints=False).smtlib()
        if problem.goal(check) is t.FALSE:
            break
    return texts
