"""Each shortcut of the prover is offered a claim that is nearly true, and must decline it."""

from itertools import product

import pytest

from shapecheck.search.guesses import new_run
from shapecheck.smt.abstraction import Names
from shapecheck.smt.axes import AxisFacts
from shapecheck.smt.cases import CaseQuery
from shapecheck.smt.elements import prove_refinement
from shapecheck.smt.equations import Substitution
from shapecheck.smt.frame import SOME_AXIS, Frame
from shapecheck.smt.prover import Prover
from shapecheck.smt.quantified import QuantifiedProver
from shapecheck.smt.solver import QUICK_BUDGET, Solver
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups import definitions, owned
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.rewriting import substitute, variables_in
from shapecheck.symbolic.vectors import NeedsConcreteRank, Vec

x, y, n, m = map(t.variable, "xynm")


def f(term):
    return t.call(Function("f"), term)


NOT_REFINED = {
    "a-branch-of-before": (t.ite(x > 0, f(x), f(y)), f(x)),
    "a-branch-of-after": (f(x), t.ite(x > 0, f(x), f(y))),
    "the-other-branch": (f(x), t.ite(x > 0, f(y), f(x))),
    "an-index": (f(x), f(y)),
    "an-inner-call": (f(f(x)), f(f(y))),
    "a-number": (x, y),
}


@pytest.mark.parametrize("name", NOT_REFINED)
def test_elements_that_differ_in(name):
    assert not prove_refinement(Prover(60).given([]), *NOT_REFINED[name], recurring=True)


def test_unspecified_is_equal_to_no_value():
    facts = Prover(60).given([t.eq(t.UNSPECIFIED, f(x))])
    assert not prove_refinement(facts, f(x), t.UNSPECIFIED, recurring=True)


