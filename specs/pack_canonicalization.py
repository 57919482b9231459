"""What `--canonicalize` does to pack and unpack."""

from collections.abc import Callable

from _packs import require_only_padding_is_cut
from _sources import LINALG_OPS
from _triggers import CANONICALIZE

from shapecheck import Layout, Match, Pack, Tensor, Unary, Unpack, Vector, build, rule, where


@rule("pack-of-unpack", upstream="PackOp::canonicalize", source=LINALG_OPS, trigger=CANONICALIZE)
def pack_of_unpack(m: Match) -> None:
    """pack(unpack(x)) is x, where both have one layout."""
    unpack = m.unpack()
    pack = m.pack(unpack, layout=unpack.layout)
    m.require("the pack has no padding value", pack.padding is None)
    m.require("the result has the type of x", pack.has_type_of(unpack.source))
    m.replace(pack, unpack.source)


@rule("unpack-of-pack", upstream="UnPackOp::canonicalize", source=LINALG_OPS, trigger=CANONICALIZE)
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


unpack_of_pack.variant(
    "before-106094", "Compares two types that are always equal.", release="before llvm/llvm-project#106094"
)
unpack_of_pack.variant(
    "llvm-22",
    "Compares types, and one ? equals another.",
    kind="shape",
)


@rule(
    "drop-unneeded-padding",
    upstream="PackOp::canonicalize, paddingIsNotNeeded",
    source=LINALG_OPS,
    trigger=CANONICALIZE,
)
def drop_unneeded_padding(m: Match) -> None:
    """A pack whose tiles are all whole needs no padding value."""
    pack = m.pack(padding=True)
    size, tile = pack.source.shape[pack.layout.tiled_axes], pack.layout.tiles.attribute
    m.require("each tiled size is static", size.is_static.all())
    m.require("each tile is static", tile.is_static.all())
    m.require("no tile leaves a remainder", (size % tile > 0).none())
    m.replace(pack, build.pack(pack.source, pack.dest, pack.layout))


def inferred_shapes(m: Match, plain: Tensor, packed: Tensor, layout: Layout) -> tuple[Vector, Vector]:
    """Each untiled size that is static on one side only becomes static on both."""
    position = layout.permutation if m.variant == "before-82539" else layout.permutation.inverse()
    size, outer = plain.shape, packed.shape[: layout.rank][position]
    is_inferred = ~layout.is_tiled & (size.is_static != outer.is_static)
    m.require("some untiled size is static on one side only", is_inferred.any())
    known = where(size.is_static, size, outer)
    return where(is_inferred, known, size), packed.shape.put(position, where(is_inferred, known, outer))


@rule(
    "infer-pack-shape",
    upstream="PackOp::canonicalize, inferStaticShape",
    source=LINALG_OPS,
    trigger=CANONICALIZE,
)
def infer_pack_shape(m: Match) -> None:
    """A pack's operands are cast to the static sizes that each tells of the other."""
    pack = m.pack()
    source, dest = inferred_shapes(m, pack.source, pack.dest, pack.layout)
    new = build.pack(build.cast(pack.source, source), build.cast(pack.dest, dest), pack.layout, pack.padding)
    m.replace(pack, build.cast(new, pack.shape))


@rule(
    "infer-unpack-shape",
    upstream="UnPackOp::canonicalize, inferStaticShape",
    source=LINALG_OPS,
    trigger=CANONICALIZE,
)
def infer_unpack_shape(m: Match) -> None:
    """An unpack's operands are cast to the static sizes that each tells of the other."""
    unpack = m.unpack()
    dest, source = inferred_shapes(m, unpack.dest, unpack.source, unpack.layout)
    new = build.unpack(build.cast(unpack.source, source), build.cast(unpack.dest, dest), unpack.layout)
    m.replace(unpack, build.cast(new, unpack.shape))


for inference in (infer_pack_shape, infer_unpack_shape):
    inference.variant(
        "before-82539",
        "Applies the permutation where its inverse is meant.",
        release="before llvm/llvm-project#82539",
    )


def maybe_cast_operands(m: Match) -> tuple[Tensor, Tensor]:
    """A source and a destination, of which one or both are casts."""
    names = m.choice((("x",), ("dest",), ("x", "dest")))
    source, dest = (m.cast(m.tensor(name)) if name in names else m.tensor(name) for name in ("x", "dest"))
    return source, dest


def uncast(m: Match, op: Pack | Unpack) -> tuple[Tensor, Tensor]:
    """The source and the destination, each from before its cast if that only forgets sizes."""
    source, dest = (
        each.source
        if isinstance(each, Unary) and m.case((each.shape.is_static & ~each.source.shape.is_static).none())
        else each
        for each in (op.source, op.dest)
    )
    m.require(
        "some operand is a cast that adds no static size", source is not op.source or dest is not op.dest
    )
    return source, dest


