"""The same points under other loops."""

from __future__ import annotations

from tools.schedules.kinds.tiling import tiled
from tools.schedules.schedule import Schedule, Unsuited, kind


@kind
def interchange(schedule: Schedule) -> None:
    target, handle = schedule.choose(lambda each: len(each.loops) > 1)
    (generic,) = schedule.step(f"structured.generalize {handle}")
    order = schedule.random.sample(range(len(target.loops)), len(target.loops))
    schedule.step(f"structured.interchange {generic} iterator_interchange = {order}")


@kind
def transpose_operand(schedule: Schedule) -> None:
    _, handle = schedule.choose(lambda each: each.name in ("linalg.matmul", "linalg.batch_matmul"))
    schedule.step(f"structured.transpose_matmul {handle} <{schedule.random.choice(('lhs', 'rhs'))}>")


@kind
def decompose_convolution(schedule: Schedule) -> None:
    """Tiles one spatial axis of the output and of the window to 1, which leaves an op of one axis less."""
    target, handle = schedule.choose(lambda each: each.name.count("_") > 1 and "H" in each.loops)
    inner, *_ = tiled(schedule, handle, [int(letter in "hH") for letter in target.loops])
    schedule.step(f"structured.decompose {inner}")


@kind
def decompose_softmax(schedule: Schedule) -> None:
    if "linalg.softmax" not in schedule.program.text:
        raise Unsuited
    schedule.step(f"structured.decompose_interface {schedule.match('linalg.softmax')}")
    schedule.passes += ["--linalg-fuse-elementwise-ops"] * schedule.random.randrange(2)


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
