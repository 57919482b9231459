"""Parallel loops over buffers."""

from __future__ import annotations

from shapecheck.dialects.control.op import Forall
from shapecheck.ir import Block, Cut, Op, Value
from shapecheck.ir.effects import Effect
from shapecheck.ir.program import Role, holding, op_class

REDUCE = "scf.reduce"

COMBINERS = frozenset(
    f"arith.{name}"
    for name in [
        "addi",
        "muli",
        "andi",
        "ori",
        "xori",
        "maxsi",
        "maxui",
        "minsi",
        "minui",
        "addf",
        "mulf",
        "maximumf",
        "minimumf",
    ]
)
"""The ops that give one result in any order, but for rounding."""
_ROUNDING = ("arith.addf", "arith.mulf")


class Reducing(Op):
    """Its body yields a value for each result, and the op that `combiners` names joins those."""

    combiners: tuple[str, ...]

    @property
    def rounds(self) -> bool:
        return any(each in _ROUNDING for each in self.combiners)

    @property
    def assumption(self) -> str | None:
        return f"{self.name} combines floats in the order of its iterations" if self.rounds else None


@op_class
class Parallel(Reducing):
    mnemonic = "scf.parallel"

    lowers: tuple[Value, ...]
    uppers: tuple[Value, ...]
    steps: tuple[Value, ...]
    inits: tuple[Value, ...]
    combiners: tuple[str, ...]
    body: Block

    def cuts(self) -> tuple[Cut, ...]:
        return tuple(map(Cut, self.steps))


@op_class
class BufferForall(Forall):
    """An `scf.forall` that has no shared output, and works on memory."""

    mapping: str = holding(Role.REMARK, default="")
    """The names of the attributes that assign its iterations to hardware."""


@op_class
class Unordered(Effect):
    """Runs a nest of loops in order. It is undefined if one `Iteration` writes what another touches."""

    body: Block


@op_class
class Iteration(Effect):
    """Begins an iteration of the innermost `Unordered`."""

    counters: tuple[Value, ...]
