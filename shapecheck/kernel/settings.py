"""What a user can set about a kernel check."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from shapecheck.options import Options

if TYPE_CHECKING:
    from shapecheck.kernel.toolchain import Toolchain

DEFAULT_SHAPES = 200


@dataclass(frozen=True)
class Settings:
    toolchain: Toolchain
    options: Options = field(default_factory=Options)
    shapes: int = DEFAULT_SHAPES
    """Random inputs are added to the boundaries until there are this many."""
    seed: int = 0
