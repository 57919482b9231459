"""The types that MLIR's verifier allows an elementwise op."""

from __future__ import annotations

import itertools
from dataclasses import replace

from shapecheck.concrete.legality import Complaints, Context, are_compatible, expect_count
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.arith.signatures import SIGNATURES
from shapecheck.dialects.opaque.op import Opaque
from shapecheck.ir import I1, ScalarType, TensorType, Type, VectorType
from shapecheck.mlir.floats import WIDTHS


def is_signless(type: ScalarType) -> bool:
    return type.is_integer and type.name.startswith("i")


def _is_float(type: ScalarType) -> bool:
    """Includes the floats that have no arithmetic here."""
    return type.name in WIDTHS


def _width(type: ScalarType) -> int:
    return type.width or WIDTHS[type.name]


def _bits_like(type: Type, llvm: int) -> Type:
    """The type of a comparison or a condition. Older releases leave out the encoding."""
    if not isinstance(type, TensorType):
        return I1
    return replace(type, element=I1, encoding=type.encoding if llvm >= 19 else None)


def _agree(one: Type, other: Type, is_lenient: bool) -> bool:
    """A lenient op lets `?` face a static size."""
    if is_lenient and type(one) is TensorType and type(other) is TensorType:
        return are_compatible(one.shape, other.shape) and replace(one, shape=other.shape) == other
    return one == other


def expect_signature(op: Elementwise | Opaque, context: Context) -> Complaints:
    signature = SIGNATURES[op.name]
    yield from expect_count(op.operands, signature.arity, "operand", op.name)
    operands = op.operands[1:] if op.name == "arith.select" else op.operands
    type, element = operands[0].type, operands[0].element_type
    is_lenient = signature.result == "same" and op.name != "arith.select"
    for one, other in itertools.combinations(operands, 2):
        if not _agree(one.type, other.type, is_lenient):
            yield f"its operands have the types {one.type} and {other.type}"
    if signature.operands == "float" and not _is_float(element):
        yield f"it takes floats, not {element}"
    if signature.operands == "integer" and not (is_signless(element) or element.is_index):
        yield f"it takes signless integers, not {element}"
    if signature.result in ("same", "i1"):
        expected = type if signature.result == "same" else _bits_like(type, context.llvm)
        if op.result.type != expected:
            yield f"its result has the type {op.result.type}, but its operands call for {expected}"
    else:
        yield from _cast(op, context)
    if op.name == "arith.select" and op.operands[0].type not in (I1, _bits_like(type, context.llvm)):
        yield f"a condition of type {op.operands[0].type} cannot choose between values of type {type}"


def _cast(op: Elementwise | Opaque, context: Context) -> Complaints:
    before, after = op.operands[0].type, op.result.type
    if context.llvm >= 19 or isinstance(before, VectorType) or isinstance(after, VectorType):
        keeps_shape = _bits_like(before, context.llvm) == _bits_like(after, context.llvm)
    elif isinstance(before, TensorType) and isinstance(after, TensorType):
        keeps_shape = are_compatible(before.shape, after.shape)
    else:
        keeps_shape = isinstance(before, ScalarType) and isinstance(after, ScalarType)
    name = op.name.removeprefix("arith.")
    if not (keeps_shape and _can_cast(name, op.operands[0].element_type, op.result.element_type)):
        yield f"it cannot cast {before} to {after}"


def _can_cast(name: str, source: ScalarType, target: ScalarType) -> bool:
    if name.startswith("index_cast"):
        return (source.is_index and is_signless(target)) or (is_signless(source) and target.is_index)
    if not all(is_signless(type) or _is_float(type) for type in (source, target)):
        return False
    growth = _width(target) - _width(source)
    if name == "bitcast":
        return growth == 0
    if _is_float(target) != (SIGNATURES[f"arith.{name}"].result == "float"):
        return False
    return growth > 0 if name.startswith("ext") else growth < 0 if name.startswith("trunc") else True
