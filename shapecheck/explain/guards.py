"""Finds what each guard of a proved rule is for, by deciding the rule without it."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from shapecheck.core.sums.liberties import Liberty
from shapecheck.errors import InputError
from shapecheck.options import Options
from shapecheck.results import Counterexample, Result
from shapecheck.rules.declaration import Rule
from shapecheck.rules.derivation import Deriver
from shapecheck.rules.proving import decide
from shapecheck.smt.prover import Prover


@dataclass(frozen=True)
class GuardRole:
    name: str
    is_assumption: bool
    role: Literal["needed", "redundant", "unknown"]
    detail: str = ""
    counterexample: Counterexample | None = None


def guards_of(proved: Result) -> dict[str, bool]:
    """Each name, and whether it is an assumption's."""
    stated = [each for each in proved.assumptions if each not in {liberty.value for liberty in Liberty}]
    return dict.fromkeys(proved.guards or (), False) | dict.fromkeys(stated, True)


def without(rule: Rule, names: Collection[str], options: Options) -> Result:
    return decide(Deriver(rule, Prover(options.timeout), options.llvm, dropped=frozenset(names)), options)


def role_of(name: str, is_assumption: bool, rule: Rule, options: Options) -> GuardRole:
    try:
        result = without(rule, [name], options)
    except InputError as error:
        return GuardRole(name, is_assumption, "needed", f"the rule's own code fails without it: {error}")
    if result.counterexample is not None:
        return GuardRole(name, is_assumption, "needed", result.counterexample.summary, result.counterexample)
    if result.verdict == "proved":
        return GuardRole(name, is_assumption, "redundant", f"proved without it {scope_of(result)}")
    return GuardRole(name, is_assumption, "unknown", result.detail)


def scope_of(proved: Result) -> str:
    return "for any rank" if proved.ranks == "any" else f"up to rank {proved.ranks}"
