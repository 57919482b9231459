"""What a check finds, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from shapecheck.ir import Function, Inputs, Location, Op

Verdict = Literal[
    "proved",
    "refuted",
    "vacuous",
    "unknown",
    "unsupported",
    "unchanged",
    "agrees",
    "differs",
    "no-fault-found",
]
Kind = Literal["invalid-ir", "undefined-behavior", "shape", "value", "crash"]


@dataclass(frozen=True)
class Observed:
    """What one SSA value held in a replay."""

    name: str
    """As in the program, without the `%`."""
    type: str
    shape: tuple[int, ...] | None = None
    """Of a tensor."""
    value: str | None = None
    """Of a scalar."""


@dataclass(frozen=True)
class Grids:
    """The same window on a result of both programs. Cells are in row-major order; None is unspecified."""

    result: int
    shape: tuple[int, ...]
    """Of the whole result."""
    origin: tuple[int, ...]
    window: tuple[int, ...]
    before: tuple[str | None, ...]
    after: tuple[str | None, ...]
    differs: tuple[bool, ...]
    subject: str | None = None
    """What it is, if not one of the function's own results: the final contents of an argument."""


@dataclass(frozen=True)
class Counterexample:
    """A fault that the NumPy interpreter has seen for itself."""

    kind: Kind
    summary: str
    """The failed check in one sentence, naming the op at fault."""
    before: Function
    after: Function
    op: str | None = None
    location: Location | None = None
    inputs: Inputs | None = None
    """None only for invalid IR, which needs no input."""
    arguments: tuple[Observed, ...] = ()
    contents: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The elements of each small tensor argument, by name, in row-major order."""
    before_values: tuple[Observed, ...] = ()
    after_values: tuple[Observed, ...] = ()
    """As far as the program got."""
    grids: Grids | None = None
    shapes_only: bool = False
    """The tensors were too large to allocate, so only their shapes and one element were replayed."""
    culprit: Op | None = None
    """The op of after that `op` names."""
    whenever: str | None = None
    """Proved: on all such sizes where before is defined, some contents show a fault."""
    vscale: int | None = None
    """None unless a program depends on it."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """The verdict on one rule or function, and what it rests on."""

    name: str
    verdict: Verdict
    kind: Kind | None = None
    expected: Verdict | None = None
    """What a rule declares. None for anything else."""
    expected_kind: Kind | None = None
    ranks: int | Literal["any"] | None = None
    """For a proved rule: `any`, or the highest rank covered."""
    assumptions: tuple[str, ...] = ()
    seconds: float = 0.0
    counterexample: Counterexample | None = None
    other_counterexamples: tuple[Counterexample, ...] = ()
    """Where they were asked for: one for each further check that a rule fails."""
    guards: tuple[str, ...] | None = None
    """Where they were asked for: those that the proof of a rule assumed."""
    detail: str = ""
    """Why a proof stops at a rank, which check is unknown and how far it got, what is unsupported."""
    location: Location | None = None
    upstream: str | None = None
    trigger: tuple[str, ...] = ()
    """Flags that make `mlir-opt` perform the rewrite, where they need no other file."""
    unsupported_ops: tuple[str, ...] = ()
    conditions: dict[str, str] = field(default_factory=dict)
    """SMT-LIB by the name of the check. Each is unsatisfiable if its check holds."""
    extra: dict[str, object] = field(default_factory=dict)
    """What only one command reports, ready for JSON."""
