"""The ops that a rule builds. Where `shape` is left out, the result type is inferred as in C++."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

from shapecheck import ir
from shapecheck.dialects.arith import op as arith_op
from shapecheck.dialects.elements import op as elements_op
from shapecheck.dialects.moves import op as moves_op
from shapecheck.dialects.pack import op as pack_op
from shapecheck.dialects.padding import op as padding_op
from shapecheck.dialects.padding.symbolic import padded_sizes
from shapecheck.dialects.reshapes import op as reshapes_op
from shapecheck.dialects.reshapes.symbolic import collapsed_sizes
from shapecheck.dialects.slices import op as slices_op
from shapecheck.ir.types import Groups
from shapecheck.rules import values as v
from shapecheck.rules.applying import (
    DynamicSizes,
    Hint,
    Numbers,
    Operands,
    apply,
    as_indices,
    as_sizes,
    element_named,
    evaluate,
    record,
    typed,
)
from shapecheck.rules.conditions import Condition, as_condition, compile_time, term_of
from shapecheck.rules.layouts import Layout, as_layout
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim, Index, Provenance, size_of
from shapecheck.rules.trace import current
from shapecheck.rules.unknowns import concrete_rank, is_increasing
from shapecheck.rules.values import Scalar, SizeOf, Tensor, as_scalar, as_tensor, meaning_of, rank_of
from shapecheck.rules.vectors import Vector, as_axes, identity, repeat, terms_of, vec_of, vector
from shapecheck.symbolic import tensors as symbolic
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.vectors import Vec

__all__ = [
    "broadcast",
    "cast",
    "collapse_shape",
    "concat",
    "copy",
    "dims",
    "empty",
    "expand_shape",
    "extract",
    "extract_slice",
    "fill",
    "generate",
    "insert_slice",
    "pack",
    "pad",
    "splat_constant",
    "transpose",
    "unpack",
    "zero",
]


def _like(source: Tensor, shape: Numbers) -> symbolic.TensorType:
    return typed(shape, meaning_of(as_tensor(source)).element)


def _per_axis(numbers: Any, tensor: Tensor) -> Vector:
    """One number stands for itself on every axis."""
    is_one = isinstance(numbers, int | Dim | Index)
    return as_indices(repeat(numbers, as_tensor(tensor).rank) if is_one else numbers)


def _sized(
    sizes: Numbers, shape: Numbers | None, element: ir.ScalarType
) -> tuple[symbolic.TensorType, DynamicSizes]:
    given = vector(sizes)
    type = typed(given.attribute if shape is None else shape, element)
    current().expect(t.eq(type.rank, vec_of(given).length), lambda: "sizes and shape have different lengths")
    return type, DynamicSizes(vec_of(given))


def dims(tensor: Tensor) -> Vector:
    """A `tensor.dim` for every axis, static or not. `tensor.sizes` folds the static ones."""
    shape = meaning_of(as_tensor(tensor)).shape
    return Vector(
        Vec(
            shape.length,
            lambda at: Index(symbolic.Size(shape.at(at), t.FALSE), Provenance(SizeOf(tensor, at))),
        )
    )


def zero(element: str | None = None) -> Scalar:
    scalar = Scalar("zero", symbolic.Scalar(t.ZERO, element_named(element), True), t.TRUE)
    record(arith_op.Constant, {"value": 0}, scalar)
    return scalar


def empty(sizes: Numbers, *, shape: Numbers | None = None, element: str | None = None) -> v.Empty:
    """A `?` from a type, given as a size, has no operand to go with it. That is invalid IR."""
    type, operands = _sized(sizes, shape, element_named(element))
    return apply(
        v.Empty("empty"), elements_op.Empty, type, {"dynamic_sizes": operands}, operands=vector(sizes)
    )


def generate(value: Scalar, sizes: Numbers, *, shape: Numbers | None = None) -> v.Splat:
    type, operands = _sized(sizes, shape, meaning_of(as_scalar(value)).type)
    return apply(
        v.Splat("generated"),
        elements_op.Generate,
        type,
        {"dynamic_sizes": operands, "body": value},
        value=value,
    )


def splat_constant(value: Scalar, shape: Numbers) -> v.Splat:
    current().expect(
        term_of(as_scalar(value).is_constant),
        lambda: "a constant tensor needs a constant; require value.is_constant",
    )
    return apply(
        v.Splat("splat"),
        arith_op.Constant,
        typed(shape, meaning_of(value).type),
        {"value": value},
        value=value,
    )


def cast(source: Tensor, shape: Numbers) -> v.Unary:
    return apply(v.Unary("cast"), reshapes_op.Cast, _like(source, shape), {"source": source}, source=source)


def fill(value: Scalar, init: Tensor) -> v.Fill:
    fields = {"value": as_scalar(value), "init": as_tensor(init)}
    return apply(v.Fill("filled"), moves_op.Fill, meaning_of(init).type, fields, **fields)


def copy(source: Tensor, init: Tensor, *, unsigned: bool = False) -> v.Copy:
    fields = {"source": as_tensor(source), "init": as_tensor(init), "unsigned": bool(unsigned)}
    return apply(v.Copy("copied"), moves_op.Copy, meaning_of(init).type, fields, **fields)


def transpose(source: Tensor, permutation: Numbers, init: Tensor | None = None) -> v.Transpose:
    """With no `init`, into a new `tensor.empty`."""
    axes = as_axes(permutation)
    if init is None:
        init = empty(as_tensor(source).sizes[axes], element=source.element)
    fields = {"source": as_tensor(source), "init": as_tensor(init), "permutation": axes}
    return apply(v.Transpose("transposed"), moves_op.Transpose, meaning_of(init).type, fields, **fields)


def broadcast(source: Tensor, dimensions: Numbers, init: Tensor) -> v.Broadcast:
    concrete_rank(rank_of(as_tensor(init)), moves_op.Broadcast.mnemonic)
    fields = {"source": as_tensor(source), "init": init, "dimensions": as_axes(dimensions)}
    return apply(v.Broadcast("broadcast"), moves_op.Broadcast, meaning_of(init).type, fields, **fields)


def pad(
    source: Tensor,
    low: Any,
    high: Any,
    value: Scalar,
    *,
    shape: Numbers | None = None,
    nofold: Condition | bool = False,
) -> v.Pad:
    low, high = _per_axis(low, source), _per_axis(high, source)
    lengths = t.eq(vec_of(low).length, rank_of(source)) & t.eq(vec_of(high).length, rank_of(source))
    current().expect(lengths, lambda: "a pad needs a low and a high for each axis of its source")
    if shape is None:
        shape = Vector(padded_sizes(meaning_of(source).sizes, as_sizes(low), as_sizes(high)).map(Dim))
    compile_time(nofold, "nofold")
    fields = {"source": source, "low": low, "high": high, "nofold": as_condition(nofold)}
    body = {"body": as_scalar(value)}
    return apply(v.Pad("padded"), padding_op.Pad, _like(source, shape), fields | body, **fields, value=value)


def _tiling(source: Tensor, dest: Tensor, layout: Layout) -> dict[str, Any]:
    layout = as_layout(layout)
    return {
        "source": as_tensor(source),
        "dest": as_tensor(dest),
        "inner_dims_pos": layout.tiled_axes,
        "tiles": layout.tiles,
        "outer_dims_perm": layout.permutation,
    }


def pack(source: Tensor, dest: Tensor, layout: Layout, padding: Scalar | None = None) -> v.Pack:
    fields = _tiling(source, dest, layout) | {"padding": None if padding is None else as_scalar(padding)}
    parts = {"source": source, "dest": dest, "layout": layout, "padding": padding}
    return apply(v.Pack("packed"), pack_op.Pack, meaning_of(dest).type, fields, **parts)


def unpack(source: Tensor, dest: Tensor, layout: Layout) -> v.Unpack:
    fields = _tiling(source, dest, layout)
    return apply(
        v.Unpack("unpacked"),
        pack_op.Unpack,
        meaning_of(dest).type,
        fields,
        source=source,
        dest=dest,
        layout=layout,
    )


def _window(
    large: Tensor, offsets: Any, sizes: Any, strides: Any, kept: Numbers | None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields of a slice op, and its attributes for a rule."""
    offsets, sizes, strides = (_per_axis(each, large) for each in (offsets, sizes, strides))
    fields = {"offsets": offsets, "sizes": sizes, "strides": strides}
    axes = identity(sizes.length) if kept is None else as_axes(kept)
    if kept is not None:
        current().expect(is_increasing(terms_of(axes)), lambda: f"the kept axes {axes} are not in order")
        fields["kept"] = Hint(axes)
    return fields, {"offsets": offsets, "slice_sizes": sizes, "strides": strides, "kept": axes}


