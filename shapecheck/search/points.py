"""Evaluates formulas at many small points at once, which is far quicker than asking Z3 for a model.

A variable's values depend on its name alone, so each answer depends on its formulas alone.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from hashlib import shake_128
from math import prod
from typing import Any

import numpy as np

from shapecheck.smt.prover import Prover
from shapecheck.symbolic.monotonicity import EarlierLemmas
from shapecheck.symbolic.node import Function, Kind, postorder
from shapecheck.symbolic.terms import Term

_POINTS = 4096
_MAX_TERMS = 4000

# Each row serves a share of the points. In a narrow one, equations between variables often hold.
_NUMBERS = np.array(
    [
        [1, 1, 1, 1, 1, 1, 0, 0],
        [1, 1, 1, 1, 2, 2, 0, 0],
        [1, 1, 1, 2, 2, 2, 2, 0],
        [1, 1, 2, 2, 4, 4, 0, 0],
        [0, 0, 1, 1, 2, 2, 3, 4],
        [0, 1, 1, 2, 2, 3, 4, 6],
        [0, 1, 2, 2, 3, 4, 5, 8],
        [0, 0, 1, 1, 2, 3, -1, -2],
    ],
    np.int32,
)
_ROW_STARTS = np.resize(np.arange(0, _NUMBERS.size, 8), _POINTS)
_CHANCES_OF_TRUTH = np.resize([0, 32, 64, 128, 128, 224, 256], _POINTS)
_LARGEST_NUMBER = int(_NUMBERS.max())
_LARGEST_RESULT = 60


class SamplingProver(Prover):
    """Spares Z3 most of the questions whose answer is that there is no proof."""

    def __init__(self, seconds: float, simplify: bool = True) -> None:
        super().__init__(seconds, simplify)
        self._points = Points()
        self.solver.earlier_lemmas = EarlierLemmas()

    def has_plain_model(self, formulas: Sequence[Term]) -> bool:
        return self._points.satisfy(formulas)


class _NoValues(Exception):
    """The term is quantified, might not fit in 32 bits, or calls a function that is not arbitrary."""


class Points:
    def __init__(self) -> None:
        self._values: dict[Term, Any] = {}
        self._bounds: dict[Term, int] = {}
        """No value of the term is further from zero."""

    def satisfy(self, formulas: Sequence[Term]) -> bool:
        """True only if they have a model, in which products and quotients are exact."""
        if len(self._values) > _MAX_TERMS:
            self._values, self._bounds = {}, {}
        try:
            return bool(np.any(reduce(np.logical_and, map(self._evaluated, formulas), True)))
        except _NoValues:
            return False

    def _evaluated(self, term: Term) -> Any:
        values = self._values
        if term not in values:
            for node in postorder([term], values.__contains__):
                self._bounds[node] = _bound(node, list(map(self._bounds.__getitem__, node.args)))
                values[node] = _value(node, list(map(values.__getitem__, node.args)))
        return values[term]


def _bound(term: Term, bounds: list[int]) -> int:
    if term.kind is Kind.SUM:
        bound = sum(abs(weight) * each for weight, each in zip(term.data[0], bounds)) + abs(term.data[1])
    elif term.kind is Kind.PRODUCT:
        bound = prod(bounds)
    elif term.kind is Kind.NUMBER:
        bound = abs(term.data)
    elif term.kind is Kind.CALL:
        bound = _LARGEST_RESULT
    else:
        bound = max(bounds, default=_LARGEST_NUMBER)
    if bound >> 31:
        raise _NoValues
    return max(bound, 1)


def _value(term: Term, args: list[Any]) -> Any:
    match term.kind:
        case Kind.SUM:
            total = np.int32(term.data[1])
            for weight, arg in zip(term.data[0], args):
                total = total + arg if weight == 1 else total - arg if weight == -1 else total + weight * arg
            return total
        case Kind.NONNEGATIVE:
            return args[0] >= 0
        case Kind.ZERO:
            return args[0] == 0
        case Kind.NOT:
            return ~args[0]
        case Kind.AND:
            return reduce(np.logical_and, args)
        case Kind.OR:
            return reduce(np.logical_or, args)
        case Kind.VARIABLE:
            return _variable(term.data, term.boolean)
        case Kind.NUMBER:
            return np.int32(term.data)
        case Kind.TRUTH:
            return np.bool_(term.data)
        case Kind.PRODUCT:
            return reduce(np.multiply, args)
        case Kind.GROUP:
            return args[0]
        case Kind.DIV:
            with np.errstate(divide="ignore"):  # NumPy gives 0, as `terms.floordiv` does.
                return args[0] // args[1]
        case Kind.MIN:
            return np.minimum(*args)
        case Kind.ITE:
            return np.where(*args)
        case Kind.CALL:
            return _call(term.data, args)
    raise _NoValues


def _bytes(name: str) -> Any:
    return np.frombuffer(shake_128(name.encode()).digest(_POINTS), np.uint8)


def _variable(name: str, boolean: bool) -> Any:
    if boolean:
        return _bytes(name) < _CHANCES_OF_TRUTH
    return _NUMBERS.take(_ROW_STARTS + (_bytes(name) & 7))


def _call(function: Function, args: list[Any]) -> Any:
    least, greatest = function.bounds or (0, _LARGEST_RESULT)
    if function.meaning or function.fact or function.inverse or not least <= 0 <= greatest:
        raise _NoValues
    mixed = _bytes(function.name).astype(np.int64)
    for place, arg in enumerate(args):
        mixed = mixed + arg.astype(np.int64) * (7 if function.commutative else 7 + 6 * place)
    count = min(greatest, _LARGEST_RESULT) + 1
    return mixed % 2 == 0 if function.boolean else (mixed % count).astype(np.int32)
