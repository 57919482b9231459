"""Conditions that a C++ pattern could add to its guards. Each speaks of all matched ops of one kind."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck.rules import values as v
from shapecheck.rules.candidates import Test, candidate_guards, candidate_guards_on_new
from shapecheck.rules.conditions import all_of, compile_time
from shapecheck.rules.structure import running
from shapecheck.rules.trace import Trace
from shapecheck.rules.values import name_of
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

_TENSORS: dict[str, Test] = {
    "no size of {} is a static 0": lambda tensor: (tensor.shape != 0).all(),
    "every size of {} is static": lambda tensor: tensor.shape.is_static.all(),
}


def _subjects(trace: Trace) -> Iterator[tuple[str, Test, object]]:
    for each in trace.applications:
        tests = (candidate_guards if each.is_matched else candidate_guards_on_new).of(each.op) or {}
        yield from ((words.format(each.op.mnemonic), test, each.result) for words, test in tests.items())
    results = [(old, "the result") for old, _ in trace.replacements if isinstance(old, v.Tensor)]
    for tensor, name in [*results, *((tensor, f"%{name_of(tensor)}") for tensor in trace.tensors)]:
        yield from ((words.format(name), test, tensor) for words, test in _TENSORS.items())


def candidates(trace: Trace) -> list[str]:
    """Those that say something of this run of the rule."""
    return list(dict.fromkeys(words for words, _, _ in _subjects(trace)))


def claim(words: str, trace: Trace) -> Term:
    """True of a run that has no op of its kind."""
    token = running.set(trace)
    try:
        tests = [test(subject) for found, test, subject in _subjects(trace) if found == words]
        return compile_time(all_of(tests), words) if tests else t.TRUE
    finally:
        running.reset(token)
