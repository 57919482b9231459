"""Builds the tensor ops, with pack and unpack."""

from __future__ import annotations

from collections.abc import Callable

from shapecheck import ir
from shapecheck.mlir.reading.statement import (
    Builder,
    Rejected,
    Statement,
    as_integers,
    as_list,
    counted,
    index,
    indices,
    only,
    scalar,
    tensor,
)


def _empty(statement: Statement) -> ir.Op:
    return ir.Empty(dynamic_sizes=indices(statement.operands))


def _splat(statement: Statement) -> ir.Op:
    (value,), sizes = statement.leading(1)
    return ir.Splat(value=scalar(value), dynamic_sizes=indices(sizes))


def _generate(statement: Statement) -> ir.Op:
    return ir.Generate(dynamic_sizes=indices(statement.operands), body=statement.body("tensor.yield"))


def _from_elements(statement: Statement) -> ir.Op:
    return ir.FromElements(elements=tuple(map(scalar, statement.operands)))


def _dim(statement: Statement) -> ir.Op:
    source, axis = statement.exactly(2)
    return ir.Dim(source=tensor(source), axis=index(axis))


def _rank(statement: Statement) -> ir.Op:
    (source,) = statement.exactly(1)
    return ir.Constant(value=tensor(source).tensor_type.rank)


def _cast(statement: Statement) -> ir.Op:
    return ir.Cast(source=tensor(*statement.exactly(1)))


def _concat(statement: Statement) -> ir.Op:
    return ir.Concat(inputs=tuple(map(tensor, statement.operands)), axis=statement.integer("dim"))


def _extract(statement: Statement) -> ir.Op:
    (source,), position = statement.leading(1)
    return ir.Extract(source=tensor(source), indices=indices(position))


def _insert(statement: Statement) -> ir.Op:
    (value, dest), position = statement.leading(2)
    return ir.Insert(value=scalar(value), dest=tensor(dest), indices=indices(position))


def _window(statement: Statement, operands: list[list[ir.Value]]) -> list[tuple[ir.Mixed, ...]]:
    return [
        statement.mixed(f"static_{part}", group)
        for part, group in zip(("offsets", "sizes", "strides"), operands)
    ]


def _extract_slice(statement: Statement) -> ir.Op:
    source, *rest = statement.segments(4)
    offsets, sizes, strides = _window(statement, rest)
    return ir.ExtractSlice(
        source=tensor(only(source, "source")), offsets=offsets, sizes=sizes, strides=strides
    )


def _insert_slice(statement: Statement) -> ir.Op:
    source, dest, *rest = statement.segments(5)
    offsets, sizes, strides = _window(statement, rest)
    kind = ir.InsertSlice if statement.name == ir.InsertSlice.mnemonic else ir.ParallelInsertSlice
    return kind(
        source=tensor(only(source, "source")),
        dest=tensor(only(dest, "destination")),
        offsets=offsets,
        sizes=sizes,
        strides=strides,
    )


def _parallel_insert_slice(statement: Statement) -> ir.Op:
    counted(statement.results, 0, "result")
    return _insert_slice(statement)


def _pad(statement: Statement) -> ir.Op:
    source, low, high = statement.segments(3)
    return ir.Pad(
        source=tensor(only(source, "source")),
        low=statement.mixed("static_low", low),
        high=statement.mixed("static_high", high),
        nofold=statement.flag("nofold"),
        body=statement.body("tensor.yield"),
    )


def _groups(statement: Statement) -> ir.Groups:
    groups = as_list(statement.required("reassociation"), "reassociation")
    return tuple(as_integers(group, "a group of reassociation") for group in groups)


def _expand_shape(statement: Statement) -> ir.Op:
    (source,), sizes = statement.leading(1)
    has_shape = sizes or "static_output_shape" in statement.attributes
    shape = statement.mixed("static_output_shape", sizes) if has_shape else None
    return ir.ExpandShape(source=tensor(source), groups=_groups(statement), output_shape=shape)


def _collapse_shape(statement: Statement) -> ir.Op:
    return ir.CollapseShape(source=tensor(*statement.exactly(1)), groups=_groups(statement))


def _outer_dims_perm(statement: Statement) -> tuple[int, ...]:
    return statement.integers("outer_dims_perm") if "outer_dims_perm" in statement.attributes else ()


def _pack(statement: Statement) -> ir.Op:
    source, dest, padding, tiles = statement.segments(4)
    if len(padding) > 1:
        raise Rejected("it has more than one padding value")
    return ir.Pack(
        source=tensor(only(source, "source")),
        dest=tensor(only(dest, "destination")),
        padding=scalar(*padding) if padding else None,
        inner_dims_pos=statement.integers("inner_dims_pos"),
        tiles=statement.mixed("static_inner_tiles", tiles),
        outer_dims_perm=_outer_dims_perm(statement),
    )


def _unpack(statement: Statement) -> ir.Op:
    (source, dest), tiles = statement.leading(2)
    return ir.Unpack(
        source=tensor(source),
        dest=tensor(dest),
        inner_dims_pos=statement.integers("inner_dims_pos"),
        tiles=statement.mixed("static_inner_tiles", tiles),
        outer_dims_perm=_outer_dims_perm(statement),
    )


def _giving(kind: Callable[[ir.Value], ir.Value], builder: Builder) -> Builder:
    """For an op with one result, of the given kind."""

    def checked(statement: Statement) -> ir.Op:
        op = builder(statement)
        kind(statement.result())
        return op

    return checked


BUILDERS: dict[str, Builder] = {
    "tensor.empty": _giving(tensor, _empty),
    "tensor.splat": _giving(tensor, _splat),
    "tensor.generate": _giving(tensor, _generate),
    "tensor.from_elements": _giving(tensor, _from_elements),
    "tensor.dim": _giving(index, _dim),
    "tensor.rank": _giving(index, _rank),
    "tensor.cast": _giving(tensor, _cast),
    "tensor.concat": _giving(tensor, _concat),
    "tensor.extract": _giving(scalar, _extract),
    "tensor.insert": _giving(tensor, _insert),
    "tensor.extract_slice": _giving(tensor, _extract_slice),
    "tensor.insert_slice": _giving(tensor, _insert_slice),
    "tensor.parallel_insert_slice": _parallel_insert_slice,
    "tensor.pad": _giving(tensor, _pad),
    "tensor.expand_shape": _giving(tensor, _expand_shape),
    "tensor.collapse_shape": _giving(tensor, _collapse_shape),
    "linalg.pack": _giving(tensor, _pack),
    "linalg.unpack": _giving(tensor, _unpack),
}
