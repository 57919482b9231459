import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from shapecheck import validate
from shapecheck.hunt.families import load_families
from tests.pages import code_blocks, status_of
from tests.support import ROOT, require, run_lit_test, write_script

RULE = """
from shapecheck import *

@rule("merge-pads", {trigger})
def merge(m):
    inner = m.pad(m.tensor(rank=1))
    outer = m.pad(inner)
    m.require("neither is nofold", ~inner.nofold & ~outer.nofold)
    {guard}
    m.replace(outer, build.pad(inner.source, {amounts}, outer.value, shape=outer.shape))
"""
SAME_VALUE = 'm.require("same value", inner.value.same_value(outer.value))'
SUMS = "inner.low + outer.low, inner.high + outer.high"
PATIENT_JSON = ("--timeout", 120, "--format", "json")


def write_rule(trigger='trigger="--canonicalize"', guard=SAME_VALUE, amounts=SUMS):
    Path("rules.py").write_text(RULE.format(trigger=trigger, guard=guard, amounts=amounts))
    return "rules.py"


def run_command(command):
    return subprocess.run(["sh", "-c", command], capture_output=True, text=True)


@pytest.fixture
def hunt(shapecheck):
    def run(*arguments, tool="mlir-opt-22", count=16):
        return shapecheck("hunt", *PATIENT_JSON, "--tool", require(tool), "--count", count, *arguments)

    return run


def test_a_seeded_hunt_finds_and_reduces_miscompiles_of_llvm_22(hunt, tmp_path):
    finished = hunt("--rule", "unpack-of-pack", "--rule", "pack-of-splat", "--emit", "out")
    assert finished.status == 1
    for name, kind, ops in (("unpack-of-pack", "shape", 2), ("pack-of-splat", "value", 2)):
        result = finished.results[name]
        assert (result["verdict"], result["kind"], result["model"]) == ("refuted", kind, f"{name}/llvm-22")
        assert (result["not_reduced"], result["drift"]) == (None, [])
        assert result["instances"]["agreed"] >= 5
        found = result["counterexample"]
        assert found["before"].count("\n  %") == ops
        assert {size for each in found["before_values"] for size in each["shape"]} <= {1, 2}

        folder = Path(result["emitted"])
        assert (folder / "reproduce.sh").read_text() == result["command"] + "\n"
        Path("after.mlir").write_text(run_command(result["command"]).stdout)
        assert [each.kind for each in validate(folder / "before.mlir", "after.mlir")] == [kind]
        assert not run_lit_test(folder / "test.mlir", tmp_path)


def test_llvm_19_shows_the_fault_that_106094_fixed(hunt):
    results = hunt("--rule", "unpack-of-pack", tool="mlir-opt-19").results.values()
    (result,) = [each for each in results if each["kind"] == "invalid-ir"]
    assert "tensor.unpack" in result["command"]
    assert "doesn't match function result type" in run_command(result["command"]).stderr


def test_a_faithful_rule_has_no_drift_whatever_the_jobs(hunt):
    one, two = (hunt(write_rule(), "--jobs", jobs, count=20) for jobs in (1, 2))
    result = one.results["merge-pads"]
    assert (one.status, result["verdict"]) == (0, "no-fault-found")
    counts = result["instances"]
    assert counts["agreed"] >= 8 and counts["declined"] >= 3 and counts["drifted"] == 0
    assert counts["agreed"] + counts["declined"] + counts["overlapped"] == counts["total"]
    assert two.results["merge-pads"]["instances"] == counts


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ({"guard": ""}, "did-not-fire"),
        ({"guard": SAME_VALUE + '; m.require("static", outer.shape.is_static.all())'}, "fired-against-guard"),
        ({"amounts": "inner.high + outer.low, inner.low + outer.high"}, "built-otherwise"),
    ],
)
def test_each_kind_of_drift_fails_the_hunt(hunt, change, kind):
    finished = hunt(write_rule(**change), count=32 if kind == "fired-against-guard" else 16)
    result = finished.results["merge-pads"]
    assert (finished.status, result["verdict"]) == (1, "no-fault-found")
    (example,) = result["drift"]
    assert (example["kind"], example["guard"]) == (kind, "static" if "guard" in kind else None)
    assert run_command(example["command"]).stdout.count("tensor.pad") == 1 + (kind == "did-not-fire")


def test_the_printed_command_works_with_a_transform_script(shapecheck):
    options = ("--tool", require("mlir-opt-22"), "--count", 8, "--timeout", 120)
    output = shapecheck("hunt", "--rule", "decompose-pack", *options).output
    assert "instances  fired  agreed" in output
    fault = output[output.index("refuted (invalid-ir)") :]
    command = fault[fault.index("mlir-opt-22 --transform") : fault.index("\nEOF\n") + 5]
    assert fault.partition("rejects its own output: ")[2].split("\n")[0] in run_command(command).stderr


