"""The same points under other loops."""

from __future__ import annotations

from ..schedule import Schedule, Unsuited, kind


@kind
def interchange(schedule: Schedule) -> None:
    target, handle = schedule.choose(lambda each: len(each.loops) > 1)
    (generic,) = schedule.step(f"structured.generalize {handle}")
    order = schedule.random.sample(range(len(target.loops)), len(target.loops))
    schedule.step(f"structured.interchange {generic} iterator_interchange = {order}")


@kind
def img2col(schedule: Schedule) -> None:
    """Upstream takes only static sizes, and no dilation."""
    program = schedule.program
    if None in program.sizes.values() or any(each.dilation > 1 for each in program.windows.values()):
        raise Unsuited
    _, handle = schedule.choose(lambda each: each.name.startswith("linalg.conv_2d_"))
    schedule.step(f"structured.convert_conv2d_to_img2col {handle}", 2)


@kind
def fuse_and_drop_units(schedule: Schedule) -> None:
    schedule.choose(lambda each: 1 in schedule.program.sizes.values())
    passes = ("generalize-named-ops", "fuse-elementwise-ops", "fold-unit-extent-dims")
    schedule.passes += [f"--linalg-{name}" for name in passes]
