"""What the expansions of IREE's ops share: sizes that travel as operands, and changes of type or shape."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce

from shapecheck import ir
from shapecheck.dialects.control.op import If
from shapecheck.dialects.expanding import Expander
from shapecheck.dialects.memory.op import BufferDim
from shapecheck.dialects.moves.op import Copy
from shapecheck.dialects.reshapes.op import Cast, CollapseShape, ExpandShape
from shapecheck.ir.effects import Enter
from shapecheck.ir.storage import Storage


def sizes_from(ops: Expander, type: ir.Type, dims: Sequence[ir.Value]) -> list[ir.Mixed]:
    """All sizes of a type, given the dynamic ones."""
    shape = type.shape if isinstance(type, ir.TensorType | ir.MemRefType) else ()
    ops.require(shape.count(None) == len(dims), f"it gives {len(dims)} dynamic sizes for {type}")
    remaining = iter(dims)
    return [next(remaining) if size is None else size for size in shape]


def sizes_of(ops: Expander, value: ir.Value) -> list[ir.Mixed]:
    """Of a tensor or a buffer."""
    if not isinstance(value.type, ir.MemRefType):
        return ops.sizes(value)
    return [
        ops.add(BufferDim, ir.INDEX, source=value, axis=ops.constant(axis)) if size is None else size
        for axis, size in enumerate(value.type.shape)
    ]


def tied(ops: Expander, value: ir.Value, dims: Sequence[ir.Value]) -> ir.Value:
    """IREE takes the operands for the sizes without a check, so other ones are undefined."""
    stated = sizes_from(ops, value.type, dims)
    for axis, (size, real) in enumerate(zip(stated, sizes_of(ops, value) if dims else ())):
        if isinstance(size, ir.Value):
            ops.demand(
                ops.compare("eq", real, size), f"the size that it gives for axis {axis} is the real one"
            )
    return value


def retyped(ops: Expander, tensor: ir.Value, type: ir.TensorType) -> ir.Value:
    """The same elements, with another encoding or with other sizes static."""
    given = tensor.tensor_type
    ops.require((given.element, given.rank) == (type.element, type.rank), f"{given} does not fit {type}")
    if given.encoding != type.encoding:
        blank = ops.empty(ops.sizes(tensor), type.element, type.encoding)
        tensor = ops.add(Copy, blank.type, source=tensor, init=blank)
    return tensor if tensor.type == type else ops.add(Cast, type, source=tensor)


def copied_to_buffer(ops: Expander, tensor: ir.Value, type: ir.MemRefType, storage: Storage) -> ir.Value:
    # The cast makes it a value of its own: the buffer of a function's argument may not be written.
    own = ops.add(Cast, type.tensor, source=retyped(ops, tensor, type.tensor))
    return ops.add(Enter, type, source=own, storage=storage)


def typed_by(sizes: Sequence[ir.Mixed], element: ir.ScalarType) -> ir.TensorType:
    return ir.TensorType(tuple(size if isinstance(size, int) else None for size in sizes), element)


def without_ones(sizes: Sequence[ir.Mixed | None]) -> list[int]:
    """The axes that are not static ones of size 1."""
    return [axis for axis, size in enumerate(sizes) if size != 1]


def reshaped(ops: Expander, tensor: ir.Value, sizes: Sequence[ir.Mixed]) -> ir.Value:
    """In row-major order. Undefined unless the number of elements stays."""
    element, old = tensor.element_type, ops.sizes(tensor)
    type = typed_by(sizes, element)
    pairs = [(old[one], sizes[other]) for one, other in zip(without_ones(old), without_ones(sizes))]
    if not fits_but_for_ones(tensor.tensor_type.shape, type.shape):
        return _regrouped(ops, tensor, sizes)
    # As a rule only axes of size 1 come and go, and that needs no division.
    same = [ops.compare("eq", *pair) for pair in pairs]
    return ops.add(
        If,
        type,
        condition=reduce(partial(ops.arith, "arith.andi"), same, ops.constant(1, ir.I1)),
        then=ops.block((), lambda: [with_ones_of(ops, tensor, type)]),
        otherwise=ops.block((), lambda: [_regrouped(ops, tensor, sizes)]),
    )


def fits_but_for_ones(one: Sequence[int | None], other: Sequence[int | None]) -> bool:
    left, right = ([shape[axis] for axis in without_ones(shape)] for shape in (one, other))
    return len(left) == len(right) and all(None in pair or pair[0] == pair[1] for pair in zip(left, right))


def with_ones_of(ops: Expander, tensor: ir.Value, type: ir.TensorType) -> ir.Value:
    """Drops and adds static axes of size 1."""
    old = tensor.tensor_type.shape
    if [size == 1 for size in old] == [size == 1 for size in type.shape]:
        return retyped(ops, tensor, type)
    core = _collapsed(ops, tensor, _groups_around(without_ones(old), len(old)))
    kept = iter(ops.sizes(core))
    sizes = [1 if size == 1 else next(kept) for size in type.shape]
    return retyped(
        ops, _expanded(ops, core, _groups_around(without_ones(type.shape), type.rank), sizes), type
    )


def _groups_around(axes: Sequence[int], rank: int) -> ir.Groups:
    starts = [0, *axes[1:]] if axes else []
    return tuple(tuple(range(start, end)) for start, end in zip(starts, [*starts[1:], rank]))


def _regrouped(ops: Expander, tensor: ir.Value, sizes: Sequence[ir.Mixed]) -> ir.Value:
    """Merges the axes and splits them anew, except for equal static ones at either end."""
    old, type = tensor.tensor_type.shape, typed_by(sizes, tensor.element_type)
    if not old or not sizes:
        ones = ir.TensorType((1,) * len(old), type.element)
        return with_ones_of(ops, retyped(ops, tensor, ones), type)
    lead = _shared_start(old[:-1], type.shape[:-1])
    tail = _shared_start(old[:lead:-1], type.shape[:lead:-1])

    def groups(rank: int) -> ir.Groups:
        return _groups_around([*range(lead + 1), *range(rank - tail, rank)], rank)

    merged = _collapsed(ops, tensor, groups(len(old)))
    if len(sizes) == merged.tensor_type.rank:
        ops.demand(ops.compare("eq", ops.size(merged, lead), sizes[lead]), "it keeps the number of elements")
    merged = retyped(ops, merged, _merged_type(type, groups(len(sizes))))
    return _expanded(ops, merged, groups(len(sizes)), sizes)


def _shared_start(one: Sequence[int | None], other: Sequence[int | None]) -> int:
    differ = (axis for axis, (left, right) in enumerate(zip(one, other)) if not left or left != right)
    return next(differ, min(len(one), len(other)))


def _merged_type(type: ir.TensorType, groups: ir.Groups) -> ir.TensorType:
    def times(one: int | None, other: int | None) -> int | None:
        return None if one is None or other is None else one * other

    return ir.TensorType(
        tuple(reduce(times, (type.shape[axis] for axis in each)) for each in groups), type.element
    )


def _collapsed(ops: Expander, tensor: ir.Value, groups: ir.Groups) -> ir.Value:
    type = tensor.tensor_type
    if len(groups) == type.rank:
        return tensor
    return ops.add(CollapseShape, _merged_type(type, groups), source=tensor, groups=groups)


def _expanded(ops: Expander, tensor: ir.Value, groups: ir.Groups, sizes: Sequence[ir.Mixed]) -> ir.Value:
    if len(groups) == len(sizes):
        return tensor
    type = typed_by(sizes, tensor.element_type)
    return ops.add(ExpandShape, type, source=tensor, groups=groups, output_shape=tuple(sizes))
