"""`python -m tools.schedules`. The exit status is 1 if something was proved that differs."""

from __future__ import annotations

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from pathlib import Path
from statistics import median

from shapecheck.errors import InputError
from shapecheck.mlir.tool import find_tool
from shapecheck.options import Options
from tools.schedules.schedule import KINDS
from tools.schedules.trial import Trial, run_trial

_DECIDED = ("proved", "refuted")


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.schedules", description=__doc__)
    parser.add_argument("--programs", type=int, default=300, metavar="N", help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the first program (default: 0)")
    parser.add_argument("--kind", action="append", metavar="GLOB", help="(default: each in turn)")
    parser.add_argument("--mutants", type=int, default=2, metavar="N", help="of a proved pair (default: 2)")
    parser.add_argument("--timeout", type=float, default=60, metavar="SECONDS", help="(default: 60)")
    parser.add_argument("--save", type=Path, metavar="DIR", help="keep the pairs that are not rightly proved")
    arguments = parser.parse_args(argv)
    if arguments.programs < 1:
        parser.error("--programs must be at least 1")
    try:
        compiler = find_tool("mlir-opt-22", arguments.timeout)
    except InputError as error:
        parser.error(error.cause)
    kinds = [name for name in sorted(KINDS) if any(fnmatch(name, each) for each in arguments.kind or "*")]
    if not kinds:
        parser.error(f"--kind matches none of {', '.join(sorted(KINDS))}")
    options, trials = Options(timeout=arguments.timeout), []
    for seed in range(arguments.seed, arguments.seed + arguments.programs):
        trial = run_trial(seed, kinds[seed % len(kinds)], compiler, options, arguments.mutants)
        trials.append(trial)
        print(_line(trial), flush=True)
        if arguments.save and (trial.false_proofs or trial.result.verdict != "proved"):
            trial.save(arguments.save)
    print("", *_summary(trials), sep="\n")
    return int(any(trial.false_proofs for trial in trials))


def _line(trial: Trial) -> str:
    result = trial.result
    why = result.counterexample.summary if result.counterexample else result.detail
    alarm = "PROVED, YET IT OR A MUTANT DIFFERS" * bool(trial.false_proofs)
    return f"{trial.name:32} {result.verdict:11} {trial.seconds:5.1f} s  {alarm or why}".rstrip()


def _summary(trials: Sequence[Trial]) -> Iterator[str]:
    for kind in sorted({trial.kind for trial in trials}):
        yield f"{kind:32} {_tally([trial.result.verdict for trial in trials if trial.kind == kind])}"
    decided = sum(trial.result.verdict in _DECIDED for trial in trials)
    seconds = [trial.seconds for trial in trials]
    proved = [trial for trial in trials if trial.result.verdict == "proved"]
    yield f"\n{decided} of {len(trials)} decided ({decided / len(trials):.1%})"
    yield f"verdicts: {_tally([trial.result.verdict for trial in trials])}"
    yield f"CPU seconds for one: median {median(seconds):.2f}, most {max(seconds):.2f}"
    yield f"proved pairs that were run: {sum(trial.inputs > 0 for trial in proved)} of {len(proved)}"
    yield f"mutants that differ: {_tally([verdict for trial in proved for verdict in trial.mutants])}"
    yield f"false proofs: {sum(len(trial.false_proofs) for trial in trials)}"


def _tally(verdicts: Sequence[str]) -> str:
    return ", ".join(f"{count} {verdict}" for verdict, count in Counter(verdicts).most_common()) or "none"


if __name__ == "__main__":
    sys.exit(main())
