"""Pieces of C that the ops of several families write."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shapecheck import ir
from shapecheck.c.c_text import BeyondC, bytes_in, call, integer
from shapecheck.c.writer import CWriter, is_tensor


def compute(out: CWriter, op: ir.Op, function: str, *arguments: str | int) -> None:
    out.step(op)
    out.define(op.result, call(function, *arguments))


def require_same_elements(op: ir.Op, source: ir.Value) -> None:
    """MLIR's verifier lets the element type change, though nothing says how it would."""
    if source.element_type != op.result.element_type:
        raise BeyondC(f"it has no meaning from {source.element_type} to {op.result.element_type}")


_AFFINE_OPERATORS = {
    "+": "checked_add",
    "*": "checked_mul",
    "floordiv": "floor_div",
    "ceildiv": "ceil_div",
    "mod": "floor_mod",
}


def map_elements(
    out: CWriter, result: ir.Value, operands: Sequence[ir.Value], function: Callable[[list[str]], str]
) -> None:
    first, *others = (out.name(operand) for operand in operands if is_tensor(operand))
    for other in others:
        out.line(f"expect_shape({other}, {first}->shape);")
    name = out.define(result, call("new_tensor", bytes_in(result.element_type), f"{first}->shape"))
    out.expect_type(result)
    with out.for_each(f"{name}->shape") as i:
        elements = [
            f"get({out.name(each)}, {i}.place)" if is_tensor(each) else out.name(each) for each in operands
        ]
        out.line(f"put({name}, {i}.place, {function(elements)});")


def affine_results(map: ir.AffineMap, operands: Sequence[str]) -> list[str]:
    """The operands and the results are of type `int64_t`."""

    def spell(expr: ir.AffineExpr) -> str:
        if isinstance(expr, int):
            return integer(expr)
        if isinstance(expr, ir.AffineBinary):
            return call(_AFFINE_OPERATORS[expr.operator], spell(expr.left), spell(expr.right))
        return operands[expr.position + (map.dims if isinstance(expr, ir.AffineSymbol) else 0)]

    return [spell(expr) for expr in map.results]
