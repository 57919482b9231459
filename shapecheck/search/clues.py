"""What a rule makes at a symbolic rank that says how groups may line up."""

from __future__ import annotations

from dataclasses import dataclass, field

from shapecheck.symbolic.groups.grouping import Grouping
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


@dataclass
class Clues:
    selections: list[tuple[Vec[Term], Term]] = field(default_factory=list)
    """Increasing axes, as a slice keeps them, and the rank that they are taken from."""
    groupings: list[Grouping] = field(default_factory=list)
    tilings: list[Vec[Term]] = field(default_factory=list)
    """The tile of each axis."""
