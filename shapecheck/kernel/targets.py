"""The machines that a kernel can be built for."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Architecture = Literal["x86_64", "aarch64"]


@dataclass(frozen=True)
class Scalable:
    """A tile of `factor` times vscale, which is the length of a vector over 128 bits."""

    factor: int


Tile = int | Scalable | None
"""None is any size, given at run time."""

Layout = tuple[str, tuple[Tile, ...]]
"""An element type and its tiles. With no tiles, any will do."""

_EVERY_WIDTH: list[Layout] = [("f32", (4, 3)), ("i8", (None, 2)), ("f16", (5,)), ("i64", ())]


@dataclass(frozen=True)
class Matmul:
    """The tiles that IREE gives a matrix product."""

    element: str
    accumulator: str
    m: Tile
    n: Tile
    k: Tile

    def operands(self) -> list[Layout]:
        return [
            (self.element, (self.m, self.k)),
            (self.element, (self.n, self.k)),
            (self.accumulator, (self.m, self.n)),
        ]


@dataclass(frozen=True)
class Target:
    name: str
    architecture: Architecture
    vector_code: str | None = None
    """The file under runtime/ with the vector instructions."""
    features: frozenset[str] = frozenset()
    """What the CPU needs, as /proc/cpuinfo spells it."""
    flags: tuple[str, ...] = ()
    matmuls: tuple[Matmul, ...] = ()
    vector_bits: tuple[int, ...] = ()
    """The lengths to run at, where the length is not fixed."""
    runs_under_qemu: bool = True

    @property
    def layouts(self) -> list[Layout]:
        """For the instances of a rule."""
        return (
            list(dict.fromkeys(each for matmul in self.matmuls for each in matmul.operands())) or _EVERY_WIDTH
        )


TARGETS = {
    target.name: target
    for target in (
        Target("x86_64", "x86_64"),
        Target(
            "x86_64-avx2",
            "x86_64",
            "avx2.h",
            frozenset({"avx2"}),
            matmuls=(Matmul("f32", "f32", 8, 8, 1), Matmul("i8", "i32", 8, 8, 2)),
        ),
        Target(
            "x86_64-avx512",
            "x86_64",
            "avx512.h",
            frozenset({"avx512f", "avx512bw"}),
            matmuls=(Matmul("f32", "f32", 16, 16, 1), Matmul("i8", "i32", 16, 16, 2)),
            runs_under_qemu=False,
        ),
        Target("aarch64", "aarch64"),
        Target(
            "aarch64-neon",
            "aarch64",
            "neon.h",
            matmuls=(
                Matmul("f32", "f32", 8, 8, 1),
                Matmul("i8", "i32", 8, 8, 4),
                Matmul("i8", "i32", 8, 8, 8),
            ),
        ),
        Target(
            "aarch64-sve",
            "aarch64",
            "sve.h",
            frozenset({"sve"}),
            flags=("-march=armv8-a+sve",),
            matmuls=(Matmul("f32", "f32", 8, Scalable(8), 1),),
            vector_bits=(128, 256, 512),
        ),
    )
}
