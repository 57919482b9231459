"""Turns the signals that end a run into exceptions, so that workers and compilers are taken down."""

from __future__ import annotations

import contextlib
import signal
import threading
from collections.abc import Callable, Iterable, Iterator

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Stopped(SystemExit):
    """By SIGTERM or SIGHUP, as `KeyboardInterrupt` is by SIGINT."""

    def __init__(self, number: int) -> None:
        super().__init__(128 + number)
        self.signal = signal.Signals(number)


class TimeIsUp(Exception):
    pass


def stopping_signal(stop: Stopped | KeyboardInterrupt) -> signal.Signals:
    return stop.signal if isinstance(stop, Stopped) else signal.SIGINT


def stopping_on_signals() -> contextlib.AbstractContextManager[None]:
    """Leaves alone a signal that is ignored, as under `nohup`, or that has a handler."""

    def stop(number: int, _frame: object) -> None:
        signal.signal(number, signal.SIG_IGN)  # a second signal must not cut the clean-up short
        raise Stopped(number)

    return _handled([each for each in STOP_SIGNALS if signal.getsignal(each) == signal.SIG_DFL], stop)


@contextlib.contextmanager
def signals_deferred() -> Iterator[None]:
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises `TimeIsUp` in work that this process does itself, unless it already uses the timer."""

    def ring(_number: int, _frame: object) -> None:
        raise TimeIsUp

    if not _is_main_thread() or signal.getitimer(signal.ITIMER_REAL)[0]:
        yield
        return
    with _handled([signal.SIGALRM], ring):
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


@contextlib.contextmanager
def _handled(numbers: Iterable[int], handler: Callable[[int, object], None]) -> Iterator[None]:
    previous = {number: signal.signal(number, handler) for number in numbers if _is_main_thread()}
    try:
        yield
    finally:
        for number, earlier in previous.items():
            signal.signal(number, earlier)


def _is_main_thread() -> bool:
    return threading.current_thread() is threading.main_thread()
