"""The vector code of each variant."""

import re
import subprocess

import pytest

from shapecheck.ir import TensorInput
from shapecheck.kernel.cases import PairWithRuns, Run
from shapecheck.kernel.source import comparison_source
from shapecheck.kernel.targets import TARGETS
from tests.kernel.support import TIMEOUT, function, is_refused, toolchain
from tests.support import require

INSTRUCTIONS = {
    "x86_64-avx2": (r"vpunpck\w+\s.*%ymm", r"vmovdqu\s.*%ymm"),
    "x86_64-avx512": (r"vpunpck\w+\s.*%zmm", r"vmovdqu8\s.*%zmm"),
    "aarch64-neon": (r"zip[12]\s+v\d+\.", r"ldr\s+q\d+"),
    "aarch64-sve": (r"zip[12]\s+z\d+\.", r"ld1b\s+\{z\d+"),
}
"""One that transposes, and one that moves."""
SIZES = (1, 2, 3, 8, 16, 17, 35)

AS_PACK = """
func.func @f(%x: tensor<?x?xT>, %d: tensor<?x?xT>) -> tensor<?x?xT> {
  %r = linalg.pack %x outer_dims_perm = [1, 0] inner_dims_pos = [] inner_tiles = [] into %d
    : tensor<?x?xT> -> tensor<?x?xT>
  return %r : tensor<?x?xT>
}"""
AS_TRANSPOSE = """
func.func @f(%x: tensor<?x?xT>, %d: tensor<?x?xT>) -> tensor<?x?xT> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %d, %c0 : tensor<?x?xT>
  %n = tensor.dim %d, %c1 : tensor<?x?xT>
  %t = linalg.transpose ins(%x : tensor<?x?xT>) outs(%d : tensor<?x?xT>) permutation = [1, 0]
  %r = tensor.insert_slice %t into %d[0, 0] [%m, %n] [1, 1] : tensor<?x?xT> into tensor<?x?xT>
  return %r : tensor<?x?xT>
}"""


def transposes(target, elements=("i8", "f16", "f32", "i64")):
    runs = tuple(
        Run((TensorInput((rows, columns)), TensorInput((columns, rows))), bits)
        for bits in TARGETS[target].vector_bits or [None]
        for rows in SIZES
        for columns in SIZES
    )
    cases = [
        PairWithRuns(*(function(text.replace("xT", f"x{element}")) for text in (AS_PACK, AS_TRANSPOSE)), runs)
        for element in elements
    ]
    return comparison_source("transposes", cases, toolchain(target, runner="true"), 22)


def object_code(target, folder):
    """The instructions of each function, none of which is inlined."""
    chain = toolchain(target, runner="true")
    compiler = [*chain.compiler, "-O1", "-fno-inline", *chain.target.flags]
    subprocess.run([*compiler, "-c", "kernel.c"], cwd=folder, check=True)
    objdump = require(f"{chain.target.architecture}-linux-gnu-objdump")
    listing = subprocess.run(
        [objdump, "-d", "kernel.o"], cwd=folder, check=True, capture_output=True, text=True
    )
    return dict(re.findall(r"<(\w+)>:\n(.*?)(?:\n\n|\Z)", listing.stdout, re.S))


@pytest.mark.parametrize("target", INSTRUCTIONS)
def test_vectors_transpose_every_width_and_size(target):
    if is_refused(target):
        return
    ran = toolchain(target).execute(transposes(target), TIMEOUT)
    assert ran.ok, ran.output[-500:] + ran.errors
    assert ran.output.count(" agrees: ") >= 4 * len(SIZES) ** 2


@pytest.mark.parametrize("target", INSTRUCTIONS)
def test_the_object_code_holds_the_vector_instructions_but_not_in_pack(target, tmp_path):
    (tmp_path / "kernel.c").write_text(transposes(target, ["f32"]))
    code = object_code(target, tmp_path)
    transposing, moving = INSTRUCTIONS[target]
    assert re.search(transposing, code["interleave"])
    assert re.search(moving, code["move_part"])
    assert not re.search(f"{transposing}|move_", code["pack"])


@pytest.mark.parametrize(
    ("target", "right", "wrong"),
    [
        ("x86_64", "FOR_EACH(i, to.sizes) put", "FOR_EACH(i, to.sizes) if (i.place != 1) put"),
        (
            "aarch64",
            "= rows.strides.at[permutation.at[d]];",
            "= rows.strides.at[permutation.at[d]] - (d == 1);",
        ),
        ("x86_64-avx2", "c < columns; c++", "c < columns - 1; c++"),
        ("aarch64-sve", "from + r * from_pitch", "from + (r ? r - 1 : 0) * from_pitch"),
    ],
)
def test_a_planted_off_by_one_in_the_transpose_is_caught(target, right, wrong):
    source = transposes(target, ["f32"])
    assert source.count(right) == 1
    ran = toolchain(target).execute(source.replace(right, wrong), TIMEOUT)
    assert not ran.ok
    assert " differs (value): result 0 at [" in ran.output
