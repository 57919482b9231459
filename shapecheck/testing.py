"""Runs a table of rules under pytest, a test for each rule. docs/python-api.md has an example."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from shapecheck.gate.prove import prove_rules, select_rules
from shapecheck.options import DEFAULT_LLVM, Options
from shapecheck.report.outcome import outcome
from shapecheck.report.text import describe_result

__all__ = ["rule_tests"]
