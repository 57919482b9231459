"""Conditions that a C++ pattern could add to its guards. Each speaks of all matched ops of one kind."""

from __future__ import annotations

from collections.abc import Iterator

from shapecheck.rules import values as v
from shapecheck.rules.candidates import Test, candidate_guards, candidate_guards_on_new, signs_of_work
from shapecheck.rules.conditions import Condition, all_of, compile_time, term_of
from shapecheck.rules.preferences import is_ordinary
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


def signs_of_use(trace: Trace) -> dict[str, Term]:
    """What programs that are worth a rewrite have. Each also says that no tensor is empty."""
    token = running.set(trace)
    try:
        signs: dict[str, list[Condition | bool]] = {}
        matched = [each for each in trace.applications if each.is_matched]
        # A rule that removes its only op may well be meant for one that does nothing.
        is_fold = len(matched) == 1 and sum(each.op is matched[0].op for each in trace.applications) == 1
        for each in () if is_fold else matched:
            for words, test in (signs_of_work.of(each.op) or {}).items():
                signs.setdefault(words.format(each.op.mnemonic), []).append(test(each.result))
        for old, _ in trace.replacements:
            if isinstance(old, v.Tensor):
                signs.setdefault("the result has several elements", []).append((old.sizes > 1).any())
        return {words: is_ordinary(trace) & term_of(all_of(tests)) for words, tests in signs.items()}
    finally:
        running.reset(token)
