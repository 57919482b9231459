"""One elementwise op on one element of each operand."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import cast

from msgspec import Struct

from shapecheck.concrete.numbers import (
    Cell,
    as_unsigned,
    bit_width,
    decode_float,
    encode_float,
    wrap,
)
from shapecheck.concrete.stops import CannotRun
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.arith.reference import floats
from shapecheck.dialects.arith.reference.integers import (
    DIVISIONS,
    binary,
    compare,
    require_divisible,
    resize,
    signed,
    unary,
    unsigned,
)
from shapecheck.ir import ScalarType


class Operation(Struct, frozen=True, dict=True):
    spelling: str
    source: ScalarType
    target: ScalarType
    predicate: str = ""
    flags: tuple[str, ...] = ()

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(op: Elementwise) -> Operation:
        source = op.operands[-1].element_type
        return Operation(op.name, source, op.result.element_type, op.predicate or "", op.flags)

    @cached_property
    def name(self) -> str:
        return self.spelling.partition(".")[2]

    @cached_property
    def _opaque_type(self) -> ScalarType | None:
        return next(
            (each for each in (self.source, self.target) if each.width is None and not each.is_index), None
        )

    def __call__(self, *cells: Cell) -> Cell:
        if self.name == "select":
            return None if cells[0] is None else cells[1 if cells[0] else 2]
        if self.name in DIVISIONS:
            require_divisible(self.name, cells[0], cells[1], self.source)
        if None in cells:
            return None
        operands = cast("tuple[int, ...]", cells)
        if self.name == "bitcast":
            return wrap(as_unsigned(operands[0], bit_width(self.source)), self.target)
        if self._opaque_type:
            raise CannotRun(f"{self.spelling} has no arithmetic on {self._opaque_type}")
        result = self._on_floats(operands) if self.source.is_float else self._on_integers(operands)
        if result is None or (self.flags and self._breaks_fast_math(operands, result)):
            return None
        return result

    def _on_floats(self, operands: Sequence[int]) -> Cell:
        if self.target.is_float:
            return floats.compute(self.name, operands, self.source, self.target)
        numbers = [decode_float(bits, self.source) for bits in operands]
        if self.name == "cmpf":
            return floats.compare(self.predicate, *numbers)
        if not math.isfinite(numbers[0]):
            return None
        whole = math.trunc(numbers[0])
        view = unsigned if self.name == "fptoui" else signed
        result = wrap(whole, self.target)
        return result if view(result, self.target) == whole else None

    def _on_integers(self, operands: Sequence[int]) -> Cell:
        a = operands[0]
        if self.name == "cmpi":
            return compare(self.predicate, a, operands[1], self.source)
        if len(operands) == 2:
            return binary(self.name, a, operands[1], self.source, self.flags)
        if self.spelling.startswith("math."):
            return unary(self.name, a, self.source)
        if not self.target.is_float:
            return resize(self.name, a, self.source, self.target, self.flags)
        if "nneg" in self.flags and signed(a, self.source) < 0:
            return None
        view = unsigned if self.name == "uitofp" else signed
        return encode_float(view(a, self.source), self.target)

    def _breaks_fast_math(self, operands: Sequence[int], result: int) -> bool:
        numbers = [decode_float(bits, self.source) for bits in operands if self.source.is_float]
        if self.target.is_float:
            numbers.append(decode_float(result, self.target))
        return any(
            (flag in self.flags or "fast" in self.flags) and any(map(is_excluded, numbers))
            for flag, is_excluded in (("nnan", math.isnan), ("ninf", math.isinf))
        )
