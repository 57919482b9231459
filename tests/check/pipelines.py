"""Seeded pairs of a program and what `mlir-opt` 22 makes of it, by family of rewrite."""

from random import Random

from shapecheck.mlir.tool import Tool
from tests.check.chains import Chain, listed
from tests.support import require

ANY = "!transform.any_op"
TILEABLE = ("pack", "unpack", "pad", "transpose", "generic", "copy", "fill", "broadcast", "add")
PRODUCERS = ("pack", "pad", "transpose", "generic", "fill", "broadcast", "add")
ALL = (*PRODUCERS, "slice", "insert", "collapse", "expand", "concat")


def patterns(*names):
    sets = "\n".join(f"transform.apply_patterns.{name}" for name in names)
    return f"transform.apply_patterns to %f {{\n{sets}\n}} : {ANY}"


def handles(count):
    return f"({', '.join([ANY] * count)})"


def tile_sizes(random, chain, most=2):
    rank = len(chain.layout[1]) if "linalg.pack" in chain.lines[-1] else chain.result.rank
    tiled = random.sample(range(rank), random.randint(1, min(rank, most)))
    return [random.choice((1, 2, 3, 4, 8, 16)) if axis in tiled else 0 for axis in range(rank)]


def with_dynamic_tiles(sizes, chain):
    """The tiles become arguments, through ops that a script can find."""
    sizes, script = list(sizes), ""
    for number, axis in enumerate([axis for axis, size in enumerate(sizes) if size][:2]):
        chain.lines.insert(0, f"%tile{number} = arith.maxsi %t{number}, %one {{my.tile{number}}} : index")
        match = f"transform.structured.match attributes {{my.tile{number}}}"
        script += f"%t{number} = {match} in %f : ({ANY}) -> {ANY}\n"
        sizes[axis] = f"%t{number}"
    chain.lines.insert(0, "%one = arith.constant 1 : index")
    return sizes, script


def tile_for(random, chain, dynamic=False):
    sizes = tile_sizes(random, chain, 3)
    sizes, script = with_dynamic_tiles(sizes, chain) if dynamic else (sizes, "")
    order = f"interchange = {random.sample(range(len(sizes)), len(sizes))}" if random.random() < 0.3 else ""
    results, operands = 1 + sum(map(bool, sizes)), 1 + sum(isinstance(size, str) for size in sizes)
    return (
        f"{script}%l:{results} = transform.structured.tile_using_for %op tile_sizes {listed(sizes)} {order}"
        f" : {handles(operands)} -> {handles(results)}\n"
    )


def tile_forall(random, chain, dynamic=False, by="tile_sizes"):
    sizes = tile_sizes(random, chain)
    sizes, script = with_dynamic_tiles(sizes, chain) if dynamic else (sizes, "")
    operands = 1 + sum(isinstance(size, str) for size in sizes)
    return (
        f"{script}%l:2 = transform.structured.tile_using_forall %op {by} {listed(sizes)}"
        f" : {handles(operands)} -> {handles(2)}\n"
    )


def tile_twice(random, chain):
    outer = random.choice((tile_for, tile_forall))(random, chain)
    return outer + tile_for(random, chain).replace("%l:", "%k:").replace("%op", "%l#0")


def fuse(random, chain):
    sizes = tile_sizes(random, chain)
    results = 1 + sum(map(bool, sizes))
    return f"%l:{results} = transform.structured.fuse %op tile_sizes {sizes} : ({ANY}) -> {handles(results)}"


def on_loop(random, chain, steps):
    loop = '!transform.op<"scf.for">'
    return f"{tile_for(random, chain)}%c = transform.cast %l#1 : {ANY} to {loop}\n{steps.format(loop)}"


def pad_tiles(random, chain):
    values = listed(["0.0 : f32"] * 3)
    attributes = f'padding_values = {values}, padding_dimensions = [0], copy_back_op = "linalg.copy"'
    return (
        f"{tile_for(random, chain)}%p:3 = transform.structured.pad %l#0"
        f" {{{attributes}}} : ({ANY}) -> {handles(3)}"
    )


