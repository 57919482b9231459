"""Groups of axes at a symbolic rank: sound rules are proved, and planted faults are not."""

import pytest

from shapecheck import (
    DYNAMIC,
    InputError,
    build,
    group_by,
    identity,
    inferred_output_shape,
    minimum,
    repeat,
    rule,
    singletons,
    where,
)
from shapecheck.core.verdict import Ledger
from shapecheck.rules.any_rank import obstacle_at_any_rank
from shapecheck.rules.derivation import Deriver
from shapecheck.smt.prover import Prover
from tests.rules.support import decided, table


def obstacle(declared, dropped=()):
    """Without the small ranks, which would refute a faulty rule before a false proof could show."""
    prover = Prover(60)
    try:
        return obstacle_at_any_rank(Deriver(declared, prover, 22, dropped=frozenset(dropped)), Ledger(), {})
    finally:
        prover.solver.close()


def whole(rank):
    return group_by(repeat(0, rank), 1)


def claiming(claim):
    """Builds the collapse again where the claim holds, and an invalid cast where it does not."""

    def function(m):
        op = m.collapse_shape()
        source = op.source
        if not m.case(claim(m, op, source)):
            source = build.cast(build.cast(source, source.shape.concat([1])), source.shape)
        m.replace(op, build.collapse_shape(source, op.groups))

    return function


def collapse_twice(is_wrong):
    """Where it `is_wrong`, the last group takes all the axes that the others can spare."""

    def function(m):
        first = m.collapse_shape()
        second = m.collapse_shape(first)
        source, groups = first.source, first.groups.then(second.groups)
        if m.case((second.rank > 0) & is_wrong(source.rank)):
            groups = group_by(minimum(identity(source.rank), second.rank - 1), second.rank)
        m.replace(second, build.collapse_shape(source, groups, shape=second.shape))

    return function


def collapsed_empty(is_left_out):
    def function(m):
        collapse = m.collapse_shape(m.empty())
        sizes = collapse.source.sizes
        counted = where(is_left_out(collapse) & ~sizes.is_static, sizes + 1, sizes)
        m.replace(collapse, build.empty(collapse.groups.product(counted)))

    return function


def flatten_transposed(is_moved):
    """A transpose before a collapse to one axis does nothing, if it moves no axis."""

    def function(m):
        transpose = m.transpose()
        collapse = m.collapse_shape(transpose)
        m.require("it keeps the type", transpose.has_type_of(transpose.source) & (collapse.rank == 1))
        m.require("it moves no axis", transpose.permutation.is_identity | is_moved(transpose))
        m.replace(collapse, build.collapse_shape(transpose.source, collapse.groups))

    return function


def infers_the_only_groups(m, op, x):
    m.require("it flattens", (op.rank == 1) & (x.rank > 1))
    return m.inferred_groups(x.shape, op.shape) == op.groups


def infers_the_same_groups(m, op, x):
    m.require("no size is 0", (x.shape > 0).all())
    return m.inferred_groups(x.shape, op.shape) == op.groups


def divides_axis_by_axis(m, op, x):
    moved = m.transpose(x)
    sizes = inferred_output_shape(moved, singletons(moved.permutation), repeat(DYNAMIC, x.rank))
    return (sizes.attribute[moved.permutation] == moved.shape).all()


def is_never_a_list(m, op, x):
    m.require("it flattens", (op.rank == 1) & (x.rank > 1))
    return (x.rank < 3) | (not isinstance(m.inferred_groups(x.shape, op.shape), list))


def in_first_group(m, op):
    m.require("there is a group", op.rank > 0)
    return op.groups.last()[0] + 1


SOUND = {
    "two collapses": collapse_twice(lambda rank: False),
    "a collapsed empty": collapsed_empty(lambda collapse: False),
    "a transpose that moves nothing": flatten_transposed(lambda transpose: False),
    "inferred groups equal matched ones": claiming(infers_the_only_groups),
    "equal groups do not differ": claiming(lambda m, op, x: ~(op.groups != op.groups)),
    "groups are rebuilt from owners": claiming(
        lambda m, op, x: group_by(op.groups.owners, op.rank) == op.groups
    ),
    "a group owns its last axis": claiming(
        lambda m, op, x: op.groups.owners[op.groups.last(x.shape == 1)].is_identity
    ),
    "several are some": claiming(
        lambda m, op, x: (op.groups.any(x.shape == 1) | ~op.groups.several(x.shape == 1)).all()
    ),
}

