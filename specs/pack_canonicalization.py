"""What `--canonicalize` does to pack and unpack."""

from _triggers import CANONICALIZE

from shapecheck import Layout, Match, Tensor, Vector, build, rule, where


@rule("unpack-of-pack", upstream="UnPackOp::canonicalize", trigger=CANONICALIZE)
def unpack_of_pack(m: Match) -> None:
    """unpack(pack(x)) is x, where both have one layout."""
    pack = m.pack()
    is_sized_like_x = m.choice((False, True))
    dest = m.empty("dest", sizes=pack.source.sizes) if is_sized_like_x else m.tensor("dest")
    unpack = m.unpack(pack, dest, layout=pack.layout)
    m.require("the pack has no padding value", pack.padding is None)
    if m.variant != "before-106094":
        m.require("the result has the type of x", unpack.has_type_of(pack.source))
    if m.variant is None:
        # Since LLVM 22, an unpack can drop elements only from a tile above 1.
        is_whole = unpack.shape.is_static | ((pack.layout.tile_by_axis.constant == 1) & (m.llvm >= 22))
        m.require("the result has the sizes of x", is_sized_like_x | is_whole.all())
    m.replace(unpack, pack.source)


unpack_of_pack.variant("before-106094", "Compares two types that are always equal.")
unpack_of_pack.variant("llvm-22", "Compares types, and one ? equals another.", kind="shape")


def inferred_shapes(m: Match, plain: Tensor, packed: Tensor, layout: Layout) -> tuple[Vector, Vector]:
    """Each untiled size that is static on one side only becomes static on both."""
    position = layout.permutation if m.variant == "before-82539" else layout.permutation.inverse()
    size, outer = plain.shape, packed.shape[: layout.rank][position]
    is_inferred = ~layout.is_tiled & (size.is_static != outer.is_static)
    m.require("some untiled size is static on one side only", is_inferred.any())
    known = where(size.is_static, size, outer)
    return where(is_inferred, known, size), packed.shape.put(position, where(is_inferred, known, outer))


@rule("infer-pack-shape", upstream="PackOp::canonicalize, inferStaticShape", trigger=CANONICALIZE)
def infer_pack_shape(m: Match) -> None:
    """A pack's operands are cast to the static sizes that each tells of the other."""
    pack = m.pack()
    source, dest = inferred_shapes(m, pack.source, pack.dest, pack.layout)
    new = build.pack(build.cast(pack.source, source), build.cast(pack.dest, dest), pack.layout, pack.padding)
    m.replace(pack, build.cast(new, pack.shape))


@rule("infer-unpack-shape", upstream="UnPackOp::canonicalize, inferStaticShape", trigger=CANONICALIZE)
def infer_unpack_shape(m: Match) -> None:
    """An unpack's operands are cast to the static sizes that each tells of the other."""
    unpack = m.unpack()
    dest, source = inferred_shapes(m, unpack.dest, unpack.source, unpack.layout)
    new = build.unpack(build.cast(unpack.source, source), build.cast(unpack.dest, dest), unpack.layout)
    m.replace(unpack, build.cast(new, unpack.shape))


for inference in (infer_pack_shape, infer_unpack_shape):
    inference.variant("before-82539", "Applies the permutation where its inverse is meant.")
