"""Cases with smaller numbers."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck.hunt.cases import ProgramWithInput
from shapecheck.hunt.fitting import CannotFit, Fitting
from shapecheck.rules.instances import nearest_model
from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t


def with_smaller_numbers(case: ProgramWithInput, prover: Prover, llvm: int) -> Iterator[ProgramWithInput]:
    """In each, no number is larger and no tensor has become empty."""
    try:
        fitting = Fitting(case, prover, llvm)
    except CannotFit:
        return
    present, may_vanish = fitting.present, fitting.distances
    bounds = [(term >= min(now, 0)) & (term <= max(now, 0)) for term, now in present.items()]
    bounds += [~t.eq(term, 0) for term, now in present.items() if now and term not in may_vanish]
    query = prover.solver.query([*fitting.facts, *bounds], hints=False)
    same = [t.eq(term, now) for term, now in present.items()]
    for term, now in sorted(present.items(), key=lambda item: -abs(item[1])):
        lower = (0,) * (term in may_vanish) + (1, 2, abs(now) // 2, abs(now) - 1)
        for size in dict.fromkeys(size for size in lower if size < abs(now)):
            model = nearest_model(query, [t.eq(term, size if now > 0 else -size)], same)
            if model and (smaller := fitting.fitted_to(model)):
                yield smaller
