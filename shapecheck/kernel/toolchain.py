"""Finds the compiler and the emulator for a target, and builds and runs C with them."""

from __future__ import annotations

import platform
import re
import shlex
import shutil
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from shapecheck.errors import InputError
from shapecheck.kernel.targets import TARGETS, Target
from shapecheck.mlir.tool import Tool, ToolRun

SOURCE_FILE = "kernel.c"
_PROGRAM = "kernel"
_WITHOUT_SANITIZERS = (
    "The sanitizers cannot start here, as happens under `ulimit -v`. Give --runner env to run without them."
)
_STARTED = "started\n"

# Only the vector code is to hold vector instructions, and only math.fma a fused multiply and add.
_FLAGS = ("-std=gnu11", "-O1", "-fno-tree-vectorize", "-ffp-contract=off")
# Older sanitizer libraries crash at random in a position-independent program under recent Linux.
_SANITIZERS = ("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-no-pie")
_CROSS_PACKAGES = {
    "aarch64": "gcc-aarch64-linux-gnu and libc6-dev-arm64-cross",
    "x86_64": "gcc-x86-64-linux-gnu and libc6-dev-amd64-cross",
}


@dataclass(frozen=True)
class Host:
    architecture: str
    features: frozenset[str] = frozenset()

    @staticmethod
    def this() -> Host:
        cpu = Path("/proc/cpuinfo")
        listed = re.search(r"^(?:flags|Features)\s*:(.*)", cpu.read_text() if cpu.exists() else "", re.M)
        return Host(
            platform.machine().replace("arm64", "aarch64"), frozenset(listed[1].split() if listed else ())
        )


@dataclass(frozen=True)
class Toolchain:
    target: Target
    compiler: tuple[str, ...]
    runner: tuple[str, ...]
    """Empty where the host runs the program itself."""
    packages: str
    """Those of Debian that hold the compiler and its libraries."""

    @property
    def build_command(self) -> list[str]:
        # Sanitizers do not get on with emulators, and a static program needs no foreign libraries.
        linking = ("-static",) if self.runner else _SANITIZERS
        return [*self.compiler, *_FLAGS, *self.target.flags, *linking, SOURCE_FILE, "-o", _PROGRAM, "-lm"]

    @property
    def run_command(self) -> list[str]:
        return [*self.runner, f"./{_PROGRAM}"]

    @property
    def manner(self) -> str:
        return f"under {Path(self.runner[0]).name}" if self.runner else "with ASan and UBSan"

    def script(self) -> str:
        """Builds and runs the source file beside it."""
        build, run = shlex.join(self.build_command), shlex.join(self.run_command)
        return f'#!/bin/sh\nset -e\ncd "$(dirname "$0")"\n{build}\n{run} "$@"\n'

    def execute(self, source: str, timeout: float) -> ToolRun:
        """Builds and runs a program that begins by printing "started"; the output is what follows that."""
        deadline = time.monotonic() + timeout
        with tempfile.TemporaryDirectory(prefix="shapecheck-") as folder:
            (Path(folder) / SOURCE_FILE).write_text(source)
            built = _call(self.build_command, deadline, folder)
            if built.status == "hung":
                return ToolRun("hung", reason="out of time, while compiling")
            if not built.ok:
                raise InputError(
                    f"{self.compiler[0]} cannot build for {self.target.name}: {built.reason}\n"
                    f"On Debian, install {self.packages}; or name another compiler with --cc."
                )
            ran = _call(self.run_command, deadline, folder)
        if ran.status == "hung":
            return ToolRun("hung", reason="out of time, while running")
        if _STARTED not in ran.output:
            why = ran.output.strip() or ran.reason or "it printed nothing"
            advice = _WITHOUT_SANITIZERS if "Sanitizer" in why else _advice(self.target)
            raise InputError(f"the kernel for {self.target.name} does not start: {why}\n{advice}")
        return ToolRun(ran.status, ran.output.partition(_STARTED)[2], ran.errors, ran.reason)


def find_toolchain(
    target_name: str | None = None, cc: str | None = None, runner: str | None = None, host: Host | None = None
) -> Toolchain:
    """`cc` and `runner` are commands, which may have arguments. The default target is the host."""
    host = host or Host.this()
    target = TARGETS.get(target_name or host.architecture)
    if target is None:
        raise InputError(
            f"{target_name or host.architecture} is not one of the targets: {', '.join(TARGETS)}"
        )
    is_foreign = target.architecture != host.architecture
    packages = _CROSS_PACKAGES[target.architecture] if is_foreign else "gcc and libc6-dev"
    if runner is not None:
        emulator = _given("--runner", runner)
    elif not is_foreign and target.features <= host.features:
        emulator = ()
    elif target.runs_under_qemu:
        emulator = (_installed(f"qemu-{target.architecture}", target, "qemu-user", "--runner"), "-cpu", "max")
    else:
        lacking = ", ".join(sorted(target.features - host.features))
        raise InputError(f"this CPU cannot run {target.name}: it lacks {lacking}\n{_advice(target)}")
    usual = f"{target.architecture}-linux-gnu-gcc" if is_foreign else "cc"
    compiler = (_installed(usual, target, packages, "--cc"),) if cc is None else _given("--cc", cc)
    return Toolchain(target, compiler, emulator, packages)


def _advice(target: Target) -> str:
    if target.runs_under_qemu:
        return f"Install qemu-user 7.2 or later, and give --runner 'qemu-{target.architecture} -cpu max'."
    return "qemu does not emulate these instructions. Install Intel SDE, and give --runner 'sde64 --'."


def _installed(program: str, target: Target, packages: str, option: str) -> str:
    if not shutil.which(program):
        raise InputError(
            f"{target.name} needs {program}, which is not on PATH\n"
            f"On Debian, install {packages}; or name another with {option}."
        )
    return program


def _given(option: str, command: str) -> tuple[str, ...]:
    try:
        program, *arguments = shlex.split(command)
    except ValueError:
        raise InputError(f"{option} {command!r} is not a command") from None
    if not shutil.which(program):
        raise InputError(f"{option} {program}: no such program, or it is not executable")
    # Commands run in another folder.
    return (str(Path(program).absolute()) if "/" in program else program, *arguments)


def _call(command: list[str], deadline: float, folder: str) -> ToolRun:
    return Tool(command[0], max(deadline - time.monotonic(), 0), folder).run("", command[1:])
