"""The long cross-check: `python -m shapecheck.fuzz`."""

from __future__ import annotations

import argparse
import signal
import sys

from shapecheck.errors import InputError
from shapecheck.fuzz.crosscheck import Disagreement, Tally, cross_check
from shapecheck.fuzz.lowering import Lowering
from shapecheck.fuzz.programs import KINDS
from shapecheck.kernel.targets import TARGETS
from shapecheck.kernel.toolchain import find_toolchain
from shapecheck.mlir.printer import print_function
from shapecheck.report.text import error_text

_BATCH = 100
_SECONDS_FOR_A_TOOL = 300.0


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m shapecheck.fuzz",
        description="Runs random programs symbolically, in NumPy, as C and through MLIR's lowering.",
    )
    parser.add_argument("--programs", type=int, default=2000, metavar="N", help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the first program (default: 0)")
    parser.add_argument(
        "--target", action="append", choices=TARGETS, help="for the C; may be repeated (default: the host)"
    )
    parser.add_argument("--kind", action="append", choices=KINDS, metavar="RECIPE", help="(default: all)")
    arguments = parser.parse_args(argv)
    if arguments.programs < 1:
        parser.error("--programs must be at least 1")
    seeds = range(arguments.seed, arguments.seed + arguments.programs)
    tally = Tally()
    try:
        toolchains = [find_toolchain(target) for target in arguments.target or [None]]
        lowering = Lowering.find(_SECONDS_FOR_A_TOOL)
        for start in range(0, len(seeds), _BATCH):
            known = len(tally.unexplained)
            cross_check(seeds[start : start + _BATCH], toolchains, lowering, tally, arguments.kind or KINDS)
            for each in tally.unexplained[known:]:
                print(_describe(each), flush=True)
            print(f"{tally.programs} of {len(seeds)}: {len(tally.unexplained)} unexplained", file=sys.stderr)
    except InputError as error:
        print(error_text(error), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\n".join(["interrupted", *_summary(tally)]))
        return 128 + signal.SIGINT
    print("\n".join(_summary(tally)))
    return 1 if tally.unexplained else 0


def _describe(each: Disagreement) -> str:
    return (
        f"== seed {each.seed}: {each.account} differs from NumPy\n{print_function(each.program.function)}"
        f"input: {each.program.inputs}\nNumPy: {each.expected}\n{each.account}: {each.found}\n"
    )


def _summary(tally: Tally) -> list[str]:
    return [
        f"{tally.programs} programs on {tally.inputs} inputs, {tally.undefined_inputs} of them undefined",
        f"{tally.plain:6}  agree exactly in all four accounts",
        *(f"{count:6}  {account}: {why}" for (account, why), count in tally.explained.most_common()),
        f"{len(tally.unexplained):6}  unexplained",
    ]


if __name__ == "__main__":
    sys.exit(main())
