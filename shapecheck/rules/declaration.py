"""Declaring a rule and its variants."""

from __future__ import annotations

import re
import shlex
import traceback
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, replace
from inspect import getdoc
from typing import TYPE_CHECKING, Literal, get_args

from shapecheck.ir import Location
from shapecheck.rules.misuse import Misuse, callers_line

if TYPE_CHECKING:
    from shapecheck.rules.match import Match
    from shapecheck.rules.sources import Sources

Expected = Literal["proved", "refuted", "vacuous"]
FaultKind = Literal["invalid-ir", "undefined-behavior", "shape", "value"]

declared: ContextVar[list[tuple[str, Rule]]] = ContextVar("declared")
"""While a table is loaded: each rule, after the name of the module whose import declared it."""


@dataclass(frozen=True, eq=False)
class Rule:
    """What `@rule` makes of a function."""

    name: str
    function: Callable[[Match], object]
    expected: Expected
    expected_kind: FaultKind | None
    description: str
    location: Location | None
    upstream: str | None
    trigger: tuple[str, ...]
    transform: str | None
    max_rank: int | None
    variant_name: str | None = None
    upstream_file: str | None = None
    release: str | None = None
    folds: bool = False
    sources: Sources | None = None
    """Set by the loader, where it is asked to."""

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not re.fullmatch(r"\S(.*\S)?", self.name):
            raise Misuse('a rule needs a name on one line, as in @rule("fold-pad")')
        if self.expected not in get_args(Expected):
            raise Misuse(f"expected is one of {', '.join(get_args(Expected))}, not {self.expected!r}")
        if self.expected_kind not in (None, *get_args(FaultKind)):
            raise Misuse(f"kind is one of {', '.join(get_args(FaultKind))}, not {self.expected_kind!r}")
        if self.expected_kind and self.expected != "refuted":
            raise Misuse('only a rule with expected="refuted" has a kind')
        if self.max_rank is not None and (not isinstance(self.max_rank, int) or self.max_rank < 0):
            raise Misuse("max_rank is a whole number")
        texts = (self.description, self.upstream or "", self.transform or "", *self.trigger)
        if not all(isinstance(text, str) for text in (*texts, self.upstream_file or "", self.release or "")):
            raise Misuse("description, upstream, trigger and transform are text, as are file and release")

    def variant(
        self,
        name: str,
        description: str = "",
        *,
        expected: Expected = "refuted",
        kind: FaultKind | None = None,
        release: str | None = None,
    ) -> Rule:
        """Declares `RULE/name`, which runs the same function with `m.variant == name`."""
        return _declare(
            replace(
                self,
                name=f"{self.name}/{name}",
                variant_name=name,
                description=description,
                expected=expected,
                expected_kind=kind,
                release=release or self.release,
                location=callers_line(),
            )
        )


def rule(
    name: str,
    *,
    expected: Expected = "proved",
    kind: FaultKind | None = None,
    upstream: str | None = None,
    source: tuple[str, str] | None = None,
    trigger: str | Sequence[str] = (),
    transform: str | None = None,
    max_rank: int | None = None,
    folds: bool = False,
) -> Callable[[Callable[[Match], object]], Rule]:
    """Declares a rule. docs/rule-api.md describes the arguments."""
    if not isinstance(name, str):
        raise Misuse('a rule needs a name, as in @rule("fold-pad")')
    if source is not None and not (isinstance(source, tuple) and len(source) == 2):
        raise Misuse('source is a file and a release, as in ("lib/Folds.cpp", "LLVM 22")')
    location = callers_line()
    flags = tuple(shlex.split(trigger) if isinstance(trigger, str) else trigger)

    def declare(function: Callable[[Match], object]) -> Rule:
        if not callable(function):
            raise Misuse("@rule goes on a function; for a second version of a rule, use its .variant(...)")
        summary = " ".join((getdoc(function) or "").split("\n\n")[0].split())
        parts = (expected, kind, summary, location, upstream, flags, transform, max_rank)
        file, release = source or (None, None)
        return _declare(Rule(name, function, *parts, upstream_file=file, release=release, folds=bool(folds)))

    return declare


def _declare(new: Rule) -> Rule:
    if (table := declared.get(None)) is not None:
        modules = (frame for frame, _ in traceback.walk_stack(None) if frame.f_code.co_name == "<module>")
        table.append((next(modules).f_globals["__name__"], new))
    return new
