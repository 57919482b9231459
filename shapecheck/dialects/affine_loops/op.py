"""Affine loops, branches and accesses."""

from __future__ import annotations

from dataclasses import dataclass

from shapecheck.dialects.parallel.op import Reducing
from shapecheck.ir import AffineMap, Block, Cut, Op, Value
from shapecheck.ir.affine import AffineSet
from shapecheck.ir.program import op_class

YIELD = "affine.yield"

REDUCTIONS = {name: f"arith.{name}" for name in ("addf", "addi", "mulf", "muli", "andi", "ori", "xori")}
REDUCTIONS |= {name: f"arith.{name}" for name in ("maximumf", "minimumf")}
REDUCTIONS |= {name: f"arith.{name}i" for name in ("maxs", "maxu", "mins", "minu")}
NUMBERED_REDUCTIONS = ("addf", "addi")
"""Generic form gives a reduction by a number. The others have changed theirs between releases."""


@dataclass(frozen=True)
class Bounds:
    """Of one or more loops. Each takes the next `groups` results of the map."""

    map: AffineMap
    groups: tuple[int, ...]

    def of_each_loop(self) -> list[AffineMap]:
        results = iter(self.map.results)
        parts = (tuple(next(results) for _ in range(count)) for count in self.groups)
        return [AffineMap(self.map.dims, self.map.symbols, part) for part in parts]


@op_class
class AffineFor(Op):
    """It runs from the largest result of `lower` up to the smallest of `upper`."""

    mnemonic = "affine.for"

    lower: AffineMap
    upper: AffineMap
    step: int
    lower_operands: tuple[Value, ...]
    upper_operands: tuple[Value, ...]
    inits: tuple[Value, ...]
    body: Block

    def cuts(self) -> tuple[Cut, ...]:
        return (Cut(self.step),)


@op_class
class AffineParallel(Reducing):
    mnemonic = "affine.parallel"

    lower: Bounds
    upper: Bounds
    steps: tuple[int, ...]
    lower_operands: tuple[Value, ...]
    upper_operands: tuple[Value, ...]
    combiners: tuple[str, ...]
    body: Block

    def cuts(self) -> tuple[Cut, ...]:
        return tuple(map(Cut, self.steps))


@op_class
class AffineIf(Op):
    mnemonic = "affine.if"

    condition: AffineSet
    operands: tuple[Value, ...]
    then: Block
    otherwise: Block


@op_class
class AffineLoad(Op):
    mnemonic = "affine.load"

    buffer: Value
    map: AffineMap
    operands: tuple[Value, ...]


@op_class
class AffineStore(Op):
    mnemonic = "affine.store"

    value: Value
    buffer: Value
    map: AffineMap
    operands: tuple[Value, ...]
