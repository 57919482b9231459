import contextlib
import json
import os
import pty
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import shapecheck as api
from shapecheck.testing import rule_tests
from tests.support import ROOT

COMMAND = [sys.executable, "-m", "shapecheck"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT), "TERM": "xterm"}

RULES = """\
from shapecheck import build, rule


@rule("fold", upstream="FoldPad", max_rank=1)
def fold(m):
    pad = m.pad()
    if m.variant != "unguarded":
        m.require("nothing is padded", pad.is_padded.none())
    m.require("it fires", m.variant != "never")
    m.replace(pad, build.cast(pad.source, pad.shape))

"""
KNOWN_BUG = 'fold.variant("unguarded")\n'
NEW_BUG = 'fold.variant("unguarded", expected="proved")\n'
STUCK = """
@rule("stuck")
def stuck(m):
    import os, time

    print(os.getpid(), flush=True)
    time.sleep(600)
"""


@pytest.fixture
def prove(shapecheck):
    def run(more, *flags):
        Path("rules.py").write_text(RULES + more)
        return shapecheck("prove", "rules.py", *flags)

    return run


def test_json_is_all_that_standard_output_holds(prove):
    run = prove(KNOWN_BUG + 'print("noise")', "--format", "json")
    assert (run.status, json.loads(run.output)["schema"], run.errors) == (0, 1, "noise\n")
    fields = ("verdict", "expected", "ranks", "assumptions")
    assert {name: [result[field] for field in fields] for name, result in run.results.items()} == {
        "fold": ["proved", "proved", "any", []],
        "fold/unguarded": ["refuted", "refuted", None, []],
    }
    assert "tensor.pad" in run.results["fold/unguarded"]["counterexample"]["before"]


@pytest.mark.parametrize(
    ("variant", "verdict", "why"),
    [
        (NEW_BUG, "refuted", "expected proved"),
        ('fold.variant("sound")', "proved", "expected refuted"),
        ('fold.variant("unguarded", kind="value")', "refuted", "expected refuted: value"),
        ('fold.variant("never", expected="proved")', "vacuous", "expected proved"),
    ],
)
def test_a_verdict_against_expectation_fails_the_gate(prove, variant, verdict, why):
    run = prove(variant, "--rule", "fold/*", "--format=json")
    (result,) = run.results.values()
    assert (run.status, result["verdict"], result["objection"]) == (1, verdict, why)


def test_a_counterexample_is_shown_if_it_is_news_or_asked_for(prove):
    assert "before:" not in prove(KNOWN_BUG).output
    for run in (prove(NEW_BUG), prove(KNOWN_BUG, "-v"), prove(KNOWN_BUG, "--rule", "fold/unguarded")):
        assert "before:" in run.output and "after:" in run.output
        assert "\x1b" not in run.output + run.errors


def test_a_mistake_in_one_rule_leaves_the_others_their_verdicts(prove):
    broken = '@rule("{0}")\ndef {0}(m):\n    m.pad().{0}\n'
    run = prove(broken.format("one") + broken.format("two") + KNOWN_BUG, "--format=json")
    assert run.status == 2
    assert run.verdicts == {"fold": "proved", "one": "unknown", "two": "unknown", "fold/unguarded": "refuted"}
    assert "rules.py:14: error" in run.errors and "rules.py:17: error" in run.errors
    with pytest.raises(api.InputError, match=r"rules\.py:14"):
        api.prove("rules.py")


def test_a_proof_lists_its_guards_if_asked(prove):
    assert "nothing is padded" not in prove("").output
    assert "requires that nothing is padded" in prove("", "--guards").output
    listed = prove("", "--guards", "--format=json").results["fold"]["assumed_guards"]
    assert listed == ["nothing is padded", "it fires"]


def test_an_invalid_type_does_not_hide_the_other_faults(prove):
    wrong = """
@rule("wrong", expected="refuted", kind="invalid-ir", max_rank=1)
def wrong(m):
    pad = m.pad()
    m.replace(pad, build.pad(pad.source, pad.high, pad.low, pad.value))
"""
    assert "also refuted" not in prove(wrong, "--rule=wrong").output
    run = prove(wrong, "--rule=wrong", "--each-check", "--emit=out")
    assert (run.status, "== wrong: also refuted (value)" in run.output) == (0, True)
    assert [
        each.kind for each in api.validate(*(f"out/wrong/value-{x}.mlir" for x in ("before", "after")))
    ] == ["value"]
    result = prove(wrong, "--rule=wrong", "--each-check", "--format=json").results["wrong"]
    assert [each["kind"] for each in result["other_counterexamples"]] == ["value"]


