"""The SSA values that a rule holds. The result of an op also gives that op's operands and attributes."""

from __future__ import annotations

from collections.abc import Callable

from shapecheck import ir
from shapecheck.rules.conditions import Condition
from shapecheck.rules.layouts import Layout
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim, Index, SizeOf, fixed
from shapecheck.rules.vectors import Axes, Vector
from shapecheck.symbolic import tensors as symbolic
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec


class Scalar:
    """An element: a padding value, or what a fill writes."""

    def __init__(
        self, name: str, core: symbolic.Scalar, is_constant: Term = t.FALSE, identity: Term | None = None
    ) -> None:
        """Two inputs are one SSA value if their identities and their values are both equal."""
        self._name = name
        self._core = core
        self._is_constant = is_constant
        self._identity = identity

    @property
    def is_constant(self) -> Condition:
        return Condition(self._is_constant)

    def same_value(self, other: Scalar) -> Condition:
        """Equal constants, or the same SSA value."""
        if as_scalar(other) is self or other._core.type != self._core.type:
            return Condition(t.truth(other is self))
        known = self._is_constant & other._is_constant
        if self._identity is not None and other._identity is not None:
            known |= ~self._is_constant & ~other._is_constant & t.eq(self._identity, other._identity)
        return Condition(known & t.eq(self._core.value, other._core.value))

    def __eq__(self, other: object) -> bool:
        raise Misuse("the compiler cannot compare the values of scalars; use .same_value(...), or `is None`")

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<Scalar {self._name}>"


class Tensor:
    def __init__(self, name: str, element: ir.ScalarType | None = None) -> None:
        self._name = name
        self._element = element
        self._settled: symbolic.Tensor | None = None
        self._settle: Callable[[symbolic.Sizes | None], None] | None = None
        """An input gets its rank from the first op that is matched on it, or else freely."""

    @property
    def _core(self) -> symbolic.Tensor:
        if self._settled is None and self._settle is not None:
            self._settle(None)
        assert self._settled is not None
        return self._settled

    @property
    def rank(self) -> Dim:
        return fixed(self._core.rank)

    @property
    def element(self) -> str:
        return (self._element or self._core.element).name

    @property
    def shape(self) -> Vector:
        """The sizes as the type shows them. This is what a guard may read."""
        return Vector(self._core.sizes.map(Dim))

    @property
    def sizes(self) -> Vector:
        """The real sizes: an attribute where the type is static, else a `tensor.dim`."""
        sizes = self._core.sizes
        return Vector(Vec(sizes.length, lambda axis: Index(sizes.at(axis), SizeOf(self, axis))))

    def has_type_of(self, other: Tensor) -> Condition:
        """As in C++, where one `?` equals another."""
        return Condition(self._core.type.identical(as_tensor(other)._core.type))

    def __eq__(self, other: object) -> bool:
        raise Misuse("tensors have no ==; use .has_type_of(...), or match one tensor as both operands")

    __hash__ = object.__hash__

    def __repr__(self) -> str:
        return f"<Tensor {self._name}>"


class Unary(Tensor):
    """The result of a cast, or of any other op with a source."""

    source: Tensor


class Pad(Unary):
    low: Vector
    high: Vector
    value: Scalar
    nofold: Condition

    @property
    def is_padded(self) -> Vector:
        """For each axis, whether a pad is anything but the constant 0."""
        return (self.low.constant != 0) | (self.high.constant != 0)


class Unpack(Unary):
    dest: Tensor
    layout: Layout


class Pack(Unary):
    dest: Tensor
    layout: Layout
    padding: Scalar | None


class Slice(Unary):
    """`offsets`, `slice_sizes` and `strides` have an item for each axis of the large tensor."""

    offsets: Vector
    slice_sizes: Vector
    strides: Vector
    kept: Axes
    """For each axis of the small tensor, its axis in the large one."""


class InsertSlice(Slice):
    dest: Tensor


class Fill(Tensor):
    value: Scalar
    init: Tensor


class Copy(Unary):
    init: Tensor
    unsigned: bool
    """Whether it converts with `cast_unsigned`."""


class Transpose(Unary):
    init: Tensor
    permutation: Axes


class Broadcast(Unary):
    init: Tensor
    dimensions: Axes


class Reshape(Unary):
    groups: ir.Groups


class ExpandShape(Reshape):
    output_shape: Vector


class Concat(Tensor):
    inputs: tuple[Tensor, ...]
    axis: int


class Empty(Tensor):
    operands: Vector
    """The size that was given for each axis."""


class Splat(Tensor):
    value: Scalar


def as_tensor(value: object) -> Tensor:
    if not isinstance(value, Tensor):
        raise Misuse(f"a tensor is needed here, not {value!r}")
    return value


def as_scalar(value: object) -> Scalar:
    if not isinstance(value, Scalar):
        raise Misuse(f"a scalar is needed here, such as m.scalar() or pad.value, not {value!r}")
    return value
