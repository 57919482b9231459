"""What one run of a rule's function has matched, required and built."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from shapecheck import ir
from shapecheck.core.conditions import Log
from shapecheck.core.scope import Run, Scope
from shapecheck.rules.fields import Form
from shapecheck.rules.numbers import Index
from shapecheck.rules.structure import Structure, current_structure
from shapecheck.rules.values import Scalar, Tensor
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term


@dataclass(frozen=True, eq=False)
class Application:
    """An op, with its fields as the rule gave them."""

    op: type[ir.Op]
    fields: dict[str, Any]
    result: Tensor | Scalar
    is_matched: bool
    earlier_results: tuple[Tensor, ...] = ()
    """Of an op that has several. `result` is then the last."""
    form: Form | None = None
    is_in_branch: bool = False


@dataclass(frozen=True)
class Guard:
    name: str
    claim: Term


@dataclass(kw_only=True)
class Trace(Structure):
    run: Run
    element: ir.ScalarType = ir.F32
    obligations: Log = field(default_factory=Log)
    guards: list[Guard] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)

    tensors: list[Tensor] = field(default_factory=list)
    scalars: list[Scalar] = field(default_factory=list)
    indices: list[Index] = field(default_factory=list)
    """These three are the matched program's inputs. Indices are listed only at a concrete rank."""
    applications: list[Application] = field(default_factory=list)
    replacements: list[tuple[Tensor | Scalar, Tensor | Scalar]] = field(default_factory=list)

    oddities: list[Term] = field(default_factory=list)
    """Flags of matched ops that a plain example leaves off."""
    has_stand_ins: bool = False
    """Whether an instance has some function in the place of an unknown one."""

    branch: Term | None = None
    """The condition under which the ops that are now built run, if they stand in a branch."""
    is_matching: bool = False
    has_built: bool = False

    @property
    def scope(self) -> Scope:
        log = self.premises if self.is_matching else self.obligations
        return Scope(self.run, log, path=t.TRUE if self.branch is None else self.branch)


def current() -> Trace:
    trace = current_structure()
    assert isinstance(trace, Trace)
    return trace
