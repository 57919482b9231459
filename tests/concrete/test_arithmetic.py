import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from shapecheck.concrete.interpreter import Undefined
from shapecheck.concrete.numbers import decode_float, encode_float, is_nan, number_text
from shapecheck.dialects.arith.reference.operation import Operation
from shapecheck.ir import F32, I1, INDEX, ScalarType
from tests.concrete.snippets import outcome
from tests.strategies import float_bits

I8, I32, F16, BF16 = map(ScalarType, ("i8", "i32", "f16", "bf16"))
EDGES = (-128, -127, -7, -2, -1, 0, 1, 2, 7, 127)


def on_unsigned(function):
    return lambda a, b: function(a.astype(np.uint8), b.astype(np.uint8)).astype(np.int8)


@pytest.mark.parametrize(
    ("name", "reference"),
    {
        "addi": np.add,
        "subi": np.subtract,
        "muli": np.multiply,
        "andi": np.bitwise_and,
        "ori": np.bitwise_or,
        "xori": np.bitwise_xor,
        "minsi": np.minimum,
        "maxui": on_unsigned(np.maximum),
        "divsi": lambda a, b: np.trunc(a / b),
        "floordivsi": np.floor_divide,
        "ceildivsi": lambda a, b: np.ceil(a / b),
        "remsi": np.fmod,
        "divui": on_unsigned(np.floor_divide),
        "remui": on_unsigned(np.remainder),
        "ceildivui": on_unsigned(lambda a, b: np.ceil(a / b).astype(np.uint8)),
    }.items(),
)
def test_integers_match_numpy(name, reference):
    divides = "div" in name or "rem" in name
    pairs = [(a, b) for a in EDGES for b in EDGES if not divides or (b != 0 and (a, b) != (-128, -1))]
    operation = Operation(f"arith.{name}", I8, I8)
    assert [operation(a, b) for a, b in pairs] == reference(*np.array(pairs, dtype=np.int8).T).tolist()


@pytest.mark.parametrize(("type", "dtype"), [(F16, np.float16), (F32, np.float32)])
@pytest.mark.parametrize(
    ("name", "reference"),
    {"addf": np.add, "subf": np.subtract, "mulf": np.multiply, "divf": np.divide, "remf": np.fmod}.items(),
)
@given(data=st.data())
def test_floats_match_numpy_bit_for_bit(name, reference, type, dtype, data):
    operands = data.draw(st.tuples(float_bits(type), float_bits(type)))
    bits = np.array(operands, f"uint{type.width}")
    with np.errstate(all="ignore"):
        expected = int(reference(*bits.view(dtype)).view(bits.dtype))
    actual = Operation(f"arith.{name}", type, type)(*operands)
    assert actual == expected or (is_nan(actual, type) and is_nan(expected, type))


