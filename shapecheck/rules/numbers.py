"""The two kinds of integer in a rule: what the compiler knows, and what the program computes."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from shapecheck.rules.conditions import Condition
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.trace import current
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import Size
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import NeedsConcreteRank

if TYPE_CHECKING:
    from shapecheck.rules.values import Tensor

ARITHMETIC: dict[str, Callable[[Term, Term], Term]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "floordiv": operator.floordiv,
    # In this form the lemmas on multiples give its sign, which a proof for any rank needs.
    "ceildiv": lambda dividend, divisor: (dividend + divisor - 1) // divisor,
    "mod": operator.mod,
    "min": t.minimum,
    "max": t.maximum,
}
_DIVISIONS = ("floordiv", "ceildiv", "mod")


@dataclass(frozen=True)
class Input:
    """An operand of a matched op: an argument of the function, or an `arith.constant`."""

    name: str


@dataclass(frozen=True)
class SizeOf:
    tensor: Tensor
    axis: Term


@dataclass(frozen=True)
class Computed:
    operator: str
    left: Index
    right: Index


@dataclass(frozen=True)
class Chosen:
    condition: Term
    then: Index
    otherwise: Index


Origin = Input | SizeOf | Computed | Chosen | None
"""How a program gets an index that is not static."""


def _arithmetic(name: str, reflected: bool = False) -> Callable[[Any, Any], Any]:
    def method(self: _Number, other: Any) -> Any:
        if not isinstance(other, _Number | int):
            return NotImplemented
        return compute(name, other, self) if reflected else compute(name, self, other)

    return method


def _comparison(compare: Callable[[Term, Term], Term]) -> Callable[[Any, Any], Condition]:
    def method(self: _Number, other: Any) -> Condition:
        if hasattr(other, "_vec"):
            return NotImplemented  # type: ignore[no-any-return]
        right = as_number(other)
        if isinstance(self, Index) or isinstance(right, Index):
            return Condition(
                compare(as_index(self)._size.value, as_index(right)._size.value), at_run_time=True
            )
        # Against a number, a bare equation, which the solver can substitute.
        if compare is t.eq and t.TRUE not in (self._size.static, right._size.static):
            return Condition(self._size.identical(right._size))
        return Condition(
            self._size.static & right._size.static & compare(self._size.value, right._size.value)
        )

    return method


class _Number:
    __slots__ = ("_size",)
    _size: Size

    __add__, __radd__ = _arithmetic("+"), _arithmetic("+", reflected=True)
    __sub__, __rsub__ = _arithmetic("-"), _arithmetic("-", reflected=True)
    __mul__, __rmul__ = _arithmetic("*"), _arithmetic("*", reflected=True)
    __floordiv__, __rfloordiv__ = _arithmetic("floordiv"), _arithmetic("floordiv", reflected=True)
    __mod__, __rmod__ = _arithmetic("mod"), _arithmetic("mod", reflected=True)

    __eq__ = _comparison(t.eq)  # type: ignore[assignment]
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def __ne__(self, other: Any) -> Condition:  # type: ignore[override]
        equal = self.__eq__(other)
        return equal if equal is NotImplemented else ~equal

    def __neg__(self) -> Self:
        return self * -1  # type: ignore[no-any-return]

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __repr__(self) -> str:
        number = self._size.value.number if self._size.static is t.TRUE else None
        return f"<{type(self).__name__}>" if number is None else str(number)

    @property
    def is_static(self) -> Condition:
        """Not `?` in a type; an attribute, not an operand, of an op."""
        return Condition(self._size.static)

    @property
    def attribute(self) -> Dim:
        """The number if it is static, else `?`."""
        return Dim(Size(self._size.value, self._size.static))

    @property
    def constant(self) -> Dim:
        """The number if it is static or an `arith.constant`, else `?`."""
        return Dim(Size(self._size.value, self._size.constant))

    def same_value(self, other: Index | Dim | int) -> Condition:
        """Equal constants, or the same SSA value."""
        left, right = as_index(self), as_index(other)
        constants = left._size.constant & right._size.constant
        inputs = left._is_input & right._is_input & t.eq(left._identity, right._identity)
        return Condition((constants | inputs) & t.eq(left._size.value, right._size.value))


class Dim(_Number):
    """A number as the compiler knows it, or `?`: a size in a type, a rank, an axis.

    Arithmetic on `?` gives `?`. It equals another `?`, and is neither less nor more than anything.
    """

    __slots__ = ()

    def __init__(self, size: Size) -> None:
        self._size = size

    def or_else(self, other: Index | Dim | int) -> Index:
        """This number as an attribute, or `other` in place of `?`."""
        return Index(Size.fixed(self._size.value)).merged(self._size.static, other)

    def __index__(self) -> int:
        if self._size.static is t.TRUE and self._size.value.number is not None:
            return self._size.value.number
        if current().is_any_rank:
            raise NeedsConcreteRank("it uses a rank or an axis as a Python number")
        raise Misuse("a size is symbolic, so it cannot be used as a Python number")

    def merged(self, condition: Term, other: Any) -> Dim | Index:
        right = as_number(other)
        if isinstance(right, Index):
            return as_index(self).merged(condition, right)
        return Dim(self._size.merged(condition, right._size))


class Index(_Number):
    """An offset, size, stride, pad or tile: an attribute or an SSA value.

    Arithmetic builds affine ops, and folds where all is static. Comparing gives a run-time condition.
    """

    __slots__ = ("_defined", "_identity", "_is_input", "_origin")

    def __init__(
        self,
        size: Size,
        origin: Origin = None,
        defined: Term = t.TRUE,
        is_input: Term = t.FALSE,
        identity: Term = t.ZERO,
    ) -> None:
        """Two inputs are one SSA value if their identities and their values are both equal."""
        self._size = size
        self._origin = origin
        self._defined = defined
        self._is_input = is_input
        self._identity = identity

    def merged(self, condition: Term, other: Any) -> Index:
        right = as_index(other)
        return Index(
            self._size.merged(condition, right._size),
            Chosen(condition, self, right),
            t.ite(condition, self._defined, right._defined),
            t.ite(condition, self._is_input, right._is_input),
            t.ite(condition, self._identity, right._identity),
        )


DYNAMIC = Dim(Size(t.ZERO, t.FALSE))
"""`?`"""


def fixed(value: Term | int) -> Dim:
    return Dim(Size.fixed(value))


def as_number(value: object) -> Dim | Index:
    if isinstance(value, int) and not isinstance(value, bool):
        return fixed(value)
    if not isinstance(value, Dim | Index):
        hint = "; ? is DYNAMIC" if value is None or isinstance(value, str) else ""
        raise Misuse(f"a number is needed here, not {value!r}{hint}")
    return value


def as_dim(value: object) -> Dim:
    number = as_number(value)
    if isinstance(number, Index):
        raise Misuse("a type or an axis cannot hold a run-time size; use .shape, or .attribute of an index")
    return number


def as_index(value: object) -> Index:
    number = as_number(value)
    if isinstance(number, Index):
        return number
    if number._size.static is not t.TRUE:
        raise Misuse("a size from a type may be ?, which has no value; use .sizes, or .or_else(...)")
    return Index(number._size)


def as_axis(value: object) -> Term:
    """A rank, an axis or a length. None of these may depend on sizes."""
    size = as_dim(value)._size
    is_settled = size.value.number is not None or current().is_any_rank
    if size.static is not t.TRUE or not is_settled:
        raise Misuse("a rank or an axis cannot depend on sizes; split the rule with m.case(...)")
    return size.value


def compute(name: str, one: object, other: object) -> Dim | Index:
    left, right = as_number(one), as_number(other)
    value = ARITHMETIC[name](left._size.value, right._size.value)
    divisor = right._size.value
    if name in _DIVISIONS and divisor is t.ZERO and right._size.static is t.TRUE:
        raise Misuse("this divides by 0")
    can_divide = divisor > 0 if name in _DIVISIONS else t.TRUE
    can_fold = ~t.eq(divisor, 0) if name in ("floordiv", "mod") else can_divide
    size = Size(value, left._size.static & right._size.static & can_fold)
    if isinstance(left, Dim) and isinstance(right, Dim):
        return Dim(size)
    left, right = as_index(left), as_index(right)
    return Index(
        size,
        Computed(name, left, right),
        left._defined & right._defined & (can_divide if name == "ceildiv" else size.static | can_divide),
    )
