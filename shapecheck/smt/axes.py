"""What is known of one arbitrary axis, and of the axes that permutations take it to."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck.smt.frame import Frame
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.owned import Extent
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.rewriting import BINDERS, conjuncts, rebuild
from shapecheck.symbolic.terms import Term

AxisCase = tuple[Term, ...]
"""Facts about `SOME_AXIS`: its range, and such things as whether it is tiled."""

_Moving = tuple[tuple[int, Term], ...]

_MAX_NESTING = 6
_ATOMS = (Kind.NONNEGATIVE, Kind.ZERO)


class AxisFacts:
    """Decides conditions on axes from their bounds, which are ranks and other counts. Immutable."""

    def __init__(
        self, frame: Frame, facts: tuple[Term, ...] = (), identities: frozenset[Function] = frozenset()
    ) -> None:
        self.frame, self._facts, self._identities = frame, facts, identities
        self.is_structural, self._rank_of = frame.is_structural, frame.rank_of
        self.granted = frozenset([*frame.bijections.items(), *facts, *identities])
        """All that it takes for granted."""
        self._with_more: dict[Term, AxisFacts] = {}
        self._bounds: dict[AxisCase, dict[_Moving, list[Term]]] = {}
        self._count_signs: dict[Term, bool] = {}
        self._simplified: dict[AxisCase, dict[Term, Term]] = {}
        self._in_branches: dict[tuple[Term, AxisCase], Term] = {}
        self._signs: dict[tuple[Term, AxisCase], bool] = {}

    def given(self, fact: Term) -> AxisFacts:
        """Itself, if the fact is no news. Cases that learn the same facts so share all that is simplified."""
        if fact not in self._with_more:
            is_news = not self.frame.follows(self._facts, fact)
            self._with_more[fact] = (
                AxisFacts(self.frame, (*self._facts, fact), self._identities) if is_news else self
            )
        return self._with_more[fact]

    def given_on_every_axis(self, length: Term, body: Term) -> AxisFacts:
        """Of use only if it says that a permutation moves nothing, which makes many axes one."""
        for image in postorder([body]):
            if self._rank_of(image) is length and body is t.eq(t.call(image.data, t.AXIS), t.AXIS):
                if (claim := t.forall(length, body)) not in self._with_more:
                    identities = self._identities | {image.data, image.data.inverted()}
                    self._with_more[claim] = AxisFacts(self.frame, self._facts, identities)
                return self._with_more[claim]
        return self

    def simplify(self, term: Term, case: AxisCase) -> Term:
        """Keeps the term's value within the case."""
        done = self._simplified.setdefault(case, {})

        def visit(node: Term) -> Term:
            if node not in done:
                done[node] = self._decided(opened(node), case)
            return done[node]

        def opened(node: Term) -> Term:
            if node.kind in BINDERS:
                return node
            # A part that does not matter here would bring in axes that are out of range.
            if node.kind is Kind.ITE and (condition := visit(node.args[0])).kind is Kind.TRUTH:
                return visit(node.args[1 if condition.data else 2])
            if node.kind in (Kind.AND, Kind.OR):
                deciding = t.truth(node.kind is Kind.OR)
                if any(visit(arg) is deciding for arg in node.args if self.is_structural(arg)):
                    return deciding
            return rebuild(node, [visit(arg) for arg in node.args])

        return visit(term)

    def simplify_branches(self, term: Term, case: AxisCase) -> Term:
        """Also uses, in each part, what must be so of the axis for that part to matter."""

        def given(*claims: Term) -> AxisCase:
            return (*case, *(each for each in conjuncts(claims) if self.is_structural(each)))

        term = self.simplify(term, case)
        if self.is_structural(term) or term.kind in BINDERS or len(case) > _MAX_NESTING:
            return term
        if (term, case) not in self._in_branches:
            cases = [case] * len(term.args)
            if term.kind is Kind.ITE:
                cases[1:] = given(term.args[0]), given(~term.args[0])
            elif term.kind in (Kind.AND, Kind.OR):
                deciding = [each for each in term.args if self.is_structural(each)]
                inner = given(*(each if term.kind is Kind.AND else ~each for each in deciding))
                cases = [case if each in deciding else inner for each in term.args]
            self._in_branches[term, case] = rebuild(term, list(map(self.simplify_branches, term.args, cases)))
        return self._in_branches[term, case]

    def _decided(self, term: Term, case: AxisCase) -> Term:
        if not term.args or not self.is_structural(term):
            return term
        first = term.args[0]
        if (rank := self._rank_of(term)) is not None:
            stays = (
                term.data in self._identities
                or self._is_nonnegative(first - rank, case)
                or self._is_nonnegative(-1 - first, case)
            )
            return first if stays else term
        if term.kind not in _ATOMS:
            return term
        if term in case or ~term in case:
            return t.truth(term in case)
        if self._is_nonnegative(-1 - first, case):
            return t.FALSE
        if term.kind is Kind.NONNEGATIVE:
            return t.TRUE if self._is_nonnegative(first, case) else term
        return t.FALSE if self._is_nonnegative(first - 1, case) else term

    def _moving(self, term: Term) -> _Moving:
        return tuple([each for each in t.monomials(term)[0] if each[1] not in self.frame.counts])

    def _is_nonnegative(self, term: Term, case: AxisCase) -> bool:
        """Trades one axis after another for a bound on it, until only counts are left."""
        if (term, case) not in self._signs:
            if moving := self._moving(term):
                weight, axis = moving[0]
                lower = (term - margin * abs(weight) for margin in self._margins(axis, weight > 0, case))
                self._signs[term, case] = any(self._is_nonnegative(each, case) for each in lower)
            else:
                self._signs[term, case] = self._counts_are_nonnegative(term)
        return self._signs[term, case]

    def _margins(self, axis: Term, from_below: bool, case: AxisCase) -> Iterator[Term]:
        """Terms that are not negative: the axis less a lower bound, or else an upper bound less the axis."""
        yield from self._bounds_in(case).get(((1 if from_below else -1, axis),), ())
        if (rank := self._rank_of(axis)) is not None:
            # A permutation takes no number across either end of its range.
            (source,) = axis.args
            if self._is_nonnegative(source if from_below else rank - 1 - source, case):
                yield axis if from_below else rank - 1 - axis
        elif axis.kind is Kind.CALL and (bound := self._bound_in_groups(axis, case)) is not None:
            if from_below:
                yield axis
            # With no groups at all, the owner of an axis is 0.
            elif axis.data.undone_by or self._is_nonnegative(bound - 1, case):
                yield bound - 1 - axis

    def _bounds_in(self, case: AxisCase) -> dict[_Moving, list[Term]]:
        """The terms that the case says are not negative, by their parts that are no counts."""
        if case not in self._bounds:
            self._bounds[case] = {}
            for fact in conjuncts(case):
                if fact.kind is Kind.NONNEGATIVE:
                    self._bounds[case].setdefault(self._moving(fact.args[0]), []).append(fact.args[0])
        return self._bounds[case]

    def _bound_in_groups(self, call: Term, case: AxisCase) -> Term | None:
        """The count for the group of an axis, and the rank for an axis that is chosen from a group."""
        (source,) = call.args
        if isinstance(extent := call.data.definition, Extent):
            return extent.count if self._is_within(source, extent.rank, case) else None
        extent = call.data.undone_by.definition
        is_of_an_axis = source.data == call.data.undone_by and self._is_within(
            source.args[0], extent.rank, case
        )
        return extent.rank if is_of_an_axis or self._is_within(source, extent.count, case) else None

    def _is_within(self, term: Term, bound: Term, case: AxisCase) -> bool:
        return self._is_nonnegative(term, case) and self._is_nonnegative(bound - 1 - term, case)

    def _counts_are_nonnegative(self, term: Term) -> bool:
        if term.number is not None:
            return term.number >= 0
        if term not in self._count_signs:
            self._count_signs[term] = self.frame.follows(self._facts, term >= 0)
        return self._count_signs[term]

    def open_question(self, term: Term) -> Term | None:
        """Something about the axis on which a simplified term still makes a choice."""
        conditions = [node.args[0] for node in postorder([term]) if node.kind is Kind.ITE]
        atoms = (node for node in postorder(conditions) if node.kind in _ATOMS)
        return next(filter(self.is_structural, atoms), None)
