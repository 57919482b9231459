"""The two ways in which a run ends early."""

from __future__ import annotations

from shapecheck.ir import Op


class Undefined(Exception):
    """The program has undefined behaviour on this input. `op` is None if the input itself is at fault."""

    def __init__(self, reason: str, op: Op | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.op = op


class CannotRun(Exception):
    """The interpreter has no answer: an op has no model, or the run is past its budget."""


class IndexOverflow(CannotRun):
    pass
