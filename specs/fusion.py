"""Fusing a generic with its neighbour."""

from typing import Any

from _sources import ELEMENTWISE_FUSION, PACK_PATTERNS
from _triggers import apply_patterns

from shapecheck import Axes, Generic, Layout, Match, build, rule

FUSE = "--linalg-fuse-elementwise-ops"


def fused_map(producer: Generic, at_result: Axes) -> Axes:
    """The loops of the consumer that index the input of the producer."""
    at_input, at_init = producer.maps
    return at_result[at_init.inverse()][at_input]


@rule("fuse-elementwise", upstream="FuseElementwiseOps", source=ELEMENTWISE_FUSION, trigger=FUSE, max_rank=2)
def fuse_elementwise(m: Match) -> None:
    """A parallel generic can compute the elements of one that it reads. Covers payloads that cannot trap."""
    x, y, middle = m.tensor("x"), m.tensor("y"), m.tensor("middle")
    producer = m.generic(x, init=middle, may_trap=False)
    consumer = m.generic(producer, y, may_trap=False)
    at_result, at_y, at_init = consumer.maps
    at_x = fused_map(producer, at_result)

    def both(x: Any, y: Any, middle: Any, init: Any) -> list[Any]:
        made = producer.payload(x, middle)
        return [made, consumer.payload(made, y, init)]

    maps = [at_x, at_y, at_result, at_init]
    if not producer.payload.reads_init:
        fused = build.generic(
            [x, y],
            consumer.init,
            [at_x, at_y, at_init],
            lambda x, y, init: consumer.payload(producer.payload(x), y, init),
        )
    elif m.variant == "llvm-22":
        _, fused = build.generic([x, y], [middle, consumer.init], maps, both)
    else:
        fused = build.generic([x, y, middle], consumer.init, maps, lambda *elements: both(*elements)[1])
    m.replace(consumer, fused)


fuse_elementwise.variant(
    "llvm-22",
    "Keeps an init that the producer reads as an output, which a broadcast then updates again and again.",
    kind="value",
)


@rule(
    "fuse-into-reduction", upstream="FuseElementwiseOps", source=ELEMENTWISE_FUSION, trigger=FUSE, max_rank=2
)
def fuse_into_reduction(m: Match) -> None:
    """So can a reduction whose loops keep an extent. Covers no traps, and no producer that reads its init."""
    x = m.tensor("x")
    producer = m.generic(x, init=m.tensor("middle"), may_trap=False)
    if producer.payload.reads_init:
        return
    consumer = m.generic(producer, reduces=True, may_trap=False)
    if consumer.is_reduction.none():
        return
    at_result, at_init = consumer.maps
    at_x = fused_map(producer, at_result)
    is_known = at_x.mask(consumer.loops) | at_init.mask(consumer.loops)
    m.require("each loop still indexes some operand", is_known.all())

    def payload(x: Any, init: Any) -> Any:
        return consumer.payload(producer.payload(x), init)

    m.replace(consumer, build.generic([x], consumer.init, [at_x, at_init], payload, consumer.is_reduction))


@rule(
    "pack-of-generic-transpose",
    upstream="FoldConsumerPackWithProducerLinalgTransposeOp, getTransposeOpPermutation",
    source=PACK_PATTERNS,
    transform=apply_patterns("tensor.fold_into_pack_and_unpack"),
)
def pack_of_generic_transpose(m: Match) -> None:
    """pack(generic(x)) is one pack, where the generic only moves its input."""
    source, yielded = m.tensor(), m.choice((0, 1))
    generic = m.generic(source, loops=source.rank, payload=lambda *elements: elements[yielded])
    pack = m.pack(generic)
    read, written = generic.maps
    m.require("the two maps differ", (read != written).any())
    if m.variant is None:
        m.require("the body yields its input", yielded == 0)
    places, old = read.inverse()[written], pack.layout
    layout = Layout(places[old.tiled_axes], old.tiles, places[old.permutation])
    dest = pack.dest
    if m.variant == "llvm-22":
        dest = build.pack_dest(source, layout)
    else:
        source = build.cast(source, generic.shape[places.inverse()])
    m.replace(pack, build.pack(source, dest, layout, pack.padding))


pack_of_generic_transpose.variant(
    "llvm-22", "Infers a new destination, which may be more or less static than the old.", kind="invalid-ir"
)
pack_of_generic_transpose.variant(
    "yields-init",
    "With the types repaired, still takes a generic that yields its init for a transpose.",
    kind="value",
)
