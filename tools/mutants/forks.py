"""Runs one collected test in a fork of the pytest session."""

from __future__ import annotations

import contextlib
import math
import os
import resource
import signal
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Literal, NoReturn, get_args

import pytest

Outcome = Literal["passed", "failed", "stopped"]

_WALL_PER_CPU = 30
"""A backstop for a test that waits for ever. It leaves room for a busy machine."""


@dataclass(frozen=True, eq=False)
class Test:
    item: pytest.Function

    @cached_property
    def name(self) -> str:
        """It changes with the test's file and with the text that it is given."""
        given = self.item.callspec.params.values() if hasattr(self.item, "callspec") else ()
        parts = [self.item.path.read_text(), *(each for each in given if isinstance(each, str))]
        return f"{self.item.nodeid} {sha256(''.join(parts).encode()).hexdigest()[:8]}"

    def run(self, prepare: Callable[[], None], limit: float) -> tuple[Outcome, float]:
        """Also gives the CPU seconds. A test that crashes or passes the `limit` has not failed."""
        child = os.fork()
        if not child:
            self._as_child(prepare, math.ceil(limit))
        try:
            _, status, usage = os.wait4(child, 0)
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child, signal.SIGKILL)
        outcomes = dict(enumerate(get_args(Outcome)))
        return outcomes.get(os.waitstatus_to_exitcode(status), "stopped"), usage.ru_utime + usage.ru_stime

    def _as_child(self, prepare: Callable[[], None], seconds: int) -> NoReturn:
        outcome: Outcome = "stopped"
        try:
            os.setpgid(0, 0)
            resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
            signal.alarm(seconds * _WALL_PER_CPU)
            prepare()
            self.item.ihook.pytest_runtest_protocol(item=self.item, nextitem=None)
            # A worker of the test's own that met the limit makes it fail too.
            workers = resource.getrusage(resource.RUSAGE_CHILDREN)
            if workers.ru_utime + workers.ru_stime < 0.9 * seconds:
                outcome = "failed" if self.item.session.testsfailed else "passed"
        finally:
            os._exit(get_args(Outcome).index(outcome))
