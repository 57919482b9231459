"""One op on one element of each operand. What is not exact here is an uninterpreted function."""

from __future__ import annotations

from functools import cache, partial

from msgspec import structs

from shapecheck import ir
from shapecheck.core.op_site import Site
from shapecheck.dialects.arith.signatures import SIGNATURES, conversion
from shapecheck.dialects.arith.symbolic.finite import on_finite_operands
from shapecheck.dialects.arith.symbolic.folding import fold
from shapecheck.dialects.arith.symbolic.identities import equivalent
from shapecheck.dialects.arith.symbolic.integers import Arithmetic, exactly, is_shift_amount, signed, wrap
from shapecheck.dialects.arith.symbolic.monoids import monoid_of
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.tensors import encoding_bounds, if_specified, where_specified
from shapecheck.symbolic.terms import Term

_POISONING_FLAGS = frozenset({"nsw", "nuw", "exact", "nneg", "nnan", "ninf"})
"""These only narrow where a result is specified. Other flags make it another function."""

_NEUTRAL_INTEGERS = {
    "andi": -1,
    **dict.fromkeys(("addi", "subi", "ori", "xori", "shli", "shrsi", "shrui"), 0),
    **dict.fromkeys(("muli", "divsi", "divui", "floordivsi", "ceildivsi", "ceildivui"), 1),
}

_FLOAT_ONES = {"f16": 0x3C00, "bf16": 0x3F80, "f32": 0x3F800000, "f64": 0x3FF << 52}


def compute(arithmetic: Arithmetic, operands: list[Term]) -> Term:
    if arithmetic.name == "arith.select":
        return if_specified(operands[:1], t.ite(t.eq(operands[0], 1), *operands[1:]))
    if arithmetic.name == "arith.cmpf" and arithmetic.predicate[1:] in ("gt", "ge"):
        flipped = structs.replace(arithmetic, predicate=arithmetic.predicate.replace("g", "l"))
        return compute(flipped, operands[::-1])
    if arithmetic.source.is_index:
        # An index has no signed overflow here, so a promise against it always holds.
        arithmetic = structs.replace(
            arithmetic, flags=tuple(flag for flag in arithmetic.flags if flag != "nsw")
        )
    given, operands = operands, list(map(where_specified, operands))
    exact = exactly(arithmetic, operands)
    is_specified = exact.is_specified if exact else _is_specified(arithmetic, operands)
    value = _folded(arithmetic, operands)
    is_plain = (
        len(operands) == 1 or arithmetic.target.width == 1 or (arithmetic.target.is_index and value is None)
    )
    if exact and is_plain:
        value = exact.value
    if value is None:
        function = _function(arithmetic)
        # A sum is taken apart into its terms, so each term keeps its own condition for being specified.
        value = t.call(function, *(given if function.monoid or function.fuses else operands))
    return if_specified(given, value, is_specified)


def _label(arithmetic: Arithmetic) -> str:
    parts = (arithmetic.name, arithmetic.predicate, arithmetic.source, arithmetic.target, *arithmetic.flags)
    return ".".join(str(part) for part in parts if part)


@cache
def _function(arithmetic: Arithmetic) -> Function:
    """Integer payloads are calls too, so that equal operands show equal results without arithmetic."""
    plain = structs.replace(arithmetic, flags=tuple(sorted(set(arithmetic.flags) - _POISONING_FLAGS)))

    def meaning(*operands: Term) -> Term | None:
        exact = exactly(plain, list(operands))
        if exact is not None:
            return None if exact.value.nonlinear else wrap(exact.value, plain.target)
        numbers = _numbers(plain, operands)
        if numbers is None:
            return equivalent(plain, operands, lambda other, terms: t.call(_function(other), *terms))
        return None if _gives_either_zero(plain, numbers) else example(*operands)

    def example(*operands: Term) -> Term | None:
        numbers = _numbers(plain, operands)
        return None if numbers is None else t.integer(fold(structs.replace(plain, flags=()), numbers) or 0)

    is_symmetric = plain.name == "arith.cmpf" and plain.predicate[1:] not in ("lt", "le")
    commutative = (SIGNATURES[plain.name].commutative or is_symmetric) and _has_arithmetic(plain)
    is_fma = plain.name == "math.fma"
    add, multiply = (structs.replace(plain, name=name) for name in ("arith.addf", "arith.mulf"))
    return Function(
        _label(plain),
        commutative=commutative,
        bounds=encoding_bounds(plain.target),
        meaning=meaning,
        example=example,
        origin=plain,
        fact=partial(on_finite_operands, plain),
        monoid=monoid_of(plain.name.removeprefix("arith."), plain.target),
        fuses=(_function(add), _function(multiply)) if is_fma else None,
    )


