import json
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from shapecheck import validate
from tests.support import ROOT, require, run_lit_test, write_script

INPUTS = ROOT / "examples" / "test-inputs"
UNPACK = INPUTS / "simplify-unpack.mlir"
TWO_SLICES = """
func.func @f(%x: tensor<8xf32>) -> tensor<2xf32> {
  %a = tensor.extract_slice %x[0] [8] [1] : tensor<8xf32> to tensor<8xf32>
  %b = tensor.extract_slice %a[1] [2] [1] : tensor<8xf32> to tensor<2xf32>
  return %b : tensor<2xf32>
}
"""
TAGGED = """
module attributes {transform.with_named_sequence} {
  func.func private @twice(%x: tensor<4xf32>) -> tensor<4xf32> {
    %sum = arith.addf %x, %x : tensor<4xf32>
    return %sum : tensor<4xf32>
  }
  func.func @f(%x: tensor<4xf32>, %out: tensor<4xf32>) {
    %y = func.call @twice(%x) : (tensor<4xf32>) -> tensor<4xf32>
    %copy = linalg.copy {my.tile = [1, 2]} ins(%y : tensor<4xf32>) outs(%out : tensor<4xf32>) -> tensor<4xf32>
    %sum = linalg.add {my.tile = [1, 2]} ins(%copy, %x : tensor<4xf32>, tensor<4xf32>)
        outs(%out : tensor<4xf32>) -> tensor<4xf32>
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.add", "linalg.copy"]}
        attributes {my.tile = [1, 2]} in %root : (!transform.any_op) -> !transform.any_op
    %first, %second = transform.split_handle %ops
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %new:2 = transform.structured.tile_using_for %second tile_sizes [2]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
"""


@pytest.fixture
def hunt(shapecheck):
    def run(*arguments, tool="mlir-opt-22", count=16, format="json"):
        options = ("--timeout", 120, "--format", format, "--tool", require(tool), "--count", count)
        return shapecheck("hunt", *options, "--from", *arguments)

    return run


def write(text, name="test.mlir"):
    Path(name).write_text(text)
    return name


def test_a_fault_is_found_one_step_from_an_input_that_is_right(hunt, shapecheck, tmp_path):
    assert shapecheck("opt", UNPACK, "--lit", "--tool", require("mlir-opt-22")).status == 0
    finished = hunt(UNPACK, "--lit", "--emit", "out", count=32)
    result = finished.results["unpack_to_collapse"]
    assert (finished.status, result["kind"], result["not_reduced"]) == (1, "shape", None)
    (step,) = result["variation"]
    assert "dynamic" in step and result["location"]["line"] == 3

    folder = Path(result["emitted"])
    write(subprocess.check_output(["sh", folder / "reproduce.sh"], text=True), "after.mlir")
    assert [each.kind for each in validate(folder / "before.mlir", "after.mlir")] == ["shape"]
    assert not run_lit_test(folder / "test.mlir", tmp_path)


def test_a_baseline_passes_a_known_fault_and_junit_shows_the_variation(hunt):
    assert hunt(UNPACK, "--lit", "--write-baseline", "known.json", count=32).status == 0
    known = hunt(UNPACK, "--lit", "--baseline", "known.json", count=32, format="text")
    assert known.status == 0 and "known from the baseline" in known.output
    write(Path("known.json").read_text().replace('"refuted (shape)"', ""), "known.json")
    worse = hunt(UNPACK, "--lit", "--baseline", "known.json", count=32, format="junit")
    failure = ElementTree.fromstring(worse.output).find(".//failure")
    assert worse.status == 1 and "worse than the baseline" in failure.get("message")
    assert "simplify-unpack.mlir:3:1, if " in failure.text


def test_a_seed_gives_the_same_variants_whatever_the_jobs(hunt):
    one, two = (hunt(write(TWO_SLICES), "--jobs", jobs, "--", "--cse", count=20) for jobs in (1, 2))
    result = one.results["f"]
    assert (one.status, result["verdict"]) == (0, "no-fault-found")
    assert result["instances"]["total"] >= 12 and result["instances"] == two.results["f"]["instances"]


