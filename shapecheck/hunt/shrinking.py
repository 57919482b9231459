"""Cases with smaller numbers. The solver keeps sizes, offsets and tiles consistent with each other."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from shapecheck import ir
from shapecheck.core.arguments import Arguments
from shapecheck.core.pairs import lift_alone
from shapecheck.core.stops import Illegal, NotModelled
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.elements.op import Dim, Empty
from shapecheck.dialects.shrinking import shrinking_of
from shapecheck.hunt.cases import Input, ProgramWithInput, assembled, is_tensor, shape_in, with_shape
from shapecheck.options import DEFAULT_LLVM
from shapecheck.rules.instances import nearest_model
from shapecheck.search.guesses import new_run
from shapecheck.search.inputs import inputs_in
from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import shape_of
from shapecheck.symbolic.terms import Term

_MIXED = ("offsets", "sizes", "strides", "low", "high", "tiles", "output_shape")
_DISTANCES = ("offsets", "low", "high", "indices")


def with_smaller_numbers(case: ProgramWithInput, prover: Prover, llvm: int) -> Iterator[ProgramWithInput]:
    """In each, no number is larger and no tensor has become empty."""
    held = case.run(llvm)
    if not all(value in held for value in case.yields):
        return
    general = _General(case, held)
    unknowns = Arguments(general.case.function)
    try:
        problem = lift_alone(general.case.function, unknowns.values, new_run(prover, DEFAULT_LLVM))
    except (Illegal, NotModelled):
        return
    present: dict[Term, int] = {}
    may_vanish = set()
    for value, unknown, input in zip(general.case.function.arguments, unknowns.values, general.case.inputs):
        if isinstance(input, ir.TensorInput):
            present.update(zip(shape_of(unknown), input.shape))
        elif value.type == ir.INDEX and input is not None:
            term = unknowns.indices[general.indices.index(value)]
            present[term] = input
            may_vanish.update([term] * (value in general.distances))
    bounds = [(term >= min(now, 0)) & (term <= max(now, 0)) for term, now in present.items()]
    bounds += [~t.eq(term, 0) for term, now in present.items() if now and term not in may_vanish]
    query = prover.solver.query([*problem.facts, *bounds], hints=False)
    same = [t.eq(term, now) for term, now in present.items()]
    for term, now in sorted(present.items(), key=lambda item: -abs(item[1])):
        lower = (0,) * (term in may_vanish) + (1, 2, abs(now) // 2, abs(now) - 1)
        for size in dict.fromkeys(size for size in lower if size < abs(now)):
            model = nearest_model(query, [t.eq(term, size if now > 0 else -size)], same)
            if model is not None:
                yield from general.special(inputs_in(model, unknowns))


class _General:
    """The same ops, with every size `?` and every attribute or constant that is a number an argument."""

    def __init__(self, original: ProgramWithInput, held: Mapping[ir.Value, Input]) -> None:
        self._original = original
        self._arguments = original.arguments
        self._attributes: dict[tuple[ir.Op, str, int], ir.Value] = {}
        values = [*original.function.arguments, *(op.result for op in original.ops)]
        tensors = filter(is_tensor, values)
        self._renamed = {value: with_shape(value, [None] * value.tensor_type.rank) for value in tensors}
        axes = {op.axis for op in original.ops if isinstance(op, Dim)}
        ops = []
        for op in original.ops:
            is_number = op.result.type == ir.INDEX and op.result not in axes
            if isinstance(op, Constant) and (is_number or is_tensor(op.result)):
                self._arguments[op.result] = held[op.result]
            else:
                ops.append(self._opened(op))
        self.case = assembled(self._arguments, ops, original.yields, self._renamed)
        self.indices = [value for value in self.case.function.arguments if value.type == ir.INDEX]
        self.distances = {item for op in ops for name in _DISTANCES for item in getattr(op, name, ())}

    def _argument(self, number: int) -> ir.Value:
        value = ir.Value(ir.INDEX)
        self._arguments[value] = number
        return value

    def _opened(self, op: ir.Op) -> ir.Op:
        if isinstance(op, Empty):
            given = iter(op.dynamic_sizes)
            sizes = (next(given) if n is None else self._argument(n) for n in op.result.tensor_type.shape)
            return replace(op, dynamic_sizes=tuple(sizes))
        fields: dict[str, Any] = {}
        for name in _MIXED:
            items = list(getattr(op, name, None) or ())
            for at in shrinking_of(op).shown_in_types(name) if items else ():
                if isinstance(items[at], int):
                    items[at] = self._attributes[op, name, at] = self._argument(items[at])
            if items:
                fields[name] = tuple(items)
        return replace(op, **fields)

    def special(self, inputs: ir.Inputs) -> Iterator[ProgramWithInput]:
        """The original with the numbers of this input, and `?` where it had them."""
        held = replace(self.case, inputs=inputs).run(DEFAULT_LLVM)
        if not all(value in held for value in self.case.yields):
            return
        renamed = {}
        for value, general in self._renamed.items():
            sizes = zip(value.tensor_type.shape, shape_in(held, general))
            renamed[value] = with_shape(value, (None if typed is None else size for typed, size in sizes))
        attributes = {place: held[argument] for place, argument in self._attributes.items()}
        ops = []
        for op in self._original.ops:
            fields: dict[str, Any] = {
                name: tuple(attributes.get((op, name, at), item) for at, item in enumerate(items))
                for name in _MIXED
                if (items := getattr(op, name, None))
            }
            if isinstance(op, Constant) and op.result.type == ir.INDEX:
                fields["value"] = held[op.result]
                renamed[op.result] = ir.Value(ir.INDEX, f"c{held[op.result]}")
            ops.append(replace(op, **fields))
        arguments = {
            value: held[self._renamed.get(value, value)]
            if is_tensor(value) or value.type == ir.INDEX
            else input
            for value, input in self._original.arguments.items()
        }
        yield assembled(arguments, ops, self._original.yields, renamed)