def _reduced_to(parts: dict[str, Any], small: symbolic.Sizes) -> None:
    """Where the types decide which axes are dropped, `kept` is not known."""
    if terms_of(parts["kept"]).length is not small.length:
        del parts["kept"]


def extract_slice(
    source: Tensor,
    offsets: Any,
    sizes: Any,
    strides: Any = 1,
    *,
    kept: Numbers | None = None,
    shape: Numbers | None = None,
) -> v.Slice:
    """To reduce the rank, give the axes that are `kept`, or the `shape` of the result."""
    fields, parts = _window(source, offsets, sizes, strides, kept)
    type = _like(source, fields["sizes"].attribute[parts["kept"]] if shape is None else shape)
    _reduced_to(parts, type.sizes)
    return apply(
        v.Slice("slice"), slices_op.ExtractSlice, type, {"source": source, **fields}, source=source, **parts
    )


def insert_slice(
    source: Tensor, dest: Tensor, offsets: Any, sizes: Any, strides: Any = 1, *, kept: Numbers | None = None
) -> v.InsertSlice:
    """A source of lower rank needs `kept` only for a proof at any rank."""
    fields, parts = _window(dest, offsets, sizes, strides, kept)
    _reduced_to(parts, meaning_of(as_tensor(source)).sizes)
    tensors = {"source": source, "dest": dest}
    return apply(
        v.InsertSlice("inserted"),
        slices_op.InsertSlice,
        meaning_of(dest).type,
        tensors | fields,
        **tensors,
        **parts,
    )


