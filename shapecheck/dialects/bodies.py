"""Running the body of a pad, a generate or a generic at a point."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.concrete.affine import has_constant_divisors
from shapecheck.concrete.machine import Machine
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import CannotRun
from shapecheck.concrete.tensors import ConcreteTensor
from shapecheck.dialects.arith.op import Constant, Elementwise
from shapecheck.dialects.arith.signatures import INTEGER_DIVISIONS
from shapecheck.ir import Block, Op, Value

_ALWAYS_SPECIFIED = ("arith.addi", "arith.subi", "arith.muli")


def run_scalar_body(body: Block, arguments: Sequence[Cell], machine: Machine) -> list[Cell]:
    return [cell for cell in machine.run_block(body, arguments) if not isinstance(cell, ConcreteTensor)]


def ignores_its_point(body: Block) -> bool:
    used = {*body.yields}
    for op in body.walk():
        used.update(op.used_values(), *(block.yields for block in op.blocks()))
    return used.isdisjoint(body.arguments)


def is_always_defined(body: Block) -> bool:
    from shapecheck.dialects.generic.op import LoopIndex

    return all(
        isinstance(op, Constant | LoopIndex)
        or (isinstance(op, Elementwise) and op.name.partition(".")[2] not in INTEGER_DIVISIONS)
        for op in body.ops
    )


def require_defined_everywhere(owner: Op, body: Block, machine: Machine, arguments_are_indices: bool) -> None:
    """For a body with too many points to visit, once `machine` has run it at one of them."""
    from shapecheck.dialects.affine.op import Affine
    from shapecheck.dialects.generic.op import LoopIndex

    varying: set[Value] = set(body.arguments)
    specified: set[Value] = set(body.arguments) if arguments_are_indices else set()
    for op in body.ops:
        operands = [value for value in op.used_values() if value in varying]
        if not (operands or op.blocks() or isinstance(op, LoopIndex)):
            continue
        from_indices = specified.issuperset(operands)
        if isinstance(op, Elementwise):
            divisor = op.operands[-1]
            divides = op.name.partition(".")[2] in INTEGER_DIVISIONS
            is_safe = not divides or (divisor not in varying and machine.values[divisor] not in (0, -1, None))
            from_indices &= op.name in _ALWAYS_SPECIFIED and op.result.element_type.is_index
        elif isinstance(op, Affine):
            is_safe = from_indices and all(map(has_constant_divisors, op.map.results))
        else:
            is_safe = isinstance(op, LoopIndex)
        if not is_safe:
            raise CannotRun(f"{owner.name} has too many points to check {op.name} at each")
        varying.update(op.results)
        if from_indices:
            specified.update(op.results)
