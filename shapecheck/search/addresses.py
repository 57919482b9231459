"""Guesses the index that has a given address."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.polynomials import divide
from shapecheck.symbolic.terms import Term


def guess_coordinates(address: Term, strides: Sequence[Term]) -> list[Term]:
    """Each stride, from the largest down, takes what it can of the address."""
    coordinates = [t.ZERO] * len(strides)
    for axis, stride in sorted(enumerate(strides), key=lambda each: _magnitude(each[1]), reverse=True):
        if stride.number is None:
            coordinates[axis], address = divide(address, stride)
        elif stride.number > 0:
            coordinates[axis] = address // stride
            address -= coordinates[axis] * stride
    return coordinates


def _magnitude(stride: Term) -> tuple[int, int]:
    parts, constant = t.monomials(stride)
    return max(((len(t.factors(part)), abs(weight)) for weight, part in parts), default=(0, abs(constant)))
