"""Running a linalg op on packed operands."""

from _sources import BLOCK_PACKING, LINALG_TRANSFORMS

from shapecheck import Generic, Layout, Match, Scalar, Tensor, Vector, build, identity, rule, vector

TRIGGER_TILES = [2, 3, 4]
PACK_LOOPS = """
    transform.sequence %root : !transform.any_op failures(suppress) {{
    ^bb0(%module: !transform.any_op):
      %ops = transform.structured.match ops{{["linalg.{}"]}} in %module
          : (!transform.any_op) -> !transform.any_op
      %new = transform.structured.pack %ops packed_sizes = {} : (!transform.any_op) -> !transform.any_op
    }}
"""


def positive_tiles(m: Match, count: int) -> Vector:
    if m.variant == "llvm-22":
        return vector(TRIGGER_TILES[:count])
    tiles = m.indices("tile", count)
    m.assume("each tile is positive", (tiles > 0).all())
    return tiles


def packed(operand: Tensor, layout: Layout, padding: Scalar) -> Tensor:
    return build.pack(operand, build.pack_dest(operand, layout), layout, padding)


@rule(
    "matmul-to-mmt4d",
    upstream="blockPackMatmul",
    source=BLOCK_PACKING,
    trigger="--linalg-block-pack-matmul=block-factors=2,3,4",
)
def matmul_to_mmt4d(m: Match) -> None:
    """A matmul or batch matmul, on f32 or from i8 to i32, is an mmt4d of its packed operands, unpacked."""
    batch, (narrow, wide) = m.choice((0, 1)), m.choice((("f32", "f32"), ("i8", "i32")))
    lhs, rhs, init = (
        m.tensor("lhs", element=narrow),
        m.tensor("rhs", element=narrow),
        m.tensor("init", element=wide),
    )
    matmul = m.matmul(lhs, rhs, init, "batch_" * batch + "matmul")
    rows, columns, depth = positive_tiles(m, 3)

    def layout(axes: list[int], tiles: list[object]) -> Layout:
        tiled = [batch + axis for axis in axes]
        return Layout(tiled, tiles, identity(batch).concat(tiled))

    padding = build.zero(narrow)
    result = layout([0, 1], [rows, columns])
    product = build.matmul(
        packed(lhs, layout([0, 1], [rows, depth]), padding),
        packed(rhs, layout([1, 0], [columns, depth]), padding),
        packed(init, result, build.zero(wide)),
        "batch_" * batch + "mmt4d",
    )
    m.replace(matmul, build.unpack(product, init, result))


matmul_to_mmt4d.variant("llvm-22", "With the tiles of the trigger.", expected="proved")


def on_tiles(op: Generic, tiles: Vector) -> Tensor:
    """Each loop becomes one over tiles and one inside them, and each operand is padded with 0."""
    count, operands = len(tiles), []
    for operand, loops in zip([*op.inputs, op.init], op.maps):
        layout = Layout(
            [list(loops).index(loop) for loop in loops.sorted()],
            tiles[loops.sorted()],
            identity(loops.length),
        )
        operands.append(packed(operand, layout, build.zero(operand.element)) if len(loops) else operand)
    maps = [loops.concat(loops.sorted().shifted(count)) for loops in op.maps]
    result: Tensor = build.generic(
        operands[:-1], operands[-1], maps, op.payload, op.is_reduction.concat(op.is_reduction)
    )
    return build.unpack(result, op.init, layout) if len(op.maps[-1]) else result


@rule(
    "pack-matmul",
    upstream="linalg::pack",
    source=LINALG_TRANSFORMS,
    transform=PACK_LOOPS.format("matmul", TRIGGER_TILES),
)
def pack_matmul(m: Match) -> None:
    """A matmul is a generic of six loops on its packed operands, unpacked."""
    matmul = m.matmul()
    m.replace(matmul, on_tiles(matmul, positive_tiles(m, 3)))


pack_matmul.variant("llvm-22", "With the tiles of the trigger.", expected="proved")


@rule(
    "pack-generic",
    upstream="linalg::pack",
    source=LINALG_TRANSFORMS,
    transform=PACK_LOOPS.format("generic", TRIGGER_TILES[:2]),
)
def pack_generic(m: Match) -> None:
    """A generic of two loops, one of them parallel, can run on tiles if no padding enters a reduction."""
    generic = m.generic(m.tensor(rank=2), loops=2, reduces=True, may_trap=False if m.variant else None)
    tiles = positive_tiles(m, 2)
    if generic.is_reduction.all():
        # Upstream takes the order of a reduction to be free. Of an unknown payload that cannot be proved.
        return
    if m.variant is None:
        m.require("the payload cannot trap", not generic.payload.may_trap)
        extents = generic.inputs[0].shape[generic.maps[0].inverse()]
        is_whole = extents % tiles.constant == 0
        m.require("the tile of a reduction divides its extent", (is_whole | ~generic.is_reduction).all())
    m.replace(generic, on_tiles(generic, tiles))


pack_generic.variant(
    "llvm-22",
    "Pads a reduction with 0, whatever its payload. Upstream also lets payloads trap on that 0.",
    kind="value",
)
