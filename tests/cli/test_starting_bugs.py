"""What `prove --emit` hands over for LLVM's bugs, tried on the real compiler."""

import subprocess

import pytest
import z3

from shapecheck.cli.main import main
from tests.support import require, run_lit_test

INVALID = [
    "decompose-pack/before-145879",
    "push-unpack-through-pad/before-171122",
    "push-unpack-through-pad/proposed-171122",
    "infer-pack-shape/before-82539",
    "infer-unpack-shape/before-82539",
    "insert-pad-into-fill/before-74418",
    "unpack-of-pack/before-106094",
]
MISCOMPILED = {"insert-pad-into-fill/llvm-22": "value", "unpack-of-pack/llvm-22": "shape"}
RULES = [*INVALID, *MISCOMPILED]


@pytest.fixture(scope="module")
def emitted(tmp_path_factory):
    """The folder of each rule."""
    root = tmp_path_factory.mktemp("emitted")
    assert main(["prove", "--no-any-rank", f"--emit={root}", *(f"--rule={name}" for name in RULES)]) == 0
    return {name: root / name.replace("/", "-") for name in RULES}


def mlir_opt(path, *flags):
    return subprocess.run([require("mlir-opt-22"), path, *flags], capture_output=True, text=True)


def test_the_verifier_accepts_each_before_and_rejects_each_invalid_after(emitted):
    for name, folder in emitted.items():
        assert mlir_opt(folder / "before.mlir").returncode == 0, name
        after = mlir_opt(folder / "after.mlir")
        # Only the verifier, and not the parser, shows the op.
        assert (after.returncode, "see current operation" in after.stderr) == (name in INVALID,) * 2, name


def test_canonicalize_does_the_wrong_rewrites(emitted, shapecheck):
    for name, kind in MISCOMPILED.items():
        before, after = (emitted[name] / f"{side}.mlir" for side in ("before", "after"))
        rewritten = mlir_opt(before, "--canonicalize").stdout
        assert rewritten == mlir_opt(after, "--canonicalize").stdout != ""
        run = shapecheck("validate", before, "-", "--format=json", stdin=rewritten.encode())
        assert [(each["verdict"], each["kind"]) for each in run.results.values()] == [("refuted", kind)]


def test_a_regression_test_fails_only_on_a_compiler_with_the_fault(emitted, tmp_path):
    fixed = ["insert-pad-into-fill/before-74418", "infer-pack-shape/before-82539"]
    for name in [*fixed, *MISCOMPILED]:
        assert run_lit_test(emitted[name] / "test.mlir", tmp_path) == (name in fixed), name


def test_a_regression_test_carries_the_transform_script(emitted, shapecheck):
    test = emitted["decompose-pack/before-145879"] / "test.mlir"
    run = shapecheck("opt", test, "--lit", "--tool", require("mlir-opt-22"), "--format=json")
    assert [(each["verdict"], each["kind"]) for each in run.results.values()] == [("refuted", "invalid-ir")]


def test_the_failed_condition_is_satisfiable_smtlib(emitted):
    def answer(check):
        solver = z3.Solver()
        solver.from_file(str(emitted["unpack-of-pack/llvm-22"] / f"{check}.smt2"))
        return str(solver.check())

    assert [answer(check) for check in ("validity", "definedness", "shape")] == ["unsat", "unsat", "sat"]
