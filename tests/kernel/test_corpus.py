"""What real compilers did, on both architectures."""

import subprocess
import tomllib
from functools import cache

import pytest

from shapecheck.check.function_pair import check_pair
from shapecheck.kernel.cases import spell_runs
from shapecheck.kernel.comparison import compare_cases
from shapecheck.kernel.sampling import counterexample_case, sampled_case
from shapecheck.kernel.settings import Settings
from shapecheck.kernel.source import comparison_source
from shapecheck.kernel.toolchain import SOURCE_FILE
from shapecheck.mlir.reader import read_file
from shapecheck.options import Options
from shapecheck.results import Result
from tests.kernel.support import ARCHITECTURES, TIMEOUT, toolchain
from tests.support import corpus_cases


def functions(folder):
    return *read_file(f"{folder}/before.mlir"), *read_file(f"{folder}/after.mlir")


@cache
def correct_rewrites():
    settings = Settings(toolchain())
    folders = [case.values[0] for case in corpus_cases("sound", "loops")]
    return [sampled_case(*functions(folder), 20, settings, TIMEOUT) for folder in folders]


@cache
def valid_faults():
    folders = [case.values[0] for case in corpus_cases("bugs")]
    return {
        folder.name: check_pair(*functions(folder), Options()).counterexample
        for folder in folders
        if tomllib.loads((folder / "case.toml").read_text())["kind"] != "invalid-ir"
    }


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
def test_every_bug_that_is_valid_ir_differs(target, tmp_path):
    """The driver stops at the first difference, so it is run once for each pair."""
    chain, faults = toolchain(target), valid_faults()
    assert len(faults) >= 20
    cases = [counterexample_case(fault, Settings(chain)) for fault in faults.values()]
    (tmp_path / SOURCE_FILE).write_text(comparison_source("bugs", cases, chain, 22))
    subprocess.run(chain.build_command, cwd=tmp_path, check=True)
    for number, (name, case) in enumerate(zip(faults, cases), 1):
        command = [*chain.run_command, str(number), *spell_runs(case.before, case.runs)]
        ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert (ran.returncode, ran.stderr) == (1, ""), name
        assert f"input 1 differs ({faults[name].kind}): " in ran.stdout, name