@pytest.mark.parametrize(
    ("operation", "operands", "expected"),
    [
        (Operation("arith.addi", I8, I8, flags=("nsw",)), (127, 1), None),
        (Operation("arith.addi", I8, I8, flags=("nsw",)), (-1, 1), 0),
        (Operation("arith.addi", I8, I8, flags=("nuw",)), (-1, 1), None),
        (Operation("arith.subi", INDEX, INDEX, flags=("nuw",)), (0, 1), None),
        (Operation("arith.muli", INDEX, INDEX), (-(2**61), 4), -(2**63)),
        (Operation("arith.divui", INDEX, INDEX), (-2, 2), 2**63 - 1),
        (Operation("arith.divsi", I8, I8, flags=("exact",)), (7, 2), None),
        (Operation("arith.divsi", I8, I8), (None, 7), None),
        (Operation("arith.remsi", I8, I8), (-128, -1), 0),
        (Operation("arith.muli", I8, I8), (0, None), None),
        (Operation("arith.shli", I8, I8), (3, 7), -128),
        (Operation("arith.shli", I8, I8), (0, 8), None),
        (Operation("arith.shrsi", I8, I8), (-8, 1), -4),
        (Operation("arith.shrui", I8, I8), (-8, 1), 124),
        (Operation("arith.cmpi", I8, I1, "ult"), (1, -1), 1),
        (Operation("arith.cmpi", I1, I1, "slt"), (1, 0), 1),
        (Operation("arith.extsi", I1, I8), (1,), -1),
        (Operation("arith.extui", I8, I32), (-1,), 255),
        (Operation("arith.trunci", I32, I8), (384,), -128),
        (Operation("arith.select", I8, I8), (1, 5, None), 5),
        (Operation("arith.select", I8, I8), (None, 5, 5), None),
        (Operation("arith.bitcast", F32, I32), (0xBF800000,), -0x40800000),
        (Operation("arith.fptosi", F32, I8), (encode_float(-128.9, F32),), -128),
        (Operation("arith.fptosi", F32, I8), (encode_float(128.0, F32),), None),
        (Operation("arith.uitofp", I8, F32), (-1,), 0x437F0000),
        (Operation("arith.truncf", F32, BF16), (0x3F818000,), 0x3F82),
        (Operation("arith.truncf", F32, BF16), (0x3F808000,), 0x3F80),
        (Operation("arith.minimumf", F32, F32), (0, 0x80000000), 0x80000000),
        (Operation("arith.maxnumf", F32, F32), (0x7FC00000, 0x3F800000), 0x3F800000),
        (Operation("arith.cmpf", F32, I1, "une"), (0x7FC00000, 0x7FC00000), 1),
        (Operation("arith.addf", F32, F32, flags=("ninf",)), (0x7F800000, 0), None),
        (Operation("math.ctlz", I8, I8), (3,), 6),
        (Operation("math.cttz", I8, I8), (0,), 8),
        (Operation("math.ctpop", I8, I8), (-2,), 7),
    ],
)
def test_edge_case(operation, operands, expected):
    assert operation(*operands) == expected


@pytest.mark.parametrize(
    ("name", "operands"),
    [("remui", (1, 0)), ("divui", (1, None)), ("divsi", (-128, -1)), ("ceildivsi", (None, -1))],
)
def test_undefined_division(name, operands):
    with pytest.raises(Undefined):
        Operation(f"arith.{name}", I8, I8)(*operands)


def test_fma_rounds_once():
    a, c = encode_float(1 + 2.0**-12, F32), encode_float(-1 - 2.0**-11, F32)
    assert decode_float(Operation("math.fma", F32, F32)(a, a, c), F32) == 2.0**-24


@pytest.mark.parametrize(
    ("number", "text"), [(1001.0, "1001"), (-0.0, "-0"), (0.1, "0.1"), (1e30, "1e+30"), (-math.inf, "-inf")]
)
def test_floats_are_written_briefly(number, text):
    assert number_text(encode_float(number, F32), F32) == text


@pytest.mark.parametrize(("operator", "expected"), [("floordiv", -4), ("ceildiv", -3), ("mod", 1)])
def test_affine_division(operator, expected):
    op = "%a: index, %b: index", f"%r = affine.apply affine_map<(d0)[s0] -> (d0 {operator} s0)>(%a)[%b]"
    assert outcome(*op, -7, 2) == expected
    with pytest.raises(Undefined, match="not positive"):
        outcome(*op, 7, -2)


@pytest.mark.parametrize(
    ("op", "expected"),
    [
        ("%r = affine.min affine_map<(d0, d1) -> (d0, d1, 3)>(%a, %b)", -1),
        ("%r = affine.max affine_map<(d0, d1) -> (d0, d1, 3)>(%a, %b)", 7),
        ("%r = affine.linearize_index [%a, %b] by (2, 5) : index", 2),
        ("%r = affine.linearize_index disjoint [%a, %b] by (5) : index", None),
        ("%r = affine.linearize_index disjoint [%b, %b] by (8) : index", 63),
        ("%r:2 = affine.delinearize_index %b into (3, 3) : index, index", [2, 1]),
        ("%r:2 = affine.delinearize_index %a into (3) : index, index", [-1, 2]),
    ],
)
def test_index_ops(op, expected):
    assert outcome("%a: index, %b: index", op, -1, 7) == expected


def test_elementwise_operands_have_one_shape():
    op = "%x: tensor<?xi32>, %y: tensor<?xi32>", "%r = arith.subi %x, %y : tensor<?xi32>"
    assert outcome(*op, np.array([5, 7]), np.array([1, 9])) == [4, -2]
    with pytest.raises(Undefined, match="shapes 2 and 3"):
        outcome(*op, (2,), (3,))
