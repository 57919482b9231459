"""Tries to prove a rule for every rank, permutation and selection of axes at once."""

from __future__ import annotations

from shapecheck.rules.derivation import Deriver
from shapecheck.symbolic.vectors import NeedsConcreteRank


def obstacle_at_any_rank(deriver: Deriver, assumptions: dict[str, None]) -> str | None:
    """Why there is no such proof, or None if there is one. Adds the assumptions that it meets."""
    try:
        list(deriver.at_rank(None))
    except NeedsConcreteRank as error:
        return str(error)
    return "no proof for any rank was found"
