"""C for constants and the elementwise ops of arith and math."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

from shapecheck import ir
from shapecheck.c.c_text import BeyondC, bits_in, call, element_format, held, integer
from shapecheck.c.statements import map_elements
from shapecheck.c.writer import CWriter, is_tensor, writes_c
from shapecheck.dialects.arith.op import Constant, Elementwise, Poison
from shapecheck.dialects.arith.signatures import SIGNATURES, conversion
from shapecheck.dialects.elements.c import make_tensor

_NOT_ON_DOUBLES = ("arith.negf", "math.absf", "math.copysign", "math.fma")


def _repeated(out: CWriter, op: ir.Op, element: str) -> None:
    if is_tensor(op.result):
        make_tensor(out, op, "splat", (), element)
    else:
        out.define(op.result, element)


@writes_c(Constant)
def constant(out: CWriter, op: Constant) -> None:
    if isinstance(op.value, int):
        _repeated(out, op, call("number", held(op.value, op.result.element_type)))
        return
    table = out.temporary("elements")
    numbers = ", ".join(integer(held(number, op.result.element_type)) for number in op.value or (0,))
    for line in textwrap.wrap(
        f"static const int64_t {table}[] = {{{numbers}}};", 100, subsequent_indent="    "
    ):
        out.line(line)
    make_tensor(out, op, "dense", (), table)


@writes_c(Poison)
def poison(out: CWriter, op: Poison) -> None:
    _repeated(out, op, "UNSPECIFIED")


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

_ON_DOUBLES = {"arith.remf": "fmod", "math.powf": "pow", "math.roundeven": "rint", "math.rsqrt": "math_rsqrt"}
"""Any other op of the math dialect has its name in C's library too."""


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
    promises = " | ".join(_FLAGS[flag] for flag in flags if flag in _FLAGS) or "PLAIN"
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


@writes_c(Elementwise)
def elementwise(out: CWriter, op: Elementwise) -> None:
    def function(operands: list[str]) -> str:
        source, target = op.operands[-1].element_type, op.result.element_type
        return _operation(op.name, source, target, operands, op.predicate or "", op.flags)

    out.step(op)
    if is_tensor(op.operands[0]):
        map_elements(out, op.result, op.operands, function)
    elif is_tensor(op.result):
        out.define(op.result, call("select_tensor", *map(out.name, op.operands)))
    else:
        out.define(op.result, function([out.name(operand) for operand in op.operands]))
