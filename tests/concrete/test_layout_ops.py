"""Ops that move elements, against NumPy and against results worked out by hand."""

import numpy as np
import pytest

from shapecheck.concrete.interpreter import CannotRun, Undefined
from tests.concrete.snippets import counting, outcome

V, M, T3, T4 = (f"tensor<{'?x' * rank}i32>" for rank in range(1, 5))

PACK = (
    f"%x: {V}, %d: {M}, %t: index",
    f"%r = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%t] into %d : {V} -> {M}",
)
PADDED_PACK = (PACK[0] + ", %p: i32", PACK[1].replace("%x", "%x padding_value(%p : i32)"))
UNPACK = (
    f"%x: {M}, %d: {V}, %t: index",
    f"%r = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [%t] into %d : {M} -> {V}",
)
EXTRACT_SLICE = (
    f"%x: {V}, %o: index, %n: index, %s: index",
    f"%r = tensor.extract_slice %x[%o] [%n] [%s] : {V} to {V}",
)
INSERT_SLICE = (
    f"%x: {V}, %d: {V}, %o: index, %n: index, %s: index",
    f"%r = tensor.insert_slice %x into %d[%o] [%n] [%s] : {V} into {V}",
)
PAD = (
    f"%x: {V}, %low: index, %high: index",
    f"""%r = tensor.pad %x low[%low] high[%high] {{
    ^bb0(%i: index):
      %v = arith.index_cast %i : index to i32
      tensor.yield %v : i32
    }} : {V} to {V}""",
)
EXPAND = (
    f"%x: {V}, %a: index, %b: index",
    f"%r = tensor.expand_shape %x [[0, 1]] output_shape [%a, %b] : {V} into {M}",
)
CONCAT = (f"%x: {M}, %y: {M}", f"%r = tensor.concat dim(1) %x, %y : ({M}, {M}) -> {M}")
TRANSPOSE = (
    f"%x: {T3}, %d: {T3}",
    f"%r = linalg.transpose ins(%x : {T3}) outs(%d : {T3}) permutation = [1, 2, 0]",
)
BROADCAST = (f"%x: {V}, %d: {T3}", f"%r = linalg.broadcast ins(%x : {V}) outs(%d : {T3}) dimensions = [2, 0]")
CAST = (f"%x: {V}", f"%r = tensor.cast %x : {V} to tensor<2xi32>")
EXTRACT = (f"%x: {V}, %i: index", f"%r = tensor.extract %x[%i] : {V}")
INSERT = (f"%x: {V}, %i: index, %v: i32", f"%r = tensor.insert %v into %x[%i] : {V}")
EMPTY = ("%n: index", f"%r = tensor.empty(%n) : {V}")
DIM = (f"%x: {M}, %i: index", f"%r = tensor.dim %x, %i : {M}")


@pytest.mark.parametrize(
    ("op", "inputs", "expected"),
    [
        (PACK, (counting(4), (2, 2), 2), [[1, 2], [3, 4]]),
        (PACK, (counting(0), (0, 3), 3), []),
        (PADDED_PACK, (counting(4), (2, 3), 3, -7), [[1, 2, 3], [4, -7, -7]]),
        (UNPACK, (counting(2, 3), (4,), 3), [1, 2, 3, 4]),
        (EXTRACT_SLICE, (counting(6), 1, 3, 2), [2, 4, 6]),
        (EXTRACT_SLICE, (counting(6), 4, 3, -2), [5, 3, 1]),
        (EXTRACT_SLICE, (counting(6), 4, 3, 0), [5, 5, 5]),
        (EXTRACT_SLICE, (counting(6), 99, 0, 1), []),
        (INSERT_SLICE, (counting(2, start=8), counting(4), 3, 2, -3), [9, 2, 3, 8]),
        (INSERT_SLICE, (counting(1, start=8), counting(3), 1, 1, 0), [1, 8, 3]),
        (PAD, (counting(2, start=8), 2, 1), [0, 1, 8, 9, 4]),
        (PAD, (counting(0), 0, 2), [0, 1]),
        (EXPAND, (counting(6), 2, 3), [[1, 2, 3], [4, 5, 6]]),
        (CONCAT, (counting(2, 1), counting(2, 2, start=5)), [[1, 5, 6], [2, 7, 8]]),
        (TRANSPOSE, (counting(2, 3, 4), (3, 4, 2)), np.einsum("abc->bca", counting(2, 3, 4)).tolist()),
        (BROADCAST, (counting(2), (1, 2, 3)), [[[1, 1, 1], [2, 2, 2]]]),
        (CAST, (counting(2),), [1, 2]),
        (EXTRACT, (counting(3), 2), 3),
        (INSERT, (counting(3), 1, 9), [1, 9, 3]),
        (EMPTY, (2,), [None, None]),
        (DIM, ((4, 0), 1), 0),
    ],
)
def test_result(op, inputs, expected):
    assert outcome(*op, *inputs) == expected


