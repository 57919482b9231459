"""The indexing maps that the name of a convolution, a pooling op or an `mmt4d` stands for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from shapecheck import ir

Steps = int | tuple[int, ...] | None
"""Strides or dilations: one for all axes, one for each, or None for 1."""

_SPATIAL = "dhw"


def are_usual_maps(name: str, maps: Sequence[ir.AffineMap], strides: Steps, dilations: Steps) -> bool:
    """Up to the order of the loops."""
    source, window, output = _layouts(name)
    if len(maps) < 3 or [len(maps[at].results) for at in (1, -1)] != [len(window), len(output)]:
        return False
    named = {*zip(window, maps[1].results), *zip(output, maps[-1].results)}
    loops = dict(named)
    if len(named) != len(loops) or set(loops.values()) != set(map(ir.AffineDim, range(len(loops)))):
        return False
    slides = [letter for letter in source if letter in _SPATIAL]
    expected = []
    for letter in source:
        if letter in slides:
            axis = slides.index(letter)
            factors = {loops[letter]: _step(strides, axis), loops[letter.upper()]: _step(dilations, axis)}
        else:
            factors = {loops[letter]: 1}
        expected.append(Counter(factors))
    return list(map(_factors, maps[0].results)) == expected


def _layouts(name: str) -> tuple[str, str, str]:
    """A letter for the loop of each axis of the two inputs and the output. A window's are capitals."""
    words = name.removeprefix("linalg.").removesuffix("_q").split("_")
    if words[-1] == "mmt4d":
        batch = "b" * (len(words) - 1)
        return f"{batch}MKmk", f"{batch}NKnk", f"{batch}MNmn"
    if words[0] == "pooling":
        source = output = words[1]
        window = "".join(letter for letter in source if letter in _SPATIAL)
    elif len(words) == 2:
        source = window = output = _SPATIAL[-int(words[1][0]) :]
    else:
        source, window = words[-2:]
        output = source + "m" * window.endswith("m") if words[0] == "depthwise" else source.replace("c", "f")
    return source, "".join(letter.upper() if letter in _SPATIAL else letter for letter in window), output


def _step(steps: Steps, axis: int) -> int:
    if isinstance(steps, tuple):
        return steps[axis] if axis < len(steps) else 0
    return 1 if steps is None else steps


def _factors(expr: ir.AffineExpr) -> Counter[ir.AffineExpr]:
    """A sum, as the factor of each of its terms."""
    match expr:
        case ir.AffineBinary("+", left, right):
            total = _factors(left)
            total.update(_factors(right))
            return total
        case ir.AffineBinary("*", term, int(factor)):
            return Counter({term: factor})
    return Counter({expr: 1})
