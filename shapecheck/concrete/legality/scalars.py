"""Constants, elementwise ops and affine ops."""

from __future__ import annotations

import itertools
import math
import operator
from dataclasses import replace

from shapecheck.concrete.legality.basics import (
    Check,
    Complaints,
    Context,
    are_compatible,
    expect_count,
)
from shapecheck.concrete.numbers import bit_width
from shapecheck.concrete.wording import counted
from shapecheck.ir import (
    I1,
    Affine,
    Constant,
    Delinearize,
    Elementwise,
    Linearize,
    Mixed,
    Op,
    ScalarType,
    TensorType,
    Type,
)
from shapecheck.ir.arithmetic import SIGNATURES

_PREDICATES = {
    "arith.cmpi": {"eq", "ne"} | {sign + order for sign in "su" for order in ("lt", "le", "gt", "ge")},
    "arith.cmpf": {"true", "false", "ord", "uno"}
    | {nan + order for nan in "ou" for order in ("eq", "ne", "lt", "le", "gt", "ge")},
}


def _is_signless(type: ScalarType) -> bool:
    return type.is_integer and type.name.startswith("i")


def _is_float(type: ScalarType) -> bool:
    """Includes the floats that have no arithmetic here."""
    return type.name.startswith(("f", "bf", "tf"))


def _with_element(type: Type, element: ScalarType) -> Type:
    return TensorType(type.shape, element, type.encoding) if isinstance(type, TensorType) else element


def _agree(one: Type, other: Type, is_lenient: bool) -> bool:
    """A lenient op lets `?` face a static size."""
    if is_lenient and isinstance(one, TensorType) and isinstance(other, TensorType):
        return are_compatible(one.shape, other.shape) and replace(one, shape=other.shape) == other
    return one == other


def constant(op: Constant, context: Context) -> Complaints:
    type = op.result.type
    if isinstance(type, ScalarType) and type.is_integer and not _is_signless(type):
        yield f"its type {type} is not signless"
    if isinstance(type, TensorType):
        sizes = [size for size in type.shape if size is not None]
        if len(sizes) != type.rank:
            yield f"its type {type} is not static"
        if isinstance(op.value, tuple):
            yield from expect_count(op.value, math.prod(sizes), "element", str(type))


def elementwise(op: Elementwise, context: Context) -> Complaints:
    signature = SIGNATURES[op.name]
    yield from expect_count(op.operands, signature.arity, "operand", op.name)
    if op.name in _PREDICATES and op.predicate not in _PREDICATES[op.name]:
        yield f"it has no predicate {op.predicate}"
    operands = op.operands[1:] if op.name == "arith.select" else op.operands
    type, element = operands[0].type, operands[0].element_type
    is_lenient = signature.result == "same" and op.name != "arith.select"
    for one, other in itertools.combinations(operands, 2):
        if not _agree(one.type, other.type, is_lenient):
            yield f"its operands have the types {one.type} and {other.type}"
    if signature.operands == "float" and not _is_float(element):
        yield f"it takes floats, not {element}"
    if signature.operands == "integer" and not (_is_signless(element) or element.is_index):
        yield f"it takes signless integers, not {element}"
    if signature.result in ("same", "i1"):
        expected = type if signature.result == "same" else _with_element(type, I1)
        if op.result.type != expected:
            yield f"its result has the type {op.result.type}, but its operands call for {expected}"
    else:
        yield from _cast(op, context)
    if op.name == "arith.select" and op.operands[0].type not in (I1, _with_element(type, I1)):
        yield f"a condition of type {op.operands[0].type} cannot choose between values of type {type}"


def _cast(op: Elementwise, context: Context) -> Complaints:
    before, after = op.operands[0].type, op.result.type
    if isinstance(before, TensorType) and isinstance(after, TensorType):
        keeps_shape = (operator.eq if context.llvm >= 19 else are_compatible)(before.shape, after.shape)
    else:
        keeps_shape = isinstance(before, ScalarType) and isinstance(after, ScalarType)
    name = op.name.removeprefix("arith.")
    if not (keeps_shape and _can_cast(name, op.operands[0].element_type, op.result.element_type)):
        yield f"it cannot cast {before} to {after}"


def _can_cast(name: str, source: ScalarType, target: ScalarType) -> bool:
    if name.startswith("index_cast"):
        return (source.is_index and _is_signless(target)) or (_is_signless(source) and target.is_index)
    if not all(_is_signless(type) or _is_float(type) for type in (source, target)):
        return False
    growth = bit_width(target) - bit_width(source)
    if name == "bitcast":
        return growth == 0
    if _is_float(target) != (SIGNATURES[f"arith.{name}"].result == "float"):
        return False
    return growth > 0 if name.startswith("ext") else growth < 0 if name.startswith("trunc") else True


def affine(op: Affine, context: Context) -> Complaints:
    yield from expect_count(op.operands, op.map.dims + op.map.symbols, "operand", "its map")
    count = len(op.map.results)
    if count != 1 if op.kind == "apply" else count == 0 and context.llvm >= 20:
        yield f"its map has {counted(count, 'result')}"


def _basis(basis: tuple[Mixed, ...], places: int) -> Complaints:
    if places - len(basis) not in (0, 1):
        yield f"a basis of {counted(len(basis), 'size')} does not suit {counted(places, 'coordinate')}"


def linearize(op: Linearize, context: Context) -> Complaints:
    yield from _basis(op.basis, len(op.indices))


def delinearize(op: Delinearize, context: Context) -> Complaints:
    yield from _basis(op.basis, len(op.results))
    for size in op.basis:
        if isinstance(size, int) and size <= 0:
            yield f"its basis has the size {size}, which is not positive"


CHECKS: dict[type[Op], Check] = {
    Constant: constant,
    Elementwise: elementwise,
    Affine: affine,
    Linearize: linearize,
    Delinearize: delinearize,
}
