"""Each definition and theorem on groups is true, and false without any one of its hypotheses."""

from collections import Counter
from random import Random

import pytest

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups import definitions, theorems
from shapecheck.symbolic.groups.derived import Joined
from shapecheck.symbolic.groups.grouped import Grouped
from shapecheck.symbolic.groups.owned import OwnedGrouping
from shapecheck.symbolic.node import Kind, postorder
from tests.symbolic import group_data as fit
from tests.symbolic.group_data import example
from tests.symbolic.worlds import World, table


def statements(rank, count, rank2, count2, outer_rank, length):
    """By name: the theorems, and what fits data to them. `length` is that of the vectors of items."""
    groups, groups2 = (
        OwnedGrouping(table("owners", rank), count),
        OwnedGrouping(table("owners2", rank2), count2),
    )
    sizes, sizes2, index, index2 = (table(name, length) for name in ("sizes", "sizes2", "index", "index2"))
    sized, sized2 = Grouped(groups, sizes), Grouped(groups2, sizes2)
    indexed, indexed2 = Grouped(groups, sizes, index), Grouped(groups2, sizes2, index2)
    holds, totals = table("holds", length, boolean=True), table("totals", count)
    first, second, tile = (table(name, t.variable("any")).at for name in ("first", "second", "tile"))
    kept = table("kept", count, locate=table("slots", t.variable("any")).at)
    composite = Joined(groups2, OwnedGrouping(table("owners3", t.variable("rank3")), t.variable("count3")))
    outer = OwnedGrouping(table("owners2", outer_rank), count2)
    meaning, at = definitions.of_call, t.ZERO
    return {
        "any": (meaning(groups.any_of(at, holds)), fit.as_it_is),
        "last": (meaning(groups.last_of(at, holds)), fit.as_it_is),
        "product": (meaning(sized.product(at)), fit.as_it_is),
        "product of units": (meaning(sized.product(at)), fit.units),
        "ravel": (meaning(indexed.position(at)), fit.as_it_is),
        "unravel": (meaning(groups.unravel(table("positions", count), sizes).at(at)), fit.as_it_is),
        "same product": ([theorems.same_product(sized, sized2)], fit.moved_units),
        "same position": (theorems.same_position(indexed, indexed2), fit.other_index),
        "cancelled": ([theorems.cancelled(sized, sized2)], fit.shuffled_sizes),
        "products twice": ([theorems.collapsed_twice(sized, outer)], fit.outer_groups),
        "positions twice": ([theorems.collapsed_twice(indexed, outer)], fit.outer_groups),
        "two axes": ([theorems.of_two_axes(one, first, second) for one in (sized, indexed)], fit.two_axes),
        "one axis": ([theorems.of_two_axes(one, first, first) for one in (sized, indexed)], fit.two_axes),
        "one each": ([theorems.one_each(sized, holds, kept)], fit.kept_axes),
        "regrouped products": ([theorems.regrouped_products(sized, groups2, holds, totals)], fit.regrouped),
        "regrouped positions": (theorems.regrouped_positions(indexed, groups2), fit.regrouped),
        "joined positions": ([[*theorems.regrouped_positions(indexed, composite)][-1]], fit.regrouped),
        "joined products": ([theorems.regrouped_products(sized, composite, holds, totals)], fit.regrouped),
        "tiled products": (theorems.tiled(sized, sized2, first, tile, may_pad=True), fit.tiles),
        "padded positions": (theorems.tiled(indexed, indexed2, first, tile, may_pad=True), fit.tiles),
        "tiled positions": (theorems.tiled(indexed, indexed2, first, tile, may_pad=False), fit.same_tile),
    }


def symbolic():
    return statements(*map(t.variable, ("rank", "count", "rank2", "count2", "rank2", "length")))


NAMES = list(symbolic())

