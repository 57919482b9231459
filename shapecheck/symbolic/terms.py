"""Terms, built in a normal form.

An integer term is an expanded polynomial over atoms: variables, calls, quotients, minima and
choices. Every identity used here holds for all integers, with no side condition.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache
from math import gcd
from operator import attrgetter
from typing import TypeVar, cast

from shapecheck.symbolic.node import Function, Kind, Node, intern

# Past these, a product keeps its factors whole, so that repeated squaring stays small.
_MAX_EXPANDED_MONOMIALS = 256
_MAX_DEGREE = 16

_by_digest = attrgetter("digest")

_Builder = TypeVar("_Builder", bound=Callable[..., "Term"])


def _remembered(build: _Builder) -> _Builder:
    """The same small terms are built again and again: for each axis, op and structure of a rule."""
    return cast(_Builder, lru_cache(maxsize=16384)(build))


class Term(Node):
    """`==` is identity, as dictionaries need. `eq` builds an equation."""

    __slots__ = ()
    args: tuple[Term, ...]
    specified: Term | None

    @property
    def number(self) -> int | None:
        return self.data if self.kind is Kind.NUMBER else None

    @_remembered
    def __add__(self, other: Term | int) -> Term:
        return linear(((1, self), (1, integer(other))))

    __radd__ = __add__

    @_remembered
    def __sub__(self, other: Term | int) -> Term:
        return linear(((1, self), (-1, integer(other))))

    def __rsub__(self, other: int) -> Term:
        return integer(other) - self

    @_remembered
    def __neg__(self) -> Term:
        return linear(((-1, self),))

    @_remembered
    def __mul__(self, other: Term | int) -> Term:
        return multiply(self, integer(other))

    __rmul__ = __mul__

    def __floordiv__(self, other: Term | int) -> Term:
        return floordiv(self, integer(other))

    def __mod__(self, other: Term | int) -> Term:
        return self - self // other * other

    @_remembered
    def __ge__(self, other: Term | int) -> Term:
        return nonnegative(self - other)

    @_remembered
    def __le__(self, other: Term | int) -> Term:
        return nonnegative(integer(other) - self)

    @_remembered
    def __gt__(self, other: Term | int) -> Term:
        return nonnegative(linear(((1, self), (-1, integer(other))), -1))

    @_remembered
    def __lt__(self, other: Term | int) -> Term:
        return integer(other) > self

    @_remembered
    def __and__(self, other: Term) -> Term:
        return all_of((self, other))

    @_remembered
    def __or__(self, other: Term) -> Term:
        return any_of((self, other))

    @_remembered
    def __invert__(self) -> Term:
        if self.kind is Kind.TRUTH:
            return FALSE if self.data else TRUE
        if self.kind is Kind.NONNEGATIVE:
            return nonnegative(linear(((-1, self.args[0]),), -1))
        return self.args[0] if self.kind is Kind.NOT else make(Kind.NOT, None, (self,), True)

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value in Python")

    def __repr__(self) -> str:
        label = self.data.name if self.kind is Kind.CALL else self.data
        if not self.args:
            return str(label)
        return f"{self.kind.name.lower()}{'' if label is None else [label]}{self.args}"


def make(kind: Kind, data: object, args: tuple[Term, ...], boolean: bool = False) -> Term:
    term: Term = intern(Term, kind, data, args, boolean)
    return term


@lru_cache(maxsize=4096)
def _number(value: int) -> Term:
    return make(Kind.NUMBER, int(value), ())


def integer(value: Term | int) -> Term:
    return value if isinstance(value, Term) else _number(value)


TRUE = make(Kind.TRUTH, True, (), True)
FALSE = make(Kind.TRUTH, False, (), True)
ZERO = make(Kind.NUMBER, 0, ())
ONE = make(Kind.NUMBER, 1, ())


def truth(value: Term | bool) -> Term:
    return value if isinstance(value, Term) else TRUE if value else FALSE


@_remembered
def variable(name: str, boolean: bool = False) -> Term:
    return make(Kind.VARIABLE, name, (), boolean)


UNSPECIFIED = variable("unspecified")
"""An element of `tensor.empty`, or poison. It counts only as a term's own value or a branch of `ite`."""
UNSPECIFIED.specified = FALSE


def specified(element: Term) -> Term:
    return TRUE if element.specified is None else element.specified


