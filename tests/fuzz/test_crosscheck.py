"""The quick cross-check, and whether it can fail."""

from msgspec import structs

from shapecheck.fuzz import crosscheck
from shapecheck.fuzz.__main__ import main
from shapecheck.fuzz.departures import DEPARTURES, OPAQUE_OPS
from shapecheck.fuzz.lowering import Lowering
from tests.fuzz.support import lowering
from tests.kernel.support import ARCHITECTURES, toolchain
from tests.support import ROOT


def test_the_four_accounts_agree(capsys):
    lowering()
    targets = [f"--target={toolchain(name).target.name}" for name in ARCHITECTURES]
    status = main(["--programs", "25", *targets])
    report = capsys.readouterr().out
    assert status == 0, report
    assert report.startswith("25 programs on ")
    assert report.endswith(" 0  unexplained\n")


def skewed(results):
    """With one more axis than there should be."""
    return (
        results
        if isinstance(results, str)
        else [structs.replace(each, shape=(1, *each.shape)) for each in results]
    )


def test_a_fault_in_any_account_is_reported(monkeypatch):
    evaluated, listed, lowered = crosscheck._evaluated, crosscheck.list_results, Lowering.run
    monkeypatch.setattr(crosscheck, "_evaluated", lambda program: skewed(evaluated(program)))
    monkeypatch.setattr(
        crosscheck, "list_results", lambda *given: [[*map(skewed, each)] for each in listed(*given)]
    )
    monkeypatch.setattr(Lowering, "run", lambda *given: [*map(skewed, lowered(*given))])
    tally, host = crosscheck.Tally(), toolchain()
    crosscheck.cross_check([1], [host], lowering(), tally)
    assert {each.account for each in tally.unexplained} == {"symbolic", f"C on {host.target.name}", "MLIR"}
    assert tally.plain == 0


def test_a_missing_compiler_is_no_pass(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["--programs", "1"]) == 2
    assert "install" in capsys.readouterr().err


def test_every_explanation_is_documented():
    page = (ROOT / "docs" / "cross-check.md").read_text()
    assert [each.name for each in (*DEPARTURES, *OPAQUE_OPS) if f"`{each.name}`" not in page] == []
