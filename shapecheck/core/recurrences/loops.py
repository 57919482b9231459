"""A loop with no summary: unknown results, unless it is shown to do what a loop of before does.

After is then given the results of before. It may specify more than those, which is enough, since no
op is less defined or less specified on operands that are more so.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product

from shapecheck.core.loop_summary import Iteration
from shapecheck.core.op_site import Site
from shapecheck.core.opaque_calls import shared_unknowns, unknown_results
from shapecheck.core.recurrences.equations import flattened, has_same_equations
from shapecheck.core.recurrences.in_step import Evaluate, runs_in_step
from shapecheck.core.recurrences.record import OpaqueLoop, Partners
from shapecheck.symbolic.tensors import SymbolicTensor, Value, element_type, equal, shape_of

_MAX_CANDIDATES = 8
_MAX_PAIRINGS = 8


def without_summary(site: Site, body: Iteration, evaluate: Evaluate) -> list[Value]:
    """`evaluate` runs the body again, with other names for what it carries."""
    scope, shapes = site.scope, [shape_of(each.init) for each in body.carried]
    hidden = [each for each in body.scope.log.defined if body.depends_on_carried([each.holds])]
    scope.log.defined += [each for each in body.scope.log.defined if each not in hidden]
    if not scope.can_share:
        return unknown_results(site, shapes, may_be_undefined=bool(hidden))
    loop = OpaqueLoop(scope, scope.run.in_after, body, hidden, None if hidden else flattened(body))
    # not mutated: matching within before would be right, but slow
    found = next(_equal_loops(loop, evaluate), None) if loop.is_of_after else None
    if found is None:
        loop.results, loop.is_defined = shared_unknowns(site, shapes, may_be_undefined=bool(hidden))
    else:
        old, partners = found
        old.is_matched = True
        site.define(old.is_defined, "it is defined")
        unknown = shared_unknowns(site, shapes, may_be_undefined=False)[0] if None in partners else []
        loop.results = [
            unknown[number] if partner is None else _retyped(site, old.results[partner], number)
            for number, partner in enumerate(partners)
        ]
    scope.run.opaque_loops.append(loop)
    return loop.results


def _retyped(site: Site, result: Value, number: int) -> Value:
    return site.result(result.shape, result.at, number) if isinstance(result, SymbolicTensor) else result


def _equal_loops(new: OpaqueLoop, evaluate: Evaluate) -> Iterator[tuple[OpaqueLoop, Partners]]:
    scope = new.scope
    here = [
        each for each in scope.run.opaque_loops if not each.is_of_after and each.scope.point == scope.point
    ]
    for old in sorted(here, key=lambda each: each.is_matched)[:_MAX_CANDIDATES]:
        if scope.run.oracle.proves(scope.facts, old.scope.path):
            alike = [_alike(new, each.init, old) for each in new.body.carried]
            if partners := runs_in_step(old, new, alike, evaluate):
                yield old, partners
            for partners in islice(product(*alike), _MAX_PAIRINGS if scope.point is None else 0):
                if has_same_equations(old, new, partners):
                    yield old, partners


def _alike(new: OpaqueLoop, init: Value, old: OpaqueLoop) -> Sequence[int]:
    """The values that the old loop carries which have the shape and the element type of this one."""

    def is_alike(other: Value) -> bool:
        kinds = [(type(each.type), element_type(each.type), len(shape_of(each))) for each in (init, other)]
        oracle, facts = new.scope.run.oracle, new.scope.facts
        return kinds[0] == kinds[1] and oracle.proves(facts, equal(shape_of(init), shape_of(other)))

    return [number for number, each in enumerate(old.body.carried) if is_alike(each.init)]
