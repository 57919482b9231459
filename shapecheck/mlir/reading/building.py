"""Makes an op from a statement."""

from __future__ import annotations

from dataclasses import replace

from shapecheck import ir
from shapecheck.mlir.reading import (
    bufferization,
    build_linalg,
    build_scalar,
    build_scf,
    build_tensor,
    index_dialect,
    opaque,
)
from shapecheck.mlir.reading.statement import SEGMENTS, NotModelled, Rejected, Statement
from shapecheck.mlir.vocabulary import CURRENT_NAMES, IN_PARALLEL, TERMINATORS

_BUILDERS = (
    opaque.BUILDERS
    | build_scalar.BUILDERS
    | build_tensor.BUILDERS
    | build_linalg.BUILDERS
    | build_scf.BUILDERS
    | index_dialect.BUILDERS
    | bufferization.BUILDERS
)


def is_known(name: str) -> bool:
    return name in _BUILDERS or name in TERMINATORS


def build(statement: Statement) -> ir.Op:
    """Raises `NotModelled`. A `Foreign` op still lacks its text."""
    name = CURRENT_NAMES.get(statement.name, statement.name)
    if not is_known(name):
        raise NotModelled(f"it applies {name}")
    _check_types(statement)
    try:
        if statement.fault or name in TERMINATORS:
            raise Rejected(statement.fault or "it must be the last op of its block")
        op = _BUILDERS[name](statement)
        statement.take_regions(0)
    except Rejected as error:
        op = ir.Malformed(operands=tuple(statement.operands), reason=str(error))
    else:
        _check_properties(statement)
    spelling = op.spelling or (None if statement.name == op.name else statement.name)
    return replace(op, results=statement.results, location=statement.location, spelling=spelling)


def check_terminator(statement: Statement) -> Statement:
    _check_types(statement)
    _check_properties(statement)
    statement.name = CURRENT_NAMES.get(statement.name, statement.name)
    if statement.results or len(statement.regions) != (statement.name == IN_PARALLEL):
        statement.fault = "there is a wrong number of results or regions"
    return statement


def _check_types(statement: Statement) -> None:
    arguments = (argument for region in statement.regions for argument in region.arguments)
    for value in (*statement.operands, *statement.results, *arguments):
        type_ = value.type
        # A sparse tensor has other rules: an empty one is zero, for one.
        is_sparse = isinstance(type_, ir.TensorType) and "sparse_tensor" in (type_.encoding or "")
        if is_sparse or isinstance(type_, ir.OtherType):
            raise NotModelled(f"it works on {type_}")


def _check_properties(statement: Statement) -> None:
    if unread := statement.properties & statement.attributes.keys() - {SEGMENTS}:
        raise NotModelled(f"it has the attribute {min(unread)}")
