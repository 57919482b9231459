"""Reads fill, copy, transpose and broadcast."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.generic.op import YIELD
from shapecheck.dialects.generic.syntax import parse_operands, tensor_types
from shapecheck.dialects.moves.op import Broadcast, Copy, Fill, Transpose
from shapecheck.dialects.named.operands import all_parallel, body_of, inputs_and_init, is_unsigned, rank_of
from shapecheck.dialects.named.payloads import Payload
from shapecheck.dialects.named.syntax import parse_named
from shapecheck.dialects.opaque.building import block_text
from shapecheck.mlir.reading.op_parser import OpParser, parses
from shapecheck.mlir.reading.statement import NotModelled, Rejected, Statement, builds, scalar, tensor


def _check_moves(statement: Statement, unsigned: bool = False) -> None:
    """The ops that only move elements keep no body, so the one in the text must do just that."""
    tensor(statement.result())
    if statement.has_implicit_body:
        return
    body = statement.body(YIELD)
    if [value.type for value in body.arguments] != [value.element_type for value in statement.operands]:
        raise Rejected("the arguments of its body must have the element types of its operands")
    source, init = body.arguments
    if not body.ops and body.yields == (source,):
        if source.type != init.type:
            raise Rejected(f"its body yields {source.type}, but its destination holds {init.type}")
        return
    payload = Payload(statement, unsigned)
    converts = statement.name in ("linalg.fill", "linalg.copy")
    if not converts or block_text(body, []) != block_text(payload.block(payload.cast(*payload.inputs)), []):
        raise NotModelled("its body is not the usual one")


def _converted(statement: Statement) -> tuple[ir.Value, ir.Value]:
    """The input and the init of a fill or a copy. Custom form can convert from `index`, but not to it."""
    (source,), init = inputs_and_init(statement, 1)
    one, other = source.element_type, init.element_type
    if statement.has_implicit_body and one != other:
        if other.is_index or any(each.name.startswith(("si", "ui")) for each in (one, other)):
            raise Rejected(f"it cannot convert {one} to {other}")
        if {one.name, other.name} == {"f16", "bf16"} and (statement.llvm or 0) >= 23:
            raise NotModelled(f"it converts {one} to {other} by arith.convertf")
    return source, init


parses("linalg.fill", "linalg.copy")(parse_named)


@builds("linalg.fill")
def _fill(statement: Statement) -> ir.Op:
    value, init = _converted(statement)
    if isinstance(value.type, ir.TensorType) and value.type.rank == 0:
        raise NotModelled("its value is a tensor")
    _check_moves(statement)
    return Fill(value=scalar(value), init=init)


@builds("linalg.copy")
def _copy(statement: Statement) -> ir.Op:
    source, init = _converted(statement)
    unsigned = is_unsigned(statement)
    if rank_of(source) == 0 and (rank_of(init) or isinstance(source.type, ir.ScalarType)):
        body = body_of(statement, unsigned, lambda payload: payload.cast(*payload.inputs))
        return all_parallel([source], init, body)
    _check_moves(statement, unsigned)
    return Copy(source=source, init=init, unsigned=unsigned)


@builds("linalg.transpose")
def _transpose(statement: Statement) -> ir.Op:
    source, init = map(tensor, statement.exactly(2))
    _check_moves(statement)
    return Transpose(source=source, init=init, permutation=statement.array("permutation"))


@builds("linalg.broadcast")
def _broadcast(statement: Statement) -> ir.Op:
    source, init = map(tensor, statement.exactly(2))
    _check_moves(statement)
    return Broadcast(source=source, init=init, dimensions=statement.array("dimensions"))


@parses("linalg.transpose", "linalg.broadcast")
def _parse_transpose_or_broadcast(parser: OpParser) -> Sequence[ir.Type]:
    _, inits = parse_operands(parser)
    parser.assigned_integers("permutation" if parser.statement.name == "linalg.transpose" else "dimensions")
    parser.dictionary()
    parser.statement.has_implicit_body = True
    return tensor_types(inits)
