"""What is to be proved of a pair of programs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, permutations, product
from math import prod

from msgspec import Struct

from shapecheck.core.conditions import Condition, Log
from shapecheck.core.sums.refinement import Refiner
from shapecheck.ir import VectorType
from shapecheck.results import Kind
from shapecheck.smt.elements import refines
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import has_float_sums
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.rewriting import substitute
from shapecheck.symbolic.tensors import SymbolicIndex, Value, equal, in_bounds, shape_of
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec

CHECKS: tuple[Kind, ...] = ("invalid-ir", "undefined-behavior", "shape", "value")

CHECK_NAMES = dict(zip(CHECKS, ("validity", "definedness", "shape", "value")))

_MAX_INSTANCES = 24
_MAX_LANES = 32


class Elements(Struct, frozen=True):
    """One result of both programs, at a symbolic index."""

    number: int
    index: SymbolicIndex
    is_inside: Term
    before: Term
    after: Term


class Problem(Struct, frozen=True, dict=True):
    premises: Log
    """Of before, with a rule's guards."""
    obligations: Log
    before: Sequence[Value]
    after: Sequence[Value]
    refiner: Refiner | None = None
    """Without one, a fold is equal only to itself."""

    @cached_property
    def facts(self) -> list[Term]:
        """The premises with no counter, and the others at their first and last iterations."""
        ground = [each.holds for each in (*self.premises.legal, *self.premises.defined) if not each.counters]
        corners = (corner for schema in self.schemas for corner in corners_of(schema))
        return list(dict.fromkeys([*ground, *corners]))

    @cached_property
    def schemas(self) -> list[Condition]:
        distinct = {(each.holds, each.counters): each for each in self.premises.defined if each.counters}
        return [each for schema in distinct.values() for each in (schema, *_at_every_lane(schema))]

    def instances(self, terms: Sequence[Term]) -> list[Term]:
        """The premises that have counters, at each way of giving them these terms."""
        found = []
        for schema in self.schemas:
            counters = [counter.variable for counter in schema.counters]
            choices = [*terms, *[t.ZERO] * (len(counters) - len(terms))]
            for chosen in islice(permutations(choices, len(counters)), _MAX_INSTANCES):
                found.append(substitute(schema.holds, dict(zip(counters, chosen))))
        return found

    def conditions(self, check: Kind) -> list[Condition]:
        """Those of any check but the value check."""
        if check == "shape":
            claims = map(equal, map(shape_of, self.before), map(shape_of, self.after))
            return [
                Condition(
                    claim, f"result {number} has the same shape", may_take_liberties=has_float_sums(claim)
                )
                for number, claim in enumerate(claims)
            ]
        return self.obligations.legal if check == "invalid-ir" else self.obligations.defined

    @cached_property
    def elements(self) -> list[Elements]:
        found = []
        for number, (before, after) in enumerate(zip(self.before, self.after)):
            if before is not after:
                shape = shape_of(before)
                index = _place(shape) if shape.is_concrete else Vec(shape.length, _any_coordinate)
                found.append(
                    Elements(number, index, in_bounds(index, shape), before.at(index), after.at(index))
                )
        return found

    def goal(self, check: Kind) -> Term:
        if check == "value":
            return t.all_of(
                t.implies(each.is_inside, refines(each.before, each.after)) for each in self.elements
            )
        return t.all_of(each.holds for each in self.conditions(check))

    def failure(self, check: Kind) -> list[Term]:
        """Satisfiable if the check is the first to fail."""
        earlier = [each for passed in CHECKS[: CHECKS.index(check)] for each in self.conditions(passed)]
        limits = [*self.premises.limits, *self.obligations.limits]
        return [
            *self.facts,
            *limits,
            *(each.holds for each in earlier if not each.counters),
            ~self.goal(check),
        ]


def _place(shape: Vec[Term]) -> SymbolicIndex:
    """The 0 on an axis of size 1 lets arithmetic on it fold, as it does in a compiler."""
    return Vec.of(t.ZERO if size is t.ONE else t.variable(f"index.{axis}") for axis, size in enumerate(shape))


def _any_coordinate(axis: Term) -> Term:
    return t.call(Function("index"), axis)


def _at_every_lane(schema: Condition) -> Iterator[Condition]:
    """What a short vector asks lane by lane, as one condition. The other program may name any lane."""
    types = [value.type for value in (*schema.op.results, *schema.op.used_values())] if schema.op else []
    shape = next((each.shape for each in types if isinstance(each, VectorType)), ())
    outer, lanes = schema.counters[: -len(shape)], schema.counters[-len(shape) :]
    sizes = [size for size in shape if size]
    if sizes and [each.extent.number for each in lanes] == sizes and prod(sizes) <= _MAX_LANES:
        variables = [each.variable for each in lanes]
        points = (dict(zip(variables, map(t.integer, point))) for point in product(*map(range, sizes)))
        yield Condition(
            t.all_of(substitute(schema.holds, point) for point in points), schema.reason, counters=outer
        )


def corners_of(schema: Condition) -> Iterator[Term]:
    count = len(schema.counters)
    for are_last in product((False, True), repeat=count) if count <= 3 else ([False] * count, [True] * count):
        chosen: dict[Term, Term] = {}
        for counter, is_last in zip(schema.counters, are_last):
            chosen[counter.variable] = substitute(counter.extent, chosen) - 1 if is_last else t.ZERO
        yield substitute(schema.holds, chosen)
