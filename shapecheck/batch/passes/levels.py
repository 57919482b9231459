"""The levels of a compilation that lie below or beside what shapecheck models."""

from __future__ import annotations

import re

from shapecheck.mlir.logs.outline import PrintedOp

_LEVELS = {
    "the LLVM dialect": r"(llvm|nvvm|rocdl)\.",
    "SPIR-V": r"spirv\.",
    "IREE's virtual machine": r"vm\.",
    "IREE's host runtime": r"hal\.(command_buffer|device\.queue)\.",
    "IREE's stream scheduling": r"stream\.(async|cmd|resource|tensor|timepoint)\.",
    "unstructured branches": r"cf\.(br|cond_br|switch)\b",
}
_OPS = {level: re.compile(rf' *(%[^=]+ = )?"?{ops}') for level, ops in _LEVELS.items()}


def outside_level(function: PrintedOp) -> str | None:
    return next((level for level, ops in _OPS.items() if any(map(ops.match, function.lines))), None)
