"""Makes an op from a statement."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from shapecheck import ir
from shapecheck.ir.registry import families, family_of
from shapecheck.mlir.declaration import BY_NAME, Declaration
from shapecheck.mlir.plugins import load_installed
from shapecheck.mlir.reading.declared import build_declared, parse_declared
from shapecheck.mlir.reading.numbers import UnclearLiteral
from shapecheck.mlir.reading.op_parser import Form, parses
from shapecheck.mlir.reading.statement import (
    SEGMENTS,
    Builder,
    NotModelled,
    Rejected,
    Statement,
    builds,
    builds_on_buffers,
)
from shapecheck.mlir.vocabulary import ANY_COUNT, current_name, handle_users, is_discardable, terminates


def custom_form_of(name: str) -> Form | None:
    if form := parses.of(name):
        return form
    declaration = _declaration(name)
    return partial(parse_declared, declaration) if declaration and declaration.format is not None else None


def builder_of(name: str) -> Builder | None:
    if is_terminator(name):
        return _misplaced_terminator
    if builder := builds.of(name):
        return builder
    declaration = _declaration(name)
    return partial(build_declared, declaration) if declaration else None


def _declaration(name: str) -> Declaration | None:
    if name not in BY_NAME:
        load_installed()
    return BY_NAME.get(name)


def is_built_in(name: str) -> bool:
    if builds.of(current_name(name)) or is_terminator(name):
        return True
    declaration = BY_NAME.get(current_name(name))
    return declaration is not None and family_of(declaration.op) in families()


def is_terminator(name: str) -> bool:
    return terminates.of(name) is not None


def _misplaced_terminator(statement: Statement) -> ir.Op:
    if terminates.of(current_name(statement.name)) == ANY_COUNT:
        raise NotModelled("it is in the form from before LLVM 18")
    raise Rejected("it must be the last op of its block")


def build(statement: Statement) -> ir.Op:
    """Raises `NotModelled`. A `Foreign` op still lacks its text."""
    name = current_name(statement.name)
    builder = builder_of(name)
    if builder is None:
        raise NotModelled(f"it applies {name}")
    _check_types(statement)
    builder = _for_buffers(statement, name, builder)
    try:
        if statement.fault:
            raise Rejected(statement.fault)
        op = builder(statement)
        statement.take_regions(0)
    except UnclearLiteral as error:
        raise NotModelled(str(error)) from None
    except Rejected as error:
        op = ir.Malformed(operands=tuple(statement.operands), reason=str(error))
    else:
        _check_attributes(statement)
    spelling = op.spelling or (None if statement.name == op.name else statement.name)
    return replace(op, results=statement.results, location=statement.location, spelling=spelling)


def check_terminator(statement: Statement) -> Statement:
    _check_types(statement)
    _check_attributes(statement)
    statement.name = current_name(statement.name)
    if statement.results or terminates.of(statement.name) not in (len(statement.regions), ANY_COUNT):
        statement.fault = "there is a wrong number of results or regions"
    return statement


def _values(statement: Statement) -> list[ir.Value]:
    arguments = (argument for region in statement.regions for argument in region.arguments)
    return [*statement.operands, *statement.results, *arguments]


def _for_buffers(statement: Statement, name: str, builder: Builder) -> Builder:
    """An op that is modelled only on tensors may well be valid on memrefs."""
    buffer = next((value for value in _values(statement) if isinstance(value.type, ir.MemRefType)), None)
    if buffer is None or is_terminator(name):
        return builder
    form = builds_on_buffers.of(name) or builds_on_buffers.of(name.partition(".")[0])
    if form is None:
        raise NotModelled(f"it works on {buffer.type}")
    return lambda statement: form(statement, builder)


def _check_types(statement: Statement) -> None:
    for value in _values(statement):
        type_ = value.type
        if not is_modelled(type_, statement.name):
            raise NotModelled(f"it works on {type_}", is_about_type=True)
        # To these dialects a vector is one element, or a bundle of indices.
        is_element = isinstance(type_, ir.VectorType) and statement.name.startswith(
            ("linalg.", "affine.apply", "affine.linearize", "affine.delinearize")
        )
        if is_element:
            raise NotModelled(f"it works on {type_}")


def is_modelled(type_: ir.Type, op_name: str | None = None) -> bool:
    """For that op, or else for some."""
    if isinstance(type_, ir.OtherType) and (users := handle_users.of(type_.text.removeprefix("!"))):
        return op_name is None or op_name in users
    # A sparse tensor has other rules: an empty one is zero, for one.
    is_sparse = isinstance(type_, ir.TensorType) and "sparse_tensor" in (type_.encoding or "")
    return not (is_sparse or isinstance(type_, ir.OtherType))


def _check_attributes(statement: Statement) -> None:
    """One that nothing has read may change what the op means."""
    # Generic form that lists an op's properties has set the discardable attributes apart.
    are_set_apart = bool(statement.properties) and not statement.has_implicit_body
    for name in sorted(statement.attributes.keys() - {SEGMENTS}):
        if name in statement.properties or not (are_set_apart or is_discardable(name)):
            raise NotModelled(f"it has the attribute {name}")
