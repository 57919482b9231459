"""What a match leaves open. Structure is chosen run by run at a concrete rank, and symbolic otherwise."""

from __future__ import annotations

from itertools import combinations

from shapecheck.rules.structure import Structure
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function
from shapecheck.symbolic.tensors import Axes, Size, Sizes
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import NeedsConcreteRank, Vec, every


def free_rank(structure: Structure, least: Term = t.ZERO) -> Term:
    if structure.rank_limit is None:
        rank = t.variable(f"%{structure.unique('rank.')}")
        structure.given(rank >= least)
    elif least.data > structure.rank_limit:
        return least
    else:
        rank = t.integer(structure.chooser.choose(range(least.data, structure.rank_limit + 1)))
    structure.ranks.append(rank)
    return rank


def count_up_to(structure: Structure, most: Term, times: int = 1) -> Term:
    """A count that fits into `most` the given number of times."""
    if most.number is not None:
        return t.integer(structure.chooser.choose(range(most.number // times + 1)))
    count = t.variable(f"%{structure.unique('count.')}")
    structure.given((count >= 0) & (count * times <= most))
    structure.counts.append(count)
    return count


def axis_below(structure: Structure, rank: Term) -> Term:
    return count_up_to(structure, rank - 1)


def first_position(structure: Structure, holds: Vec[Term]) -> Term:
    """Where the first true item stands, or else the length."""
    if holds.is_concrete:
        position = holds.length
        for axis in reversed(range(len(holds))):
            position = t.ite(holds.at(axis), t.integer(axis), position)
        return position
    # Every vector has such a position, so naming it narrows nothing.
    position = count_up_to(structure, holds.length)
    structure.given(every(position, lambda axis: ~holds.at(axis)))
    structure.given(t.implies(position < holds.length, holds.at(position)))
    return position


def _concrete(terms: list[int]) -> Axes:
    return Vec.of(map(t.integer, terms))


def _number(count: Term) -> int:
    if count.number is None:
        raise NeedsConcreteRank("it selects a symbolic number of axes from a fixed rank")
    return count.number


def permutation_of(structure: Structure, name: str, rank: Term) -> Axes:
    """A symbolic one is a bijection of all the integers that moves only the axes below `rank`."""
    if rank.number is not None:
        return selection_of(structure, name, rank, rank)[0]
    label = f"%{structure.unique(f'{name}.')}"
    forward = Function(label, inverse=f"{label}inverse")
    structure.bijections[label] = rank
    return Vec(rank, lambda axis: t.call(forward, axis), lambda axis: t.call(forward.inverted(), axis))


def selection_of(
    structure: Structure, name: str, rank: Term, count: Term, in_order: bool = False
) -> tuple[Axes, Axes]:
    """`count` distinct axes, and the others, on whose order nothing depends."""
    if rank.number is None:
        axes = permutation_of(structure, name, rank)
        chosen, others = axes.window(0, count), axes.window(count, rank - count)
        if in_order:
            structure.given(is_increasing(chosen))
            structure.clues.selections.append((chosen, rank))
            # All the axes in order are the identity, which a solver could see only by induction.
            structure.given(every(count, lambda slot: (count < rank) | t.eq(chosen.at(slot), slot)))
        return chosen, others
    left = list(range(rank.number))
    if in_order:
        taken = list(structure.chooser.choose(list(combinations(left, _number(count)))))
    else:
        taken = []
        for _ in range(_number(count)):
            taken.append(structure.chooser.choose([axis for axis in left if axis not in taken]))
    return _concrete(taken), _concrete([axis for axis in left if axis not in taken])


def is_increasing(axes: Axes) -> Term:
    return every(axes.length - 1, lambda slot: axes.at(slot) < axes.at(slot + 1))


def unknown_terms(name: str, length: Term, boolean: bool = False) -> Vec[Term]:
    """`name` must be unique. Naming by axis lets one axis's query recur from structure to structure."""
    if length.number is not None:
        return Vec(length, lambda axis: t.variable(f"%{name}.{axis}", boolean))
    function = Function(f"%{name}", boolean)
    return Vec(length, lambda axis: t.call(function, axis))


def with_unknown_flags(name: str, values: Vec[Term]) -> Sizes:
    return values.zip(unknown_terms(f"{name}.static", values.length, boolean=True), Size)


def unknown_sizes(name: str, length: Term) -> Sizes:
    return with_unknown_flags(name, unknown_terms(name, length))
