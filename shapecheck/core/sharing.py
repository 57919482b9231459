"""Evaluates once what both programs compute, so that only their differences reach the solver."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable

from shapecheck.core.opaque_calls import repeats
from shapecheck.core.scope import OpaqueCall, Scope
from shapecheck.symbolic.tensors import SymbolicTensor, Value

_FAILED_MERGES = 4


class Known:
    """The results of the ops outside any region, by the op's form and its tensor operands.

    With `merges`, an op of after also gets the results of the next like op of before if their operands
    are proved equal. What follows a local change is then shared again.
    """

    def __init__(self, merges: bool = False) -> None:
        self._unmatched: dict[Hashable, deque[OpaqueCall]] = {}
        self._calls: dict[Hashable, OpaqueCall] = {}
        self._failures_left = _FAILED_MERGES if merges else 0

    def results(
        self, scope: Scope, form: Hashable, tensors: tuple[Value, ...], evaluate: Callable[[], list[Value]]
    ) -> list[Value]:
        key = (form, tensors)
        if key not in self._calls:
            # not mutated: merging within before would be right, but slow
            call = self._merged(scope, form, tensors) if scope.run.in_after else None
            self._calls[key] = call = call or OpaqueCall(scope.path, tensors, evaluate())
            if not scope.run.in_after and any(isinstance(each, SymbolicTensor) for each in call.results):
                self._unmatched.setdefault(form, deque()).append(call)
        self._calls[key].is_matched |= scope.run.in_after
        return self._calls[key].results

    def _merged(self, scope: Scope, form: Hashable, tensors: tuple[Value, ...]) -> OpaqueCall | None:
        candidates = self._unmatched.get(form)
        while candidates and candidates[0].is_matched:
            candidates.popleft()
        if not candidates or not self._failures_left:
            return None
        is_same = repeats(scope, candidates[0], tensors, exactly=True)
        self._failures_left += 1 if is_same else -1
        return candidates[0] if is_same else None
