"""`shapecheck kernel` and `shapecheck prove --kernel`."""

import shlex
import subprocess
from pathlib import Path

import pytest

from tests.kernel.support import is_refused, toolchain
from tests.support import CORPUS, ROOT, write_script

TILES = {
    "x86_64-avx2": ["f32 8x1", "f32 8x8", "i32 8x8", "i8 8x2"],
    "x86_64-avx512": ["f32 16x1", "f32 16x16", "i32 16x16", "i8 16x2"],
    "aarch64-neon": ["f32 8x1", "f32 8x8", "i32 8x8", "i8 8x4", "i8 8x8"],
    "aarch64-sve": ["f32 8x1", "f32 8x?", "f32 ?x1"],
}
SLOW = """
func.func @f(%x: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %end = arith.constant 1000000000000 : index
  %r = scf.for %i = %c0 to %end step %c1 iter_args(%a = %x) -> i64 {
    %b = arith.muli %a, %x : i64
    scf.yield %b : i64
  }
  return %r : i64
}"""
AWKWARD = """
func.func @"*/ \\22 %n ??/"(%int: tensor<?xi16>, %a.b: i16, %a_b: i16) -> tensor<?xi16> {
  %main = linalg.fill ins(%a.b : i16) outs(%int : tensor<?xi16>) -> tensor<?xi16>
  return %main : tensor<?xi16>
}
func.func @opaque(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = "other.op"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}"""
WRONG_AT_RANK_3 = """
from shapecheck import build, rule

@rule("drop-transpose")
def drop_transpose(m):
    x = m.tensor("x", rank=3)
    transpose = m.transpose(x)
    m.replace(transpose, build.cast(x, transpose.shape))
"""


@pytest.fixture(autouse=True)
def quick_target():
    """It has no sanitizers to compile on an x86 host."""
    return toolchain("aarch64").target.name


def files(case):
    return CORPUS / case / "before.mlir", CORPUS / case / "after.mlir"


def planting(target, folder):
    """A compiler that first puts an off-by-one into the transpose."""
    edit = r"s/= rows.strides.at\[permutation.at\[d\]\];/= rows.strides.at[permutation.at[d]] - (d == 1);/"
    compiler = shlex.join(toolchain(target).compiler)
    return write_script(folder / "planting-cc", f"sed -i '{edit}' kernel.c && exec {compiler} \"$@\"")


def test_a_pair_agrees_on_the_host_and_its_kernel_stands_alone(shapecheck):
    run = shapecheck("kernel", *files("loops/tile-pack"), "--shapes=30", "--emit=out", "--format=json")
    result = run.results["f"]
    assert (run.status, result["verdict"], result["shapes"], result["left_out"]) == (0, "agrees", 30, 0)
    assert result["target"] == toolchain().target.name
    alone = subprocess.run(["sh", "out/f/build.sh"], capture_output=True, text=True)
    assert (alone.returncode, alone.stdout.splitlines()[-1]) == (0, "none of 30 inputs differs")


def test_a_condition_that_fails_names_its_op_and_can_be_run_again(shapecheck, quick_target):
    run = shapecheck("kernel", *files("meaning/cast-added"), "--target", quick_target, "--emit=out")
    assert run.status == 1
    assert "differs (undefined-behavior)  after stops at %a = tensor.cast (after.mlir:2)" in run.output
    assert {"kernel.c", "build.sh", "before.mlir", "after.mlir"} <= {
        each.name for each in Path("out/f").iterdir()
    }
    alone = subprocess.run(["sh", "out/f/build.sh", "1", "x=5"], capture_output=True, text=True)
    assert (alone.returncode, "a tensor has shape [5], not [4]" in alone.stdout) == (1, True)


@pytest.mark.parametrize(
    ("case", "status", "verdict", "detail"),
    [
        ("bugs/decompose-pack-leading-tile", 1, "differs", "nothing to run"),
        ("meaning/empty-becomes-a-value", 0, "agrees", "1 shape"),
        ("meaning/value-becomes-empty", 1, "differs", "unspecified after"),
        ("meaning/never-defined", 1, "vacuous", "undefined on every input"),
        ("meaning/wrong-only-above-a-billion", 3, "unknown", "too large to allocate"),
    ],
)
def test_verdicts(shapecheck, quick_target, case, status, verdict, detail):
    run = shapecheck("kernel", *files(case), "--target", quick_target, "--shapes=0", "--format=json")
    assert (run.status, run.verdicts) == (status, {"f": verdict})
    assert detail in run.results["f"]["detail"]


def test_a_kernel_that_does_not_end_is_stopped(shapecheck, quick_target):
    Path("slow.mlir").write_text(SLOW)
    run = shapecheck(
        "kernel", "slow.mlir", "slow.mlir", "--target", quick_target, "--timeout=2", "--format=json"
    )
    assert (run.status, run.verdicts) == (3, {"f": "unknown"})
    assert "out of time" in run.results["f"]["detail"]


