"""Measures `shapecheck dump` on a correct pipeline.

    python -m tools.pipelines PATH ... [--plant] [--long]

PATH is a log, or a folder with `model.mlir`, `passes` (one a line) and perhaps a transform library,
`schedule.mlir`. Every step must be proved, and for a folder `opt --each-pass` must find the same steps.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from shapecheck.mlir.logs.dumps import Dump, read_log

_EDITS = [
    (r"arith\.mulf", "arith.addf"),
    (r"arith\.addf", "arith.subf"),
    (r"arith\.maximumf", "arith.minimumf"),
    (r"arith\.muli(?=.*: i\d+$)", "arith.addi"),
    (r"arith\.addi(?=.*: i\d+$)", "arith.subi"),
    (r"arith\.maxsi", "arith.minsi"),
    (r"(arith\.constant )0(?= : i\d+$)", r"\g<1>1"),
    (r"math\.exp\b", "math.sin"),
    (r"(vector\.fma %\S+), (%\S+), (%\S+) :", r"\1, \3, \2 :"),
    (r"(arith\.constant (?:dense<)?)0\.000000e\+00", r"\g<1>1.000000e+00"),
]
_REPEATS = 10
_MOST_TIME, _MOST_MEMORY = 12, 1.25


@dataclass(frozen=True)
class Run:
    steps: list[tuple[str, str | None, str]]
    """Function, pass and verdict."""
    seconds: float
    """Of CPU."""
    megabytes: int
    """Of the largest process."""

    def __str__(self) -> str:
        counts = Counter(verdict for _, _, verdict in self.steps)
        verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
        return f"{verdicts or 'no step'} in {self.seconds:.1f} s of CPU and {self.megabytes} MB"


def shapecheck(command: str, *arguments: str | Path) -> Run:
    words = [sys.executable, "-m", "shapecheck", command, "--format=json", "--jobs=1", *map(str, arguments)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout
        results = json.load(process.stdout)["results"]
        _, _, usage = os.wait4(process.pid, 0)
    steps = [(each["name"], each.get("pass"), each["verdict"]) for each in results]
    return Run(steps, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10)


def pipeline_flag(folder: Path) -> str:
    passes = (folder / "passes").read_text().split("\n")
    if (schedule := folder / "schedule.mlir").exists():
        passes.insert(0, f"transform-preload-library{{transform-library-paths={schedule}}}")
    return f"--pass-pipeline=builtin.module({','.join(filter(None, passes))})"


def planted_logs(log: Path) -> Iterator[tuple[str, Iterator[tuple[str, str]]]]:
    """For each dump after a pass, the pass and some edits: the new line, and the log up to that dump."""
    lines = log.read_text().split("\n")
    dumps = [entry for entry in read_log(str(log)) if isinstance(entry, Dump)]
    for number, (dump, following) in enumerate(zip(dumps, [*dumps[1:], None])):
        if number and not dump.is_before:
            end = (following.location.line or 0) - 1 if following else len(lines)
            yield dump.flag, _edits(lines[:end], dump.first_line - 1, number // 2)


def _edits(lines: list[str], start: int, turn: int) -> Iterator[tuple[str, str]]:
    """Each kind of edit once, on the last line that it fits. `turn` varies which kind comes first."""
    edits = []
    for pattern, replacement in _EDITS:
        if places := [place for place in range(start, len(lines)) if re.search(pattern, lines[place])]:
            edits.append((places[-1], re.sub(pattern, replacement, lines[places[-1]])))
    for offset in range(len(edits)):
        place, line = edits[(turn + offset) % len(edits)]
        yield line.strip(), "\n".join([*lines[:place], line, *lines[place + 1 :], ""])


def check_planted(log: Path, scratch: Path, timeout: str) -> bool:
    """An edit that is proved may be harmless, as in dead code. It is shown, and another is tried."""
    outcomes: Counter[str] = Counter()
    for flag, edits in planted_logs(log):
        outcome = "with no edit"
        for line, text in edits:
            (scratch / "planted.log").write_text(text)
            steps = shapecheck("dump", scratch / "planted.log", timeout, f"--cache={scratch / 'cache'}").steps
            wrong = [blamed for _, blamed, verdict in steps if verdict == "refuted"]
            outcome = "named" if wrong[:1] == [flag] else f"blamed on {wrong[0]}" if wrong else steps[-1][2]
            if outcome != "named":
                print(f"  {flag}, `{line[:80]}`: {outcome}", flush=True)
            if outcome != "proved":
                break
        outcomes[outcome] += 1
    print(f"  planted edits: {', '.join(f'{count} {outcome}' for outcome, count in outcomes.most_common())}")
    return set(outcomes) == {"named"}


def check_long(log: Path, scratch: Path, once: Run, timeout: str) -> bool:
    """The log must have dumps before the passes, so that each repetition counts as a compilation."""
    (scratch / "long.log").write_text(log.read_text() * _REPEATS)
    run = shapecheck("dump", scratch / "long.log", timeout)
    time, memory = run.seconds / once.seconds, run.megabytes / once.megabytes
    print(f"  {_REPEATS} times as long: {run}, which is {time:.1f} and {memory:.2f} times as much")
    return len(run.steps) == _REPEATS * len(once.steps) and time <= _MOST_TIME and memory <= _MOST_MEMORY


def check(path: Path, scratch: Path, arguments: argparse.Namespace) -> bool:
    log, timeout = path, f"--timeout={arguments.timeout}"
    if path.is_dir():
        log = scratch / "pipeline.log"
        logging = ["--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "--mlir-disable-threading"]
        with log.open("w") as errors:
            command = [arguments.tool, str(path / "model.mlir"), pipeline_flag(path), *logging]
            subprocess.run(command, stdout=subprocess.DEVNULL, stderr=errors, check=True)
    saved = shapecheck("dump", log, timeout)
    print(f"{path.name}\n  dump: {saved}", flush=True)
    checks = [{verdict for _, _, verdict in saved.steps} == {"proved"}]
    if path.is_dir():
        options = ["--each-pass", "--tool", arguments.tool, timeout]
        live = shapecheck("opt", path / "model.mlir", *options, "--", pipeline_flag(path))
        checks.append(live.steps == saved.steps)
        print(f"  opt --each-pass: {live}; {'the same' if checks[-1] else 'OTHER'} steps", flush=True)
    if arguments.plant:
        checks.append(check_planted(log, scratch, timeout))
    if arguments.long:
        checks.append(check_long(log, scratch, saved, timeout))
    return all(checks)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--plant", action="store_true", help="plant one wrong edit after each pass in turn")
    parser.add_argument("--long", action="store_true", help=f"compare with a log {_REPEATS} times as long")
    parser.add_argument("--tool", default="mlir-opt-22")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for a step")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        checks = [check(path.absolute(), Path(scratch), arguments) for path in arguments.paths]
    return int(not all(checks))


if __name__ == "__main__":
    sys.exit(main())