# Each with the lowest rank at which it is wrong.
FAULTY = {
    "other groups from rank 3": (collapse_twice(lambda rank: rank >= 3), 3),
    "another size on the fourth axis": (collapsed_empty(lambda op: identity(op.source.rank) == 3), 4),
    "another size in the third group": (collapsed_empty(lambda op: op.groups.owners == 2), 3),
    "axes swapped from rank 3": (flatten_transposed(lambda transpose: transpose.rank >= 3), 3),
    "the type does not settle where a 1 goes": (claiming(infers_the_same_groups), 3),
    "quotients are listed group by group": (claiming(divides_axis_by_axis), 2),
    "matched groups are a tuple": (
        claiming(lambda m, op, x: (x.rank < 3) | (not isinstance(op.groups, tuple))),
        3,
    ),
    "inferred groups are a list": (claiming(is_never_a_list), 3),
    "a group may have two axes": (
        claiming(lambda m, op, x: op.groups.several(repeat(True, x.rank)).none()),
        2,
    ),
    "the last 1 need not be the last axis": (
        claiming(lambda m, op, x: (op.groups.last(x.shape == 1) == op.groups.last()).all()),
        2,
    ),
    "a product is not its last factor": (
        claiming(lambda m, op, x: (x.shape[op.groups.last()] == op.shape).all()),
        2,
    ),
    "groups of one count may differ": (
        claiming(
            lambda m, op, x: ((other := m.collapse_shape(x)).rank != op.rank) | (other.groups == op.groups)
        ),
        3,
    ),
    "gathering moves axes": (
        claiming(lambda m, op, x: singletons(m.transpose(x).permutation).order.is_identity),
        2,
    ),
}


@pytest.mark.parametrize("name", SOUND)
def test_a_sound_rule_is_proved_for_any_rank_and_rank_by_rank(name):
    sound = rule("sound")(SOUND[name])
    assert obstacle(sound) is None
    assert decided(sound, max_rank=3, any_rank=False).verdict == "proved"


@pytest.mark.parametrize("name", FAULTY)
def test_a_fault_has_no_proof_for_any_rank(name):
    function, lowest_rank = FAULTY[name]
    faulty = rule("faulty")(function)
    assert obstacle(faulty) is not None
    refuted = decided(faulty, max_rank=lowest_rank, any_rank=False)
    assert (refuted.verdict, refuted.extra["counterexample_rank"]) == ("refuted", lowest_rank)


def collapse_of_more_axes(op, more):
    longer = build.empty(op.source.sizes.concat(repeat(1, more)))
    build.collapse_shape(
        build.cast(longer, op.source.shape.concat(repeat(1, more))), op.groups, shape=op.shape
    )


def slice_of_more_axes(op, more):
    ones = repeat(1, op.rank)
    build.extract_slice(build.empty(ones), 0, ones, shape=repeat(1, op.rank + more))


@pytest.mark.parametrize(
    ("extra", "reason"),
    [(collapse_of_more_axes, "cover the expanded axes"), (slice_of_more_axes, "the type of the slice")],
)
def test_an_op_with_an_axis_too_many_has_no_proof_for_any_rank(extra, reason):
    def also_building(more):
        def function(m):
            op = m.collapse_shape()
            extra(op, more)
            m.replace(op, build.collapse_shape(op.source, op.groups))

        return rule("also building")(function)

    assert obstacle(also_building(0)) is None
    assert reason in obstacle(also_building(1))


@pytest.mark.parametrize(
    ("name", "dropped"),
    [
        ("expand-and-back/llvm-22", []),
        ("expand-of-collapse/llvm-22", []),
        ("unpack-to-collapse/llvm-22", []),
        ("collapse-and-back", ["no two ? can trade sizes"]),
        ("collapse-of-expand", ["the groups nest"]),
        ("expand-of-collapse", ["groups can be inferred from the two types"]),
        ("expand-of-collapse", ["groups of equal length have equal sizes"]),
        ("pack-to-expand", ["each group has the size of its axis"]),
    ],
)
def test_a_built_in_rule_has_no_proof_for_any_rank_without_its_guard(name, dropped):
    assert obstacle(table()[name], dropped) is not None


def within(m, x, many, few):
    return m.inferred_groups(x.shape.concat([1]), x.shape, within=(many, few))


def ends_in_turn(rank):
    """Two groups, of which the first has the last axis."""
    return group_by(where(identity(rank) == rank - 1, 0, 1), 2)


