import json
import subprocess
import sys
from pathlib import Path

import pytest

from shapecheck.batch import cache
from tests.cli.test_plugins import AFTER, BEFORE, TOY
from tests.support import ROOT

RULES = """
from shapecheck import build, rule
import _guards

STRICT = True


@rule("fold", max_rank=1)
def fold(m):
    pad = m.pad()
    m.require("nothing is padded", _guards.is_bare(pad) if STRICT else True)
    m.replace(pad, build.cast(pad.source, pad.shape))


@rule("refill", max_rank=1)
def refill(m):
    inner = m.fill()
    outer = m.fill(init=inner)
    m.replace(outer, build.fill(inner.value if m.variant else outer.value, inner.init))


refill.variant("stale")
"""
GUARDS = "def is_bare(pad):\n    return pad.is_padded.none()\n"


def checked(run):
    """The verdicts that were not remembered."""
    return {name: each["verdict"] for name, each in run.results.items() if not each.get("cached")}


@pytest.fixture
def prove(shapecheck, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def run(*flags, rules=RULES, guards=GUARDS):
        Path("rules.py").write_text(rules)
        Path("_guards.py").write_text(guards)
        return shapecheck("prove", "rules.py", "--cache", "cache", "--format", "json", *flags)

    return run


def test_a_second_run_gives_the_same_report_and_checks_nothing(prove):
    first, second = prove(), prove()
    assert len(checked(first)) == 3 and not checked(second)
    for name, result in second.results.items():
        assert result == first.results[name] | {"seconds": 0, "cached": True}


def test_only_what_an_edit_can_reach_is_checked_again(prove):
    prove()
    moved = prove(rules="# A comment.\n" + RULES)
    assert not checked(moved) and moved.results["fold"]["location"]["line"] == 9
    assert checked(prove(rules=RULES.replace("if STRICT", "if not STRICT"))) == {"fold": "refuted"}
    assert checked(prove(rules=RULES.replace("STRICT = True", "STRICT = False")))["fold"] == "refuted"
    assert checked(prove(guards=GUARDS.replace("pad.is_padded.none()", "True")))["fold"] == "refuted"
    assert len(checked(prove("--llvm", "19"))) == 3


def test_a_rule_that_calls_another_rests_on_it(prove):
    rules = RULES + '\n@rule("again", max_rank=1)\ndef again(m):\n    fold.function(m)\n'
    prove(rules=rules)
    assert checked(prove(rules=rules.replace("if STRICT", "if not STRICT"))) == {
        "fold": "refuted",
        "again": "refuted",
    }


def test_a_rule_that_imports_as_it_runs_is_not_remembered(prove):
    rules = RULES.replace("    pad = m.pad()", "    import os\n    pad = m.pad()")
    prove(rules=rules)
    assert checked(prove(rules=rules)) == {"fold": "proved"}


@pytest.mark.parametrize("lookup", ['globals()["fold"]', 'eval("fold")'])
def test_a_rule_that_finds_another_by_its_name_follows_an_edit(prove, lookup):
    rules = RULES + f'\n@rule("again", max_rank=1)\ndef again(m):\n    {lookup}.function(m)\n'
    assert prove(rules=rules).verdicts["again"] == "proved"
    assert prove(rules=rules.replace("if STRICT", "if not STRICT")).verdicts["again"] == "refuted"


@pytest.mark.parametrize(
    "load",
    [
        'import importlib\n_guards = importlib.import_module("_guards")',
        'from importlib import import_module as load\n_guards = load("_guards")',
        '_guards = __import__("_guards")',
    ],
)
def test_a_rule_that_loads_a_file_by_its_name_follows_an_edit(prove, load):
    rules = RULES.replace("import _guards", load)
    assert prove(rules=rules).verdicts["fold"] == "proved"
    unguarded = GUARDS.replace("pad.is_padded.none()", "True")
    assert prove(rules=rules, guards=unguarded).verdicts["fold"] == "refuted"


SWITCHED = RULES.replace("STRICT = True", "STRICT = [1]\ndef loosen():\n    STRICT.clear()\n    return 'x'")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('variant("stale")', 'variant("stale", loosen())'),
        ('variant("stale")', 'variant("stale", (STRICT := ""))'),
        ('@rule("refill",', '@rule("refill", upstream=loosen(),'),
        ("def refill(m)", "def refill(m, _=loosen())"),
        ("def refill(m)", "def refill(m) -> loosen()"),
    ],
)
def test_what_declaring_another_rule_does_counts(prove, old, new):
    assert prove(rules=SWITCHED).verdicts["fold"] == "proved"
    assert prove(rules=SWITCHED.replace(old, new)).verdicts["fold"] == "refuted"