REGROUPED = [
    example([0, 0, 1], [1, 1, 1], count=2, owners2=[0, 1, 1], index=[0, 1, 0]),
    example([0], [2, 1], owners2=[0, 0], index=[1, 1]),
    example([0, 0, 1], [0, 2, 1], count=2, owners2=[0, 1, 1]),
    example([0, 1], [2, 2], count=2, owners2=[1, 0], index=[1, 0]),
    example([1, 0], [2, 2], count=2, owners2=[0, 1], index=[1, 0]),
    example([-1, 0], [2, 2], owners2=[0, 1], index=[1, 0]),
]
TILED = [
    example([0, 0], [2, 1], first=[0], tile=[2], sizes2=[1, 1], index=[0, 1]),
    example([0, 0], [2, 1], first=[1], index=[1, 0], owners2=[0, 0, 0], sizes2=[2, 1, 2], index2=[0, 0, 1]),
    example([0, 0], [2, 1], first=[1], owners2=[1, 0], index2=[1, 0]),
    example([0, 0, 0], [2, 2, 1], first=[2], index=[1, 0, 0], sizes2=[2, 3, 1], index2=[0, 2, 0]),
    example([0, 1], [1, 2], first=[0, 2], index2=[0, 1]),
]
RARE = {
    "same position": [
        example([0, 1], [1, 1], count=2, index=[1, 0], owners2=[1, 1]),
        example([1], [2], index2=[1]),
    ],
    "one each": [example([1, 0], [2, 2], count=2, kept=[0, 1], slots=[0, 1])],
    "regrouped positions": REGROUPED,
    "joined positions": REGROUPED,
    "joined products": [
        example([0], [2], count2=0, count3=1, totals=[1]),
        example([0, 0, 1], [1, 2, 1], count=2, owners2=[0, 1, 1], totals=[1, 2]),
    ],
    "padded positions": TILED,
    "tiled positions": TILED,
}
"""Each needs a hypothesis that random data seldom does."""
SPARE = {"joined positions": [(0, 1), (0, 2)], "joined products": [(0, 3)]}
"""Hypotheses that only other kinds of groups need."""


def worlds(stated, fitted, trials, extents):
    random = Random(0)
    parts = postorder(part for each in stated for part in (*each.hypotheses, each.conclusion))
    used = {each.data.name if each.kind is Kind.CALL else each.data for each in parts}
    for salt in range(trials):
        data = fit.two_sides(random, *random.choice(extents))
        fitted(random, data)
        for _ in range(random.choice([0, 1, 1, 2])):
            fit.spoil(random, data, [name for name in data if name in used])
        yield World(data, salt)


def tally(stated, some_worlds):
    """How often each theorem applied, and each hypothesis alone stood between it and a falsehood."""
    applied, needed = Counter(), Counter()
    for world in some_worlds:
        for number, theorem in enumerate(stated):
            failing = [at for at, each in enumerate(theorem.hypotheses) if not world(each)]
            if not failing:
                assert world(theorem.conclusion), (number, world.data)
                applied[number] += 1
            elif len(failing) == 1 and not world(theorem.conclusion):
                needed[number, *failing] += 1
    return applied, needed


EXTENTS = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), *[(2, 1), (2, 2), (3, 1), (3, 2)] * 3, (4, 2), (4, 3)]


@pytest.mark.parametrize("name", NAMES)
def test_it_holds_at_a_symbolic_rank_and_needs_each_hypothesis(name):
    found, fitted = symbolic()[name]
    stated = list(found)
    applied, needed = tally(stated, [*map(World, RARE.get(name, [])), *worlds(stated, fitted, 600, EXTENTS)])
    assert all(applied[number] >= 30 for number in range(len(stated)))
    hypotheses = [(number, at) for number, each in enumerate(stated) for at in range(len(each.hypotheses))]
    assert [each for each in hypotheses if not needed[each]] == SPARE.get(name, [])


@pytest.mark.parametrize("name", NAMES)
def test_it_holds_of_vectors_of_concrete_length(name):
    rank, count = t.integer(3), t.integer(2)
    found, fitted = statements(rank, count, rank, count, count, rank)[name]
    stated = list(found)
    applied, _ = tally(stated, worlds(stated, fitted, 100, [(3, 2)]))
    assert len(applied) == len(stated)
