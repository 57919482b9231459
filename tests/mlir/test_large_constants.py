"""A large constant stays in bytes, and must hold what its elements would, read one by one."""

import math
import random

import numpy as np
import pytest

from shapecheck import ir
from shapecheck.errors import InputError
from shapecheck.ir.packed import Packed
from shapecheck.mlir.floats import FORMATS
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_text
from shapecheck.mlir.reading.numbers import encode
from tests.mlir.programs import run_compiler
from tests.mlir.test_literals import constant, near_ties
from tests.support import COMPILERS

COUNT = 2100


def read(literal, llvm=22, rest=""):
    return read_text(constant(literal) + rest, llvm=llvm)[0].body.ops[0]


def listed(literals, element):
    rows = (", ".join(literals[start : start + 100]) for start in range(0, len(literals), 100))
    return f"dense<[[{'], ['.join(rows)}]]> : tensor<{len(literals) // 100}x100x{element}>"


def floats(element):
    """Of every magnitude, and long enough to be converted in bulk."""
    kind, generator = FORMATS[element], random.Random(0)
    largest = kind.decode(kind.largest)
    edges = ["0.0", "-0.0", "1.0e-999", "-1.0e-999", "1.", f"{largest:.17e}", f"{kind.decode(1):.17e}"]
    if kind.has_infinity:
        edges += ["1.0e999", "-7.0e38", "65519.9", "65520.0"]
    if element in ("f16", "bf16", "f32", "f8E4M3FN"):
        edges += [each.replace(each[90:130], "", 1) for each in near_ties(element)]
    spread = (kind.decode(generator.randrange(kind.largest)) for _ in range(COUNT - len(edges)))
    return [*edges, *(f"{each * generator.uniform(-1, 1):.30e}" for each in spread)]


def integers(element):
    width = int(element.lstrip("sui"))
    generator = random.Random(0)
    return [str(generator.randrange(-(1 << width - 1), 1 << width)) for _ in range(COUNT)]


@pytest.mark.parametrize("llvm", [22, 24])
@pytest.mark.parametrize("element", [*FORMATS, "i1", "i4", "i8", "i12", "i32", "i64", "i128"])
def test_a_long_list_holds_what_each_literal_does(element, llvm):
    literals = floats(element) if element in FORMATS else integers(element)
    value = read(listed(literals, element), llvm).value
    assert isinstance(value, Packed)
    assert list(value) == [encode(each, ir.ScalarType(element), llvm) for each in literals]


@pytest.mark.parametrize("element", ["f16", "bf16", "f32", "f64", "i1", "i4", "i8", "i12", "i64"])
def test_a_list_equals_the_bytes_that_the_compiler_makes_of_it_and_of_our_printing(element):
    text = constant(listed(floats(element) if element in FORMATS else integers(element), element))
    (ours,) = read_text(text, llvm=22)
    for given in (text, print_function(ours, llvm=22)):
        printed = run_compiler(COMPILERS[22], given)
        assert 'dense<"0x' in printed
        assert read_text(printed, llvm=22)[0].body.ops[0].value == ours.body.ops[0].value


@pytest.mark.parametrize(
    ("element", "literal", "value"),
    [("f32", "0x7F800000", 0x7F800000), ("f32", "- 2.0 // why\n", 0xC0000000), ("i8", "0xFF", -1)],
)
def test_one_element_may_be_spelled_otherwise(element, literal, value):
    literals = floats(element) if element in FORMATS else integers(element)
    assert read(listed([*literals[:-1], literal], element)).value[COUNT - 1] == value


@pytest.mark.parametrize(
    ("element", "literal", "cause"),
    [
        ("f32", "7", "'7' is not a value of f32"),
        ("f32", "nan", "'nan' is not a value of f32"),
        ("f32", "1.0 2.0", "'1.0 2.0' is not a value of f32"),
        ("f32", "", "do not have the shape"),
        ("f32", "1.0, 2.0", "do not have the shape"),
        ("f32", "[1.0]", "do not have the shape"),
        ("f32", "[1.0", "no matching bracket"),
        ("i8", "256", "'256' is not a value of i8"),
        ("i8", "-129", "'-129' is not a value of i8"),
        ("i8", "1_0", "'1_0' is not a value of i8"),
    ],
)
def test_one_bad_element_is_refused(element, literal, cause):
    literals = floats(element) if element in FORMATS else integers(element)
    with pytest.raises(InputError, match=cause):
        read(listed([*literals[:-1], literal], element))


@pytest.mark.parametrize("elements", ["[[1, ]2]", "[[1, 2] 3]", "[1[, 2]]"])
def test_an_element_must_stand_inside_its_brackets(elements):
    with pytest.raises(InputError, match="do not have the shape"):
        read(f"dense<{elements}> : tensor<1x2xi8>")


def test_a_tie_in_a_long_list_needs_a_release():
    op = read(listed([*["1.5" + "0" * 40] * (COUNT - 1), "1.0004882812500001"], "f16"), llvm=None)
    assert "choose one with --llvm" in op.reason


@pytest.mark.parametrize("digits", ["0", "0g", "0 ", "é0"])
def test_bad_digits_are_refused(digits):
    hexadecimal = f'"0x{"01" * COUNT}{digits}"'
    with pytest.raises(InputError, match="expected hexadecimal bytes"):
        read(f"dense<{hexadecimal}> : tensor<{COUNT + 1}xi8>")
    with pytest.raises(InputError, match="in its resource, expected hexadecimal bytes"):
        rest = f"{{-# dialect_resources: {{ builtin: {{ w: {hexadecimal} }} }} #-}}"
        read(f"dense_resource<w> : tensor<{COUNT - 3}xi8>", rest=rest)


def test_equal_text_is_read_anew_under_another_type():
    data = random.Random(0).randbytes(4 * COUNT)
    types = {f"{COUNT}xf32": "<u4", f"{COUNT}xi32": "<i4", f"{2 * COUNT}xi16": "<i2"}
    values = {type: read(f'dense<"0x{data.hex()}"> : tensor<{type}>').value for type in types}
    for type, dtype in types.items():
        assert list(values[type]) == np.frombuffer(data, dtype).tolist()
    with pytest.raises(InputError, match="bytes are not"):
        read(f'dense<"0x{data.hex()}"> : tensor<{COUNT + 1}xf32>')


def test_equal_text_is_read_anew_for_another_release():
    literal = listed(floats("f16"), "f16")
    older, newer = read(literal, 22).value, read(literal, 24).value
    assert older != newer


def test_equal_elements_are_a_splat_and_a_period_is_not():
    assert read(f'dense<"0x{"0102" * COUNT}"> : tensor<{COUNT}xi16>').value == 0x0201
    assert read(f'dense<"0x{"0102" * COUNT}"> : tensor<{2 * COUNT}xi8>').value[1] == 2
    assert read(f'dense<"0x{"01F1" * COUNT}"> : tensor<{2 * COUNT}xi4>').value == 1


def test_a_short_list_may_not_take_much_memory():
    count = math.ceil((65 << 20) / 128)
    op = read(f"dense<[{'1,' * count}2]> : tensor<{count + 1}xi1024>")
    assert "the limit of 64 MiB" in op.reason
