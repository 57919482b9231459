"""Cases with fewer axes, or with fewer `?`. Some are invalid, so each has yet to be checked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from shapecheck import ir
from shapecheck.dialects.elements.op import Empty, Extract
from shapecheck.dialects.moves.op import Broadcast, Copy, Transpose
from shapecheck.dialects.pack.op import Pack, Unpack
from shapecheck.dialects.padding.op import Concat, Pad
from shapecheck.dialects.reshapes.op import Cast, CollapseShape, ExpandShape
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice
from shapecheck.hunt.cases import Input, ProgramWithInput, assembled, is_tensor, shape_in, with_shape

_Axis = tuple[ir.Value, int]
_Strand = frozenset[_Axis]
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


def kept_axes(op: ExtractSlice | InsertSlice) -> list[int]:
    """The axes of the large tensor that the small one has."""
    small, _ = _ends(op)
    shape = small.tensor_type.shape
    kept: list[int] = []
    for axis, size in enumerate(op.sizes):
        if shape[len(kept) :][:1] == (size if isinstance(size, int) else None,):
            kept.append(axis)
    return kept


def _ends(op: Any) -> tuple[ir.Value, ir.Value]:
    """The tensor of lower rank, and that of higher rank."""
    lowers = isinstance(op, ExtractSlice | Unpack | CollapseShape)
    return (op.result, op.source) if lowers else (op.source, op.result)


def _axes(value: ir.Value) -> list[_Axis]:
    return [(value, axis) for axis in range(value.tensor_type.rank)] if is_tensor(value) else []


def _links(op: ir.Op, whole: bool) -> Iterator[tuple[_Axis, _Axis]]:
    """With `whole`, a tile goes with its axis, and the axes of a group go together."""
    for name in ("dest", "init"):
        if hasattr(op, name):
            yield from zip(_axes(getattr(op, name)), _axes(op.result))
    if isinstance(op, Cast | Copy | Pad | Concat):
        for source in op.used_values():
            yield from zip(_axes(source), _axes(op.result))
        return
    pairs: Sequence[tuple[int, int]]
    match op:
        case ExtractSlice() | InsertSlice():
            pairs = list(enumerate(kept_axes(op)))
        case Pack() | Unpack():
            order = op.outer_dims_perm or range(_ends(op)[0].tensor_type.rank)
            pairs = [(axis, at) for at, axis in enumerate([*order, *op.inner_dims_pos * whole])]
        case Transpose():
            pairs = [(axis, at) for at, axis in enumerate(op.permutation)]
        case Broadcast():
            pairs = list(enumerate(at for _, at in _axes(op.result) if at not in op.dimensions))
        case ExpandShape() | CollapseShape():
            groups = enumerate(op.groups)
            pairs = [(axis, at) for axis, group in groups if whole or len(group) == 1 for at in group]
        case _:
            return
    small, large = _ends(op)
    yield from (((small, axis), (large, at)) for axis, at in pairs)


def _strands(case: ProgramWithInput, whole: bool) -> list[_Strand]:
    values = [*case.function.arguments, *(op.result for op in case.ops)]
    strands = {axis: frozenset([axis]) for value in values for axis in _axes(value)}
    for op in case.ops:
        for one, other in _links(op, whole):
            joined = strands[one] | strands[other]
            strands.update(dict.fromkeys(joined, joined))
    return list(dict.fromkeys(strands.values()))


def _lists(op: ir.Op) -> dict[str, list[_Axis]]:
    """For each field that is a list, the axis that each item is about."""
    match op:
        case ExtractSlice() | InsertSlice():
            return dict.fromkeys(("offsets", "sizes", "strides"), _axes(_ends(op)[1]))
        case Pack() | Unpack():
            plain, packed = _ends(op)
            inner = _axes(packed)[plain.tensor_type.rank :]
            return {"outer_dims_perm": _axes(packed), "inner_dims_pos": inner, "tiles": inner}
        case Empty():
            shape = op.result.tensor_type.shape
            return {"dynamic_sizes": [(op.result, axis) for axis, size in enumerate(shape) if size is None]}
        case Broadcast():
            return {"dimensions": [(op.result, axis) for axis in op.dimensions]}
        case Extract():
            return {"indices": _axes(op.source)}
    names = ("low", "high", "permutation", "output_shape")
    return {name: _axes(op.result) for name in names if getattr(op, name, None)}


def _without(case: ProgramWithInput, strand: _Strand) -> ProgramWithInput:
    def kept(items: Sequence[Any], axes: Sequence[_Axis]) -> tuple[Any, ...]:
        return tuple(item for item, axis in zip(items, axes) if axis not in strand)

    def renumbered(axes: Sequence[int], value: ir.Value) -> tuple[int, ...]:
        return tuple(len(kept(range(axis), _axes(value))) for axis in axes if (value, axis) not in strand)

    def edited(op: ir.Op) -> ir.Op:
        fields: dict[str, Any] = {name: kept(getattr(op, name), axes) for name, axes in _lists(op).items()}
        for name in fields.keys() & {"inner_dims_pos", "outer_dims_perm", "permutation", "dimensions"}:
            fields[name] = renumbered(fields[name], _ends(op)[name == "dimensions"])
        match op:
            case ExpandShape() | CollapseShape():
                groups = (renumbered(group, _ends(op)[1]) for group in kept(op.groups, _axes(_ends(op)[0])))
                fields["groups"] = tuple(groups)
            case Concat():
                fields["axis"] = len(kept(range(op.axis), _axes(op.result)))
            case Pad():
                fields["body"] = replace(op.body, arguments=kept(op.body.arguments, _axes(op.result)))
        return replace(op, **fields)

    arguments = {
        value: ir.TensorInput(kept(input.shape, _axes(value))) if isinstance(input, ir.TensorInput) else input
        for value, input in case.arguments.items()
    }
    renamed = {value: with_shape(value, kept(value.tensor_type.shape, _axes(value))) for value, _ in strand}
    return assembled(arguments, list(map(edited, case.ops)), case.yields, renamed)


def _made_static(case: ProgramWithInput, strand: _Strand, held: Mapping[ir.Value, Input]) -> ProgramWithInput:
    def edited(op: ir.Op) -> ir.Op:
        fields: dict[str, Any] = {}
        for name, axes in _lists(op).items():
            items = zip(getattr(op, name), axes)
            if name == "dynamic_sizes":
                fields[name] = tuple(item for item, axis in items if axis not in strand)
            elif name != "indices":
                fields[name] = tuple(held.get(item, item) if axis in strand else item for item, axis in items)
        return replace(op, **fields)

    def retyped(value: ir.Value) -> ir.Value:
        sizes = zip(_axes(value), shape_in(held, value), value.tensor_type.shape)
        return with_shape(value, (size if axis in strand else typed for axis, size, typed in sizes))

    renamed = {value: retyped(value) for value, _ in strand}
    return assembled(case.arguments, list(map(edited, case.ops)), case.yields, renamed)
