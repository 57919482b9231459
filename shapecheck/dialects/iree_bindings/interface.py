"""What one function of a dispatch asks of its caller."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from shapecheck import ir
from shapecheck.check.conventions import NotComparable
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.iree_bindings.op import BINDING, CountHint, PushConstant, Subspan, WorkgroupId
from shapecheck.dialects.iree_dispatches.op import DispatchTensor, TensorStore
from shapecheck.dialects.iree_encodings.op import SetEncoding
from shapecheck.dialects.iree_hints.op import Assume, Ordinal

I32 = ir.ScalarType("i32")
_JOINING = ("arith.extui", "arith.shli", "arith.ori")


@dataclass(frozen=True)
class Span:
    """A subspan that is used."""

    op: Subspan
    binding: int
    start: Hashable
    """Equal for two offsets that are computed in the same way."""
    extent: Hashable
    """Likewise for the type and the sizes."""
    is_argument: bool
    """Whether the function takes it as it is, and so does not say its sizes."""

    @property
    def type(self) -> ir.MemRefType:
        return self.op.result.memref_type

    @property
    def encoding(self) -> str | None:
        return self.type.encoding if isinstance(self.type, DispatchTensor) else None

    @property
    def is_read_only(self) -> bool:
        is_typed_so = isinstance(self.type, DispatchTensor) and self.type.access == "readonly"
        return is_typed_so or self.op.is_flagged_read_only

    @property
    def is_write_only(self) -> bool:
        return isinstance(self.type, DispatchTensor) and self.type.access == "writeonly"


class Interface:
    """Arguments count as push constants and bindings, each in their order, as IREE will make them."""

    def __init__(self, function: ir.Function) -> None:
        self.function = function
        self.scalars = [each for each in function.arguments if isinstance(each.type, ir.ScalarType)]
        self._bindings = [each for each in function.arguments if each not in self.scalars]
        if any(each.type != BINDING and not isinstance(each.type, DispatchTensor) for each in self._bindings):
            raise NotComparable("it has both bindings and other arguments")
        own = [op for op in function.body.ops if isinstance(op, PushConstant | Subspan)]
        if function.arguments and any(
            not isinstance(op, Subspan) or isinstance(op.binding, int) for op in own
        ):
            raise NotComparable("it has both arguments and an interface of the HAL")
        self.ops = [*self._for_arguments(), *function.body.ops]
        self.producers = {result: op for op in self.ops for result in op.results}
        self._forms: dict[ir.Value, Hashable] = {}

    def _for_arguments(self) -> Iterable[ir.Op]:
        named: dict[str, Any] = {"spelling": "func.func", "location": self.function.location}
        for ordinal, value in enumerate(self.scalars):
            yield PushConstant(ordinal=ordinal, ranges=(), results=(value,), **named)
        for value in self._bindings:
            if value.type != BINDING:
                yield Subspan(binding=value, offset=None, dims=(), results=(value,), **named)

    @cached_property
    def constants(self) -> list[PushConstant]:
        return [op for op in self.ops if isinstance(op, PushConstant)]

    @cached_property
    def hints(self) -> list[CountHint]:
        return [op for op in self.ops if isinstance(op, CountHint)]

    @cached_property
    def is_distributed(self) -> bool:
        return bool(self.hints) or any(isinstance(op, WorkgroupId) for op in self.function.body.walk())

    @cached_property
    def spans(self) -> list[Span]:
        used = {*self.function.body.yields, *(each for op in self.ops for each in _used_by(op))}
        return [self._span(op) for op in self.ops if isinstance(op, Subspan) and op.result in used]

    def _span(self, op: Subspan) -> Span:
        binding = op.binding if isinstance(op.binding, int) else self._bindings.index(op.binding)
        if _has_own_strides(op.result.memref_type):
            raise NotComparable(
                f"the rows of a subspan of type {op.result.type} may have gaps or lie out of order"
            )
        extent = op.result.type, *map(self._form, op.dims)
        return Span(
            op, binding, self._form(op.offset) if op.offset else 0, extent, op.result in self._bindings
        )

    def _source(self, value: ir.Value) -> ir.Value:
        """Behind the ops that pass it on."""
        while isinstance(op := self.producers.get(value), Assume | Ordinal):
            value = op.sources[op.results.index(value)] if isinstance(op, Assume) else op.source
        return value

    def _form(self, value: ir.Value) -> Hashable:
        """A number for a constant. Equal forms have equal values."""
        value = self._source(value)
        if value not in self._forms:
            op = self.producers.get(value)
            if isinstance(op, PushConstant):
                self._forms[value] = ("constant", op.ordinal, value.type)
            elif op and op.scalar_constant is not None:
                self._forms[value] = op.scalar_constant
            elif op and op.name.startswith(("arith.", "affine.")) and not op.blocks():
                parts = tuple(map(self._in_form, op.meaningful_fields().values()))
                self._forms[value] = _Form((op.name, value.type, op.results.index(value), parts))
            else:
                self._forms[value] = value
        return self._forms[value]

    def _in_form(self, part: object) -> Hashable:
        if isinstance(part, tuple):
            return tuple(map(self._in_form, part))
        return (part.type, self._form(part)) if isinstance(part, ir.Value) else part

    @cached_property
    def words(self) -> dict[ir.Value, tuple[int, ...]]:
        """The indices that are made of one `i32` push constant or of two, with the ordinals, low first."""
        casts = (op for op in self.ops if isinstance(op, Elementwise) and op.result.type == ir.INDEX)
        found = {op.result: self._word(op.result) for op in casts}
        return {value: ordinals for value, ordinals in found.items() if ordinals}

    def _operands(self, value: ir.Value, name: str) -> tuple[ir.Value, ...]:
        op = self.producers.get(value)
        return op.operands if isinstance(op, Elementwise) and op.name == name and not op.flags else ()

    def _ordinal(self, values: tuple[ir.Value, ...]) -> tuple[int, ...]:
        op = self.producers.get(values[0]) if values else None
        return (op.ordinal,) if isinstance(op, PushConstant) and op.result.type == I32 else ()

    def _word(self, value: ir.Value) -> tuple[int, ...]:
        cast = self._operands(value, "arith.index_castui")
        if not cast or cast[0].type != ir.ScalarType("i64"):
            return self._ordinal(cast)
        parts = self._operands(cast[0], "arith.ori")
        shift = self._operands(parts[1], "arith.shli") if parts else ()
        if not shift or self._form(shift[1]) != 32:
            return ()
        low, high = (self._ordinal(self._operands(each, "arith.extui")) for each in (parts[0], shift[0]))
        return (*low, *high) if low and high and low != high else ()

    def encodes_into(self, span: Span) -> bool:
        """Whether it stores a tensor that it has just encoded."""
        stores = (op for op in self.ops if isinstance(op, TensorStore) and op.dest is span.op.result)
        return any(isinstance(self.producers.get(op.value), SetEncoding) for op in stores)


class _Form:
    """Hashes once, since the forms of a long computation share their parts."""

    def __init__(self, parts: Hashable) -> None:
        self._parts, self._hash = parts, hash(parts)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Form) and self._hash == other._hash and self._parts == other._parts


def _has_own_strides(type: ir.MemRefType) -> bool:
    """IREE takes a static stride from the type, and computes a dynamic one from the sizes."""
    axes = zip(type.strided.strides, replace(type, layout=None).strided.strides)
    return any(stride not in (None, dense) for stride, dense in axes)


def _used_by(op: ir.Op) -> Iterable[ir.Value]:
    return (each for each in op.all_used_values() if each not in op.results)


def without_dead_halves(ops: Iterable[ir.Op], yields: Iterable[ir.Value]) -> list[ir.Op]:
    """Drops the ops that joined push constants, once nothing uses them. None of them can be undefined."""
    used, kept = set(yields), []
    for op in reversed(list(ops)):
        is_removable = op.name in _JOINING or (isinstance(op, PushConstant) and not op.ranges)
        if not is_removable or not used.isdisjoint(op.results):
            used.update(_used_by(op))
            kept.append(op)
    return kept[::-1]
