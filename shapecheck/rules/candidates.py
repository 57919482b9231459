"""Conditions that a C++ pattern could add to its guards, which `explain` tries as repairs."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from shapecheck.ir.registry import Part
from shapecheck.rules.conditions import Condition

Test = Callable[[Any], Condition | bool]
"""Of the result of an op, as a rule holds it."""

candidate_guards: Part[Mapping[str, Test]] = Part("candidate guards", "rules")
"""For a matched op, by their words. `{}` stands for the op's name."""

candidate_guards_on_new: Part[Mapping[str, Test]] = Part("candidate guards for when it is built", "rules")

signs_of_work: Part[Mapping[str, Test]] = Part("signs that it does something", "rules")
"""Of a matched op, and about run time too. `explain` offers no repair that rules one of them out."""
