"""Compares what a compiler does to a sample with what its rule says."""

from __future__ import annotations

from typing import Literal, get_args

from shapecheck import ir
from shapecheck.concrete.verifier import first_violation
from shapecheck.dialects.reshapes.op import Cast
from shapecheck.hunt.compiler import Compiler, Outcome
from shapecheck.hunt.cutting import parts, without_a_leaf
from shapecheck.hunt.likeness import are_alike, is_unchanged
from shapecheck.hunt.samples import Sample

Drift = Literal["did-not-fire", "built-otherwise", "fired-against-guard"]
Agreement = Literal["agreed", "declined", "overlapped", "not-run"] | Drift
"""Two say nothing about the rule: another rewrite `overlapped` with it, or its trigger was `not-run`."""

DRIFTS: tuple[Drift, ...] = get_args(Drift)


def compare(sample: Sample, outcome: Outcome, compiler: Compiler) -> Agreement:
    fires = sample.role == "fires"
    if fires and outcome.status == "failed":
        return "not-run"
    if _is_left_alone(sample.case.function, outcome):
        return "declined" if not fires else "agreed" if _shows_nothing(sample, compiler) else "did-not-fire"
    is_as_built = _is_as_built(sample, outcome, compiler)
    if fires and is_as_built:
        return "agreed"
    is_at_odds = is_as_built is (not fires)
    if not is_at_odds or _shows_nothing(sample, compiler) or _is_overlapped(sample, outcome, compiler):
        return "overlapped"
    return "built-otherwise" if fires else "fired-against-guard"


def _is_left_alone(function: ir.Function, outcome: Outcome) -> bool:
    if outcome.status == "ok":
        return outcome.function is not None and is_unchanged(function, outcome.function)
    return outcome.status == "failed"


def _valid_output(outcome: Outcome, llvm: int) -> ir.Function | None:
    function = outcome.function if outcome.status == "ok" else None
    return function if function and not first_violation(function, llvm) else None


def _is_as_built(sample: Sample, outcome: Outcome, compiler: Compiler) -> bool | None:
    """A greedy driver goes on rewriting, so the rule's output counts also as the compiler leaves it.

    None where that tells nothing.
    """
    built, llvm = sample.rewritten, compiler.llvm
    if built is None:
        return None
    output = _valid_output(outcome, llvm)
    if first_violation(built, llvm):
        return output is None
    if output is not None and are_alike(built, output, sample.case.inputs, llvm):
        return True
    further = compiler.outcome(built)
    if output is None:
        return further.status == outcome.status
    settled = _valid_output(further, llvm)
    # Ops that cancel out leave no sign of which pattern did it.
    if settled is None or (sample.role == "near-miss" and _root(outcome) is None):
        return None
    return are_alike(settled, output, sample.case.inputs, llvm)


def _shows_nothing(sample: Sample, compiler: Compiler) -> bool:
    """Whether the rule builds what was there before."""
    built, case = sample.rewritten, sample.case
    if built is None or first_violation(built, compiler.llvm):
        return False
    return are_alike(case.function, built, case.inputs, compiler.llvm)


def _is_overlapped(sample: Sample, outcome: Outcome, compiler: Compiler) -> bool:
    """What rewrites only some of the matched ops is another pattern, and it may have come first.

    So is what rewrites them to other ops when they are given an argument in place of a constant.
    """
    some = [part.function for part in parts(sample.case, compiler.llvm)]
    vaguer = [each.function for each in without_a_leaf(sample.case, compiler.llvm)]
    compiler.prefetch([*some, *vaguer])

    def is_rewritten(function: ir.Function) -> bool:
        return not _is_left_alone(function, compiler.outcome(function))

    return any(map(is_rewritten, some)) or any(
        is_rewritten(each) and _root(compiler.outcome(each)) not in (None, _root(outcome)) for each in vaguer
    )


def _root(outcome: Outcome) -> str | None:
    """The op that gives the first result, but for casts."""
    if outcome.status != "ok" or outcome.function is None:
        return None
    wanted = outcome.function.body.yields[:1]
    for op in reversed(outcome.function.body.ops):
        if op.results == wanted:
            if not isinstance(op, Cast):
                return op.name
            wanted = (op.source,)
    return None
