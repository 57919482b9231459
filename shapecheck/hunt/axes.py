"""Cases with fewer axes, or with fewer `?`. Some are invalid, so each has yet to be checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.shrinking import Axis, Removal, axes_of, shrinking_of
from shapecheck.hunt.cases import Input, ProgramWithInput, assembled, shape_in, with_shape

_Strand = frozenset[Axis]
"""One axis, followed through the ops."""


def with_fewer_axes(case: ProgramWithInput) -> Iterator[ProgramWithInput]:
    for strand in dict.fromkeys([*_strands(case, whole=True), *_strands(case, whole=False)]):
        yield _without(case, strand)


def with_fewer_unknowns(case: ProgramWithInput, llvm: int) -> Iterator[ProgramWithInput]:
    held = case.run(llvm)
    if not all(value in held for value in case.yields):
        return
    for strand in dict.fromkeys([*_strands(case, whole=True), *_strands(case, whole=False)]):
        if any(value.tensor_type.shape[axis] is None for value, axis in strand):
            yield _made_static(case, strand, held)
    for op in case.ops:
        for name in ("offsets", "strides", "low", "high"):
            for at, item in enumerate(items := getattr(op, name, ())):
                if isinstance(item, ir.Value):
                    yield case.with_op(op, **{name: (*items[:at], held[item], *items[at + 1 :])})


def _strands(case: ProgramWithInput, whole: bool) -> list[_Strand]:
    values = [*case.function.arguments, *(op.result for op in case.ops)]
    strands = {axis: frozenset([axis]) for value in values for axis in axes_of(value)}
    for op in case.ops:
        for one, other in shrinking_of(op).links(whole):
            joined = strands[one] | strands[other]
            strands.update(dict.fromkeys(joined, joined))
    return list(dict.fromkeys(strands.values()))


def _without(case: ProgramWithInput, strand: _Strand) -> ProgramWithInput:
    removal = Removal(strand)
    kept = removal.kept
    ops = [replace(op, **shrinking_of(op).without(removal)) for op in case.ops]
    arguments = {
        value: ir.TensorInput(kept(input.shape, axes_of(value)))
        if isinstance(input, ir.TensorInput)
        else input
        for value, input in case.arguments.items()
    }
    renamed = {value: with_shape(value, kept(value.tensor_type.shape, axes_of(value))) for value, _ in strand}
    return assembled(arguments, ops, case.yields, renamed)


def _made_static(case: ProgramWithInput, strand: _Strand, held: Mapping[ir.Value, Input]) -> ProgramWithInput:
    ops = [replace(op, **shrinking_of(op).with_static(Removal(strand), held)) for op in case.ops]

    def retyped(value: ir.Value) -> ir.Value:
        sizes = zip(axes_of(value), shape_in(held, value), value.tensor_type.shape)
        return with_shape(value, (size if axis in strand else typed for axis, size, typed in sizes))

    renamed = {value: retyped(value) for value, _ in strand}
    return assembled(case.arguments, ops, case.yields, renamed)
