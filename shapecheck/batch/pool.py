"""Runs tasks in forked workers, which may overrun or die without losing a task."""

from __future__ import annotations

import contextlib
import gc
import os
import signal
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from multiprocessing.connection import wait
from typing import Any, TypeVar

from msgspec import Struct

from shapecheck.batch.signals import Stopped, signals_deferred, stopping_on_signals
from shapecheck.batch.worker import Worker
from shapecheck.errors import InputError
from shapecheck.results import Result

Item = TypeVar("Item")
Answer = TypeVar("Answer")

Progress = Callable[[int, int | None], None]
"""Told, several times a second, how many tasks are done, and how many there are if that is known."""

_TICK_SECONDS = 0.1
_MOST_WAITING = 2000
"""Answers that are kept back behind a slow one, before no further task is started."""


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


class Job(Struct, frozen=True):
    argument: object
    """For the task. Only this and the answer are pickled."""
    limit: float
    """Seconds after which the worker is stopped."""
    lost: Callable[[str], Any]
    """The answer, given the reason, if the task raises, dies or is stopped."""
    then: Callable[[Any], Iterable[Any]] = lambda answer: [answer]
    """What takes the job's place, given the answer. It may hold further jobs."""


def stream(
    task: Callable[[Any], object],
    work: Iterable[Answer | Job],
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    jobs_a_worker: int | None = None,
    only_checks: bool = False,
) -> Generator[Answer, None, None]:
    """`work` in its order, with each job replaced by what comes of it. It is read only as workers fall idle.

    Import what the task needs beforehand, so that workers inherit it. A task's InputError is raised
    here, in its turn. A worker ends after `jobs_a_worker`. With 1, no job sees what another left behind.
    `only_checks` promises that the task starts no program and so needs no signal. All its jobs then share
    one deep stack, where each check would make its own.
    """
    pool = _Pool(task, work, jobs or usable_cores(), jobs_a_worker, only_checks)
    total = sum(isinstance(each, Job) for each in work) if isinstance(work, Sequence) else None
    with stopping_on_signals(), contextlib.closing(pool):
        try:
            while pool.slots:
                yield from pool.finished()
                pool.dispatch()
                if progress:
                    progress(pool.done, total)
                pool.collect()
        except (KeyboardInterrupt, Stopped):
            pool.close()
            yield from pool.salvaged()
            raise


def run_each(
    task: Callable[[Item], Answer],
    items: Sequence[Item],
    *,
    lost: Callable[[Item, str], Answer],
    limit: Callable[[Item], float],
    jobs: int | None = None,
    progress: Progress | None = None,
    jobs_a_worker: int | None = None,
) -> Generator[Answer, None, None]:
    """`stream` for items that are all known at the start. Workers inherit them, so none is pickled."""
    work: list[Answer | Job] = [Job(n, limit(item), partial(lost, item)) for n, item in enumerate(items)]
    return stream(lambda n: task(items[n]), work, jobs=jobs, progress=progress, jobs_a_worker=jobs_a_worker)


def run_all(
    task: Callable[[Item], Answer],
    items: Sequence[Item],
    *,
    lost: Callable[[Item, str], Answer],
    limit: Callable[[Item], float],
    jobs: int | None = None,
    progress: Progress | None = None,
    jobs_a_worker: int | None = None,
) -> list[Answer]:
    return list(
        run_each(
            task, items, lost=lost, limit=limit, jobs=jobs, progress=progress, jobs_a_worker=jobs_a_worker
        )
    )


class _Slot(Struct, eq=False):
    """One place in the order of the answers. It holds an answer, or a running job, or work not yet read."""

    answer: Any = None
    job: Job | None = None
    unread: Iterator[Any] | None = None
    started: float = 0.0


class _Mishap(Struct, frozen=True):
    why: str


