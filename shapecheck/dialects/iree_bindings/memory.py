"""Which subspans of the two functions are the same memory, and what each finds and leaves there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import prod

from shapecheck import ir
from shapecheck.check.conventions import NotComparable
from shapecheck.dialects.arith.op import Poison
from shapecheck.dialects.expanding import Expander
from shapecheck.dialects.iree_bindings.interface import Interface, Span
from shapecheck.dialects.iree_encodings.layouts import Layout, leaves_layout_open
from shapecheck.dialects.iree_flow.shapes import (
    fits_but_for_ones,
    reshaped,
    retyped,
    sizes_from,
    tied,
    with_ones_of,
)
from shapecheck.ir.effects import Enter, Leave
from shapecheck.ir.storage import Storage
from shapecheck.mlir.floats import WIDTHS

APART = "a subspan that may be written overlaps no other, in its own binding or in another"
_INDEX_BITS = 64


@dataclass(eq=False)
class Area:
    """The memory of one subspan of before."""

    name: str
    first: Span
    is_padded_with_zeros: bool
    """Whether before must leave zeros in the padding, if after packs it."""
    old: list[Span] = field(default_factory=list)
    new: list[Span] = field(default_factory=list)

    @property
    def is_written(self) -> bool:
        return not all(span.is_read_only for span in (*self.old, *self.new))

    @property
    def moves(self) -> bool:
        """Whether it takes a proof that all its subspans start at one place."""
        return any(span.start != self.first.start for span in self.new)

    def _is_resolved_by(self, span: Span) -> bool:
        """Whether before leaves the layout open, and after still has an encoding."""
        return bool(span.encoding) and leaves_layout_open(self.first.encoding)

    def packing(self, span: Span) -> Layout | None:
        """The pack that leads from the tensor of before to that of a subspan."""
        old, new = Layout.of(self.first.encoding), Layout.of(span.encoding)
        if (old and old == new) or self._is_resolved_by(span):
            return None
        if span.encoding or old is None or not old.fits(self.first.type.rank):
            raise NotComparable(
                f"the layout of {self.name} changes, and the program does not say to which pack"
            )
        return old

    @property
    def pack(self) -> Layout | None:
        return next(filter(None, map(self.packing, self.new)), None)

    @property
    def assumptions(self) -> Iterator[str]:
        if any(span.encoding != self.first.encoding and self._is_resolved_by(span) for span in self.new):
            yield f"in after, every other user of {self.name} agrees with its new encoding"
        if self.pack:
            padding = "" if self.is_written else ", and zeros in the padding"
            yield f"in after, {self.name} is packed as its encoding says: {self.pack}{padding}"


def areas(before: Interface, after: Interface) -> list[Area]:
    """A wrong pairing costs the proof, since after has to show that offsets and sizes agree."""
    found: dict[object, Area] = {}
    for span in before.spans:
        count = sum(each.first.binding == span.binding for each in found.values())
        name = f"binding{span.binding}" + f".{count}" * (count > 0)
        area = Area(name, span, before.encodes_into(span))
        found.setdefault((span.binding, span.start, span.extent), area).old.append(span)
    listed = list(found.values())

    for span in after.spans:
        of_binding = [area for area in listed if area.first.binding == span.binding]
        if not of_binding:
            raise NotComparable(f"after uses binding {span.binding}, and before does not")
        promised = [area.first.op.alignment % span.op.alignment == 0 for area in of_binding]
        if not (before.function.arguments or any(promised)):
            raise NotComparable(f"after promises more of the alignment of binding {span.binding}")
        is_taken = {each.start for each in after.spans if each.binding == span.binding} - {span.start}
        min(of_binding, key=lambda area: _distance(area, span, is_taken)).new.append(span)

    for side in ([each.old for each in listed], [each.new for each in listed]):
        for one, other in combinations([span for spans in side for span in spans], 2):
            _require_apart(one, other, any(one in spans and other in spans for spans in side))
    return listed


def _distance(area: Area, span: Span, taken_starts: set[object]) -> tuple[bool, ...]:
    first, is_twin = area.first, any(each.start == span.start for each in area.new)
    return (
        first.start != span.start,
        first.extent != span.extent,
        first.start in taken_starts,
        bool(area.new) and not is_twin,
    )


def _require_apart(one: Span, other: Span, share_area: bool) -> None:
    """Refuses what plainly goes against `APART`."""
    if one.binding != other.binding or (one.is_read_only and other.is_read_only):
        return
    if share_area and len({(each.start, each.extent, each.is_read_only) for each in (one, other)}) == 1:
        return
    if share_area or one.start == other.start or _reaches(one, other) or _reaches(other, one):
        raise NotComparable(f"two subspans of binding {one.binding} overlap, and one of them may be written")


def _reaches(one: Span, other: Span) -> bool:
    if not (isinstance(one.start, int) and isinstance(other.start, int)):
        return False
    bits = prod(size or 0 for size in one.type.shape) * _bits(one.type.element)
    return 0 <= 8 * (other.start - one.start) < bits


class Memory:
    """The areas, as one of the two functions sees them."""

    def __init__(self, listed: Sequence[Area], is_after: bool) -> None:
        self._is_after = is_after
        self._areas: dict[ir.Op, tuple[Span, Area]] = {
            span.op: (span, area) for area in listed for span in (area.new if is_after else area.old)
        }
        self._contents = {area: ir.Value(area.first.type.tensor, area.name) for area in listed}
        self._offsets = {area: ir.Value(ir.INDEX, f"{area.name}.offset") for area in listed if area.moves}
        self._buffers: dict[Area, ir.Value] = {}
        self.arguments = [*self._contents.values(), *self._offsets.values()]
        self.outputs = {self._contents[area] for area in listed if area.first.is_write_only}

    def __contains__(self, op: ir.Op) -> bool:
        return op in self._areas

    def contents_of(self, subspan: ir.Value) -> ir.Value | None:
        """The argument that holds its elements. None if before does not use it."""
        return next((each for area, each in self._contents.items() if area.first.op.result is subspan), None)

    def entered(self, ops: Expander, op: ir.Op) -> ir.Value:
        span, area = self._areas[op]
        offset = span.op.offset or ops.constant(0)
        if area.moves:
            ops.demand(
                ops.compare("eq", offset, self._offsets[area]), "it starts where a subspan of before does"
            )
        if self._is_after and _offset_in_type(span) != _offset_in_type(area.first):
            for stated in map(_offset_in_type, (span, area.first)):
                if stated is not None:
                    is_it = ops.compare("eq", offset, _in_bytes(stated, span.type.element))
                    ops.demand(is_it, "its offset is that of its type")
        if area not in self._buffers or not area.is_written:
            self._buffers[area] = buffer = ir.Value(span.type, area.name)
            storage = Storage.CONSTANT if span.is_read_only else Storage.HEAP
            source = self._as_seen(ops, area, span)
            enter = Enter(
                source=source, storage=storage, identity=area.name, is_dense=True, results=(buffer,)
            )
            ops.include(ir.Block((), (enter,), ()))
        return self._buffers[area] if span.is_argument else tied(ops, self._buffers[area], span.op.dims)

    def _as_seen(self, ops: Expander, area: Area, span: Span) -> ir.Value:
        contents, type = self._contents[area], span.type.tensor
        if type.element != contents.element_type:
            raise NotComparable(f"after takes the {contents.element_type} of {area.name} as {type.element}")
        if pack := area.packing(span):
            contents = pack.packed(ops, contents, _padding(ops, type.element, not area.is_written))
        if contents.tensor_type.shape == type.shape or span.is_argument:
            return retyped(ops, contents, type)
        return _as_shaped(ops, contents, type, sizes_from(ops, type, span.op.dims))

    def left(self, ops: Expander) -> Iterator[ir.Value]:
        """What each area that may be written holds in the end, laid out as in after."""
        for area, contents in self._contents.items():
            if not area.is_written:
                continue
            final = contents
            if buffer := self._buffers.get(area):
                final = ops.add(
                    Leave, buffer.memref_type.tensor, source=buffer, subject=area.name, spelling="func.return"
                )
            if area.pack and not self._is_after:
                yield area.pack.packed(
                    ops, final, _padding(ops, final.element_type, area.is_padded_with_zeros)
                )
                continue
            model = (
                area.pack.packed(ops, contents, _padding(ops, final.element_type, True))
                if area.pack
                else contents
            )
            yield (
                final
                if final.type == model.type
                else _as_shaped(ops, final, model.tensor_type, ops.sizes(model))
            )


def _as_shaped(ops: Expander, tensor: ir.Value, type: ir.TensorType, sizes: Sequence[ir.Mixed]) -> ir.Value:
    given = tensor.tensor_type
    if given.rank == type.rank and all(
        None in pair or pair[0] == pair[1] for pair in zip(given.shape, type.shape)
    ):
        return retyped(ops, tensor, type)
    if fits_but_for_ones(given.shape, type.shape):
        return with_ones_of(ops, tensor, type)
    return reshaped(ops, tensor, sizes)


def _padding(ops: Expander, element: ir.ScalarType, is_zero: bool) -> ir.Value:
    return ops.constant(0, element) if is_zero else ops.add(Poison, element)


def _offset_in_type(span: Span) -> int | None:
    """In elements. IREE takes a static offset from the type of a memref, whatever the operand says."""
    return span.type.strided.offset if type(span.type) is ir.MemRefType else None


def _in_bytes(count: int, element: ir.ScalarType) -> int:
    bits = count * _bits(element)
    if bits % 8 or (count and not bits):
        raise NotComparable(f"it is not clear how many bytes an offset of {count} elements of {element} is")
    return bits // 8


def _bits(element: ir.ScalarType) -> int:
    """0 if that is not known."""
    return _INDEX_BITS if element.is_index else element.width or WIDTHS.get(element.name, 0)
