"""Partial reductions and split-k, which reorder a sum."""

from __future__ import annotations

from tools.schedules.schedule import Schedule, Unsuited, kind


@kind
def partial_reduction(schedule: Schedule) -> None:
    target, handle = schedule.choose(lambda each: not each.slides)
    sizes = schedule.sizes(target, target.reductions)
    schedule.step(f"structured.tile_reduction_using_for {handle} by tile_sizes = {sizes}", 4)


@kind
def partial_reduction_forall(schedule: Schedule) -> None:
    target, handle = schedule.choose(lambda each: not each.slides and len(each.reductions) == 1)
    threads = schedule.sizes(target, target.reductions)
    schedule.step(f"structured.tile_reduction_using_forall {handle} by num_threads = {threads}", 4)


@kind
def split_k(schedule: Schedule) -> None:
    """Upstream splits only a static size, by one of its divisors."""
    target, handle = schedule.choose(lambda each: not each.slides and len(each.reductions) == 1)
    size = schedule.program.size(target.loops[target.reductions[0]]) or 0
    factors = [factor for factor in range(2, size) if size % factor == 0]
    if not factors or None in target.operands[-1].type.shape:
        raise Unsuited
    random = schedule.random
    options = [
        f"split_factor = {random.choice(factors)}",
        f"insert_split_dimension = {random.randint(0, len(target.parallel))}",
        *["inner_parallel"] * random.randrange(2),
    ]
    schedule.step(f"structured.split_reduction {handle} {{{', '.join(options)}}}", 4)
