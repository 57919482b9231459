"""Progress on standard error: a bar on a terminal, and now and then a line elsewhere."""

from __future__ import annotations

import contextlib
import sys
import time
from typing import TYPE_CHECKING

from shapecheck.report.style import is_terminal, printable

if TYPE_CHECKING:
    from rich.progress import Progress

SECONDS_BETWEEN_LINES = 10.0
_QUICK_SECONDS = 0.5


class Meter:
    def __init__(self, label: str) -> None:
        self.remark = ""
        """What the user would not want to wait for."""
        self._label = label
        self._started = self._quiet_since = time.monotonic()
        self._last_line = self._started
        self._bar: Progress | None = None

    def update(self, done: int, total: int | None) -> None:
        now = time.monotonic()
        count = f"{done} done" if total is None else f"{done}/{total} done"
        state = printable("; ".join(filter(None, [f"{count} in {now - self._started:.0f} s", self.remark])))
        if is_terminal(sys.stderr):
            # A single quick check gets no bar, and so does not wait for Rich to load.
            if self._bar or (not done and (total or 0) > 1) or now > self._quiet_since + _QUICK_SECONDS:
                bar = self._bar = self._bar or self._new_bar()
                bar.update(bar.task_ids[0], completed=done, total=total, description=state, refresh=True)
        elif now > self._last_line + SECONDS_BETWEEN_LINES:
            self._last_line = now
            tell(f"shapecheck: {self._label}: {state}")

    def close(self) -> None:
        """Clears the bar, until the work has been quiet again for a while."""
        bar, self._bar, self._quiet_since = self._bar, None, time.monotonic()
        if bar:
            with contextlib.suppress(OSError):  # after SIGHUP, the terminal is gone
                bar.stop()

    def _new_bar(self) -> Progress:
        from rich import console, progress

        bar = progress.Progress(
            self._label,
            progress.BarColumn(),
            progress.TextColumn("{task.description}", markup=False),
            console=console.Console(stderr=True),
            auto_refresh=False,  # a thread would not survive a fork
            redirect_stdout=False,
            redirect_stderr=False,
            transient=True,
        )
        bar.add_task("")
        bar.start()
        return bar


def tell(message: str) -> None:
    """If standard error is full or closed, the exit status must speak alone."""
    with contextlib.suppress(OSError):
        print(message, file=sys.stderr, flush=True)
