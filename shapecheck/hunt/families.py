"""A rule with its variants, which all describe one C++ pattern."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from shapecheck.rules.loading import Rule, load_rules, select


@dataclass(frozen=True)
class Family:
    name: str
    model: Rule
    """The version that the compiler is compared with."""
    refuted: tuple[Rule, ...]
    """The versions whose failing checks say where to aim."""


def load_families(paths: Sequence[str], patterns: Sequence[str], llvm: int) -> list[Family]:
    """A selected rule brings its variants. A variant that is selected without its rule stands alone."""
    table = load_rules(paths)
    selected = select(table, patterns) if patterns else table
    named = {rule.name: rule for rule in table}

    def head(rule: Rule) -> Rule:
        parent = named.get(rule.name.removesuffix(f"/{rule.variant_name}"), rule)
        above = rule if parent is rule else head(parent)
        return above if above in selected else rule

    families = []
    for rule in dict.fromkeys(map(head, selected)):
        members = [each for each in table if head(each) is rule]
        model = next((each for each in members if each.name == f"{rule.name}/llvm-{llvm}"), rule)
        families.append(
            Family(rule.name, model, tuple(each for each in members if each.expected == "refuted"))
        )
    return families
