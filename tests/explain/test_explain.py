import json

import pytest

from shapecheck.cli.main import main

RULES = """\
from shapecheck import build, rule


@rule("fold")
def fold(m):
    pad = m.pad()
    if m.variant != "unguarded":
        m.require("no low pad", (pad.low.constant == 0).all())
        m.require("no low pad, once more", (pad.low.attribute == 0).all())
        m.assume("no high pad", (pad.high == 0).all())
    m.require("it may be folded", ~pad.nofold)
    source = build.empty(pad.source.sizes) if m.variant == "hopeless" else pad.source
    m.replace(pad, build.cast(source, pad.shape))


fold.variant("unguarded")
fold.variant("hopeless")


@rule("merge", expected="refuted", max_rank=1)
def merge(m):
    inner = m.pad()
    outer = m.pad(inner, inner.value)
    m.replace(outer, build.cast(build.pad(inner.source, outer.low, outer.high, inner.value), outer.shape))
"""


@pytest.fixture
def explain(capfd, tmp_path):
    (tmp_path / "rules.py").write_text(RULES)

    def run(name, *flags, status=0):
        paths = [str(tmp_path / "rules.py")] * name.startswith(("fold", "merge"))
        assert main(["explain", name, *paths, *flags]) == status
        output, errors = capfd.readouterr()
        return json.loads(output)["results"][0] if "json" in flags else output + errors

    return run


def test_each_guard_is_needed_with_a_counterexample_or_redundant(explain):
    guards = explain("fold", "--format", "json")["guards"]
    assert [(each["name"], each["role"], each["counterexample"] is not None) for each in guards] == [
        ("no low pad", "redundant", False),
        ("no low pad, once more", "redundant", False),
        ("it may be folded", "redundant", False),
        ("no high pad", "needed", True),
    ]


def test_guards_that_cover_for_each_other_are_not_offered_for_removal_together(explain):
    assert "no proof was found without all of them" in explain("fold")


def test_a_repair_may_take_two_conditions(explain):
    repairs = explain("fold/unguarded", "--format", "json")["repairs"]
    wanted = [f"every {side} pad of each tensor.pad is the constant 0" for side in ("low", "high")]
    assert repairs == [{"conditions": wanted, "ranks": "any"}]


def test_no_repair_is_offered_where_no_guard_helps(explain):
    assert "No repair" in explain("fold/hopeless")


def test_no_repair_is_offered_that_holds_only_for_pads_of_nothing(explain):
    assert explain("merge", "--format", "json")["repairs"] == []


def test_it_takes_one_rule(explain):
    assert "matches 3" in explain("fold*", status=2)


@pytest.mark.parametrize(
    ("name", "condition"),
    [
        ("insert-pad-into-fill/llvm-22", "every stride of each tensor.insert_slice is the constant 1"),
        ("unpack-of-pack/llvm-22", "every tiled size of each linalg.pack is static"),
    ],
)
def test_the_faults_of_llvm_22_get_the_expected_repairs(explain, name, condition):
    assert condition in explain(name)
