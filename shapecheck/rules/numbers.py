"""The two kinds of integer in a rule: what the compiler knows, and what the program computes."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from shapecheck.rules.conditions import Condition, PerAxis
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.structure import current_structure
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups.grouping import Grouping
from shapecheck.symbolic.tensors import Size
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import NeedsConcreteRank, Vec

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


class Origin:
    """How a program gets an index that is not static."""


@dataclass(frozen=True)
class Input(Origin):
    """An operand of a matched op: an argument of the function, or an `arith.constant`."""

    name: str


@dataclass(frozen=True)
class Computed(Origin):
    operator: str
    left: Index
    right: Index


@dataclass(frozen=True)
class Chosen(Origin):
    condition: Term
    then: Index
    otherwise: Index


@dataclass(frozen=True)
class Combined(Origin):
    """From some of these, at a symbolic rank."""

    operands: Vec[Index]


@dataclass(frozen=True)
class Provenance:
    """Two inputs are one SSA value if their identities and their values are both equal."""

    origin: Origin | None = None
    defined: Term = t.TRUE
    is_input: Term = t.FALSE
    identity: Term = t.ZERO


_NO_PROVENANCE = Provenance()


def _arithmetic(name: str, reflected: bool = False) -> Callable[[Any, Any], Any]:
    def method(self: _Number, other: Any) -> Any:
        if not isinstance(other, _Number | int):
            return NotImplemented
        return compute(name, other, self) if reflected else compute(name, self, other)

    return method


def _comparison(compare: Callable[[Term, Term], Term]) -> Callable[[Any, Any], Condition]:
    def method(self: _Number, other: Any) -> Condition:
        if isinstance(other, PerAxis):
            return NotImplemented  # type: ignore[no-any-return]
        right = as_number(other)
        if isinstance(self, Index) or isinstance(right, Index):
            return Condition(
                compare(size_of(as_index(self)).value, size_of(as_index(right)).value), at_run_time=True
            )
        # Against a number, a bare equation, which the solver can substitute.
        if compare is t.eq and t.TRUE not in (self._size.static, size_of(right).static):
            return Condition(self._size.identical(size_of(right)))
        return Condition(
            self._size.static & size_of(right).static & compare(self._size.value, size_of(right).value)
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
        constants = size_of(left).constant & size_of(right).constant
        inputs = (
            provenance_of(left).is_input
            & provenance_of(right).is_input
            & t.eq(provenance_of(left).identity, provenance_of(right).identity)
        )
        return Condition((constants | inputs) & t.eq(size_of(left).value, size_of(right).value))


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
        if current_structure().is_any_rank:
            raise NeedsConcreteRank("it uses a rank or an axis as a Python number")
        raise Misuse("a size is symbolic, so it cannot be used as a Python number")

    def merged(self, condition: Term, other: Any) -> Dim | Index:
        right = as_number(other)
        if isinstance(right, Index):
            return as_index(self).merged(condition, right)
        return Dim(self._size.merged(condition, size_of(right)))


class OpenInt(Dim):
    """Stands where a concrete rank gives an `int`, and gives a rule no other answer than that would."""

    __slots__ = ()

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return int

    def __hash__(self) -> int:
        return hash(operator.index(self))

    def __repr__(self) -> str:
        return repr(operator.index(self))


class Index(_Number):
    """An offset, size, stride, pad or tile: an attribute or an SSA value.

    Arithmetic builds affine ops, or an attribute where it folds. Comparing gives a run-time condition.
    """

    __slots__ = ("_provenance",)

    def __init__(self, size: Size, provenance: Provenance | None = None) -> None:
        self._size = size
        self._provenance = provenance or _NO_PROVENANCE

    @property
    def folded(self) -> Index:
        """An `arith.constant` as an attribute, and anything else as it is."""
        return Index(Size(self._size.value, self._size.constant), self._provenance)

    def merged(self, condition: Term, other: Any) -> Index:
        right = as_index(other)
        mine, theirs = self._provenance, provenance_of(right)
        provenance = Provenance(
            Chosen(condition, self, right),
            t.ite(condition, mine.defined, theirs.defined),
            t.ite(condition, mine.is_input, theirs.is_input),
            t.ite(condition, mine.identity, theirs.identity),
        )
        return Index(self._size.merged(condition, size_of(right)), provenance)


DYNAMIC = Dim(Size(t.ZERO, t.FALSE))
"""`?`"""


def size_of(number: _Number) -> Size:
    return number._size  # noqa: SLF001


def provenance_of(index: Index) -> Provenance:
    return index._provenance  # noqa: SLF001


def fixed(value: Term | int) -> Dim:
    return Dim(Size.fixed(value))


def as_number(value: object) -> Dim | Index:
    if isinstance(value, (Dim, Index)):
        return value
    if not isinstance(value, int) or isinstance(value, bool):
        hint = "; ? is DYNAMIC" if value is None or isinstance(value, str) else ""
        raise Misuse(f"a number is needed here, not {value!r}{hint}")
    return fixed(value)


def as_dim(value: object) -> Dim:
    number = as_number(value)
    if isinstance(number, Index):
        raise Misuse("a type or an axis cannot hold a run-time size; use .shape, or .attribute of an index")
    return number


def as_index(value: object) -> Index:
    number = as_number(value)
    if isinstance(number, Index):
        return number
    if size_of(number).static is not t.TRUE:
        raise Misuse("a size from a type may be ?, which has no value; use .sizes, or .or_else(...)")
    return Index(size_of(number))


def as_axis(value: object) -> Term:
    """A rank, an axis or a length. None of these may depend on sizes."""
    size = size_of(as_dim(value))
    is_settled = size.value.number is not None or current_structure().is_any_rank
    if size.static is not t.TRUE or not is_settled:
        raise Misuse("a rank or an axis cannot depend on sizes; split the rule with m.case(...)")
    return size.value


def compute(name: str, one: object, other: object) -> Dim | Index:
    left, right = as_number(one), as_number(other)
    value = ARITHMETIC[name](size_of(left).value, size_of(right).value)
    divisor = size_of(right).value
    if name in _DIVISIONS and divisor is t.ZERO and size_of(right).static is t.TRUE:
        raise Misuse("this divides by 0")
    can_divide = divisor > 0 if name in _DIVISIONS else t.TRUE
    can_fold = ~t.eq(divisor, 0) if name in ("floordiv", "mod") else can_divide
    if isinstance(left, Dim) and isinstance(right, Dim):
        return Dim(Size(value, size_of(left).static & size_of(right).static & can_fold))
    left, right = as_index(left), as_index(right)
    size = Size(value, _folds(name, size_of(left), size_of(right)) & can_fold)
    defined = provenance_of(left).defined & provenance_of(right).defined
    defined &= can_divide if name == "ceildiv" else size.static | can_divide
    return Index(size, Provenance(Computed(name, left, right), defined))


def _folds(name: str, left: Size, right: Size) -> Term:
    """Whether the result is an attribute."""
    if not current_structure().folds:
        return left.static & right.static
    both = left.constant & right.constant
    if name == "*":
        return both | t.any_of(each.constant & t.eq(each.value, 0) for each in (left, right))
    return both | (right.constant & t.eq(right.value, 1)) if name == "mod" else both


def product_of(numbers: Vec[Any], groups: Grouping) -> Vec[Any]:
    """What `*` gives over each group, where the groups cannot be listed."""
    sizes = numbers.map(lambda number: size_of(as_number(number)))
    if isinstance(numbers.at(t.AXIS), Dim):
        return groups.collapsed(sizes).map(Dim)
    indices = numbers.map(as_index)
    if current_structure().folds:
        is_zero = groups.any(sizes.map(lambda size: size.constant & t.eq(size.value, 0)))
        folded = groups.collapsed(sizes.map(lambda size: Size(size.value, size.constant)))
        products = folded.zip(is_zero, lambda size, zero: Size(size.value, size.static | zero))
    else:
        products = groups.collapsed(sizes)
    traps = groups.any(indices.map(lambda index: ~provenance_of(index).defined))
    return products.zip(traps, lambda size, does: Index(size, Provenance(Combined(indices), ~does)))
