"""Builds lookups, for the expansions of the vector ops."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from shapecheck import ir
from shapecheck.dialects.expanding import Expander
from shapecheck.dialects.lanes.op import Lookup, Vscale


def lanes_of(type: ir.Type) -> ir.Lanes:
    return type.lanes if isinstance(type, ir.VectorType) else ()


def least(lanes: int | ir.Scalable) -> int:
    """The size where vscale is 1."""
    return lanes if isinstance(lanes, int) else lanes.factor


def resized(lanes: int | ir.Scalable, size: int) -> int | ir.Scalable:
    """Scalable if `lanes` is."""
    return size if isinstance(lanes, int) else ir.Scalable(size)


def vector_or_scalar(lanes: Sequence[int | ir.Scalable], element: ir.ScalarType) -> ir.Type:
    return ir.VectorType.of(lanes, element) if lanes else element


def require_type(ops: Expander, what: str, value: ir.Value, expected: ir.Type) -> None:
    if value.type != expected:
        ops.require(False, f"{what} must be {expected}, but is {value.type}")


class Lanes:
    """The index of one lane of a result, and the affine expressions that are built from it."""

    def __init__(self, ops: Expander, type: ir.Type) -> None:
        self._ops, self._type = ops, type
        self._symbols: list[ir.Value] = []
        self._vscale: ir.Value | None = None
        rank = type.rank if isinstance(type, ir.TensorType) else 0
        self.index: list[ir.AffineExpr] = [ir.AffineDim(axis) for axis in range(rank)]

    def of(self, number: ir.Mixed | ir.Scalable) -> ir.AffineExpr:
        if isinstance(number, int):
            return number
        if isinstance(number, ir.Scalable):
            self._vscale = self._vscale or self._ops.add(Vscale, ir.INDEX)
            return self.of(self._vscale) * number.factor
        if number not in self._symbols:
            self._symbols.append(number)
        return ir.AffineSymbol(self._symbols.index(number))

    def within(self, position: ir.AffineExpr, size: ir.Mixed | ir.Scalable) -> list[ir.AffineExpr]:
        """As guards."""
        return [position, self.of(size) - 1 - position]

    def read(
        self,
        source: ir.Value,
        place: Iterable[ir.AffineExpr] = (),
        *,
        where: Iterable[ir.AffineExpr] = (),
        otherwise: ir.Value | None = None,
        mask: ir.Value | None = None,
    ) -> ir.Value:
        """Each lane is the source's at `place`, provided that nothing in `where` is negative."""
        results = tuple(place), tuple(guard for guard in where if not (isinstance(guard, int) and guard >= 0))
        map, guards = (ir.AffineMap(len(self.index), len(self._symbols), each) for each in results)
        if source.type == self._type and list(map.results) == self.index and not (guards.results or mask):
            return source
        return self._ops.add(
            Lookup,
            self._type,
            source=source,
            map=map,
            guards=guards,
            symbols=tuple(self._symbols),
            fallback=otherwise,
            mask=mask,
        )


def repeated(ops: Expander, scalar: ir.Value, lanes: ir.Lanes) -> ir.Value:
    return Lanes(ops, ir.VectorType.of(lanes, scalar.element_type)).read(scalar)


def spread(ops: Expander, source: ir.Value, axes: Iterable[int], lanes: ir.Lanes) -> ir.Value:
    """A vector in which the source's axes are the given ones. It repeats along the others."""
    at = Lanes(ops, ir.VectorType.of(lanes, source.element_type))
    return at.read(source, [at.index[axis] for axis in axes])