@pytest.mark.parametrize(
    ("failure", "words"), [("kill -SEGV $$", "died of SIGSEGV"), ("sleep 60", "did not finish")]
)
def test_one_function_that_stops_the_tool_does_not_cost_its_batch(shapecheck, tmp_path, failure, words):
    real = require("mlir-opt-22")
    script = f"""input=$(cat)
        case "$input" in *nofold*) {failure};; esac
        printf '%s' "$input" | exec {real} "$@" """
    tool = write_script(tmp_path / "my opt", script)
    limits = ("--count", 8, "--timeout", 120 if "kill" in failure else 4)
    finished = shapecheck("hunt", write_rule(), "--tool", tool, "--format", "json", *limits)
    (result,) = finished.results.values()
    assert result["kind"] == "crash" and words in result["detail"]
    assert result["command"].startswith(f"'{tool}' --canonicalize")
    assert result["command"].count("tensor.pad") == 1 and not result["needs_whole_match"]
    assert result["instances"]["agreed"] >= 2


@pytest.mark.parametrize(
    ("trigger", "words"),
    [
        ("", "the rule has no trigger"),
        ('trigger="--no-such-pass"', "lacks the trigger: Unknown command line argument"),
        ('transform="transform.no_such_op"', "lacks the trigger: custom op 'transform.no_such_op'"),
    ],
)
def test_a_rule_that_cannot_be_triggered_is_undecided(hunt, trigger, words):
    finished = hunt(write_rule(trigger))
    result = finished.results["merge-pads"]
    assert (finished.status, result["verdict"]) == (3, "unsupported") and words in result["detail"]


def test_a_trigger_that_fails_is_not_drift(hunt):
    finished = hunt(write_rule('trigger="--transform-interpreter=entry-point=absent"'), count=4)
    result = finished.results["merge-pads"]
    assert (finished.status, result["verdict"], result["drift"]) == (3, "unknown", [])
    assert "the trigger cannot be run" in result["detail"] and "absent" in result["detail"]


def test_a_hunt_starts_from_the_counterexample_of_a_rule(hunt):
    result = hunt("--rule", "copy-into-fill", count=1).results["copy-into-fill"]
    assert (result["kind"], result["instances"]["total"]) == ("value", 1)


def test_prove_says_whether_the_compiler_has_each_fault(shapecheck):
    tool = ("--tool", require("mlir-opt-22"))
    finished = shapecheck("prove", "--rule", "unpack-of-pack*", *tool, *PATIENT_JSON)
    answers = {name: each.get("compiler") for name, each in finished.results.items()}
    assert finished.status == 0 and answers["unpack-of-pack"] is None
    assert answers["unpack-of-pack/before-106094"]["verdict"] == "no-fault"
    assert answers["unpack-of-pack/llvm-22"]["verdict"] == "same-fault"
    assert "return %arg0" in run_command(answers["unpack-of-pack/llvm-22"]["command"]).stdout
    untriggered = shapecheck("prove", write_rule("", guard=""), *tool)
    assert "mlir-opt-22 was not tried: the rule has no trigger" in untriggered.output


def test_a_hunt_that_tried_nothing_does_not_pass(hunt):
    result = hunt(write_rule(), "--budget", 0.001).results["merge-pads"]
    assert (result["verdict"], result["cut_short"]) == ("unknown", True)
    assert hunt(write_rule(guard='m.require("never", False)'), count=1).status == 3


def test_bad_input_is_refused(hunt, shapecheck, tmp_path):
    broken = hunt(write_rule(guard="1 / 0"))
    assert broken.status == 2 and "rules.py:9" in broken.errors
    failing = shapecheck("hunt", write_rule(), "--tool", write_script(tmp_path / "opt", "exit 1"))
    assert failing.status == 2 and "fails even on an empty input" in failing.errors


def test_junit_and_emitted_files_carry_the_drift(hunt):
    finished = hunt(write_rule(guard=""), "--format", "junit", "--emit", "out", count=4)
    failure = ElementTree.fromstring(finished.output).find(".//failure")
    assert "drifted" in failure.get("message") and "--canonicalize <<'EOF'" in failure.text
    assert run_command("sh out/merge-pads/drift-1.sh").stdout.count("tensor.pad") == 2


@pytest.mark.parametrize(
    ("pattern", "llvm", "model"),
    [
        ("unpack-of-pack", 22, "unpack-of-pack/llvm-22"),
        ("unpack-of-pack*", 22, "unpack-of-pack/llvm-22"),
        ("unpack-of-pack", 23, "unpack-of-pack"),
        ("unpack-of-pack/before-106094", 22, "unpack-of-pack/before-106094"),
    ],
)
def test_the_model_is_the_variant_for_the_release(pattern, llvm, model):
    assert [family.model.name for family in load_families([], [pattern], llvm)] == [model]


def test_the_example_in_the_docs_is_what_a_hunt_prints(capfd, monkeypatch):
    require("mlir-opt-22")
    monkeypatch.chdir(ROOT)
    assert status_of(dict(code_blocks("docs/hunting.md"))["console"], capfd) == 1
