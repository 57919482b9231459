"""Proves the four checks at a concrete rank."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import filterfalse, groupby

from msgspec import Struct

from shapecheck.core.conditions import Condition
from shapecheck.core.problem import CHECKS, Elements, Problem
from shapecheck.core.sums.refinement import Misses
from shapecheck.results import Kind
from shapecheck.smt.elements import prove_refinement
from shapecheck.smt.prover import Facts, Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import has_float_sums, has_folds
from shapecheck.symbolic.rewriting import conjuncts


class Unproved(Struct, frozen=True):
    check: Kind
    reason: str
    """A claim of the check for which no proof was found."""
    sums: tuple[Elements, Misses] | None = None
    """The result that has folds in it, and what their proof lacks."""


def unproved_checks(problem: Problem, prover: Prover, *, recurring: bool = False) -> Iterator[Unproved]:
    """Each check assumes those before it. `recurring` says that like problems share this prover."""
    facts = prover.given(problem.facts)
    passed: list[t.Term] = []
    for check in CHECKS[:-1]:
        conditions = problem.conditions(check)
        reason = _first_unproved(problem, facts, conditions)
        if reason is None:
            reason = _lost_by_liberties(problem, facts, conditions)
        if reason is not None:
            yield Unproved(check, reason)
        exact = (each for each in conditions if not each.may_take_liberties)
        passed.append(t.all_of(each.holds for each in exact if not each.counters))
        ground = facts.substitute(passed[-1])
        if ground is t.FALSE:
            return
        # A proved claim adds nothing, except to spare the solver a nonlinear step.
        if reason is not None or ground.nonlinear:
            facts = facts.assume(ground)
    if recurring and any(each.before.nonlinear for each in problem.elements):
        # Sizes that were proved equal become one term, so that divisions by them cancel.
        facts = prover.given([*problem.facts, *passed])
    for each in problem.elements:
        known = facts.assume(*map(facts.substitute, [each.is_inside, *problem.instances(each.index.items)]))
        before, after = facts.substitute(each.before), facts.substitute(each.after)
        is_flat = recurring and len(each.index) <= 1
        # not mutated: either way is a proof
        refiner = problem.refiner if has_folds([before, after]) else None
        if refiner:
            holds = refiner.proves(known, before, after)
        else:
            holds = prove_refinement(known, before, after, recurring=recurring, is_flat=is_flat)
        if not holds and not known.are_contradictory():
            reason = f"result {each.number} has the same elements"
            yield Unproved("value", reason, (each, refiner.misses) if refiner else None)
            return


def _first_unproved(problem: Problem, facts: Facts, conditions: Sequence[Condition]) -> str | None:
    premises = {schema.holds for schema in problem.schemas}
    new = [each for each in conditions if not each.counters or each.holds not in premises]
    for (path, counters), found in groupby(new, lambda each: (each.path, each.counters)):
        group = list(found)
        known = facts if path is t.TRUE else facts.assume(facts.substitute(path))
        claims = [facts.substitute(each.claim) for each in group]
        if known.quickly_prove(t.all_of(claims)):
            continue
        if problem.schemas and (path is not t.TRUE or counters):
            instances = problem.instances([counter.variable for counter in counters])
            known = known.assume(*map(facts.substitute, instances))
        for condition, claim in zip(group, claims):
            # not mutated: it only saves time
            if known.fails_at_a_glance(claim) and not has_folds([claim]) and not known.are_contradictory():
                return condition.reason
        for condition, claim in zip(group, claims):
            # not mutated: either way is a proof
            refiner = problem.refiner if has_folds([claim]) else None
            if refiner and not condition.may_take_liberties:
                refiner = refiner.exact
            holds = known.prove(claim) or (refiner and refiner.proves_claim(known, claim))
            if not holds and not known.are_contradictory():
                return condition.reason
            if not condition.may_take_liberties:
                known = known.assume(claim)
    return None


def _lost_by_liberties(problem: Problem, facts: Facts, conditions: Sequence[Condition]) -> str | None:
    """Once a liberty is taken all must hold with it, or one may need a sum to be 0.0 and another -0.0."""
    if problem.refiner is None:
        return None
    if not problem.refiner.used:  # not mutated: going on would only ask for more proofs
        return None
    on_sums = [each for each in conditions if has_float_sums(each.holds)]
    if not on_sums:  # not mutated: going on would only ask for more proofs
        return None
    # An op that after shares with before logs no condition of its own, so before's must survive too.
    premises = {each.holds: each for each in problem.premises.defined if has_float_sums(each.holds)}
    on_sums += premises.values()
    claims = []
    for condition in on_sums:
        path = conjuncts([condition.path])
        instances = problem.instances([counter.variable for counter in condition.counters])
        exact = premises.keys() & {condition.holds}
        known = facts.assume(*map(facts.substitute, [*filterfalse(has_float_sums, path), *instances, *exact]))
        claim = t.implies(t.all_of(filter(has_float_sums, path)), condition.claim)
        claims.append((known, facts.substitute(claim)))
    counters = {counter.variable for each in on_sums for counter in each.counters}
    proved = problem.refiner.proves_together(claims, counters)
    for condition, (known, _), holds in zip(on_sums, claims, proved):
        if not holds and not known.are_contradictory():
            return condition.reason
    return None
