"""Runs an outside program within limits on its time, its memory and its output."""

from __future__ import annotations

import contextlib
import os
import selectors
import signal
import subprocess
import tempfile
import time
from typing import IO

from shapecheck.errors import InputError

MAX_OUTPUT = 128 << 20
MAX_LOG = 2 << 30
MAX_MEMORY = 4 << 30

_KEPT_OF_LOG = 1 << 20
_WATCH_SECONDS = 0.25


class Exceeded(Exception):
    pass


def execute(
    command: list[str], text: str, timeout: float, folder: str | None, log: IO[bytes] | None
) -> tuple[int, str, str]:
    """The exit status, standard output and standard error; with a `log`, only the end of the last.

    Raises `TimeoutError` or `Exceeded`. Whatever happens, the program and its children are gone afterwards.
    """
    with tempfile.TemporaryFile() as source:
        source.write(text.encode(errors="replace"))
        source.seek(0)
        try:
            process = subprocess.Popen(
                command,
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                cwd=folder,
                env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
                start_new_session=True,
            )
        except OSError as error:
            raise InputError(f"cannot run {command[0]}: {error.strerror}") from None
        with process:
            try:
                output, errors = _collect(process, _Watch(process.pid, timeout), log)
            finally:
                # The whole group, since the tool may be a script around the real program.
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
    return process.returncode, _text(output), _text(errors)


def _text(data: bytearray) -> str:
    return data.decode(errors="replace").replace("\r\n", "\n")


class _Watch:
    """Looks at the memory in use, since a limit on address space keeps a sanitized build from starting."""

    def __init__(self, pid: int, timeout: float) -> None:
        self._pid, self._looked = pid, time.monotonic()
        self._deadline = self._looked + timeout

    def seconds_to_wait(self) -> float:
        now = time.monotonic()
        if now >= self._deadline:
            raise TimeoutError
        if now >= self._looked + _WATCH_SECONDS:
            self._looked = now
            if self._memory() > MAX_MEMORY:
                raise Exceeded(f"it took more than {MAX_MEMORY >> 20:,} MiB of memory")
        return min(_WATCH_SECONDS, self._deadline - now)

    def _memory(self) -> int:
        import psutil

        total = 0
        with contextlib.suppress(psutil.Error):
            process = psutil.Process(self._pid)
            for each in (process, *process.children(recursive=True)):
                total += each.memory_info().rss
        return total


def _collect(
    process: subprocess.Popen[bytes], watch: _Watch, log: IO[bytes] | None
) -> tuple[bytearray, bytearray]:
    assert process.stdout and process.stderr
    output, errors = bytearray(), bytearray()
    with selectors.DefaultSelector() as selector:
        selector.register(process.stdout, selectors.EVENT_READ, output)
        selector.register(process.stderr, selectors.EVENT_READ, errors)
        while selector.get_map():
            for pipe, _ in selector.select(watch.seconds_to_wait()):
                if not (data := os.read(pipe.fd, 1 << 16)):
                    selector.unregister(pipe.fileobj)
                pipe.data.extend(data)
                if log and pipe.data is errors:
                    log.write(data)
                    del errors[:-_KEPT_OF_LOG]
            if len(output) + len(errors) > MAX_OUTPUT:
                raise Exceeded(f"it printed more than {MAX_OUTPUT >> 20:,} MiB")
            if log and log.tell() > MAX_LOG:
                raise Exceeded(f"its log grew past {MAX_LOG >> 20:,} MiB")
    while process.poll() is None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(watch.seconds_to_wait())
    return output, errors
