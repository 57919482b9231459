"""What the architecture page promises about families and the core."""

import ast
import subprocess
import sys

import pytest

from shapecheck import ir
from shapecheck.c.writer import writes_c
from shapecheck.concrete.legality import verifies
from shapecheck.concrete.machine import runs
from shapecheck.concrete.verifier import first_violation
from shapecheck.core.conditions import Condition, Log
from shapecheck.core.op_site import meaning
from shapecheck.core.problem import Problem
from shapecheck.core.verdict import Ledger, NotProved
from shapecheck.dialects.pack.op import Pack
from shapecheck.ir.registry import Part, RegistrationError, families
from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t
from tests.support import ROOT

PACKAGE = ROOT / "shapecheck"


@pytest.mark.parametrize("family", families())
def test_every_family_has_all_its_parts(family):
    for part in (meaning, verifies, runs, writes_c):
        part.load(family)
    assert (PACKAGE.parent / family.replace(".", "/") / "__init__.py").read_text().count("DIALECTS") == 1


def test_a_missing_part_is_an_error_when_its_family_registers():
    with pytest.raises(RegistrationError, match="Pack lacks a smell"):
        Part("a smell", "op", required=True).of(Pack)


def test_a_meaning_must_take_the_fields_of_its_op():
    with pytest.raises(RegistrationError, match="does not take its fields"):
        meaning(Pack)(lambda site, source: source)


def test_a_part_cannot_be_given_twice():
    verifies.of(Pack)
    with pytest.raises(RegistrationError, match="twice"):
        verifies(Pack)(lambda op, context: iter(()))


def test_the_verifier_refuses_an_op_that_nobody_registered():
    class Stray(ir.Op):
        pass

    with pytest.raises(RegistrationError, match="no verifier"):
        first_violation(ir.Function("f", ir.Block((), (Stray(),), ()), ()))


IMPORT_EACH = """
import importlib, os, pkgutil, sys
import shapecheck.check.function_pair, shapecheck.dialects
from pathlib import Path
root = Path(shapecheck.dialects.__path__[0])
for path in sorted(root.glob("*/*")):
    if path.stem in ("syntax", "printing", "symbolic", "reference", "expansion"):
        if os.fork() == 0:
            importlib.import_module(f"shapecheck.dialects.{path.parent.name}.{path.stem}")
            os._exit(0)
        if os.wait()[1]:
            sys.exit(f"{path} cannot be imported first")
"""


def test_any_module_of_a_family_can_be_the_first_one_loaded():
    ran = subprocess.run([sys.executable, "-c", IMPORT_EACH], cwd=ROOT, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr


def says_proved(node):
    """A call with `proved` among its arguments, which is how a result gets its verdict."""
    given = [*node.args, *(each.value for each in node.keywords)] if isinstance(node, ast.Call) else []
    return any(isinstance(each, ast.Constant) and each.value == "proved" for each in given)


def test_only_the_core_builds_a_proved_result():
    builders = [
        str(path.relative_to(PACKAGE))
        for path in PACKAGE.rglob("*.py")
        if any(map(says_proved, ast.walk(ast.parse(path.read_text()))))
    ]
    assert builders == ["core/verdict.py"]


def builds_a_theorem(node):
    return isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] == "Theorem"


def test_theorems_on_groups_are_stated_in_one_package():
    """The core has a class of the same name, for sums."""
    builders = {
        str(path.parent.relative_to(PACKAGE))
        for path in PACKAGE.rglob("*.py")
        if "Theorem(" in (text := path.read_text())
        and "core.sums.theorems import Theorem" not in text
        and any(map(builds_a_theorem, ast.walk(ast.parse(text))))
    }
    assert builders == {"symbolic/groups"}


def problem(**obligations):
    return Problem(Log(), Log(**obligations), (), ())


def ledger_of(*problems):
    ledger = Ledger()
    for each in problems:
        ledger.check(each, Prover(60))
    return ledger


def test_a_ledger_says_proved_only_if_every_problem_holds_without_limits():
    positive = t.variable("n") > 0
    assert ledger_of(problem(), problem()).proved().verdict == "proved"
    for spoiled in (
        ledger_of(),
        ledger_of(problem(defined=[Condition(positive, "n is positive")]), problem()),
        ledger_of(problem(limits=[positive])),
        ledger_of(Problem(Log(limits=[positive]), Log(), (), ())),
    ):
        with pytest.raises(NotProved):
            spoiled.proved()


REGISTER_ALL = """
import sys
from shapecheck.ir import registry
from shapecheck.mlir.declaration import BY_NAME

names, add = [], registry.NamedPart._add

def noted(part, name, handler):
    frame = sys._getframe()
    while frame.f_code.co_name != "<module>":
        frame = frame.f_back
    names.append((name, frame.f_globals["__package__"]))
    add(part, name, handler)

registry.NamedPart._add = noted
for module in ("op", "syntax", "printing"):
    registry.import_everywhere(module)
names += [(name, registry.family_of(each.op)) for name, each in BY_NAME.items()]
assert len(names) > 500
print(sorted({name for name, family in names if family in registry.families()
              and family not in registry.families_of(name)}))
"""


def test_each_name_that_a_family_registers_leads_to_that_family():
    ran = subprocess.run([sys.executable, "-c", REGISTER_ALL], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout == "[]\n", ran.stderr
