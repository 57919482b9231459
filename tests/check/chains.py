"""Seeded chains of layout ops as a front end would write them, for a real compiler to rewrite."""

from dataclasses import dataclass
from math import prod
from random import Random


@dataclass(frozen=True)
class Tensor:
    name: str
    shape: tuple
    """None is `?`."""

    @property
    def type(self):
        return f"tensor<{''.join('?x' if size is None else f'{size}x' for size in self.shape)}f32>"

    @property
    def rank(self):
        return len(self.shape)


def listed(items):
    return f"[{', '.join(map(str, items))}]"


def static(sizes):
    return tuple(size if isinstance(size, int) else None for size in sizes)


class Chain:
    """A size is a number or the name of an index. The last op is marked `root`."""

    def __init__(self, seed, kinds):
        self.random = Random(seed)
        self.dynamic = self.random.choice((0, 0.5, 0.5, 1))
        self.arguments, self.lines, self.layout = ["%v: f32", "%t0: index", "%t1: index"], [], None
        shape = [self.size() for _ in range(self.random.choice((1, 2, 2, 2, 3)))]
        value = self.packed_argument(shape) if kinds[0] == "unpack" else self.argument(shape)
        for number, kind in enumerate(kinds):
            self.mark = "{root}" if number == len(kinds) - 1 else ""
            value = getattr(self, kind)(value)
        self.result = value

    @property
    def text(self):
        head = f"func.func @f({', '.join(self.arguments)}) -> {self.result.type} {{"
        return "\n".join([head, *self.lines, f"return {self.result.name} : {self.result.type}", "}\n"])

    def chance(self, odds):
        return self.random.random() < odds

    def size(self):
        return None if self.chance(self.dynamic) else self.random.choice((1, 4, 7, 8, 12, 16, 30, 64))

    def order(self, rank):
        return self.random.sample(range(rank), rank)

    def emit(self, op):
        self.lines.append(f"%r{len(self.lines)} = {op}")
        return f"%r{len(self.lines) - 1}"

    def declare(self, type):
        self.arguments.append(f"%a{len(self.arguments)}: {type}")
        return f"%a{len(self.arguments) - 1}"

    def argument(self, shape):
        return Tensor(self.declare(Tensor("", tuple(shape)).type), tuple(shape))

    def amount(self, *choices):
        return self.declare("index") if self.chance(self.dynamic / 2) else self.random.choice(choices)

    def sizes(self, x):
        def dim(axis):
            return self.emit(f"tensor.dim {x.name}, {self.emit(f'arith.constant {axis} : index')} : {x.type}")

        return [dim(axis) if size is None else size for axis, size in enumerate(x.shape)]

    def apply(self, operator, left, right):
        if isinstance(left, int) and isinstance(right, int):
            return {"+": left + right, "*": left * right, "ceildiv": -(-left // (right or 1))}[operator]
        names = list(dict.fromkeys(each for each in (left, right) if isinstance(each, str)))
        a, b = (each if isinstance(each, int) else f"s{names.index(each)}" for each in (left, right))
        symbols = listed(f"s{at}" for at in range(len(names)))
        return self.emit(f"affine.apply affine_map<(){symbols} -> ({a} {operator} {b})>(){listed(names)}")

    def dest(self, sizes):
        shaped = Tensor("", static(sizes))
        if self.chance(0.35):
            return self.argument(shaped.shape)
        operands = ", ".join(size for size in sizes if isinstance(size, str))
        return Tensor(self.emit(f"tensor.empty({operands}) : {shaped.type}"), shaped.shape)

    def new_layout(self, sizes):
        axes = self.order(len(sizes))[: self.random.choice((1, 2))]
        tiles = [
            self.declare("index") if self.chance(0.2) else self.random.choice((1, 2, 4, 8)) for _ in axes
        ]
        order = self.order(len(sizes)) if self.chance(0.4) else range(len(sizes))
        by_axis = dict(zip(axes, tiles))
        outer = [self.apply("ceildiv", sizes[a], by_axis[a]) if a in axes else sizes[a] for a in order]
        text = (
            f"outer_dims_perm = {listed(order)} inner_dims_pos = {listed(axes)} inner_tiles = {listed(tiles)}"
        )
        return text, outer + tiles, by_axis

    def packed_argument(self, shape):
        sizes = [self.declare("index") if size is None else size for size in shape]
        text, packed, _ = self.new_layout(sizes)
        self.layout = text, sizes
        return self.argument(static(packed))

    def pack(self, x):
        sizes = self.sizes(x)
        text, packed, tiles = self.new_layout(sizes)
        is_whole = all(
            x.shape[axis] is None or (isinstance(tile, int) and x.shape[axis] % tile == 0)
            for axis, tile in tiles.items()
        )
        padding = "" if is_whole and self.chance(0.5) else "padding_value(%v : f32)"
        self.layout, d = (text, sizes), self.dest(packed)
        op = f"linalg.pack {x.name} {padding} {text} into {d.name} {self.mark} : {x.type} -> {d.type}"
        return Tensor(self.emit(op), d.shape)

    def unpack(self, x):
        text, d = self.layout[0], self.dest(self.layout[1])
        op = f"linalg.unpack {x.name} {text} into {d.name} {self.mark} : {x.type} -> {d.type}"
        return Tensor(self.emit(op), d.shape)

    def structured(self, name, x, sizes, attributes=""):
        d = self.dest(sizes)
        op = f"linalg.{name} ins({x.name} : {x.type}) outs({d.name} : {d.type}) {attributes} {self.mark}"
        return Tensor(self.emit(op), d.shape)

    def transpose(self, x):
        order, sizes = self.order(x.rank), self.sizes(x)
        return self.structured("transpose", x, [sizes[a] for a in order], f"permutation = {listed(order)}")

    def broadcast(self, x):
        axis, sizes = self.random.randint(0, x.rank), self.sizes(x)
        sizes.insert(axis, self.amount(1, 4, 6))
        return self.structured("broadcast", x, sizes, f"dimensions = [{axis}]")

    def named(self, name, operands, types, x):
        d = self.dest(self.sizes(x))
        op = f"linalg.{name} {self.mark} ins({operands} : {types}) outs({d.name} : {d.type}) -> {d.type}"
        return Tensor(self.emit(op), d.shape)

    def copy(self, x):
        return self.named("copy", x.name, x.type, x)

    def fill(self, x):
        return self.named("fill", "%v", "f32", x)

    def add(self, x):
        return self.named("add", f"{x.name}, {self.argument(x.shape).name}", f"{x.type}, {x.type}", x)

    def generic(self, x):
        order = self.order(x.rank) if self.chance(0.4) else range(x.rank)
        some, sizes = self.order(x.rank)[: self.random.randint(0, x.rank)], self.sizes(x)
        y, d = self.argument([x.shape[a] for a in some]), self.dest([sizes[a] for a in order])
        loops = ", ".join(f"d{a}" for a in range(x.rank))
        maps = [
            f"affine_map<({loops}) -> ({', '.join(f'd{a}' for a in axes)})>"
            for axes in (range(x.rank), some, order)
        ]
        body = self.random.choice(
            (
                *["%s = arith.mulf %x, %y : f32"] * 3,
                "%p = arith.subf %x, %y : f32\n%s = arith.addf %p, %o : f32",
                "%i = linalg.index 0 : index\n%w = arith.index_cast %i : index to i32\n"
                "%p = arith.sitofp %w : i32 to f32\n%s = arith.addf %p, %x : f32",
            )
        )
        iterators = listed(['"parallel"'] * x.rank)
        op = (
            f"linalg.generic {{indexing_maps = {listed(maps)}, iterator_types = {iterators}}}"
            f" ins({x.name}, {y.name} : {x.type}, {y.type}) outs({d.name} : {d.type})"
            f" {self.mark and 'attrs = {root}'} {{\n^bb0(%x: f32, %y: f32, %o: f32):\n{body}\n"
            f"linalg.yield %s : f32\n}} -> {d.type}"
        )
        return Tensor(self.emit(op), d.shape)

    def matmul(self, x):
        x = x if x.rank == 2 else self.argument([self.size(), self.size()])
        y = self.argument([x.shape[1], self.size()])
        d = self.argument([x.shape[0], y.shape[1]])
        operands = f"ins({x.name}, {y.name} : {x.type}, {y.type}) outs({d.name} : {d.type})"
        return Tensor(self.emit(f"linalg.matmul {self.mark} {operands} -> {d.type}"), d.shape)

    def pad(self, x):
        low, high = ([self.amount(0, 0, 1, 3) if self.chance(p) else 0 for _ in x.shape] for p in (0.5, 0.8))
        shape = tuple(None if None in parts else sum(parts) for parts in map(static, zip(x.shape, low, high)))
        indices = ", ".join(f"%i{axis}: index" for axis in range(x.rank))
        op = (
            f"tensor.pad {x.name} low{listed(low)} high{listed(high)} {{\n^bb0({indices}):\n"
            f"tensor.yield %v : f32\n}} {self.mark} : {x.type} to {Tensor('', shape).type}"
        )
        return Tensor(self.emit(op), shape)

    def window(self, shape):
        offsets = [self.amount(0, 1) if (size or 9) > 3 else 0 for size in shape]
        sizes = [self.amount(1, (size or 9) // 2 or 1) for size in shape]
        strides = [self.amount(2) if (size or 9) > 3 and self.chance(0.15) else 1 for size in shape]
        return " ".join(map(listed, (offsets, sizes, strides))), static(sizes)

    def slice(self, x):
        window, shape = self.window(x.shape)
        shape = tuple(size for size in shape if size != 1 or self.chance(0.6)) or shape
        op = f"tensor.extract_slice {x.name}{window} : {x.type} to {Tensor('', shape).type}"
        return Tensor(self.emit(op), shape)

    def insert(self, x):
        d = self.argument([size and 2 * size + 3 for size in x.shape])
        offsets, strides = ([self.amount(*each) for _ in x.shape] for each in ((0, 2), (1, 1, 1, 2)))
        window = " ".join(map(listed, (offsets, self.sizes(x), strides)))
        op = f"tensor.insert_slice {x.name} into {d.name}{window} : {x.type} into {d.type}"
        return Tensor(self.emit(op), d.shape)

    def concat(self, x):
        axis = self.random.randrange(x.rank)
        y = self.argument([self.size() if at == axis else size for at, size in enumerate(x.shape)])
        shape = tuple(
            a if at != axis else a and b and a + b for at, (a, b) in enumerate(zip(x.shape, y.shape))
        )
        op = (
            f"tensor.concat dim({axis}) {x.name}, {y.name} : ({x.type}, {y.type}) -> {Tensor('', shape).type}"
        )
        return Tensor(self.emit(op), shape)

    def groups(self, rank, axis):
        return [[a] for a in range(axis)] + [[axis, axis + 1]] + [[a] for a in range(axis + 2, rank)]

    def collapse(self, x):
        if x.rank < 2:
            return self.expand(x)
        axis = self.random.randrange(x.rank - 1)
        pair = x.shape[axis : axis + 2]
        shape = (*x.shape[:axis], None if None in pair else prod(pair), *x.shape[axis + 2 :])
        op = f"tensor.collapse_shape {x.name} {self.groups(x.rank, axis)} : {x.type} into"
        return Tensor(self.emit(f"{op} {Tensor('', shape).type}"), shape)

    def expand(self, x):
        axis, sizes = self.random.randrange(x.rank), self.sizes(x)
        if x.shape[axis] is None:
            pair = [self.declare("index"), self.amount(1, 2, 4)]
        else:
            factor = self.random.choice([each for each in (1, 2, 4) if x.shape[axis] % each == 0])
            pair = [x.shape[axis] // factor, factor]
        sizes[axis : axis + 1] = pair if self.chance(0.7) else pair[::-1]
        op = f"tensor.expand_shape {x.name} {self.groups(x.rank + 1, axis)} output_shape {listed(sizes)}"
        return Tensor(self.emit(f"{op} : {x.type} into {Tensor('', static(sizes)).type}"), static(sizes))