def pack_op(random, chain):
    sizes = [random.choice((0, 2, 4)) for _ in range(chain.result.rank - 1)] + [8]
    return f"%p = transform.structured.pack %op packed_sizes = {sizes} : ({ANY}) -> {ANY}"


def lower(name, parts):
    op, types = f'!transform.op<"linalg.{name}">', ", ".join(f'!transform.op<"{part}">' for part in parts)
    return (
        f'%{name} = transform.structured.match ops{{["linalg.{name}"]}} in %f : ({ANY}) -> {op}\n'
        f"%{name}ed:{len(parts)} = transform.structured.lower_{name} %{name} : ({op}) -> ({types})"
    )


LOWER_PACK = lower("pack", ["tensor.pad", "tensor.expand_shape", "linalg.transpose"])
LOWER_UNPACK = lower(
    "unpack",
    ["tensor.empty", "linalg.transpose", "tensor.collapse_shape", "tensor.extract_slice"],
)
DECOMPOSE = patterns("canonicalization") + "\n" + patterns("linalg.decompose_pack_unpack")
FUSION = "--test-linalg-elementwise-fusion-patterns="
LINALG = "--test-linalg-transform-patterns=test-"
TENSOR = "--test-tensor-transform-patterns=test-"
ELEMENTWISE = ("generic", "add", "transpose", "broadcast")
RESHAPES = ("collapse", "expand")
SLICES = ("slice", "insert")


def unit_tiles(random, chain):
    count = len(chain.layout[1])
    return (
        f"%l:{count + 1} = transform.structured.tile_using_for %op tile_sizes {[1] * count}"
        f" : ({ANY}) -> {handles(count + 1)}\n{DECOMPOSE}"
    )


