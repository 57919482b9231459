"""Builds the generic that a contraction, a convolution or a pooling op stands for."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from shapecheck import ir
from shapecheck.dialects.generic.op import Generic
from shapecheck.dialects.named.operands import body_of, inputs_and_init, is_unsigned
from shapecheck.dialects.named.payloads import CONTRACTIONS, Payload, is_multiply_add
from shapecheck.dialects.named.windows import Layout, layout_of
from shapecheck.mlir.codecs import bracketed
from shapecheck.mlir.reading.attributes import I64, Tagged
from shapecheck.mlir.reading.dense import dense_value
from shapecheck.mlir.reading.statement import SEGMENTS, NotModelled, Rejected, Statement
from shapecheck.options import DEFAULT_LLVM, OLDEST_LLVM

_MEMOIZED = "linalg.memoized_indexing_maps"

OWN_MAPS = {
    "linalg.matmul": ("k mk km", "k kn nk", ""),
    "linalg.batch_matmul": ("k bk mk bmk bkm", "k bk kn bkn bnk", "bmn"),
    "linalg.batch_reduce_matmul": ("k bk mk bmk bkm", "k bk kn bkn bnk", "mn"),
    "linalg.contract": ("", "", ""),
}
"""The ops that take `indexing_maps`, and the loops that may index each operand. None listed means any."""

OBEY_CAST = (
    *("linalg.matmul", "linalg.matmul_transpose_a", "linalg.matmul_transpose_b"),
    *("linalg.batch_matmul", "linalg.contract"),
)
"""MLIR builds the bodies of the other contractions and of the windowed ops without looking at `cast`."""

_RELEASES = {
    range(17): "matmul_unsigned",
    range(20): "matmul_transpose_b batch_matmul_transpose_b",
    range(19, 20): "matmul_transpose_a batch_matmul_transpose_a",
    range(19, 100): "batch_vecmat batch_mmt4d conv_2d_ngchw_gfchw conv_2d_ngchw_gfchw_q conv_2d_nhwc_fhwc_q "
    "conv_3d_ncdhw_fcdhw depthwise_conv_1d_ncw_cw depthwise_conv_3d_ncdhw_cdhw",
    range(22, 100): "contract conv_2d_nchw_fchw_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q",
}
OWN_MAPS_SINCE = 22


def is_in_release(name: str, llvm: int) -> bool:
    """False also where that is not certain. LLVM 16, 19, 22 and 24 were asked."""
    short = name.removeprefix("linalg.")
    return all(llvm in releases for releases, names in _RELEASES.items() if short in names.split())


class Traits(Struct, frozen=True):
    """The attributes of one of these ops. Each is empty where the op has its default."""

    maps: tuple[ir.AffineMap, ...] = ()
    is_unsigned: bool = False
    strides: tuple[int, ...] = ()
    dilations: tuple[int, ...] = ()

    def op(self, name: str, operands: Sequence[ir.Value], llvm: int) -> Generic:
        """Without its result. Raises `Rejected` or `NotModelled`."""
        statement = Statement(name, operands=list(operands), has_implicit_body=True, llvm=llvm)
        statement.attributes[SEGMENTS] = (len(operands) - 1, 1)
        statement.attributes["cast"] = Tagged("", "cast_unsigned" if self.is_unsigned else "cast_signed")
        if self.maps:
            statement.attributes["indexing_maps"] = self.maps
        for key, steps in self.steps.items():
            statement.attributes[key] = Tagged("dense", bracketed(steps), ir.TensorType((len(steps),), I64))
        return replace((contraction if name in CONTRACTIONS else windowed)(statement), spelling=name)

    @property
    def steps(self) -> dict[str, tuple[int, ...]]:
        return {key: each for key, each in (("strides", self.strides), ("dilations", self.dilations)) if each}


def loops_and_accesses(name: str) -> tuple[str, list[str]]:
    """Of a contraction without maps of its own, by letters."""
    loops, _, accesses = CONTRACTIONS[name].partition(": ")
    return loops, accesses.split(",")


def projections(loops: str, accesses: Sequence[str]) -> tuple[ir.AffineMap, ...]:
    return tuple(ir.AffineMap.projection(len(loops), map(loops.index, access)) for access in accesses)


def input_count(name: str) -> int:
    """A quantized op also takes two zero points."""
    return 4 if "quantized" in name or name.endswith("_q") else 2


def _memoized(statement: Statement) -> tuple[ir.AffineMap, ...]:
    """MLIR trusts this cache over the op's name and strides, even if a pass has left it stale."""
    return statement.maps(_MEMOIZED) if _MEMOIZED in statement.attributes else ()


def _extends_by_zeros(statement: Statement) -> bool:
    is_too_old = statement.name == "linalg.batch_matmul" and (statement.llvm or DEFAULT_LLVM) < 21
    obeys_cast = statement.name in OBEY_CAST and not is_too_old
    return (is_unsigned(statement) and obeys_cast) or statement.name.endswith("unsigned")


def _forgets_a_cast(statement: Statement) -> bool:
    """The body that MLIR builds then multiplies its first input as it is."""
    is_old = (statement.llvm or DEFAULT_LLVM) <= 19
    return is_old and statement.name == "linalg.batch_reduce_matmul" and statement.has_implicit_body


