import json
from pathlib import Path

import pytest

from shapecheck.report.baseline import Baseline
from shapecheck.report.outcome import outcome, with_objection
from shapecheck.results import Result

BODIES = {
    "right": "%r = arith.addi %x, %y : i32",
    "wrong": "%r = arith.subi %x, %y : i32",
    "trapping": "%r = arith.divsi %x, %y : i32",
    "foreign": '%r = "toy.add"(%x, %y) : (i32, i32) -> i32',
}


def program(**bodies):
    return "".join(
        f"func.func @{name}(%x: i32, %y: i32) -> i32 {{\n  {BODIES[body]}\n  return %r : i32\n}}\n"
        for name, body in bodies.items()
    )


@pytest.fixture
def validate(shapecheck):
    def run(*flags, **bodies):
        Path("before.mlir").write_text(program(**dict.fromkeys(bodies, "right")))
        Path("after.mlir").write_text(program(**bodies))
        return shapecheck("validate", "before.mlir", "after.mlir", *flags)

    return run


KNOWN = {"a": "right", "b": "wrong", "c": "foreign"}


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({}, 0),
        ({"b": "right", "c": "right"}, 0),
        ({"a": "foreign"}, 1),
        ({"a": "wrong"}, 1),
        ({"b": "trapping"}, 1),
        ({"b": "foreign"}, 1),
        ({"c": "wrong"}, 1),
        ({"new": "right"}, 0),
        ({"new": "foreign"}, 3),
        ({"new": "wrong"}, 1),
    ],
)
def test_known_trouble_passes_and_anything_worse_fails(validate, changes, status):
    assert validate("--write-baseline", "known.json", **KNOWN).status == 0
    assert validate("--baseline", "known.json", **KNOWN | changes).status == status


def test_the_report_says_what_is_known_and_what_got_worse(validate):
    validate("--write-baseline", "known.json", **KNOWN)
    results = validate("--baseline", "known.json", "--format", "json", **KNOWN | {"a": "foreign"}).results
    assert results["a"]["objection"] == "worse than the baseline, where it is right"
    assert (results["b"]["verdict"], results["b"]["known"], results["b"]["outcome"]) == (
        "refuted",
        True,
        "passed",
    )


def test_a_part_may_be_run_but_not_nothing(validate):
    validate("--write-baseline", "known.json", **KNOWN)
    assert validate("--baseline", "known.json", b="wrong").status == 0
    assert validate("--baseline", "known.json", other="right").status == 1


@pytest.mark.parametrize("text", ["notes", "[]", '{"shapecheck_baseline": 1}', '{"shapecheck_baseline": 2}'])
@pytest.mark.parametrize("flag", ["--baseline", "--write-baseline"])
def test_a_file_that_is_no_baseline_is_refused_and_kept(validate, flag, text):
    Path("mine.json").write_text(text)
    run = validate(flag, "mine.json", a="right")
    assert (run.status, run.output, Path("mine.json").read_text()) == (2, "", text)
    assert run.errors.startswith("mine.json")


def test_version_1_is_read(validate):
    entry = {"name": "b", "troubles": ["refuted (value)"], "ranks": None}
    Path("known.json").write_text(json.dumps({"shapecheck_baseline": 1, "results": [entry]}), "utf-8-sig")
    assert validate("--baseline", "known.json", b="wrong").status == 0


def against(old, new):
    written = Baseline(None)
    written.judged(old, is_step=False)
    return outcome(Baseline(written.entries).judged(new, is_step=False))


def test_a_proof_for_fewer_ranks_is_worse():
    any_rank, rank_3 = (Result(name="r", verdict="proved", ranks=ranks) for ranks in ("any", 3))
    assert (against(any_rank, rank_3), against(rank_3, any_rank)) == ("failed", "passed")


def test_only_the_drift_that_is_recorded_passes():
    def drifted(*kinds):
        drift = [{"kind": kind, "guard": None} for kind in kinds]
        return with_objection(
            Result(name="r", verdict="no-fault-found", extra={"drift": drift}), "it drifted"
        )

    assert against(drifted("did-not-fire"), drifted("did-not-fire")) == "passed"
    assert against(drifted("did-not-fire"), drifted("did-not-fire", "built-otherwise")) == "failed"


def test_a_file_that_is_now_skipped_fails():
    written = Baseline(None)
    results = [Result(name="f", verdict="proved", extra={"file": file}) for file in ("a.mlir", "b.mlir")]
    for result in results:
        written.judged(result, is_step=False)
    baseline = Baseline(written.entries)
    baseline.judged(results[0], is_step=False)
    assert not baseline.lost([])
    assert [outcome(each) for each in baseline.lost(["b.mlir:1: the test expects an error"])] == ["failed"]
