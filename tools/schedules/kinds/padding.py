"""Padding a tile, or a whole op, with the neutral value."""

from __future__ import annotations

from tools.schedules.kinds.tiling import any_sizes, tiled
from tools.schedules.programs import Target
from tools.schedules.schedule import Schedule, kind


def _pad(schedule: Schedule, target: Target, handle: str, loops: list[int], options: str = "") -> None:
    values = ", ".join(
        schedule.program.literal(target.neutral, each.type.element) for each in target.operands
    )
    copy = schedule.random.choice(("none", "none", "linalg.copy", "bufferization.materialize_in_destination"))
    attributes = f'padding_values = [{values}], padding_dimensions = {loops}, copy_back_op = "{copy}"'
    schedule.step(f"structured.pad {handle} {options} {{{attributes}}}", 3)


@kind
def pad_tiles(schedule: Schedule) -> None:
    target, handle = schedule.choose(lambda each: not each.slides)
    sizes = any_sizes(schedule, target)
    inner, *_ = tiled(schedule, handle, sizes)
    _pad(schedule, target, inner, [loop for loop, size in enumerate(sizes) if size])


@kind
def pad_to_multiple(schedule: Schedule) -> None:
    target, handle = schedule.choose(lambda each: not each.slides)
    sizes = any_sizes(schedule, target)
    loops = [loop for loop, size in enumerate(sizes) if size]
    _pad(schedule, target, handle, loops, f"pad_to_multiple_of {[sizes[loop] for loop in loops]}")