def test_the_list_says_what_upstream_gets(shapecheck):
    repair, plain = shapecheck("list", "--rule=unpack-of-pack", "--rule=whole-slice").output.splitlines()
    assert repair.endswith("(LinalgOps.cpp, LLVM 22.1.8) repaired; upstream's own version is refuted (shape)")
    assert plain.endswith("as upstream has it")
    entry = shapecheck("list", "--rule=unpack-of-pack", "--format=json").results["unpack-of-pack"]
    assert entry["upstream_version"]["name"] == "unpack-of-pack/llvm-22"


def test_junit(prove):
    run = prove(NEW_BUG, "--format=junit")
    cases = ElementTree.fromstring(run.output).findall("testsuite/testcase")
    assert [(case.get("name"), case[0].tag) for case in cases] == [
        ("fold", "system-out"),
        ("fold/unguarded", "failure"),
    ]
    assert (run.status, "tensor.pad" in cases[1][0].text) == (1, True)


def test_a_bounded_proof_fails_only_where_any_rank_is_required(prove):
    reshape = """
@rule("bounded", max_rank=2)
def bounded(m):
    collapse = m.collapse_shape()
    m.replace(collapse, build.collapse_shape(collapse.source, list(collapse.groups)))
"""
    assert prove(reshape, "--rule=bounded").status == 0
    run = prove(reshape, "--require-any-rank", "--format=json")
    assert run.status == 1
    assert [(each["ranks"], each["outcome"]) for each in run.results.values()] == [
        ("any", "passed"),
        (2, "failed"),
    ]


def test_max_rank_overrides_the_rules_own(prove):
    assert prove("", "--no-any-rank", "--max-rank=2", "--format=json").results["fold"]["ranks"] == 2


def test_the_report_is_the_same_for_any_number_of_jobs(prove):
    assert prove(NEW_BUG, "-j1").output == prove(NEW_BUG, "-j2").output


def test_shards_cover_the_table_once(prove):
    runs = [prove(KNOWN_BUG, f"--shard={part}/3", "--format=json") for part in (1, 2, 3)]
    assert [(run.status, list(run.results)) for run in runs] == [
        (0, ["fold"]),
        (0, ["fold/unguarded"]),
        (0, []),
    ]


def test_running_out_of_time_is_unknown_even_outside_the_solver(prove):
    run = prove(STUCK, "--timeout=1e-6", "--format=json")
    assert (run.status, run.verdicts) == (3, {"fold": "unknown", "stuck": "unknown"})


@pytest.mark.parametrize(
    ("more", "line", "message"),
    [
        ("import absent_module", 12, "absent_module"),
        ("def broken(:", 12, "SyntaxError"),
        ("raise SystemExit(0)", 12, "SystemExit"),
        ('rule("fold")(print)', 12, "already declared at rules.py:4"),
        ('@rule("r")\ndef r(m):\n    m.require("g", (m.pad().source.sizes == 1).all())', 14, "run"),
        ('@rule("r")\ndef r(m):\n    if m.pad().is_padded.any(): pass', 14, "if"),
    ],
)
def test_a_mistake_in_a_rule_file_is_shown_at_its_line(prove, more, line, message):
    run = prove(more)
    assert (run.status, bool(run.output)) == (2, more.startswith("@rule"))
    first = run.errors.splitlines()[0]
    assert first.startswith(f"rules.py:{line}:") and message in first
    assert "Traceback" not in run.errors


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--rule=fold", "--rule=flod"], "no rule matches 'flod'"),
        (["absent.py"], "no such file"),
        (["unpack-of-pack"], "to name a rule, use --rule"),
        (["before.mlir"], "to check MLIR, use validate or opt"),
        (["--shard=3/2"], "does not exist"),
        (["--max-rank=-1"], "at least 0"),
    ],
)
def test_bad_usage(prove, flags, message):
    run = prove("", *flags)
    assert (run.status, run.output) == (2, "")
    assert message in run.errors


def test_with_no_command_the_commands_are_listed(shapecheck):
    run = shapecheck()
    assert (run.status, run.output) == (2, "")
    assert "validate" in run.errors


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rules.py"], "the rule's name comes first"),
        (["rules.py", "fold"], "the rule's name comes first"),
        (["my-rule"], "no rule matches 'my-rule' in the built-in table"),
        (["my-rule", "rules.py"], "no rule matches 'my-rule'\n"),
    ],
)
def test_explain_says_where_the_rule_and_its_file_go(shapecheck, tmp_path, arguments, message):
    (tmp_path / "rules.py").write_text(RULES)
    run = shapecheck("explain", *arguments)
    assert (run.status, run.output) == (2, "")
    assert message in run.errors


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_workers(tmp_path, stop):
    (tmp_path / "rules.py").write_text(RULES + STUCK)
    command = [*COMMAND, "prove", tmp_path, "--rule=stuck"]
    with subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.PIPE, text=True) as process:
        worker = int(process.stderr.readline())
        process.send_signal(stop)
        errors = process.stderr.read()
    assert (process.returncode, "Traceback" in errors) == (128 + stop, False)
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_a_terminal_gets_a_progress_bar_apart_from_the_report(tmp_path):
    (tmp_path / "rules.py").write_text(RULES + KNOWN_BUG)
    screen, terminal = pty.openpty()
    command = [*COMMAND, "prove", tmp_path, "--format=json"]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        with open(screen, "rb", buffering=0) as stream, contextlib.suppress(OSError):
            while more := stream.read(4096):
                shown += more
        assert len(json.load(process.stdout)["results"]) == 2
    assert b"proving" in shown and b"0/2" in shown


