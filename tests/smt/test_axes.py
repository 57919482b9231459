"""The reasoning on bounds of axes, against every permutation of small ranks."""

from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from shapecheck.smt.axes import SOME_AXIS, AxisFacts
from shapecheck.smt.quantified import QuantifiedProver
from shapecheck.smt.solver import Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.rewriting import rewrite
from tests.strategies import RANDOMS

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
    axes, decided = AxisFacts(Solver(60), {"p": RANK}, [RANK, COUNT]), []
    axes.assume(COUNTS)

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
