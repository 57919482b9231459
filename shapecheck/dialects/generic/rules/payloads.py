"""For rules: what the body of a generic computes."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from shapecheck import ir
from shapecheck.core.lifting import closed_region
from shapecheck.core.op_site import Region, Site
from shapecheck.core.scope import Scope
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.generic.rules.stand_ins import write_stand_in
from shapecheck.rules.fields import Field, Writer
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.values import Scalar, meaning_of
from shapecheck.symbolic import tensors as symbolic
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Function


@dataclass(frozen=True, eq=False)
class Element:
    """A value inside a body: one of its arguments, or what a payload makes of other values."""

    type: ir.ScalarType
    payload: Payload | None = None
    operands: tuple[Element | Scalar, ...] = ()


def _type_of(value: object) -> ir.ScalarType:
    if isinstance(value, Element):
        return value.type
    if isinstance(value, Scalar):
        return meaning_of(value).type
    raise Misuse(f"a body works on its arguments, on scalars and on what payloads give, not on {value!r}")


@dataclass(frozen=True, eq=False)
class Payload(ABC):
    """The body of a matched op: a function of an element of each input, and last of the init."""

    _types: tuple[ir.ScalarType, ...]
    reads_init: bool
    may_trap: bool
    """Whether it is undefined on some elements, as an integer division is."""

    def __call__(self, *elements: Element | Scalar) -> Element:
        """The element of the init may be left out where it is not read."""
        types, needed = (
            tuple(map(_type_of, elements)),
            self._types[: len(self._types) - (not self.reads_init)],
        )
        if types not in (self._types, needed):
            given, taken = (", ".join(map(str, each)) for each in (types, self._types))
            raise Misuse(f"this payload takes ({taken}), but is given ({given})")
        return Element(self._types[-1], self, elements[: len(needed)])

    @abstractmethod
    def meaning(self, site: Site, operands: Sequence[symbolic.Scalar]) -> symbolic.Scalar: ...

    @abstractmethod
    def write(self, writer: Writer, operands: Sequence[ir.Value]) -> ir.Value: ...


@dataclass(frozen=True, eq=False)
class UnknownPayload(Payload):
    number: int
    accumulates: bool

    def meaning(self, site: Site, operands: Sequence[symbolic.Scalar]) -> symbolic.Scalar:
        name, type = f"%payload{self.number}", self._types[-1]
        # It may well give a value for an unspecified operand, as a select does, so that is one more value.
        arguments = [
            t.ite(t.specified(each.value), part, t.ZERO)
            for each in operands
            for part in (t.ONE, symbolic.where_specified(each.value))
        ]
        if self.may_trap:
            site.define(
                t.call(Function(f"{name}.defined", boolean=True), *arguments), "its payload is defined"
            )
        held = [operands[-1].value] if self.accumulates else []
        # It may also give poison for specified operands, as a shift does.
        has_value = t.call(Function(f"{name}.specified", boolean=True), *arguments)
        value = symbolic.if_specified(held, t.call(symbolic.contents(name, type), *arguments), has_value)
        return symbolic.Scalar(value, type)

    def write(self, writer: Writer, operands: Sequence[ir.Value]) -> ir.Value:
        divisors = operands[: len(self._types) - 1] if self.may_trap else ()
        return write_stand_in(writer, self._types[-1], self.number, operands, divisors)


@dataclass(frozen=True, eq=False)
class KnownPayload(Payload):
    """That of a named op, which has only elementwise ops."""

    block: ir.Block

    def meaning(self, site: Site, operands: Sequence[symbolic.Scalar]) -> symbolic.Scalar:
        (result,) = closed_region(self.block)(site.scope, operands)
        assert isinstance(result, symbolic.Scalar)
        return result

    def write(self, writer: Writer, operands: Sequence[ir.Value]) -> ir.Value:
        copies = dict(zip(self.block.arguments, operands))
        for op in self.block.ops:
            assert isinstance(op, Elementwise)
            given = tuple(copies[each] for each in op.operands)
            copies[op.result] = writer.emit(Elementwise, op.result.type, "", spelling=op.name, operands=given)
        return copies[self.block.yields[0]]


_Value = TypeVar("_Value")
_Apply = Callable[[Payload, Sequence[_Value]], _Value]

Compute = Callable[..., object]
"""From an `Element` of each operand to one for each init."""


class Body(Field):
    """A region, as the tree of values that the rule's own function for it gives."""

    def __init__(self, compute: Compute, types: Sequence[ir.ScalarType]) -> None:
        if not callable(compute):
            raise Misuse(f"a payload is that of a matched op, or a function of elements, not {compute!r}")
        self._arguments = tuple(map(Element, types))
        given = compute(*self._arguments)
        self._yields = tuple(given) if isinstance(given, Sequence) else (given,)
        self._yielded = list(map(_type_of, self._yields))
        self._values = list(self._yields)
        for value in self._values:
            self._values += value.operands if isinstance(value, Element) else ()
        inner = [each for each in self._values if isinstance(each, Element)]
        if any(each.payload is None and all(each is not own for own in self._arguments) for each in inner):
            raise Misuse("a body cannot use the arguments of another body")
        self.may_trap = any(each.payload and each.payload.may_trap for each in inner)
        self.reads_init = any(each is self._arguments[-1] for each in inner)

    @property
    def uses(self) -> Sequence[Scalar]:
        return [each for each in self._values if isinstance(each, Scalar)]

    def lifted(self, site: Site) -> Region:
        arguments = tuple(ir.Value(each.type) for each in self._arguments)
        return _Lifted(ir.Block(arguments, (), tuple(map(ir.Value, self._yielded))), self, site)

    def evaluate(
        self, arguments: Sequence[_Value], outer: Callable[[Scalar], _Value], apply: _Apply[_Value]
    ) -> list[_Value]:
        known = {id(own): each for own, each in zip(self._arguments, arguments)}

        def value(node: Any) -> _Value:
            if id(node) not in known:
                is_outer = isinstance(node, Scalar)
                known[id(node)] = (
                    outer(node) if is_outer else apply(node.payload, [*map(value, node.operands)])
                )
            return known[id(node)]

        return list(map(value, self._yields))

    def written(self, writer: Writer) -> ir.Block:
        outer = {id(each): writer.value(each) for each in self.uses}
        count = len(self._arguments) - len(self._yields)
        arguments = [
            ir.Value(each.type, "in" if at < count else "out") for at, each in enumerate(self._arguments)
        ]
        return writer.block(
            arguments,
            lambda: self.evaluate(
                arguments, lambda each: outer[id(each)], lambda payload, given: payload.write(writer, given)
            ),
        )


@dataclass(frozen=True)
class _Lifted:
    block: ir.Block
    body: Body
    site: Site

    def __call__(self, scope: Scope, arguments: Sequence[Any]) -> list[Any]:
        site = self.site.within(scope)
        return self.body.evaluate(arguments, meaning_of, lambda payload, given: payload.meaning(site, given))