def test_names_stay_text_and_an_op_with_no_model_hides_nothing(shapecheck, quick_target):
    name = '*" ??\\.mlir'
    Path(name).write_text(AWKWARD)
    run = shapecheck("kernel", name, "-", "--target", quick_target, "--format=json", stdin=AWKWARD.encode())
    assert (run.status, list(run.verdicts.values())) == (3, ["agrees", "unsupported"])
    assert run.results["opaque"]["unsupported_ops"] == ["other.op"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["kernel"], "two MLIR files"),
        (["kernel", "only.mlir"], "two MLIR files"),
        (["kernel", *files("meaning/cast-added"), "--rule", "decompose-pack"], "either two MLIR files"),
        (["kernel", "missing.mlir", "missing.mlir"], "missing.mlir"),
        (["kernel", "--rule", "no-such-rule"], "no-such-rule"),
        (["kernel", "--rule", "decompose-pack", "--target", "sparc"], "aarch64-sve"),
        (["kernel", "--rule", "decompose-pack", "--cc", "no-such-cc"], "no-such-cc"),
        (["kernel", *files("meaning/cast-added"), "--cc", "false"], "cannot build"),
        (["prove", "--kernel", "aarch64", "--runner", "no-such-qemu"], "no-such-qemu"),
        (["prove", "--cc", "cc"], "without --kernel"),
    ],
)
def test_bad_usage(shapecheck, arguments, message):
    run = shapecheck(*arguments)
    assert (run.status, run.output) == (2, "")
    assert message in run.errors


def test_decompose_pack_agrees_on_200_shapes_of_every_element_width(shapecheck, quick_target):
    run = shapecheck(
        "kernel", "--rule=decompose-pack", "--target", quick_target, "--emit=out", "--format=json"
    )
    result = run.results["decompose-pack"]
    assert (run.status, result["verdict"], result["left_out"]) == (0, "agrees", 0)
    assert result["shapes"] >= 200
    source = Path(result["emitted"], "kernel.c").read_text()
    assert all(f"x{element}>" in source for element in ("i8", "f16", "f32", "i64"))
    assert all(f" = {step}(" in source for step in ("pack", "pad", "transpose", "insert_slice"))


@pytest.mark.parametrize("target", TILES)
def test_a_variant_supplies_its_tiles(shapecheck, target):
    if is_refused(target):
        return
    toolchain(target)
    run = shapecheck(
        "kernel", "--rule=decompose-pack", "--target", target, "--shapes=0", "--emit=out", "--format=json"
    )
    result = run.results["decompose-pack"]
    assert (run.status, result["verdict"], result["tiles"]) == (0, "agrees", TILES[target])
    source = Path(result["emitted"], "kernel.c").read_text()
    if target == "aarch64-sve":
        inputs = [line for line in source.splitlines() if "=8*vscale" in line]
        assert {line.split()[0] for line in inputs} == {f'"vector-bits={bits}' for bits in (128, 256, 512)}


def test_a_wrong_rule_differs_whatever_it_expects(shapecheck, quick_target):
    Path("mine.py").write_text(WRONG_AT_RANK_3)
    for selection in (["--rule=unpack-of-pack/llvm-22"], ["mine.py", "--rule=drop-transpose"]):
        run = shapecheck("kernel", *selection, "--target", quick_target, "--format=json")
        (result,) = run.results.values()
        assert (run.status, result["verdict"], "objection" in result) == (1, "differs", False)
        assert result["counterexample"]


def test_the_gate_wants_a_proved_rule_to_agree_and_a_refuted_one_to_differ(shapecheck, quick_target):
    rules = ["--rule=unpack-of-pack", "--rule=unpack-of-pack/llvm-22"]
    run = shapecheck("prove", *rules, "--max-rank=2", "--kernel", quick_target, "--shapes=0", "--format=json")
    assert (run.status, list(run.verdicts.values())) == (0, ["proved", "refuted"])
    assert [each["kernel"]["verdict"] for each in run.results.values()] == ["agrees", "differs"]


def test_a_planted_off_by_one_fails_the_gate_loudly(shapecheck, quick_target, tmp_path):
    rule = ["--rule=decompose-pack", "--max-rank=2", "--no-any-rank"]
    run = shapecheck(
        "prove", *rule, "--kernel", quick_target, "--shapes=0", "--cc", planting(quick_target, tmp_path)
    )
    assert run.status == 1
    assert "FAIL  decompose-pack  proved" in run.output
    assert "PROVED, YET THE KERNEL DIFFERS: this is a fault of shapecheck or of the C compiler" in run.output


def test_a_kernel_that_is_killed_leaves_the_gate_undecided(shapecheck, quick_target, tmp_path):
    runner = write_script(tmp_path / "dying", "echo started; kill -KILL $$")
    rule = ["--rule=unpack-of-pack", "--max-rank=2", "--no-any-rank"]
    run = shapecheck("prove", *rule, "--kernel", quick_target, "--shapes=0", "--runner", runner)
    assert run.status == 3
    assert "kernel unknown: " in run.output


def test_a_scalable_program_runs_at_the_lengths_that_the_assumptions_allow(shapecheck):
    toolchain()
    files = [ROOT / "examples" / "vectors" / name for name in ("copy.mlir", "masked.mlir")]

    def checked(condition):
        return shapecheck("kernel", *files, "--shapes=12", "--assume", condition, "--format=json").results[
            "copy"
        ]

    fitting = checked("x_0 <= 4 * vscale")
    assert (fitting["verdict"], fitting["assumptions"]) == ("agrees", ["x_0 <= 4 * vscale"])
    too_long = checked("vscale == 2")
    assert too_long["verdict"] == "differs" and "at [8]" in too_long["detail"]
