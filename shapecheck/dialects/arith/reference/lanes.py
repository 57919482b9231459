"""The commonest elementwise ops on many elements at once, in NumPy's own types and with the same bits."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from shapecheck.concrete.arrays import np, numpy_function
from shapecheck.concrete.noise import Noise
from shapecheck.concrete.tensors import Array
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.arith.reference.floats import leeway_by_name
from shapecheck.ir import Op, ScalarType

Lanes: TypeAlias = "np.typing.NDArray[Any]"

_TYPES = {f"{kind}{bits}": f"{kind}{bits // 8}" for kind in "if" for bits in (16, 32, 64)}
_TYPES["i8"] = "i1"


def _unsigned(lanes: Lanes) -> Lanes:
    return lanes.view(f"u{lanes.itemsize}")


def _maximum(a: Lanes, b: Lanes) -> Lanes:
    """NumPy's may give either zero."""
    return np.where(a == b, np.where(np.signbit(a), b, a), np.maximum(a, b))


_FUNCTIONS: dict[str, Callable[..., Lanes]] = {
    **dict.fromkeys(("arith.addi", "arith.addf"), numpy_function("add")),
    **dict.fromkeys(("arith.subi", "arith.subf"), numpy_function("subtract")),
    **dict.fromkeys(("arith.muli", "arith.mulf"), numpy_function("multiply")),
    **dict.fromkeys(("arith.extsi", "arith.extf", "arith.trunci"), numpy_function("asarray")),
    "arith.extui": _unsigned,
    "arith.andi": numpy_function("bitwise_and"),
    "arith.ori": numpy_function("bitwise_or"),
    "arith.xori": numpy_function("bitwise_xor"),
    "arith.maxsi": numpy_function("maximum"),
    "arith.minsi": numpy_function("minimum"),
    "arith.maximumf": _maximum,
    "arith.minimumf": lambda a, b: -_maximum(-a, -b),
}
"""The result is then converted to the op's type."""


def has_lanes(op: Op) -> bool:
    return (
        isinstance(op, Elementwise)
        and op.name in _FUNCTIONS
        and not op.flags
        and all(value.element_type.name in _TYPES for value in (*op.operands, op.result))
    )


def compute(op: Op, operands: Sequence[Lanes], noise: Noise | None) -> Lanes:
    """NumPy warns of an overflow unless the caller has told it not to."""
    lanes = _FUNCTIONS[op.name](*operands).astype(_TYPES[op.result.element_type.name])
    return noise.on_lanes(leeway_by_name(op.name), lanes) if noise else lanes


def lanes_of(cells: Array, type: ScalarType) -> Lanes | None:
    """None if a cell is unspecified."""
    if None in cells.ravel().tolist():
        return None
    dtype = np.dtype(_TYPES[type.name])
    return cells.astype(f"u{dtype.itemsize}" if type.is_float else dtype).view(dtype)


def cells_of(lanes: Lanes) -> Array:
    if lanes.dtype.kind == "f":
        lanes = _unsigned(np.where(np.isnan(lanes), lanes.dtype.type(math.nan), lanes))
    return lanes.astype(object)
