"""A model that is nearly all weights, in each of the ways to write them."""

from __future__ import annotations

import random
import struct
from collections.abc import Callable

from tools.benchmarks.programs import Pair

_SIDE = 512
_TYPE = f"tensor<{_SIDE}x{_SIDE}xf32>"
_ROW = f"{_SIDE}f"


def _random_layer(number: int) -> bytes:
    uniform = random.Random(number).uniform
    return b"".join(struct.pack(_ROW, *(uniform(-1, 1) for _ in range(_SIDE))) for _ in range(_SIDE))


def _resource(name: str, data: bytes) -> tuple[str, str]:
    return f"dense_resource<{name}>", f'{name}: "0x04000000{data.hex().upper()}"'


def _hexadecimal(name: str, data: bytes) -> tuple[str, str]:
    return f'dense<"0x{data.hex().upper()}">', ""


def _decimal(name: str, data: bytes) -> tuple[str, str]:
    rows = (f"[{', '.join(f'{each:e}' for each in row)}]" for row in struct.iter_unpack(_ROW, data))
    return f"dense<[{', '.join(rows)}]>", ""


SPELLINGS: dict[str, Callable[[str, bytes], tuple[str, str]]] = {
    "dense_resource<...>": _resource,
    'dense<"0x...">': _hexadecimal,
    "dense<[...]>": _decimal,
}
"""Each gives an attribute, and its entry among the resources."""


def weighted(spelling: str, megabytes: float) -> Pair:
    """Layers are added until the text is that long. Before has a cast that after does without."""
    body, layers = "", 0
    blobs: list[str] = []
    while len(body) + sum(map(len, blobs)) < megabytes * 1e6:
        attribute, blob = SPELLINGS[spelling](f"w{layers}", _random_layer(layers))
        blobs += [blob] if blob else []
        body += f"""  %w{layers} = arith.constant {attribute} : {_TYPE}
  %x{layers + 1} = arith.addf %x{layers}, %w{layers} : {_TYPE}
"""
        layers += 1
    head = f"func.func @f(%x0: {_TYPE}) -> {_TYPE} {{\n{body}"
    tail = f" : {_TYPE}\n}}\n"
    tail += f"{{-# dialect_resources: {{ builtin: {{ {', '.join(blobs)} }} }} #-}}\n" if blobs else ""
    cast = f"  %same = tensor.cast %x{layers} : {_TYPE} to {_TYPE}\n"
    return f"{head}{cast}  return %same{tail}", f"{head}  return %x{layers}{tail}"
