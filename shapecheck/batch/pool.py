"""Runs a task on many items in forked workers, which may overrun or die without losing an item."""

from __future__ import annotations

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection, wait
from typing import Generic, TypeVar

from shapecheck.errors import InputError

Item = TypeVar("Item")
Answer = TypeVar("Answer")

Progress = Callable[[int, int], None]
"""Told, several times a second, how many items are done and how many there are."""

_TICK_SECONDS = 0.1
_SECONDS_TO_STOP = 0.3


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def with_margin(timeout: float) -> float:
    """When to kill a worker whose task should have stopped by itself after `timeout` seconds."""
    return timeout * 1.1 + 2


def internal_error(error: BaseException) -> str:
    """One line on a bug of ours. With SHAPECHECK_TRACEBACK set, also prints the traceback."""
    if os.environ.get("SHAPECHECK_TRACEBACK"):
        traceback.print_exception(error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    message = " ".join(str(error).split())[:300]
    place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
    return f"internal error: {type(error).__name__}: {message} ({place})"


def run_all(
    task: Callable[[Item], Answer],
    items: Sequence[Item],
    *,
    lost: Callable[[Item, str], Answer],
    limit: Callable[[Item], float],
    jobs: int | None = None,
    progress: Progress | None = None,
    isolated: bool = False,
) -> list[Answer]:
    """The answers, in the order of the items.

    Only answers are pickled. Import what the task needs beforehand, so that workers inherit it.
    An item whose task raises, dies or runs past `limit(item)` seconds gets `lost(item, why)`, except
    that the earliest item's InputError is raised here. `isolated` forks anew for each item, so that
    none sees what another left behind.
    """
    pool = _Pool(task, items, lost, limit, isolated)
    with _exit_on_sigterm(), contextlib.closing(pool):
        while pool.dispatch(jobs or usable_cores()):
            if progress:
                progress(len(pool.answers), len(items))
            pool.collect()
    if pool.refusals:
        raise pool.refusals[min(pool.refusals)]
    return [pool.answers[position] for position in range(len(items))]


class _Worker:
    """Receives positions of items and sends back answers."""

    def __init__(self, answer: Callable[[int], object], others: Sequence[_Worker]) -> None:
        self.position = 0
        self.deadline = 0.0
        self.connection, far_end = multiprocessing.Pipe()
        inherited = [self.connection, *(other.connection for other in others)]
        self.process = multiprocessing.get_context("fork").Process(
            target=_serve, args=(answer, far_end, inherited)
        )
        self.process.start()
        far_end.close()

    def stop(self) -> None:
        # SIGTERM first, so that the worker can take down a compiler that it started.
        self.process.terminate()
        self.process.join(_SECONDS_TO_STOP)
        self.process.kill()
        self.process.join()
        self.connection.close()


def _serve(answer: Callable[[int], object], connection: Connection, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    signal.signal(signal.SIGTERM, _exit)
    # Only the parent may hold these ends, so that its death ends the loop below.
    for end in inherited:
        end.close()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            connection.send(answer(connection.recv()))


class _Pool(Generic[Item, Answer]):
    def __init__(
        self,
        task: Callable[[Item], Answer],
        items: Sequence[Item],
        lost: Callable[[Item, str], Answer],
        limit: Callable[[Item], float],
        isolated: bool,
    ) -> None:
        self._task, self._items, self._lost, self._limit, self._isolated = task, items, lost, limit, isolated
        self._next = 0
        self._idle: list[_Worker] = []
        self._busy: list[_Worker] = []
        self.answers: dict[int, Answer] = {}
        self.refusals: dict[int, InputError] = {}

    def dispatch(self, jobs: int) -> bool:
        """Starts items on up to `jobs` workers; false when there is nothing left to wait for."""
        end = min(self.refusals, default=len(self._items))
        while self._next < end and len(self._busy) < jobs:
            with _interrupts_deferred():
                worker = self._idle.pop() if self._idle else _Worker(self._answer, self._busy)
                self._busy.append(worker)
            worker.position = self._next
            worker.deadline = time.monotonic() + self._limit(self._items[self._next])
            self._next += 1
            with contextlib.suppress(ConnectionError):  # `collect` notices a dead worker
                worker.connection.send(worker.position)
        return any(worker.position < end for worker in self._busy)

    def collect(self) -> None:
        ready = wait([worker.connection for worker in self._busy], _TICK_SECONDS)
        for worker in list(self._busy):
            if worker.connection in ready:
                self._receive(worker)
            elif time.monotonic() > worker.deadline and not worker.connection.poll():
                self._retire(worker)
                self._lose(worker, "out of time: the check ran past its limit and was stopped")

    def close(self) -> None:
        with _interrupts_deferred():
            for worker in self._busy + self._idle:
                worker.process.terminate()
            for worker in self._busy + self._idle:
                worker.stop()

    def _answer(self, position: int) -> Answer | InputError:
        item = self._items[position]
        try:
            return self._task(item)
        except InputError as error:
            return error
        except Exception as error:
            return self._lost(item, internal_error(error))

    def _receive(self, worker: _Worker) -> None:
        try:
            answer = worker.connection.recv()
        except (EOFError, OSError):
            self._retire(worker)
            status = worker.process.exitcode or 0
            how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            self._lose(worker, f"the process that ran the check died ({how})")
            return
        if isinstance(answer, InputError):
            self.refusals[worker.position] = answer
        else:
            self.answers[worker.position] = answer
        if self._isolated:
            self._retire(worker)
        else:
            self._idle.append(worker)
            self._busy.remove(worker)

    def _retire(self, worker: _Worker) -> None:
        worker.stop()
        self._busy.remove(worker)

    def _lose(self, worker: _Worker, why: str) -> None:
        self.answers[worker.position] = self._lost(self._items[worker.position], why)


def _exit(number: int, _frame: object) -> None:
    signal.signal(number, signal.SIG_IGN)  # a second signal must not cut the clean-up short
    sys.exit(128 + number)


@contextlib.contextmanager
def _exit_on_sigterm() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGTERM, _exit)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


@contextlib.contextmanager
def _interrupts_deferred() -> Iterator[None]:
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)
