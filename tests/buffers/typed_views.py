"""Random view ops whose result types are right, or nearly so."""

from shapecheck.dialects.views.result_layouts import times
from shapecheck.ir import MemRefType, ScalarType, Strided

I32 = ScalarType("i32")


def listed(numbers):
    return "[" + ", ".join("%n" if each is None else str(each) for each in numbers) + "]"


def some_type(rng, shape):
    dense = MemRefType(shape, I32)
    if rng.random() < 0.35:
        return dense
    scale = rng.choice([1, 1, 2])
    strides = (rng.choice([times(each, scale)] * 4 + [None, 7]) for each in dense.strided.strides)
    return MemRefType(shape, I32, Strided(tuple(strides), rng.choice([0, 0, 3, None])))


def nearly(rng, shape, strides, offset):
    numbers = [offset, *strides]
    if rng.random() < 0.4:
        numbers[rng.randrange(len(numbers))] = rng.choice([None, None, 0, 1, 4])
    return MemRefType(
        tuple(shape), I32, None if rng.random() < 0.25 else Strided(tuple(numbers[1:]), numbers[0])
    )


def subview(rng, source):
    offsets, sizes, steps = (
        [rng.choice(choices) for _ in source.shape]
        for choices in ([0, 0, None], [1, 1, None], [1, 1, 2, None])
    )
    parts = [source.strided.offset, *map(times, offsets, source.strided.strides)]
    axes = zip(sizes, map(times, steps, source.strided.strides))
    kept = [axis for axis in axes if axis[0] != 1 or rng.random() < 0.6]
    result = nearly(
        rng, [size for size, _ in kept], [each for _, each in kept], None if None in parts else sum(parts)
    )
    return f"memref.subview %m{listed(offsets)} {listed(sizes)} {listed(steps)} : {source} to {result}"


def collapse(rng, source):
    cut = rng.randrange(source.rank)
    groups = [each for each in (list(range(cut)), list(range(cut, source.rank))) if each]
    shape = [times(*(source.shape[axis] for axis in group)) for group in groups]
    strides = [source.strided.strides[rng.choice([group[-1], *group])] for group in groups]
    result = nearly(rng, shape, strides, source.strided.offset)
    return f"memref.collapse_shape %m {groups} : {source} into {result}"


def expand(rng, source):
    *outer, last = source.shape
    split = rng.choice([(1, last), (last, 1), (None, 2) if last is None else (last, 1)])
    groups = [*([axis] for axis in range(len(outer))), [len(outer), len(outer) + 1]]
    *strides, stride = source.strided.strides
    result = nearly(rng, [*outer, *split], [*strides, times(stride, split[1]), stride], source.strided.offset)
    return f"memref.expand_shape %m {groups} output_shape {listed(result.shape)} : {source} into {result}"


def transpose(rng, source):
    axes = rng.sample(range(source.rank), source.rank)
    old, new = (", ".join(f"d{axis}" for axis in each) for each in (range(source.rank), axes))
    shape, strides = ([each[axis] for axis in axes] for each in (source.shape, source.strided.strides))
    result = nearly(rng, shape, strides, source.strided.offset)
    return f"memref.transpose %m ({old}) -> ({new}) : {source} to {result}"


def reinterpret(rng, source):
    result = some_type(rng, source.shape)
    offset, sizes, strides = (
        listed(rng.choice([each] * 6 + [None, 1]) for each in part)
        for part in ([result.strided.offset], result.shape, result.strided.strides)
    )
    operands = f"offset: {offset}, sizes: {sizes}, strides: {strides}"
    return f"memref.reinterpret_cast %m to {operands} : {source} to {result}"


def cast(rng, source):
    shape = [rng.choice([size, size, None if size else 1]) for size in source.shape]
    result = nearly(rng, shape, source.strided.strides, source.strided.offset)
    return f"{rng.choice(['memref.cast'] * 3 + ['memref.memory_space_cast'])} %m : {source} to {result}"


def function_with_a_view(rng):
    source = some_type(rng, tuple(rng.choice([1, 2, 4, None]) for _ in range(rng.randint(1, 3))))
    op = rng.choice([subview, subview, collapse, collapse, expand, transpose, reinterpret, cast])(rng, source)
    return f"func.func @f(%m: {source}, %n: index) {{\n  %v = {op}\n  return\n}}\n"
