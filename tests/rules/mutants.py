"""Small faults planted in sound rules. `python -m tests.rules.mutants [GLOB ...]` tries the whole table."""

import sys
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from unittest import mock

from shapecheck import Axes, InputError, Layout, Match, Vector, build
from shapecheck.core.verdict import Ledger
from shapecheck.options import Options
from shapecheck.rules.any_rank import obstacle_at_any_rank
from shapecheck.rules.derivation import Deriver
from shapecheck.rules.loading import load_rules
from shapecheck.rules.proving import prove_rule
from shapecheck.rules.trace import current
from shapecheck.smt.prover import Prover
from shapecheck.symbolic.vectors import NeedsConcreteRank


def _drop_guard(call, m, name, condition):
    return None


def _keep_direction(call, axes):
    return axes


def _invert_packed_order(call, layout, *rest, **named):
    return call(Layout(layout.tiled_axes, layout.tiles, layout.permutation.inverse()), *rest, **named)


def _invert_layout(call, source, dest, layout, *rest, **named):
    return call(
        source, dest, Layout(layout.tiled_axes, layout.tiles, layout.permutation.inverse()), *rest, **named
    )


def _invert_transpose(call, source, permutation, *rest, **named):
    return call(
        source, permutation.inverse() if isinstance(permutation, Axes) else permutation, *rest, **named
    )


def _shifted(numbers):
    return [each + 1 for each in numbers] if isinstance(numbers, list | tuple) else numbers + 1


def _shift_insert(call, source, dest, offsets, *rest, **named):
    return call(source, dest, _shifted(offsets), *rest, **named)


def _shift_extract(call, source, offsets, *rest, **named):
    return call(source, _shifted(offsets), *rest, **named)


def _swap_pads(call, source, low, high, *rest, **named):
    return call(source, high, low, *rest, **named)


def _any_for_all(call, conditions):
    return ~call(~conditions)


MUTATIONS = [
    (Match, "require", _drop_guard),
    (Vector, "all", _any_for_all),
    (Axes, "inverse", _keep_direction),
    (Layout, "to_packed", _invert_packed_order),
    (build, "pack", _invert_layout),
    (build, "unpack", _invert_layout),
    (build, "transpose", _invert_transpose),
    (build, "insert_slice", _shift_insert),
    (build, "extract_slice", _shift_extract),
    (build, "pad", _swap_pads),
]


def _mutated(rule, visit):
    """The rule with a mutation at each call of its own code for which `visit(site)` is true."""

    def patched(owner, name, mutation):
        call = getattr(owner, name)

        def intercept(*arguments, **named):
            caller = sys._getframe(1)
            if current().is_matching or caller.f_globals["__name__"].startswith("shapecheck."):
                return call(*arguments, **named)
            site = f"{mutation.__name__.strip('_')} at line {caller.f_lineno}"
            return mutation(call, *arguments, **named) if visit(site) else call(*arguments, **named)

        return mock.patch.object(owner, name, intercept)

    def function(m):
        with ExitStack() as stack:
            for each in MUTATIONS:
                stack.enter_context(patched(*each))
            rule.function(m)

    return replace(rule, function=function)


def mutants(rule):
    """By name. None of a rule that has no model at a symbolic rank."""
    sites = {}
    try:
        list(Deriver(_mutated(rule, lambda site: sites.setdefault(site, False)), Prover(60), 22).runs(None))
    except NeedsConcreteRank:
        return {}
    return {site: _mutated(rule, lambda found, site=site: found == site) for site in sites}


def both_modes(mutant, max_rank=3):
    """Whether the query over a symbolic rank proves it, and the verdict of enumeration alone."""
    holds_at_any_rank = obstacle_at_any_rank(Deriver(mutant, Prover(300), 22), Ledger(), {}) is None
    try:
        return holds_at_any_rank, prove_rule(mutant, Options(any_rank=False, max_rank=max_rank)).verdict
    except InputError:
        return holds_at_any_rank, "error"


def contradict(holds_at_any_rank, verdict):
    return holds_at_any_rank and verdict in ("refuted", "error")


if __name__ == "__main__":
    outcomes = Counter()
    for rule in load_rules(patterns=sys.argv[1:]):
        for site, mutant in mutants(rule).items() if rule.expected == "proved" else ():
            found = both_modes(mutant)
            outcomes[found] += 1
            print(rule.name, site, *found, "CONTRADICTION" * contradict(*found), flush=True)
    print(dict(outcomes))
    sys.exit(any(contradict(*found) for found in outcomes))
