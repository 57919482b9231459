"""What tests of several packages share."""

import os
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from shapecheck.ir.registry import DECLARED, families, family_of, import_everywhere

ROOT = Path(__file__).parent.parent
CORPUS = ROOT / "tests" / "corpus"
COMPILERS = {16: "mlir-opt-16", 19: "mlir-opt-19", 22: "mlir-opt-22", 24: "iree-opt"}
"""By LLVM release."""


def require(program):
    """The path of an outside program; skips the test where it is missing."""
    folders = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    return shutil.which(program, path=folders) or pytest.skip(f"{program} is not installed")


def corpus_cases(*folders):
    """A pytest parameter for each case's folder: of the given kinds, or of all."""
    cases = sorted(path.parent for path in CORPUS.glob("*/*/case.toml"))
    return [
        pytest.param(case, id=f"{case.parent.name}/{case.name}")
        for case in cases
        if not folders or case.parent.name in folders
    ]


def write_script(path, body):
    """Writes an executable shell script, and returns its path as text."""
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return str(path)


def run_lit_test(path, scratch):
    """Whether a file's one RUN line passes with LLVM 22's tools, for which it puts links in `scratch`."""
    for name in ("mlir-opt", "FileCheck"):
        write_script(scratch / name, f'exec {require(f"{name}-22")} "$@"')
    line = path.read_text().splitlines()[0].removeprefix("// RUN: ")
    script = f"PATH={shlex.quote(str(scratch))}:$PATH; " + line.replace("%s", shlex.quote(str(path)))
    return subprocess.run(["bash", "-o", "pipefail", "-c", script], capture_output=True).returncode == 0


def upstream_families():
    return {family for family in families() if ".iree_" not in family}


def ops_on_values():
    """The op classes of MLIR's own families that work on neither buffers nor symbols."""
    import_everywhere("op")
    on_memory = "affine_loops assertions bufferization calls in_place memory parallel vector_memory views"
    own = upstream_families() - {f"shapecheck.dialects.{name}" for name in on_memory.split()}
    return {kind for kind in DECLARED if family_of(kind) in own}