def test_list(shapecheck):
    Path("rules.py").write_text(RULES + KNOWN_BUG)
    assert shapecheck("list", "rules.py").output.splitlines() == [
        "fold            proved   FoldPad",
        "fold/unguarded  refuted  FoldPad",
    ]
    entry = shapecheck("list", "--format=json").results["unpack-of-pack/llvm-22"]
    assert (entry["expected"], entry["upstream"]) == ("refuted", "UnPackOp::canonicalize")


@pytest.mark.parametrize("arguments", [["--help"], ["prove", "--help"], ["list"]])
def test_help_and_list_load_no_heavy_library(arguments):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    run = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert "shapecheck.cli.main" in imported
    assert not imported & {"sympy", "ctypes", "numpy", "rich"}


def test_the_python_api(tmp_path):
    (tmp_path / "rules.py").write_text(RULES + NEW_BUG)
    assert api.rule_names(tmp_path) == ["fold", "fold/unguarded"]
    results = api.prove(tmp_path)
    assert [(result.verdict, api.outcome(result)) for result in results] == [
        ("proved", "passed"),
        ("refuted", "failed"),
    ]
    assert api.exit_status(results) == 1
    assert results[1].counterexample.summary in api.render(results)
    with pytest.raises(api.InputError, match="no rule matches"):
        api.prove(tmp_path, rules="absent")
    pairs = api.validate(ROOT / "examples" / "before.mlir", ROOT / "examples" / "after.mlir")
    assert [result.verdict for result in pairs] == ["proved", "refuted"]


PADDED_DOT = """\
from shapecheck import build, rule


@rule("padded-dot")
def padded_dot(m):
    dot = m.matmul(m.tensor("x"), kind="dot")
    lhs, rhs = (build.pad(each, 0, 2, build.zero("f32")) for each in dot.inputs)
    m.replace(dot, build.matmul(lhs, rhs, dot.init, "dot"))
"""


def test_the_python_api_can_withhold_the_liberties_of_floats(tmp_path):
    (tmp_path / "rules.py").write_text(PADDED_DOT)
    verdicts = [api.prove(tmp_path, exact_floats=exact)[0].verdict for exact in (False, True)]
    assert verdicts == ["proved", "refuted"]
    test = rule_tests(tmp_path, exact_floats=True)
    with pytest.raises(pytest.fail.Exception, match="refuted"):
        test(*test.pytestmark[0].args[1])


def test_the_documented_pytest_file(tmp_path):
    example = (ROOT / "docs" / "python-api.md").read_text().split("## Under pytest")[1].split("```")[1]
    (tmp_path / "test_table.py").write_text(example.removeprefix("python"))
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "pads.py").write_text(RULES + NEW_BUG)
    command = [sys.executable, "-m", "pytest", "-q"]
    output = subprocess.run(command, cwd=tmp_path, env=ENVIRONMENT, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed" in output
    assert "test_rules[fold/unguarded]" in output and "tensor.pad" in output


MARKING = """
MARKS = []


@rule("mark")
def mark(m):
    MARKS.append(m.variant)
    fold.function(m)
    assert set(MARKS) == {m.variant}


mark.variant("again", expected="proved")
"""


@pytest.mark.parametrize("way", ["alone", "beside-the-table", "by-way-of-the-table"])
def test_a_users_rule_does_not_see_what_another_left_behind(shapecheck, way):
    table, own = ROOT / "specs", Path("rules.py")
    own.write_text(RULES + MARKING)
    paths = {
        "alone": [own],
        "beside-the-table": [own, table / "transposes.py"],
        "by-way-of-the-table": [table / os.path.relpath(own, table)],
    }
    run = shapecheck("prove", *map(str, paths[way]), "--jobs=1")
    assert "proved: all as expected" in run.output


def test_the_built_in_rules_share_a_worker_and_get_the_same_results(shapecheck):
    def results(*paths):
        output = shapecheck("prove", *paths, "--rule=[cs]*-of-slice*", "--jobs=1", "--format=json").output
        return [{**each, "seconds": 0, "location": 0} for each in json.loads(output)["results"]]

    shared = results()
    assert {each["verdict"] for each in shared} == {"proved", "refuted"}
    assert shared == results(str(shutil.copytree(ROOT / "specs", "own")))
