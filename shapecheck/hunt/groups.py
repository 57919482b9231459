"""Faults that have one cause: the same trigger, symptom and ops, once no op can be taken away."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from shapecheck.hunt.compiler import Compiler
from shapecheck.hunt.faults import Fault
from shapecheck.hunt.rounds import Findings


@dataclass(frozen=True)
class Group:
    fault: Fault
    """The plainest, of those that took the fewest steps from a test input."""
    origin: str
    """The key of its subject."""
    variation: tuple[str, ...]
    compiler: Compiler
    seen: Counter[str]
    """By subject, how many of its samples showed the fault."""
    whole: Counter[str]
    """Likewise, of those in which the fault took every op."""
    unfinished: str | None = None
    """Why it is not reduced to the end."""

    @property
    def rule(self) -> str:
        """The one under which it is reported."""
        return max(self.seen, key=lambda name: (self.whole[name], self.seen[name]))

    def reduced_to(self, fault: Fault, unfinished: str | None) -> Group:
        whole = self.whole if len(fault.case.steps) == len(self.fault.case.steps) else Counter()
        return replace(self, fault=fault, whole=whole, unfinished=unfinished)


def sighted(findings: Mapping[str, Findings], compilers: Mapping[str, Compiler]) -> Iterator[Group]:
    """A group for each single sighting."""
    for name, found in findings.items():
        for each in found.sightings:
            seen, whole = Counter([name]), Counter([name] * each.is_whole)
            yield Group(each.fault, name, each.variation, compilers[name], seen, whole)


def grouped(groups: Iterable[Group]) -> list[Group]:
    by_cause: dict[object, Group] = {}
    for group in groups:
        key = (group.compiler.trigger, group.fault.cause)
        if (other := by_cause.get(key)) is not None:
            plainer = min(other, group, key=lambda each: (len(each.variation), each.fault.case.size))
            group = replace(plainer, seen=other.seen + group.seen, whole=other.whole + group.whole)
        by_cause[key] = group
    return list(by_cause.values())
