"""For random programs: the named ops that reduce."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck.concrete.tensors import Ints
from shapecheck.dialects.arith.recipes import apply
from shapecheck.dialects.draft import Draft, recipe, result
from shapecheck.dialects.generic.op import Generic
from shapecheck.dialects.named.op import Softmax
from shapecheck.dialects.named.operands import identity_map
from shapecheck.dialects.named.payloads import CONTRACTIONS, WINDOWED
from shapecheck.dialects.named.sums import (
    OBEY_CAST,
    OWN_MAPS,
    OWN_MAPS_SINCE,
    Traits,
    input_count,
    is_in_release,
    loops_and_accesses,
    projections,
)
from shapecheck.dialects.named.windows import layout_of
from shapecheck.ir import F32, AffineMap, ScalarType, Value

_LONG_LOOPS = 4
"""So many loops have more than one point, which keeps a deep nest small."""


def _extents(draft: Draft, loops: str) -> dict[str, int]:
    long = draft.random.sample(loops, min(len(loops), _LONG_LOOPS))
    return {letter: draft.between(2, 3) if letter in long else 1 for letter in loops}


def _add(draft: Draft, name: str, traits: Traits, shapes: Sequence[Ints]) -> Value:
    """`shapes` are those of the two tensor inputs and of the init."""
    integers_only = input_count(name) == 4 or name.endswith("unsigned")
    output = ScalarType("i32") if integers_only and draft.element.is_float else draft.element
    narrower = [each for each in draft.elements if (each.width or 0) < (output.width or 0)]
    source = draft.pick([output, *(each for each in narrower if output.is_float or not each.is_float)])
    if name == "linalg.batch_reduce_matmul" and draft.llvm < 22:
        source = output  # Its body then converted only one factor, and so was invalid.
    zero_points = [draft.scalar(ScalarType("i32")) for _ in range(input_count(name) - 2)]
    inputs = [draft.shaped(shape, source) for shape in shapes[:2]]
    init = draft.shaped(shapes[2], output)
    op = traits.op(name, (*inputs, *zero_points, init), draft.llvm)
    return draft.add(replace(op, results=result(init.type)), shapes[2])


def _pick(draft: Draft, names: Sequence[str]) -> str:
    return draft.pick([name for name in names if is_in_release(name, draft.llvm)])


@recipe()
def contraction(draft: Draft, name: str = "") -> Value:
    name = name or _pick(draft, list(CONTRACTIONS))
    loops, accesses = loops_and_accesses(name)
    maps: tuple[AffineMap, ...] = ()
    if not loops:
        loops = "bmnkl"
        accesses = ["".join(draft.random.sample(each, len(each))) for each in ("bmkl", "nkl", "bmn")]
        maps = projections(loops, accesses)
    elif name in OWN_MAPS and draft.llvm >= OWN_MAPS_SINCE and draft.chance(0.6):
        # Only the right input may be broadcast, so that every loop has an extent.
        left, right, _ = (each.split() for each in OWN_MAPS[name])
        accesses = [draft.pick(left[-2:]), draft.pick(right), accesses[-1]]
        maps = projections(loops, accesses)
    extents = _extents(draft, loops)
    if draft.chance(0.05):
        extents["k"] = 0
    shapes = [tuple(extents[letter] for letter in each) for each in (*accesses[:2], accesses[-1])]
    return _add(draft, name, Traits(maps, name in OBEY_CAST and draft.chance(0.5)), shapes)


@recipe()
def windowed(draft: Draft, name: str = "") -> Value:
    name = name or _pick(draft, WINDOWED)
    layout = layout_of(name, draft.llvm)
    extents = _extents(draft, layout.loops)
    strides, dilations = (
        tuple(draft.between(1, 3) if layout.takes_steps else 1 for _ in layout.slides) for _ in range(2)
    )
    reach = dict(extents)
    for letter, stride, dilation in zip(layout.slides, strides, dilations):
        spare = draft.pick((0, 0, 1))
        reach[letter] = (extents[letter] - 1) * stride + (extents[letter.upper()] - 1) * dilation + 1 + spare
    shapes = [
        tuple(sizes[letter] for letter in axes)
        for sizes, axes in ((reach, layout.source), (extents, layout.window), (extents, layout.output))
    ]
    return _add(draft, name, Traits(strides=strides, dilations=dilations), shapes)


@recipe()
def reduce(draft: Draft) -> Value:
    source = draft.tensor(min_rank=1)
    element, rank = source.element_type, source.tensor_type.rank
    kept = sorted(draft.axes(rank, draft.between(0, rank - 1)))
    shape = tuple(draft.shape(source)[axis] for axis in kept)
    init = draft.shaped(shape, element, tuple(source.tensor_type.shape[axis] for axis in kept))
    combiner = draft.pick(("addf", "maximumf") if element.is_float else ("addi", "muli", "minui", "xori"))
    op = Generic(
        spelling="linalg.reduce",
        inputs=(source,),
        inits=(init,),
        maps=(identity_map(rank), AffineMap.projection(rank, kept)),
        iterators=tuple("parallel" if axis in kept else "reduction" for axis in range(rank)),
        body=draft.block([element] * 2, lambda *cells: [apply(draft, f"arith.{combiner}", *cells)]),
        results=result(init.type),
    )
    return draft.add(op, shape)


@recipe(since=19)
def softmax(draft: Draft) -> Value:
    source = draft.tensor(min_rank=1)
    shape = draft.shape(source)
    if not source.element_type.is_float:
        source = draft.shaped(shape, F32)
    init = draft.dest(shape, source.element_type, source.tensor_type.shape)
    axis = draft.between(0, len(shape) - 1)
    op = Softmax(source=source, init=init, axis=axis, llvm=draft.llvm, results=result(init.type))
    return draft.add(op, shape)
