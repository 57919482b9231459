"""For hunting from a test input: a padding value that the body makes, and the axis of a concat."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from shapecheck.dialects.arith.varying import number_from
from shapecheck.dialects.padding.op import Concat, Pad
from shapecheck.dialects.varying import Change, Varying, constant, varies


@varies(Pad)
class _Pad(Varying[Pad]):
    def changes(self) -> Iterator[Change]:
        body = self.op.body
        inside = constant(0, self.op.result.element_type)
        own = replace(body, ops=(inside,), yields=inside.results)
        yield Change("pads with a constant that is inside its body", {"body": own})
        for axis, index in enumerate(body.arguments):
            if ops := number_from(index, self.op.result.element_type):
                indexed = replace(body, ops=ops, yields=ops[-1].results)
                yield Change(f"pads with the index on axis {axis}", {"body": indexed})


@varies(Concat)
class _Concat(Varying[Concat]):
    def changes(self) -> Iterator[Change]:
        op = self.op
        for axis in range(op.result.tensor_type.rank):
            if axis != op.axis:
                yield Change(f"joins along axis {axis}", {"axis": axis})
        yield Change("has its first input twice", {"inputs": (*op.inputs, op.inputs[0])})
