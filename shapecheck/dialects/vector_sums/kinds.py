"""The ways to combine two lanes, which `#vector.kind` names."""

from __future__ import annotations

from shapecheck import ir
from shapecheck.mlir.reading.numbers import encode
from shapecheck.mlir.reading.statement import NotModelled, Rejected

INTEGER_KINDS = {
    **{kind: f"arith.{kind}i" for kind in ("add", "mul", "and", "or", "xor")},
    **{kind: f"arith.{kind}" for kind in ("minsi", "maxsi", "minui", "maxui")},
}
FLOAT_EXTREMES = ("minimumf", "maximumf", "minnumf", "maxnumf")
FLOAT_KINDS = {
    **{kind: f"arith.{kind}f" for kind in ("add", "mul")},
    **{kind: f"arith.{kind}" for kind in FLOAT_EXTREMES},
}
OLDER_KINDS = {"minf": "minimumf", "maxf": "maximumf"}
"""Up to LLVM 17."""


def combiner(kind: str, element: ir.ScalarType) -> str:
    """The op of arith."""
    if not (element.width or element.is_index) or element.name[0] in "su":
        raise NotModelled(f"it combines elements of {element}")
    names = FLOAT_KINDS if element.is_float else INTEGER_KINDS
    if kind not in names:
        raise Rejected(f"elements of {element} cannot be combined by {kind}")
    return names[kind]


def start(kind: str, element: ir.ScalarType) -> int:
    """Where there is no accumulator, encoded as a constant is.

    It is the identity, but for `add` on floats: MLIR's lowering starts from 0.0, which turns -0.0 into 0.0.
    """
    width = element.width or 64
    sign = 1 << (width - 1)
    if element.is_float:
        infinity = _infinity(element)
        extremes = {"minimumf": infinity, "maximumf": sign | infinity}
        return {"add": 0, "mul": encode("1.0", element), **extremes}.get(kind, infinity | infinity >> 1)
    number = {"mul": 1, "and": -1, "minui": -1, "minsi": sign - 1, "maxsi": -sign}.get(kind, 0)
    return number & 1 if width == 1 else number


def _infinity(element: ir.ScalarType) -> int:
    """Its exponent is all ones, which those of 1 and 2 are between them."""
    return encode("1.0", element) | encode("2.0", element)
