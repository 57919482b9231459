"""The operands, maps and bodies that linalg's named ops have in common."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shapecheck import ir
from shapecheck.dialects.generic.op import YIELD, Generic
from shapecheck.dialects.named.payloads import Payload
from shapecheck.mlir.reading.statement import NotModelled, Statement, counted, only, tensor


def inputs_and_init(statement: Statement, count: int) -> tuple[list[ir.Value], ir.Value]:
    """The inputs and the one init."""
    inputs, inits = statement.segments(2)
    return counted(inputs, count, "input"), tensor(only(inits, "destination"))


def rank_of(value: ir.Value) -> int:
    return value.type.rank if isinstance(value.type, ir.TensorType) else 0


def identity_map(rank: int) -> ir.AffineMap:
    return ir.AffineMap.projection(rank, range(rank))


def is_unsigned(statement: Statement) -> bool:
    cast = statement.keyword("cast", "#linalg.type_fn", "cast_signed")
    if cast not in ("cast_signed", "cast_unsigned"):
        raise NotModelled(f"it converts by {cast}")
    return cast == "cast_unsigned"


def body_of(statement: Statement, unsigned: bool, compute: Callable[[Payload], ir.Value]) -> ir.Block:
    """The region of generic form, or the one that custom form implies."""
    if not statement.has_implicit_body:
        return statement.body(YIELD)
    payload = Payload(statement, unsigned)
    return payload.block(compute(payload))


def all_parallel(inputs: Sequence[ir.Value], init: ir.Value, body: ir.Block) -> Generic:
    """An input of rank 0 is read at every point."""
    rank = rank_of(init)
    maps = tuple(
        identity_map(rank) if rank_of(value) else ir.AffineMap(rank, 0, ()) for value in (*inputs, init)
    )
    return Generic(inputs=tuple(inputs), inits=(init,), maps=maps, iterators=("parallel",) * rank, body=body)
