"""Moving pack and unpack past a generic, which then runs on packed operands."""

from dataclasses import dataclass

from _sources import LAYOUT_PROPAGATION
from _triggers import PROPAGATE_LAYOUTS

from shapecheck import Axes, Generic, Layout, Match, Tensor, Vector, build, rule


@dataclass
class Packing:
    """The layout of one operand, carried over to the loops. Upstream calls it `PackInfo`."""

    tiled_loops: list[int]
    tiles: Vector
    order: list[int] | None
    """For each new outer loop, the old one. None where the layout has no permutation."""

    def layout_of(self, loops: Axes) -> Layout:
        """For the operand that these loops index."""
        own = list(loops)
        slots = [slot for slot, loop in enumerate(self.tiled_loops) if loop in own]
        outer = [own.index(loop) for loop in self.order or own if loop in own]
        return Layout([own.index(self.tiled_loops[slot]) for slot in slots], self.tiles[slots], outer)

    def map_of(self, loops: Axes, count: int) -> list[int]:
        """An op with `count` loops gains one for each tile."""
        order = self.order or list(range(count))
        outer = [order.index(loop) for loop in loops[self.layout_of(loops).permutation]]
        return outer + [count + slot for slot, loop in enumerate(self.tiled_loops) if loop in list(loops)]


def packing_of(m: Match, generic: Generic, loops: Axes, layout: Layout) -> Packing:
    tiled = loops[layout.tiled_axes]
    m.require("each tiled loop is parallel", generic.is_reduction[tiled].none())
    moved = iter(loops[layout.permutation])
    order = [next(moved) if loop in list(loops) else loop for loop in range(generic.loops)]
    return Packing(list(tiled), layout.tiles, None if layout.permutation.is_identity else order)


def is_changed_by(layout: Layout) -> bool:
    return len(layout.tiled_axes) > 0 or not layout.permutation.is_identity


def packed(operand: Tensor, layout: Layout) -> Tensor:
    if not is_changed_by(layout):
        return operand
    return build.pack(operand, build.pack_dest(operand, layout), layout, build.poison(operand.element))


def packed_generic(
    m: Match, generic: Generic, packing: Packing, inputs: list[Tensor], init: Tensor
) -> Tensor:
    count = len(generic.is_reduction)
    is_reduction = generic.is_reduction
    if m.variant is None and packing.order:
        is_reduction = is_reduction[packing.order]
    maps = [packing.map_of(loops, count) for loops in generic.maps]
    is_reduction = is_reduction.concat([False] * len(packing.tiled_loops))
    result: Tensor = build.generic(inputs, init, maps, generic.payload, is_reduction)
    return result


def needs_init(m: Match, generic: Generic) -> bool:
    """A reduction over nothing gives its init, whether or not the payload reads that."""
    return generic.payload.reads_init or (m.variant is None and bool(generic.is_reduction.any()))


@rule(
    "bubble-pack-through-generic",
    upstream="BubbleUpPackOpThroughGenericOpPattern",
    source=LAYOUT_PROPAGATION,
    trigger=PROPAGATE_LAYOUTS,
    max_rank=2,
)
def bubble_pack_through_generic(m: Match) -> None:
    """pack(generic(x)) is generic(pack(x)), with a loop for each tile. Covers payloads that cannot trap."""
    generic = m.generic(m.tensor(), reduces=True, may_trap=False)
    pack = m.pack(generic, padding=False)
    packing = packing_of(m, generic, generic.maps[-1], pack.layout)

    inputs = [packed(each, packing.layout_of(loops)) for each, loops in zip(generic.inputs, generic.maps)]
    init = packed(generic.init, pack.layout) if needs_init(m, generic) else pack.dest
    result = packed_generic(m, generic, packing, inputs, init)
    m.replace(pack, result if m.variant == "llvm-22" else build.cast(result, pack.shape))


bubble_pack_through_generic.variant(
    "llvm-22",
    "Infers the type of the packed init, which may differ from that of the pack.",
    kind="invalid-ir",
)


@rule(
    "push-unpack-through-generic",
    upstream="PushDownUnPackOpThroughGenericOp",
    source=LAYOUT_PROPAGATION,
    trigger=PROPAGATE_LAYOUTS,
    max_rank=2,
)
def push_unpack_through_generic(m: Match) -> None:
    """generic(unpack(x)) is unpack(generic(x)). Covers reductions whose loops keep their order."""
    unpack = m.unpack()
    generic = m.generic(unpack, reduces=True)
    packing = packing_of(m, generic, generic.maps[0], unpack.layout)
    if m.variant != "llvm-22":
        m.require("the payload cannot trap", not generic.payload.may_trap)
    if m.variant == "no-traps":
        m.require("the loops are permuted", packing.order is not None)
        m.require("the payload accumulates", generic.is_reduction.any() & generic.payload.reads_init)
        m.require("each loop has several points", (unpack.shape > 1).all())
    reduced = [loop for loop in packing.order or [] if generic.is_reduction[loop]]
    if reduced != sorted(reduced):
        # Upstream takes the order of a reduction to be free. Of an unknown payload that cannot be proved.
        return

    layout = packing.layout_of(generic.maps[-1])
    if is_changed_by(layout) and not needs_init(m, generic):
        init: Tensor = build.pack_dest(generic.init, layout)
    else:
        init = packed(generic.init, layout)
    result = packed_generic(m, generic, packing, [unpack.source], init)
    m.replace(generic, build.unpack(result, generic.init, layout) if is_changed_by(layout) else result)


push_unpack_through_generic.variant(
    "llvm-22", "Runs the payload on the padding, where a division may trap.", kind="undefined-behavior"
)
push_unpack_through_generic.variant(
    "no-traps",
    "Declines such payloads, but still permutes the loops without their iterator types.",
    kind="value",
)
