"""Says in words how two sums differ on a counterexample. No verdict rests on it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter

from shapecheck import ir
from shapecheck.concrete.numbers import cell_text
from shapecheck.symbolic.node import Function, Kind
from shapecheck.symbolic.rewriting import subterms
from shapecheck.symbolic.tensors import where_specified
from shapecheck.symbolic.terms import UNSPECIFIED, Term

_SYMBOLS = {"add": "+", "sub": "-", "mul": "*", "div": "/"}
_VERBS = {
    "add": "sums",
    "mul": "multiplies by",
    "min": "takes the minimum with",
    "max": "takes the maximum with",
}
_MAX_LISTED = 3
_MAX_DEPTH = 3


class SumWords:
    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` has the name in the program for each function that stands for an argument."""
        self._names = names

    def difference(self, before: Term, after: Term) -> str | None:
        """Of two elements in which every sum is written out."""
        before, after = where_specified(before), where_specified(after)
        combiner = next((each.data for each in (before, after) if _is_sum(each)), None)
        if combiner is None:
            return self._inside(before, after)
        old, new = _terms(before, combiner), _terms(after, combiner)
        lost, gained = old - new, new - old
        if lost.total() == gained.total() > 0 and (inner := self._inside(*map(_first, (lost, gained)))):
            return inner
        verb = _VERBS.get(_name(combiner)[:3], f"takes the {_name(combiner)[:-1]} with")
        if not gained and (ranges := self._ranges(old, new)):
            return f"after {verb} {ranges}"
        type = _type(combiner)
        if lost and gained:
            return f"after {verb} {self._listed(gained, type)} where before {verb} {self._listed(lost, type)}"
        if lost:
            return f"before also {verb} {self._listed(lost, type)}, which after leaves out"
        if gained and (repeated := _first(gained)) in old:
            counts = f"{_times(new[repeated])}, before {_times(old[repeated])}"
            return f"after {verb} {self._text(repeated, type)} {counts}"
        return f"after also {verb} {self._listed(gained, type)}, which before does not" if gained else None

    def _inside(self, before: Term, after: Term) -> str | None:
        """Follows what the two have in common down to sums that differ."""
        if before.kind is not after.kind or before.data != after.data or before.data in self._reads([before]):
            return None
        olds = [each for each in before.args if each not in after.args]
        news = [each for each in after.args if each not in before.args]
        pairs = (pair for pair in zip(olds, news) if any(map(_is_sum, subterms(pair))))
        return next(filter(None, (self.difference(*pair) for pair in pairs)), None)

    def _reads(self, terms: Iterable[Term]) -> dict[Function, list[Term]]:
        found: dict[Function, list[Term]] = {}
        for each in subterms(terms):
            if each.kind is Kind.CALL and each.data.name in self._names:
                found.setdefault(each.data, []).append(each)
        return found

    def _ranges(self, old: Counter[Term], new: Counter[Term]) -> str | None:
        """Where after lacks some positions along one axis of a tensor."""
        kept = self._reads(new)
        for function, reads in self._reads(old).items():
            varying = [
                axis
                for axis, values in enumerate(zip(*(read.args for read in reads)))
                if len(set(values)) > 1
            ]
            is_countable = len(varying) == 1 and all(
                read.args[varying[0]].number is not None for read in (*reads, *kept.get(function, ()))
            )
            if is_countable and 0 < len(kept.get(function, ())) < len(reads):
                index = (
                    "k" if axis in varying else self._text(each, ir.INDEX)
                    for axis, each in enumerate(reads[0].args)
                )
                ours, theirs = (
                    [read.args[varying[0]].data for read in side] for side in (kept[function], reads)
                )
                return f"k = {_runs(ours)}, before k = {_runs(theirs)}, in {self._read_text(function, index)}"
        return None

    def _read_text(self, function: Function, index: Iterable[str]) -> str:
        listed = ", ".join(index)
        return self._names[function.name] + f"[{listed}]" * bool(listed)

    def _listed(self, terms: Counter[Term], type: ir.ScalarType) -> str:
        texts = sorted(self._text(term, type) + f" ({_times(n)})" * (n > 1) for term, n in terms.items())
        rest = len(texts) - _MAX_LISTED
        return ", ".join(texts[:_MAX_LISTED]) + f" and {rest} more" * (rest > 0)

    def _text(self, term: Term, type: ir.ScalarType, depth: int = 0) -> str:
        term = where_specified(term)
        if term.number is not None:
            return cell_text(term.data, type)
        if term.kind is Kind.CALL and term.data.name in self._names:
            return self._read_text(term.data, (self._text(each, ir.INDEX, depth) for each in term.args))
        if term is UNSPECIFIED:
            return "an unspecified value"
        if depth == _MAX_DEPTH:
            return "..."
        if term.kind is not Kind.CALL or term.data.origin is None:
            reads = [self._text(read, type) for each in self._reads([term]).values() for read in each]
            return f"f({', '.join(sorted(reads)[:_MAX_LISTED])})" if reads else "a computed value"
        operands = [self._text(each, _type(term.data), depth + 1) for each in term.args]
        operands = sorted(operands) if term.data.commutative else operands
        symbol = _SYMBOLS.get(_name(term.data)[:3])
        if symbol is None:
            return f"{_name(term.data)}({', '.join(operands)})"
        return ("({})" if depth else "{}").format(f" {symbol} ".join(operands))


def _is_sum(term: Term) -> bool:
    return term.kind is Kind.CALL and term.data.monoid is not None


def _name(function: Function) -> str:
    return function.name.split(".")[1]


def _type(function: Function) -> ir.ScalarType:
    type: ir.ScalarType = attrgetter("origin.source")(function)
    return type


def _first(terms: Counter[Term]) -> Term:
    return next(iter(terms))


def _terms(element: Term, combiner: Function) -> Counter[Term]:
    assert combiner.monoid is not None
    neutral = (*combiner.monoid.identities, combiner.monoid.other_zero)
    found: Counter[Term] = Counter()
    pending = [element]
    while pending:
        term = where_specified(pending.pop())
        if term.kind is Kind.CALL and term.data == combiner:
            pending += term.args
        elif term.number is None or term.number not in neutral:
            found[term] += 1
    return found


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _runs(numbers: Sequence[int]) -> str:
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0])
    ]
    texts = [f"{run[0]}..{run[-1]}" if run[1:] else str(run[0]) for run in runs]
    return " and ".join(texts if len(texts) <= _MAX_LISTED else [*texts[:_MAX_LISTED], "more"])
