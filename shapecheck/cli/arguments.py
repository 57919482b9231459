"""The options that several subcommands share."""

from __future__ import annotations

import argparse
import contextlib
import os
import re
from typing import TYPE_CHECKING, TypeAlias

from shapecheck.batch.shard import Shard
from shapecheck.cli.meter import tell
from shapecheck.options import DEFAULT_LLVM, NEWEST_LLVM, OLDEST_LLVM, Options
from shapecheck.report.formats import FORMATS

if TYPE_CHECKING:
    from pathlib import Path

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"  # noqa: SLF001

_LONGEST_TIMEOUT = 1_000_000


def add_command(subparsers: Subparsers, name: str, summary: str) -> argparse.ArgumentParser:
    description = f"{summary[0].upper()}{summary[1:]}."
    return subparsers.add_parser(name, help=summary, description=description, allow_abbrev=False)


def add_rule_paths(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", metavar="PATH", help="rule files or folders (default: the built-in table)"
    )


def add_rules(parser: argparse.ArgumentParser) -> None:
    """`paths` and `rules`."""
    add_rule_paths(parser)
    parser.add_argument(
        "--rule",
        dest="rules",
        action="append",
        default=[],
        metavar="GLOB",
        help="only the rules whose name matches; may be repeated",
    )


def add_format(parser: argparse.ArgumentParser, *formats: str) -> None:
    parser.add_argument("--format", choices=formats, default="text", help="(default: text)")


def add_output(parser: argparse.ArgumentParser, has_html: bool = False) -> None:
    """`format`, `emit`, `verbose` and the baseline: what `output.Report` reads."""
    add_format(parser, *(each for each in FORMATS if has_html or each != "html"))
    parser.add_argument("--emit", type=_folder, metavar="DIR", help="write a folder of files for each result")
    parser.add_argument(
        "-v", "--verbose", action="store_true", help="show every counterexample in full, even an expected one"
    )
    baseline = parser.add_mutually_exclusive_group()
    baseline.add_argument(
        "--baseline",
        action="append",
        metavar="FILE",
        help="let the failures that FILE records pass, and fail any result that is worse",
    )
    baseline.add_argument("--write-baseline", metavar="FILE", help="record the results for --baseline")


def add_limits(parser: argparse.ArgumentParser) -> None:
    """`timeout` and `jobs`, which is None for all usable cores."""
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=Options.timeout,
        metavar="SECONDS",
        help="for each rule, function or run of a compiler (default: %(default)g)",
    )
    parser.add_argument(
        "-j", "--jobs", type=positive, metavar="N", help="workers (default: the usable cores)"
    )


LLVM_OF_FILES = f"{DEFAULT_LLVM}, but a literal that releases read differently needs the flag"


def add_llvm(parser: argparse.ArgumentParser, default: str = str(DEFAULT_LLVM)) -> None:
    """`llvm`, which is None if not given."""
    parser.add_argument(
        "--llvm", type=_release, metavar="N", help=f"the LLVM release whose rules apply (default: {default})"
    )


def add_exact_floats(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--exact-floats",
        action="store_true",
        help="do not let a float reduction be reordered, padded with 0.0 or fused with its multiplication",
    )


def add_assumptions(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--assume",
        action="append",
        default=[],
        metavar="CONDITION",
        help="check only the inputs that meet it, as in 'x_0 <= 4' for size 0 of %%x; may be repeated",
    )
    parser.add_argument(
        "--assume-finite", action="store_true", help="check only the inputs with no infinity and no NaN"
    )


def add_plugins(parser: argparse.ArgumentParser) -> None:
    """Each is loaded as its option is parsed."""
    parser.add_argument(
        "--plugin",
        type=_load_plugin,
        metavar="FILE",
        help="a Python file that defines more ops; may be repeated",
    )


def _load_plugin(path: str) -> None:
    from shapecheck.mlir.plugins import load_file

    load_file(path)


def add_cache(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--cache", metavar="DIR", help="remember results there, and reuse those that still hold"
    )


def add_tool(parser: argparse.ArgumentParser) -> None:
    """`tool`, for `mlir.tool.find_tool`."""
    parser.add_argument(
        "--tool",
        metavar="PROGRAM",
        help="the compiler (default: mlir-opt, the newest mlir-opt-N, or iree-opt)",
    )


def add_shard(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--shard", type=_shard, metavar="I/N", help="do only part I of N, counting from 1")


def check_options(arguments: argparse.Namespace, llvm: int | None = None) -> Options:
    """From those of `add_limits`, `add_llvm` and `add_output` that the subcommand has."""
    given = vars(arguments)
    llvm = given.get("llvm") or llvm
    if llvm and llvm > NEWEST_LLVM:
        tell(f"warning: LLVM {llvm} is not modelled; the rules of LLVM {NEWEST_LLVM} apply")
    if given.get("assume"):
        from shapecheck.check.assuming import require_readable

        require_readable(given["assume"])
    if given.get("cache"):
        from shapecheck.batch.cache import prepare_cache

        prepare_cache(given["cache"])
    return Options(
        cache=given.get("cache") or None,
        llvm=llvm or DEFAULT_LLVM,
        is_llvm_assumed=llvm is None,
        timeout=given.get("timeout", Options.timeout),
        exact_floats=given.get("exact_floats", False),
        assume=tuple(given.get("assume", ())),
        assume_finite=given.get("assume_finite", False),
        keep_conditions=given.get("emit") is not None,
        keep_changes=given.get("format") == "html",
    )


def positive(text: str) -> int:
    return _at_least(1, text)


def natural(text: str) -> int:
    return _at_least(0, text)


def seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if float(text) > 0:
            return min(float(text), _LONGEST_TIMEOUT)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def _release(text: str) -> int:
    return _at_least(OLDEST_LLVM, text)


def _at_least(least: int, text: str) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least {least}")
    return int(text)


def _shard(text: str) -> Shard:
    numbers = re.fullmatch(r"(\d+)/(\d+)", text)
    if not numbers:
        raise argparse.ArgumentTypeError(f"{text!r} is not of the form I/N, such as 1/4")
    return int(numbers[1]), int(numbers[2])


def _folder(text: str) -> Path:
    """Refuses before the work, not after it, a path that cannot become a folder."""
    from pathlib import Path

    existing = next(path for path in (Path(text), *Path(text).absolute().parents) if os.path.lexists(path))
    if not text or not existing.is_dir():
        raise argparse.ArgumentTypeError(f"{str(existing) if text else text!r} is not a folder")
    return Path(text)
