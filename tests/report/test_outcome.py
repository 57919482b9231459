import pytest

from shapecheck.report.outcome import exit_status, with_objection
from shapecheck.results import Result


def result(verdict, **fields):
    return Result(name="r", verdict=verdict, **fields)


@pytest.mark.parametrize(
    ("verdict", "unexpected", "expecting_proof", "expecting_refutation"),
    [
        ("proved", 0, 0, 1),
        ("refuted", 1, 1, 0),
        ("vacuous", 1, 1, 1),
        ("unknown", 3, 3, 3),
        ("unsupported", 3, 3, 3),
        ("differs", 1, 1, 1),
    ],
)
def test_the_exit_status_of_one_result(verdict, unexpected, expecting_proof, expecting_refutation):
    statuses = [exit_status([result(verdict, expected=expected)]) for expected in (None, "proved", "refuted")]
    assert statuses == [unexpected, expecting_proof, expecting_refutation]


def test_a_refutation_of_another_kind_fails():
    assert exit_status([result("refuted", kind="value", expected="refuted", expected_kind="shape")]) == 1


def test_an_objection_fails_a_proof():
    assert exit_status([with_objection(result("proved", expected="proved"), "why")]) == 1


def test_a_failure_outranks_what_is_undecided():
    assert exit_status([result("unknown"), result("refuted"), result("unchanged")]) == 1
