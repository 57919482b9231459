"""Elementwise and affine ops."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from math import prod

from shapecheck.concrete.affine import apply_map
from shapecheck.concrete.arithmetic import Operation, bounded_index
from shapecheck.concrete.integers import DIVISIONS
from shapecheck.concrete.machine import Handler, Machine
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import (
    Array,
    Datum,
    Index,
    Lookup,
    Tensor,
    array_of,
    corners,
    filled,
    ravel,
    unravel,
)
from shapecheck.concrete.wording import list_text, shape_text
from shapecheck.ir import Affine, Delinearize, Elementwise, Linearize, Op, Value


def elementwise(op: Elementwise, machine: Machine) -> Datum:
    operation = Operation.of(op)
    function = _disturbed(operation, machine)
    operands = [machine.values[operand] for operand in op.operands]
    tensors = [operand for operand in operands if isinstance(operand, Tensor)]
    if not tensors:
        return function(*operands)
    if len(tensors) < len(operands) and operands[0] is not None:
        # A select on a scalar condition picks a whole tensor, but its arms must still agree.
        _common_shape(tensors)
        return tensors[0 if operands[0] else 1]
    result = map_elements(op.result, function, operands, machine)
    if operation.name in DIVISIONS and not result.is_stored and all(result.shape):
        for corner in corners(result.shape):
            result.at(corner)
        if not _is_safe_divisor(tensors[1]):
            raise CannotRun(f"{op.name} has too many divisors to check")
    return result


def _is_safe_divisor(divisor: Tensor) -> bool:
    return divisor.is_uniform and divisor.at((0,) * len(divisor.shape)) not in (0, -1)


def _disturbed(operation: Operation, machine: Machine) -> Callable[..., Cell]:
    noise = machine.noise
    if noise is None or not operation.target.is_float:
        return operation

    def disturbed(*cells: Cell) -> Cell:
        result = operation(*cells)
        return None if result is None else noise(operation.spelling, result, operation.target)

    return disturbed


def _common_shape(tensors: Sequence[Tensor]) -> Index:
    shape = tensors[0].shape
    for tensor in tensors:
        if tensor.shape != shape:
            raise Undefined(
                f"its operands have the shapes {shape_text(shape)} and {shape_text(tensor.shape)}"
            )
    return shape


def map_elements(
    result: Value, function: Callable[..., Cell], operands: Sequence[Datum], machine: Machine
) -> Tensor:
    tensors = [operand for operand in operands if isinstance(operand, Tensor)]
    shape = _common_shape(tensors)

    def whole() -> Array:
        machine.budget.spend(math.prod(shape))
        arrays = [each.data if isinstance(each, Tensor) else filled(shape, each) for each in operands]
        return array_of(list(map(function, *(array.flat for array in arrays))), shape)

    def element(index: Index) -> Lookup:
        cells = []
        for operand in operands:
            cells.append((yield operand, index) if isinstance(operand, Tensor) else operand)
        return function(*cells)

    return machine.build(result, shape, tensors, whole, element)


def affine(op: Affine, machine: Machine) -> Cell:
    results = apply_map(op.map, machine.integers(op.operands, "an operand"))
    return bounded_index(min(results) if op.kind == "min" else max(results))


def linearize(op: Linearize, machine: Machine) -> Cell:
    indices = machine.integers(op.indices, "an index")
    basis = machine.integers(op.basis, "a basis size")
    if op.disjoint and any(not 0 <= index < size for index, size in zip(indices[::-1], basis[::-1])):
        return None
    return bounded_index(ravel(indices, (1,) * (len(indices) - len(basis)) + basis))


def delinearize(op: Delinearize, machine: Machine) -> list[Datum]:
    index = machine.integer(op.index, "the index")
    basis = machine.integers(op.basis, "a basis size")
    if any(size <= 0 for size in basis):
        raise Undefined(f"the basis {list_text(basis)} has a size that is not positive")
    if len(basis) == len(op.results) and not 0 <= index < prod(basis):
        raise Undefined(f"the index {index} is outside the basis {list_text(basis)}")
    return list(unravel(index, (1,) * (len(op.results) - len(basis)) + basis))


HANDLERS: dict[type[Op], Handler] = {
    Elementwise: elementwise,
    Affine: affine,
    Linearize: linearize,
    Delinearize: delinearize,
}
