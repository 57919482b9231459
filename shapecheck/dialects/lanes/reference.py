"""For replay: the ops into which the vector families expand."""

from __future__ import annotations

from shapecheck.concrete.legality import Complaints, Context, verifies
from shapecheck.concrete.machine import Machine, runs
from shapecheck.dialects.lanes.op import Vscale


@verifies(Vscale)
def verify_vscale(op: Vscale, context: Context) -> Complaints:
    """Its declaration says all."""
    return iter(())


@runs(Vscale)
def vscale(op: Vscale, machine: Machine) -> int:
    return machine.vscale
