"""Equations between elementwise ops that hold on every operand, for ops that are otherwise uninterpreted."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec import structs

from shapecheck.dialects.arith.signatures import conversion
from shapecheck.dialects.arith.symbolic.integers import Arithmetic, signed, unsigned, wrap
from shapecheck.ir import ScalarType
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.terms import Term

_WIDE_BITS = 128
_WIDE = ScalarType(f"i{_WIDE_BITS}")
"""Ops that depend on the number and not on its width are stated on this type, so that widths can differ."""
_SIGNIFICANT_BITS = {"bf16": 8, "f16": 11, "f32": 24, "f64": 53}

Apply = Callable[[Arithmetic, Sequence[Term]], Term]


def equivalent(arithmetic: Arithmetic, operands: Sequence[Term], apply: Apply) -> Term | None:
    """Another term for the result, if there is one. `apply` gives the term of any other op."""
    name, source, target = arithmetic.name.removeprefix("arith."), arithmetic.source, arithmetic.target
    if arithmetic.flags or source.width is None or target.width is None:
        return None
    if name == "bitcast":
        return operands[0] % (1 << source.width) if target.is_float else wrap(operands[0], target)
    if name in ("extf", "truncf"):
        return _converted_once(operands[0], target, apply)
    if name in ("sitofp", "uitofp") and source.width < _WIDE_BITS:
        view = signed if name == "sitofp" else unsigned
        return apply(Arithmetic("arith.sitofp", _WIDE, target), [view(operands[0], source)])
    if name in ("andi", "ori", "xori") and source.width < _WIDE_BITS:
        return apply(structs.replace(arithmetic, source=_WIDE, target=_WIDE), operands)
    return None


def _converted_once(operand: Term, target: ScalarType, apply: Apply) -> Term | None:
    """A conversion that loses nothing may be left out before another."""
    first = operand.data.origin if operand.kind is Kind.CALL else None
    if not isinstance(first, Arithmetic) or not _is_lossless(first):
        return None
    if first.source == target:
        return operand.args[0]
    name = conversion(first.source, target, unsigned=first.name == "arith.uitofp")
    return apply(Arithmetic(name, first.source, target), operand.args) if name else None


def _is_lossless(arithmetic: Arithmetic) -> bool:
    if arithmetic.name in ("arith.sitofp", "arith.uitofp"):
        width = arithmetic.source.width
        return width is not None and width <= _SIGNIFICANT_BITS.get(arithmetic.target.name, 0)
    return arithmetic.name == "arith.extf" and not arithmetic.flags
