"""The report of a hunt for people, and the files that it adds to a result's folder."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, cast

from shapecheck.report.counterexample import describe_counterexample
from shapecheck.report.outcome import outcome
from shapecheck.report.style import paint, printable, printable_lines
from shapecheck.report.text import MARKS, remark, verdict_text
from shapecheck.results import Result

_COLUMNS = {
    "total": "instances",
    "fired": "fired",
    "agreed": "agreed",
    "near_misses": "near misses",
    "declined": "declined",
    "overlapped": "overlapped",
    "drifted": "drifted",
}


def hunt_report(results: Sequence[Result], *, llvm: int, colour: bool, verbose: bool) -> str:
    faults = [result for result in results if result.verdict == "refuted"]
    rules = list(filter(_is_first, results))
    lines = []
    for result in faults:
        lines += [*_fault(result, llvm, colour, verbose), ""]
    for result in rules:
        for example in _drift(result):
            lines += [*_drift_example(result, example, colour), ""]
    lines += _table(rules, faults, colour)
    return "\n".join([*lines, "", _closing(rules, faults)]) + "\n"


def describe_hunted(result: Result, llvm: int) -> list[str]:
    """All that is known of one result."""
    lines = [*_fault(result, llvm, False, True), ""] if result.verdict == "refuted" else []
    for example in _drift(result):
        lines += [*_drift_example(result, example, False), ""]
    return lines + (_table([result], [result] * bool(result.kind), False) if _is_first(result) else [])


def _is_first(result: Result) -> bool:
    """Of a rule's results, the first has its counts and its drift."""
    return result.name == result.extra["rule"]


def hunt_files(result: Result) -> dict[str, str]:
    files = {"reproduce.sh": f"{result.extra['command']}\n"} if "command" in result.extra else {}
    for number, example in enumerate(_drift(result), 1):
        notes = [example["summary"], *_built(example)]
        comments = [f"# {line}".rstrip() for note in notes for line in printable_lines(note)]
        files[f"drift-{number}.sh"] = "\n".join([*comments, example["command"], ""])
    return files


def _drift(result: Result) -> Sequence[Mapping[str, Any]]:
    return cast("Sequence[Mapping[str, Any]]", result.extra.get("drift", ()))


def _counted(count: object, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def _fault(result: Result, llvm: int, colour: bool, verbose: bool) -> list[str]:
    """The command is not indented, so that it can be copied from the screen."""
    title = f"== {result.name}: {verdict_text(result)}, in {_counted(result.extra['sightings'], 'instance')}"
    lines = [paint(printable(title), "red", colour), paint(printable(remark(result)), "bold", colour)]
    if result.counterexample and result.detail:
        lines += printable_lines(result.detail)
    if not result.extra["needs_whole_match"]:
        lines.append(
            "It takes only some of the ops that the rule matches, so another pattern may be at fault."
        )
    if why := result.extra["not_reduced"]:
        lines.append(printable(f"It is not reduced to the end: {why}"))
    if "emitted" in result.extra:
        lines.append(printable(f"written to {result.extra['emitted']}"))
    lines += ["", *printable_lines(str(result.extra["command"]))]
    if result.counterexample:
        omitted = () if verbose else ("before", "values in before", "values in after")
        lines += describe_counterexample(result.counterexample, llvm, colour, omitted)
    return lines


def _drift_example(result: Result, example: Mapping[str, Any], colour: bool) -> list[str]:
    title = f"== {result.extra['model']}: drift, in {_counted(example['instances'], 'instance')}"
    lines = [paint(printable(title), "yellow", colour), paint(printable(example["summary"]), "bold", colour)]
    return lines + [
        line for text in ["", example["command"], *_built(example)] for line in printable_lines(text)
    ]


def _built(example: Mapping[str, Any]) -> list[str]:
    unguarded = " without that guard" if example["guard"] else ""
    titles = {"rule_builds": f"the rule{unguarded} builds:", "compiler_builds": "the compiler builds:"}
    return [
        line
        for key, title in titles.items()
        if example[key]
        for line in ["", title, *printable_lines(example[key], "  ")]
    ]


def _table(rules: Sequence[Result], faults: Sequence[Result], colour: bool) -> list[str]:
    names = [printable(str(result.extra["model"])) for result in rules]
    width = max(map(len, ["rule", *names]))
    lines = [paint(f"      {'rule':<{width}}  {'  '.join(_COLUMNS.values())}  verdict", "bold", colour)]
    for name, result in zip(names, rules):
        counts = cast("Mapping[str, int]", result.extra.get("instances", {}))
        cells = "  ".join(f"{counts.get(key, '-'):>{len(title)}}" for key, title in _COLUMNS.items())
        kinds = [str(each.kind) for each in faults if each.extra["rule"] == result.name]
        verdict = f"refuted ({', '.join(dict.fromkeys(kinds))})" if kinds else result.verdict
        mark, style = MARKS[outcome(result)]
        lines.append(f"{paint(mark.ljust(4), style, colour)}  {name:<{width}}  {cells}  {verdict}")
        notes = [result.detail] if result.verdict in ("unknown", "unsupported") else []
        notes += [f"drift: {example['summary']}" for example in _drift(result)]
        notes += cast("Sequence[str]", result.extra.get("notes", ()))
        lines += [printable(f"        {note}") for note in notes]
    return lines


def _closing(rules: Sequence[Result], faults: Sequence[Result]) -> str:
    counts = [
        cast("Mapping[str, int]", each.extra["instances"]) for each in rules if "instances" in each.extra
    ]
    parts = [
        _counted(len(faults), "fault"),
        f"{_counted(sum(bool(_drift(each)) for each in rules), 'rule')} with drift",
    ]
    if undecided := sum(each["undecided"] for each in counts):
        parts.append(f"{_counted(undecided, 'output')} not validated")
    if untried := sum(each.verdict in ("unknown", "unsupported") for each in rules):
        parts.append(f"{_counted(untried, 'rule')} undecided")
    if cut := sum(bool(each.extra.get("cut_short")) for each in rules):
        parts.append(f"{_counted(cut, 'rule')} cut short by the budget")
    total = _counted(sum(each["total"] for each in counts), "instance")
    return f"{total} of {_counted(len(counts), 'rule')}: {', '.join(parts)}"
