"""Results as they come, signals, limits and broken streams."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import psutil
import pytest

from shapecheck.mlir.tool import find_tool
from tests.support import ROOT, require, write_script

COMMAND = [sys.executable, "-m", "shapecheck"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT)}
FOLDED = """func.func @folded(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = arith.addi %x, %zero : i32
  return %r : i32
}
"""
SLOW = FOLDED.replace("@folded", "@slow")


def tool_that(folder, mishap, when="*--canonicalize*@slow*"):
    """mlir-opt, but for the arguments and the input that match `when`."""
    body = f'text=$(cat); case "$* $text" in {when}) {mishap};; esac\n'
    return write_script(folder / "my-opt", body + f'printf "%s\\n" "$text" | {require("mlir-opt-22")} "$@"')


def start(folder, *options, when="*--canonicalize*@slow*"):
    """Runs `opt` until the tool hangs, and gives the process and the tool's."""
    (folder / "a.mlir").write_text(f"{FOLDED}// -----\n{SLOW}")
    tool = tool_that(folder, f"echo $$ >{folder}/new; mv {folder}/new {folder}/pid; exec sleep 600", when)
    command = [*COMMAND, "opt", "a.mlir", "--tool", tool, "-j1", *options, "--", "--canonicalize"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, text=True, **pipes)
    while not (folder / "pid").exists():
        assert process.poll() is None
        time.sleep(0.02)
    return process, psutil.Process(process.pid).children(recursive=True)


def are_gone(processes):
    return all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(processes, 2)[1])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_gives_the_report_so_far_and_leaves_no_process(tmp_path, stop):
    process, children = start(tmp_path, "--format=json")
    process.send_signal(stop)
    report = json.loads(process.communicate()[0])
    assert (process.returncode, report["incomplete"]) == (128 + stop, True)
    assert [(each["name"], each["verdict"]) for each in report["results"]] == [("folded", "proved")]
    assert are_gone(children)


def test_a_signal_during_the_first_probe_leaves_no_process(tmp_path):
    process, children = start(tmp_path, "--format=junit", when="--version*")
    process.terminate()
    assert "incomplete" in ElementTree.fromstring(process.communicate()[0]).find(".//error").get("message")
    assert are_gone(children)


@pytest.mark.parametrize("options", [[], ["--each-pass"]])
def test_text_appears_before_the_run_ends(tmp_path, options):
    process, _ = start(tmp_path, *options)
    assert "proved" in process.stdout.readline() + process.stdout.readline()
    process.terminate()
    assert process.stdout.read().endswith("1 proved: incomplete (stopped by SIGTERM)\n")
    process.communicate()


@pytest.fixture
def opt(shapecheck):
    def run(text, *options, tool="mlir-opt-22"):
        Path("a.mlir").write_text(text)
        return shapecheck("opt", "a.mlir", "--tool", require(tool), "-j1", "--format=json", *options)

    return run


def test_a_pipe_gets_lines_of_progress(opt, monkeypatch):
    monkeypatch.setattr("shapecheck.cli.meter.SECONDS_BETWEEN_LINES", 0)
    assert "shapecheck: validating: 1 done in " in opt(FOLDED, "--", "--canonicalize").errors


@pytest.mark.parametrize(
    ("mishap", "limit", "words"),
    [
        ("exec yes", "MAX_OUTPUT", "printed more than 32 MiB"),
        ("exec yes >&2", "MAX_OUTPUT", "printed more than 32 MiB"),
        (
            f"{sys.executable} -c 'import time; x = b\"x\" * 2**26; time.sleep(600)'",
            "MAX_MEMORY",
            "MiB of memory",
        ),
    ],
)
def test_a_tool_is_stopped_at_its_limits(tmp_path, monkeypatch, mishap, limit, words):
    monkeypatch.setattr(f"shapecheck.mlir.process.{limit}", 32 << 20)
    run = find_tool(write_script(tmp_path / "my-opt", mishap), 60).run("")
    assert run.status == "stopped" and words in run.reason


