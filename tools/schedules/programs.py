"""A program of linalg ops as text, with what a schedule must know of it, and inputs to run it on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from shapecheck.concrete.numbers import encode_float
from shapecheck.concrete.tensors import points
from shapecheck.ir import Inputs, ScalarType, TensorInput, TensorType

_STATIC_SIZES = (1, 2, 3, 4, 4, 5, 6, 6, 8, 8, 9, 12)


@dataclass(frozen=True)
class Tensor:
    name: str
    axes: str
    """A letter for each. Axes with the same letter have the same size."""
    type: TensorType


@dataclass(frozen=True)
class Target:
    """An op that a schedule may be applied to."""

    name: str
    loops: str
    """A letter for each, as for the axes."""
    operands: tuple[Tensor, ...]
    """The init is the last."""
    neutral: str = "0"
    """The input that changes no result."""

    @property
    def parallel(self) -> list[int]:
        return [loop for loop, letter in enumerate(self.loops) if letter in self.operands[-1].axes]

    @property
    def reductions(self) -> list[int]:
        return [loop for loop in range(len(self.loops)) if loop not in self.parallel]

    @property
    def slides(self) -> bool:
        """Whether it is a convolution or a pooling op."""
        return not set(self.operands[0].axes) <= set(self.loops)


@dataclass(frozen=True)
class Window:
    """An axis that is just long enough for a window to slide along."""

    output: str
    window: str
    stride: int
    dilation: int

    def size(self, output: int, window: int) -> int:
        return (output - 1) * self.stride + (window - 1) * self.dilation + 1


@dataclass
class Program:
    """Of one function, `@f`."""

    random: Random
    element: ScalarType
    dynamic_share: float
    largest: int = max(_STATIC_SIZES)
    """Of the sizes. It keeps a deep nest quick to interpret."""
    sizes: dict[str, int | None] = field(default_factory=dict)
    windows: dict[str, Window] = field(default_factory=dict)
    arguments: list[Tensor] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    result: Tensor | None = None
    has_tile: bool = False
    """Whether a last argument gives a tile size, through the program's only `affine.max`."""

    def size(self, letter: str) -> int | None:
        if letter in self.windows:
            window = self.windows[letter]
            output, taps = self.size(window.output), self.size(window.window)
            return window.size(output, taps) if output and taps else None
        if letter not in self.sizes:
            static = self.random.choice([size for size in _STATIC_SIZES if size <= self.largest])
            self.sizes[letter] = None if self.random.random() < self.dynamic_share else static
        return self.sizes[letter]

    def type(self, axes: str, element: ScalarType | None = None) -> TensorType:
        return TensorType(tuple(map(self.size, axes)), element or self.element)

    def argument(self, axes: str, element: ScalarType | None = None) -> Tensor:
        self.arguments.append(Tensor(f"%arg{len(self.arguments)}", axes, self.type(axes, element)))
        return self.arguments[-1]

    def define(self, text: str) -> str:
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def apply(self, head: str, operands: Sequence[Tensor], tail: str | None = None) -> Tensor:
        """Adds a linalg op whose last operand is its init."""
        *inputs, init = operands
        names, types = ", ".join(each.name for each in inputs), ", ".join(str(each.type) for each in inputs)
        text = f"{head} ins({names} : {types}) outs({init.name} : {init.type}) {tail or f'-> {init.type}'}"
        self.result = Tensor(self.define(text), init.axes, init.type)
        return self.result

    def literal(self, number: str, element: ScalarType) -> str:
        return f"{number}{'.0' if element.is_float and 'x' not in number else ''} : {element}"

    @property
    def text(self) -> str:
        assert self.result
        arguments = [f"{each.name}: {each.type}" for each in self.arguments] + ["%n: index"] * self.has_tile
        tile = ["%tile = affine.max affine_map<()[s0] -> (s0, 1)>()[%n]"] * self.has_tile
        body = "\n  ".join([*tile, *self.lines, f"return {self.result.name} : {self.result.type}"])
        return f"func.func @f({', '.join(arguments)}) -> {self.result.type} {{\n  {body}\n}}\n"

    def inputs(self, random: Random) -> Inputs:
        """Their elements are small whole numbers, so floats sum to the same in any order."""
        sizes = {letter: size or random.randint(1, self.largest) for letter, size in self.sizes.items()}
        for letter, window in self.windows.items():
            sizes[letter] = window.size(sizes[window.output], sizes[window.window])

        def filled(tensor: Tensor) -> TensorInput:
            shape, element = tuple(sizes[letter] for letter in tensor.axes), tensor.type.element
            numbers = [encode_float(float(n), element) if element.is_float else n for n in range(-4, 5) if n]
            return TensorInput(shape, {index: random.choice(numbers) for index in points(shape)})

        return (*map(filled, self.arguments), *[random.randint(1, 5)] * self.has_tile)
