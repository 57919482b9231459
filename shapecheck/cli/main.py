"""The entry point.

A subcommand is a module whose `register(subparsers)` adds a parser with a default for `run`, a
function from the parsed arguments to the exit status. It imports what is heavy only in there.
"""

from __future__ import annotations

import argparse
import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from shapecheck import __version__
from shapecheck.batch.signals import Stopped, stopping_on_signals, stopping_signal
from shapecheck.cli.meter import tell
from shapecheck.report.style import printable

_SUBCOMMANDS = {
    name: f"shapecheck.cli.{'listing' if name == 'list' else name}"
    for name in ("prove", "list", "validate", "opt", "dump", "shapes", "kernel", "hunt", "explain")
}
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_BAD_INPUT = 2
_INTERNAL_ERROR = 70
_CANNOT_WRITE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)
_EXIT_STATUS = """\
exit status:
  0  all as expected
  1  something is refuted, vacuous or otherwise not as expected
  2  bad usage or unreadable input
  3  nothing failed, but something is unknown or unsupported"""


def as_process() -> int:
    """`main`, in a process that does nothing else."""
    # Nearly all that start-up and reading allocate stays in use, so looking for cycles in it is wasted.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        return main()
    finally:
        gc.freeze()  # spares the collections that Python makes as it exits


def main(argv: Sequence[str] | None = None) -> int:
    # Only now, after `as_process` has calmed the collector.
    from shapecheck.batch.pool import internal_error
    from shapecheck.errors import InputError
    from shapecheck.report.text import error_text

    # Nothing here multiplies large matrices, and NumPy's threads slow both start-up and forks.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    try:
        with stopping_on_signals():
            arguments = _parse(sys.argv[1:] if argv is None else list(argv))
            status: int = arguments.run(arguments)
            sys.stdout.flush()
    except InputError as error:
        tell(error_text(error))
        return _BAD_INPUT
    except (KeyboardInterrupt, Stopped) as stop:
        tell("shapecheck: interrupted")
        return 128 + stopping_signal(stop)
    except BrokenPipeError:
        return 128 + signal.SIGPIPE
    except Exception as error:
        if isinstance(error, OSError) and error.errno in _CANNOT_WRITE:
            tell(error_text(InputError(f"cannot write {error.filename or 'the output'}: {error.strerror}")))
            return _BAD_INPUT
        tell(f"shapecheck: {printable(internal_error(error))}")
        return _INTERNAL_ERROR
    finally:
        _drop_unwritable_output()
    return status


def _prepare_streams() -> None:
    """Python has None for a stream that is closed. Its place is taken by one that is empty, or fails."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Python flushes again as it exits, and would change the exit status if that failed."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _parse(argv: list[str]) -> argparse.Namespace:
    """A subcommand that has a default for `flags` gets there whatever follows `--`."""
    parser = argparse.ArgumentParser(
        prog="shapecheck",
        description="Proves or refutes MLIR rewrites for all dynamic sizes.",
        epilog=_EXIT_STATUS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"shapecheck {__version__}")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    is_chosen = bool(argv) and argv[0] in _SUBCOMMANDS
    for name in argv[:1] if is_chosen else _SUBCOMMANDS:
        import_module(_SUBCOMMANDS[name]).register(subparsers)
    if not argv:
        parser.exit(_BAD_INPUT, parser.format_help())
    if not is_chosen:
        return parser.parse_args(argv)
    chosen = subparsers.choices[argv[0]]
    arguments = argparse.Namespace(command=argv[0])
    if chosen.get_default("flags") is None:
        parse = chosen.parse_args if "--" in argv else chosen.parse_intermixed_args
        return parse(argv[1:], arguments)
    end = [*argv, "--"].index("--")
    arguments.flags = argv[end + 1 :]
    _, unknown = chosen.parse_known_intermixed_args(argv[1:end], arguments)
    if unknown:
        chosen.error(f"unrecognized arguments: {' '.join(unknown)}; the compiler's flags go after `--`")
    return arguments
