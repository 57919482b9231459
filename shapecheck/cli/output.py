"""Prints a subcommand's report: as text while the results come in, or in another format at the end."""

from __future__ import annotations

import argparse
import contextlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from shapecheck.batch.pool import Progress
from shapecheck.batch.signals import Stopped, signals_deferred, stopping_signal
from shapecheck.cli.meter import Meter, tell
from shapecheck.errors import InputError
from shapecheck.options import DEFAULT_LLVM
from shapecheck.report.findings import Finding, Findings, Step
from shapecheck.report.formats import render_findings
from shapecheck.report.live import LiveText
from shapecheck.report.outcome import exit_status
from shapecheck.report.style import printable, wants_colour
from shapecheck.results import Result

if TYPE_CHECKING:
    from shapecheck.report.baseline import Baseline
    from shapecheck.report.emit import Attachments, Emitter


@contextlib.contextmanager
def working(label: str) -> Iterator[Progress]:
    """Shows progress, and keeps what rule files print out of the report."""
    with contextlib.redirect_stdout(sys.stderr), contextlib.closing(Meter(label)) as meter:
        yield meter.update


class Report:
    """Emits and prints as the options of `arguments.add_output` say.

    As a context, it is like `working`, and prints on leaving what it has, even if a signal ends the work.
    """

    def __init__(
        self, arguments: argparse.Namespace, label: str, attachments: Attachments | None = None
    ) -> None:
        self.status = 0
        self._arguments, self._attachments = arguments, attachments
        self._findings, self._llvm = Findings(), DEFAULT_LLVM
        self._stream, self._meter = sys.stdout, Meter(label)
        self._redirection = contextlib.redirect_stdout(sys.stderr)
        self._live: LiveText | None = None
        self._emitter: Emitter | None = None
        self._unwritten: InputError | None = None
        self._baseline = _baseline(arguments)
        self.progress: Progress = self._meter.update

    def __enter__(self) -> Report:
        self._redirection.__enter__()
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        self._meter.close()
        self._redirection.__exit__(None, None, None)
        if isinstance(error, KeyboardInterrupt | Stopped):
            self._findings.incomplete = f"stopped by {stopping_signal(error).name}"
        elif error:
            return
        self._write(self._live.end() if self._live else self._whole())
        if self._unwritten and not error:
            raise self._unwritten
        self.status = exit_status(self._findings.results)

    def take(self, findings: Iterable[Finding], llvm: int, as_they_come: bool = True) -> None:
        """Not `as_they_come` where a later one may turn out bad input, which leaves standard output empty."""
        self._llvm, arguments = llvm, self._arguments
        if arguments.emit:
            from shapecheck.report.emit import Emitter

            self._emitter = Emitter(arguments.emit, llvm, self._attachments)
        if arguments.format == "text" and as_they_come:
            self._live = LiveText(self._findings, llvm, wants_colour(self._stream), arguments.verbose)
        for finding in findings:
            with signals_deferred():
                self._add(finding)
        if self._baseline:
            self._close_baseline(self._baseline)

    def warn_of_idle_assumptions(self) -> None:
        """A compiler's functions come one by one, so a slip in a name shows only at the end."""
        from shapecheck.check.assuming import in_one_line

        results = self._findings.results
        is_decided = any(each.verdict in ("proved", "refuted") for each in results)
        for text in map(in_one_line, self._arguments.assume if is_decided else ()):
            if not any(text in each.assumptions for each in results):
                why = "no function that was checked has all its names"
                tell(printable(f"warning: the assumption {text!r} was not used: {why}"))

    def _close_baseline(self, baseline: Baseline) -> None:
        from shapecheck.report.baseline import write_baseline

        self._baseline = None
        for result in baseline.lost(self._findings.skipped):
            self._add(result)
        try:
            if self._arguments.write_baseline:
                write_baseline(self._arguments.write_baseline, baseline.entries)
        except InputError as error:
            self._unwritten = error

    def _add(self, finding: Finding) -> None:
        if isinstance(finding, Step):
            finding = structs.replace(
                finding, result=self._emitted(self._judged(finding.result, is_step=True))
            )
        elif isinstance(finding, Result):
            finding = self._emitted(self._judged(finding, is_step=False))
        self._findings.add(finding)
        if isinstance(finding, Step) and finding.result.verdict == "refuted":
            self._meter.remark = self._meter.remark or f"{finding.result.extra['pass']} is refuted"
        if self._live:
            self._write(self._live.added(finding))

    def _judged(self, result: Result, is_step: bool) -> Result:
        return self._baseline.judged(result, is_step) if self._baseline else result

    def _emitted(self, result: Result) -> Result:
        try:
            return self._emitter.emit(result) if self._emitter else result
        except InputError as error:  # a full disk must not cost the verdicts
            self._emitter, self._unwritten = None, error
            return result

    def _whole(self) -> str:
        arguments = self._arguments
        return render_findings(
            self._findings,
            arguments.format,
            llvm=self._llvm,
            verbose=arguments.verbose,
            colour=wants_colour(self._stream),
            suite=arguments.command,
        )

    def _write(self, text: str) -> None:
        if text:
            self._meter.close()
            self._stream.write(text)
            self._stream.flush()


def _baseline(arguments: argparse.Namespace) -> Baseline | None:
    target, paths = vars(arguments).get("write_baseline"), vars(arguments).get("baseline", ())
    if not (target or paths):
        return None
    from shapecheck.report.baseline import Baseline, check_writable, read_baseline

    if target:
        check_writable(target)
        return Baseline(None)
    return Baseline([entry for path in paths for entry in read_baseline(path)])


def deliver(
    results: Sequence[Finding],
    arguments: argparse.Namespace,
    *,
    llvm: int = DEFAULT_LLVM,
    attachments: Attachments | None = None,
) -> int:
    """Reports results that are all there, and gives the exit status."""
    with Report(arguments, "", attachments) as report:
        report.take(results, llvm, as_they_come=False)
    return report.status
