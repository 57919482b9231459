"""Lifts a function, or a pair of them on the same arguments."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.check.arguments import Arguments
from shapecheck.check.lifting import lift
from shapecheck.check.oracle import SolverOracle
from shapecheck.check.problem import Problem
from shapecheck.check.sharing import Known
from shapecheck.ops.site import Log, Run, Scope
from shapecheck.smt.prover import Prover
from shapecheck.symbolic.tensors import Value

_SHORT_PROGRAM = 60
"""Up to this many ops, one query for the whole is cheaper than looking for values in common."""


def lift_alone(
    function: ir.Function, arguments: Sequence[Value], prover: Prover, llvm: int, unroll: int = 0
) -> Problem:
    scope = Scope(Run(llvm, SolverOracle(prover), unroll), Log())
    return Problem(scope.log, Log(), lift(function, arguments, scope, Known()), ())


def lift_pair(
    before: ir.Function, after: ir.Function, arguments: Arguments, prover: Prover, llvm: int, unroll: int = 0
) -> Problem:
    known = Known(merges=len(after.body.ops) > _SHORT_PROGRAM)
    first = Scope(Run(llvm, SolverOracle(prover), unroll), Log(defined=[arguments.condition]))
    old = lift(before, arguments.values, first, known)
    second = first.aside()
    second.run.in_after = True
    return Problem(first.log, second.log, old, lift(after, arguments.values, second, known))
