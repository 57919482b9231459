"""Writes a program that takes views of a few buffers, and reads and writes through them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from shapecheck.ir import Inputs, TensorInput

_MAX_RANK = 3
_OFF_BY_ONE = 0.01
"""How often a number is wrong on purpose, so that undefined programs come up too."""


@dataclass(frozen=True)
class View:
    """Its type leaves every size and stride open. `shape` is what it has on the program's own input."""

    name: str
    shape: tuple[int, ...]

    @property
    def type(self) -> str:
        rank = len(self.shape)
        return f"memref<{'?x' * rank}i32, strided<[{_commas('?' * rank)}], offset: ?>>"


def _commas(items: Sequence[object]) -> str:
    return ", ".join(map(str, items))


def _dense(rank: int, kind: str = "memref") -> str:
    return f"{kind}<{'?x' * rank}i32>"


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random = Random(seed)
        self.name = f"aliasing_{seed}"
        self.lines: list[str] = []
        self.numbers: list[int] = []
        self.count = 0
        self.shapes = [self.shape() for _ in range(random.randint(1, 2))]
        self.views = [self.opened(f"%root{at}", shape) for at, shape in enumerate(self.shapes)]
        for _ in range(random.randint(2, 4)):
            for _ in range(random.randint(0, 2)):
                self.views.append(random.choice(_VIEWS)(self, self.pick()))
            random.choice(_EFFECTS)(self, self.pick())

    def shape(self) -> tuple[int, ...]:
        return tuple(self.random.choice((1, 2, 3, 4, 4)) for _ in range(self.random.randint(1, 2)))

    def pick(self) -> View:
        return self.random.choice([*self.views, *self.views[-1:] * 2])

    def fresh(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def define(self, text: str) -> str:
        name = self.fresh()
        self.lines.append(f"{name} = {text}")
        return name

    def index(self, number: int) -> str:
        """A constant, or an argument that has this value."""
        number += self.random.random() < _OFF_BY_ONE
        if self.random.random() < 0.85:
            return self.define(f"arith.constant {number} : index")
        self.numbers.append(number)
        return f"%n{len(self.numbers) - 1}"

    def indices(self, numbers: Sequence[int]) -> str:
        return _commas([self.index(each) for each in numbers])

    def element(self) -> str:
        return self.define(f"arith.constant {self.random.randint(-9, 9)} : i32")

    def view(self, shape: Sequence[int], text: str) -> View:
        """`text` lacks just the type of the result."""
        return View(self.define(f"{text} {View('', tuple(shape)).type}"), tuple(shape))

    def opened(self, name: str, shape: Sequence[int]) -> View:
        return self.view(shape, f"memref.cast {name} : {_dense(len(shape))} to")

    def window(self, source: View, sizes: Sequence[int]) -> View:
        """Anywhere that it fits, forwards or backwards."""
        steps, offsets = [], []
        for size, extent in zip(sizes, source.shape):
            step = self.random.choice([each for each in (1, 1, 1, 2, -1) if abs(each) * (size - 1) < extent])
            reach = step * (size - 1)
            steps.append(step)
            offsets.append(self.random.randint(max(0, -reach), extent - 1 - max(0, reach)))
        parts = " ".join(f"[{self.indices(each)}]" for each in (offsets, sizes, steps))
        return self.view(sizes, f"memref.subview {source.name}{parts} : {source.type} to")

    def pair(self, one: View) -> tuple[View, View]:
        """Two windows of one shape, which may overlap."""
        other = self.random.choice([each for each in self.views if len(each.shape) == len(one.shape)])
        sizes = [self.random.randint(1, min(both)) for both in zip(one.shape, other.shape)]
        return self.window(one, sizes), self.window(other, sizes)

    def place(self, view: View, first: str | None = None) -> str:
        index = [self.index(self.random.randrange(size)) for size in view.shape]
        return f"{view.name}[{_commas([first or index[0], *index[1:]])}]"

    def condition(self) -> str:
        view = self.pick()
        value = self.define(f"memref.load {self.place(view)} : {view.type}")
        return self.define(f"arith.cmpi sgt, {value}, {self.element()} : i32")

    @property
    def on_buffers(self) -> str:
        arguments = [f"%root{at}: {_dense(len(shape))}" for at, shape in enumerate(self.shapes)]
        arguments += [f"%n{at}: index" for at in range(len(self.numbers))]
        body = "\n  ".join([*self.lines, "return"])
        return f"func.func @{self.name}({_commas(arguments)}) {{\n  {body}\n}}\n"

    @property
    def on_tensors(self) -> str:
        """A function that calls the one on buffers with copies of its arguments, and returns the copies."""
        tensors = [_dense(len(shape), "tensor") for shape in self.shapes]
        buffers = [_dense(len(shape)) for shape in self.shapes]
        numbers = [f"%n{at}" for at in range(len(self.numbers))]
        lines = [f"%axis{axis} = arith.constant {axis} : index" for axis in range(2)]
        for at, (shape, tensor, buffer) in enumerate(zip(self.shapes, tensors, buffers)):
            sizes = [f"%size{at}_{axis}" for axis in range(len(shape))]
            lines += [
                f"{size} = tensor.dim %t{at}, %axis{axis} : {tensor}" for axis, size in enumerate(sizes)
            ]
            lines.append(f"%m{at} = memref.alloc({_commas(sizes)}) : {buffer}")
            lines.append(
                f"bufferization.materialize_in_destination %t{at} in writable %m{at}"
                f" : ({tensor}, {buffer}) -> ()"
            )
        operands = [*(f"%m{at}" for at in range(len(buffers))), *numbers]
        lines.append(
            f"call @{self.name}({_commas(operands)}) : ({_commas(buffers + ['index'] * len(numbers))}) -> ()"
        )
        for at, (tensor, buffer) in enumerate(zip(tensors, buffers)):
            lines.append(f"%r{at} = bufferization.to_tensor %m{at} restrict : {buffer} to {tensor}")
        lines.append(f"return {_commas([f'%r{at}' for at in range(len(tensors))])} : {_commas(tensors)}")
        arguments = [
            *(f"%t{at}: {each}" for at, each in enumerate(tensors)),
            *(f"{n}: index" for n in numbers),
        ]
        body = "\n  ".join(lines)
        return (
            f"func.func @f({_commas(arguments)}) -> ({_commas(tensors)}) {{\n  {body}\n}}\n{self.on_buffers}"
        )

    @property
    def inputs(self) -> Inputs:
        return (*map(TensorInput, self.shapes), *self.numbers)


def _subview(writer: Writer, source: View) -> View:
    return writer.window(source, [writer.random.randint(1, size) for size in source.shape])


def _row(writer: Writer, source: View) -> View:
    if len(source.shape) < 2:
        return source
    first, *rest = source.shape
    offsets = writer.indices([writer.random.randrange(first), *[0] * len(rest)])
    window = f"[{offsets}] [1, {writer.indices(rest)}] [{writer.indices([1] * len(source.shape))}]"
    return writer.view(rest, f"memref.subview {source.name}{window} : {source.type} to")


def _transpose(writer: Writer, source: View) -> View:
    axes = writer.random.sample(range(len(source.shape)), len(source.shape))
    before, after = (_commas([f"d{axis}" for axis in each]) for each in (sorted(axes), axes))
    text = f"memref.transpose {source.name} ({before}) -> ({after}) : {source.type} to"
    return writer.view([source.shape[axis] for axis in axes], text)


def _expand(writer: Writer, source: View) -> View:
    *outer, last = source.shape
    if len(source.shape) == _MAX_RANK:
        return source
    inner = writer.random.choice([each for each in range(1, last + 1) if last % each == 0])
    shape = (*outer, last // inner, inner)
    groups = [*([axis] for axis in range(len(outer))), [len(outer), len(outer) + 1]]
    # LLVM 22 crashes in lowering a group that has two dynamic sizes.
    type = View("", shape).type.replace("?xi32", f"{inner}xi32")
    sizes = f"output_shape [{writer.indices(shape[:-1])}, {inner}]"
    name = writer.define(f"memref.expand_shape {source.name} {groups} {sizes} : {source.type} into {type}")
    return writer.view(shape, f"memref.cast {name} : {type} to")


def _collapse(writer: Writer, source: View) -> View:
    """Mostly of a root, since any other view is seldom contiguous."""
    source = source if writer.random.random() < 0.2 else writer.views[0]
    if len(source.shape) < 2:
        return source
    groups = [list(range(len(source.shape)))]
    return writer.view(
        [math.prod(source.shape)], f"memref.collapse_shape {source.name} {groups} : {source.type} into"
    )


def _reinterpret(writer: Writer, source: View) -> View:
    """The last axis alone, rebuilt from the metadata."""
    rank, parts = len(source.shape), writer.fresh()
    types = _commas(["memref<i32>", *["index"] * (1 + 2 * rank)])
    writer.lines.append(
        f"{parts}:{2 + 2 * rank} = memref.extract_strided_metadata {source.name} : {source.type} -> {types}"
    )
    layout = f"offset: [{parts}#1], sizes: [{parts}#{1 + rank}], strides: [{parts}#{1 + 2 * rank}]"
    return writer.view(source.shape[-1:], f"memref.reinterpret_cast {parts}#0 to {layout} : memref<i32> to")


def _choice(writer: Writer, source: View) -> View:
    one, other = writer.pair(source)
    return writer.view(one.shape, f"arith.select {writer.condition()}, {one.name}, {other.name} :")


def _new_copy(writer: Writer, source: View) -> View:
    kind, type = writer.random.choice(("alloc", "alloca")), _dense(len(source.shape))
    name = writer.define(f"memref.{kind}({writer.indices(source.shape)}) : {type}")
    writer.lines.append(f"memref.copy {source.name}, {name} : {source.type} to {type}")
    return writer.opened(name, source.shape)


def _move(writer: Writer, source: View, dest: View | None = None, row: str | None = None) -> None:
    dest = dest or writer.pick()
    value = writer.define(f"memref.load {writer.place(source, row)} : {source.type}")
    changed = writer.define(f"arith.subi {writer.element()}, {value} : i32")
    writer.lines.append(f"memref.store {changed}, {writer.place(dest, row)} : {dest.type}")


def _fill(writer: Writer, view: View) -> None:
    writer.lines.append(f"linalg.fill ins({writer.element()} : i32) outs({view.name} : {view.type})")


def _copy(writer: Writer, view: View) -> None:
    source, dest = writer.pair(view)
    writer.lines.append(f"memref.copy {source.name}, {dest.name} : {source.type} to {dest.type}")


def _add(writer: Writer, view: View) -> None:
    source, dest = writer.pair(view)
    operands = f"{source.name}, {dest.name} : {source.type}, {dest.type}"
    writer.lines.append(f"linalg.add ins({operands}) outs({dest.name} : {dest.type})")


def _loop(writer: Writer, view: View) -> None:
    source, dest = writer.pair(view)
    row, (low, high, step) = writer.fresh(), map(writer.index, (0, source.shape[0], 1))
    is_parallel = writer.random.random() < 0.4
    head = f"scf.parallel ({row}) = ({low}) to ({high}) step ({step})"
    writer.lines.append(f"{head if is_parallel else f'scf.for {row} = {low} to {high} step {step}'} {{")
    _move(writer, source, dest, row)
    writer.lines.append("}")


def _branch(writer: Writer, view: View) -> None:
    writer.lines.append(f"scf.if {writer.condition()} {{")
    writer.random.choice((_move, _fill, _copy))(writer, view)
    writer.lines.append("}")


def _transfer(writer: Writer, source: View) -> None:
    dest, vector = writer.pick(), f"vector<{writer.random.randint(2, 3)}xi32>"
    lanes = writer.define(
        f"vector.transfer_read {writer.place(source)}, {writer.element()} : {source.type}, {vector}"
    )
    writer.lines.append(f"vector.transfer_write {lanes}, {writer.place(dest)} : {vector}, {dest.type}")


_VIEWS: Sequence[Callable[[Writer, View], View]] = (
    _subview,
    _subview,
    _row,
    _transpose,
    _expand,
    _collapse,
    _reinterpret,
    _choice,
    _new_copy,
)
_EFFECTS: Sequence[Callable[[Writer, View], None]] = (
    _move,
    _fill,
    _copy,
    _add,
    _loop,
    _loop,
    _branch,
    _transfer,
)