def test_a_tool_that_was_stopped_leaves_its_input_undecided(opt, tmp_path, monkeypatch):
    monkeypatch.setattr("shapecheck.mlir.process.MAX_OUTPUT", 1 << 20)
    run = opt(f"{SLOW}// -----\n{FOLDED}", "--", "--canonicalize", tool=tool_that(tmp_path, "exec yes"))
    assert run.verdicts == {"a.mlir:1": "unknown", "folded": "proved"}


def test_a_tool_that_hangs_on_its_version_is_bad_usage(opt, tmp_path, monkeypatch):
    monkeypatch.setattr("shapecheck.mlir.tool._QUESTION_SECONDS", (0.1, 0.1))
    run = opt(FOLDED, "--", "--cse", tool=write_script(tmp_path / "my-opt", "sleep 600"))
    assert (run.status, run.output) == (2, "")
    assert "asked for --version" in run.errors


def test_the_wrapper_of_iree_opt_is_passed_by():
    tool = find_tool(require("iree-opt"), 60)
    assert tool.name == "iree-opt" and not Path(tool.path).read_bytes().startswith(b"#!")


def test_the_timeout_covers_reading(shapecheck, monkeypatch):
    monkeypatch.setattr("shapecheck.batch.validate.with_margin", lambda seconds: seconds)
    os.mkfifo("never.mlir")
    run = shapecheck("validate", "never.mlir", "never.mlir", "--timeout=0.2", "--format=json")
    (result,) = run.results.values()
    assert (run.status, "while reading" in result["detail"], result["seconds"] >= 0.2) == (3, True, True)


@pytest.mark.parametrize(
    ("redirection", "status", "message"),
    [
        (">/dev/full", 2, "cannot write the output: No space"),
        (">&-", 2, "cannot write the output"),
        ("2>&-", 0, ""),
        ("missing.mlir 2>/dev/full", 2, ""),
    ],
)
def test_a_full_or_closed_stream_is_no_internal_error(tmp_path, redirection, status, message):
    if "/dev/full" in redirection and not os.path.exists("/dev/full"):
        pytest.skip("there is no /dev/full")
    (tmp_path / "a.mlir").write_text(FOLDED)
    second = "" if "missing" in redirection else "a.mlir"
    script = f'"$@" validate a.mlir {second} {redirection}'
    run = subprocess.run(
        ["sh", "-c", script, "sh", *COMMAND], cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True
    )
    assert (run.returncode, message in run.stderr, "internal" in run.stderr) == (status, True, False)


def test_lit_splits_as_the_compiler_does_and_junit_names_stay_unique(opt):
    text = f"// RUN: mlir-opt %s -split-input-file -canonicalize\n{FOLDED[:-1]} // ----- // next\n{FOLDED}"
    cases = ElementTree.fromstring(opt(text, "--lit", "--format=junit").output).iter("testcase")
    assert [(each.get("name"), each.get("line")) for each in cases] == [("folded", "2"), ("folded#2", "7")]


def test_lit_reports_an_unknown_flag_once(opt):
    text = "// RUN: mlir-opt %s -split-input-file -no-such-flag\n" + "// -----\n".join([FOLDED] * 3)
    (result,) = json.loads(opt(text, "--lit").output)["results"]
    assert result["verdict"] == "unknown" and "-no-such-flag" in result["detail"]


def test_lit_skips_a_test_that_is_expected_to_fail(opt):
    run = opt(f"// RUN: mlir-opt %s -test-pass-crash\n// XFAIL: *\n{FOLDED}", "--lit")
    assert (run.status, json.loads(run.output)["skipped"]) == (0, ["a.mlir: the test is marked XFAIL: *"])


@pytest.mark.parametrize("options", [[], ["--each-pass"]])
def test_what_a_transform_script_prints_is_not_taken_for_the_result(opt, options):
    script = """module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
        transform.print %root {name = "so far"} : !transform.any_op
        transform.yield
      }
    }"""
    assert opt(FOLDED + script, *options, "--", "--transform-interpreter", "--canonicalize").verdicts == {
        "folded": "proved"
    }
