"""Runs the regression cases. tests/cases/README.md gives their format."""

import json
import re
import shlex
from pathlib import Path

import pytest

from tests.support import ROOT


def labels(case, key):
    return re.findall(rf"^// {key}: (.*)$", case, re.MULTILINE)


def all_cases():
    for path in sorted((ROOT / "tests" / "cases").rglob("*.mlir")):
        for case in path.read_text().split("// -----\n"):
            (name,) = labels(case, "case")
            yield pytest.param(case, id=f"{path.stem}/{name}")


@pytest.mark.parametrize("case", list(all_cases()))
def test_case(shapecheck, case):
    before, _, after = case.partition("// after\n")
    Path("before.mlir").write_text(before)
    Path("after.mlir").write_text(after or before)
    flags = shlex.split(" ".join(labels(case, "flags")))

    def check(expected, *files):
        run = shapecheck("validate", *files, "--format", "json", *flags)
        assert run.output, run.errors
        (result,) = [each for name, each in run.results.items() if name == "f" or len(run.results) == 1]
        verdict, *kind = expected.split()
        report = json.dumps(result, ensure_ascii=False)
        assert result["verdict"] == verdict and kind in ([], [result["kind"]]), report
        return report

    (expected,) = labels(case, "expect")
    report = check(expected, "before.mlir", "after.mlir")
    for text in labels(case, "says"):
        assert text in report
    for text in labels(case, "never says"):
        assert text not in report
    for expected in labels(case, "reversed"):
        check(expected, "after.mlir", "before.mlir")
