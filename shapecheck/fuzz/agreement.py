"""Whether another account of a program gives what the NumPy interpreter gives."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from shapecheck.concrete.interpreter import Encoded, Execution, attempt
from shapecheck.concrete.numbers import is_nan
from shapecheck.concrete.tensors import ConcreteTensor, array_of, points
from shapecheck.concrete.tolerance import Tolerance
from shapecheck.fuzz.programs import Program

Agreement = Literal["exact", "within float latitude", "none"]


def agreement(
    program: Program, expected: Sequence[Encoded], found: Sequence[Encoded], llvm: int, *, may_refine: bool
) -> Agreement:
    """With `may_refine`, anything may be found where the expected element is unspecified."""
    if [each.shape for each in expected] != [each.shape for each in found]:
        return "none"
    tolerance = _tolerance(program, found, llvm)
    closeness: Agreement = "exact"
    for result, value in enumerate(program.function.body.yields):
        type = value.element_type
        cells = zip(points(found[result].shape), expected[result].elements, found[result].elements)
        for index, old, new in cells:
            if old == new or (old is None and may_refine):
                continue
            if old is None or new is None:
                return "none"
            if not (is_nan(old, type) and is_nan(new, type)):
                if not tolerance.excuses(result, index, type, old, new):
                    return "none"
                closeness = "within float latitude"
    return closeness


def _tolerance(program: Program, found: Sequence[Encoded], llvm: int) -> Tolerance:
    """Only the interpreter's side is run again with other roundings: what was found stays as it is."""
    other = replace(program.function)
    fixed = Execution(
        tuple(ConcreteTensor(each.shape, array_of(each.elements, each.shape)) for each in found), {}
    )
    return Tolerance(
        (program.function, other),
        lambda function, noise: fixed if function is other else attempt(*program, llvm, noise=noise),
    )
