"""A random function under construction, together with the one input on which it is known to be defined."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from shapecheck import ir
from shapecheck.concrete.tensors import Ints, points
from shapecheck.concrete.trials import random_number
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.elements.op import Dim, Empty
from shapecheck.ir import INDEX, Mixed, ScalarType, TensorInput, TensorType, Value
from shapecheck.ir.registry import RegistrationError

_Item = TypeVar("_Item")
_Add = TypeVar("_Add", bound="Callable[[Draft], Value | tuple[Value, ...]]")

StaticShape = tuple[int | None, ...]

_SIZES = (0, *(1, 2, 3) * 6, *(4, 5, 6) * 3, 7, 8)
_MAX_NEW_ELEMENTS = 64
_MAX_REUSED_ELEMENTS = 200


def result(type: ir.Type) -> tuple[Value]:
    return (Value(type),)


@dataclass
class _Scope:
    """The ops of an open block, and the values that later ops may pick as operands."""

    ops: list[ir.Op] = field(default_factory=list)
    shapes: dict[Value, Ints] = field(default_factory=dict)
    numbers: dict[Value, int] = field(default_factory=dict)
    """Of the indices."""
    scalars: list[Value] = field(default_factory=list)


Seed = int | random.Random
"""A generator in place of a number lets a test drive the choices, and shrink them."""


def generator_of(seed: Seed) -> random.Random:
    return random.Random(seed) if isinstance(seed, int) else seed


class Draft:
    def __init__(self, seed: Seed, llvm: int, elements: Sequence[ScalarType]) -> None:
        self.random = generator_of(seed)
        self.llvm = llvm
        self.elements = elements
        self.element = self.pick(elements)
        """Of new tensors, so that they can be combined."""
        self.inputs: dict[Value, TensorInput | int | None] = {}
        self.scope = _Scope()
        self._dynamic_share = self.pick((0.1, 0.4, 0.6, 0.9))

    @cached_property
    def vscale(self) -> int:
        return self.between(1, 3)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, items: Sequence[_Item]) -> _Item:
        return self.random.choice(items)

    def between(self, low: int, high: int) -> int:
        return self.random.randint(low, high)

    def axes(self, rank: int, count: int | None = None) -> tuple[int, ...]:
        """Distinct axes in any order: all of them by default."""
        return tuple(self.random.sample(range(rank), rank if count is None else count))

    def size(self) -> int:
        return self.pick(_SIZES)

    def new_shape(self, min_rank: int = 0, max_rank: int = 4) -> Ints:
        ranks = [rank for rank in (0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4) if min_rank <= rank <= max_rank]
        rank = self.pick(ranks or [min_rank])
        while True:
            shape = tuple(self.size() for _ in range(rank))
            if math.prod(shape) <= _MAX_NEW_ELEMENTS:
                return shape

    def hide(self, shape: Iterable[int]) -> StaticShape:
        """Makes some sizes dynamic."""
        return tuple(None if self.chance(self._dynamic_share) else size for size in shape)

    def shape(self, tensor: Value) -> Ints:
        return self.scope.shapes[tensor]

    def emit(self, op: ir.Op) -> Value:
        """Adds an op, but does not offer its result to later ones."""
        self.scope.ops.append(op)
        return op.result

    def offer(self, value: Value, shape: Ints = ()) -> Value:
        if isinstance(value.type, TensorType):
            self.scope.shapes[value] = shape
        else:
            self.scope.scalars.append(value)
        return value

    def add(self, op: ir.Op, shape: Ints = ()) -> Value:
        return self.offer(self.emit(op), shape)

    def block(self, types: Iterable[ir.Type], fill: Callable[..., Sequence[Value]]) -> ir.Block:
        """`fill` takes the block's arguments, adds its ops and gives what it yields."""
        outer = self.scope
        self.scope = _Scope([], dict(outer.shapes), dict(outer.numbers), list(outer.scalars))
        arguments = tuple(map(Value, types))
        yields = tuple(fill(*arguments))
        ops, self.scope = self.scope.ops, outer
        return ir.Block(arguments, tuple(ops), yields)

    def argument(self, type: ir.Type, given: TensorInput | int | None) -> Value:
        value = Value(type, f"arg{len(self.inputs)}")
        self.inputs[value] = given
        return value

    def constant(self, number: int, type: ScalarType = INDEX) -> Value:
        return self.emit(Constant(value=number, results=result(type)))

    def number(self, type: ScalarType) -> int:
        return random_number(self.random, type)

    def known(self, number: int, type: ScalarType) -> Value:
        """A new scalar that holds `number`."""
        return self.argument(type, number) if self.chance(0.6) else self.constant(number, type)

    def index(self, number: int) -> Value:
        """An index that holds `number`: an earlier one, the size of a tensor, an argument or a constant."""
        earlier = [value for value, held in self.scope.numbers.items() if held == number]
        sized = [(tensor, shape) for tensor, shape in self.scope.shapes.items() if number in shape]
        if earlier and self.chance(0.4):
            return self.pick(earlier)
        if sized and self.chance(0.4):
            tensor, shape = self.pick(sized)
            value = self.dim(tensor, shape.index(number))
        else:
            value = self.known(number, INDEX)
        self.scope.numbers[value] = number
        return value

    def dim(self, tensor: Value, axis: int) -> Value:
        return self.emit(Dim(source=tensor, axis=self.constant(axis), results=result(INDEX)))

    def mixed(self, numbers: Sequence[int], static: StaticShape | None = None) -> tuple[Mixed, ...]:
        """Attributes where `static` has a number, and operands elsewhere."""
        static = self.hide(numbers) if static is None else static
        return tuple(self.index(number) if fixed is None else fixed for number, fixed in zip(numbers, static))

    def dynamic_sizes(self, shape: Ints, static: StaticShape) -> tuple[Value, ...]:
        return tuple(size for size in self.mixed(shape, static) if isinstance(size, Value))

    def scalar(self, type: ScalarType) -> Value:
        earlier = [value for value in self.scope.scalars if value.type == type]
        return self.pick(earlier) if earlier and self.chance(0.5) else self.known(self.number(type), type)

    def tensor(self, min_rank: int = 0, max_rank: int = 4, *, has_elements: bool = False) -> Value:
        """Most often the latest tensor that suits, so that the ops form a chain."""
        earlier = [
            tensor
            for tensor, shape in self.scope.shapes.items()
            if min_rank <= len(shape) <= max_rank
            and has_elements <= math.prod(shape) <= _MAX_REUSED_ELEMENTS
            and tensor.element_type in self.elements
        ]
        if earlier and self.chance(0.9):
            return earlier[-1] if self.chance(0.75) else self.pick(earlier)
        shape = tuple(max(size, int(has_elements)) for size in self.new_shape(min_rank, max_rank))
        return self.shaped(shape, self.element)

    def shaped(self, shape: Ints, element: ScalarType, static: StaticShape | None = None) -> Value:
        """A tensor of this run-time shape, whose type has the sizes `static` if they are given."""
        earlier = [
            tensor
            for tensor, held in self.scope.shapes.items()
            if (held, tensor.element_type) == (shape, element) and static in (None, tensor.tensor_type.shape)
        ]
        if earlier and self.chance(0.4):
            return self.pick(earlier)
        # The elements left free come out distinct, so that a misplaced one shows.
        share = self.pick((0, 0, 0.5))
        elements = {index: self.number(element) for index in points(shape) if self.chance(share)}
        type = TensorType(self.hide(shape) if static is None else static, element)
        return self.offer(self.argument(type, TensorInput(shape, elements)), shape)

    def empty(self, shape: Ints, element: ScalarType, static: StaticShape | None = None) -> Value:
        static = self.hide(shape) if static is None else static
        sizes = self.dynamic_sizes(shape, static)
        return self.emit(Empty(dynamic_sizes=sizes, results=result(TensorType(static, element))))

    def dest(self, shape: Ints, element: ScalarType, static: StaticShape | None = None) -> Value:
        """A tensor to be overwritten."""
        return (self.empty if self.chance(0.6) else self.shaped)(shape, element, static)


@dataclass(frozen=True)
class Recipe:
    """Adds one kind of op to a draft, with whatever supplies its operands."""

    add: Callable[[Draft], Value | tuple[Value, ...]]
    weight: int
    since: int
    """The first release that has the op."""


RECIPES: dict[str, Recipe] = {}


def recipe(weight: int = 1, since: int = 0) -> Callable[[_Add], _Add]:
    def register(add: _Add) -> _Add:
        if RECIPES.setdefault(add.__name__.rstrip("_"), Recipe(add, weight, since)).add is not add:
            raise RegistrationError(f"there are two recipes called {add.__name__}")
        return add

    return register
