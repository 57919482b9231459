"""What holds of float arithmetic on the inputs that a user has promised to be finite."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck.dialects.arith.symbolic.integers import Arithmetic
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind, postorder
from shapecheck.symbolic.terms import Term

_KEEP_FINITE = ("arith.extf", "arith.negf", "math.absf")
_ON_EQUAL_OPERANDS = {"eq": 1, "le": 1, "lt": 0, "ne": 0}
_LARGEST = {"f16": 0x7BFF, "bf16": 0x7F7F, "f32": 0x7F7FFFFF, "f64": (0x7FF << 52) - 1}


def _is_passed_on(term: Term) -> bool:
    return term.kind is Kind.ITE or (term.kind is Kind.CALL and term.data.name.startswith(_KEEP_FINITE))


def _where_finite(element: Term) -> Term:
    """A condition under which the element is a finite input, perhaps widened or with another sign."""
    found: dict[Term, Term] = {}

    def of(term: Term) -> Term:
        return found.get(term, t.truth(term.kind is Kind.CALL and term.data.is_finite))

    for node in postorder([element], lambda term: not _is_passed_on(term)):
        found[node] = (
            t.ite(node.args[0], *map(of, node.args[1:])) if node.kind is Kind.ITE else of(node.args[0])
        )
    return of(element)


def on_finite_operands(arithmetic: Arithmetic, call: Term) -> Term:
    """True of a call of this op. It says nothing unless some operand is known to be finite."""
    if not arithmetic.source.is_float or arithmetic.flags or len(call.args) != 2:
        return t.TRUE
    finite = [_where_finite(operand) for operand in call.args]
    return t.TRUE if t.any_of(finite) is t.FALSE else t.all_of(_facts(arithmetic, call, finite))


def _facts(arithmetic: Arithmetic, call: Term, finite: list[Term]) -> Iterator[Term]:
    name, type = arithmetic.name.removeprefix("arith."), arithmetic.source
    assert type.width
    sign, largest, are_equal = 1 << (type.width - 1), _LARGEST[type.name], t.eq(*call.args)
    if name == "subf":
        yield t.implies(finite[0] & are_equal, t.eq(call, 0))
    if name == "cmpf" and arithmetic.predicate in ("ord", "uno"):
        yield t.implies(t.all_of(finite), t.eq(call, int(arithmetic.predicate == "ord")))
    if name == "cmpf" and arithmetic.predicate[1:] in _ON_EQUAL_OPERANDS:
        yield t.implies(finite[0] & are_equal, t.eq(call, _ON_EQUAL_OPERANDS[arithmetic.predicate[1:]]))
    for is_finite, own, other in zip(finite, call.args, call.args[::-1]):
        if name == "mulf":
            is_zero = t.eq(other, 0) | t.eq(other, sign)
            yield t.implies(
                is_finite & is_zero,
                t.eq(call, t.ite(t.eq(own >= sign, other >= sign), t.ZERO, t.integer(sign))),
            )
        if name.startswith(("min", "max")):
            # The largest finite number, or infinity, of the sign that loses.
            is_extreme = t.within(other - largest - sign * name.startswith("max"), 2)
            yield t.implies(is_finite & is_extreme, t.eq(call, own))
