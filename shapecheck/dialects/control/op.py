"""Branches and loops."""

from __future__ import annotations

from shapecheck.ir import Block, Cut, Mixed, Op, Value
from shapecheck.mlir.declaration import (
    ANY,
    INDEX,
    SCALAR,
    TENSOR,
    declare,
    mixed,
    operand,
    region,
    several,
    variadic,
)

IN_PARALLEL = "scf.forall.in_parallel"


@declare("scf.if", None, several(ANY))
class If(Op):
    condition: Value = operand(SCALAR)
    then: Block = region("scf.yield")
    otherwise: Block = region("scf.yield")


@declare("scf.for", None, several(ANY))
class For(Op):
    """The arguments of `body` are the induction variable, an `index`, and the carried values."""

    lower: Value = operand(INDEX)
    upper: Value = operand(INDEX)
    step: Value = operand(INDEX)
    inits: tuple[Value, ...] = variadic(ANY)
    body: Block = region("scf.yield")

    def cuts(self) -> tuple[Cut, ...]:
        return (Cut(self.step),)


@declare("scf.forall", None, several(TENSOR), older=("scf.foreach_thread", 17))
class Forall(Op):
    """The arguments of `body` are the induction variables and the shared outputs. It yields nothing."""

    lowers: tuple[Mixed, ...] = mixed("staticLowerBound")
    uppers: tuple[Mixed, ...] = mixed("staticUpperBound")
    steps: tuple[Mixed, ...] = mixed("staticStep")
    inits: tuple[Value, ...] = variadic(TENSOR)
    body: Block = region(IN_PARALLEL)

    def cuts(self) -> tuple[Cut, ...]:
        return tuple(map(Cut, self.steps))
