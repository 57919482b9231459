"""What mlir-opt makes of programs on buffers is proved."""

import re
from pathlib import Path

import pytest

from shapecheck.check.function_pair import check_pair
from shapecheck.mlir.reader import read_text
from shapecheck.options import Options
from tests.mlir.programs import GENERIC, run_compiler, structure

CHUNKS = (Path(__file__).parent / "programs.mlir").read_text().split("// -----")
PROGRAMS = {re.search(r"^// ([\w-]+)$", chunk, re.M)[1]: chunk for chunk in CHUNKS}

INSIDE = "--one-shot-bufferize=allow-return-allocs-from-loops"
STRIDED = f"{INSIDE} bufferize-function-boundaries"
DENSE = f"{STRIDED} function-boundary-type-conversion=identity-layout-map"
LOOPS = "--convert-linalg-to-loops"
FREE = "--buffer-deallocation-pipeline"
OUT = "--buffer-results-to-out-params=modify-public-functions"
DROP = "--drop-equivalent-buffer-results"


def on_functions(name):
    return f"--pass-pipeline=builtin.module(func.func({name}))"


STEPS = [
    ("layers", [], [INSIDE]),
    ("layers", [], [STRIDED, LOOPS]),
    ("layers", [], [f"{DENSE} copy-before-write"]),
    ("layers", [], [DENSE, DROP]),
    ("layers", [DENSE], [DROP]),
    ("layers", [DENSE], [OUT]),
    ("layers", [DENSE], ["--ownership-based-buffer-deallocation"]),
    ("layers", [DENSE], [FREE]),
    ("read-only", [], [STRIDED]),
    ("filled-slice", [], ["--eliminate-empty-tensors"]),
    ("filled-slice", [], ["--eliminate-empty-tensors", STRIDED, "--cse", "--canonicalize"]),
    ("new-result", [], [DENSE, f"{OUT} hoist-static-allocs"]),
    ("branch", [], [STRIDED]),
    ("branch", [DENSE], [FREE]),
    ("new-each-iteration", [], [DENSE]),
    ("gather", [], [STRIDED, LOOPS]),
    ("gather", [], [STRIDED]),
    ("reshapes", [], [STRIDED]),
    ("reshapes", [DENSE], ["--expand-strided-metadata"]),
    ("prefix-sum", [], [STRIDED, "--canonicalize"]),
    ("calls", [], ["--inline"]),
    ("calls", [], [DENSE]),
    ("scratch", [], ["--buffer-loop-hoisting"]),
    ("scratch", [], ["--buffer-loop-hoisting", LOOPS, "--fold-memref-alias-ops"]),
    ("scratch", [], ["--promote-buffers-to-stack"]),
    ("scratch", [], [FREE]),
    ("promoted", [], ["--transform-interpreter"]),
    ("promoted-whole-tiles", [], ["--transform-interpreter"]),
    ("affine-product", [], ["--affine-loop-tile=tile-size=4"]),
    ("affine-product", [], [on_functions("affine-loop-unroll{unroll-factor=2}")]),
    ("affine-product", [], ["--affine-parallelize"]),
    ("affine-product", ["--affine-parallelize"], ["--lower-affine"]),
    ("affine-chain", [], ["--affine-loop-fusion"]),
    ("affine-chain", [], ["--affine-loop-fusion", "--affine-scalrep"]),
    ("affine-chain", [], [on_functions("affine-loop-unroll{unroll-factor=4}")]),
    ("affine-chain", [], ["--affine-data-copy-generate=generate-dma=false fast-mem-space=0"]),
    ("affine-chain", [], ["--affine-super-vectorize=virtual-vector-size=8"]),
    ("affine-chain", [], ["--affine-loop-coalescing"]),
    ("affine-chain", ["--lower-affine"], ["--flatten-memref"]),
    ("stencil", [], ["--affine-loop-tile=tile-size=4"]),
    ("stencil", [], ["--affine-loop-normalize"]),
    ("stencil", [], ["--lower-affine"]),
    ("row-scans", [], ["--affine-parallelize"]),
    (
        "copy",
        ["--convert-linalg-to-parallel-loops"],
        ["--scf-parallel-loop-tiling=parallel-loop-tile-sizes=2,4"],
    ),
    ("copy", [], [LOOPS, "--generate-runtime-verification"]),
]


def compiled(name, *flags):
    functions = read_text(run_compiler("mlir-opt-22", PROGRAMS[name], *flags, GENERIC))
    return next(each for each in functions if each.name == "f")


@pytest.mark.parametrize(("name", "first", "passes"), STEPS, ids=lambda each: "".join(each)[-40:])
def test_a_step_is_proved(name, first, passes):
    before, after = compiled(name, *first), compiled(name, *first, *passes)
    assert structure(before) != structure(after)
    result = check_pair(before, after, Options())
    assert result.verdict == "proved", (
        result.counterexample.summary if result.counterexample else result.detail
    )


def test_unrolling_runs_its_last_loop_on_a_negative_bound():
    """From `(n floordiv 2) * 2` up to `n` is one iteration if `n` is -1."""
    after = compiled("up-to-n", on_functions("affine-loop-unroll{unroll-factor=2}"))
    result = check_pair(compiled("up-to-n"), after, Options())
    assert result.kind == "undefined-behavior" and result.counterexample.inputs[-1] < 0
