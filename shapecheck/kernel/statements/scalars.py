"""Elementwise and affine ops."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from shapecheck import ir
from shapecheck.ir.arithmetic import SIGNATURES, conversion
from shapecheck.kernel.c_text import BeyondC, bits_in, bytes_in, call, element_format, integer
from shapecheck.kernel.writer import CWriter, Statement, is_tensor

_FLAGS = {flag: flag.upper() for flag in ("nsw", "nuw", "exact", "nneg", "nnan", "ninf")} | {
    "fast": "NNAN | NINF"
}
_OUTCOMES = {
    "eq": "EQUAL",
    "ne": "LESS | GREATER",
    "lt": "LESS",
    "le": "LESS | EQUAL",
    "gt": "GREATER",
    "ge": "GREATER | EQUAL",
}
_INTEGER_PREDICATES = {
    prefix + name: outcomes + more
    for name, outcomes in _OUTCOMES.items()
    for prefix, more in (("", ""), ("s", ""), ("u", " | AS_UNSIGNED"))
}
_FLOAT_PREDICATES = {
    "false": "NEVER",
    "true": "LESS | EQUAL | GREATER | UNORDERED",
    "ord": "LESS | EQUAL | GREATER",
    "uno": "UNORDERED",
    **{f"o{name}": outcomes for name, outcomes in _OUTCOMES.items()},
    **{f"u{name}": f"{outcomes} | UNORDERED" for name, outcomes in _OUTCOMES.items()},
}
_RESIZES = {
    **dict.fromkeys(("arith.extsi", "arith.trunci", "arith.index_cast"), "resize_signed"),
    **dict.fromkeys(("arith.extui", "arith.index_castui"), "resize_unsigned"),
    **dict.fromkeys(("arith.extf", "arith.truncf"), "resize_float"),
}
_NOT_ON_DOUBLES = ("arith.negf", "math.absf", "math.copysign", "math.fma")
_ON_DOUBLES = {"arith.remf": "fmod", "math.powf": "pow", "math.roundeven": "rint", "math.rsqrt": "math_rsqrt"}
"""Any other op of the math dialect has its name in C's library too."""
_AFFINE_OPERATORS = {
    "+": "checked_add",
    "*": "checked_mul",
    "floordiv": "floor_div",
    "ceildiv": "ceil_div",
    "mod": "floor_mod",
}


def _operation(
    name: str,
    source: ir.ScalarType,
    target: ir.ScalarType,
    operands: Sequence[str],
    predicate: str = "",
    flags: Sequence[str] = (),
) -> str:
    function = name.replace(".", "_")
    if name == "arith.select":
        return call(function, *operands)
    if name == "arith.bitcast":
        return operands[0]
    for element in (source, target):
        if element.width != bits_in(element) and not element.is_index:
            raise BeyondC(f"a kernel has no arithmetic on {element}")
    # An index is a mathematical integer, of which the flags promise nothing.
    promises = " | ".join(_FLAGS[flag] for flag in flags if flag in _FLAGS and not source.is_index) or "PLAIN"
    form = element_format(source)
    if name == "arith.cmpi":
        return call(function, _INTEGER_PREDICATES[predicate], *operands)
    if name == "arith.cmpf":
        return call(function, form, promises, _FLOAT_PREDICATES[predicate], *operands)
    if SIGNATURES[name].result != "same":
        return call(_RESIZES.get(name, function), form, element_format(target), promises, *operands)
    if not source.is_float or name in _NOT_ON_DOUBLES:
        return call(function, form, promises, *operands)
    on_doubles = _ON_DOUBLES.get(name, function.removeprefix("math_"))
    return call(
        "float_unary" if len(operands) == 1 else "float_binary", on_doubles, form, promises, *operands
    )


def converted(element: str, source: ir.ScalarType, target: ir.ScalarType, unsigned: bool = False) -> str:
    """As linalg's named ops convert."""
    if source == target:
        return element
    name = conversion(source, target, unsigned)
    if name is None:
        raise BeyondC(f"there is no conversion from {source} to {target}")
    return _operation(name, source, target, [element])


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


def elementwise(out: CWriter, op: ir.Elementwise) -> None:
    def function(operands: list[str]) -> str:
        source, target = op.operands[-1].element_type, op.result.element_type
        return _operation(op.name, source, target, operands, op.predicate or "", op.flags)

    out.step(op)
    if is_tensor(op.result):
        map_elements(out, op.result, op.operands, function)
    else:
        out.define(op.result, function([out.name(operand) for operand in op.operands]))


def affine_results(map: ir.AffineMap, operands: Sequence[str]) -> list[str]:
    """The operands and the results are of type `int64_t`."""

    def spell(expr: ir.AffineExpr) -> str:
        if isinstance(expr, int):
            return integer(expr)
        if isinstance(expr, ir.AffineBinary):
            return call(_AFFINE_OPERATORS[expr.operator], spell(expr.left), spell(expr.right))
        return operands[expr.position + (map.dims if isinstance(expr, ir.AffineSymbol) else 0)]

    return [spell(expr) for expr in map.results]


def affine(out: CWriter, op: ir.Affine) -> None:
    if not op.map.results:
        raise BeyondC("its map has no result")
    out.step(op)
    operands = [out.index(operand) for operand in op.operands]
    results = affine_results(op.map, operands)
    for operand in operands:
        if not any(operand in result for result in results):
            out.line(f"{operand};")
    extreme = "least" if op.kind == "min" else "greatest"
    out.define(
        op.result, call("number", results[0] if op.kind == "apply" else call(extreme, out.listed(results)))
    )


def linearize(out: CWriter, op: ir.Linearize) -> None:
    out.step(op)
    disjoint = "true" if op.disjoint else "false"
    out.define(op.result, call("linearize", out.indices(op.indices), out.indices(op.basis), disjoint))


def delinearize(out: CWriter, op: ir.Delinearize) -> None:
    out.step(op)
    index = out.temporary("index")
    out.longest_list = max(out.longest_list, len(op.results))
    out.line(
        f"list {index} = {call('delinearize', out.index(op.index), out.indices(op.basis), len(op.results))};"
    )
    for position, result in enumerate(op.results):
        out.define(result, f"number({index}.at[{position}])")


STATEMENTS: dict[type[ir.Op], Statement] = {
    ir.Elementwise: elementwise,
    ir.Affine: affine,
    ir.Linearize: linearize,
    ir.Delinearize: delinearize,
}
