"""`python -m tools.aliasing`. The exit status is 1 if two accounts differ, or a rewrite is refuted."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from shapecheck.errors import InputError
from shapecheck.fuzz.lowering import Lowering
from shapecheck.options import Options
from tools.aliasing.programs import Writer
from tools.aliasing.trials import Tally, check_rewrite, compare_accounts

_BATCH = 25
_TOOL_SECONDS = 120


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.aliasing", description=__doc__)
    parser.add_argument("--programs", type=int, default=300, metavar="N", help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the first program (default: 0)")
    parser.add_argument("--rewrites", action="store_true", help="check what mlir-opt makes of each instead")
    parser.add_argument(
        "--timeout", type=float, default=20, metavar="SECONDS", help="of a check (default: 20)"
    )
    parser.add_argument("--show", action="store_true", help="just print the first program")
    arguments = parser.parse_args(argv)
    if arguments.show:
        print(Writer(arguments.seed).on_tensors)
        return 0
    try:
        lowering = Lowering.find(_TOOL_SECONDS)
    except InputError as error:
        parser.error(error.cause)
    seeds, tally = range(arguments.seed, arguments.seed + arguments.programs), Tally()
    if arguments.rewrites:
        for seed in seeds:
            check_rewrite(seed, lowering.compiler, Options(timeout=arguments.timeout), tally)
    else:
        for start in range(0, len(seeds), _BATCH):
            compare_accounts(seeds[start : start + _BATCH], lowering, tally)
    counts = (f"{count:6}  {what}" for what, count in sorted(tally.counts.items()))
    print(*tally.findings, *counts, f"{len(tally.findings):6}  findings", sep="\n")
    return int(bool(tally.findings))


if __name__ == "__main__":
    sys.exit(main())
