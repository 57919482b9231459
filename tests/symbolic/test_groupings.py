"""Each grouping of symbolic length answers as plain lists of axes do."""

from itertools import accumulate, pairwise
from random import Random

import pytest

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups import owned
from shapecheck.symbolic.groups.derived import Gathered, Joined, Nested, Singletons
from shapecheck.symbolic.groups.grouping import ListedGrouping
from shapecheck.symbolic.groups.owned import OwnedGrouping
from shapecheck.symbolic.vectors import Vec
from tests.symbolic.worlds import World, table

# Each of these puts its data in the world, and returns a grouping with the lists that it stands for.


def scattered(random, data, name="a", rank=None, count=None, in_order=False):
    rank = random.randrange(5) if rank is None else rank
    count = random.randrange(4) if count is None else count
    owners = [random.randrange(count or 1) for _ in range(rank)]
    if in_order or random.random() < 0.5:
        owners.sort()
    data |= {name: owners, f"{name} rank": rank, f"{name} count": count}
    lists = [[axis for axis in range(rank) if owners[axis] == group] for group in range(count)]
    return OwnedGrouping(table(name, t.variable(f"{name} rank")), t.variable(f"{name} count")), lists


def permutation(data, axes):
    data |= {"order": axes, "places": [axes.index(axis) for axis in sorted(axes)], "length": len(axes)}
    return table("order", t.variable("length"), locate=table("places", t.variable("length")).at)


def singletons(random, data):
    rank = random.randrange(5)
    axes = random.sample(range(rank), rank)
    return Singletons(permutation(data, axes)), [[axis] for axis in axes]


def nested(random, data):
    """Rules nest only what is a reassociation inside."""
    inner, lists = scattered(random, data, in_order=True)
    while not all(lists):
        inner, lists = scattered(random, data, in_order=True)
    outer, outer_lists = scattered(random, data, "b", rank=len(lists), count=None if lists else 0)
    return Nested(inner, outer), [[axis for each in group for axis in lists[each]] for group in outer_lists]


def gathered(random, data):
    groups, lists = scattered(random, data)
    order = [axis for group in lists for axis in group] or list(range(data["a rank"]))
    ends = pairwise([0, *accumulate(map(len, lists))])
    return Gathered(groups, permutation(data, order)), [list(range(*each)) for each in ends]


def joined(random, data):
    counts = random.choices(range(3), k=2)
    ranks = [random.randrange(3) if count or not any(counts) else 0 for count in counts]
    (first, front), (second, back) = (scattered(random, data, *each) for each in zip("ab", ranks, counts))
    return Joined(first, second), [*front, *([axis + ranks[0] for axis in group] for group in back)]


def answers(groups, sizes, index, positions, holds):
    return {
        "is a reassociation": Vec.of([groups.is_reassociation]),
        "is well formed": Vec.of([groups.is_well_formed]),
        "owners": groups.owners,
        "product": groups.product(sizes),
        "any": groups.any(holds),
        "several": groups.several(holds),
        "last": groups.last(holds),
        "ravel": groups.ravel(index, sizes),
        "unravel": groups.unravel(positions, sizes),
    }


@pytest.mark.parametrize("made", [scattered, singletons, nested, gathered, joined])
def test_it_agrees_with_lists(made):
    random, reassociations = Random(0), 0
    for salt in range(150):
        least = random.choice([-1, 1])
        data = {name: random.choices(range(least, 4), k=4) for name in ("sizes", "index")}
        data |= {"positions": random.choices(range(-2, 12), k=4), "holds": random.choices([False, True], k=4)}
        groups, lists = made(random, data)
        world = World(data, salt)
        rank = world(groups.rank)
        lengths = {
            "sizes": groups.rank,
            "index": groups.rank,
            "positions": groups.count,
            "holds": groups.rank,
        }
        vectors = [table(name, length, name == "holds") for name, length in lengths.items()]
        constants = [
            Vec.of(map(t.truth if each is vectors[-1] else t.integer, world.items(each))) for each in vectors
        ]
        found = {name: world.items(each) for name, each in answers(groups, *vectors).items()}
        listed = answers(ListedGrouping(lists, rank), *constants)
        expected = {name: [item.data for item in each] for name, each in listed.items()}
        found["last"] = [axis if group else -1 for axis, group in zip(found["last"], lists)]
        if made is nested and min(data["sizes"]) < 1:  # No element is read from such a tensor.
            del found["unravel"], expected["unravel"]
        assert found == expected, data
        reassociations += found["is a reassociation"][0]
    assert 20 < reassociations < 130


def by_owners(owners, count):
    return OwnedGrouping(Vec.of(map(t.integer, owners)), t.integer(count))


ONE_AXIS, NO_GROUP, STRAY = by_owners([0], 1), by_owners([0], 0), by_owners([1], 1)
ILL_FORMED = {
    "an owner past the count": STRAY,
    "an owner of no group": by_owners([1], 0),
    "an axis left out": ListedGrouping([[0]], 2),
    "an axis twice": Singletons(Vec.of([t.ZERO, t.ZERO])),
    "the first part": Joined(STRAY, ONE_AXIS),
    "the second part": Joined(ONE_AXIS, STRAY),
    "a first axis in no group": Joined(NO_GROUP, ONE_AXIS),
    "a last axis in no group": Joined(ONE_AXIS, NO_GROUP),
    "the inner part": Nested(
        by_owners([0, 1], 1), OwnedGrouping(Vec.repeat(t.ZERO, t.variable("one")), t.ONE)
    ),
    "the outer part": Nested(ONE_AXIS, STRAY),
    "inner groups out of order": Nested(by_owners([1, 0], 2), by_owners([0, 0], 1)),
    "too many outer axes": Nested(ONE_AXIS, by_owners([0, 0], 1)),
    "what is gathered": Gathered(STRAY, Vec.identity(1)),
}


@pytest.mark.parametrize("name", ILL_FORMED)
def test_it_is_not_well_formed_with(name):
    assert not World({"one": 1})(ILL_FORMED[name].is_well_formed)


RANK, COUNT = t.variable("rank"), t.variable("count")
UNKNOWN = owned.unknown("owner", RANK, COUNT)
MAY_HAVE_AN_EMPTY_GROUP = {
    "other owners": OwnedGrouping(table("owners", RANK), COUNT),
    "no call": OwnedGrouping(Vec.identity(RANK).shifted(t.ONE), COUNT),
    "shifted axes": OwnedGrouping(UNKNOWN.owners.window(1, RANK), COUNT),
    "fewer axes": OwnedGrouping(UNKNOWN.owners.window(0, RANK - 1), COUNT),
    "more groups": OwnedGrouping(UNKNOWN.owners, COUNT + 1),
}


@pytest.mark.parametrize("name", MAY_HAVE_AN_EMPTY_GROUP)
def test_a_chosen_axis_is_not_taken_for_a_member_with(name):
    groups = MAY_HAVE_AN_EMPTY_GROUP[name]
    chosen = owned.named("chosen", groups.last_of(t.ZERO, groups.all_axes))
    assert chosen.undone_by is None and chosen.fact is None


def test_only_a_chosen_axis_leads_back_to_its_group():
    chosen = owned.named("chosen", UNKNOWN.last_of(t.ZERO, UNKNOWN.all_axes))
    product = owned.named("product", UNKNOWN.product_of(t.ZERO, table("sizes", RANK)))
    assert UNKNOWN.owners.at(t.call(chosen, COUNT)) is COUNT
    assert UNKNOWN.owners.at(t.call(product, COUNT)) is not COUNT
