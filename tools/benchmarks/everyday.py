"""What one runs on every save: the rule table, a suite of small functions, and either with a cache."""

from __future__ import annotations

import ast
import shutil
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from tools.benchmarks.measuring import BASE_COMMIT, ROOT, Bench, Row, Run, compared, typical
from tools.benchmarks.programs import chain_of_ops, many_functions

_FUNCTIONS = _OPS = 1000
_SMALL_RUNS, _LONG_RUNS = 9, 3
_EDITED_RULE = "push-unpack-through-pad"
_STARTING_RULES = {
    "decompose-pack": ["before-145879"],
    "push-unpack-through-pad": ["before-171122"],
    "infer-pack-shape": ["before-82539"],
    "infer-unpack-shape": ["before-82539"],
    "insert-pad-into-fill": ["before-74418", "llvm-22"],
    "unpack-of-pack": ["before-106094", "llvm-22"],
}
_COLUMNS = f"at {BASE_COMMIT}", "now", "times as fast"


def _chosen(names: Sequence[str]) -> list[str]:
    return [f"--rule={name}" for name in names]


def _sample(bench: Bench, names: Sequence[str]) -> list[str]:
    return sorted({*names[:: round(1 / bench.scale)], _EDITED_RULE})


@cache
def _base_table(bench: Bench) -> Run:
    names = _sample(bench, [each["name"] for each in bench.base.run("list").results])
    return _as_declared(bench.base.run("prove", "--jobs=2", *_chosen(names)))


def _as_declared(run: Run) -> Run:
    return run.expecting({each["name"]: each["expected"] for each in run.results})


def table(bench: Bench) -> Iterator[Row]:
    expected = _base_table(bench).verdicts
    copy = shutil.copytree(ROOT / "specs", bench.scratch / "own_rules")
    rules = "--jobs=2", *_chosen(list(expected))
    turns = [
        (
            bench.base.run("prove", *rules) if turn else _base_table(bench),
            bench.now.run("prove", *rules),
            bench.now.run("prove", copy, *rules),
        )
        for turn in range(bench.scaled(_LONG_RUNS))
    ]
    old, new, own = (typical([run.expecting(expected) for run in runs]) for runs in zip(*turns))
    yield "`prove --jobs 2`", *_COLUMNS
    yield compared(f"the {len(old.results)} rules of that commit", old, new)
    yield compared("the same as a user's files, so each in a process of its own", old, own)
    ranks = [[each["ranks"] for each in run.results if each["verdict"] == "proved"] for run in (old, new)]
    yield (
        f"of its {len(ranks[0])} proved rules, those for any rank",
        *(each.count("any") for each in ranks),
        "",
    )
    lowest = (min((rank for rank in each if rank != "any"), default="none") for each in ranks)
    yield "the lowest rank at which another stops", *lowest, ""
    names = [
        f"{rule}/{each}".rstrip("/") for rule, faults in _STARTING_RULES.items() for each in ("", *faults)
    ]
    runs = (
        tree.run("prove", "--jobs=2", *_chosen(_sample(bench, names))) for tree in (bench.base, bench.now)
    )
    yield compared(f"the {len(_sample(bench, names))} starting rules", *map(_as_declared, runs))


@cache
def _base_suite(bench: Bench) -> Run:
    count = bench.scaled(_FUNCTIONS)
    run = bench.base.run("validate", "--jobs=1", *bench.written(many_functions(count)))
    return run.expecting({f"f{number}": "proved" for number in range(count)})


def validate(bench: Bench) -> Iterator[Row]:
    yield "`validate --jobs 1`", *_COLUMNS
    count = len(_base_suite(bench).results)
    suite = bench.written(many_functions(count))
    yield _in_turns(bench, f"a file of {count:,} small functions", suite, "proved", _LONG_RUNS)
    yield _in_turns(
        bench, "one small function, proved", bench.written(chain_of_ops(2)), "proved", _SMALL_RUNS
    )
    example = [ROOT / "examples" / f"{side}.mlir" for side in ("before", "after")]
    yield _in_turns(bench, "the pair in `examples/`, with a counterexample", example, "refuted", _SMALL_RUNS)
    ops = 2 * bench.scaled(_OPS // 2)
    yield _in_turns(bench, f"a function of {ops:,} layout ops", bench.written(chain_of_ops(ops)), "proved", 1)


def _in_turns(bench: Bench, title: str, files: Sequence[Path], verdict: str, times: int) -> Row:
    """So that a change in the machine's speed meets both alike."""
    turns = [
        [tree.run("validate", "--jobs=1", *files) for tree in (bench.base, bench.now)]
        for _ in range(bench.scaled(times))
    ]
    expected = turns[0][0].verdicts
    if verdict not in expected.values():
        raise SystemExit(f"nothing is {verdict}: {expected}")
    return compared(title, *(typical([run.expecting(expected) for run in runs]) for runs in zip(*turns)))


def warm_cache(bench: Bench) -> Iterator[Row]:
    yield (
        "with `--cache`",
        f"at {BASE_COMMIT}, which has none",
        "warm, after the edit",
        "times as fast",
        "cold",
    )
    option = f"--cache={bench.scratch / 'cache'}"

    specs = shutil.copytree(ROOT / "specs", bench.scratch / "specs")
    names = _sample(bench, [each["name"] for each in bench.now.run("list").results])
    arguments = specs, "--jobs=2", option, *_chosen(names)
    cold = _as_declared(bench.now.run("prove", *arguments))
    _edit_rule(next(each["location"] for each in cold.results if each["name"] == _EDITED_RULE))
    warm = _checked_again(bench.now.run("prove", *arguments).expecting(cold.verdicts), _EDITED_RULE)
    yield *compared(f"today's {len(names)} rules, one edited", _base_table(bench), warm), cold.cost

    old = _base_suite(bench)
    before, after = many_functions(len(old.results))
    cold = bench.now.run("validate", "--jobs=1", option, *bench.written((before, after)))
    edited = after.replace("return", "%unused = arith.constant 1 : index\nreturn", 1)
    warm = bench.now.run("validate", "--jobs=1", option, *bench.written((before, edited)))
    warm = _checked_again(warm.expecting(old.verdicts), "f0")
    yield (
        *compared(f"{len(old.results):,} functions, one edited", old, warm),
        cold.expecting(old.verdicts).cost,
    )


def _edit_rule(location: dict[str, Any]) -> None:
    """Adds a statement that changes its code and not its meaning."""
    file = Path(location["file"])
    lines = file.read_text().split("\n")
    function = next(
        each
        for each in ast.parse("\n".join(lines)).body
        if isinstance(each, ast.FunctionDef) and (each.end_lineno or 0) >= location["line"]
    )
    lines.insert(function.body[-1].lineno - 1, "    is_edited = True")
    file.write_text("\n".join(lines))


def _checked_again(run: Run, name: str) -> Run:
    if any(each["name"] == name and each.get("cached") for each in run.results):
        raise SystemExit(f"the cache did not notice the edit of {name}")
    return run
