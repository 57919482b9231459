"""Bufferization down to loops, of programs that read a tensor again after an op has updated it."""

from __future__ import annotations

from collections.abc import Sequence

from tools.schedules.kinds.tiling import any_sizes, tiled
from tools.schedules.programs import Program, Tensor
from tools.schedules.schedule import Schedule, kind

_BOUNDARIES = (
    "bufferize-function-boundaries",
    "bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map",
    "",
)
_TO_LOOPS = ("loops", "loops", "parallel-loops", "affine-loops")


def _combined(program: Program, one: Tensor, other: Tensor, init: Tensor) -> Tensor:
    name = program.random.choice(("sub", "mul", "max"))
    return program.apply(f"linalg.{name}", (one, other, init))


def _reread(program: Program, result: Tensor, old: Tensor) -> None:
    """The old tensor is still needed, so the op that updated it cannot have worked in place."""
    _combined(program, result, old, program.random.choice((result, old)))


def _twice(program: Program, result: Tensor, old: Tensor) -> None:
    """An op updates the result in place, and a later one needs it as it was."""
    _combined(program, _combined(program, result, program.argument(result.axes), result), result, result)


def _sizes(program: Program, tensor: Tensor) -> list[str]:
    axes = (program.define(f"arith.constant {axis} : index") for axis in range(tensor.type.rank))
    return [program.define(f"tensor.dim {tensor.name}, {axis} : {tensor.type}") for axis in axes]


def _shifted(program: Program, result: Tensor, old: Tensor) -> None:
    """Each row but the first is combined with the one above it, through two slices that overlap."""
    if not result.axes:
        return
    first, *others = _sizes(program, result)
    rows = program.define(f"affine.max affine_map<()[s0] -> (s0 - 1, 0)>()[{first}]")
    ones, type = ["1"] * len(result.axes), f"tensor<{'?x' * len(result.axes)}{result.type.element}>"

    def window(start: str) -> str:
        offsets = [start, *["0"] * len(others)]
        return " ".join(f"[{', '.join(each)}]" for each in (offsets, [rows, *others], ones))

    one = program.define("arith.constant 1 : index")
    above, below = (
        program.define(f"tensor.extract_slice {result.name}{window(start)} : {result.type} to {type}")
        for start in ("0", one)
    )
    gaps = program.define(
        f"linalg.sub ins({below}, {above} : {type}, {type}) outs({below} : {type}) -> {type}"
    )
    text = f"tensor.insert_slice {gaps} into {result.name}{window(one)} : {type} into {result.type}"
    program.result = Tensor(program.define(text), result.axes, result.type)


def _repeated(program: Program, result: Tensor, old: Tensor) -> None:
    """A loop updates the result, and reads its first value in each iteration."""
    if not result.axes:
        return
    type, count = result.type, _sizes(program, result)[0]
    zero, one = (program.define(f"arith.constant {number} : index") for number in (0, 1))
    loop = program.define(
        f"scf.for %i = {zero} to {count} step {one} iter_args(%held = {result.name}) -> {type} {{\n"
        f"    %next = linalg.sub ins({result.name}, %held : {type}, {type}) outs(%held : {type}) -> {type}\n"
        f"    scf.yield %next : {type}\n  }}"
    )
    program.result = Tensor(loop, result.axes, type)


def _bufferized(schedule: Schedule, *passes: str, boundaries: Sequence[str] = _BOUNDARIES) -> None:
    program, random = schedule.program, schedule.random
    assert program.result
    old = program.targets[-1].operands[-1]
    for _ in range(random.randint(0, 2)):
        reuse = random.choice((_reread, _twice, _shifted, _repeated))
        reuse(
            program,
            program.result,
            old if old in program.arguments and old.axes == program.result.axes else program.result,
        )
    schedule.passes += ["--eliminate-empty-tensors"] * (random.random() < 0.3)
    schedule.passes += [f"--one-shot-bufferize={random.choice(boundaries)}".rstrip("="), *passes]


def _to_loops(schedule: Schedule) -> str:
    return f"--convert-linalg-to-{schedule.random.choice(_TO_LOOPS)}"


@kind
def bufferize(schedule: Schedule) -> None:
    _bufferized(schedule, _to_loops(schedule))


@kind
def bufferize_tiles(schedule: Schedule) -> None:
    target, handle = schedule.choose()
    if schedule.random.random() < 0.5:
        tiled(schedule, handle, any_sizes(schedule, target))
    else:
        sizes = schedule.sizes(target, target.parallel)
        schedule.step(f"structured.tile_using_forall {handle} tile_sizes {sizes}", 2)
    folding = ["--fold-memref-alias-ops"] * (schedule.random.random() < 0.5)
    _bufferized(schedule, "--convert-linalg-to-loops", *folding)


@kind
def bufferize_and_free(schedule: Schedule) -> None:
    hoisting = ["--buffer-hoisting", "--buffer-loop-hoisting", "--promote-buffers-to-stack"]
    chosen = [each for each in hoisting if schedule.random.random() < 0.5]
    # The pass would free a buffer that is returned as a tensor.
    _bufferized(
        schedule, *chosen, "--buffer-deallocation-pipeline", _to_loops(schedule), boundaries=_BOUNDARIES[:2]
    )


@kind
def bufferize_to_strides(schedule: Schedule) -> None:
    _bufferized(schedule, "--convert-linalg-to-loops", "--expand-strided-metadata", "--lower-affine")