def with_tiles_of(packed: Tensor, layout: Layout) -> Layout:
    """A tile becomes an attribute where its inner size is static."""
    return Layout(layout.tiled_axes, layout.inner(packed.shape).or_else(layout.tiles), layout.permutation)


@rule("fold-cast-into-pack", upstream="FoldTensorCastPackOp", source=LINALG_OPS, trigger=CANONICALIZE)
def fold_cast_into_pack(m: Match) -> None:
    """A pack takes its operands from before the casts that forget their sizes."""
    pack = m.pack(*maybe_cast_operands(m))
    source, dest = uncast(m, pack)
    layout = with_tiles_of(dest, pack.layout)
    if m.variant is None and pack.padding is None:
        # Given a run-time tile, the verifier divides the static size by the static outer size.
        is_zero = (source.shape == 0) & (layout.outer(dest.shape) == 0)
        m.require(
            "the verifier does not divide by 0", (is_zero & ~layout.tile_by_axis.constant.is_static).none()
        )
    m.replace(pack, build.cast(build.pack(source, dest, layout, pack.padding), pack.shape))


fold_cast_into_pack.variant(
    "llvm-22",
    "Can bring together two static sizes of 0, on which the verifier crashes.",
    kind="invalid-ir",
)


@rule("fold-cast-into-unpack", upstream="FoldTensorCastUnPackOp", source=LINALG_OPS, trigger=CANONICALIZE)
def fold_cast_into_unpack(m: Match) -> None:
    """An unpack takes its operands from before the casts that forget their sizes."""
    unpack = m.unpack(*maybe_cast_operands(m))
    source, dest = uncast(m, unpack)
    new = build.unpack(source, dest, with_tiles_of(source, unpack.layout))
    m.replace(unpack, build.cast(new, unpack.shape))


@rule("unpack-into-init", upstream="UnPackOp::canonicalize", source=LINALG_OPS, trigger=CANONICALIZE)
def unpack_into_init(m: Match) -> None:
    """An unpack overwrites its destination, so it can skip a fill, copy, transpose, insert or unpack."""
    init = m.tensor("init")
    producers: tuple[Callable[[], Tensor], ...] = (
        lambda: m.fill(init=init),
        lambda: m.copy(m.tensor("other"), init),
        lambda: m.transpose(m.tensor("other"), init),
        lambda: m.insert_slice(m.tensor("other"), init, rank_reducing=False),
        lambda: m.unpack(m.tensor("other"), init),
    )
    unpack = m.unpack(dest=m.choice(producers)())
    m.replace(unpack, build.unpack(unpack.source, init, unpack.layout))


@rule(
    "unpack-into-slice",
    upstream="UnPackOp::canonicalize, canFoldSliceOp",
    source=LINALG_OPS,
    trigger=CANONICALIZE,
)
def unpack_into_slice(m: Match) -> None:
    """A slice that cuts only into the last tiles of an unpack moves to the unpack's destination."""
    unpack = m.unpack()
    window = m.extract_slice(unpack, rank_reducing=False)
    require_only_padding_is_cut(m, unpack, window)
    dest = build.extract_slice(unpack.dest, window.offsets, window.slice_sizes, window.strides)
    m.replace(window, build.unpack(unpack.source, dest, unpack.layout))


unpack_into_slice.variant("llvm-22", "Lets the slice cut an untiled axis.", kind="invalid-ir")


@rule("pack-of-splat", upstream="PackOp::fold", source=LINALG_OPS, trigger=CANONICALIZE)
def pack_of_splat(m: Match) -> None:
    """A pack of a splat constant is a splat, unless it pads with another value."""
    splat = m.splat_constant()
    pack = m.pack(splat)
    m.require("the result is static", pack.shape.is_static.all())
    if pack.padding is not None:
        is_constant = pack.padding.is_constant
        m.require(
            "a constant padding value is the splat's", ~is_constant | pack.padding.same_value(splat.value)
        )
        if m.variant is None:
            is_whole = splat.shape[pack.layout.tiled_axes] % pack.layout.tiles.attribute == 0
            is_unused = is_whole.all() | (splat.shape == 0).any()
            m.require("any other padding value is not used", is_constant | is_unused)
    m.replace(pack, build.splat_constant(splat.value, pack.shape))


pack_of_splat.variant("llvm-22", "Takes a padding value that is no constant for none.", kind="value")


@rule("unpack-of-splat", upstream="UnPackOp::fold", source=LINALG_OPS, trigger=CANONICALIZE)
def unpack_of_splat(m: Match) -> None:
    """An unpack of a splat constant is a splat."""
    splat = m.splat_constant()
    unpack = m.unpack(splat)
    m.require("the result is static", unpack.shape.is_static.all())
    m.replace(unpack, build.splat_constant(splat.value, unpack.shape))
