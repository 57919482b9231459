"""The SSA values that a rule holds. The result of an op also gives that op's operands and attributes."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import overload

from shapecheck import ir
from shapecheck.rules.conditions import Condition, term_of
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim, Index, Origin, Provenance, fixed
from shapecheck.rules.vectors import Vector
from shapecheck.symbolic import tensors as symbolic
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


class Scalar:
    """An element: a padding value, or what a fill writes."""

    def __init__(
        self, name: str, meaning: symbolic.Scalar, is_constant: Term = t.FALSE, identity: Term | None = None
    ) -> None:
        """Two inputs are one SSA value if their identities and their values are both equal."""
        self._name = name
        self._meaning = meaning
        self._is_constant = is_constant
        self._identity = identity

    @property
    def is_constant(self) -> Condition:
        return Condition(self._is_constant)

    def same_value(self, other: Scalar) -> Condition:
        """Equal constants, or the same SSA value."""
        if as_scalar(other) is self or meaning_of(other).type != self._meaning.type:
            return Condition(t.truth(other is self))
        known = self._is_constant & term_of(other.is_constant)
        if self._identity is not None and (identity := identity_of(other)) is not None:
            known |= ~self._is_constant & ~term_of(other.is_constant) & t.eq(self._identity, identity)
        return Condition(known & t.eq(self._meaning.value, meaning_of(other).value))

    def __eq__(self, other: object) -> bool:
        raise Misuse("the compiler cannot compare the values of scalars; use .same_value(...), or `is None`")

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<Scalar {self._name}>"


@dataclass
class _Slot:
    meaning: symbolic.SymbolicTensor | None = None
    define: Callable[[symbolic.Sizes | None], None] | None = None
    """An input gets its sizes from the first op that is matched on it, or else freely."""


class Tensor:
    def __init__(self, name: str, element: ir.ScalarType | None = None) -> None:
        self._name = name
        self._element = element
        self._slot = _Slot()

    @property
    def _meaning(self) -> symbolic.SymbolicTensor:
        if self._slot.meaning is None and self._slot.define is not None:
            self._slot.define(None)
        assert self._slot.meaning is not None
        return self._slot.meaning

    @property
    def rank(self) -> Dim:
        return fixed(self._meaning.rank)

    @property
    def element(self) -> str:
        return (self._element or self._meaning.element).name

    @property
    def shape(self) -> Vector:
        """The sizes as the type shows them. This is what a guard may read."""
        return Vector(self._meaning.sizes.map(Dim))

    @property
    def sizes(self) -> Vector:
        """The real sizes: an attribute where the type is static, else a `tensor.dim`."""
        sizes = self._meaning.sizes
        return Vector(Vec(sizes.length, lambda axis: Index(sizes.at(axis), Provenance(SizeOf(self, axis)))))

    def has_type_of(self, other: Tensor) -> Condition:
        """As in C++, where one `?` equals another."""
        return Condition(self._meaning.type.identical(meaning_of(as_tensor(other)).type))

    def __eq__(self, other: object) -> bool:
        raise Misuse("tensors have no ==; use .has_type_of(...), or match one tensor as both operands")

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<Tensor {self._name}>"


@dataclass(frozen=True)
class SizeOf(Origin):
    tensor: Tensor
    axis: Term


class Unary(Tensor):
    """The result of a cast, or of any other op with a source."""

    source: Tensor


@overload
def meaning_of(value: Tensor) -> symbolic.SymbolicTensor: ...
@overload
def meaning_of(value: Scalar) -> symbolic.Scalar: ...
def meaning_of(value: Tensor | Scalar) -> symbolic.Value:
    return value._meaning  # noqa: SLF001


def rank_of(tensor: Tensor) -> Term:
    return meaning_of(tensor).rank


def element_of(tensor: Tensor) -> ir.ScalarType:
    """Without giving an open input its rank."""
    return ir.ScalarType(tensor.element)


def name_of(value: Tensor | Scalar) -> str:
    return value._name  # noqa: SLF001


def identity_of(scalar: Scalar) -> Term | None:
    return scalar._identity  # noqa: SLF001


def _slot_of(tensor: Tensor) -> _Slot:
    return as_tensor(tensor)._slot  # noqa: SLF001


def settle(tensor: Tensor, meaning: symbolic.SymbolicTensor) -> None:
    _slot_of(tensor).meaning = meaning


def leave_open(tensor: Tensor, define: Callable[[symbolic.Sizes | None], None]) -> None:
    _slot_of(tensor).define = define


def is_open(tensor: Tensor) -> bool:
    """Whether it is an input that has no rank yet."""
    return _slot_of(tensor).meaning is None


def shaped(tensor: Tensor, sizes: Callable[[], symbolic.Sizes]) -> Tensor:
    """Gives an open input the sizes that its op requires, which spares the solver those equations."""
    if is_open(tensor) and (define := _slot_of(tensor).define) is not None:
        define(sizes())
    return tensor


def as_tensor(value: object) -> Tensor:
    if not isinstance(value, Tensor):
        raise Misuse(f"a tensor is needed here, not {value!r}")
    return value


def as_scalar(value: object) -> Scalar:
    if not isinstance(value, Scalar):
        raise Misuse(f"a scalar is needed here, such as m.scalar() or pad.value, not {value!r}")
    return value
