"""The symbolic account's view of what is valid, to compare with other verifiers."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.concrete import verifier
from shapecheck.core.arguments import Arguments
from shapecheck.core.depth import on_deep_stack
from shapecheck.core.pairs import lift_alone
from shapecheck.core.stops import Illegal, NotModelled
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.opaque.op import Opaque
from shapecheck.options import Options
from shapecheck.search.guesses import new_run
from shapecheck.smt.prover import Prover


@on_deep_stack
def symbolic_violation(function: ir.Function, llvm: int) -> verifier.Violation | None:
    """By the symbolic semantics, but for the ops whose types leave no size open."""
    concrete = verifier.first_violation(function, llvm)
    if (
        concrete
        and concrete.op
        and (isinstance(concrete.op, Elementwise | Opaque) or _has_vectors(concrete.op))
    ):
        return concrete
    try:
        lift_alone(function, Arguments(function).values, new_run(Prover(Options().timeout), llvm))
    except Illegal as illegal:
        return verifier.Violation(illegal.op, illegal.reason)
    except NotModelled:
        return concrete
    return None


def _has_vectors(op: ir.Op) -> bool:
    return any(isinstance(value.type, ir.VectorType) for value in (*op.used_values(), *op.results))
