"""What tests of several packages share."""

import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CORPUS = ROOT / "tests" / "corpus"


def require(program):
    """The path of an outside program; skips the test where it is missing."""
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def corpus_cases(*folders):
    """A pytest parameter for each case's folder: of the given kinds, or of all."""
    cases = sorted(path.parent for path in CORPUS.glob("*/*/case.toml"))
    return [
        pytest.param(case, id=f"{case.parent.name}/{case.name}")
        for case in cases
        if not folders or case.parent.name in folders
    ]


def write_script(path, body):
    """Writes an executable shell script, and returns its path as text."""
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)
