"""What a run finds, as it comes: results, and for a pipeline the timeline of each function."""

from __future__ import annotations

from msgspec import Struct, field

from shapecheck.results import Result


class Timeline(Struct, eq=False):
    """One function on its way through a compilation."""

    name: str
    start: str
    """Where it is first seen, such as `the input of inline`."""
    file: str = ""
    """That the compiler was given, if we ran it."""
    has_elided_constants: bool = False
    steps: list[Result] = field(default_factory=list)
    """One for each pass that changed it. `Findings` fills in this and the rest."""
    finish: str | None = None
    """Where it is last seen. None while it is being followed."""
    remark: str = ""


class Step(Struct, frozen=True):
    timeline: Timeline
    result: Result


class Ending(Struct, frozen=True):
    timeline: Timeline
    finish: str
    remark: str = ""


class Skipped(Struct, frozen=True):
    """Something that there was no reason or no way to check."""

    note: str


Finding = Result | Step | Ending | Skipped


class Findings(Struct):
    results: list[Result] = field(default_factory=list)
    """Those of steps too."""
    skipped: list[str] = field(default_factory=list)
    timelines: list[Timeline] = field(default_factory=list)
    incomplete: str | None = None
    """What stopped the run."""

    def add(self, finding: Finding) -> None:
        if isinstance(finding, Step | Ending) and not finding.timeline.steps:
            self.timelines.append(finding.timeline)
        match finding:
            case Result():
                self.results.append(finding)
            case Step(timeline, result):
                self.results.append(result)
                timeline.steps.append(result)
            case Ending(timeline, finish, remark):
                timeline.finish, timeline.remark = finish, remark
            case Skipped(note) if note not in self.skipped:
                self.skipped.append(note)

    @property
    def outside_timelines(self) -> list[Result]:
        steps = {id(step) for timeline in self.timelines for step in timeline.steps}
        return [result for result in self.results if id(result) not in steps]
