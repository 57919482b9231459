"""A record of results, against which known trouble passes and anything worse fails.

docs/ci.md describes the file.
"""

from __future__ import annotations

import json
import os
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, cast

from shapecheck.errors import InputError
from shapecheck.ir import Location
from shapecheck.report.outcome import objection, outcome, with_extra, with_objection
from shapecheck.results import Result

VERSION = 1
_VERSION_KEY = "shapecheck_baseline"

_Key = tuple[str, int]


@dataclass(frozen=True)
class Entry:
    name: str
    """What was checked: the file, the flags and the pass where there are any, and the rule or function."""
    troubles: list[str]
    ranks: int | str | None = None


class Baseline:
    def __init__(self, known: Sequence[Entry] | None) -> None:
        """With None, all trouble is known, as it is while a baseline is being written."""
        self._known = None if known is None else dict(zip(_keys(known), known))
        self._seen: Counter[str] = Counter()
        self.entries: list[Entry] = []

    def judged(self, result: Result, is_step: bool) -> Result:
        entry = Entry(_name(result, is_step), _troubles(result), result.ranks)
        self.entries.append(entry)
        self._seen[entry.name] += 1
        old = entry if self._known is None else self._known.get((entry.name, self._seen[entry.name]))
        if old is None:
            return result
        if _reach(entry.ranks) < _reach(old.ranks) and result.verdict == "proved":
            return with_objection(
                result, f"worse than the baseline, where its proof reaches rank {old.ranks}"
            )
        if not set(entry.troubles) <= set(old.troubles):
            why = f"worse than the baseline, where it is {', '.join(old.troubles) or 'right'}"
            return with_objection(result, "; ".join(filter(None, [objection(result), why])))
        return with_extra(result, known=True) if entry.troubles else result

    def lost(self, skipped: Sequence[str]) -> list[Result]:
        """What this run no longer reached. It may well leave out whole files or rules."""
        missing = [entry for (name, count), entry in (self._known or {}).items() if self._seen[name] < count]
        if len(missing) < len(self._known or {}):
            files = {note.partition(":")[0] for note in skipped}
            missing = [entry for entry in missing if entry.name.partition("  ")[0] in files]
        why = "worse than the baseline, where it is checked"
        return [
            with_objection(Result(name=entry.name, verdict="unknown", detail="it was not checked"), why)
            for entry in missing
        ]


def _keys(entries: Sequence[Entry]) -> list[_Key]:
    """A pass may run several times, and a file may hold two functions of one name."""
    counts: Counter[str] = Counter()
    keys = []
    for entry in entries:
        counts[entry.name] += 1
        keys.append((entry.name, counts[entry.name]))
    return keys


def _name(result: Result, is_step: bool) -> str:
    run = [result.extra["file"], " ".join(result.trigger)] if "file" in result.extra else []
    return "  ".join(
        str(part) for part in [*run, result.extra["pass"] if is_step else "", result.name] if part
    )


def _troubles(result: Result) -> list[str]:
    if outcome(result) == "passed":
        return []
    drifts = cast("list[dict[str, Any]]", result.extra.get("drift", []))
    found = [f"drift: {each['kind']}" + (f" '{each['guard']}'" if each["guard"] else "") for each in drifts]
    if outcome(result) == "undecided" or result.verdict in ("unknown", "unsupported"):
        found.append("undecided")
    elif result.verdict in ("refuted", "vacuous", "differs"):
        found.append(f"{result.verdict} ({result.kind})" if result.kind else result.verdict)
    return found + [why for why in [objection(result)] if why and not drifts]


def _reach(ranks: int | str | None) -> float:
    return ranks if isinstance(ranks, int) else float("inf") if ranks else -1


def read_baseline(path: str) -> list[Entry]:
    try:
        document = json.loads(Path(path).read_bytes())
        version = document[_VERSION_KEY]
        if version != VERSION:
            raise InputError(
                f"this baseline has version {version!r}, and this release reads {VERSION}", Location(path)
            )
        return [
            Entry(str(each["name"]), [*map(str, each["troubles"])], each.get("ranks"))
            for each in document["results"]
        ]
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}", Location(path)) from None
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not a baseline: {error.msg}", Location(path, error.lineno, error.colno)
        ) from None
    except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
        raise InputError("this is not a baseline; --write-baseline makes one", Location(path)) from None


def check_writable(path: str) -> None:
    """Before the work. Only a baseline is ever replaced."""
    if os.path.lexists(path):
        read_baseline(path)
    elif not Path(path).absolute().parent.is_dir():
        raise InputError("its folder does not exist", Location(path))


def write_baseline(path: str, entries: Sequence[Entry]) -> None:
    """A line for each result, so that a change reads well in review."""
    ordered = sorted(entries, key=lambda entry: entry.name)
    lines = ",\n".join(f"  {json.dumps(asdict(entry))}" for entry in ordered)
    target = Path(path).resolve()
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "baseline")
            draft.write_text(f'{{"{_VERSION_KEY}": {VERSION}, "results": [\n{lines}\n]}}\n')
            draft.replace(target)
    except OSError as error:
        raise InputError(f"cannot write it: {error.strerror}", Location(path)) from None
