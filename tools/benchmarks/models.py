"""How the cost grows with a model's depth, and with its weights."""

from __future__ import annotations

import subprocess
from collections.abc import Iterator
from pathlib import Path

from tools.benchmarks.measuring import BASE_COMMIT, Bench, Row, Run, compared, typical
from tools.benchmarks.perceptron import PASSES, compile_in_steps
from tools.benchmarks.programs import chain_of_ops
from tools.benchmarks.weights import SPELLINGS, weighted

_FEW_LAYERS, _GROWTH = 10, 10
_SHORT_RUNS, _START_UP_RUNS = 3, 9
_MEGABYTES = 58
_PROVED = {"f": "proved"}


def layers(bench: Bench) -> Iterator[Row]:
    few = bench.scaled(_FEW_LAYERS)
    small, large = (compile_in_steps(count, bench.scratch, bench.tool) for count in (few, _GROWTH * few))

    def proving(files: list[Path], times: int) -> Run:
        runs = (bench.now.run("validate", "--jobs=1", *files) for _ in range(bench.scaled(times)))
        return typical([run.expecting(_PROVED) for run in runs])

    start = proving(bench.written(chain_of_ops(0)), _START_UP_RUNS)
    yield "step", f"{few} layers", f"{_GROWTH * few} layers", "time", "net", "memory", "net"
    yield "start-up", _cpu_cost(start), *[""] * 5
    for at, flag in enumerate(PASSES):
        step = slice(at, at + 2)
        less, more = proving(small[step], _SHORT_RUNS), proving(large[step], 1)
        growth = (
            _ratio(getattr(more, figure) - fixed, getattr(less, figure) - fixed)
            for figure in ("cpu_seconds", "megabytes")
            for fixed in (0, getattr(start, figure))
        )
        yield f"`{flag}`", _cpu_cost(less), _cpu_cost(more), *growth


def _ratio(more: float, less: float) -> str:
    return f"{more / less:.1f}" if less > 0 else "lost in noise"


def _cpu_cost(run: Run) -> str:
    return f"{run.cpu_seconds:.2f} s, {run.megabytes:.0f} MB"


def weights(bench: Bench) -> Iterator[Row]:
    megabytes = bench.scaled(_MEGABYTES)
    yield f"{megabytes} MB of", f"`validate` at {BASE_COMMIT}", "now", "times as fast", "`opt`", "`dump`"
    for spelling in SPELLINGS:
        before, after = bench.written(weighted(spelling, megabytes))
        log, flag = bench.scratch / "weights.log", "--canonicalize"
        with log.open("w") as errors:
            logging = "--mlir-print-ir-before-all", "--mlir-print-ir-after-all"
            subprocess.run([bench.tool, before, flag, *logging, "-o", "/dev/null"], stderr=errors, check=True)
        new, live, saved = (
            bench.now.run(command, "--jobs=1", *arguments).expecting(_PROVED)
            for command, *arguments in (
                ("validate", before, after),
                ("opt", before, "--tool", bench.tool, "--", flag),
                ("dump", log),
            )
        )
        old = bench.base.run("validate", "--jobs=1", before, after, limit=bench.limit)
        title = f"`{spelling}`"
        if old.results and old.verdicts != _PROVED:
            yield title, f"{old.verdicts['f']} after {old.cost}", new.cost, "", live.cost, saved.cost
        else:
            yield *compared(title, old, new), live.cost, saved.cost