def _gives_either_zero(arithmetic: Arithmetic, numbers: list[int]) -> bool:
    """Of +0 and -0 these ops may give either, so a proof must not count on one."""
    is_extreme = arithmetic.name in ("arith.minnumf", "arith.maxnumf")
    return is_extreme and set(numbers) == {0, 1 << (arithmetic.source.width or 1) - 1}


def _has_arithmetic(arithmetic: Arithmetic) -> bool:
    return all(type.is_index or type.width for type in (arithmetic.source, arithmetic.target))


def _numbers(arithmetic: Arithmetic, operands: tuple[Term, ...]) -> list[int] | None:
    """The operands, if all are constants of their type."""
    bounds = encoding_bounds(arithmetic.source)
    numbers = [operand.data for operand in operands if operand.kind is Kind.NUMBER]
    fit = all(bounds[0] <= number <= bounds[1] for number in numbers) if bounds else True
    return numbers if fit and len(numbers) == len(operands) and _has_arithmetic(arithmetic) else None


def _is_specified(arithmetic: Arithmetic, operands: list[Term]) -> Term:
    """Each promise is a condition of its own, so that after may keep some and drop others."""
    name, type = arithmetic.name, arithmetic.source
    flags = {*arithmetic.flags, *(("nnan", "ninf") if "fast" in arithmetic.flags else ())} & _POISONING_FLAGS
    stricter = [structs.replace(arithmetic, flags=(flag,)) for flag in sorted(flags - {"nneg"})]
    if name.startswith("arith.fpto"):
        stricter.append(arithmetic)
    conditions = [_gives_a_result(strict, operands) for strict in stricter]
    if name.startswith("arith.sh"):
        conditions.append(is_shift_amount(operands[1], type))
    if "nneg" in flags:
        conditions.append(signed(operands[0], type) >= 0)
    return t.all_of(conditions)


def _gives_a_result(strict: Arithmetic, operands: list[Term]) -> Term:
    def meaning(*terms: Term) -> Term | None:
        numbers = _numbers(strict, terms)
        return None if numbers is None else t.truth(fold(strict, numbers) is not None)

    commutative = SIGNATURES[strict.name].commutative
    return t.call(Function(f"{_label(strict)}.specified", True, commutative, meaning=meaning), *operands)


def _folded(arithmetic: Arithmetic, operands: list[Term]) -> Term | None:
    """The identities that hold for every float, and the integer ones that compilers fold."""
    name, type = arithmetic.name.removeprefix("arith."), arithmetic.source
    first, last = operands[0], operands[-1]
    if name == "negf" and first.kind is Kind.CALL and first.data.name == _label(arithmetic):
        return first.args[0]
    if first is last and name == "xori":
        return t.ZERO
    if first is last and name in ("andi", "ori", "minimumf", "maximumf", "minnumf", "maxnumf"):
        return first
    one, negative_zero = _FLOAT_ONES.get(type.name), 1 << (type.width or 1) - 1
    neutrals = {**_NEUTRAL_INTEGERS, "addf": negative_zero, "subf": 0, "mulf": one, "divf": one}
    neutral = neutrals.get(name) if _has_arithmetic(arithmetic) else None
    if neutral is not None and last.number == neutral:
        return first
    commutes = SIGNATURES[arithmetic.name].commutative
    return last if neutral is not None and first.number == neutral and commutes else None


def convert(
    site: Site, source: ir.ScalarType, target: ir.ScalarType, unsigned: bool = False
) -> Arithmetic | None:
    """How linalg turns one element type into another. None if they are the same."""
    if source == target:
        return None
    if not _has_arithmetic(Arithmetic("", source, target)):
        raise site.not_modelled(f"it converts {source} to {target}")
    name = conversion(source, target, unsigned)
    site.require(name is not None, "one element type converts to the other")
    return Arithmetic(name or "", source, target)
