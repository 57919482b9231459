"""Runs a table of rules under pytest. docs/python-api.md has an example."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import pytest

from shapecheck.api import FilePath
from shapecheck.batch.prove import prove_rules, select_rules
from shapecheck.options import DEFAULT_LLVM, Options
from shapecheck.report.outcome import outcome
from shapecheck.report.text import describe_result

if TYPE_CHECKING:
    from shapecheck.rules.loading import Rule

__all__ = ["rule_tests"]


def rule_tests(
    *paths: FilePath,
    rules: str | Sequence[str] = (),
    max_rank: int | None = None,
    require_any_rank: bool = False,
    exact_floats: bool = False,
    llvm: int = DEFAULT_LLVM,
    timeout: float = Options.timeout,
) -> Callable[[Rule], None]:
    """A test function with a case for each rule. Assign it to a name that starts with `test_`."""
    options = Options(llvm=llvm, timeout=timeout, max_rank=max_rank, exact_floats=exact_floats)

    @pytest.mark.parametrize("rule", select_rules(paths, rules), ids=lambda rule: rule.name)
    def test_rule(rule: Rule) -> None:
        (result,) = prove_rules([rule], options, require_any_rank=require_any_rank)
        if outcome(result) != "passed":
            pytest.fail("\n".join(describe_result(result, llvm)), pytrace=False)

    return test_rule
