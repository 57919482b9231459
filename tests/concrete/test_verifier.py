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


PADDING = "padding_value(%p : f32)"
CORNERS = {
    "spare-tile-in-pack": (relayout("pack", "8", "3x4", 4, PADDING), {16, 19}),
    "spare-tile-in-unpack": (relayout("unpack", "3x4", "8", 4), {16, 19}),
    "partial-tile-in-unpack": (relayout("unpack", "2x4", "5", 4), {16, 19, 22}),
    "static-tile-in-dynamic-type": (relayout("pack", "8", "2x?", 4), {16, 19}),
    "constant-tile-in-static-type": (relayout("pack", "8", "2x4", "%c4"), {16, 19}),
    "constant-tile-of-0": (relayout("pack", "8", "?x?", "%c0", PADDING), set()),
    "constant-tile-does-not-divide": (relayout("pack", "7", "?x?", "%c4"), set()),
    "outer-size-does-not-divide": (relayout("pack", "7", "2x?", "%t"), {16}),
    "empty-slice-at-the-end": (sliced(0, "[4] [0] [1]"), {16, 19}),
    "slice-past-the-end": (sliced(3, "[0] [3] [2]"), {16, 19}),
    "slice-past-the-start": (sliced(3, "[0] [3] [-1]"), {16, 19, 22}),
    "negative-offset": (sliced(1, "[-1] [1] [1]"), {16}),
    "dim-past-the-rank": (on("tensor<?xf32>", "tensor.dim %x, %c2 : tensor<?xf32>"), {19, 22}),
    "many-elements-to-rank-0": (
        on("tensor<2xf32>", "tensor.collapse_shape %x [] : tensor<2xf32> into tensor<f32>"),
        {19, 22},
    ),
    "copy-from-rank-0": (
        function(
            "%x: tensor<f32>, %d: tensor<2xf32>",
            "%r = linalg.copy ins(%x : tensor<f32>) outs(%d : tensor<2xf32>) -> tensor<2xf32>",
        ),
        {16, 19, 22},
    ),
    "conversion-hides-a-size": (on("tensor<2xf16>", "arith.extf %x : tensor<2xf16> to tensor<?xf32>"), {16}),
}


@pytest.mark.parametrize("llvm", [16, 19, 22])
def test_corners_in_which_releases_differ(llvm):
    theirs = complaints([print_function(each, llvm=llvm) for each, _ in CORNERS.values()], llvm)
    for (name, (program, accepting)), complaint in zip(CORNERS.items(), theirs):
        assert (complaint is None) == (llvm in accepting), name
        assert (first_violation(program, llvm) is None) == (llvm in accepting), name
        assert (symbolic_violation(program, llvm) is None) == (llvm in accepting), name
