"""The inputs, guards and replacement of a rule. Each family adds the methods that match its ops."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

from shapecheck.core.conditions import Condition as Claim
from shapecheck.rules import inputs
from shapecheck.rules.applying import element_named
from shapecheck.rules.building import unknown_indices
from shapecheck.rules.conditions import Condition, as_condition, compile_time, is_run_time, term_of
from shapecheck.rules.cycles import is_independent
from shapecheck.rules.misuse import Misuse
from shapecheck.rules.numbers import Dim
from shapecheck.rules.trace import Guard, Trace
from shapecheck.rules.unknowns import selection_of
from shapecheck.rules.values import Scalar, Tensor, as_scalar, as_tensor, meaning_of
from shapecheck.rules.vectors import Axes, OrderedAxes, Vector, as_length
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.tensors import same_type

_Option = TypeVar("_Option")
_Matched = TypeVar("_Matched")


class Matcher:
    def __init__(self, trace: Trace, variant: str | None, dropped: Collection[str] = ()) -> None:
        """The `dropped` guards are noted but not applied."""
        self._trace = trace
        self._dropped = dropped
        self.variant = variant

    @property
    def llvm(self) -> int:
        return self._trace.run.llvm

    def choice(self, options: Iterable[_Option]) -> _Option:
        """The rule is checked with each of the options."""
        return self._trace.chooser.choose(list(options))

    def selection(self, count: Dim | int, rank: Dim | int) -> Axes:
        """The rule is checked with each way of taking `count` axes below `rank`, in order."""
        taken, limit = as_length(count), as_length(rank)
        self._trace.given(taken <= limit)
        return OrderedAxes(selection_of(self._trace, "selection", limit, taken, in_order=True)[0])

    def case(self, condition: Condition | bool) -> bool:
        """The rule is checked both where the condition holds and where it does not."""
        return self._trace.fork(compile_time(condition, "m.case"))

    def require(self, name: str, condition: Condition | bool) -> None:
        """A guard: the pattern gives up unless this holds."""
        claim = compile_time(condition, f"the guard '{_label(name)}'")
        self._trace.guards.append(Guard(name, claim))
        if name not in self._dropped:
            self._trace.given(claim, name)

    def assume(self, name: str, condition: Condition | bool) -> None:
        """A fact about run time that the pattern cannot check. Every report prints it."""
        fact = as_condition(condition)
        claim = term_of(fact)
        if not is_run_time(fact) and claim is not t.TRUE and claim is not t.FALSE:
            raise Misuse(
                "this assumption reads only types and attributes, where a comparison with ? is false; "
                "assume something of .sizes, or make it a guard with m.require"
            )
        if _label(name) not in self._dropped:
            self._trace.assumptions.append(name)
            self._trace.given(claim, name)

    def replace(self, old: Tensor | Scalar, new: Tensor | Scalar) -> None:
        trace = self._trace
        type = meaning_of(old).type if isinstance(old, Tensor | Scalar) else None
        if type is None or not any(each.result is old and each.is_matched for each in trace.applications):
            raise Misuse("the first argument of m.replace is the result of a matched op")
        if any(old is replaced for replaced, _ in trace.replacements):
            raise Misuse("this op has been replaced already")
        new = as_tensor(new) if isinstance(old, Tensor) else as_scalar(new)
        same = same_type(type, meaning_of(new).type)
        trace.expect(
            is_independent(trace, new, old),
            lambda: "the replacement uses the op that it replaces, or its sizes; use that op's operands",
        )
        trace.obligations.legal.append(Claim(same, "the replacement has the type of what it replaces"))
        trace.replacements.append((old, new))

    def _matched(self, pattern: Callable[..., _Matched], *arguments: Any) -> _Matched:
        if self._trace.has_built:
            raise Misuse("match everything with m before building anything; to build an op, use build")
        with inputs.matching(self._trace):
            return pattern(self._trace, *arguments)

    def _input(
        self, make: Callable[..., _Matched], name: str, rank: Dim | int | None, element: str | None
    ) -> _Matched:
        tensor = self._matched(make, name, element_named(element))
        if rank is not None:
            inputs.with_rank(as_tensor(tensor), as_length(rank))
        return tensor

    def _or_new(self, tensor: Tensor | None, name: str, like: Tensor | None = None) -> Tensor:
        return (
            self.tensor(name, element=None if like is None else as_tensor(like).element)
            if tensor is None
            else as_tensor(tensor)
        )

    def _value_for(self, value: Scalar | None, name: str, tensor: Tensor) -> Scalar:
        return self.scalar(name, element=tensor.element) if value is None else as_scalar(value)

    def tensor(self, name: str = "x", *, rank: Dim | int | None = None, element: str | None = None) -> Tensor:
        return self._input(inputs.argument, name, rank, element)

    def indices(self, name: str, count: Dim | int) -> Vector:
        """Numbers that the pattern is given besides its ops, such as tile sizes."""
        label = inputs.input_name(self._trace, name)
        return self._matched(unknown_indices, label, as_length(count))

    def scalar(self, name: str = "value", *, element: str | None = None) -> Scalar:
        return self._matched(inputs.scalar, name, element_named(element))


def _label(name: object) -> str:
    if not isinstance(name, str) or not name.strip():
        raise Misuse("a guard or an assumption takes its meaning in words first, and then the condition")
    return name
