"""The signatures of the elementwise ops of the arith and math dialects."""

from __future__ import annotations

from typing import Literal, TypeVar

from msgspec import Struct

from shapecheck.ir.types import ScalarType

_Entry = TypeVar("_Entry")

Family = Literal["integer", "float", "any"]
"""`integer` includes `index`."""


class Signature(Struct, frozen=True):
    arity: int
    operands: Family
    result: Family | Literal["same", "i1"] = "same"
    commutative: bool = False


def _each(dialect: str, names: str, entry: _Entry) -> dict[str, _Entry]:
    return {f"{dialect}.{name}": entry for name in names.split()}


INTEGER_DIVISIONS = ("divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi", "ceildivui")

SIGNATURES: dict[str, Signature] = {
    **_each(
        "arith", "addi muli andi ori xori minsi maxsi minui maxui", Signature(2, "integer", "same", True)
    ),
    **_each("arith", "subi shli shrsi shrui", Signature(2, "integer")),
    **_each("arith", " ".join(INTEGER_DIVISIONS), Signature(2, "integer")),
    **_each("arith", "addf mulf minimumf maximumf minnumf maxnumf", Signature(2, "float", "same", True)),
    **_each("arith", "subf divf remf", Signature(2, "float")),
    **_each("arith", "negf", Signature(1, "float")),
    **_each("arith", "cmpi", Signature(2, "integer", "i1")),
    **_each("arith", "cmpf", Signature(2, "float", "i1")),
    **_each("arith", "select", Signature(3, "any")),
    **_each("arith", "extsi extui trunci index_cast index_castui", Signature(1, "integer", "integer")),
    **_each("arith", "extf truncf", Signature(1, "float", "float")),
    **_each("arith", "sitofp uitofp", Signature(1, "integer", "float")),
    **_each("arith", "fptosi fptoui", Signature(1, "float", "integer")),
    **_each("arith", "bitcast", Signature(1, "any", "any")),
    **_each("math", "absf ceil floor round roundeven trunc sqrt rsqrt cbrt erf erfc", Signature(1, "float")),
    **_each("math", "exp exp2 expm1 log log2 log10 log1p", Signature(1, "float")),
    **_each("math", "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh", Signature(1, "float")),
    **_each("math", "powf atan2 copysign", Signature(2, "float")),
    **_each("math", "fma", Signature(3, "float")),
    **_each("math", "absi ctlz cttz ctpop", Signature(1, "integer")),
}


def conversion(source: ScalarType, target: ScalarType, unsigned: bool = False) -> str | None:
    """The op with which linalg converts between two different element types, if there is one."""
    sign = "ui" if unsigned else "si"
    if (source.is_index and target.is_integer) or (source.is_integer and target.is_index):
        return "arith.index_cast"
    if source.width is None or target.width is None:
        return None
    if source.is_float != target.is_float:
        return f"arith.fpto{sign}" if source.is_float else f"arith.{sign}tofp"
    if source.width == target.width:
        return None
    if source.is_float:
        return "arith.extf" if source.width < target.width else "arith.truncf"
    return f"arith.ext{sign}" if source.width < target.width else "arith.trunci"


OVERFLOW_FLAGS = ("nsw", "nuw")
FAST_MATH_FLAGS = ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")
"""`fast` is all of them."""


SCALAR_OPS = {
    **_each("arith", "mulsi_extended mului_extended", "pair"),
    **_each("arith", "addui_extended", "second result"),
    **_each("math", "ipowi", "same"),
    **_each("math", "fpowi", "second operand"),
    **_each("math", "sincos", "pair"),
    **_each("math", "isnan isinf isfinite isnormal", "i1"),
    **_each("complex", "add sub mul div neg conj exp log sqrt", "same"),
    **_each("complex", "re im abs", "part"),
    **_each("complex", "create", "whole"),
}
"""With the way that custom form gives the types of each."""


PREDICATES = {
    "arith.cmpi": ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"),
    "arith.cmpf": (
        *("false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord"),
        *("ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"),
    ),
}
"""In the order of their numbers in generic form."""

UNIT_FLAGS = {"exact": "isExact", "nneg": "nonNeg"}
"""The keyword of custom form, and the attribute of generic form."""
