"""`shapecheck kernel`, and the options that `prove --kernel` shares with it."""

from __future__ import annotations

import argparse

from shapecheck.cli import arguments as shared
from shapecheck.cli.output import deliver, working
from shapecheck.errors import InputError
from shapecheck.kernel.result import kernel_files
from shapecheck.kernel.settings import DEFAULT_SHAPES, Settings
from shapecheck.kernel.targets import TARGETS
from shapecheck.options import Options


def register(subparsers: shared.Subparsers) -> None:
    parser = shared.add_command(
        subparsers, "kernel", "run both sides of a rewrite as compiled C, and compare"
    )
    parser.usage = "%(prog)s [options] (BEFORE AFTER | [PATH ...] --rule NAME)"
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="two MLIR files; or with --rule, rule files or folders (default: the built-in table)",
    )
    parser.add_argument(
        "--rule", dest="rules", action="append", default=[], metavar="NAME", help="or a glob; may be repeated"
    )
    add_target(parser, "--target", "the machine to build for (default: the host)")
    shared.add_plugins(parser)
    shared.add_llvm(parser)
    shared.add_assumptions(parser)
    shared.add_limits(parser)
    shared.add_output(parser)
    parser.set_defaults(run=run)


def add_target(parser: argparse.ArgumentParser, flag: str, purpose: str) -> None:
    """`target`, `cc`, `runner`, `shapes` and `seed`, each of which is None if not given."""
    group = parser.add_argument_group("kernels")
    group.add_argument(
        flag, dest="target", choices=TARGETS, metavar="TARGET", help=f"{purpose}: {', '.join(TARGETS)}"
    )
    group.add_argument("--cc", metavar="COMMAND", help="the C compiler (default: cc, or a cross gcc)")
    group.add_argument("--runner", metavar="COMMAND", help="runs the program (default: none, or qemu)")
    group.add_argument(
        "--shapes",
        type=shared.natural,
        metavar="N",
        help=f"add random inputs to the boundaries until there are N (default: {DEFAULT_SHAPES})",
    )
    group.add_argument("--seed", type=shared.natural, metavar="N", help="of the random inputs (default: 0)")


def settings_if_asked(arguments: argparse.Namespace, options: Options) -> Settings | None:
    """For a subcommand that runs kernels only if it is given a target."""
    if arguments.target:
        return _settings(arguments, options)
    for option in ("cc", "runner", "shapes", "seed"):
        if getattr(arguments, option) is not None:
            raise InputError(f"--{option} has no effect without --kernel")
    return None


def run(arguments: argparse.Namespace) -> int:
    has_mlir = any(path == "-" or path.endswith(".mlir") for path in arguments.paths)
    if has_mlir if arguments.rules else len(arguments.paths) != 2:
        raise InputError("give either two MLIR files, BEFORE and AFTER, or --rule NAME")
    if arguments.rules and (arguments.assume or arguments.assume_finite):
        raise InputError("a rule states its own assumptions, so --assume is only for MLIR files")
    settings = _settings(arguments, shared.check_options(arguments))
    with working("running kernels") as progress:
        if arguments.rules:
            from shapecheck.batch.prove import select_rules
            from shapecheck.kernel.rules import check_rules

            rules = select_rules(arguments.paths, arguments.rules)
            results = check_rules(rules, settings, jobs=arguments.jobs, progress=progress)
        else:
            from shapecheck.kernel.pairs import check_files

            before, after = arguments.paths
            results = check_files(before, after, settings, jobs=arguments.jobs, progress=progress)
    return deliver(results, arguments, llvm=settings.options.llvm, attachments=kernel_files)


def _settings(arguments: argparse.Namespace, options: Options) -> Settings:
    from shapecheck.kernel.toolchain import find_toolchain

    toolchain = find_toolchain(arguments.target, arguments.cc, arguments.runner)
    shapes = DEFAULT_SHAPES if arguments.shapes is None else arguments.shapes
    return Settings(toolchain, options, shapes, arguments.seed or 0)
