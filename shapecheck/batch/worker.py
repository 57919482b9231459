"""A forked process that answers what it is sent."""

from __future__ import annotations

import contextlib
import gc
import multiprocessing
import signal
import sys
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection

from shapecheck.batch.signals import STOP_SIGNALS
from shapecheck.core.depth import on_deep_stack

_SECONDS_TO_STOP = 0.3

_Answer = Callable[[object], object]


class Worker:
    def __init__(self, answer: _Answer, others: Sequence[Worker], only_checks: bool) -> None:
        self.jobs_done = 0
        self.connection, far_end = multiprocessing.Pipe()
        inherited = [self.connection, *(other.connection for other in others)]
        self.process = multiprocessing.get_context("fork").Process(
            target=_serve, args=(answer, far_end, inherited, only_checks)
        )
        self.process.start()
        far_end.close()

    def stop(self) -> None:
        # SIGTERM first, so that the worker can take down a compiler that it started.
        self.process.terminate()
        self.process.join(_SECONDS_TO_STOP)
        if self.process.is_alive():
            _kill_with_descendants(self.process.pid)
        self.process.join()
        self.connection.close()


def _kill_with_descendants(pid: int | None) -> None:
    import psutil

    process = psutil.Process(pid)
    for each in (*process.children(recursive=True), process):
        with contextlib.suppress(psutil.NoSuchProcess):
            each.kill()


def _serve(answer: _Answer, connection: Connection, inherited: list[Connection], only_checks: bool) -> None:
    gc.freeze()  # a collection would copy every page that is shared with the parent
    # A terminal signals the whole group, and it is for the parent to act on that.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _exit)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    # Only the parent may hold these ends, so that its death ends the loop below.
    for end in inherited:
        end.close()
    (on_deep_stack(_answer_all) if only_checks else _answer_all)(answer, connection)


def _answer_all(answer: _Answer, connection: Connection) -> None:
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            connection.send(answer(connection.recv()))


def _exit(number: int, _frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second signal must not cut the clean-up short
    sys.exit(128 + number)
