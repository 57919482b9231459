"""Remembers which sums were matched. Softmax reads one sum in four places, under different counters."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import islice, permutations

from msgspec import Struct

from shapecheck.core.sums.liberties import Liberties
from shapecheck.smt.prover import Facts
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.rewriting import substitute, variables_in
from shapecheck.symbolic.terms import Term

_MAX_RENAMINGS = 6


class Theorem(Struct, frozen=True):
    """For all values of its variables: where the premises hold, the second element refines the first."""

    premises: Sequence[Term]
    elements: tuple[Term, Term]
    liberties: Liberties

    def applies(self, facts: Facts, elements: tuple[Term, Term], is_counter: Callable[[Term], bool]) -> bool:
        own, wanted = ([*filter(is_counter, variables_in(each))] for each in (self.elements, elements))
        for chosen in islice(permutations(wanted), _MAX_RENAMINGS) if len(own) == len(wanted) else ():
            renaming = dict(zip(own, chosen))
            if all(substitute(old, renaming) is new for old, new in zip(self.elements, elements)):
                return facts.quickly_prove(substitute(t.all_of(self.premises), renaming))
        return False
