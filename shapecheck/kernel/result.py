"""A result that carries the C it was found with."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from shapecheck.results import Result


@dataclass(frozen=True, kw_only=True)
class KernelResult(Result):
    files: Mapping[str, str] = field(default_factory=dict)
    """What `--emit` keeps, by name."""


def kernel_files(result: Result) -> Mapping[str, str]:
    return result.files if isinstance(result, KernelResult) else {}
