"""For replay: nothing is known of an op that has no model."""

from __future__ import annotations

from typing import NoReturn

from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.concrete.machine import Machine, runs
from shapecheck.concrete.stops import CannotRun
from shapecheck.dialects.arith.reference.typing_rules import expect_signature
from shapecheck.dialects.arith.signatures import SIGNATURES
from shapecheck.dialects.opaque.op import Opaque


@verifies(Opaque)
def verify_opaque(op: Opaque, context: Context) -> Complaints:
    """An elementwise op is opaque on an element type that has no arithmetic here, or with a rounding mode."""
    return expect_signature(op, context) if op.name in SIGNATURES else iter(())


@runs(Opaque)
def opaque(op: Opaque, machine: Machine) -> NoReturn:
    raise CannotRun(f"{op.name} has no model")
