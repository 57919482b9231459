"""Instances of a rule with a target's tiles, each with its inputs."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random

from shapecheck import ir
from shapecheck.concrete.wording import shape_text
from shapecheck.kernel.cases import PairWithRuns, shapes_of
from shapecheck.kernel.sampling import sampled_case
from shapecheck.kernel.settings import Settings
from shapecheck.kernel.targets import Layout, Scalable
from shapecheck.rules.declaration import Rule
from shapecheck.rules.instances import Instance, instances
from shapecheck.smt.solver import OutOfTime

_SHAPES_PER_INSTANCE = 20
_BATCH = 3
"""Asking for few instances at a time soon shows that a rule has none with some tiles."""
_MIN_BATCHES = 5
_SEEDS = 1 << 32

_Scalables = dict[int, int]
"""The factors of the arguments that are scalable tiles, by position."""


def rule_cases(rule: Rule, settings: Settings, deadline: float) -> Iterator[PairWithRuns]:
    """The target's layouts take turns, until each has had one and there are enough different shapes."""
    random = Random(settings.seed)
    streams = [
        _dynamic_first(_instances(rule, each, settings, random)) for each in settings.toolchain.target.layouts
    ]
    shapes: set[object] = set()
    for turn in zip_longest(*streams):
        for instance, scalables in filter(None, turn):
            seconds = deadline - time.monotonic()
            if seconds <= 0:
                raise OutOfTime
            count = min(_SHAPES_PER_INSTANCE, settings.shapes)
            own = replace(settings, seed=random.randrange(_SEEDS))
            case = sampled_case(instance.before, instance.after, count, own, seconds, scalables)
            shapes.update(shapes_of(case.before, run) for run in case.runs)
            yield case
        if len(shapes) >= settings.shapes:
            return


def tiles_run(cases: Sequence[PairWithRuns]) -> list[str]:
    """As in `f32 8x1`, with `?` for a tile that is given at run time."""
    cuts = [op.cuts() for case in cases for op in case.before.body.walk()]
    return sorted(
        {
            f"{each[0].tensor.element_type} "
            + shape_text([cut.tile if isinstance(cut.tile, int) else None for cut in each])
            for each in cuts
            if each and each[0].tensor
        }
    )


def _instances(
    rule: Rule, layout: Layout, settings: Settings, random: Random
) -> Iterator[tuple[Instance, _Scalables]]:
    """With any tiles, if the rule does not fire with the layout's."""
    element, tiles = layout
    wanted = tuple(None if isinstance(tile, Scalable) else tile for tile in tiles)
    at_run_time = [tile for tile in tiles if not isinstance(tile, int)]
    for number in range(max(_MIN_BATCHES, settings.shapes // _SHAPES_PER_INSTANCE)):
        is_empty = True
        seed, llvm = random.randrange(_SEEDS), settings.options.llvm
        for each in instances(
            rule, count=_BATCH, seed=seed, llvm=llvm, tiles=wanted or None, element=element
        ):
            is_empty = False
            given = zip(each.tile_arguments, at_run_time)
            yield each, {position: tile.factor for position, tile in given if tile}
        if is_empty:
            if tiles and number == 0:
                yield from _instances(rule, (element, ()), settings, random)
            return


def _dynamic_first(found: Iterator[tuple[Instance, _Scalables]]) -> Iterator[tuple[Instance, _Scalables]]:
    """An instance with no `?` has few shapes, and takes as long to compile."""
    static = []
    for instance, scalables in found:
        types = [each.type for each in instance.before.arguments]
        if any(isinstance(type, ir.TensorType) and None in type.shape for type in types):
            yield instance, scalables
        else:
            static.append((instance, scalables))
    yield from static
