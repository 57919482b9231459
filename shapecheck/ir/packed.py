"""The elements of a constant, however many."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from shapecheck.lazy import sha256


@dataclass(frozen=True, repr=False)
class Packed(Sequence[int]):
    """Numbers that are decoded only when they are asked for, so that weights can be compared as bytes.

    Each takes whole bytes, the lowest first. The bits past its width are 0.
    """

    data: bytes
    width: int
    is_signed: bool

    @property
    def size(self) -> int:
        """The bytes of one number."""
        return -(-self.width // 8)

    @cached_property
    def digest(self) -> str:
        return sha256(self.data)

    def __len__(self) -> int:
        return len(self.data) // self.size

    def __getitem__(self, position: int) -> int:  # type: ignore[override]
        size = self.size
        start = range(0, len(self.data), size)[position]
        bits = int.from_bytes(self.data[start : start + size], "little")
        return bits - (1 << self.width) if self.is_signed and bits >> (self.width - 1) else bits

    def __repr__(self) -> str:
        """Equal only for equal numbers."""
        return f"Packed({self.digest}, {self.width}, {self.is_signed})"


Numbers: TypeAlias = int | tuple[int, ...] | Packed
"""One number for a scalar or a splat, else a number per element in row-major order."""