def test_a_decorator_that_is_only_called_rule_hides_nothing(prove):
    rules = """
import shapecheck
from shapecheck import build
import _guards

GUARDS = []

def rule(name):
    return GUARDS.append

@rule("guard")
def guard(pad):
    return _guards.is_bare(pad)

@shapecheck.rule("fold", max_rank=1)
def fold(m):
    pad = m.pad()
    m.require("nothing is padded", GUARDS[0](pad))
    m.replace(pad, build.cast(pad.source, pad.shape))
"""
    assert prove(rules=rules).verdicts["fold"] == "proved"
    assert prove(rules=rules.replace("_guards.is_bare(pad)", "True")).verdicts["fold"] == "refuted"


def test_a_sibling_with_the_name_of_a_standard_module_counts(prove):
    rules = RULES.replace("import _guards", "import netrc as _guards")
    Path("netrc.py").write_text(GUARDS)
    assert prove(rules=rules).verdicts["fold"] == "proved"
    Path("netrc.py").write_text(GUARDS.replace("pad.is_padded.none()", "True"))
    assert prove(rules=rules).verdicts["fold"] == "refuted"


def test_a_time_out_is_not_remembered(prove):
    assert set(prove("--timeout", "1e-9").verdicts.values()) == {"unknown"}
    assert prove().verdicts["fold"] == "proved"


def function(name, op):
    return f"func.func @{name}(%x: i32, %y: i32) -> i32 {{\n  %r = arith.{op} : i32\n  return %r : i32\n}}\n"


@pytest.fixture
def validate(shapecheck):
    def run(a="addi %y, %x", b="subi %x, %y", head=""):
        Path("before.mlir").write_text(head + function("a", "addi %x, %y") + function("b", "addi %x, %y"))
        Path("after.mlir").write_text(head + function("a", a) + function("b", b))
        return shapecheck("validate", "before.mlir", "after.mlir", "--cache", "cache", "--format", "json")

    return run


def test_a_proof_outlives_a_move_and_a_counterexample_gets_its_new_line(validate):
    assert checked(validate()) == {"a": "proved", "b": "refuted"}
    assert not checked(validate())
    moved = validate(head="\n")
    assert checked(moved) == {"b": "refuted"} and moved.results["a"]["location"]["line"] == 2


def test_another_operand_is_another_program(validate):
    validate()
    assert checked(validate(a="addi %x, %x")) == {"a": "refuted"}


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"refuted", b"proved ")]
)
def test_a_damaged_entry_is_a_miss(validate, damage):
    validate()
    for entry in Path("cache").glob("*/*"):
        entry.write_bytes(damage(entry.read_bytes()))
    assert checked(validate())["b"] == "refuted"


def test_an_entry_under_another_name_is_a_miss(validate):
    validate()
    one, other = Path("cache").glob("*/*")
    first, second = one.read_bytes(), other.read_bytes()
    one.write_bytes(second)
    other.write_bytes(first)
    assert checked(validate()) == {"a": "proved", "b": "refuted"}


def test_another_build_of_shapecheck_shares_nothing(validate, monkeypatch):
    validate()
    monkeypatch.setattr(cache, "_own_code", lambda: b"another")
    assert len(checked(validate())) == 2


def test_a_file_in_the_way_is_bad_usage(validate):
    Path("cache").write_text("mine")
    assert (validate().status, Path("cache").read_text()) == (2, "mine")


def test_concurrent_runs_share_a_cache_that_follows_a_plugin(tmp_path):
    def start():
        command = [
            "validate",
            *(tmp_path / name for name in ("before.mlir", "after.mlir")),
            "--format",
            "json",
        ]
        options = ["--plugin", tmp_path / "toy.py", "--cache", tmp_path / "cache"]
        return subprocess.Popen(
            [sys.executable, "-B", "-m", "shapecheck", *command, *options], cwd=ROOT, stdout=subprocess.PIPE
        )

    def first_verdict(process):
        return json.loads(process.communicate()[0])["results"][0]["verdict"]

    for name, text in (("toy.py", TOY), ("before.mlir", BEFORE), ("after.mlir", AFTER)):
        (tmp_path / name).write_text(text)
    assert list(map(first_verdict, [start(), start()])) == ["proved", "proved"]
    (tmp_path / "toy.py").write_text(TOY.replace("n - 1 - i", "n - 1"))
    assert first_verdict(start()) == "refuted"
