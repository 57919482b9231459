"""The symbolic counterparts of MLIR's values and types."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from msgspec import Struct

from shapecheck import ir
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.terms import Term
from shapecheck.symbolic.vectors import Vec, choose


class Size(Struct, frozen=True):
    """A size in a type, or an offset, stride, pad or tile: a value, and whether it is static."""

    value: Term
    static: Term
    ssa_constant: Term = t.FALSE
    """An operand that `arith.constant` defines. It is dynamic, but some checks see through it."""

    @staticmethod
    @lru_cache(maxsize=256)
    def fixed(value: Term | int) -> Size:
        return Size(t.integer(value), t.TRUE)

    @property
    def constant(self) -> Term:
        return self.static | self.ssa_constant

    def is_static(self, value: Term | int) -> Term:
        return self.static & t.eq(self.value, value)

    def compatible(self, other: Size) -> Term:
        """Equal, or one is `?`."""
        return t.implies(self.static & other.static, t.eq(self.value, other.value))

    def identical(self, other: Size) -> Term:
        """The same number, or both `?`."""
        return t.eq(self.static, other.static) & self.compatible(other)

    def merged(self, condition: Term, other: Size) -> Size:
        return Size(
            t.ite(condition, self.value, other.value),
            t.ite(condition, self.static, other.static),
            t.ite(condition, self.ssa_constant, other.ssa_constant),
        )


Sizes = Vec[Size]
Axes = Vec[Term]
SymbolicIndex = Vec[Term]


VSCALE = t.variable("vscale")


def lane_count(lanes: int | ir.Scalable) -> Term:
    return t.integer(lanes) if isinstance(lanes, int) else VSCALE * lanes.factor


def values(sizes: Sizes) -> Vec[Term]:
    return sizes.map(lambda size: size.value)


def in_bounds(index: SymbolicIndex, shape: Vec[Term]) -> Term:
    return index.all_with(shape, t.within)


class TensorType(Struct, frozen=True):
    """The value of a size that is not static means nothing here."""

    sizes: Sizes
    element: ir.ScalarType
    encoding: str | None = None

    @staticmethod
    def of(concrete: ir.TensorType) -> TensorType:
        if isinstance(concrete, ir.VectorType):
            return TensorType(
                Vec.of(Size.fixed(lane_count(each)) for each in concrete.lanes), concrete.element
            )
        sizes = (Size(t.ZERO, t.FALSE) if size is None else Size.fixed(size) for size in concrete.shape)
        return TensorType(Vec.of(sizes), concrete.element, concrete.encoding)

    @property
    def rank(self) -> Term:
        return self.sizes.length

    def identical(self, other: TensorType) -> Term:
        same_kind = (self.element, self.encoding) == (other.element, other.encoding)
        same_rank = t.eq(self.rank, other.rank)
        if not same_kind or same_rank is t.FALSE:
            return t.FALSE
        return same_rank & self.sizes.all_with(other.sizes, Size.identical)


class Scalar(Struct, frozen=True):
    """Encoded as `ir.Constant` is, so a float is its bits."""

    value: Term
    type: ir.ScalarType
    is_constant: bool = False

    def at(self, index: SymbolicIndex) -> Term:
        return self.value

    def merged(self, condition: Term, other: Scalar) -> Scalar:
        return Scalar(t.ite(condition, self.value, other.value), self.type)


class SymbolicTensor:
    """A shape, and a function from an index to an element. Each size holds its run-time value."""

    def __init__(self, type: TensorType, element_at: Callable[[SymbolicIndex], Term]) -> None:
        self.type = type
        self.sizes = type.sizes
        self.rank = type.rank
        self.element = type.element
        self.shape = values(type.sizes)
        self._element_at = element_at
        self._elements: dict[tuple[Term, ...], Term] = {}

    def at(self, index: SymbolicIndex) -> Term:
        """Meaningless outside the shape."""
        if not index.is_concrete:
            return self._element_at(index)
        if index.items not in self._elements:
            self._elements[index.items] = self._element_at(index)
        return self._elements[index.items]

    def merged(self, condition: Term, other: SymbolicTensor) -> SymbolicTensor:
        return SymbolicTensor(
            TensorType(self.sizes.merged(condition, other.sizes), self.element, self.type.encoding),
            lambda index: choose(condition, lambda: self.at(index), lambda: other.at(index)),
        )


Value = SymbolicTensor | Scalar
Type = TensorType | ir.ScalarType


def type_of(concrete: ir.Type) -> Type:
    """A value of a type with no meaning here can still be passed on, like a scalar."""
    if isinstance(concrete, ir.TensorType):
        return TensorType.of(concrete)
    return concrete if isinstance(concrete, ir.ScalarType) else ir.ScalarType(str(concrete))


def same_type(one: Type, other: Type) -> Term:
    if isinstance(one, TensorType) and isinstance(other, TensorType):
        return one.identical(other)
    return t.truth(one == other)


def same_types(ones: Sequence[Type], others: Sequence[Type]) -> Term:
    return t.all_of(map(same_type, ones, others)) if len(ones) == len(others) else t.FALSE


def shape_of(value: Value) -> Vec[Term]:
    return value.shape if isinstance(value, SymbolicTensor) else Vec.of(())


def element_type(type: Type) -> ir.ScalarType:
    return type.element if isinstance(type, TensorType) else type


def equal(left: Vec[Term], right: Vec[Term]) -> Term:
    return left.all_with(right, t.eq)


def encoding_bounds(type: ir.ScalarType) -> tuple[int, int] | None:
    if type.width is None:
        return None
    count = 1 << type.width
    return (0, count - 1) if type.is_float or type.width == 1 else (-count // 2, count // 2 - 1)


def contents(name: str, element: ir.ScalarType) -> Function:
    """What an unknown tensor holds at each index, or with no arguments an unknown scalar."""
    return Function(name, bounds=encoding_bounds(element))


def if_specified(operands: Iterable[Term], value: Term, condition: Term = t.TRUE) -> Term:
    """Arithmetic on an unspecified operand is unspecified."""
    return t.ite(t.all_of([condition, *map(t.specified, operands)]), value, t.UNSPECIFIED)


def where_specified(element: Term) -> Term:
    """A simpler term that is equal to the element wherever that is specified."""
    while element.kind is Kind.ITE and t.UNSPECIFIED in element.args[1:]:
        _, then, otherwise = element.args
        element = otherwise if then is t.UNSPECIFIED else then
    return element


def read(function: Function, index: SymbolicIndex) -> Term:
    if index.is_concrete:
        return t.call(function, *index.items)
    return t.call(function, t.vector(index.length, index.at(t.AXIS)))
