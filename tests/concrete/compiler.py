"""Asks a real `mlir-opt` which of many functions it accepts."""

import bisect
import itertools
import re

from shapecheck.mlir.tool import Tool
from tests.support import COMPILERS, require

_BATCH = 100
# Older releases count lines from the start of the chunk.
_ERROR = re.compile(r"^(?:within split at )?<stdin>:(\d+).*? error: (.*)", re.M)


def complaints(texts, llvm):
    """For each text, the first error that the release reports, or None. A crash counts as an error."""
    tool = Tool(require(COMPILERS[llvm]), timeout=120)
    return [
        each for start in range(0, len(texts), _BATCH) for each in _ask(tool, texts[start : start + _BATCH])
    ]


def _ask(tool, texts):
    chunks = [f"\n// -----\n{text}" for text in texts]
    run = tool.run("".join(chunks), ["--split-input-file"])
    if run.died:
        half = len(texts) // 2
        return _ask(tool, texts[:half]) + _ask(tool, texts[half:]) if half else [run.reason]
    last_lines = list(itertools.accumulate(chunk.count("\n") for chunk in chunks))
    errors = [None] * len(texts)
    for line, message in reversed(_ERROR.findall(run.errors)):
        errors[bisect.bisect_left(last_lines, int(line))] = message
    assert run.ok != any(errors), run.errors[:1000]
    return errors