class _Pool:
    def __init__(
        self,
        task: Callable[[Any], object],
        work: Iterable[Any],
        jobs: int,
        jobs_a_worker: int | None,
        only_checks: bool,
    ) -> None:
        self._task, self._jobs, self._only_checks = task, jobs, only_checks
        self._jobs_a_worker = jobs_a_worker
        self._is_slow_to_read = not isinstance(work, Sequence)
        self._idle: list[Worker] = []
        self._busy: dict[Worker, _Slot] = {}
        self.slots = deque([_Slot(unread=iter(work))])
        self.done = 0

    def finished(self) -> Iterator[Any]:
        while self.slots and not (self.slots[0].job or self.slots[0].unread):
            answer = self.slots.popleft().answer
            if isinstance(answer, InputError):
                raise answer
            yield answer

    def dispatch(self) -> None:
        """Reads the earliest work until the workers are busy. No answer waits for slow reading."""
        position = 0
        while position < min(len(self.slots), _MOST_WAITING) and len(self._busy) < self._jobs:
            slot = self.slots[position]
            if slot.unread:
                item = next(slot.unread, slot)
                if item is slot:
                    del self.slots[position]
                    continue
                self.slots.insert(position, self._started(item) if isinstance(item, Job) else _Slot(item))
            if self._is_slow_to_read and not self.slots[0].job:
                return
            position += 1

    def collect(self) -> None:
        if not self._busy:
            return
        is_waiting = bool(self.slots and self.slots[0].job)
        ready = wait([worker.connection for worker in self._busy], _TICK_SECONDS if is_waiting else 0)
        for worker, slot in list(self._busy.items()):
            assert slot.job
            if worker.connection in ready:
                self._settle(slot, self._receive(worker))
            elif time.monotonic() > slot.started + slot.job.limit and not worker.connection.poll():
                self._retire(worker)
                self._settle(slot, _Mishap("out of time: the check ran past its limit and was stopped"))

    def close(self) -> None:
        with signals_deferred():
            workers, self._busy, self._idle = [*self._busy, *self._idle], {}, []
            for worker in workers:
                worker.process.terminate()
            for worker in workers:
                worker.stop()

    def salvaged(self) -> Iterator[Any]:
        """The answers that were waiting behind unfinished jobs, and those jobs as lost."""
        while self.slots and (self.slots[-1].job or self.slots[-1].unread):
            self.slots.pop()
        for slot in self.slots:
            answers: Iterable[Any] = [] if slot.unread else [slot.answer]
            if slot.job:
                self._settle(slot, _Mishap("the run was stopped before this check finished"))
                answers = slot.unread or ()
            yield from (each for each in answers if not isinstance(each, Job | InputError))

    def _started(self, job: Job) -> _Slot:
        slot = _Slot(job=job, started=time.monotonic())
        with signals_deferred():
            worker = (
                self._idle.pop() if self._idle else Worker(self._answer, list(self._busy), self._only_checks)
            )
            self._busy[worker] = slot
        with contextlib.suppress(ConnectionError):  # `collect` notices a dead worker
            worker.connection.send(job.argument)
        return slot

    def _answer(self, argument: object) -> object:
        if self._jobs_a_worker:
            gc.freeze()  # What earlier jobs left goes with the worker, which is cheaper than collecting it.
        try:
            return self._task(argument)
        except InputError as error:
            return error
        except Exception as error:
            return _Mishap(internal_error(error))

    def _receive(self, worker: Worker) -> object:
        try:
            answer = worker.connection.recv()
        except (EOFError, OSError):
            self._retire(worker)
            status = worker.process.exitcode or 0
            how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            return _Mishap(f"the process that ran the check died ({how})")
        worker.jobs_done += 1
        if worker.jobs_done == self._jobs_a_worker:
            self._retire(worker)
        else:
            self._idle.append(worker)
            del self._busy[worker]
        return answer

    def _retire(self, worker: Worker) -> None:
        worker.stop()
        del self._busy[worker]

    def _settle(self, slot: _Slot, answer: object) -> None:
        job, slot.job = slot.job, None
        assert job
        self.done += 1
        if isinstance(answer, _Mishap):
            answer = job.lost(answer.why)
            if isinstance(answer, Result):
                answer = replace(answer, seconds=time.monotonic() - slot.started)
        slot.unread = iter([answer] if isinstance(answer, InputError) else job.then(answer))
