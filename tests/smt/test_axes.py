"""The reasoning on bounds of axes, against every permutation of small ranks."""

from itertools import combinations_with_replacement, permutations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shapecheck.smt.axes import AxisFacts
from shapecheck.smt.frame import SOME_AXIS, Frame
from shapecheck.smt.quantified import QuantifiedProver
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups import owned
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.rewriting import rewrite
from tests.strategies import RANDOMS
from tests.symbolic.worlds import World, table

RANK, COUNT = t.variable("n"), t.variable("k")
P = Function("p", inverse="q")
COUNTS = (COUNT >= 0) & (COUNT <= RANK)


def word(random, depth=3, start=SOME_AXIS):
    if not depth:
        return start
    inner = word(random, depth - 1, start)
    shift = random.choice([1, -1, COUNT, -COUNT, RANK, -RANK])
    return random.choice([inner, inner + shift, t.call(P, inner), t.call(P.inverted(), inner), RANK - inner])


def atom(random, start=SOME_AXIS):
    left = word(random, start=start)
    right = random.choice([t.ZERO, RANK, COUNT, RANK + COUNT, word(random, 2, start)])
    return random.choice([left < right, left >= right, t.eq(left, right), left * 2 >= right])


def worlds():
    for rank in range(4):
        for count in range(rank + 1):
            for order in permutations(range(rank)):
                yield {RANK: rank, COUNT: count}, order


def value(term, numbers, order):
    def step(node):
        if node.kind is Kind.CALL and 0 <= (axis := node.args[0].data) < len(order):
            return t.integer(order[axis] if node.data.name == "p" else order.index(axis))
        return (
            node.args[0] if node.kind is Kind.CALL else t.integer(numbers[node]) if node in numbers else node
        )

    return rewrite(term, step)


def test_simplifying_keeps_the_value_within_the_case():
    axes, decided = AxisFacts(Frame(Solver(60), {"p": RANK}, [RANK, COUNT])).given(COUNTS), []

    @settings(max_examples=250)
    @given(RANDOMS)
    def check(random):
        case = (t.within(SOME_AXIS, random.choice([RANK, COUNT, RANK + COUNT])), atom(random))
        term = atom(random)
        simple = axes.simplify(term, case)
        decided.append(simple.kind is Kind.TRUTH and term.kind is not Kind.TRUTH)
        for numbers, order in worlds() if simple is not term else ():
            for axis in range(numbers[RANK] + numbers[COUNT]):
                at = ({**numbers, SOME_AXIS: axis}, order)
                assert value(t.implies(t.all_of(case), t.eq(term, simple)), *at) is t.TRUE, (case, term)

    check()
    assert sum(decided) > 30


def holds(claim, numbers, order):
    length, body = claim
    axes = range(value(length, numbers, order).data)
    return all(value(body, {**numbers, t.AXIS: axis}, order) is t.TRUE for axis in axes)


def test_a_quantified_goal_is_proved_only_if_it_holds_in_every_small_world():
    proved = []

    @settings(max_examples=30)
    @given(RANDOMS, st.tuples(*[st.sampled_from([True, True, False])] * 3))
    def check(random, signs):
        claims = [
            (random.choice([RANK, COUNT, RANK - 1]), atom(random, t.AXIS) | atom(random, t.AXIS))
            for _ in signs
        ]
        stated = [t.forall(*claim) if sign else ~t.forall(*claim) for claim, sign in zip(claims, signs)]
        prover = QuantifiedProver(Solver(60), {"p": RANK}, [RANK, COUNT])
        prover.assume([COUNTS, *stated[:-1]])
        proved.append(prover.prove(stated[-1]))
        for world in worlds() if proved[-1] else ():
            *premises, goal = [sign == holds(claim, *world) for claim, sign in zip(claims, signs)]
            assert goal or not all(premises), stated

    check()
    assert 5 < sum(proved) < len(proved)


GROUPS = owned.unknown("owner", RANK, COUNT)
OWNER = owned.owner_function(GROUPS)
HOLDS = table("holds", RANK, boolean=True)
SOME, LAST = (owned.named(of.__name__, of(t.ZERO, HOLDS)) for of in (GROUPS.some_of, GROUPS.last_of))


def grouped_worlds():
    """Each has no empty group."""
    random = Random(0)
    for rank in range(4):
        for count in range(rank + 1):
            for owners in combinations_with_replacement(range(count or 1), rank):
                if set(owners) >= set(range(count)):
                    for salt in range(2):
                        flags = random.choices([False, True], k=rank)
                        yield World({"n": rank, "k": count, OWNER.name: owners, "holds": flags}, salt)


GROUPED_WORLDS = list(grouped_worlds())


def grouped_word(random):
    word = t.AXIS
    for _ in range(random.randrange(4)):
        calls = [t.call(function, word) for function in (OWNER, OWNER, SOME, LAST)]
        word = random.choice([*calls, word + random.choice([1, -1, COUNT, -COUNT])])
    return word


def grouped_atom(random):
    left, right = grouped_word(random), random.choice([t.ZERO, RANK, COUNT, RANK - 1, COUNT - 1, t.AXIS])
    return random.choice([left < right, left >= right, t.eq(left, right)])


def grouped_formula(random, depth, atoms):
    """Few atoms, so that a branch meets its own condition again."""
    atom = random.choice(atoms)
    if not depth:
        return random.choice([atom, ~atom])
    left, right = (grouped_formula(random, depth - 1, atoms) for _ in range(2))
    read = HOLDS.at(t.ite(atom, t.ite(left, t.ONE, t.ZERO), t.ite(right, grouped_word(random), t.ZERO)))
    return random.choice([left & read, left | read, read])


def test_what_is_said_of_owners_and_chosen_members_is_true():
    for world, axis in product(GROUPED_WORLDS, range(-2, 6)):
        for function in (OWNER, SOME, LAST):
            assert world(function.fact(t.call(function, t.AXIS)), axis), (function.name, world.data, axis)


@pytest.mark.parametrize("counts", [COUNTS, COUNTS & (COUNT > 0)], ids=["any count", "some group"])
@pytest.mark.parametrize(("simplify", "depth"), [(AxisFacts.simplify, 0), (AxisFacts.simplify_branches, 2)])
def test_simplifying_keeps_the_value_of_terms_on_groups(counts, simplify, depth):
    axes, random, changed = AxisFacts(Frame(Solver(60), {}, [RANK, COUNT])).given(counts), Random(0), 0
    for _ in range(100 if depth else 800):
        case = (t.within(t.AXIS, random.choice([RANK, COUNT, RANK + COUNT])),)
        term = grouped_formula(random, depth, [grouped_atom(random) for _ in range(3)])
        simple = simplify(axes, term, case)
        changed += simple is not (axes.simplify(term, case) if depth else term)
        for world, axis in product(GROUPED_WORLDS if simple is not term else (), range(6)):
            if world(counts & case[0], axis):
                assert world(term, axis) == world(simple, axis), (case, term, world.data, axis)
    assert changed > 15
