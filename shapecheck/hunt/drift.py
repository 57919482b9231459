"""Compares what a compiler does to a sample with what its rule says."""

from __future__ import annotations

from typing import Literal, get_args

from shapecheck import ir
from shapecheck.concrete.verifier import first_violation
from shapecheck.hunt.compiler import Compiler, Outcome
from shapecheck.hunt.cutting import parts, without_a_leaf
from shapecheck.hunt.likeness import are_alike, is_unchanged
from shapecheck.hunt.samples import Sample

Drift = Literal["did-not-fire", "built-otherwise", "fired-against-guard"]
Agreement = Literal["agreed", "declined", "overlapped"] | Drift
"""`overlapped` says nothing about the rule, since another rewrite had a hand in the output."""

DRIFTS: tuple[Drift, ...] = get_args(Drift)


def compare(sample: Sample, outcome: Outcome, compiler: Compiler) -> Agreement:
    is_left_alone = _is_left_alone(sample.case.function, outcome)
    is_as_built = not is_left_alone and _is_as_built(sample, outcome, compiler)
    if sample.role == "fires":
        if is_as_built:
            return "agreed"
        if _shows_nothing(sample, compiler):
            return "agreed" if is_left_alone else "overlapped"
        if is_left_alone:
            return "did-not-fire"
        return "overlapped" if _is_overlapped(sample, outcome, compiler) else "built-otherwise"
    if is_left_alone:
        return "declined"
    if not is_as_built or _shows_nothing(sample, compiler) or _is_overlapped(sample, outcome, compiler):
        return "overlapped"
    return "fired-against-guard"


def _is_left_alone(function: ir.Function, outcome: Outcome) -> bool:
    if outcome.status == "ok":
        return outcome.function is not None and is_unchanged(function, outcome.function)
    return outcome.status == "failed"


def _valid_output(outcome: Outcome, llvm: int) -> ir.Function | None:
    function = outcome.function if outcome.status == "ok" else None
    return function if function and not first_violation(function, llvm) else None


def _is_as_built(sample: Sample, outcome: Outcome, compiler: Compiler) -> bool:
    """A greedy driver goes on rewriting, so the rule's output counts also as the compiler leaves it."""
    built, llvm = sample.rewritten, compiler.llvm
    if built is None:
        return False
    output = _valid_output(outcome, llvm)
    if first_violation(built, llvm):
        return output is None
    if output is not None and are_alike(built, output, sample.case.inputs, llvm):
        return True
    further = compiler.outcome(built)
    if output is None:
        return further.status == outcome.status
    settled = _valid_output(further, llvm)
    return settled is not None and are_alike(settled, output, sample.case.inputs, llvm)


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
            if not isinstance(op, ir.Cast):
                return op.name
            wanted = (op.source,)
    return None
