"""Packing the operands of an op, which pads them with zeros."""

from __future__ import annotations

from tools.schedules.kinds.tiling import any_sizes, tiled
from tools.schedules.schedule import Schedule, kind


def _packed(schedule: Schedule) -> tuple[str, int]:
    """The handle of the op on packed operands, and how many loops it had."""
    target, handle = schedule.choose(lambda each: each.neutral == "0" and not each.slides)
    (packed,) = schedule.step(f"structured.pack {handle} packed_sizes = {any_sizes(schedule, target)}")
    return packed, len(target.loops)


@kind
def pack(schedule: Schedule) -> None:
    _packed(schedule)


@kind
def pack_and_tile(schedule: Schedule) -> None:
    handle, loops = _packed(schedule)
    tiled(schedule, handle, [1] * schedule.random.randint(1, min(loops, 3)))


@kind
def pack_and_lower(schedule: Schedule) -> None:
    _packed(schedule)
    packs = schedule.typed(schedule.match("linalg.pack"), "linalg.pack")
    parts = ", ".join(
        f'!transform.op<"{name}">' for name in ("tensor.pad", "tensor.expand_shape", "linalg.transpose")
    )
    signature = f'(!transform.op<"linalg.pack">) -> ({parts})'
    schedule.steps.append(f"%lowered:3 = transform.structured.lower_pack {packs} : {signature}")


@kind
def block_pack(schedule: Schedule) -> None:
    schedule.choose(lambda each: each.name in ("linalg.matmul", "linalg.batch_matmul"))
    choose = schedule.random.choice
    options = [f"block-factors={','.join(choose('2348') for _ in 'mnk')}"]
    for side in ("lhs", "rhs"):
        options += [
            f"{side}-transpose-{part}-blocks={choose(('true', 'false'))}" for part in ("outer", "inner")
        ]
    schedule.passes.append(f"--linalg-block-pack-matmul={' '.join(options)}")
