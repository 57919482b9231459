"""Truth values in a rule, which remember whether a compiler could know them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from shapecheck.rules.misuse import Misuse
from shapecheck.rules.structure import current_structure
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import NeedsConcreteRank


class PerAxis:
    """The base of vectors, to which a single item leaves an operator between the two."""

    __slots__ = ()


def _connective(combine: Callable[[Term, Term], Term]) -> Callable[[Condition, Any], Condition]:
    def method(self: Condition, other: Any) -> Condition:
        if isinstance(other, PerAxis):
            return NotImplemented  # type: ignore[no-any-return]
        right = as_condition(other)
        return Condition(combine(self._term, term_of(right)), self._at_run_time or is_run_time(right))

    return method


class Condition:
    """Combine conditions with `&`, `|` and `~`."""

    __slots__ = ("_at_run_time", "_term")

    def __init__(self, term: Term, at_run_time: bool = False) -> None:
        self._term = term
        self._at_run_time = at_run_time

    __and__ = __rand__ = _connective(Term.__and__)
    __or__ = __ror__ = _connective(Term.__or__)
    __eq__ = _connective(t.eq)  # type: ignore[assignment]
    __ne__ = _connective(lambda left, right: ~t.eq(left, right))  # type: ignore[assignment]

    def __invert__(self) -> Condition:
        return Condition(~self._term, self._at_run_time)

    def __bool__(self) -> bool:
        term = compile_time(self, "Python's if")
        if term is t.TRUE or term is t.FALSE:
            return term is t.TRUE
        if current_structure().is_any_rank:
            raise NeedsConcreteRank("it branches on ranks or axes with Python's if, not with m.case")
        raise Misuse(
            "Python's if, and, or, not, min and max cannot decide a symbolic condition; "
            "use m.require(...), m.case(...), where(...), or &, | and ~"
        )

    def __repr__(self) -> str:
        return "<Condition>"

    def merged(self, condition: Term, other: Any) -> Condition:
        right = as_condition(other)
        return Condition(
            t.ite(condition, self._term, term_of(right)), self._at_run_time or is_run_time(right)
        )


def term_of(condition: Condition) -> Term:
    return condition._term  # noqa: SLF001


def is_run_time(condition: Condition) -> bool:
    return condition._at_run_time  # noqa: SLF001


def as_condition(value: object) -> Condition:
    if isinstance(value, bool):
        return Condition(t.truth(value))
    if not isinstance(value, Condition):
        hint = "; end it with .all(), .any() or .none()" if hasattr(value, "all") else ""
        raise Misuse(f"one condition is needed here, not {value!r}{hint}")
    return value


def compile_time(value: object, reader: str) -> Term:
    """The condition as a term, unless it looks at something that the compiler cannot know."""
    condition = as_condition(value)
    if is_run_time(condition):
        raise Misuse(
            f"{reader} reads a run-time size, which the compiler cannot know; compare types (.shape), "
            "constants (.constant) or operands (.same_value), or state the fact with m.assume"
        )
    return term_of(condition)


def all_of(conditions: Iterable[Condition | bool]) -> Condition:
    """Python's `all`, for symbolic conditions."""
    listed = list(map(as_condition, conditions))
    return Condition(t.all_of(term_of(each) for each in listed), any(is_run_time(each) for each in listed))


def any_of(conditions: Iterable[Condition | bool]) -> Condition:
    """Python's `any`, for symbolic conditions."""
    return ~all_of(~as_condition(each) for each in conditions)
