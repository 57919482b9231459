import io
import json
from dataclasses import dataclass
from pathlib import Path

import pytest

from shapecheck.cli.main import main


@dataclass
class Finished:
    status: int
    output: str
    errors: str

    @property
    def results(self):
        """By name, from `--format json`."""
        return {result["name"]: result for result in json.loads(self.output)["results"]}

    @property
    def verdicts(self):
        return {name: result["verdict"] for name, result in self.results.items()}


@pytest.fixture
def shapecheck(capfd, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return Finished(status, *capfd.readouterr())

    return run


@pytest.fixture
def validate(shapecheck):
    def run(before, after, *flags):
        Path("before.mlir").write_text(before)
        Path("after.mlir").write_text(after)
        return shapecheck("validate", "before.mlir", "after.mlir", *flags)

    return run
