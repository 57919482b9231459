"""Corners of the static verifier, against real releases of `mlir-opt`."""

import pytest

from shapecheck.concrete.verifier import first_violation
from shapecheck.fuzz.legality import symbolic_violation
from shapecheck.mlir.printer import print_function
from tests.concrete.compiler import complaints
from tests.concrete.snippets import function


def relayout(op, source, dest, tile, padding=""):
    types = f"tensor<{source}xf32>", f"tensor<{dest}xf32>"
    return function(
        f"%x: {types[0]}, %d: {types[1]}, %t: index, %p: f32",
        "%c0 = arith.constant 0 : index\n%c4 = arith.constant 4 : index\n"
        f"%r = linalg.{op} %x {padding} inner_dims_pos = [0] inner_tiles = [{tile}]"
        f" into %d : {' -> '.join(types)}",
    )


def sliced(size, place):
    op = f"%r = tensor.extract_slice %x{place} : tensor<4xf32> to tensor<{size}xf32>"
    return function("%x: tensor<4xf32>", op)


def on(source, op):
    return function(f"%x: {source}", f"%c2 = arith.constant 2 : index\n%r = {op}")


def expanded(source, sizes, result):
    types = f"tensor<{source}xf32>", f"tensor<{result}xf32>"
    return on(types[0], f"tensor.expand_shape %x [[0, 1]] output_shape [{sizes}] : {' into '.join(types)}")


def padded(low, high):
    return function(
        "%x: tensor<?xf32>, %p: f32",
        f"%less = arith.constant -1 : index\n%r = tensor.pad %x low[{low}] high[{high}]"
        " { ^bb0(%i: index): tensor.yield %p : f32 } : tensor<?xf32> to tensor<?xf32>",
    )


PADDING = "padding_value(%p : f32)"
CORNERS = {
    "spare-tile-in-pack": (relayout("pack", "8", "3x4", 4, PADDING), {16, 19}),
    "spare-tile-in-unpack": (relayout("unpack", "3x4", "8", 4), {16, 19}),
    "partial-tile-in-unpack": (relayout("unpack", "2x4", "5", 4), {16, 19, 22, 24}),
    "static-tile-in-dynamic-type": (relayout("pack", "8", "2x?", 4), {16, 19}),
    "constant-tile-in-static-type": (relayout("pack", "8", "2x4", "%c4"), {16, 19}),
    "constant-tile-of-0": (relayout("pack", "8", "?x?", "%c0", PADDING), {24}),
    "static-tile-of-0": (relayout("pack", "?", "?x0", 0, PADDING), set()),
    "constant-tile-of-0-as-a-divisor": (relayout("pack", "0", "?x?", "%c0"), set()),
    "constant-tile-does-not-divide": (relayout("pack", "7", "?x?", "%c4"), set()),
    "outer-size-does-not-divide": (relayout("pack", "7", "2x?", "%t"), {16}),
    "empty-slice-at-the-end": (sliced(0, "[4] [0] [1]"), {16, 19}),
    "slice-past-the-end": (sliced(3, "[0] [3] [2]"), {16, 19}),
    "slice-past-the-start": (sliced(3, "[0] [3] [-1]"), {16, 19, 22, 24}),
    "negative-offset": (sliced(1, "[-1] [1] [1]"), {16}),
    "dim-past-the-rank": (on("tensor<?xf32>", "tensor.dim %x, %c2 : tensor<?xf32>"), {19, 22, 24}),
    "many-elements-to-rank-0": (
        on("tensor<2xf32>", "tensor.collapse_shape %x [] : tensor<2xf32> into tensor<f32>"),
        {19, 22},
    ),
    "some-dynamic-size-to-rank-0": (
        on("tensor<?x2xf32>", "tensor.collapse_shape %x [] : tensor<?x2xf32> into tensor<f32>"),
        {19, 22, 24},
    ),
    "operand-for-a-static-size": (expanded("4", "%c2, 2", "2x2"), {16, 19, 22}),
    "number-for-a-dynamic-size": (expanded("?", "2, 2", "?x2"), {16, 19, 22}),
    "other-number-for-a-static-size": (expanded("4", "4, 1", "2x2"), {16, 19, 22}),
    "negative-low-pad": (padded("-1", "0"), {16, 19, 22}),
    "negative-high-pad": (padded("0", "-1"), {16, 19, 22}),
    "negative-operand-as-a-pad": (padded("%less", "0"), {16, 19, 22, 24}),
    "unsigned-elements": (on("f32", "arith.constant dense<1> : tensor<2xui8>"), {16, 19, 22}),
    "integer-sum-of-small-floats": (on("f8E5M2", "arith.addi %x, %x : f8E5M2"), set()),
    "small-float-extended": (on("f8E5M2", "arith.extf %x : f8E5M2 to f16"), {16, 19, 22, 24}),
    "small-float-truncated-to-more": (on("f8E5M2", "arith.truncf %x : f8E5M2 to f16"), set()),
    "bitcast-to-another-size": (
        on("tensor<2xf32>", "tensor.bitcast %x : tensor<2xf32> to tensor<3xi32>"),
        set(),
    ),
    "bitcast-to-another-width": (
        on("tensor<2xf32>", "tensor.bitcast %x : tensor<2xf32> to tensor<2xi8>"),
        set(),
    ),
    "copy-from-rank-0": (
        function(
            "%x: tensor<f32>, %d: tensor<2xf32>",
            "%r = linalg.copy ins(%x : tensor<f32>) outs(%d : tensor<2xf32>) -> tensor<2xf32>",
        ),
        {16, 19, 22, 24},
    ),
    "conversion-hides-a-size": (on("tensor<2xf16>", "arith.extf %x : tensor<2xf16> to tensor<?xf32>"), {16}),
}


@pytest.mark.parametrize("llvm", [16, 19, 22, 24])
def test_corners_in_which_releases_differ(llvm):
    theirs = complaints([print_function(each, llvm=llvm) for each, _ in CORNERS.values()], llvm)
    for (name, (program, accepting)), complaint in zip(CORNERS.items(), theirs):
        assert (complaint is None) == (llvm in accepting), name
        assert (first_violation(program, llvm) is None) == (llvm in accepting), name
        assert (symbolic_violation(program, llvm) is None) == (llvm in accepting), name