@pytest.mark.parametrize("goal", [x > 1, x * y > 1, x * y // n >= 1], ids=["linear", "product", "quotient"])
def test_goals_that_do_not_follow(goal):
    known = [x > 0, y > 0, n > 0]
    facts = Prover(60).given(known)
    assert not facts.prove(goal) and not facts.quickly_prove(goal) and not facts.are_contradictory()
    assert not new_run(Prover(60), 22).oracle.proves(known, goal)


@pytest.mark.parametrize(
    "fact",
    [t.eq(x, f(x)), t.eq(x, x // n * m), t.eq(x, x // f(x) * f(x))],
    ids=["circular", "another-factor", "circular-divisor"],
)
def test_equations_that_define_no_variable(fact):
    assert Substitution([fact])(x) is x


@pytest.mark.parametrize(
    ("known", "quotient"),
    [
        (t.TRUE, n * x // n),
        (n > 0, (n * x + y) // n),
        ((n > 0) & (m >= 0), t.minimum(n * x, m) // n),
        ((n * m > 0) & (y >= 0) & (y < -n), (n * x + y) // (n * m)),
        (n > 0, (x // m + y) // n),
        ((n > 0) & (m > 0), (2 * (x // m)) // n),
    ],
    ids=["by-zero", "long-rest", "open-minimum", "negative-factor", "negative-inner", "scaled-inner"],
)
def test_a_simplified_quotient_keeps_its_value(known, quotient):
    simple = Prover(60).given([known]).simplified(quotient)
    for numbers in product(range(-2, 4), repeat=4):
        at = dict(zip((x, y, n, m), map(t.integer, numbers)))
        assert substitute(t.implies(known, t.eq(simple, quotient)), at) is t.TRUE


def test_a_permutation_may_move_an_axis_within_its_range():
    axes = AxisFacts(Frame(Solver(60), {"p": n}, [n, m]))
    image = t.call(Function("p", inverse="q"), SOME_AXIS)
    assert axes.simplify(image, (t.within(SOME_AXIS, n),)) is image
    for open_claim in (image >= 0, image < n, t.eq(image, 0), m >= 0):
        assert axes.simplify(open_claim, (m > SOME_AXIS,)) is open_claim


def test_a_claim_on_every_axis_needs_its_premise():
    prover = QuantifiedProver(Solver(60), {}, [n])
    prover.assume([t.forall(n, f(t.AXIS) >= 0)])
    assert prover.prove(t.forall(n, f(t.AXIS) >= -1))
    assert not prover.prove(t.forall(n, f(t.AXIS) >= 1))


def test_a_claim_says_nothing_of_a_named_axis_unless_it_holds_and_reaches_that_far():
    prover = QuantifiedProver(Solver(60), {}, [n, m])
    prover.assume([t.within(m, n), t.forall(n, f(t.AXIS) < f(n))])
    assert prover.prove(f(m) < f(n))
    assert not prover.prove(t.forall(n, f(t.AXIS) < f(m)))
    assert not prover.prove(t.FALSE)


def test_two_claims_on_pairs_may_fail_at_different_pairs():
    names = Names()
    one, other = (names.universals[names(t.forall(n, f(t.OTHER_AXIS) < t.AXIS + by))] for by in (0, 1))
    assert set(variables_in([one.body])) & set(variables_in([other.body])) == {t.AXIS}


def test_counts_are_equal_only_if_the_premises_say_so():
    prover = QuantifiedProver(Solver(60), {}, [n, m])
    prover.assume([m <= n])
    assert not prover.are_equal(n, m)
    prover.assume([n <= m])
    assert prover.are_equal(n, m)


def test_premises_that_clash_on_every_axis_admit_none():
    prover = QuantifiedProver(Solver(60), {}, [n])
    prover.assume([t.forall(n, f(t.AXIS) > 0)])
    assert prover.admits_an_axis(n)
    prover.assume([t.forall(n, f(t.AXIS) < 0)])
    assert not prover.admits_an_axis(n)


def test_a_fact_on_counts_is_news_once():
    bare = AxisFacts(Frame(Solver(60), {}, [n]))
    axes = bare.given(n > 1)
    assert axes is bare.given(n > 1) and axes is axes.given(n > 0)
    assert (axes.simplify(n > 0, ()), bare.simplify(n > 0, ())) == (t.TRUE, n > 0)


def test_a_theorem_on_groups_needs_its_hypothesis_and_gives_only_its_conclusion():
    sizes = Vec(n, f)
    products = owned.unknown("owner", n, m).product(sizes)
    prover = QuantifiedProver(Solver(60), {}, [n, m])
    prover.theorems_for = lambda _: definitions.of_call(products.at(0))
    prover.assume([m > 0, m <= n])
    assert not prover.prove(products.all(lambda each: each >= 0))
    prover.assume([sizes.all(lambda size: size >= 0)])
    assert prover.prove(products.all(lambda each: each >= -1))
    assert not prover.prove(products.all(lambda each: each >= 1))


def test_flat_elements_that_differ():
    assert not prove_refinement(Prover(60).given([]), f(x), f(y), is_flat=True)


@pytest.mark.parametrize("simplify", [True, False])
def test_what_only_nonlinear_arithmetic_decides(simplify):
    facts = Prover(60, simplify).given([t.eq(x * x, 49), x > 0])
    assert facts.prove(t.eq(x, 7)) and not facts.prove(t.eq(x, 6))
    assert facts.prove(x >= 0) and Prover(60, simplify).given([x > 0]).prove(x >= 0)


def test_giving_up_is_no_proof(monkeypatch):
    monkeypatch.setattr("shapecheck.smt.solver.Query.check", lambda *_: "unknown")
    prover = QuantifiedProver(Solver(60), {}, [n])
    assert not prover.prove(n >= 0) and not prover.admits_an_axis(n)
    assert not Frame(Solver(60), {}, [n]).follows([], n >= 0)


def test_running_out_of_rounds_is_no_proof(monkeypatch):
    monkeypatch.setattr("shapecheck.smt.solver._ROUNDS_OF_A_GLANCE", 0)
    assert Solver(60).query([x * y > x], linearize=True).glance([], QUICK_BUDGET) == "unknown"


def test_a_factor_that_depends_on_the_axis_may_stand_twice_in_a_product():
    solver, tile = Solver(60), t.ite(m > SOME_AXIS, f(SOME_AXIS), t.ONE)
    query = CaseQuery(solver, AxisFacts(Frame(solver, {}, [m])), (), linearize=True)
    query.add([t.eq(tile, 2), t.eq(tile * tile, 4)])
    assert query.check([], at_a_glance=False) == "sat"


def test_a_member_of_a_group_says_nothing_of_counts_that_make_no_grouping():
    """The cases of a rule share their solvers, and only some of them have no more groups than axes."""
    groups, frame = owned.unknown("groups", n, m), Frame(Solver(60), {}, [n, m])
    member = Names().of_groups(groups.some_of(t.ZERO, groups.all_axes))
    assert frame.follows([m > 0, m <= n], t.within(member, n))
    assert not frame.follows([m > 0], n > 0)


@pytest.mark.parametrize(
    ("fact", "goal"),
    [
        (f(t.AXIS) > 0, t.forall(n, f(t.AXIS) > 0)),
        (t.AXIS < 1, t.forall(n, t.AXIS < 1)),
        (~t.forall(n, f(t.AXIS) <= 0), f(t.AXIS) > 0),
    ],
    ids=["in-a-fact", "in-a-fact-on-counts", "in-the-goal"],
)
def test_an_axis_that_has_escaped_its_binder_is_not_taken_for_the_arbitrary_one(fact, goal):
    prover = QuantifiedProver(Solver(60), {}, [n])
    with pytest.raises(NeedsConcreteRank):
        prover.assume([fact])
        prover.prove(goal)
