"""For replay: the ops that apply affine maps, and those that linearize and delinearize."""

from __future__ import annotations

from math import prod

from shapecheck.concrete.affine import apply_map
from shapecheck.concrete.legality import Complaints, Context, expect_count, verifies
from shapecheck.concrete.machine import Machine, runs
from shapecheck.concrete.numbers import Cell
from shapecheck.concrete.stops import Undefined
from shapecheck.concrete.tensors import Datum, ravel, unravel
from shapecheck.concrete.wording import counted, list_text
from shapecheck.dialects.affine.op import Affine, Delinearize, Linearize
from shapecheck.ir import Mixed


@verifies(Affine)
def verify_affine(op: Affine, context: Context) -> Complaints:
    yield from expect_count(op.operands, op.map.dims + op.map.symbols, "operand", "its map")
    count = len(op.map.results)
    if count != 1 if op.kind == "apply" else count == 0 and context.llvm >= 20:
        yield f"its map has {counted(count, 'result')}"
    if op.kind == "apply" and context.llvm >= 21 and context.parent:  # only a region has a counter
        yield from _expect_no_dim_as_symbol(op, context)


def _expect_no_dim_as_symbol(op: Affine, context: Context) -> Complaints:
    """A value that is neither may stand for both, as the counter of an `scf.for` does."""
    from shapecheck.dialects.affine_loops.identifiers import identifiers_of  # it loads several families

    for operand in op.operands[op.map.dims :]:
        known = identifiers_of(context.function, context.llvm)
        if op in known.ops and operand in known.no_symbols and operand not in known.no_dims:
            yield f"%{operand.name} may not be a symbol, since it follows from an affine counter"


def _basis(basis: tuple[Mixed, ...], places: int) -> Complaints:
    if places - len(basis) not in (0, 1):
        yield f"a basis of {counted(len(basis), 'size')} does not suit {counted(places, 'coordinate')}"


@verifies(Linearize)
def verify_linearize(op: Linearize, context: Context) -> Complaints:
    yield from _basis(op.basis, len(op.indices))


@verifies(Delinearize)
def verify_delinearize(op: Delinearize, context: Context) -> Complaints:
    yield from _basis(op.basis, len(op.results))
    for size in op.basis:
        if isinstance(size, int) and size <= 0:
            yield f"its basis has the size {size}, which is not positive"


@runs(Affine)
def affine(op: Affine, machine: Machine) -> Cell:
    cells = list(map(machine.scalar, op.operands))
    if any(cells[at] is None for at in op.map.divisor_operands):
        raise Undefined("a divisor is unspecified")
    results = apply_map(op.map, [cell or 0 for cell in cells])
    if any(cells[at] is None for at in op.map.used_operands):
        return None
    return min(results) if op.kind == "min" else max(results)


@runs(Linearize)
def linearize(op: Linearize, machine: Machine) -> Cell:
    basis = machine.integers(op.basis, "a basis size")
    if None in map(machine.scalar, op.indices):
        return None
    indices = machine.integers(op.indices, "an index")
    too_high = any(size < 0 or index >= size for index, size in zip(indices[::-1], basis[::-1]))
    if op.disjoint and (too_high or min(indices[1:], default=0) < 0):
        return None
    return ravel(indices, (1,) * (len(indices) - len(basis)) + basis)


@runs(Delinearize)
def delinearize(op: Delinearize, machine: Machine) -> list[Datum]:
    index = machine.scalar(op.index)
    basis = machine.integers(op.basis, "a basis size")
    if any(size <= 0 for size in basis):
        raise Undefined(f"the basis {list_text(basis)} has a size that is not positive")
    if index is None or (len(basis) == len(op.results) and index >= prod(basis)):
        return [None] * len(op.results)
    return list(unravel(index, (1,) * (len(op.results) - len(basis)) + basis))
