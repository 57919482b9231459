"""A small sample of the generated schedules, and whether the harness can fail."""

import pytest

from shapecheck.mlir.reader import read_file
from shapecheck.mlir.tool import Tool
from shapecheck.options import Options
from shapecheck.results import Result
from tests.support import require
from tools.schedules import trial
from tools.schedules.__main__ import main

SAMPLE = (
    *("tile", "tile-twice", "peel", "forall", "tile-and-fuse", "pad-tiles", "pad-to-multiple", "pack"),
    *("pack-and-tile", "block-pack", "interchange", "img2col", "partial-reduction", "split-k"),
    *("vectorize-elementwise", "vectorize-pack", "vectorize-scalable-sum", "vector-lower-masks"),
)


@pytest.mark.parametrize("kind", SAMPLE)
def test_a_schedule_is_proved_and_the_interpreter_agrees(kind):
    found = trial.run_trial(1, kind, Tool(require("mlir-opt-22"), 60), Options(), mutants=1)
    assert found.result.verdict == "proved", f"{found.schedule.text}{found.result.detail}"
    assert found.inputs and not found.false_proofs


def test_a_checker_that_proves_everything_is_caught(monkeypatch, tmp_path, capsys):
    require("mlir-opt-22")
    monkeypatch.setattr(trial, "check_pair", lambda *_: Result(name="f", verdict="proved"))
    assert main(["--programs=1", "--kind=tile", f"--save={tmp_path}"]) == 1
    assert "PROVED, YET" in capsys.readouterr().out
    assert all(read_file(f"{tmp_path}/tile-0/{name}.mlir") for name in ("before", "after", "false-proof-0"))