@pytest.mark.parametrize(
    ("op", "inputs", "reason"),
    [
        (PACK, ((5,), (3, 2), 2), "does not divide the size 5"),
        (PACK, ((4,), (3, 2), 2), "packs to 2x2, but the destination has the shape 3x2"),
        (PACK, ((4,), (2, 3), 2), "packs to 2x2"),
        (PACK, ((0,), (0, 0), 0), "not positive"),
        (UNPACK, ((3, 3), (4,), 3), "packs to 2x3, but the source has the shape 3x3"),
        (EXTRACT_SLICE, ((6,), 2, 3, 2), "reaches position 6"),
        (EXTRACT_SLICE, ((6,), 1, 3, -1), "reaches position -1"),
        (EXTRACT_SLICE, ((6,), 1, -1, 1), "negative size"),
        (INSERT_SLICE, ((2,), (4,), 0, 2, 0), "writes one place 2 times"),
        (INSERT_SLICE, ((2,), (4,), 0, 3, 1), "the source has the shape 2"),
        (PAD, ((2,), -1, 1), "negative"),
        (EXPAND, ((7,), 2, 3), "collapses to 6"),
        (EXPAND, ((6,), -2, -3), "negative size"),
        (CONCAT, ((2, 1), (3, 1)), "differ on an axis other than 1"),
        (TRANSPOSE, ((2, 3, 4), (4, 2, 3)), "calls for 3x4x2"),
        (BROADCAST, ((1,), (2, 2, 2)), "calls for 2x1x2"),
        (CAST, ((3,),), "contradicts tensor<2xi32>"),
        (EXTRACT, ((3,), -1), "outside"),
        (INSERT, ((3,), 3, 0), "outside"),
        (EMPTY, (-1,), "negative size"),
        (DIM, ((1, 1), 2), "no axis 2"),
    ],
)
def test_undefined(op, inputs, reason):
    with pytest.raises(Undefined, match=reason) as stop:
        outcome(*op, *inputs)
    assert stop.value.op.name in op[1]


def test_pack_gathers_outer_axes_and_orders_tiles_as_listed():
    layout = "outer_dims_perm = [1, 2, 0] inner_dims_pos = [2, 0] inner_tiles = [3, 2]"
    plain, packed = "tensor<4x5x6xi32>", "tensor<5x2x2x3x2xi32>"
    x = counting(4, 5, 6)
    expected = np.einsum("aibcj->bcaji", x.reshape(2, 2, 5, 2, 3))
    pack = f"%r = linalg.pack %x {layout} into %d : {plain} -> {packed}"
    unpack = f"%r = linalg.unpack %x {layout} into %d : {packed} -> {plain}"
    assert outcome(f"%x: {plain}, %d: {packed}", pack, x, expected.shape) == expected.tolist()
    assert outcome(f"%x: {packed}, %d: {plain}", unpack, expected, x.shape) == x.tolist()


def test_older_releases_allow_spare_tiles():
    assert outcome(*PADDED_PACK, counting(2), (2, 2), 2, 0, llvm=21) == [[1, 2], [0, 0]]
    assert outcome(*PACK, counting(2), (2, 2), 2, llvm=21) == [[1, 2], [None, None]]
    assert outcome(*UNPACK, counting(3, 2), (3,), 2, llvm=21) == [1, 2, 3]
    with pytest.raises(Undefined):
        outcome(*PACK, (4,), (1, 2), 2, llvm=21)