def test_variants_keep_their_script_tags_names_and_callees(hunt):
    result = hunt(write(TAGGED), "--", "--transform-interpreter", count=6).results["f"]
    counts = result["instances"]
    assert (result["verdict"], result["notes"]) == ("no-fault-found", [])
    assert counts["rewritten"] >= 2 and counts["rejected"] == counts["undecided"] == 0


def test_a_crash_in_a_pipe_is_reduced_and_its_command_has_the_pipe(shapecheck, tmp_path):
    script = f"""input=$(cat)
        case "$*$input" in *--cse*'tensor<?'*) kill -SEGV $$;; esac
        printf '%s' "$input" | exec {require("mlir-opt-22")} "$@" """
    tool = write_script(tmp_path / "opt", script)
    test = write(f"// RUN: mlir-opt %s --symbol-dce | mlir-opt --cse\n{TWO_SLICES}")
    finished = shapecheck("hunt", "--from", test, "--lit", "--tool", tool, "--count", 4, "--format", "json")
    (result,) = finished.results.values()
    assert result["kind"] == "crash" and result["command"].count("tensor.extract_slice") == 1
    assert result["command"].startswith(f"{tool} --symbol-dce <<'EOF' | {tool} --cse\n")
    assert subprocess.run(["sh", "-c", result["command"]], capture_output=True).returncode > 128


def test_a_function_of_iree_keeps_its_op(hunt):
    text = TWO_SLICES.replace("func.func", "util.func public").replace("return", "util.return")
    flag = "--pass-pipeline=builtin.module(util.func(canonicalize))"
    result = hunt(write(text), "--", flag, tool="iree-opt", count=1).results["f"]
    assert (result["verdict"], result["instances"]["rewritten"]) == ("no-fault-found", 1)


def test_what_cannot_be_hunted_does_not_pass(hunt):
    unknown_op = TWO_SLICES.replace("@f", "@g").replace("  return", '  "test.sink"() : () -> ()\n  return')
    test = write(
        f"{TWO_SLICES}// -----\n{unknown_op}// -----\nnonsense\n// -----\nfunc.func @h() {{ return }}"
    )
    finished = hunt(test, "--", "--allow-unregistered-dialect", "--transform-interpreter", count=2)
    verdicts = [(each["verdict"], each["detail"]) for each in finished.results.values()]
    assert finished.status == 3 and [verdict for verdict, _ in verdicts] == ["unknown", *["unsupported"] * 2]
    for (_, detail), words in zip(verdicts, ("fail on every variant", "test.sink", "rejects the input")):
        assert words in detail
    assert "@h computes nothing" in json.loads(finished.output)["skipped"][0]


def test_a_hunt_that_had_no_time_does_not_pass(hunt):
    finished = hunt(write(TWO_SLICES), "--budget", 0.001, "--", "--cse")
    assert finished.status == 3 and "the budget is too small" in finished.output


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--from", "test.mlir"], "give either"),
        (["--from", "test.mlir", "--lit", "--", "--cse"], "give either"),
        (["--from", "test.mlir", "--rule", "*", "--lit"], "takes no rules"),
        (["test.mlir", "--", "--cse"], "go after --from"),
        (["--from", "absent.mlir", "--lit"], "no such file"),
        (["--from", "test.mlir", "--", "--no-such-pass"], "does not accept these flags"),
        (["--from", "bad.mlir", "--", "--cse"], "bad.mlir:1:1: error: mlir-opt-22 rejects the input"),
    ],
)
def test_bad_input_is_refused(shapecheck, arguments, words):
    write(TWO_SLICES)
    write("nonsense", "bad.mlir")
    finished = shapecheck("hunt", "--tool", require("mlir-opt-22"), *arguments)
    assert finished.status == 2 and words in finished.errors
