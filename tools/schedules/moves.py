"""Programs of one op that has no reduction. Each function gives the name of that op."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck.ir import TensorType

from .layers import empty, generic, size_of
from .programs import Program, Tensor


def _axes(program: Program, least: int = 1) -> str:
    return "abc"[: program.random.choice([rank for rank in (1, 2, 2, 2, 3) if rank >= least])]


def _shuffled(program: Program, axes: str) -> str:
    return "".join(program.random.sample(axes, len(axes)))


def elementwise(program: Program) -> tuple[str, int]:
    """With its number of loops. The second operand may be transposed, or repeat along an axis."""
    random, axes = program.random, _axes(program)
    other = random.choice((axes, _shuffled(program, axes), axes[1:], axes[:-1]))
    operands = [program.argument(axes), program.argument(other)]
    dest = program.argument(axes) if random.random() < 0.5 else empty(program, axes)
    name = random.choice(("subf", "mulf", "divf") if program.element.is_float else ("subi", "muli", "maxsi"))
    generic(program, [*operands, dest], f"arith.{name} %x0, %x1")
    return "linalg.generic", len(axes)


def transpose(program: Program) -> tuple[str, int]:
    axes = _axes(program, least=2)
    moved = _shuffled(program, axes)
    operands = [program.argument(axes), empty(program, moved)]
    program.apply("linalg.transpose", operands, f"permutation = {[axes.index(each) for each in moved]}")
    return "linalg.transpose", len(axes)


def extraction(program: Program) -> tuple[str, int]:
    """Reads a table at the loop indices, perhaps exchanged, fixed or halved."""
    random, element = program.random, program.element
    axes = "ab"[: random.choice((1, 2, 2))]
    table = program.argument(_shuffled(program, axes))
    dest = empty(program, axes)
    lines = ["%zero = arith.constant 0 : index", "%two = arith.constant 2 : index"]
    for loop, letter in enumerate(axes):
        lines += [f"%{letter} = linalg.index {loop} : index"]
        lines += [f"%half_{letter} = arith.divui %{letter}, %two : index"]
    index = ", ".join(
        random.choice((f"%{each}", f"%{each}", f"%half_{each}", "%zero")) for each in table.axes
    )
    lines += [f"%y = tensor.extract {table.name}[{index}] : {table.type}", f"linalg.yield %y : {element}"]
    loops, iterators = ", ".join(axes), ", ".join(['"parallel"'] * len(axes))
    traits = f"indexing_maps = [affine_map<({loops}) -> ({loops})>], iterator_types = [{iterators}]"
    body = "\n    ".join([f"^bb0(%old: {element}):", *lines])
    text = f"linalg.generic {{{traits}}} outs({dest.name} : {dest.type}) {{\n  {body}\n  }} -> {dest.type}"
    _finish(program, text, dest.type)
    return "linalg.generic", len(axes)


def _finish(program: Program, text: str, type: TensorType) -> None:
    program.result = Tensor(program.define(text), "", type)


def _padding(program: Program) -> str:
    return program.define(f"arith.constant {program.literal('7', program.element)}")


def _affine(program: Program, letter: str, expression: str) -> str:
    return program.define(f"affine.apply affine_map<()[s] -> ({expression})>()[{size_of(program, letter)}]")


def pad(program: Program) -> list[int]:
    """Up to static sizes, which it gives."""
    source = program.argument(_axes(program))
    sizes = [(size or program.largest) + program.random.randint(0, 2) for size in source.type.shape]
    highs = [
        str(size - static) if static else _affine(program, letter, f"{size} - s")
        for letter, static, size in zip(source.axes, source.type.shape, sizes)
    ]
    type, value = TensorType(tuple(sizes), program.element), _padding(program)
    indices = ", ".join(f"%{letter}: index" for letter in source.axes)
    body = f"{{\n  ^bb0({indices}):\n    tensor.yield {value} : {program.element}\n  }}"
    text = f"tensor.pad {source.name} low{[0] * len(sizes)} high[{', '.join(highs)}] {body}"
    _finish(program, f"{text} : {source.type} to {type}", type)
    return sizes


def insertion(program: Program) -> list[int]:
    """Gives sizes that cover its source."""
    source = program.argument(_axes(program))
    offsets = [program.random.randint(0, 2) for _ in source.axes]
    for letter, offset in zip(source.axes, offsets):
        program.sizes[letter.upper()] = program.largest + offset + program.random.randint(0, 1)
    dest = program.argument(source.axes.upper())
    sizes = ", ".join(str(program.size(letter) or size_of(program, letter)) for letter in source.axes)
    text = f"tensor.insert_slice {source.name} into {dest.name}{offsets} [{sizes}] {[1] * len(offsets)}"
    _finish(program, f"{text} : {source.type} into {dest.type}", dest.type)
    return [size or program.largest for size in source.type.shape]


def _layout(program: Program, axes: str) -> tuple[dict[str, int], str, str]:
    """The tile of each tiled axis, the order of the outer axes, and the attributes that say so."""
    random = program.random
    tiles = {
        letter: random.choice((2, 2, 3, 4))
        for letter in random.sample(axes, random.randint(1, min(2, len(axes))))
    }
    outer = _shuffled(program, axes) if random.random() < 0.4 else axes
    order = f"outer_dims_perm = {[axes.index(each) for each in outer]} " * (outer != axes)
    return (
        tiles,
        outer,
        f"{order}inner_dims_pos = {[axes.index(each) for each in tiles]} inner_tiles = {[*tiles.values()]}",
    )


def _empty_of(program: Program, sizes: Sequence[int | str]) -> tuple[str, TensorType]:
    type = TensorType(tuple(size if isinstance(size, int) else None for size in sizes), program.element)
    dynamic = ", ".join(size for size in sizes if isinstance(size, str))
    return program.define(f"tensor.empty({dynamic}) : {type}"), type


def pack(program: Program) -> tuple[int, list[int]]:
    """Gives the rank of its source, and its tiles."""
    source = program.argument(_axes(program))
    tiles, outer, attributes = _layout(program, source.axes)

    def count(letter: str) -> int | str:
        size, tile = program.size(letter), tiles.get(letter, 1)
        return -(-size // tile) if size else _affine(program, letter, f"s ceildiv {tile}")

    dest, type = _empty_of(program, [*map(count, outer), *tiles.values()])
    padding = f"padding_value({_padding(program)} : {program.element})"
    _finish(
        program,
        f"linalg.pack {source.name} {padding} {attributes} into {dest} : {source.type} -> {type}",
        type,
    )
    return len(outer), [*tiles.values()]


def unpack(program: Program) -> tuple[list[int], list[int]]:
    """Gives the tile of each axis of its result, which is 1 where it has none, and its tiles."""
    axes = _axes(program)
    tiles, outer, attributes = _layout(program, axes)
    program.sizes |= {letter.upper(): tile for letter, tile in tiles.items()}
    source = program.argument(outer + "".join(tiles).upper())

    def size(letter: str) -> int | str:
        count, tile = program.size(letter), tiles.get(letter, 1)
        cut = program.random.randrange(tile)
        return count * tile - cut if count else _affine(program, letter, f"s * {tile} - {cut}")

    dest, type = _empty_of(program, list(map(size, axes)))
    _finish(program, f"linalg.unpack {source.name} {attributes} into {dest} : {source.type} -> {type}", type)
    return [tiles.get(letter, 1) for letter in axes], [*tiles.values()]