def test_a_pack_that_changes_the_element_type_has_no_meaning():
    with pytest.raises(CannotRun, match="no meaning"):
        outcome(*(text.replace(M, "tensor<?x?xf32>") for text in PACK), (2,), (1, 2), 2)


def test_rank_reducing_slices():
    x = counting(2, 3, 4)
    extract = f"%r = tensor.extract_slice %x[1, 0, 2] [1, %n, 1] [1, 2, 1] : {T3} to tensor<?x1xi32>"
    assert outcome(f"%x: {T3}, %n: index", extract, x, 2) == x[1, ::2, 2:3].tolist()
    insert = f"%r = tensor.insert_slice %y into %x[1, 0, 2] [1, %n, 1] [1, 2, 1] : {V} into {T3}"
    result = outcome(f"%x: {T3}, %y: {V}, %n: index", insert, x, counting(2, start=-5), 2)
    x[1, ::2, 2] = [-5, -4]
    assert result == x.tolist()


def test_an_empty_axis_does_not_excuse_the_others():
    op = f"%r = tensor.extract_slice %x[0, 5] [0, 1] [1, 1] : {M} to tensor<0x1xi32>"
    with pytest.raises(Undefined, match="position 5 of axis 1"):
        outcome(f"%x: {M}", op, (2, 2))


def test_collapse_keeps_the_linear_order():
    op = f"%r = tensor.collapse_shape %x [[0], [1, 2, 3]] : {T4} into {M}"
    assert outcome(f"%x: {T4}", op, counting(2, 2, 1, 3)) == counting(2, 6).tolist()


def test_only_one_element_collapses_to_rank_0():
    op = f"%x: {V}", f"%r = tensor.collapse_shape %x [] : {V} into tensor<i32>"
    assert outcome(*op, counting(1)) == 1
    with pytest.raises(Undefined, match="single element"):
        outcome(*op, (2,))


def test_expand_without_an_output_shape_divides():
    op = f"%x: {V}", f"%r = tensor.expand_shape %x [[0, 1]] : {V} into tensor<?x2xi32>"
    assert outcome(*op, counting(4), llvm=16) == [[1, 2], [3, 4]]
    with pytest.raises(Undefined):
        outcome(*op, (5,), llvm=16)


@pytest.mark.parametrize(
    ("op", "expected"),
    [
        ("%r = arith.constant dense<[[1, -2], [3, 4]]> : tensor<2x2xi32>", [[1, -2], [3, 4]]),
        ("%r = arith.constant dense<7> : tensor<2xi32>", [7, 7]),
        ("%r = ub.poison : tensor<2xi32>", [None, None]),
        (f"%r = tensor.splat %a[%n] : {V}", [5, 5, 5]),
        ("%r = tensor.from_elements %a, %b, %b, %b : tensor<2x2xi32>", [[5, 6], [6, 6]]),
        (f"%e = tensor.empty(%n) : {V}\n%r = linalg.fill ins(%b : i32) outs(%e : {V}) -> {V}", [6, 6, 6]),
        (
            "%r = tensor.generate %n {\n^bb0(%i: index, %j: index):\n"
            "%v = arith.subi %i, %j : index\ntensor.yield %v : index\n} : tensor<2x?xindex>",
            [[0, -1, -2], [1, 0, -1]],
        ),
    ],
)
def test_tensors_from_scalars(op, expected):
    assert outcome("%a: i32, %b: i32, %n: index", op, 5, 6, 3) == expected


@pytest.mark.parametrize(("cast", "expected"), [("", -1), ("{cast = #linalg.type_fn<cast_unsigned>}", 255)])
def test_copy_converts(cast, expected):
    op = f"%r = linalg.copy {cast} ins(%x : tensor<?xi8>) outs(%d : {V}) -> {V}"
    assert outcome(f"%x: tensor<?xi8>, %d: {V}", op, np.array([-1]), (1,)) == [expected]


def test_copy_spreads_a_tensor_of_rank_0():
    op = f"%r = linalg.copy ins(%x : tensor<i32>) outs(%d : {V}) -> {V}"
    assert outcome(f"%x: tensor<i32>, %d: {V}", op, np.array(4), (2,)) == [4, 4]
