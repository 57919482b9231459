"""Runs single functions as C, for comparison with other accounts of their meaning."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Literal

from shapecheck.c.c_text import from_held
from shapecheck.concrete.interpreter import Encoded
from shapecheck.errors import InputError
from shapecheck.ir import Function, Inputs
from shapecheck.kernel.source import listing_source
from shapecheck.kernel.toolchain import Toolchain

Listed = list[Encoded] | Literal["undefined", "beyond limits"]


def list_results(
    programs: Sequence[tuple[Function, Sequence[Inputs]]], toolchain: Toolchain, llvm: int, timeout: float
) -> list[list[Listed]]:
    """By function and input. The elements that an input leaves free are unspecified."""
    ran = toolchain.execute(listing_source(programs, toolchain, llvm), timeout)
    if not ran.ok:
        raise InputError(f"the kernel failed: {ran.reason}")
    lines = iter(ran.output.splitlines())
    return [[_read(function, next(lines)) for _ in inputs] for function, inputs in programs]


def _read(function: Function, line: str) -> Listed:
    printed = json.loads(line)
    if isinstance(printed, str):
        return "undefined" if printed == "undefined" else "beyond limits"
    return [
        Encoded(tuple(shape), tuple(bits and from_held(bits, value.element_type) for bits in elements))
        for value, (shape, elements) in zip(function.body.yields, printed)
    ]