def _groups(groups: Sequence[Sequence[Any]], rank: int) -> Groups:
    listed = tuple(tuple(map(operator.index, group)) for group in groups)
    if not all(0 <= axis < rank for group in listed for axis in group):
        raise Misuse(f"the groups {listed} name an axis that rank {rank} does not have")
    return listed


def collapse_shape(
    source: Tensor, groups: Sequence[Sequence[Any]], *, shape: Numbers | None = None
) -> v.Reshape:
    listed = _groups(groups, concrete_rank(rank_of(as_tensor(source)), reshapes_op.CollapseShape.mnemonic))
    if shape is None:
        shape = Vector(collapsed_sizes(meaning_of(source).sizes, listed).map(Dim))
    fields = {"source": source, "groups": listed}
    return apply(v.Reshape("collapsed"), reshapes_op.CollapseShape, _like(source, shape), fields, **fields)


def expand_shape(
    source: Tensor, groups: Sequence[Sequence[Any]], output_shape: Numbers, *, shape: Numbers | None = None
) -> v.ExpandShape:
    sizes = as_indices(output_shape)
    concrete_rank(rank_of(as_tensor(source)), reshapes_op.ExpandShape.mnemonic)
    type = _like(source, sizes.attribute if shape is None else shape)
    listed = _groups(groups, concrete_rank(type.rank, reshapes_op.ExpandShape.mnemonic))
    fields = {"source": source, "groups": listed, "output_shape": sizes}
    return apply(v.ExpandShape("expanded"), reshapes_op.ExpandShape, type, fields, **fields)


def concat(inputs: Sequence[Tensor], axis: int | Dim, *, shape: Numbers | None = None) -> v.Concat:
    parts, along = tuple(map(as_tensor, inputs)), operator.index(axis)
    if not parts:
        raise Misuse("a concat needs an input")
    for part in parts:
        concrete_rank(rank_of(part), padding_op.Concat.mnemonic)
    if shape is None:
        shape = parts[0].shape
        for part in parts[1:]:
            joined = Vector(
                vec_of(shape).zip(
                    vec_of(part.shape), lambda one, other: one.merged(size_of(one).static, other)
                )
            )
            shape = joined.put([along], shape[along] + part.shape[along])
    fields = {"inputs": parts, "axis": along}
    return apply(v.Concat("joined"), padding_op.Concat, _like(parts[0], shape), fields, **fields)


def extract(source: Tensor, indices: Numbers) -> Scalar:
    concrete_rank(rank_of(as_tensor(source)), elements_op.Extract.mnemonic)
    fields = {"source": source, "indices": Operands(vec_of(as_indices(indices)))}
    scalar = Scalar("element", evaluate(elements_op.Extract, meaning_of(source).element, fields))
    record(elements_op.Extract, fields, scalar)
    return scalar