def call(function: Function, *args: Term) -> Term:
    if function.inverse and args[0].kind is Kind.CALL and args[0].data.name == function.inverse:
        return args[0].args[0]
    if function.definition is not None and args[0].kind is Kind.CALL and args[0].data.undone_by == function:
        return args[0].args[0]
    if function.meaning and all(arg.kind is Kind.NUMBER for arg in args):
        folded: Term | None = function.meaning(*args)
        if folded is not None:
            return folded
    if function.commutative:
        args = tuple(sorted(args, key=_by_digest))
    return make(Kind.CALL, function, args, function.boolean)


def monomials(term: Term) -> tuple[Iterable[tuple[int, Term]], int]:
    """The coefficient of each monomial, and the constant."""
    if term.kind is Kind.NUMBER:
        return (), term.data
    if term.kind is Kind.SUM:
        return zip(term.data[0], term.args), term.data[1]
    return ((1, term),), 0


def factors(monomial: Term) -> tuple[Term, ...]:
    return monomial.args if monomial.kind is Kind.PRODUCT else (monomial,)


def monomial_of(atoms: Iterable[Term]) -> Term:
    ordered = tuple(sorted(atoms, key=_by_digest))
    if len(ordered) < 2:
        return ordered[0] if ordered else ONE
    return make(Kind.PRODUCT, None, ordered)


def linear(scaled: Iterable[tuple[int, Term]], constant: int = 0) -> Term:
    """The sum of each term times its coefficient."""
    weights: dict[Term, int] = {}
    for scale, term in scaled:
        if term.kind is Kind.NUMBER:
            constant += scale * term.data
        elif term.kind is Kind.SUM:
            constant += scale * term.data[1]
            for coefficient, monomial in zip(term.data[0], term.args):
                weights[monomial] = weights.get(monomial, 0) + scale * coefficient
        else:
            weights[term] = weights.get(term, 0) + scale
    kept = sorted([monomial for monomial, weight in weights.items() if weight], key=_by_digest)
    if not kept:
        return _number(constant)
    coefficients = tuple([weights[monomial] for monomial in kept])
    if coefficients == (1,) and not constant:
        return kept[0]
    return make(Kind.SUM, (coefficients, constant), tuple(kept))


def total(terms: Iterable[Term]) -> Term:
    return linear([(1, term) for term in terms])


@_remembered
def multiply(left: Term, right: Term) -> Term:
    if left.kind is Kind.NUMBER:
        return linear(((left.data, right),))
    if right.kind is Kind.NUMBER:
        return linear(((right.data, left),))
    lefts, rights = _expanded(left), _expanded(right)
    degree = sum(max(len(atoms) for _, atoms in side) for side in (lefts, rights))
    if len(lefts) * len(rights) > _MAX_EXPANDED_MONOMIALS or degree > _MAX_DEGREE:
        return monomial_of((group(left), group(right)))
    return linear([(a * b, monomial_of(xs + ys)) for a, xs in lefts for b, ys in rights])


def _expanded(term: Term) -> list[tuple[int, tuple[Term, ...]]]:
    parts, constant = monomials(term)
    return [(weight, factors(monomial)) for weight, monomial in parts] + [(constant, ())] * bool(constant)


def group(term: Term) -> Term:
    """The same value as one atom."""
    return make(Kind.GROUP, None, (term,)) if term.kind in (Kind.SUM, Kind.PRODUCT) else term


def product(terms: Iterable[Term]) -> Term:
    result = ONE
    for term in terms:
        result = multiply(result, term)
    return result