def _has_own_maps(statement: Statement) -> bool:
    is_given = statement.name in OWN_MAPS and "indexing_maps" in statement.attributes
    return is_given and not statement.ignores(
        "indexing_maps", 20 if statement.name == "linalg.matmul" else 21
    )


def contraction(statement: Statement) -> Generic:
    inputs, init = inputs_and_init(statement, input_count(statement.name))
    loops, accesses = loops_and_accesses(statement.name)
    maps = usual = projections(loops, accesses)
    if not loops or _has_own_maps(statement):
        maps = statement.maps("indexing_maps")
        _verify_own_maps(statement.name, maps)
    elif _memoized(statement) not in ((), usual):
        raise NotModelled(f"its {_MEMOIZED} are not the maps of the op")
    written = usual[-1] if loops else maps[-1]
    iterators = (
        "parallel" if ir.AffineDim(loop) in written.results else "reduction" for loop in range(written.dims)
    )
    body = body_of(statement, _extends_by_zeros(statement), Payload.multiply_add)
    if _forgets_a_cast(statement) and inputs[0].element_type != init.element_type:
        raise Rejected("its first input must have the elements of its destination")
    if len(inputs) == 2 and not is_multiply_add(body):
        raise Rejected("its body must add the product of its inputs to its destination")
    return Generic(inputs=tuple(inputs), inits=(init,), maps=maps, iterators=tuple(iterators), body=body)


def _verify_own_maps(name: str, maps: Sequence[ir.AffineMap]) -> None:
    if len(maps) != 3:
        raise Rejected("it must have an indexing map for each operand")
    loops, _ = loops_and_accesses(name)
    for number, (each, allowed) in enumerate(zip(maps, OWN_MAPS[name])):
        if not all(isinstance(axis, ir.AffineDim) for axis in each.results):
            raise Rejected("each result of its indexing maps must be a dimension")
        if len(set(each.results)) < len(each.results):
            raise Rejected(f"indexing map {number} names a dimension twice")
        if allowed and each not in projections(loops, allowed.split()):
            choices = ", ".join(allowed.split())
            raise Rejected(f"indexing map {number} must take the loops {loops} to one of {choices}")
    left, right, output = (set(each.results) for each in maps)
    if not loops and not (left & right - output and left ^ right <= output):
        raise Rejected("it must sum over at least one dimension, and only over those of both its inputs")


def windowed(statement: Statement) -> Generic:
    inputs, init = inputs_and_init(statement, input_count(statement.name))
    pooling = re.fullmatch(r"linalg\.pooling_[a-z]+_(\w+)", statement.name)

    def compute(payload: Payload) -> ir.Value:
        if pooling:
            return payload.apply(pooling[1], payload.out, payload.cast(payload.inputs[0]))
        return payload.multiply_add()

    body = body_of(statement, _extends_by_zeros(statement), compute)
    layout = layout_of(statement.name, statement.llvm or DEFAULT_LLVM)
    count = len(layout.slides)
    steps = [
        _steps(statement, name, count) if layout.takes_steps else (1,) * count
        for name in ("strides", "dilations")
    ]

    def maps_of(layout: Layout) -> tuple[ir.AffineMap, ...]:
        others = (layout.window, *[""] * (len(inputs) - 2), layout.output)
        return layout.source_map(*steps), *projections(layout.loops, others)

    maps = _memoized(statement) or maps_of(layout)
    # The cache of an older release may have the loops or a filter in another order, with the same iterators.
    releases = [statement.llvm] if statement.llvm else [DEFAULT_LLVM, OLDEST_LLVM]
    usual = (maps_of(layout_of(statement.name, release)) for release in releases)
    if not any(_without_steps(maps[0]) == _without_steps(each[0]) and maps[1:] == each[1:] for each in usual):
        raise NotModelled(f"its {_MEMOIZED} are not the maps of the op, for any strides and dilations")
    return Generic(inputs=tuple(inputs), inits=(init,), maps=maps, iterators=layout.iterators, body=body)


def _without_steps(map: ir.AffineMap) -> list[object]:
    """Each result, or of one that slides a window, its two loops."""

    def loop(expr: ir.AffineExpr) -> ir.AffineExpr:
        match expr:
            case ir.AffineBinary("*", left, int(step)) if step > 0:
                return left
        return expr

    return [
        {loop(each.left), loop(each.right)}
        if isinstance(each, ir.AffineBinary) and each.operator == "+"
        else each
        for each in map.results
    ]


def _steps(statement: Statement, name: str, count: int) -> tuple[int, ...]:
    """Strides or dilations."""
    if name not in statement.attributes:
        return (1,) * count
    given = statement.required(name)
    types = (f"vector<{count}xi64>", f"tensor<{count}xi64>")
    if not (isinstance(given, Tagged) and given.tag == "dense" and str(given.type) in types):
        raise Rejected(f"{name} must be dense elements of i64, one for each axis of the window")
    value = dense_value(replace(given, type=ir.TensorType((count,), I64)))
    steps = (value,) * count if isinstance(value, int) else tuple(value)
    if min(steps) < 1:
        raise NotModelled(f"its {name} are not positive")
    return steps
