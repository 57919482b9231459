"""Conditions that a C++ pattern could add to its guards. Each speaks of all matched ops of one kind."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from shapecheck import ir
from shapecheck.dialects.moves.op import Copy, Transpose
from shapecheck.dialects.pack.op import Pack, Unpack
from shapecheck.dialects.padding.op import Pad
from shapecheck.dialects.slices.op import ExtractSlice, InsertSlice
from shapecheck.rules import values as v
from shapecheck.rules.conditions import Condition, all_of, compile_time
from shapecheck.rules.structure import running
from shapecheck.rules.trace import Trace
from shapecheck.rules.values import name_of
from shapecheck.rules.vectors import Vector, minimum
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.terms import Term

_Test = Callable[[Any], Condition | bool]


def _plain(op: v.Pack | v.Unpack) -> v.Tensor:
    return op.source if isinstance(op, v.Pack) else op.dest


def _tiled_sizes(op: v.Pack | v.Unpack) -> Vector:
    return _plain(op).shape[op.layout.tiled_axes]


def _outer_sizes(op: v.Pack | v.Unpack) -> Vector:
    return op.layout.outer((op.dest if isinstance(op, v.Pack) else op.source).shape)


def _is_inside(op: v.Slice) -> Condition:
    """As far as the verifier can tell."""
    extent = (op.dest if isinstance(op, v.InsertSlice) else op.source).shape
    first = op.offsets.attribute
    last = first + (op.slice_sizes.attribute - 1) * op.strides.attribute
    return ((first < 0) | (first >= extent) | (last >= extent)).none()


def _is_in_order(axes: Vector) -> Condition:
    head = minimum(axes.length, 1)
    return (axes[: axes.length - head] < axes[head:]).all()


_LAYOUTS: dict[str, _Test] = {
    "every tiled size of each {} is static": lambda op: _tiled_sizes(op).is_static.all(),
    "every untiled size of each {} is static": lambda op: (
        op.layout.is_tiled | _plain(op).shape.is_static
    ).all(),
    "every tile of each {} is static": lambda op: op.layout.tiles.is_static.all(),
    "the tiles of each {} are constants that divide its static sizes": lambda op: (
        _tiled_sizes(op) % op.layout.tiles.constant == 0
    ).all(),
    "the permutation of each {} is its own inverse": lambda op: (
        op.layout.permutation[op.layout.permutation].is_identity
    ),
    "the permutation of each {} is the identity": lambda op: op.layout.permutation.is_identity,
    "the tiled axes of each {} are in order": lambda op: _is_in_order(op.layout.tiled_axes),
    "each {} tiles every axis": lambda op: op.layout.tiled_axes.length == op.layout.rank,
    "every outer size of each {} is a static 1": lambda op: (_outer_sizes(op) == 1).all(),
}
_SLICES: dict[str, _Test] = {
    "no stride of any {} is a negative constant": lambda op: (op.strides.constant < 0).none(),
    "every stride of each {} is the constant 1": lambda op: (op.strides.constant == 1).all(),
    "every offset of each {} is the constant 0": lambda op: (op.offsets.constant == 0).all(),
    "no {} reduces the rank": lambda op: op.kept.length == op.offsets.length,
}
_MATCHED: dict[type[ir.Op], dict[str, _Test]] = {
    Pack: {
        "a padding value of a {} is a constant": lambda op: op.padding is None or op.padding.is_constant,
        "no {} has a padding value": lambda op: op.padding is None,
        **_LAYOUTS,
    },
    Unpack: _LAYOUTS,
    Pad: {
        "every low pad of each {} is the constant 0": lambda op: (op.low.constant == 0).all(),
        "every high pad of each {} is the constant 0": lambda op: (op.high.constant == 0).all(),
        "every pad of each {} is static": lambda op: (op.low.is_static & op.high.is_static).all(),
    },
    ExtractSlice: _SLICES,
    InsertSlice: _SLICES,
    Transpose: {
        "the permutation of each {} is its own inverse": lambda op: op.permutation[op.permutation].is_identity
    },
    Copy: {"no {} converts its elements": lambda op: op.source.element == op.init.element},
}
_TENSORS: dict[str, _Test] = {
    "no size of {} is a static 0": lambda tensor: (tensor.shape != 0).all(),
    "every size of {} is static": lambda tensor: tensor.shape.is_static.all(),
}
_BUILT_SLICE = "the static positions of each new {} are in bounds"


def _subjects(trace: Trace) -> Iterator[tuple[str, _Test, object]]:
    for each in trace.applications:
        name = each.op.mnemonic
        if each.is_matched:
            yield from (
                (words.format(name), test, each.result) for words, test in _MATCHED.get(each.op, {}).items()
            )
        elif isinstance(each.result, v.Slice):
            yield _BUILT_SLICE.format(name), _is_inside, each.result
    results = [(old, "the result") for old, _ in trace.replacements if isinstance(old, v.Tensor)]
    for tensor, name in [*results, *((tensor, f"%{name_of(tensor)}") for tensor in trace.tensors)]:
        yield from ((words.format(name), test, tensor) for words, test in _TENSORS.items())


def candidates(trace: Trace) -> list[str]:
    """Those that say something of this run of the rule."""
    return list(dict.fromkeys(words for words, _, _ in _subjects(trace)))


def claim(words: str, trace: Trace) -> Term:
    """True of a run that has no op of its kind."""
    token = running.set(trace)
    try:
        tests = [test(subject) for found, test, subject in _subjects(trace) if found == words]
        return compile_time(all_of(tests), words) if tests else t.TRUE
    finally:
        running.reset(token)
