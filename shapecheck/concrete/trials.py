"""The contents with which an input is replayed.

The solver treats elements as opaque and float arithmetic as uninterpreted, so its own numbers are
hard to read, and need not show a fault that others do.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterator, Mapping, Set
from dataclasses import replace
from functools import partial

from shapecheck.concrete.numbers import FRACTION_BITS, bit_width, encode_float, wrap
from shapecheck.concrete.tensors import Ints, fits, points
from shapecheck.ir import (
    I1,
    Function,
    Inputs,
    MemRefType,
    OtherType,
    ScalarType,
    TensorInput,
    TensorType,
    Value,
)

_ROUNDS = 24
_ROUNDS_ON_LARGE_INPUTS = 4
_MODEST = ((1, 2, 3, 4, 5), (-3, -2, -1, 1, 2, 3), (0, 1), (1,), (-1, 0, 1), (0.1, 0.25, -0.3, 0.5, -0.7))
_SMALL = 1024
"""Elements in a tensor all of which are drawn afresh."""


def readable_trials(function: Function, inputs: Inputs) -> Iterator[Inputs]:
    """Leaves all elements free but indices and conditions; then only the floats.

    Last, float scalars are 0, in case the number that a free one gets is a constant of the program.
    """
    for is_kept, scalar in ((_steers, None), (_is_integral, None), (_is_integral, 0)):
        yield tuple(
            given
            if isinstance(argument.type, OtherType | MemRefType) or is_kept(argument.element_type)
            else (TensorInput(given.shape) if isinstance(given, TensorInput) else scalar)
            for argument, given in zip(function.arguments, inputs)
        ) + function.hidden_inputs(inputs)


def modest_trials(function: Function, inputs: Inputs) -> Iterator[Inputs]:
    """Small numbers, on which little overflows, in the place of all but indices and conditions."""
    if not all(fits(given.shape, _SMALL) for given in inputs if isinstance(given, TensorInput)):
        return
    for seed, numbers in enumerate(_MODEST):
        generator = random.Random(seed)
        trial = (
            _modest(*each, partial(generator.choice, numbers)) for each in zip(function.arguments, inputs)
        )
        yield (*trial, *function.hidden_inputs(inputs))


def _modest(
    argument: Value, given: TensorInput | int | None, draw: Callable[[], float]
) -> TensorInput | int | None:
    if not isinstance(argument.type, ScalarType | TensorType):
        return given
    type = argument.element_type
    if _steers(type) or not (type.is_float or type.is_integer):
        return given

    def number() -> int:
        return encode_float(draw(), type) if type.is_float else wrap(math.ceil(draw()), type)

    if isinstance(given, TensorInput):
        return replace(given, elements={index: number() for index in points(given.shape)})
    return number()


def awkward_trials(function: Function, inputs: Inputs, read: Mapping[int, Set[Ints]]) -> Iterator[Inputs]:
    """`read` has, by argument, the elements that matter in a tensor too large to fill."""
    is_small = all(fits(given.shape, _SMALL) for given in inputs if isinstance(given, TensorInput))
    for seed in range(_ROUNDS if is_small else _ROUNDS_ON_LARGE_INPUTS):
        yield _awkward_trial(function, inputs, read, seed, (_moderate, _mixed_magnitudes, _special)[seed % 3])
    # A wrong identity may show only if every term of a reduction is the right one.
    for draw in (lambda *_: -0.0, lambda *_: math.nan) if is_small else ():
        yield _awkward_trial(function, inputs, read, 0, draw)


def _awkward_trial(
    function: Function,
    inputs: Inputs,
    read: Mapping[int, Set[Ints]],
    seed: int,
    draw_float: Callable[[random.Random, ScalarType], float],
) -> Inputs:
    generator = random.Random(seed)

    def choose(type: ScalarType, given: int | None) -> int:
        # A given integer may be needed for definedness, so every other round keeps it.
        if given is not None and (type.is_index or (type.is_integer and seed % 2 == 0)):
            return given
        if type.is_float:
            return encode_float(draw_float(generator, type), type)
        return _integer(generator, type)

    trial: list[TensorInput | int | None] = []
    for number, (argument, given) in enumerate(zip(function.arguments, inputs)):
        if isinstance(given, TensorInput):
            wanted = sorted({*read.get(number, ()), *given.elements})
            indices = points(given.shape) if fits(given.shape, _SMALL) or number not in read else wanted
            elements = {index: choose(argument.element_type, given.elements.get(index)) for index in indices}
            trial.append(TensorInput(given.shape, elements))
        else:
            trial.append(
                given
                if isinstance(argument.type, OtherType | MemRefType)
                else choose(argument.element_type, given)
            )
    return (*trial, *function.hidden_inputs(inputs))


def random_number(generator: random.Random, type: ScalarType) -> int:
    """Mostly an ordinary one, but also zero, negative or at the edge of its type."""
    if not type.is_float:
        return _integer(generator, type)
    draw = generator.choice((_moderate, _moderate, _moderate, _mixed_magnitudes, _special))
    return encode_float(draw(generator, type), type)


def _steers(type: ScalarType) -> bool:
    return type.is_index or type == I1


def _is_integral(type: ScalarType) -> bool:
    return type.is_index or type.is_integer


def _moderate(generator: random.Random, type: ScalarType) -> float:
    """Of both signs, mostly inexact, and within the useful range of `exp` and `tanh`."""
    return generator.randint(-40, 40) / 10


def _mixed_magnitudes(generator: random.Random, type: ScalarType) -> float:
    absorbing = 2.0 ** (FRACTION_BITS[type.name] + 2)
    return generator.choice((1, -1)) * generator.choice(
        (absorbing, absorbing, 1.0, 3.0, 0.1, 100.0, 1 / absorbing)
    )


def _special(generator: random.Random, type: ScalarType) -> float:
    return generator.choice((0.0, -0.0, -0.0, 1.0, -1.0, 0.5, math.inf, -math.inf, math.nan))


def _integer(generator: random.Random, type: ScalarType) -> int:
    if type.is_index:
        return generator.randint(-3, 9)
    width = bit_width(type)
    lowest = 1 << (width - 1)
    edges = (0, 1, -1, lowest, lowest - 1, generator.randint(-9, 9), generator.getrandbits(width))
    return wrap(generator.choice(edges) % (1 << width), type)
