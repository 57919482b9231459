"""Static, masked and scalable vectorization."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from .. import moves
from ..programs import Program
from ..schedule import HANDLE, Schedule, Unsuited, kind

_MAX_LANES = 128


def _new_program(schedule: Schedule, dynamic_share: float | None = None) -> Program:
    old = schedule.program
    share = old.dynamic_share if dynamic_share is None else dynamic_share
    schedule.program = Program(schedule.random, old.element, share, largest=6)
    return schedule.program


def _listed(sizes: Sequence[int], scalable: int | None = None) -> str:
    return f"[{', '.join(f'[{size}]' if loop == scalable else str(size) for loop, size in enumerate(sizes))}]"


def _vectorize(schedule: Schedule, handle: str, sizes: str = "", options: str = "") -> None:
    given = f"vector_sizes {sizes}" if sizes else ""
    schedule.steps.append(f"transform.structured.vectorize {handle} {given} {options} : {HANDLE}")


def _tile(schedule: Schedule, handle: str, sizes: Sequence[int], scalable: int | None = None) -> str:
    return schedule.step(
        f"structured.tile_using_for {handle} tile_sizes {_listed(sizes, scalable)}", 1 + len(sizes)
    )[0]


def _in_tiles(
    schedule: Schedule, handle: str, loops: int, scalable: int | None = None, options: str = ""
) -> None:
    sizes = [schedule.random.choice((1, 2, 2, 3, 4, 4, 8)) for _ in range(loops)]
    if scalable is not None:
        sizes[scalable] = schedule.random.choice((2, 4))
    if prod(sizes) > _MAX_LANES:
        raise Unsuited
    _vectorize(schedule, _tile(schedule, handle, sizes, scalable), _listed(sizes, scalable), options)


@kind
def vectorize_elementwise(schedule: Schedule) -> None:
    name, loops = schedule.random.choice((moves.elementwise, moves.elementwise, moves.transpose))(
        _new_program(schedule)
    )
    _in_tiles(schedule, schedule.match(name), loops, loops - 1 if schedule.random.random() < 0.35 else None)


@kind
def vectorize_extract(schedule: Schedule) -> None:
    name, loops = moves.extraction(_new_program(schedule))
    _in_tiles(schedule, schedule.match(name), loops, options="{vectorize_nd_extract}")


@kind
def vectorize_pad_or_insert(schedule: Schedule) -> None:
    if schedule.random.random() < 0.6:
        sizes = moves.pad(_new_program(schedule))
        _vectorize(schedule, schedule.match("tensor.pad"), _listed(sizes))
    else:
        sizes = moves.insertion(_new_program(schedule, schedule.random.choice((0, 0, 0.5))))
        is_static = None not in schedule.program.arguments[0].type.shape
        _vectorize(schedule, schedule.match("tensor.insert_slice"), "" if is_static else _listed(sizes))


@kind
def vectorize_pack(schedule: Schedule) -> None:
    """The vector has the shape of a tile of the packed tensor."""
    random, program = schedule.random, _new_program(schedule)
    if random.random() < 0.5:
        rank, tiles = moves.pack(program)
        outer = [random.choice((1, 1, 2)) for _ in range(rank)]
        handle, sizes = schedule.match("linalg.pack"), outer
    else:
        sizes, tiles = moves.unpack(program)
        handle, outer = schedule.match("linalg.unpack"), [1] * len(sizes)
    if program.dynamic_share:
        _vectorize(schedule, _tile(schedule, handle, sizes), _listed(outer + tiles))
    else:
        _vectorize(schedule, handle)


@kind
def vectorize_sum(schedule: Schedule) -> None:
    target, handle = schedule.choose(lambda each: not each.slides)
    _in_tiles(schedule, handle, len(target.loops))


@kind
def vectorize_scalable_sum(schedule: Schedule) -> None:
    target, handle = schedule.choose(lambda each: not each.slides and len(each.loops) <= 3)
    _in_tiles(schedule, handle, len(target.loops), schedule.random.randrange(len(target.loops)))


@kind
def vectorize_static_sum(schedule: Schedule) -> None:
    """Each tile divides its loop, so nothing is masked."""
    program = schedule.program
    target, handle = schedule.choose(lambda each: not each.slides and all(map(program.size, each.loops)))
    extents = [program.size(letter) or 0 for letter in target.loops]
    sizes = [schedule.random.choice([n for n in (1, 2, 3, 4) if extent % n == 0]) for extent in extents]
    _vectorize(schedule, _tile(schedule, handle, sizes))


@kind
def vectorize_convolution(schedule: Schedule) -> None:
    """MLIR vectorizes only static windows along one axis."""
    program = schedule.program
    target, handle = schedule.choose(lambda each: each.slides and all(map(program.size, each.loops)))
    if len(program.windows) > 1:
        first = next(iter(program.windows.values()))
        sizes = [int(letter in (first.output, first.window)) for letter in target.loops]
        handle = schedule.step(f"structured.tile_using_for {handle} tile_sizes {sizes}", 1 + sum(sizes))[0]
        handle = schedule.step(f"structured.decompose {handle}")[0]
    _vectorize(schedule, handle)


VECTORIZATIONS = (
    vectorize_elementwise,
    vectorize_extract,
    vectorize_pad_or_insert,
    vectorize_pack,
    vectorize_sum,
    vectorize_scalable_sum,
    vectorize_static_sum,
    vectorize_convolution,
)
