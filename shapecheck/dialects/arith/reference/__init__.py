"""For replay: constants and the elementwise ops of arith and math."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from shapecheck.concrete.arrays import np
from shapecheck.concrete.leeway import Leeway, has_leeway
from shapecheck.concrete.legality import Complaints, Context, expect_count, verifies
from shapecheck.concrete.machine import Machine, check_shape, runs
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import CannotRun, Undefined
from shapecheck.concrete.tensors import Array, ConcreteTensor, Datum, Ints, Lookup, array_of, corners, filled
from shapecheck.concrete.wording import shape_text
from shapecheck.dialects.arith.op import Constant, Elementwise, Poison
from shapecheck.dialects.arith.reference.floats import leeway_by_name
from shapecheck.dialects.arith.reference.integers import DIVISIONS, quotient_overflow
from shapecheck.dialects.arith.reference.lanes import cells_of, compute, has_lanes, lanes_of
from shapecheck.dialects.arith.reference.operation import Operation
from shapecheck.dialects.arith.reference.typing_rules import expect_signature, is_signless
from shapecheck.dialects.arith.reference.watching import watched
from shapecheck.dialects.arith.signatures import FAST_MATH_FLAGS
from shapecheck.dialects.elements.reference import listed, shape_from, uniform
from shapecheck.ir import Op, TensorType, Value, VectorType

_WORTH_LANES = 16
_LANES_PER_STEP = 16
_PREDICATES = {
    "arith.cmpi": {"eq", "ne"} | {sign + order for sign in "su" for order in ("lt", "le", "gt", "ge")},
    "arith.cmpf": {"true", "false", "ord", "uno"}
    | {nan + order for nan in "ou" for order in ("eq", "ne", "lt", "le", "gt", "ge")},
}


@verifies(Constant)
def verify_constant(op: Constant, context: Context) -> Complaints:
    type, element = op.result.type, op.result.element_type
    if element.is_integer and not is_signless(element) and (type == element or context.llvm >= 23):
        yield f"its type {type} is not signless"
    if isinstance(type, VectorType) and type.is_scalable:
        if not isinstance(op.value, int):
            yield f"a constant of the scalable type {type} must be a splat"
    elif isinstance(type, TensorType):
        sizes = [size for size in type.shape if size is not None]
        if len(sizes) != type.rank:
            yield f"its type {type} is not static"
        if not isinstance(op.value, int):
            yield from expect_count(op.value, math.prod(sizes), "element", str(type))


@verifies(Elementwise)
def verify_elementwise(op: Elementwise, context: Context) -> Complaints:
    yield from expect_signature(op, context)
    if op.name in _PREDICATES and op.predicate not in _PREDICATES[op.name]:
        yield f"it has no predicate {op.predicate}"


def _repeated(op: Op, cell: Cell, machine: Machine) -> Datum:
    if not isinstance(op.result.type, TensorType):
        return cell
    return uniform(op.result, shape_from(op, (), machine), cell, machine)


@runs(Constant)
def constant(op: Constant, machine: Machine) -> Datum:
    return _repeated(op, op.value, machine) if isinstance(op.value, int) else listed(op, op.value, machine)


@runs(Poison)
def poison(op: Poison, machine: Machine) -> Datum:
    return _repeated(op, None, machine)


@runs(Elementwise)
def elementwise(op: Elementwise, machine: Machine) -> Datum:
    operation = Operation.of(op)
    function = _remainder(op, machine) if op.name == "arith.remsi" else _disturbed(operation, machine)
    if machine.watch:
        function = watched(op, function, machine.watch)
    operands = [machine.values[operand] for operand in op.operands]
    tensors = [operand for operand in operands if isinstance(operand, ConcreteTensor)]
    if not tensors:
        return function(*operands)
    if len(tensors) < len(operands) and operands[0] is not None:
        # A select on a scalar condition picks a whole tensor, with its sizes.
        return tensors[0 if operands[0] else 1]
    result = _in_lanes(op, tensors, machine) or map_elements(op.result, function, operands, machine)
    if operation.name in DIVISIONS and not result.is_stored and all(result.shape):
        for corner in corners(result.shape):
            result.at(corner)
        if not _is_safe_divisor(tensors[1]):
            raise CannotRun(f"{op.name} has too many divisors to check")
    return result


def _in_lanes(op: Elementwise, tensors: Sequence[ConcreteTensor], machine: Machine) -> ConcreteTensor | None:
    shape = _common_shape(tensors)
    is_long = math.prod(shape) >= _WORTH_LANES and all(each.is_stored for each in tensors)
    if machine.watch or not (is_long and has_lanes(op)):
        return None
    operands = [lanes_of(each.data, value.element_type) for each, value in zip(tensors, op.operands)]
    specified = [each for each in operands if each is not None]
    if len(specified) < len(op.operands):
        return None
    with np.errstate(all="ignore"):
        lanes = compute(op, specified, machine.noise)
    if machine.noise and np.isnan(lanes).any():
        return None
    check_shape(op.result, shape)
    machine.budget.spend(4 + lanes.size // _LANES_PER_STEP)
    return ConcreteTensor(shape, cells_of(lanes))


def _remainder(op: Elementwise, machine: Machine) -> Callable[..., Cell]:
    """The processor finds a remainder by dividing, and traps if the quotient overflows."""
    operation = Operation.of(op)

    def remainder(a: Cell, b: Cell) -> Cell:
        if not machine.traps and (overflow := quotient_overflow(a, b, operation.source)):
            machine.traps.append(Undefined(f"{overflow}, which traps in compiled code", op))
        return operation(a, b)

    return remainder


def _is_safe_divisor(divisor: ConcreteTensor) -> bool:
    return divisor.is_uniform and divisor.at((0,) * len(divisor.shape)) not in (0, -1, None)


def _disturbed(operation: Operation, machine: Machine) -> Callable[..., Cell]:
    noise = machine.noise
    if noise is None or not operation.target.is_float:
        return operation

    def disturbed(*cells: Cell) -> Cell:
        result = operation(*cells)
        return None if result is None else noise(leeway_by_name(operation.spelling), result, operation.target)

    return disturbed


def _common_shape(tensors: Sequence[ConcreteTensor]) -> Ints:
    shape = tensors[0].shape
    for tensor in tensors:
        if tensor.shape != shape:
            raise Undefined(
                f"its operands have the shapes {shape_text(shape)} and {shape_text(tensor.shape)}"
            )
    return shape


def map_elements(
    result: Value, function: Callable[..., Cell], operands: Sequence[Datum], machine: Machine
) -> ConcreteTensor:
    tensors = [operand for operand in operands if isinstance(operand, ConcreteTensor)]
    shape = _common_shape(tensors)

    def whole() -> Array:
        machine.budget.spend(math.prod(shape))
        arrays = [each.data if isinstance(each, ConcreteTensor) else filled(shape, each) for each in operands]
        return array_of(list(map(function, *(array.flat for array in arrays))), shape)

    def element(index: Ints) -> Lookup:
        cells = []
        for operand in operands:
            cells.append((yield operand, index) if isinstance(operand, ConcreteTensor) else operand)
        return function(*cells)

    return machine.build(result, shape, tensors, whole, element)


@has_leeway(Elementwise)
def _leeway(op: Elementwise) -> Leeway:
    is_fast = not {"fast", *FAST_MATH_FLAGS}.isdisjoint(op.flags)
    return leeway_by_name(op.name) | (Leeway.REORDERS if is_fast else Leeway.NONE)


@verifies(Poison)
def verify_poison(op: Poison, context: Context) -> Complaints:
    """It may have any type."""
    return iter(())
