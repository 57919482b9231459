"""Which fault is shown where a rule has several."""

import pytest

from shapecheck import build, rule
from shapecheck.concrete import checks
from shapecheck.concrete.interpreter import attempt
from tests.rules.support import decided


def refill(m, fault):
    fill, other = m.fill(m.scalar("value"), m.tensor("x", rank=1)), m.scalar("other")
    if fault == "only-when-empty":
        m.require("it is empty", fill.shape[0] == 0)
    m.require("it is static", fill.shape.is_static.all())
    dest = fill.init if fault in ("none", "value") else build.empty(fill.sizes + 1)
    m.replace(fill, build.fill(other if fault == "value" else fill.value, dest))


@pytest.mark.parametrize(
    ("faults", "kind"),
    [
        (["value", "none", "type"], "invalid-ir"),
        (["only-when-empty", "none", "value"], "value"),
        (["none", "only-when-empty"], "invalid-ir"),
    ],
)
def test_an_ordinary_input_and_then_an_earlier_check_win_over_an_earlier_structure(faults, kind):
    assert decided(rule("r")(lambda m: refill(m, m.choice(faults)))).kind == kind


@pytest.mark.parametrize("expected", ["proved", "refuted"])
@pytest.mark.parametrize("wrong_rank", [None, 1, 2, 3])
def test_what_a_rule_expects_does_not_change_its_verdict(expected, wrong_rank):
    def fold(m):
        fill, other = m.fill(), m.scalar("other")
        is_wrong = wrong_rank is not None and m.case(fill.rank == wrong_rank)
        m.replace(fill, build.fill(other if is_wrong else fill.value, fill.init))

    result = decided(rule("r", expected=expected)(fold))
    assert (result.ranks == "any") == (wrong_rank is None)
    assert result.extra.get("counterexample_rank") == wrong_rank


@pytest.mark.parametrize(("name", "computes"), [("pack-of-fill", False), ("matmul-to-mmt4d", True)])
def test_a_witness_is_run_on_awkward_numbers_if_it_computes_with_them(name, computes, monkeypatch):
    runs = []
    monkeypatch.setattr(checks, "attempt", lambda *arguments: runs.append(1) or attempt(*arguments))
    assert decided(name).verdict == "proved"
    assert (len(runs) > 40) == computes
