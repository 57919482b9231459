"""Runs a real compiler: `mlir-opt`, `iree-opt` or any other `*-opt`."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from shapecheck.errors import InputError
from shapecheck.options import DEFAULT_LLVM

_QUESTION_SECONDS = 20.0
_SIGNAL_NAMES = {number.value: number.name for number in signal.Signals}
_LAST_WORDS = re.compile(
    r"^.*(?:Assertion .* failed|LLVM ERROR|UNREACHABLE executed|ERROR: \w+Sanitizer).*", re.M
)


@dataclass(frozen=True)
class ToolRun:
    status: Literal["ok", "rejected", "crashed", "hung"]
    """`rejected` is an orderly failure, with a diagnostic."""
    output: str = ""
    errors: str = ""
    reason: str = ""
    """One line on why the status is not `ok`. It calls the input `<stdin>`."""

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    @property
    def died(self) -> bool:
        return self.status in ("crashed", "hung")


@dataclass(frozen=True)
class Tool:
    path: str
    timeout: float
    """Seconds for one run."""
    folder: str | None = None
    """The working directory of a run."""

    @property
    def name(self) -> str:
        return os.path.basename(self.path)

    def run(self, text: str, flags: Sequence[str] = ()) -> ToolRun:
        """Gives `text` to the tool on standard input."""
        return _execute([self.path, *flags], text, self.timeout, self.folder)

    @cached_property
    def llvm(self) -> int:
        """The LLVM release that the tool was built from, or the default one if it does not say."""
        version = re.search(r"LLVM version (\d+)", self._ask("--version"))
        return int(version[1]) if version else DEFAULT_LLVM

    @cached_property
    def general_options(self) -> frozenset[str]:
        """The names of the flags that are not passes, which the help indents further."""
        return frozenset(re.findall(r"^  --?(\w[\w-]*)", self._ask("--help-hidden"), re.M))

    def _ask(self, flag: str) -> str:
        return _execute([self.path, flag], "", min(self.timeout, _QUESTION_SECONDS), None).output


def find_tool(name: str | None, timeout: float) -> Tool:
    """With no name: `mlir-opt`, else the newest `mlir-opt-N`, else `iree-opt`."""
    # The `iree` extra puts its program beside this Python, which need not be on PATH.
    folders = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    usual = ["mlir-opt", *(f"mlir-opt-{release}" for release in range(DEFAULT_LLVM + 8, 15, -1)), "iree-opt"]
    for candidate in usual if name is None else [name]:
        if path := shutil.which(candidate, path=folders):
            return Tool(os.path.abspath(path), timeout)
    if name is None:
        raise InputError("found no mlir-opt or iree-opt: name one with --tool, or install the [iree] extra")
    raise InputError(f"--tool {name}: no such program, or it is not executable")


def _execute(command: list[str], text: str, timeout: float, folder: str | None) -> ToolRun:
    try:
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
            start_new_session=True,
            encoding="utf-8",
            errors="replace",
        )
    except OSError as error:
        raise InputError(f"cannot run {command[0]}: {error.strerror}") from None
    with process:
        try:
            output, errors = process.communicate(text, timeout)
        except subprocess.TimeoutExpired:
            return ToolRun("hung", reason=f"did not finish in {timeout:g} s")
        finally:
            # The whole group, since the tool may be a script around the real program.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
    return _classify(process.returncode, output, errors)


def _classify(status: int, output: str, errors: str) -> ToolRun:
    if status == 0:
        return ToolRun("ok", output, errors)
    last_words = _LAST_WORDS.search(errors)
    # A shell reports a child's death by signal N as 128 + N, and a Python script as 256 - N.
    death = _SIGNAL_NAMES.get(-status if status < 0 else min(status - 128, 256 - status))
    if death or last_words or "Stack dump" in errors:
        how = f"died of {death}" if death else f"died with exit status {status}"
        return ToolRun("crashed", output, errors, f"{how}: {last_words[0].strip()}" if last_words else how)
    lines = errors.strip().splitlines() or [f"exit status {status}"]
    return ToolRun("rejected", output, errors, next((line for line in lines if "error:" in line), lines[0]))
