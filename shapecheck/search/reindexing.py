"""Guesses how the points of two sums line up, from where they read the same tensors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product

from shapecheck.core.sums.pairing import Reindexing
from shapecheck.core.sums.parts import Part
from shapecheck.core.sums.roots import Root
from shapecheck.search.solving import solve
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Folded, functions_in, has_folds, is_fold
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.rewriting import conjuncts, mentions, substitute, subterms
from shapecheck.symbolic.terms import Term

_MAX_GUESSES = 4
_MAX_READS_PER_TENSOR = 16

_Reads = dict[Function | None, list[tuple[Term, ...]]]


def counterparts(before: Sequence[Root], after: Sequence[Root]) -> Iterator[tuple[Root, Root]]:
    """Each fold with those of the other side that are most like it in what they read and compute."""
    roots = (*before, *after)
    anywhere = {root: _plain(functions_in([root.element])) for root in roots}
    in_terms = {
        root: _outside_folds(term for part in root.summands.parts for term in part.terms)
        for root in roots
        if root.summands
    }

    def unlikeness(pair: tuple[Root, Root]) -> tuple[bool, int, bool]:
        old, new = pair
        are_unlike = bool(old.combiner and new.combiner and old.combiner != new.combiner)
        distance = len(anywhere[old] ^ anywhere[new])
        if old in in_terms and new in in_terms:
            distance += len(in_terms[old] ^ in_terms[new])
        return are_unlike, distance, not (old.origins and new.origins)

    pairs = sorted(product(before, after), key=unlikeness)
    least: dict[Root, tuple[bool, int]] = {}
    for pair in pairs:
        score = unlikeness(pair)[:2]
        if score in [least.setdefault(root, score) for root in pair if root.origins]:
            yield pair


def reindexings(before: Part, after: Part) -> Iterator[Reindexing]:
    alignments = _alignments(_reads(before.terms), _reads(after.terms))
    if alignments is None or _are_other_layers(before, after):
        return
    counters = (*before.counters, *after.counters)
    useful = [kept for each in alignments if (kept := [eq for eq in each if mentions(eq, counters)])]
    # A read that moves on one side only, such as a sum inside makes, is not the same read.
    moving = [each for each in useful if all(mentions(each, part.counters) for part in (before, after))]
    useful = moving or useful or [[old - new] for old, new in zip(_positions(before), _positions(after))]
    given = [each.args[0] for each in conjuncts([before.domain, after.domain]) if each.kind is Kind.ZERO]
    orders = [[first, *(each for each in useful if each is not first)] for first in useful[:_MAX_GUESSES]]
    guesses: dict[Reindexing, None] = {}
    for equations in [*orders[:1], *([first] for first in useful[:1]), *orders[1:]] or [[]]:
        guess = _guess(before, after, [*equations, given])
        if guess not in guesses:
            guesses[guess] = None
            yield guess


def _guess(before: Part, after: Part, equations: Sequence[Sequence[Term]]) -> Reindexing:
    if len(before.counters) == len(after.counters):
        same = dict(zip(before.counters, after.counters))
        if all(substitute(eq, same) is t.ZERO for each in equations for eq in each):
            return after.counters, before.counters
    old, new = (solve(equations, part.counters) for part in (before, after))
    # Counters that no read depends on go together in the order of their loops.
    spare = [[k for k in part.counters if k not in found] for part, found in ((before, old), (after, new))]
    for mine, theirs in zip(*spare):
        old[mine], new[theirs] = theirs, mine
    return (
        tuple(old.get(counter, t.ZERO) for counter in before.counters),
        tuple(new.get(counter, t.ZERO) for counter in after.counters),
    )


def _plain(functions: Iterable[Function]) -> set[Function]:
    return {each for each in functions if not (each.fold or each.boolean)}


def _outside_folds(terms: Iterable[Term]) -> set[Function]:
    return _plain(each.data for each in postorder(terms, is_fold) if each.kind is Kind.CALL)


def _are_other_layers(before: Part, after: Part) -> bool:
    """A later layer reads all that an earlier one does, and comparing their terms would take long."""
    if not (has_folds(before.terms) or has_folds(after.terms)):
        return False
    old, new = (_outside_folds(part.terms) for part in (before, after))
    if (
        has_folds(before.terms)
        and has_folds(after.terms)
        and all(any(map(_is_tensor, each)) for each in (old, new))
    ):
        return not any(map(_is_tensor, old & new))
    # One side may have written out what the other has in a fold, but it has the rest as well.
    folded = (each for each, part in ((old, before), (new, after)) if has_folds(part.terms))
    return any(each and not each & old & new for each in folded) and bool(old and new)


def _is_tensor(function: Function) -> bool:
    return not (function.fold or function.boolean or function.name.startswith(("arith.", "math.")))


@lru_cache(maxsize=1024)
def _reads(terms: tuple[Term, ...]) -> _Reads:
    """The indices at which each tensor is read. A fold inside counts with its first point."""
    found: _Reads = {}

    def add(function: Function | None, indices: Iterable[tuple[Term, ...]]) -> None:
        found[function] = list(dict.fromkeys([*found.get(function, ()), *indices]))

    for term in subterms(terms):
        if is_fold(term) and not term.boolean:
            fold = Folded.of(term).opened("guess")
            first = dict.fromkeys(fold.counters, t.ZERO)
            for function, indices in _reads(tuple(substitute(step, first) for step in fold.steps)).items():
                add(function, indices[:_MAX_READS_PER_TENSOR])
        elif term.kind is Kind.CALL and _is_tensor(term.data):
            add(term.data, [term.args])
    return found


def _alignments(old: _Reads, new: _Reads) -> list[list[Term]] | None:
    """For each two reads that may be one, what is then 0. None if the terms cannot be equal."""
    shared = [function for function in old if function in new]
    if (old or new) and not shared:
        return None
    found = []
    for function in shared:
        differences = ([a - b for a, b in zip(*pair)] for pair in product(old[function], new[function]))
        possible = [each for each in differences if all(t.eq(eq, 0) is not t.FALSE for eq in each)]
        if not possible:
            return None
        found += possible[:_MAX_READS_PER_TENSOR]
    return found


def _positions(part: Part) -> list[Term]:
    """Where nothing is read: what the terms compute from the counters, or their distance to the end."""

    def counters_in(polynomial: Term) -> int:
        own = [each for _, each in t.monomials(polynomial)[0] if mentions(each, part.counters)]
        is_plain = all(
            atom in part.counters or not mentions(atom, part.counters)
            for each in own
            for atom in t.factors(each)
        )
        return len(own) * is_plain

    computed = [
        arg
        for term in subterms(part.terms)
        for arg in (term, *term.args)
        if term.kind is Kind.DIV or arg.kind is Kind.SUM
    ]
    bounds = [each.args[0] for each in conjuncts([part.domain]) if each.kind is Kind.NONNEGATIVE]
    opened = [
        substitute(bound, {atom: arg})
        for bound in bounds
        for _, atom in t.monomials(bound)[0]
        if atom.kind is Kind.MIN
        for arg in atom.args
    ]
    distances = [each for each in (*opened, *bounds) if each not in part.counters]
    found = [*filter(counters_in, computed)] or [*filter(counters_in, distances)]
    return sorted(dict.fromkeys(found), key=counters_in, reverse=True)[:1]
