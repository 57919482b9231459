import json
import os
import subprocess
import sys

import pytest

import shapecheck.plugin
from tests.pages import code_blocks
from tests.support import ROOT, require

BLOCKS = code_blocks("docs/plugins.md")
TOY = dict(BLOCKS)["python"]
BEFORE, AFTER = (text for language, text in BLOCKS if language == "mlir")


@pytest.fixture
def run(tmp_path):
    """In a process of its own, since an op stays registered."""

    def command(*arguments, plugin=TOY, before=BEFORE, after=AFTER):
        for name, text in (("toy.py", plugin), ("before.mlir", before), ("after.mlir", after)):
            (tmp_path / name).write_text(text)
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), str(tmp_path)])}
        line = [sys.executable, "-m", "shapecheck", *arguments]
        return subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, text=True)

    return command


VALIDATE = ("validate", "before.mlir", "after.mlir")
WITH_TOY = (*VALIDATE, "--plugin", "toy.py")


def results(ran):
    return json.loads(ran.stdout)["results"]


def test_the_page_adds_an_op_and_decides_its_rewrites(run):
    command, shown = dict(BLOCKS)["console"].split("\n", 1)
    ran = run(*command.split()[2:])
    assert len(TOY.splitlines()) < 40
    assert ran.returncode == 1
    assert all(part.strip("\n") in ran.stdout for part in shown.split("...")), ran.stdout
    assert "%a = toy.reverse %x along 0 : tensor<?x?xf32>" in ran.stdout


def test_the_page_names_all_that_is_public():
    page = (ROOT / "docs" / "plugins.md").read_text()
    assert not [name for name in shapecheck.plugin.__all__ if name not in page]


def test_an_installed_plugin_is_found_by_its_entry_point(run, tmp_path):
    assert {each["verdict"] for each in results(run(*VALIDATE, "--format", "json"))} == {"unsupported"}
    metadata = tmp_path / "toy-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: toy\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[shapecheck.plugins]\ntoy = toy\n")
    found = results(run(*VALIDATE, "--format", "json"))
    assert [each["verdict"] for each in found] == ["proved", "refuted"]
    assert found[0]["assumptions"] == ["toy.reverse means what the plug-in toy.py says"]


@pytest.mark.parametrize(("llvm", "verdict"), [("20", "unsupported"), ("21", "proved")])
def test_an_attribute_counts_from_its_release_on(run, llvm, verdict):
    field = "    axis: int = attribute(INTEGER)\n"
    plugin = TOY.replace(field, f"{field}    hint: int = attribute(INTEGER, since=21, default=0)\n")
    before = BEFORE.replace("along 1", "along 1 {hint = 1}")
    first, _ = results(run(*WITH_TOY, "--format", "json", "--llvm", llvm, plugin=plugin, before=before))
    assert first["verdict"] == verdict


def test_generic_form_is_read_and_a_rejected_op_is_invalid(run):
    generic = '%a = "toy.reverse"(%x) <{axis = 2 : i64}> : (tensor<?x?xf32>) -> tensor<?x?xf32>'
    after = BEFORE.replace("%a = toy.reverse %x along 1 : tensor<?x?xf32>", generic)
    first, second = results(run(*WITH_TOY, "--format", "json", after=after))
    assert (first["kind"], second["verdict"]) == ("invalid-ir", "proved")
    assert "its axis must be one of its source" in first["counterexample"]["summary"]


def test_the_op_runs_as_c(run):
    require("gcc")
    ran = run("kernel", "before.mlir", "after.mlir", "--plugin", "toy.py", "--format", "json")
    assert [each["verdict"] for each in results(ran)] == ["agrees", "differs"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "def expand",
            "def explode",
            "toy.py:4: error: toy.reverse must be a subclass of Op that has a method",
        ),
        ('"toy.reverse"', '"tensor.pack"', "toy.py:4: error: tensor.pack is built in"),
        ("along $axis", "along $axle", "toy.py:4: error: toy.reverse has no field axle"),
        (" : type($source)", "", "toy.py:4: error: toy.reverse gives source no type"),
        (" = attribute(INTEGER)", "", "toy.py:4: error: toy.reverse does not say what its field axis is"),
        ("self.source.type", "self.sauce.type", "toy.py:10: error: AttributeError"),
        (
            "%source, %c",
            "%sauce, %c",
            "toy.py:9: error: the expansion of toy.reverse cannot be read: %sauce is not",
        ),
        ("return %reversed", "%r = toy.reverse %source along 0 : {type}\nreturn %r", "has no end"),
        ("class Reverse(Op):", "class Reverse(Op)", "toy.py:5:18: error: SyntaxError"),
        ("class Reverse(Op):", "class Reverse(Op)", "\n  class Reverse(Op)\n"),
    ],
)
def test_a_faulty_plugin_gets_one_message(run, old, new, message):
    ran = run(*WITH_TOY, plugin=TOY.replace(old, new))
    assert ran.returncode == 2 and message in ran.stderr and "Traceback" not in ran.stderr, ran.stderr


def test_two_operands_of_one_name_are_not_taken_for_one(run):
    plugin = TOY.replace("same_as\n", "same_as, variadic\n", 1).replace(
        '" $source along $axis attr-dict : type($source)"', "None"
    )
    fields = "    x0: Value = operand(TENSOR)\n    x: tuple = variadic(TENSOR)\n    axis: int"
    types = ", ".join(["tensor<?x?xf32>"] * 3)
    generic = f'"toy.reverse"(%x, %x, %x) <{{axis = 1 : i64}}> : ({types}) -> tensor<?x?xf32>'
    before = AFTER.replace("  return", f"  %a = {generic}\n  return")
    ran = run(*WITH_TOY, plugin=plugin.replace("    axis: int", fields), before=before)
    assert ran.returncode == 2 and "two operands named %x0" in ran.stderr, ran.stderr


def test_a_missing_plugin_gets_one_message(run):
    assert run(*VALIDATE, "--plugin", "absent.py").stderr.startswith("absent.py: error: cannot read it")
