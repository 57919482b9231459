"""The tool that drops conditions finds them by their form, and tells a kill from a survivor."""

import ast
import subprocess
import sys
from pathlib import Path
from textwrap import indent

import pytest

from tests.support import ROOT
from tools.mutants.sites import find_mutants
from tools.mutants.sources import Source
from tools.mutants.switches import WOULD_FLIP, Switches

FORMS = {
    "site.define(a & every(n, lambda k: b & c), 'why')": ["a", "b", "c"],
    "site.require(old or 0 <= a < n, 'why')": ["0 <= a", "a < n"],
    "site.define(t.implies(a & b, t.all_of([c, *(d for _ in ds)])), 'why')": ["c", "d"],
    "require_rank(site)": ["require_rank(site)"],
    "return oracle.proves(facts, a & b) and c": ["a", "b", "c"],
    "if log.limits or reads(a) or b is None: pass": ["log.limits", "reads(a)"],
    "risky = bool(a or log.limits)\nreturn b or risky": ["a", "log.limits", "b", "risky"],
    "repeat(a, exactly=b)": ["b"],
    "if a or n > _MAX_COUNT: return None": ["a"],
    "return a if b and c else None": ["b", "c"],
    "log.defined.append(a)": ["log.defined.append(a)"],
    "if a: return None  # not mutated: it saves time": [],
    "if a or b: return c": [],
}


@pytest.mark.parametrize("body", FORMS)
def test_what_is_dropped(body):
    mutants = find_mutants([Source.of(Path("any.py"), f"def f():\n{indent(body, '    ')}\n")])
    assert [ast.unparse(each.node) for each in mutants if not each.is_excused] == FORMS[body]


def test_a_helper_that_refuses_by_raising_has_an_effect():
    switches = Switches(2)
    switches.call(0, lambda: None)
    with pytest.raises(ValueError):
        switches.call(1, lambda: int("no"))
    assert list(switches.effects[:2]) == [0, WOULD_FLIP]


def test_each_answer_of_a_generator_is_a_condition():
    switches = Switches(1)
    assert list(switches.value(0, True, iter([True, False]))) == [True, False]
    assert switches.effects[0] == WOULD_FLIP
    switches.active = 0
    assert list(switches.value(0, True, iter([True, False]))) == [True, True]


def test_a_missing_test_leaves_a_survivor_and_a_broken_one_kills_nothing(tmp_path):
    broken = tmp_path / "test_broken.py"
    broken.write_text(
        "from shapecheck.core.conditions import Log\n"
        "def test_broken():\n"
        "    Log().extend(Log())\n"
        "    assert False\n"
    )

    def run(*tests):
        flags = ["--memory", tmp_path / "memory", "-k", "broken or takes_over", "--tests", *tests]
        command = [sys.executable, "-m", "tools.mutants", "shapecheck/core/conditions.py", *flags]
        return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    killing = run("tests/core/test_ledger.py")
    assert killing.returncode == 0 and "killed, 0 surviving" in killing.stdout
    surviving = run(broken)
    assert surviving.returncode == 1 and ": 0 killed" in surviving.stdout
    assert "self.limits += other.limits left out" in surviving.stdout
