"""Prints constants and elementwise ops."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant, Elementwise, Poison
from shapecheck.dialects.arith.signatures import (
    OVERFLOW_FLAGS,
    PREDICATES,
    SIGNATURES,
    UNIT_FLAGS,
)
from shapecheck.mlir.writing import literals
from shapecheck.mlir.writing.forms import (
    UNIT,
    GenericForm,
    Printer,
    prints,
    prints_generic,
    types_of,
)
from shapecheck.mlir.writing.literals import commas


def constant_type(op: Constant) -> ir.ScalarType | ir.TensorType:
    """The type of the value: that of the result, unless the value cannot have it."""
    type_, element = op.result.type, op.result.element_type
    count = None if isinstance(op.value, int) else len(op.value)
    if not isinstance(type_, ir.TensorType):
        return element if count is None else ir.TensorType((count,), element)
    if isinstance(type_, ir.VectorType) and count in (None, math.prod(type_.shape_at(vscale=1))):
        return type_
    if None not in type_.shape and count in (None, math.prod(size or 0 for size in type_.shape)):
        return type_
    return ir.TensorType((1 if count is None else count,), element)


@prints(Constant)
def _print_constant(op: Constant, printer: Printer) -> str | None:
    type_ = constant_type(op)
    return f" {literals.constant(op.value, type_)}" if type_ == op.result.type else None


@prints_generic(Constant)
def _generic_constant(op: Constant, llvm: int) -> GenericForm:
    return GenericForm([], {"value": literals.constant(op.value, constant_type(op))})


@prints_generic(Poison)
def _generic_poison(op: Poison, llvm: int) -> GenericForm:
    return GenericForm([], {"value": "#ub.poison"})


@prints(Elementwise)
def _print_elementwise(op: Elementwise, printer: Printer) -> str | None:
    if not (types := _elementwise_types(op)):
        return None
    unit, overflow, fast_math = _split_flags(op.flags)
    words = [f"{op.predicate}," if op.predicate else "", printer.values(*op.operands), *unit]
    words += [f"overflow<{commas(overflow)}>"] if overflow else []
    words += [f"fastmath<{commas(fast_math)}>"] if fast_math else []
    return f" {' '.join(filter(None, words))} : {types}"


def _split_flags(flags: Iterable[str]) -> tuple[list[str], list[str], list[str]]:
    """The unit flags, the overflow flags and the fast-math flags."""
    unit: list[str] = []
    overflow: list[str] = []
    fast_math: list[str] = []
    for flag in flags:
        (unit if flag in UNIT_FLAGS else overflow if flag in OVERFLOW_FLAGS else fast_math).append(flag)
    return unit, overflow, fast_math


@prints_generic(Elementwise)
def _generic_elementwise(op: Elementwise, llvm: int) -> GenericForm:
    unit, overflow, fast_math = _split_flags(op.flags)
    attributes = {UNIT_FLAGS[flag]: UNIT for flag in unit}
    if overflow:
        attributes["overflowFlags"] = f"#arith.overflow<{commas(overflow)}>"
    if fast_math:
        attributes["fastmath"] = f"#arith.fastmath<{commas(fast_math)}>"
    if op.predicate in PREDICATES.get(op.name, ()):
        attributes["predicate"] = f"{PREDICATES[op.name].index(op.predicate)} : i64"
    return GenericForm([op.operands], attributes)


def _elementwise_types(op: Elementwise) -> str | None:
    signature, types, result = SIGNATURES[op.name], types_of(op.operands), op.result.type
    if len(types) != signature.arity:
        return None
    if op.name == "arith.select":
        if types[1:] != [result, result]:
            return None
        return str(result) if types[0] == ir.I1 else f"{types[0]}, {result}"
    if signature.result not in ("same", "i1"):
        return f"{types[0]} to {result}"
    inferred = types[0]
    if signature.result == "i1":
        if op.predicate not in PREDICATES[op.name]:
            return None
        inferred = replace(inferred, element=ir.I1) if isinstance(inferred, ir.TensorType) else ir.I1
    return str(types[0]) if len(set(types)) == 1 and result == inferred else None


def as_operand(mixed: ir.Mixed, extra: list[ir.Op]) -> ir.Value:
    if isinstance(mixed, ir.Value):
        return mixed
    extra.append(Constant(value=mixed, results=(ir.Value(ir.INDEX, f"c{mixed}"),)))
    return extra[-1].result
