"""What is kept of a loop that has no summary."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from shapecheck.core.conditions import Condition
from shapecheck.core.loop_summary import Iteration
from shapecheck.core.scope import Scope
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Value
from shapecheck.symbolic.terms import Term

Partners = Sequence[int | None]
"""For each value that a loop of after carries, the one of the loop of before that it equals, if any."""


@dataclass(eq=False)
class OpaqueLoop:
    scope: Scope
    """Around the loop."""
    is_of_after: bool
    body: Iteration
    hidden: Sequence[Condition]
    """The conditions of the body that depend on what it is handed."""
    flat: Iteration | None
    """The innermost body, with the counters of all the loops down to it, if they do nothing else."""
    results: list[Value] = field(default_factory=list)
    is_defined: Term = t.TRUE
    """Stands for the hidden conditions of all iterations."""
    is_matched: bool = False
