"""Tries to prove a rule for every rank, permutation and selection of axes at once."""

from __future__ import annotations

from shapecheck.core.problem import CHECK_NAMES
from shapecheck.core.verdict import Ledger
from shapecheck.rules.derivation import Derivation, Deriver
from shapecheck.rules.trace import Trace
from shapecheck.search.regrouping import Regrouping
from shapecheck.smt.quantified import Memory, QuantifiedProver
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.vectors import AxisError, NeedsConcreteRank

_MAX_CASES = 2000
FIXED_RANKS = "the rule fixes its ranks"
_SIDE_CONDITIONS = "no proof was found that its vectors have matching lengths and its axes are in range"


def obstacle_at_any_rank(deriver: Deriver, ledger: Ledger, assumptions: dict[str, None]) -> str | None:
    """Why there is no such proof, or None if there is one. Adds the assumptions that it meets."""
    try:
        return _first_obstacle(deriver, ledger, assumptions)
    except (NeedsConcreteRank, AxisError) as error:
        return str(error)


def _first_obstacle(deriver: Deriver, ledger: Ledger, assumptions: dict[str, None]) -> str | None:
    derivations, idle, memory = [], [], deriver.memory
    for trace, derivation in deriver.runs(None):
        if derivation is None:
            idle.append(trace)
        else:
            derivations.append(derivation)
        if len(derivations) > _MAX_CASES:
            return f"it has more than {_MAX_CASES} cases"
    if derivations and not any(each.trace.ranks for each in derivations):
        return FIXED_RANKS
    # Where a side condition fails, a run at a concrete rank goes another way, on which it may fire.
    for trace in idle:
        if trace.side_conditions and not _meets_side_conditions(
            trace, _prover(trace, deriver.prover.solver, memory)
        ):
            return _SIDE_CONDITIONS
    is_consistent = False
    for derivation in derivations:
        prover = _prover(derivation.trace, deriver.prover.solver, memory)
        if (obstacle := _obstacle(derivation, ledger, prover)) is not None:
            return obstacle
        # Contradictory axioms would prove anything.
        ranks = derivation.trace.ranks
        is_consistent = is_consistent or (
            any(map(prover.admits_an_axis, ranks)) if ranks else not prover.prove(t.FALSE)
        )
    if not is_consistent:
        return "over a symbolic rank, its guards contradict each other"
    assumptions.update(dict.fromkeys(name for each in derivations for name in each.trace.assumptions))
    return None


def _prover(trace: Trace, solver: Solver, memory: Memory) -> QuantifiedProver:
    legal = (each.holds for each in (*trace.premises.legal, *trace.obligations.legal))
    of_verifier = [each for each in legal if each not in trace.givens]
    prover = QuantifiedProver(solver, trace.bijections, [*trace.ranks, *trace.counts], memory, of_verifier)
    prover.theorems_for = Regrouping(trace.clues, prover).theorems_for
    return prover


def _meets_side_conditions(trace: Trace, prover: QuantifiedProver) -> bool:
    for side_condition in trace.side_conditions:
        prover.assume(side_condition.premises)
        if not prover.prove(side_condition.claim):
            return False
    return True


def _obstacle(derivation: Derivation, ledger: Ledger, prover: QuantifiedProver) -> str | None:
    if not _meets_side_conditions(derivation.trace, prover):
        return _SIDE_CONDITIONS
    unproved = ledger.check_at_any_rank(derivation.problem, prover)
    if unproved is None:
        return None
    reason = f" ({unproved.reason})" if unproved.reason else ""
    return f"the {CHECK_NAMES[unproved.check]} check{reason} has no proof for any rank"
