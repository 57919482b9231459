"""What the command line does, as functions. docs/python-api.md describes them."""

from __future__ import annotations

import os
from collections.abc import Sequence

from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.options import DEFAULT_LLVM, Options
from shapecheck.report.formats import render
from shapecheck.report.outcome import exit_status, outcome
from shapecheck.results import Counterexample, Grids, Observed, Result
from shapecheck.sizing.results import Requirement, Shapes

__all__ = [
    "Counterexample",
    "Grids",
    "InputError",
    "Location",
    "Observed",
    "Requirement",
    "Result",
    "Shapes",
    "exit_status",
    "outcome",
    "prove",
    "render",
    "rule_names",
    "shapes",
    "validate",
]

FilePath = str | os.PathLike[str]


def rule_names(*paths: FilePath, rules: str | Sequence[str] = ()) -> list[str]:
    """The names of the rules that `prove` would check."""
    from shapecheck.batch.prove import select_rules

    return [rule.name for rule in select_rules(paths, rules)]


def prove(
    *paths: FilePath,
    rules: str | Sequence[str] = (),
    max_rank: int | None = None,
    require_any_rank: bool = False,
    each_check: bool = False,
    guards: bool = False,
    exact_floats: bool = False,
    llvm: int = DEFAULT_LLVM,
    timeout: float = Options.timeout,
    jobs: int | None = None,
) -> list[Result]:
    """Checks the rules in files and folders, or with no path the built-in table. `rules` holds globs."""
    from shapecheck.batch.prove import prove_rules, select_rules

    options = Options(
        llvm=llvm,
        timeout=timeout,
        max_rank=max_rank,
        each_check=each_check,
        list_guards=guards,
        exact_floats=exact_floats,
    )
    return list(
        prove_rules(select_rules(paths, rules), options, require_any_rank=require_any_rank, jobs=jobs)
    )


def validate(
    before: FilePath,
    after: FilePath,
    *,
    llvm: int | None = None,
    exact_floats: bool = False,
    assume: str | Sequence[str] = (),
    assume_finite: bool = False,
    timeout: float = Options.timeout,
    jobs: int | None = None,
) -> list[Result]:
    """Checks that each function of the MLIR file `after` may replace its namesake in `before`."""
    from shapecheck.batch.validate import each_validated

    options = Options(
        llvm=llvm or DEFAULT_LLVM,
        is_llvm_assumed=llvm is None,
        exact_floats=exact_floats,
        assume=(assume,) if isinstance(assume, str) else tuple(assume),
        assume_finite=assume_finite,
        timeout=timeout,
    )
    return list(each_validated(os.fspath(before), os.fspath(after), options, jobs=jobs))


def shapes(file: FilePath, *, llvm: int = DEFAULT_LLVM, timeout: float = Options.timeout) -> list[Shapes]:
    """For each function of an MLIR file, its shapes and the conditions on which it is defined."""
    from shapecheck.sizing.files import shapes_in_file

    return shapes_in_file(os.fspath(file), Options(llvm=llvm, timeout=timeout))
