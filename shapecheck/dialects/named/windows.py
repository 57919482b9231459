"""The loops and maps that the name of a convolution or of a pooling op stands for."""

from __future__ import annotations

from collections.abc import Sequence

from msgspec import Struct

from shapecheck import ir
from shapecheck.options import DEFAULT_LLVM

_SPATIAL = "dhw"

_UNUSUAL_ORDERS = {
    "depthwise_conv_1d_ncw_cw": "nwcW",
    "depthwise_conv_2d_nchw_chw": "nhwcHW",
    "depthwise_conv_3d_ncdhw_cdhw": "ndhwDHWc",
    "depthwise_conv_3d_ndhwc_dhwc": "ndhwDHWc",
    "depthwise_conv_3d_ndhwc_dhwcm": "ndhwmDHWc",
}
"""Every other op runs over the axes of its output, and then over the rest of its window's."""


class Layout(Struct, frozen=True):
    """A letter for each loop, and for each axis of an operand. The window's spatial ones are capitals."""

    loops: str
    source: str
    window: str
    output: str

    @property
    def slides(self) -> list[str]:
        return [letter for letter in self.source if letter in _SPATIAL]

    @property
    def takes_steps(self) -> bool:
        """`conv_1d`, `conv_2d` and `conv_3d` have neither strides nor dilations."""
        return "n" in self.source

    @property
    def iterators(self) -> tuple[str, ...]:
        return tuple("parallel" if letter in self.output else "reduction" for letter in self.loops)

    def source_map(self, strides: Sequence[int], dilations: Sequence[int]) -> ir.AffineMap:
        places = {letter: self._scaled(letter, 1) for letter in self.source}
        for letter, stride, dilation in zip(self.slides, strides, dilations, strict=True):
            places[letter] = ir.AffineBinary(
                "+", self._scaled(letter, stride), self._scaled(letter.upper(), dilation)
            )
        return ir.AffineMap(len(self.loops), 0, tuple(places.values()))

    def _scaled(self, letter: str, factor: int) -> ir.AffineExpr:
        loop = ir.AffineDim(self.loops.index(letter))
        return loop if factor == 1 else ir.AffineBinary("*", loop, factor)


def layout_of(name: str, llvm: int = DEFAULT_LLVM) -> Layout:
    name = name.removeprefix("linalg.").removesuffix("_q")
    if name == "conv_2d_ngchw_fgchw" and llvm < 18:
        name = "conv_2d_ngchw_gfchw"  # It was misnamed.
    if name == "conv_3d_ncdhw_fcdhw" and llvm < 21:
        return Layout("ndhwfDHWc", "ncdhw", "fcDHW", "nfdhw")
    words = name.split("_")
    if words[0] == "pooling":
        source = output = words[1]
        window = "".join(letter for letter in source if letter in _SPATIAL)
    elif len(words) == 2:
        source = window = output = _SPATIAL[-int(words[1][0]) :]
    else:
        source, window = words[-2:]
        output = source + "m" * window.endswith("m") if words[0] == "depthwise" else source.replace("c", "f")
    window = "".join(letter.upper() if letter in _SPATIAL else letter for letter in window)
    loops = _UNUSUAL_ORDERS.get(name) or "".join(dict.fromkeys(output + window))
    return Layout(loops, source, window, output)
