"""Pairs of programs, as MLIR text, that grow with one number. Each rewrite is sound."""

from __future__ import annotations

from collections.abc import Iterable

Pair = tuple[str, str]


def _dynamic(rank: int) -> str:
    return f"tensor<{'?x' * rank}f32>"


def _listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def _pair(arguments: str, result: str, before: str, after: str, name: str = "f") -> Pair:
    head = f"func.func @{name}({arguments}) -> {result} {{\n"
    return f"{head}{before} : {result}\n}}\n", f"{head}{after} : {result}\n}}\n"


def pack_of_unpack(rank: int) -> Pair:
    """With a run-time tile on every axis."""
    plain, packed = _dynamic(rank), _dynamic(2 * rank)
    tiles = [f"%t{axis}" for axis in range(rank)]
    layout = f"inner_dims_pos = [{_listed(range(rank))}] inner_tiles = [{_listed(tiles)}]"
    before = f"""
        %u = linalg.unpack %x {layout} into %plain : {packed} -> {plain}
        %p = linalg.pack %u {layout} into %packed : {plain} -> {packed}
        return %p"""
    arguments = (
        f"%x: {packed}, %plain: {plain}, %packed: {packed}, {_listed(f'{each}: index' for each in tiles)}"
    )
    return _pair(arguments, packed, before, "return %x")


def expand_of_collapse(rank: int) -> Pair:
    """Through one axis, with every size dynamic."""
    full, flat, group = _dynamic(rank), _dynamic(1), f"[[{_listed(range(rank))}]]"
    sizes = "".join(
        f"%c{axis} = arith.constant {axis} : index\n%n{axis} = tensor.dim %x, %c{axis} : {full}\n"
        for axis in range(rank)
    )
    shape = _listed(f"%n{axis}" for axis in range(rank))
    before = f"""{sizes}
        %flat = tensor.collapse_shape %x {group} : {full} into {flat}
        %full = tensor.expand_shape %flat {group} output_shape [{shape}] : {flat} into {full}
        return %full"""
    return _pair(f"%x: {full}", full, before, "return %x")


def _round_trips(count: int, step: int) -> str:
    """Pads that are sliced off again, which all come to nothing."""
    type = _dynamic(2)
    sizes = "".join(
        f"%c{axis} = arith.constant {axis} : index\n%n{axis} = tensor.dim %x0, %c{axis} : {type}\n"
        for axis in range(2)
    )
    links = "".join(
        f"""%p{at} = tensor.pad %x{at} low[{step + at % 3}, 0] high[0, 2] {{
            ^bb0(%i: index, %j: index):
              tensor.yield %v : f32
            }} : {type} to {type}
            %x{at + 1} = tensor.extract_slice %p{at}[{step + at % 3}, 0] [%n0, %n1] [1, 1] : {type} to {type}
        """
        for at in range(count)
    )
    return f"{sizes}{links}return %x{count}"


def chain_of_ops(count: int, step: int = 1, name: str = "f") -> Pair:
    return _pair(
        f"%x0: {_dynamic(2)}, %v: f32", _dynamic(2), _round_trips(count // 2, step), "return %x0", name
    )


def many_functions(count: int) -> Pair:
    """No two are alike."""
    befores, afters = zip(*(chain_of_ops(2, number, f"f{number}") for number in range(count)))
    return "".join(befores), "".join(afters)