# By name: the choices for each op of the chain; then flags, a script, or a function that gives a script.
FAMILIES = {
    "for": ([TILEABLE], tile_for),
    "for-dynamic": ([TILEABLE], lambda *on: tile_for(*on, dynamic=True)),
    "forall": ([TILEABLE], tile_forall),
    "forall-dynamic": ([TILEABLE], lambda *on: tile_forall(*on, dynamic=True)),
    "threads": ([TILEABLE], lambda *on: tile_forall(*on, by="num_threads")),
    "twice": ([TILEABLE], tile_twice),
    "fuse": ([(*PRODUCERS, "unpack"), PRODUCERS], fuse),
    "fuse-three": ([("unpack", "pad", "fill"), ELEMENTWISE, PRODUCERS], fuse),
    "peel": ([TILEABLE], lambda *on: on_loop(*on, f"%p:2 = transform.loop.peel %c : ({{}}) -> {handles(2)}")),
    "unroll": ([TILEABLE], lambda *on: on_loop(*on, "transform.loop.unroll %c {{factor = 2}} : {}")),
    "coalesce": ([TILEABLE], lambda *on: on_loop(*on, "%p = transform.loop.coalesce %c : ({0}) -> ({0})")),
    "pad-tiles": ([("generic", "add")], pad_tiles),
    "tile-and-decompose": ([("pack", "unpack")], unit_tiles),
    "tile-and-lower-pack": ([("pack",)], lambda *on: tile_for(*on) + LOWER_PACK),
    "tile-and-lower-unpack": ([("unpack",)], lambda *on: tile_for(*on) + LOWER_UNPACK),
    "pack-op": ([("generic", "add")], pack_op),
    "lower-pack": ([ALL, ("pack",)], LOWER_PACK),
    "lower-unpack": ([("unpack",), ALL], LOWER_UNPACK),
    "round-trip": ([("pack",), ("unpack",)], f"{LOWER_PACK}\n{LOWER_UNPACK}"),
    "flatten": (
        [("add", "copy", "fill")],
        f"%p = transform.structured.flatten_elementwise %op : ({ANY}) -> {ANY}",
    ),
    "decompose": ([("pad", "concat"), ALL], patterns("linalg.decompose_pad", "tensor.decompose_concat")),
    "fold-into-pack": (
        [("pad", "transpose"), ("pack",), ("transpose", "copy")],
        patterns("tensor.fold_into_pack_and_unpack"),
    ),
    "fold-into-unpack": ([("unpack",), ("transpose", "slice")], patterns("tensor.fold_into_pack_and_unpack")),
    "merge-slices": (
        [SLICES] * 3,
        patterns("tensor.merge_consecutive_insert_extract_slice", "tensor.fold_tensor_subset_ops"),
    ),
    "bubble-slice": ([RESHAPES, ("slice",)], patterns("tensor.bubble_up_extract_slice")),
    "slice-of-collapse": (
        [("collapse",), ("slice",)],
        [TENSOR + "rewrite-extract-slice-from-collapse-shape"],
    ),
    "bubble-expand": ([("collapse",), ("expand",)], [TENSOR + "expand-shape-bubbling"]),
    "fold-reshapes": ([SLICES + RESHAPES] * 3, [TENSOR + "reassociative-reshape-folding"]),
    "canonicalize": ([(*ALL, "unpack"), ALL, ALL, ALL], ["--canonicalize", "--cse"]),
    "reshapes": ([RESHAPES] * 4, ["--canonicalize"]),
    "swap-pad": ([("pad",), ("slice",)], [LINALG + "swap-subtensor-padtensor"]),
    "slice-of-op": ([ELEMENTWISE, ("slice",)], [LINALG + "bubble-up-extract-slice-op-pattern"]),
    "simplify-pack": ([("pack",), ("unpack",)], [LINALG + "simplify-pack-unpack-patterns"]),
    "bubble-pack": ([("generic", "pad", *RESHAPES), ("pack",)], ["--test-linalg-data-layout-propagation"]),
    "push-unpack": ([("unpack",), ("generic", "pad", "expand")], ["--test-linalg-data-layout-propagation"]),
    "unit-dims": (
        [ALL, ELEMENTWISE, ALL],
        ["--linalg-generalize-named-ops", "--linalg-fold-unit-extent-dims"],
    ),
    "fuse-elementwise": (
        [ELEMENTWISE, ELEMENTWISE + RESHAPES, ELEMENTWISE],
        ["--linalg-generalize-named-ops", "--linalg-fuse-elementwise-ops"],
    ),
    "by-collapsing": (
        [("expand",), ("generic",), ("collapse",)],
        [FUSION + "fuse-with-reshape-by-collapsing"],
    ),
    "by-expansion": (
        [("collapse",), ("generic", "pad"), ("expand",)],
        [FUSION + "fuse-with-reshape-by-expansion"],
    ),
    "around-matmul": (
        [("transpose", "pad"), ("matmul",), ("pack", "transpose")],
        ["--linalg-generalize-named-ops", "--canonicalize"],
    ),
}

CLEAN_UPS = (
    [],
    ["--canonicalize", "--cse"],
    ["--resolve-shaped-type-result-dims", "--fold-tensor-subset-ops", "--canonicalize"],
    ["--loop-invariant-code-motion", "--loop-invariant-subset-hoisting", "--lower-affine"],
)


def compiled_pair(family, seed, folder):
    """The texts before and after. None if the compiler declines or dies."""
    choices, how = FAMILIES[family]
    random = Random(f"{family} {seed}")
    chain = Chain(random.random(), [random.choice(kinds) for kinds in choices])
    flags = how = how(random, chain) if callable(how) else how
    if isinstance(how, str):
        script = folder / "script.mlir"
        script.write_text(
            "module attributes {transform.with_named_sequence} {\n"
            f"transform.named_sequence @__transform_main(%root: {ANY} {{transform.readonly}}) {{\n"
            f'%f = transform.structured.match ops{{["func.func"]}} in %root : ({ANY}) -> {ANY}\n'
            f"%op = transform.structured.match attributes {{root}} in %f : ({ANY}) -> {ANY}\n"
            f"{how}\ntransform.yield\n}}\n}}\n"
        )
        flags = [f"--transform-preload-library=transform-library-paths={script}", "--transform-interpreter"]
    run = Tool(require("mlir-opt-22"), timeout=60).run(chain.text, [*flags, *random.choice(CLEAN_UPS)])
    return (chain.text, run.output) if run.ok else None
