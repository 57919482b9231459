"""Tiling with static and run-time sizes, peeling, and fusing into the tiles."""

from __future__ import annotations

from collections.abc import Sequence

from tools.schedules.programs import Target
from tools.schedules.schedule import HANDLE, Schedule, Unsuited, kind


def tiled(schedule: Schedule, handle: str, sizes: Sequence[int], options: str = "") -> list[str]:
    """The handles of the op in the tile, and of the loops."""
    text = f"structured.tile_using_for {handle} tile_sizes {list(sizes)} {options}"
    return schedule.step(text, 1 + sum(map(bool, sizes)))


def any_sizes(schedule: Schedule, target: Target) -> list[int]:
    return schedule.sizes(target, range(len(target.loops)))


@kind
def tile(schedule: Schedule) -> None:
    target, handle = schedule.choose()
    order = schedule.random.sample(range(len(target.loops)), len(target.loops))
    interchange = f"interchange = {order}" if schedule.random.random() < 0.3 else ""
    tiled(schedule, handle, any_sizes(schedule, target), interchange)


@kind
def tile_twice(schedule: Schedule) -> None:
    target, handle = schedule.choose()
    outer = any_sizes(schedule, target)
    inner, *_ = tiled(schedule, handle, [2 * size for size in outer])
    tiled(schedule, inner, schedule.sizes(target, [schedule.random.randrange(len(outer))]))


@kind
def tile_at_run_time(schedule: Schedule) -> None:
    target, handle = schedule.choose()
    schedule.program.has_tile = True
    sizes: list[object] = [*any_sizes(schedule, target)]
    sizes[schedule.random.choice(target.reductions)] = schedule.match("affine.max")
    text = f"structured.tile_using_for {handle} tile_sizes [{', '.join(map(str, sizes))}]"
    schedule.step(text, 1 + sum(map(bool, sizes)), operands=2)


@kind
def peel(schedule: Schedule) -> None:
    target, handle = schedule.choose()
    _, *loops = tiled(schedule, handle, any_sizes(schedule, target))
    loop = schedule.typed(schedule.random.choice(loops), "scf.for")
    front = "{peel_front = true}" if schedule.random.random() < 0.25 else ""
    signature = f'(!transform.op<"scf.for">) -> ({HANDLE}, {HANDLE})'
    schedule.steps.append(f"%peeled:2 = transform.loop.peel {loop} {front} : {signature}")


@kind
def split_loop(schedule: Schedule) -> None:
    target, handle = schedule.choose(lambda each: not each.slides)
    loop, point = schedule.random.choice(target.reductions), schedule.random.randint(1, 5)
    text = f"transform.structured.split {handle} after {point} {{dimension = {loop}}} : {HANDLE}"
    schedule.steps.append(f"%parts = {text}")


@kind
def forall(schedule: Schedule) -> None:
    target, handle = schedule.choose()
    by = schedule.random.choice(("tile_sizes", "num_threads"))
    sizes = schedule.sizes(target, target.parallel)
    inner, _ = schedule.step(f"structured.tile_using_forall {handle} {by} {sizes}", 2)
    if schedule.random.random() < 0.5:
        tiled(schedule, inner, schedule.sizes(target, target.reductions))


@kind
def tile_and_fuse(schedule: Schedule) -> None:
    if len(schedule.program.targets) < 2:
        raise Unsuited
    last = schedule.program.targets[-1]
    sizes = schedule.sizes(last, last.parallel)
    schedule.step(f"structured.fuse {schedule.handle(last)} tile_sizes {sizes}", 1 + sum(map(bool, sizes)))
