"""Runs a real compiler: `mlir-opt`, `iree-opt` or any other `*-opt`."""

from __future__ import annotations

import glob
import os
import re
import shutil
import signal
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Literal

from shapecheck.errors import InputError
from shapecheck.mlir.process import Exceeded, execute
from shapecheck.options import DEFAULT_LLVM

_QUESTION_SECONDS = (5.0, 20.0)
"""The least and the most that a tool gets to say its version or its help."""
_SIGNAL_NAMES = {number.value: number.name for number in signal.Signals}
LAST_WORDS = re.compile(
    r"^.*(?:Assertion .* failed|LLVM ERROR|UNREACHABLE executed|ERROR: \w+Sanitizer).*", re.M
)


@dataclass(frozen=True)
class ToolRun:
    status: Literal["ok", "rejected", "crashed", "hung", "stopped"]
    """`rejected` is an orderly failure, with a diagnostic. `stopped` is at a limit on memory or output."""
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

    @property
    def spelling(self) -> str:
        """As a user would type it."""
        found = shutil.which(self.name)
        return self.name if found and _past_wrapper(os.path.abspath(found)) == self.path else self.path

    def run(self, text: str, flags: Sequence[str] = (), log: IO[bytes] | None = None) -> ToolRun:
        """Gives `text` to the tool on standard input. Standard error, however long, is added to `log`."""
        return _execute([self.path, *flags], text, self.timeout, self.folder, log)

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
        least, most = _QUESTION_SECONDS
        run = _execute([self.path, flag], "", max(least, min(self.timeout, most)), None, None)
        if run.status in ("hung", "stopped"):
            raise InputError(f"{self.name} does not work as a compiler: asked for {flag}, it {run.reason}")
        return run.output


def find_tool(name: str | None, timeout: float) -> Tool:
    """With no name: `mlir-opt`, else the newest `mlir-opt-N`, else `iree-opt`."""
    # The `iree` extra puts its program beside this Python, which need not be on PATH.
    folders = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    usual = ["mlir-opt", *(f"mlir-opt-{release}" for release in range(DEFAULT_LLVM + 8, 15, -1)), "iree-opt"]
    for candidate in usual if name is None else [name]:
        if path := shutil.which(candidate, path=folders):
            return Tool(_past_wrapper(os.path.abspath(path)), timeout)
    if name is None:
        raise InputError("found no mlir-opt or iree-opt: name one with --tool, or install the [iree] extra")
    others = [each for each in usual if each.startswith(f"{name}-") and shutil.which(each, path=folders)]
    close = f"; did you mean {others[0]}?" if others else ""
    raise InputError(f"--tool {name}: no such program, or it is not executable{close}")


def _past_wrapper(path: str) -> str:
    """What pip installs as `iree-opt` is a Python script, which is far slower to start than the program."""
    folder, name = os.path.split(os.path.realpath(path))
    programs = glob.glob(f"{glob.escape(folder)}/../lib/python*/*-packages/iree/compiler/_mlir_libs/iree-opt")
    if name == "iree-opt" and len(programs) == 1:
        with open(path, "rb") as script:
            if b"iree.compiler.tools.scripts" in script.read(1024):
                return os.path.normpath(programs[0])
    return path


def _execute(
    command: list[str], text: str, timeout: float, folder: str | None, log: IO[bytes] | None
) -> ToolRun:
    try:
        return _classify(*execute(command, text, timeout, folder, log))
    except TimeoutError:
        return ToolRun("hung", reason=f"did not finish in {timeout:g} s")
    except Exceeded as limit:
        return ToolRun("stopped", reason=f"was stopped, since {limit}")


def _classify(status: int, output: str, errors: str) -> ToolRun:
    if status == 0:
        return ToolRun("ok", output, errors)
    last_words = LAST_WORDS.search(errors)
    # A shell reports a child's death by signal N as 128 + N, and a Python script as 256 - N.
    death = _SIGNAL_NAMES.get(-status if status < 0 else min(status - 128, 256 - status))
    if death or last_words or "Stack dump" in errors:
        how = f"died of {death}" if death else f"died with exit status {status}"
        return ToolRun("crashed", output, errors, f"{how}: {last_words[0].strip()}" if last_words else how)
    lines = errors.strip().splitlines() or [f"exit status {status}"]
    return ToolRun("rejected", output, errors, next((line for line in lines if "error:" in line), lines[0]))
