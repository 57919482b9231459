"""Every row of docs/llvm-22.md, against the real compiler and the table."""

import json
import re
from pathlib import Path

import pytest

from shapecheck.rules.loading import load_rules
from tests.support import ROOT, require

REPRODUCERS = ROOT / "examples" / "llvm-22"
ROWS = re.findall(
    r"llvm-22/(\S+\.mlir)\) \| (\S+) \| .* \| `(\S+)` \|", (ROOT / "docs" / "llvm-22.md").read_text()
)


def test_each_reproducer_shows_the_fault_that_the_page_gives(shapecheck):
    finished = shapecheck("opt", "--lit", REPRODUCERS, "--tool", require("mlir-opt-22"), "--format", "json")
    found = {Path(each["file"]).name: each["kind"] for each in json.loads(finished.output)["results"]}
    assert found == {file: kind for file, kind, _ in ROWS}


def test_each_refuted_model_of_llvm_22_is_listed_with_a_repair_that_the_gate_proves():
    expected = {rule.name: rule.expected for rule in load_rules()}
    faulty = {name for name in expected if expected.get(f"{name}/llvm-22") == "refuted"}
    assert {repair for _, _, repair in ROWS} == faulty
    assert {expected[name] for name in faulty} == {"proved"}


@pytest.mark.parametrize(
    ("name", "program"),
    [("llvm-22-vectors", "mlir-opt-22"), ("llvm-22-hunted", "mlir-opt-22"), ("iree-3.14", "iree-opt")],
)
def test_each_reproducer_without_a_rule_shows_the_fault_that_the_page_gives(shapecheck, name, program):
    rows = re.findall(rf"{name}/(\S+\.mlir)\) \| (\S+) \|", (ROOT / "docs" / "llvm-22.md").read_text())
    folder, tool = ROOT / "examples" / name, require(program)
    finished = shapecheck("opt", "--lit", folder, "--tool", tool, "--format", "json")
    found = {Path(each["file"]).name: each["kind"] for each in json.loads(finished.output)["results"]}
    assert found == dict(rows)
