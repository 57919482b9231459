"""What real compilers did, on both architectures."""

import tomllib
from functools import cache

import pytest

from shapecheck.kernel.comparison import compare_cases
from shapecheck.kernel.pairs import check_files
from shapecheck.kernel.sampling import sampled_case
from shapecheck.kernel.settings import Settings
from shapecheck.mlir.reader import read_file
from shapecheck.results import Result
from tests.kernel.support import ARCHITECTURES, TIMEOUT, toolchain
from tests.support import corpus_cases


@cache
def correct_rewrites():
    settings = Settings(toolchain())
    return [
        sampled_case(
            *read_file(f"{folder}/before.mlir"), *read_file(f"{folder}/after.mlir"), 20, settings, TIMEOUT
        )
        for case in corpus_cases("sound", "loops")
        for folder in case.values
    ]


@pytest.mark.parametrize("target", ARCHITECTURES)
def test_every_correct_rewrite_agrees(target):
    """In one C file, since most of a small kernel's time goes into compiling its runtime."""
    cases = correct_rewrites()
    assert len(cases) >= 25
    assert all(case.runs for case in cases)
    result = compare_cases(Result(name="corpus", verdict="proved"), cases, toolchain(target), 22, TIMEOUT)
    assert result.verdict == "agrees", result.detail
    assert result.extra["inputs"] == sum(len(case.runs) for case in cases)


@pytest.mark.parametrize("target", ARCHITECTURES)
@pytest.mark.parametrize("case", corpus_cases("bugs"))
def test_every_bug_differs(case, target):
    settings = Settings(toolchain(target), shapes=0)
    (result,) = check_files(f"{case}/before.mlir", f"{case}/after.mlir", settings)
    is_invalid = tomllib.loads((case / "case.toml").read_text())["kind"] == "invalid-ir"
    assert result.verdict == "differs", result.detail
    assert result.kind in (["invalid-ir"] if is_invalid else ["undefined-behavior", "shape", "value"])
    assert is_invalid or f"on {target} " in result.detail
