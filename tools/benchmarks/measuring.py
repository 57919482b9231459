"""Runs shapecheck as a whole process, from this checkout or from the commit that it is compared with."""

from __future__ import annotations

import compileall
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Any

from tools.benchmarks.programs import Pair

ROOT = Path(__file__).parents[2]
BASE_COMMIT = "9440713"
_BASE_NEEDS = "xdsl>=0.75,<0.76"
_STOPPED = 124

# A process of its own, because a child starts with its parent's peak memory.
_METER = """
import resource, subprocess, sys, time
start = time.monotonic()
status = subprocess.call(sys.argv[1:])
seconds, usage = time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(status, seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
"""

Row = Sequence[object]


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    """Of the largest process."""
    results: list[dict[str, Any]]
    """Empty if it was stopped."""

    @property
    def verdicts(self) -> dict[str, str]:
        return {each["name"]: each["verdict"] for each in self.results}

    @property
    def cost(self) -> str:
        return f"{'' if self.results else '> '}{self.seconds:.2f} s, {self.megabytes:.0f} MB"

    def expecting(self, verdicts: dict[str, str]) -> Run:
        """A figure for a wrong answer would mean nothing."""
        wrong = {name: found for name in verdicts if (found := self.verdicts.get(name)) != verdicts[name]}
        if wrong:
            sys.exit(f"unexpected verdicts: {wrong}")
        return self


def typical(runs: Sequence[Run]) -> Run:
    figures = ("seconds", "cpu_seconds", "megabytes")
    return replace(runs[0], **{name: median(getattr(each, name) for each in runs) for name in figures})


def compared(title: str, old: Run, new: Run) -> Row:
    return title, old.cost, new.cost, f"{'' if old.results else '> '}{old.seconds / new.seconds:.1f}"


class Tree:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        for part in ("shapecheck", "specs"):
            compileall.compile_dir(folder / part, quiet=1)

    def run(self, command: str, *arguments: object, limit: float = 0) -> Run:
        """A `limit` of 0 seconds is none."""
        words = [sys.executable, "-m", "shapecheck", command, "--format=json", *map(str, arguments)]
        metered = subprocess.run(
            [sys.executable, "-c", _METER, "timeout", str(limit), *words],
            cwd=self._folder,
            env={**os.environ, "PYTHONPATH": str(self._folder)},
            capture_output=True,
            text=True,
        )
        *report, figures = metered.stdout.splitlines()
        status, seconds, cpu_seconds, megabytes = map(float, figures.split()[-4:])
        if status not in (0, 1, 3, _STOPPED):
            sys.exit(f"{command} in {self._folder} gave the status {status:.0f}:\n{metered.stderr}")
        results = [] if status == _STOPPED else json.loads("".join(report))["results"]
        return Run(seconds, cpu_seconds, megabytes, results)


@dataclass(frozen=True)
class Bench:
    scratch: Path
    tool: str
    limit: float
    """Seconds, for what may not end in reasonable time."""
    scale: float
    """The share of each workload that is run."""

    @cached_property
    def now(self) -> Tree:
        return Tree(ROOT)

    @cached_property
    def base(self) -> Tree:
        folder = self.scratch / BASE_COMMIT
        subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--target", folder, _BASE_NEEDS], check=True
        )
        archive = subprocess.check_output(["git", "archive", BASE_COMMIT, "shapecheck", "specs"], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        return Tree(folder)

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def written(self, pair: Pair) -> list[Path]:
        paths = [self.scratch / f"{side}.mlir" for side in ("before", "after")]
        for path, text in zip(paths, pair):
            path.write_text(text)
        return paths
