"""For hunting from a test input: other maps, and a body that reads its `outs` or its index."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from shapecheck import ir
from shapecheck.dialects.arith.varying import number_from, sum_of
from shapecheck.dialects.generic.op import Generic, LoopIndex
from shapecheck.dialects.shrinking import Fields, shape_of
from shapecheck.dialects.varying import Change, Varying, swaps, varies, with_item
from shapecheck.ir.cloning import with_parts
from shapecheck.mlir.writing.literals import affine_map


@varies(Generic)
class _Generic(Varying[Generic]):
    def changes(self) -> Iterator[Change]:
        for number, map in enumerate(self.op.maps):
            for results in swaps(map.results):
                yield self._with_map(number, structs.replace(map, results=results))
        for number in range(len(self.op.inputs)):
            yield from self._other_reads(number)
        # A named op has its body by definition.
        for number in range(len(self.op.inits)) if self.op.name == Generic.mnemonic else ():
            yield from self._other_bodies(number)

    def _with_map(self, number: int, map: ir.AffineMap) -> Change:
        maps = with_item(self.op.maps, number, map)
        return Change(f"has {affine_map(map)} for operand {number}", {"maps": maps})

    def _other_reads(self, number: int) -> Iterator[Change]:
        """The input is broadcast along a loop, or is read with a stride or a shift."""
        operand, map = self.op.inputs[number], self.op.maps[number]
        input = self.held.get(operand)
        if not isinstance(input, ir.TensorInput):
            return
        for axis, expr in enumerate(map.results):
            if isinstance(expr, ir.AffineDim):
                for other in (0, expr + 1, expr * 2):
                    yield self._with_map(
                        number, structs.replace(map, results=with_item(map.results, axis, other))
                    )
            results, typed, shape = (
                (*each[:axis], *each[axis + 1 :]) for each in (map.results, shape_of(operand), input.shape)
            )
            smaller = ir.Value(replace(operand.tensor_type, shape=typed), operand.name)
            change = self._with_map(number, structs.replace(map, results=results))
            fields = change.fields | {"inputs": with_item(self.op.inputs, number, smaller)}
            yield Change(change.what, fields, {smaller: ir.TensorInput(shape)})

    def _other_bodies(self, number: int) -> Iterator[Change]:
        op = self.op
        init, out = op.inits[number], op.body.arguments[len(op.inputs) + number]
        used = {*op.body.yields, *(value for each in op.body.ops for value in each.all_used_values())}
        if out not in used and init in self.held:
            filled = ir.Value(init.type, "init")
            fields = self._adding(number, out, ()) | {"inits": with_item(op.inits, number, filled)}
            yield Change("reads its outs", fields, {filled: self.held[init]})
        for loop in range(len(op.iterators)):
            index = LoopIndex(loop=loop, results=(ir.Value(ir.INDEX, "i"),))
            if ops := number_from(index.result, init.element_type):
                yield Change(
                    f"reads the index of loop {loop}", self._adding(number, ops[-1].result, (index, *ops))
                )

    def _adding(self, number: int, term: ir.Value, ops: tuple[ir.Op, ...]) -> Fields:
        body = self.op.body
        if "reduction" in self.op.iterators and body.ops:
            # The combiner stays last, so that the op stays a reduction that patterns know.
            *earlier, combiner = body.ops
            outs = body.arguments[len(self.op.inputs) :]
            summand = next((each for each in combiner.used_values() if each not in outs), None)
            if summand is not None and summand.type == term.type:
                total = sum_of(summand, term)
                combiner = with_parts(combiner, lambda v: total.result if v is summand else v, lambda b: b)
                return {"body": replace(body, ops=(*earlier, *ops, total, combiner))}
        total = sum_of(body.yields[number], term)
        yields = with_item(body.yields, number, total.result)
        return {"body": replace(body, ops=(*body.ops, *ops, total), yields=yields)}
