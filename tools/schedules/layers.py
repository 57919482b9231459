"""The programs that schedules are applied to: products, reductions, convolutions, and several in a row."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import pairwise
from random import Random

from shapecheck.dialects.named.sums import loops_and_accesses
from shapecheck.dialects.named.windows import layout_of
from shapecheck.ir import ScalarType
from tools.schedules.programs import Program, Target, Tensor, Window

_PRODUCTS = (*["matmul"] * 5, "batch_matmul", "matvec", "vecmat", "dot", "batch_reduce_matmul", "mmt4d")
_WINDOWED = (
    "conv_1d",
    "conv_2d",
    "conv_1d_nwc_wcf",
    "conv_2d_nhwc_hwcf",
    "conv_2d_nhwc_hwcf",
    "conv_2d_nchw_fchw",
    "depthwise_conv_1d_nwc_wc",
    "depthwise_conv_2d_nhwc_hwc",
    "pooling_nhwc_sum",
    "pooling_nwc_max",
)
_COMBINERS = {
    "i32": {"addi": "0", "muli": "1", "maxsi": "-2147483648", "minui": "-1", "xori": "0", "andi": "-1"},
    "f32": {"addf": "0", "maximumf": "0xFF800000", "minimumf": "0x7F800000"},
}
"""With the neutral element of each."""
_NARROWER = {"i32": "i8", "f32": "f16"}


def random_program(random: Random) -> Program:
    element = ScalarType(random.choice(list(_COMBINERS)))
    program = Program(random, element, dynamic_share=random.choice((0, 0.5, 1, 1)))
    makers: list[Callable[[Program], object]] = [_product, _reduction, _convolution, _layers]
    random.choices(makers, (4, 3, 2, 2))[0](program)
    return program


def _product(program: Program) -> None:
    name = f"linalg.{program.random.choice(_PRODUCTS)}"
    loops, (left, right, output) = loops_and_accesses(name)
    program.largest = {4: 6, 6: 4}.get(len(loops), program.largest)
    narrow = ScalarType(_NARROWER[program.element.name]) if program.random.random() < 0.2 else None
    factors = [program.argument(axes, narrow) for axes in (left, right)]
    _add(program, Target(name, loops, (*factors, _init(program, output))))


def _reduction(program: Program) -> None:
    random = program.random
    axes = "abc"[: random.choice((1, 2, 2, 2, 3))]
    reduced = random.sample(axes, min(len(axes), random.choice((1, 1, 1, 2))))
    _reduce(program, program.argument(axes), "".join(letter for letter in axes if letter not in reduced))


def _reduce(program: Program, source: Tensor, kept: str) -> None:
    random, element = program.random, program.element
    combiners = list(_COMBINERS[element.name].items())
    combiner, neutral = combiners[0] if random.random() < 0.5 else random.choice(combiners)
    operands = (source, _init(program, kept, neutral))
    if random.random() < 0.3:
        reduced = [axis for axis, letter in enumerate(source.axes) if letter not in kept]
        program.apply(f"linalg.reduce {{ arith.{combiner} }}", operands, f"dimensions = {reduced}")
        program.targets.append(Target("linalg.reduce", source.axes, operands, neutral))
    else:
        generic(program, operands, f"arith.{combiner} %x0, %x1")
        program.targets.append(Target("linalg.generic", source.axes, operands, neutral))


def _convolution(program: Program) -> None:
    random = program.random
    name = f"linalg.{random.choice(_WINDOWED)}"
    layout = layout_of(name)
    program.largest = 3 if len(layout.loops) > 6 else 4
    choices = (1, 1, 2) if layout.takes_steps else (1,)
    strides, dilations = ([random.choice(choices) for _ in layout.slides] for _ in range(2))
    source = layout.source
    for letter, long, stride, dilation in zip(layout.slides, "xyz", strides, dilations):
        program.windows[long] = Window(letter, letter.upper(), stride, dilation)
        source = source.replace(letter, long)
    type = f"tensor<{len(strides)}xi64>"
    steps = f"{{strides = dense<{strides}> : {type}, dilations = dense<{dilations}> : {type}}}"
    operands = tuple(map(program.argument, (source, layout.window, layout.output)))
    for letter in layout.loops:
        _rule_out_empty(program, letter)
    _add(program, Target(name, layout.loops, operands), steps * layout.takes_steps)


def _rule_out_empty(program: Program, letter: str) -> None:
    """Divides by a size. The tiles of an empty convolution slice out of bounds, which would hide all else."""
    if program.size(letter) is None:
        size = size_of(program, letter)
        program.define(f"arith.divui {size}, {size} : index")


def _layers(program: Program) -> None:
    """Matmuls with a bias or an activation between them, and perhaps a reduction or a softmax at the end."""
    random = program.random
    program.largest = 8
    add, greater = ("addf", "maximumf") if program.element.is_float else ("addi", "maxsi")
    flowing = program.argument("ma")
    for inner, outer in pairwise("abcd"[: random.choice((2, 3, 3, 4))]):
        operands = (flowing, program.argument(inner + outer), _init(program, "m" + outer))
        flowing = _add(program, Target("linalg.matmul", "m" + outer + inner, operands))
        if random.random() < 0.7:
            operands = (flowing, program.argument(outer), empty(program, flowing.axes))
            flowing = generic(program, operands, f"arith.{random.choice((add, greater))} %x0, %x1")
            program.targets.append(Target("linalg.generic", flowing.axes, operands))
    if len(program.targets) == 1 or random.random() < 0.4:
        _reduce(program, flowing, random.choice(flowing.axes))
    elif program.element.is_float and random.random() < 0.5:
        program.apply(
            f"linalg.softmax dimension({random.randrange(2)})", (flowing, empty(program, flowing.axes))
        )


def _add(program: Program, target: Target, attributes: str = "") -> Tensor:
    program.targets.append(target)
    return program.apply(f"{target.name} {attributes}".strip(), target.operands)


def generic(program: Program, operands: Sequence[Tensor], operation: str) -> Tensor:
    """Its loops are the axes of the first operand."""
    loops, element = operands[0].axes, program.element
    maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(each.axes)})>" for each in operands)
    iterators = ", ".join('"parallel"' if letter in operands[-1].axes else '"reduction"' for letter in loops)
    arguments = ", ".join(f"%x{number}: {element}" for number in range(len(operands)))
    body = f"^bb0({arguments}):\n    %y = {operation} : {element}\n    linalg.yield %y : {element}"
    head = f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{iterators}]}}"
    return program.apply(head, operands, f"{{\n  {body}\n  }} -> {operands[-1].type}")


def _init(program: Program, axes: str, neutral: str = "0") -> Tensor:
    if program.random.random() < 0.6:
        return program.argument(axes)
    blank = empty(program, axes)
    value = program.define(f"arith.constant {program.literal(neutral, program.element)}")
    fill = f"linalg.fill ins({value} : {program.element}) outs({blank.name} : {blank.type}) -> {blank.type}"
    return Tensor(program.define(fill), axes, blank.type)


def empty(program: Program, axes: str) -> Tensor:
    sizes = [size_of(program, letter) for letter in axes if program.size(letter) is None]
    type = program.type(axes)
    return Tensor(program.define(f"tensor.empty({', '.join(sizes)}) : {type}"), axes, type)


def size_of(program: Program, letter: str) -> str:
    source = next(each for each in program.arguments if letter in each.axes)
    axis = program.define(f"arith.constant {source.axes.index(letter)} : index")
    return program.define(f"tensor.dim {source.name}, {axis} : {source.type}")
