"""The value of a term on small concrete data, in plain Python that shares no arithmetic with the package."""

from functools import cache
from math import prod
from zlib import crc32

from shapecheck.symbolic import terms as t
from shapecheck.symbolic.groups import owned
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.rewriting import mentions
from shapecheck.symbolic.vectors import Vec

ALL_INTEGERS = range(-2, 7)
"""They reach past both ends of every vector."""
FAR = 100
"""An unknown grouping gives the axis `FAR + g`, which is outside its rank, to group `g`."""


def table(name, length, boolean=False, locate=None):
    """A vector whose items a world lists under this name."""
    function = Function(name, boolean)
    return Vec(length, lambda axis: t.call(function, axis), locate)


def ravel(index, sizes):
    return sum(coordinate * prod(sizes[axis + 1 :]) for axis, coordinate in enumerate(index))


def unravel(position, sizes):
    if len(sizes) < 2:
        return [position] * len(sizes)
    rows, last = divmod(position, sizes[-1]) if sizes[-1] else (0, position)
    return [*unravel(rows, sizes[:-1]), last]


@cache
def _speaks_of_pairs(claim):
    return mentions(claim, [t.OTHER_AXIS])


class World:
    """Has a number for each variable and a list for each function. What is left open varies with `salt`."""

    def __init__(self, data, salt=0):
        self.data, self._salt, self._closed = data, salt, {}

    def __call__(self, term, axis=None, other=None):
        kind, args = term.kind, term.args
        if kind in (Kind.NUMBER, Kind.TRUTH):
            return term.data
        if kind is Kind.VARIABLE:
            return axis if term is t.AXIS else other if term is t.OTHER_AXIS else self.data[term.data]
        if kind in (Kind.FORALL, Kind.VECTOR):
            if term not in self._closed:
                self._closed[term] = self._bound(term)
            return self._closed[term]
        if kind is Kind.ITE:
            return self(args[1 if self(args[0], axis, other) else 2], axis, other)
        if kind in (Kind.AND, Kind.OR):
            return (all if kind is Kind.AND else any)(self(arg, axis, other) for arg in args)
        values = [self(arg, axis, other) for arg in args]
        return self._call(term, *values) if kind is Kind.CALL else _OPERATIONS[kind](term.data, *values)

    def items(self, vector):
        return [self(vector.at(t.AXIS), axis) for axis in range(self(vector.length))]

    def _bound(self, term):
        length, body = term.args
        axes = range(self(length))
        if term.kind is Kind.VECTOR:
            return tuple(self(body, axis) for axis in axes)
        others = ALL_INTEGERS if _speaks_of_pairs(term) else [None]
        return all(self(body, axis, other) for axis in axes for other in others)

    def _any_of(self, choices, *key):
        return choices[crc32(repr((self._salt, key)).encode()) % len(choices)]

    def _call(self, call, *values):
        function, at = call.data, values[-1]
        if isinstance(function.definition, t.Term):
            call = function.definition
            return self._of_group(call, *map(self, call.args[:-1]), at)
        if function in owned.FUNCTIONS:
            return self._of_group(call, *values)
        items = self.data[function.name]
        if 0 <= at < len(items):
            return items[at]
        if function.inverse:
            return at
        if function.definition and at > FAR // 2:
            return at - FAR
        return self._any_of([False, True] if function.boolean else range(-1, 4), function.name, at)

    def _of_group(self, call, count, owners, *rest):
        function, (*vectors, at) = call.data, rest
        if function is owned.UNRAVEL:
            positions, sizes = vectors
            if not (0 <= at < len(owners) and 0 <= owners[at] < count):
                return 0
            members = [axis for axis, owner in enumerate(owners) if owner == owners[at]]
            return unravel(positions[owners[at]], [sizes[axis] for axis in members])[members.index(at)]
        members = [axis for axis, owner in enumerate(owners) if owner == at]
        items = [[vector[axis] for axis in members] for vector in vectors]
        if function in _OF_ITEMS:
            return _OF_ITEMS[function](*items)
        fitting = [axis for axis in members if vectors[0][axis]]
        if function is owned.LAST and members:
            return max(fitting or members)
        is_unknown = owned.owner_function(owned.operands_of(call)[0])
        otherwise = (members or [FAR + at]) if is_unknown else ALL_INTEGERS
        return self._any_of(fitting or otherwise, owners, vectors, at)


_OF_ITEMS = {owned.PRODUCT: prod, owned.ANY: any, owned.RAVEL: ravel}
_OPERATIONS = {
    Kind.SUM: lambda data, *values: data[1] + sum(map(prod, zip(data[0], values))),
    Kind.PRODUCT: lambda _, *values: prod(values),
    Kind.NONNEGATIVE: lambda _, value: value >= 0,
    Kind.ZERO: lambda _, value: value == 0,
    Kind.NOT: lambda _, value: not value,
}
