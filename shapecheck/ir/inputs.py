"""One input to a function."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class TensorInput:
    """A run-time shape, and those elements that matter. The others are free to be anything."""

    shape: tuple[int, ...]
    elements: dict[tuple[int, ...], int] = field(default_factory=dict)
    rest: int | None = None
    """What all the others hold, if they are not free."""


Inputs = tuple[TensorInput | int | None, ...]
"""An entry per argument. Numbers are encoded as in `Constant`; None is a scalar that may be anything.

One more entry may follow them. It gives `vscale`, which is otherwise 1.
"""