@_remembered
def floordiv(dividend: Term, divisor: Term) -> Term:
    """Rounds down, whatever the signs. To be total, it is 0 where the divisor is."""
    by = divisor.number
    if by == 0 or dividend is ZERO:
        return ZERO
    if by is None:
        return make(Kind.DIV, None, (dividend, divisor))
    if by < 0:
        return floordiv(-dividend, -divisor)
    found, constant = monomials(dividend)
    parts = list(found)
    whole = linear([(weight // by, part) for weight, part in parts if weight % by == 0], constant // by)
    rest = [(weight, part) for weight, part in parts if weight % by]
    if not rest:
        return whole
    common = gcd(by, *[weight for weight, _ in rest])
    reduced = linear([(weight // common, part) for weight, part in rest], constant % by // common)
    return whole + make(Kind.DIV, None, (reduced, _number(by // common)))


def ceildiv(dividend: Term, divisor: Term) -> Term:
    """For a positive divisor."""
    return (dividend - 1) // divisor + 1


@_remembered
def minimum(left: Term, right: Term) -> Term:
    difference = (left - right).number
    if difference is not None:
        return left if difference <= 0 else right
    return make(Kind.MIN, None, tuple(sorted((left, right), key=_by_digest)))


def maximum(left: Term, right: Term) -> Term:
    return -minimum(-left, -right)


def ite(condition: Term, then: Term, otherwise: Term) -> Term:
    if condition is TRUE or then is otherwise:
        return then
    if condition is FALSE:
        return otherwise
    if condition.kind is Kind.NOT:
        return ite(~condition, otherwise, then)
    if then.boolean:
        if then is TRUE or otherwise is TRUE:
            return condition | otherwise if then is TRUE else ~condition | then
        return (condition & then) | (~condition & otherwise)
    if then.kind is Kind.ITE and then.args[0] is condition:
        return ite(condition, then.args[1], otherwise)
    if otherwise.kind is Kind.ITE and otherwise.args[0] is condition:
        return ite(condition, then, otherwise.args[2])
    if otherwise is UNSPECIFIED and then.specified is condition:
        return then
    term = make(Kind.ITE, None, (condition, then, otherwise))
    if term.specified is None and not (then.specified is None and otherwise.specified is None):
        term.specified = ite(condition, specified(then), specified(otherwise))
    return term


def nonnegative(term: Term) -> Term:
    if term.kind is Kind.NUMBER:
        return TRUE if term.data >= 0 else FALSE
    if term.kind is Kind.SUM and (common := gcd(*term.data[0])) > 1:
        term = term // common
    return make(Kind.NONNEGATIVE, None, (term,), True)


@_remembered
def eq(left: Term, right: Term | int) -> Term:
    if left is right:
        return TRUE
    if left.boolean:
        assert isinstance(right, Term)
        return ite(left, right, ~right)
    if left.kind is Kind.ITE and all(side.kind is Kind.NUMBER for side in (*left.args[1:], integer(right))):
        return ite(left.args[0], eq(left.args[1], right), eq(left.args[2], right))
    term = left - right
    if term.kind is Kind.NUMBER:
        return truth(term.data == 0)
    if term.kind is Kind.SUM:
        coefficients, constant = term.data
        common = gcd(*coefficients) * (1 if coefficients[0] > 0 else -1)
        if constant % common:
            return FALSE
        if common != 1:
            term = linear(zip([weight // common for weight in coefficients], term.args), constant // common)
    return make(Kind.ZERO, None, (term,), True)


# Flattening wide junctions at each link of a long chain would take quadratic time.
_MAX_FLATTENED = 64


def _junction(kind: Kind, neutral: Term, absorbing: Term, terms: Iterable[Term]) -> Term:
    members: dict[Term, None] = {}
    for term in terms:
        if term is absorbing:
            return absorbing
        if term.kind is kind and len(term.args) <= _MAX_FLATTENED:
            members.update(dict.fromkeys(term.args))
        elif term is not neutral:
            members[term] = None
    if len(members) < 2:
        return next(iter(members), neutral)
    for member in members:
        if member.kind is Kind.NOT and member.args[0] in members:
            return absorbing
    return make(kind, None, tuple(sorted(members, key=_by_digest)), True)


def all_of(terms: Iterable[Term]) -> Term:
    return _junction(Kind.AND, TRUE, FALSE, terms)


def any_of(terms: Iterable[Term]) -> Term:
    return _junction(Kind.OR, FALSE, TRUE, terms)


@_remembered
def implies(premise: Term, conclusion: Term) -> Term:
    return TRUE if conclusion is TRUE or premise is conclusion else ~premise | conclusion


@_remembered
def within(position: Term, size: Term | int) -> Term:
    return (position >= 0) & (position < size)


AXIS = variable("axis")
"""What `forall` and `vector` bind. A nested binder hides it, so it never refers to an outer one."""

OTHER_AXIS = variable("other axis")
"""A `forall` binds this too, to every integer, so that it can speak of pairs of axes."""


def forall(length: Term, body: Term) -> Term:
    """That `body` holds for each AXIS from 0 up to `length`."""
    return TRUE if body is TRUE else make(Kind.FORALL, None, (length, body), True)


def vector(length: Term, body: Term) -> Term:
    """An index of symbolic rank, as the one argument of a call."""
    return make(Kind.VECTOR, None, (length, body))
