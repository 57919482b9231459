"""Values for the elements and scalars that an input leaves free.

Tensor argument k, counting tensors from 0, holds 1000k+1, 1000k+2, ... in row-major order, and the
free scalars are -1, -2, ... A larger power of ten replaces 1000 where a tensor needs the room.
"""

from __future__ import annotations

import math
from collections import Counter
from functools import partial

from shapecheck.concrete.machine import check_shape
from shapecheck.concrete.numbers import FRACTION_BITS, bit_width, encode_float, infinity_bits, sign_bit, wrap
from shapecheck.concrete.stops import CannotRun
from shapecheck.concrete.tensors import (
    MAX_ELEMENTS,
    ConcreteTensor,
    Datum,
    Ints,
    array_of,
    fits,
    is_inside,
    points,
    ravel,
)
from shapecheck.ir import (
    Function,
    Inputs,
    MemRefType,
    OtherType,
    ScalarType,
    TensorInput,
    TensorType,
    VectorType,
)

_NARROW_WIDTH = 8
"""Tensors of a type this narrow are numbered one after another, or they would soon collide."""


def argument_data(function: Function, inputs: Inputs, max_elements: int = MAX_ELEMENTS) -> list[Datum]:
    """Raises `Undefined` if a shape contradicts its argument's type."""
    _check_kinds(function, inputs)
    largest = max((math.prod(each.shape) for each in inputs if isinstance(each, TensorInput)), default=0)
    spacing = max(1000, 10 ** len(str(largest)))
    narrow_counts: Counter[ScalarType] = Counter()
    tensors = scalars = 0
    data: list[Datum] = []
    for argument, given in zip(function.arguments, inputs):
        if isinstance(argument.type, OtherType | MemRefType):
            data.append(None)
            continue
        type = argument.element_type
        if isinstance(given, TensorInput):
            check_shape(argument, given.shape)
            start = narrow_counts[type] if bit_width(type) <= _NARROW_WIDTH else tensors * spacing
            narrow_counts[type] += math.prod(given.shape)
            tensors += 1
            data.append(_tensor(given, type, start + 1, max_elements))
        else:
            scalars += 1
            data.append(_distinct(-scalars, type) if given is None else wrap(given, type))
    return data


def materialize(function: Function, inputs: Inputs) -> Inputs:
    """The same input with nothing left free. Raises `CannotRun` if a tensor is too large to store."""
    given = (
        TensorInput(datum.shape, _by_index(datum)) if isinstance(datum, ConcreteTensor) else datum
        for datum in argument_data(function, inputs)
    )
    return (*given, *function.hidden_inputs(inputs))


def _by_index(tensor: ConcreteTensor) -> dict[Ints, int]:
    return {index: cell for cell, index in zip(tensor.elements, points(tensor.shape)) if cell is not None}


def _check_kinds(function: Function, inputs: Inputs) -> None:
    if len(inputs) - len(function.arguments) not in (0, 1):
        raise CannotRun(f"the function takes {len(function.arguments)} arguments, not {len(inputs)}")
    for number, (argument, given) in enumerate(zip(function.arguments, inputs)):
        if isinstance(argument.type, TensorType) != isinstance(given, TensorInput):
            raise CannotRun(f"input {number} is not of the kind of {argument.type}")
        is_vector = isinstance(argument.type, VectorType) and isinstance(given, TensorInput)
        if is_vector and given.shape != argument.vector_type.shape_at(function.vscale_in(inputs)):  # type: ignore[union-attr]
            raise CannotRun(f"input {number} does not have the shape of {argument.type}")


def _tensor(given: TensorInput, type: ScalarType, first: int, max_elements: int) -> ConcreteTensor:
    shape = given.shape
    if not fits(shape, max_elements):
        return ConcreteTensor(shape, lookup=partial(_element, given, type, first))
    free = (_distinct(first + number, type) for number in range(math.prod(shape)))
    array = array_of([*free] if given.rest is None else [given.rest] * math.prod(shape), shape)
    for index, number in given.elements.items():
        if is_inside(index, shape):
            array[index] = wrap(number, type)
    return ConcreteTensor(shape, array)


def _element(given: TensorInput, type: ScalarType, first: int, index: Ints) -> int:
    if index in given.elements:
        return wrap(given.elements[index], type)
    return _distinct(first + ravel(index, given.shape), type) if given.rest is None else given.rest


def _distinct(number: int, type: ScalarType) -> int:
    """`number` itself if the type holds it. Past its run of integers a float counts on by bit pattern."""
    if not type.is_float:
        return wrap(number if type.is_integer or type.is_index else number % 2 ** bit_width(type), type)
    last_integer = 2 << FRACTION_BITS[type.name]
    if number <= last_integer:
        return encode_float(float(number), type)
    infinity = infinity_bits(type)
    laps, magnitude = divmod(encode_float(float(last_integer), type) + number - last_integer, infinity)
    return magnitude | (sign_bit(type) if laps // 2 % 2 else 0)
