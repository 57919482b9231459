"""Lifts a function, or a pair of them on the same arguments."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.core.arguments import Arguments
from shapecheck.core.conditions import Log
from shapecheck.core.lifting import lift
from shapecheck.core.problem import Problem
from shapecheck.core.scope import Run, Scope
from shapecheck.core.sharing import Known
from shapecheck.symbolic.tensors import Value

_SHORT_PROGRAM = 60
"""Up to this many ops, one query for the whole is cheaper than looking for values in common."""


def lift_alone(function: ir.Function, arguments: Sequence[Value], run: Run) -> Problem:
    scope = Scope(run, Log())
    return Problem(scope.log, Log(), lift(function, arguments, scope, Known()), ())


def lift_pair(before: ir.Function, after: ir.Function, arguments: Arguments, run: Run) -> Problem:
    known = Known(merges=len(after.body.ops) > _SHORT_PROGRAM)
    first = Scope(run, Log(defined=[arguments.condition, *arguments.assumed]))
    old = lift(before, arguments.values, first, known)
    second = first.aside()
    run.in_after = True
    return Problem(
        first.log, second.log, old, lift(after, arguments.values, second, known), run.oracle.refiner
    )