# Each is a mistake at rank 2, the only one at which the test makes it.
SIDE_CONDITIONS = [
    (lambda m, x: whole(x.rank).product(x.shape[1:]), "of 2 axes, not of 1"),
    (lambda m, x: whole(x.rank).any(x.shape[1:] == 1), "of 2 axes, not of 1"),
    (lambda m, x: group_by(repeat(0, x.rank), 2).last(), "is empty"),
    (lambda m, x: ends_in_turn(x.rank).then(whole(2)), "no reshape has the groups"),
    (lambda m, x: whole(x.rank).then(whole(x.rank)), "not of the 1 axes"),
    (lambda m, x: group_by(repeat(0, x.rank), 0).then(whole(0)), "not of the 0 axes"),
    (lambda m, x: group_by(repeat(0, x.rank), 0).concat(whole(x.rank)), "in no group"),
    (lambda m, x: whole(x.rank).concat(group_by(repeat(0, x.rank), 0)), "in no group"),
    (lambda m, x: group_by(identity(x.rank), x.rank - 1), "not all among 1 groups"),
    (lambda m, x: group_by(repeat(1, x.rank), 0), "not all among 0 groups"),
    (lambda m, x: group_by(repeat(0, x.rank - 2), 1 - x.rank), "is negative"),
    (lambda m, x: singletons(identity(x.rank).shifted(1)), "not a permutation"),
    (lambda m, x: whole(x.rank).owners.mask(1), "not distinct"),
]


def at_rank_2(mistake):
    def claim(m, op, x):
        if m.case(x.rank == 2):
            mistake(m, x)
        return True

    return rule("mistaken")(claiming(claim))


def test_a_rule_without_the_mistake_is_proved_for_any_rank():
    assert obstacle(at_rank_2(lambda m, x: whole(x.rank).product(x.shape))) is None


@pytest.mark.parametrize(("mistake", "message"), SIDE_CONDITIONS)
def test_what_stops_a_rule_at_some_rank_stops_its_proof_for_any_rank(mistake, message):
    assert "matching lengths" in obstacle(at_rank_2(mistake))
    with pytest.raises(InputError, match=message):
        decided(at_rank_2(mistake))


@pytest.mark.parametrize(
    "sides",
    [
        lambda rank: (whole(rank + 1), singletons(identity(rank))),
        lambda rank: (group_by(repeat(0, rank + 1), 0), group_by(repeat(0, rank), 0)),
        lambda rank: (whole(rank + 2), whole(rank)),
        lambda rank: (whole(rank + 1), whole(rank + 1)),
        lambda rank: (ends_in_turn(rank + 1), singletons(identity(rank))),
        lambda rank: (whole(2).concat(whole(rank - 1)), ends_in_turn(rank)),
    ],
)
def test_groups_are_inferred_only_within_those_of_two_reshapes(sides):
    mistaken = at_rank_2(lambda m, x: within(m, x, *sides(x.rank)))
    assert "matching lengths" in obstacle(mistaken)
    with pytest.raises(InputError, match="within takes the groups of two reshapes"):
        decided(mistaken)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda m, x: build.collapse_shape(x, [0, 1]), "groups are lists of axes"),
        (lambda m, x: inferred_output_shape(x, None, x.shape), "groups are lists of axes"),
        (lambda m, x: whole(2).then([[0]]), "those from group_by"),
        (lambda m, x: whole(2).product(x.shape == 1), "a number is needed"),
        (lambda m, x: whole(2).any(x.sizes > 0), "reads a run-time size"),
        (lambda m, x: group_by(x.shape, 2), "cannot depend on sizes"),
        (lambda m, x: singletons([1, 1]), "not a permutation"),
        (lambda m, x: m.inferred_groups(x.shape, [1], within=whole(2)), "within takes"),
    ],
)
def test_a_misuse_gets_one_message(mistake, message):
    with pytest.raises(InputError, match=message):
        decided(at_rank_2(mistake), any_rank=False)


@pytest.mark.parametrize(
    "claim",
    [
        lambda m, op, x: (identity(in_first_group(m, op)).sorted() >= 0).all(),
        lambda m, op, x: (
            m.inferred_groups(x.shape[: in_first_group(m, op)], op.shape[:1]).owners == 0
        ).all(),
    ],
)
def test_a_length_that_is_found_in_a_group_is_checked_rank_by_rank(claim):
    result = decided(rule("first group")(claiming(claim)), max_rank=2)
    assert (result.verdict, result.ranks) == ("proved", 2)
    assert "computes a length" in result.detail
