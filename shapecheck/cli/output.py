"""What a subcommand shows while it works, and when it is done."""

from __future__ import annotations

import argparse
import contextlib
import sys
import time
from collections.abc import Iterator, Sequence

from shapecheck.batch.pool import Progress
from shapecheck.options import DEFAULT_LLVM
from shapecheck.report.emit import Attachments, emit
from shapecheck.report.formats import render
from shapecheck.report.outcome import exit_status
from shapecheck.report.style import is_terminal, wants_colour
from shapecheck.results import Result

_QUICK_SECONDS = 1.0


@contextlib.contextmanager
def working(label: str) -> Iterator[Progress | None]:
    """Shows a progress bar on a terminal, and keeps what rule files print out of the report."""
    with contextlib.redirect_stdout(sys.stderr), contextlib.ExitStack() as stack:
        yield _progress_bar(label, stack) if is_terminal(sys.stderr) else None


def deliver(
    results: Sequence[Result],
    arguments: argparse.Namespace,
    *,
    llvm: int = DEFAULT_LLVM,
    skipped: Sequence[str] = (),
    attachments: Attachments | None = None,
) -> int:
    """Emits and prints as the options of `arguments.add_output` say, and gives the exit status."""
    try:
        if arguments.emit:
            results = emit(results, arguments.emit, llvm, attachments)
    finally:  # a full disk must not cost the verdicts
        report = render(
            results,
            arguments.format,
            llvm=llvm,
            verbose=arguments.verbose,
            colour=wants_colour(sys.stdout),
            suite=arguments.command,
            skipped=skipped,
        )
        sys.stdout.write(report)
    return exit_status(results)


def _progress_bar(label: str, stack: contextlib.ExitStack) -> Progress:
    """A single quick check gets no bar, and so does not wait for Rich to load."""
    bar = None
    started = time.monotonic()

    def update(done: int, total: int) -> None:
        nonlocal bar
        if bar is None:
            if total == 1 and time.monotonic() < started + _QUICK_SECONDS:
                return
            from rich import console, progress

            bar = progress.Progress(
                label,
                progress.BarColumn(),
                progress.MofNCompleteColumn(),
                progress.TimeElapsedColumn(),
                console=console.Console(stderr=True),
                auto_refresh=False,  # a thread would not survive a fork
                redirect_stdout=False,
                redirect_stderr=False,
                transient=True,
            )
            stack.enter_context(bar).add_task(label)
        bar.update(bar.task_ids[0], completed=done, total=total, refresh=True)

    return update
