"""Lowering any pack or unpack to a reshape and a transpose."""

from _pad_like import is_pad_like
from _reassociation import origins_of
from _sources import LINALG_TRANSFORMS

from shapecheck import (
    Condition,
    Layout,
    Match,
    Tensor,
    build,
    identity,
    inferred_output_shape,
    repeat,
    rule,
    where,
)


def lower(op: str, results: str) -> str:
    """A transform script that lowers each such op, and passes over those that it cannot."""
    types = ", ".join(f'!transform.op<"{name}">' for name in results.split())
    return f"""
        transform.sequence %root : !transform.any_op failures(suppress) {{
        ^bb0(%module: !transform.any_op):
          %ops = transform.structured.match ops{{["linalg.{op}"]}} in %module
              : (!transform.any_op) -> !transform.op<"linalg.{op}">
          %new:{len(results.split())} = transform.structured.lower_{op} %ops
              : (!transform.op<"linalg.{op}">) -> ({types})
        }}
    """


LOWER_PACK = lower("pack", "tensor.pad tensor.expand_shape linalg.transpose")
LOWER_UNPACK = lower("unpack", "tensor.empty linalg.transpose tensor.collapse_shape tensor.extract_slice")


def only_adds_ones(layout: Layout) -> Condition:
    return (layout.tiles.length == layout.rank) | (layout.tiles.attribute == 1).all()


@rule("lower-pack", upstream="lowerPack", source=LINALG_TRANSFORMS, transform=LOWER_PACK)
def lower_pack(m: Match) -> None:
    """A pack is a pad, an expand and a transpose, or a pad and an insert where no element moves."""
    pack = m.pack()
    layout, dest = pack.layout, pack.dest
    m.require("each tile is static", layout.tiles.is_static.all())

    sizes = layout.outer(dest.sizes) * layout.tile_by_axis
    high = where(layout.is_tiled, sizes - pack.source.sizes, 0)
    value = build.zero(pack.element) if pack.padding is None else pack.padding
    padded: Tensor
    if m.variant == "llvm-22":
        padded = build.pad(pack.source, 0, high, value, shape=sizes.attribute)
    else:
        padded = build.cast(build.pad(pack.source, 0, high, value), sizes.attribute)

    if m.case(is_pad_like(layout, dest) & only_adds_ones(layout)):
        kept = identity(layout.rank).shifted(layout.tiles.length)
        m.replace(pack, build.insert_slice(padded, dest, 0, dest.sizes, kept=kept))
        return
    origins = origins_of(layout)
    order, groups = origins.order, origins.gathered()
    if m.variant == "llvm-22":
        expanded = build.expand_shape(
            padded, groups, inferred_output_shape(padded, groups, dest.shape[order])
        )
    else:
        expanded = build.expand_shape(padded, groups, dest.sizes[order])
    m.replace(pack, build.transpose(expanded, order.inverse(), dest))


lower_pack.variant(
    "llvm-22", "Types the pad from the destination, which may have ? for a static size.", kind="invalid-ir"
)


@rule("lower-unpack", upstream="lowerUnPack", source=LINALG_TRANSFORMS, transform=LOWER_UNPACK)
def lower_unpack(m: Match) -> None:
    """An unpack is a transpose, a collapse, a slice and a copy, or one slice where no element moves."""
    unpack = m.unpack()
    layout, source, dest = unpack.layout, unpack.source, unpack.dest
    is_slice = is_pad_like(layout, source)
    if m.variant is None:
        is_slice &= only_adds_ones(layout)
    if m.case(is_slice):
        sizes = repeat(1, layout.tiles.length).concat(dest.sizes)
        if m.variant == "verifier-repaired":
            m.require("the slice is not statically too large", (sizes.attribute > source.shape).none())
        kept = identity(layout.rank).shifted(layout.tiles.length)
        m.replace(unpack, build.extract_slice(source, 0, sizes, kept=kept, shape=dest.shape))
        return

    origins = origins_of(layout)
    order, groups = origins.order, origins.gathered()
    collapsed = build.collapse_shape(build.transpose(source, order), groups)
    if m.variant != "llvm-22":
        m.require("no size is a static 0, inside which no offset verifies", (collapsed.shape != 0).all())
    m.replace(unpack, build.copy(build.extract_slice(collapsed, 0, dest.sizes), dest))


lower_unpack.variant(
    "llvm-22", "Slices a static 0, and misplaces the sizes of a lone slice.", kind="invalid-ir"
)
lower_unpack.variant(
    "verifier-repaired",
    "Builds only valid slices, but still puts a lone slice's sizes on the wrong axes.",
    kind="undefined-behavior",
)
