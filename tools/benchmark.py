"""Measures what docs/performance.md reports, as Markdown: `python tools/benchmark.py [SECTION ...]`."""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import median

from shapecheck.check.function_pair import check_pair
from shapecheck.mlir.reader import read_file, read_text
from shapecheck.options import DEFAULT_MAX_RANK, Options
from shapecheck.rules.loading import load_rules
from shapecheck.rules.proving import prove_rule
from tools.benchmarks.programs import chain_of_ops, expand_of_collapse, many_functions, pack_of_unpack

ROOT = Path(__file__).parents[1]
RANKS = range(1, 9)
REPEATS = 3
STARTING_TABLE = {
    "decompose-pack": ["before-145879"],
    "push-unpack-through-pad": ["before-171122"],
    "infer-pack-shape": ["before-82539"],
    "infer-unpack-shape": ["before-82539"],
    "insert-pad-into-fill": ["before-74418", "llvm-22"],
    "unpack-of-pack": ["before-106094", "llvm-22"],
}

# A process of its own, because a child starts with its parent's peak memory.
_METER = """
import resource, subprocess, sys, time
start = time.monotonic()
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(code, time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""

Row = Sequence[object]


def whole_process(*arguments: object, status: int = 0) -> tuple[float, int]:
    """Wall seconds, and the megabytes of the largest process."""
    command = [sys.executable, "-m", "shapecheck", *map(str, arguments)]
    code, seconds, kilobytes = subprocess.check_output([sys.executable, "-c", _METER, *command]).split()
    if int(code) != status:
        sys.exit(f"{command} gave the status {int(code)}")
    return float(seconds), int(kilobytes) >> 10


def repeated(*arguments: object, status: int = 0, times: int = REPEATS) -> list[str]:
    runs = [whole_process(*arguments, status=status) for _ in range(times)]
    return [f"{median(seconds for seconds, _ in runs):.2f} s", f"{max(size for _, size in runs)} MB"]


def gate(limit: float) -> Iterator[Row]:
    names = [
        name
        for rule, variants in STARTING_TABLE.items()
        for name in (rule, *(f"{rule}/{each}" for each in variants))
    ]
    yield "`prove --jobs 2`", "wall time", "largest process"
    yield (
        f"the {len(names)} starting rules",
        *repeated("prove", "--jobs=2", *(f"--rule={name}" for name in names)),
    )
    yield f"the whole table, {len(load_rules())} rules", *repeated("prove", "--jobs=2", times=1)


def by_rank(measure: Callable[[int], float | None], limit: float) -> list[str]:
    """From rank 4 on, stops at the first that gets no proof in time."""
    cells: list[str] = []
    for rank in RANKS:
        seconds = measure(rank)
        cells.append(
            f"> {limit:g}" if seconds is None else f"{seconds:.3f}" if seconds < 1 else f"{seconds:.1f}"
        )
        if seconds is None and rank >= DEFAULT_MAX_RANK:
            break
    return cells + [""] * (len(RANKS) - len(cells))


def ranks(limit: float) -> Iterator[Row]:
    yield "seconds to prove", *(f"to rank {rank}" for rank in RANKS), "any rank"
    for rule in load_rules(patterns=["push-unpack-through-pad", "infer-pack-shape", "insert-pad-into-fill"]):

        def enumerated(rank: int) -> float | None:
            result = prove_rule(rule, Options(any_rank=False, max_rank=rank, timeout=limit))  # noqa: B023
            return result.seconds if result.verdict == "proved" else None

        cells = by_rank(enumerated, limit)
        general = prove_rule(rule, Options())
        yield f"`{rule.name}`", *cells, f"{general.seconds:.2f}" if general.ranks == "any" else "no proof"


def simplifier(limit: float) -> Iterator[Row]:
    yield "seconds to prove", *(f"rank {rank}" for rank in RANKS)
    for title, program in (("dynamic tiles", pack_of_unpack), ("dynamic reshapes", expand_of_collapse)):
        for simplify in (True, False):

            def checked(rank: int) -> float | None:
                (before,), (after,) = map(read_text, program(rank))  # noqa: B023
                runs = []
                for _ in range(REPEATS if simplify else 1):  # noqa: B023
                    runs.append(check_pair(before, after, Options(simplify=simplify, timeout=limit)))  # noqa: B023
                return median(each.seconds for each in runs) if runs[0].verdict == "proved" else None

            yield f"{title}, simplifier {'on' if simplify else 'off'}", *by_rank(checked, limit)


def validate(limit: float) -> Iterator[Row]:
    cases = sorted(path.parent for path in (ROOT / "tests" / "corpus").glob("*/*/case.toml"))
    seconds = []
    for case in cases:
        befores, afters = (read_file(str(case / f"{side}.mlir")) for side in ("before", "after"))
        seconds += [check_pair(*pair, Options(timeout=limit)).seconds for pair in zip(befores, afters)]
    yield "`validate`", "wall time", "largest process"
    yield (
        "the pair in `examples/`",
        *repeated(
            "validate",
            *(ROOT / "examples" / f"{side}.mlir" for side in ("before", "after")),
            status=1,
            times=9,
        ),
    )
    yield (
        f"a function of the {len(cases)} in the corpus, after start-up: median",
        f"{median(seconds):.3f} s",
        "",
    )
    yield "the slowest of those", f"{max(seconds):.2f} s", ""
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{side}.mlir") for side in ("before", "after")]
        for title, program in (
            ("a function of {:,} layout ops", chain_of_ops),
            ("a file of {:,} functions, one worker", many_functions),
        ):
            for count in (100, 1000):
                for path, text in zip(paths, program(count)):
                    path.write_text(text)
                yield title.format(count), *repeated("validate", "--jobs=1", *paths, times=1)


SECTIONS = {section.__name__: section for section in (gate, ranks, simplifier, validate)}


def print_table(rows: Iterable[Row]) -> None:
    for number, row in enumerate(rows):
        print(f"| {' | '.join(map(str, row))} |" + f"\n|{'---|' * len(row)}" * (number == 0), flush=True)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"some of: {', '.join(SECTIONS)}")
    parser.add_argument("--limit", type=float, default=60, metavar="SECONDS", help="for one measurement")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    for name in arguments.sections or SECTIONS:
        print_table(SECTIONS[name](arguments.limit))


if __name__ == "__main__":
    main()
