"""What a timeline shows in every format: its rows, and the sentences on which stretch is proved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from shapecheck.report.findings import Timeline
from shapecheck.report.outcome import outcome
from shapecheck.results import Result

_MOST_RANGES = 12


class Row(Struct, frozen=True):
    """One step, or several in a row that stand outside what is modelled."""

    number: int
    """Of the first, counting from 1."""
    steps: Sequence[Result]

    @property
    def label(self) -> str:
        return (
            str(self.number) if len(self.steps) == 1 else f"{self.number}-{self.number + len(self.steps) - 1}"
        )

    @property
    def passes(self) -> str:
        first, last = pass_name(self.steps[0]), pass_name(self.steps[-1])
        return first if len(self.steps) == 1 else f"{first} ... {last}"

    @property
    def outside(self) -> str:
        """The levels, or nothing."""
        return listed(dict.fromkeys(str(step.extra["outside"]) for step in self.steps if is_outside(step)))


def is_outside(step: Result) -> bool:
    return "outside" in step.extra


def pass_name(step: Result) -> str:
    return str(step.extra.get("pass") or "(unnamed pass)")


def rows(steps: Sequence[Result], first: int = 1) -> Iterator[Row]:
    for outside, group in groupby(enumerate(steps, first), lambda each: is_outside(each[1])):
        numbered = list(group)
        if outside:
            yield Row(numbered[0][0], [step for _, step in numbered])
        else:
            yield from (Row(number, [step]) for number, step in numbered)


def first_wrong(timeline: Timeline) -> Result | None:
    return next((step for step in timeline.steps if step.verdict == "refuted"), None)


def is_proved(timeline: Timeline) -> bool:
    return timeline.finish is not None and all(step.verdict == "proved" for step in timeline.steps)


def conclusion(timeline: Timeline) -> list[str]:
    """Never says more than the steps do."""
    steps, name = timeline.steps, f"@{timeline.name}"
    if timeline.finish is None:
        return [*_partial(timeline), f"The run was stopped before {name} was followed to its end."]
    stretch = f"from {timeline.start} to {timeline.finish}"
    if not steps:
        sentences = [
            f"No pass changed {name} {stretch}." if timeline.start != timeline.finish else _once(timeline)
        ]
    elif is_proved(timeline):
        assumed = ", under the assumptions of its steps" * any(step.assumptions for step in steps)
        sentences = [f"{name} is proved {stretch}{assumed}."]
    else:
        sentences = _partial(timeline)
    if timeline.has_elided_constants:
        sentences.append(
            "That leaves aside the elements of its elided constants, which the log does not show."
        )
    return sentences + [timeline.remark] * bool(timeline.remark)


def _once(timeline: Timeline) -> str:
    return f"The log shows @{timeline.name} only in {timeline.start}."


def _partial(timeline: Timeline) -> list[str]:
    steps = timeline.steps
    proved = [number for number, step in enumerate(steps, 1) if step.verdict == "proved"]
    undecided = [number for number, step in enumerate(steps, 1) if outcome(step) == "undecided"]
    leading = next((number for number, step in enumerate(steps) if step.verdict != "proved"), len(steps))
    sentences = []
    if leading:
        end = f"the output of {pass_name(steps[leading - 1])}"
        sentences.append(
            f"@{timeline.name} is proved from {timeline.start} to {end} ({_ranges(proved[:leading])})."
        )
    if wrong := first_wrong(timeline):
        number = next(number for number, step in enumerate(steps, 1) if step is wrong)
        known = "known to be wrong" if undecided and undecided[0] < number else "that is wrong"
        sentences.append(f"The first pass {known} is {pass_name(wrong)} (step {number}).")
    if undecided:
        sentences.append(f"Undecided: {_ranges(undecided)}.")
    if proved[leading:]:
        sentences.append(f"Proved only against the step before: {_ranges(proved[leading:])}.")
    return sentences if proved else [*sentences, f"No step of @{timeline.name} is proved."]


def _ranges(numbers: Sequence[int]) -> str:
    runs = [
        [number for _, number in run]
        for _, run in groupby(enumerate(numbers), lambda each: each[1] - each[0])
    ]
    parts = [str(run[0]) if len(run) == 1 else f"{run[0]} to {run[-1]}" for run in runs[:_MOST_RANGES]]
    if rest := sum(map(len, runs[_MOST_RANGES:])):
        parts.append(f"{rest} more")
    return f"step{'s' * (len(numbers) > 1)} {listed(parts)}"


def listed(items: Iterable[str]) -> str:
    *most, last = [*items] or [""]
    return f"{', '.join(most)} and {last}" if most else last
