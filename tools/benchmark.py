"""Measures what docs/performance.md reports, as Markdown: `python tools/benchmark.py [SECTION ...]`."""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Iterable
from pathlib import Path

from tools.benchmarks.everyday import table, validate, warm_cache
from tools.benchmarks.measuring import Bench, Row
from tools.benchmarks.models import layers, weights
from tools.benchmarks.techniques import ranks, simplifier

USUAL = {"table": table, "validate": validate, "cache": warm_cache, "layers": layers, "weights": weights}
SECTIONS = USUAL | {"ranks": ranks, "simplifier": simplifier}


def print_table(rows: Iterable[Row]) -> None:
    for number, row in enumerate(rows):
        print(f"| {' | '.join(map(str, row))} |" + f"\n|{'---|' * len(row)}" * (number == 0), flush=True)
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = f"some of: {', '.join(SECTIONS)} (default: the first {len(USUAL)})"
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=names)
    parser.add_argument("--limit", type=float, default=40, metavar="SECONDS", help="for what may not end")
    parser.add_argument("--scale", type=float, default=1, help="such as 0.1, for a trial on small workloads")
    parser.add_argument("--tool", default="mlir-opt-22")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")
    if not 0 < arguments.scale <= 1:
        parser.error("--scale must be above 0, and at most 1")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), arguments.tool, arguments.limit, arguments.scale)
        for name in dict.fromkeys(arguments.sections or USUAL):
            print_table(SECTIONS[name](bench))


if __name__ == "__main__":
    main()
