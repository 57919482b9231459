"""Literals and types that releases read differently, against the releases themselves."""

from decimal import Decimal, localcontext

import pytest

from shapecheck import ir
from shapecheck.errors import InputError
from shapecheck.mlir.floats import FORMATS
from shapecheck.mlir.reader import read_text
from shapecheck.mlir.writing.literals import number
from tests.mlir.programs import function_text, run_compiler, structure, structures
from tests.support import COMPILERS

CHUNKS = "\n// -----\n"


def constant(literal, name="f"):
    return function_text(f"%c = arith.constant {literal}").replace("@f", f"@{name}")


def reading(text, llvm):
    try:
        (function,) = read_text(text, llvm=llvm)
    except InputError:
        return None
    return "unsupported" if isinstance(function.body.ops[0], ir.Unsupported) else structure(function)


def near_ties(element):
    kind = FORMATS[element]
    one = kind.encode(1.0)
    with localcontext(prec=400):
        for bits in (0, 1, one - 1, one, one + 1, kind.largest - 1):
            tie = (Decimal(kind.decode(bits)) + Decimal(kind.decode(bits + 1))) / 2
            for factor in (1, -1, 1 + Decimal("1e-25"), 1 - Decimal("1e-25"), -1 - Decimal("1e-25")):
                yield f"{tie * factor:.130e}"


DECIMALS = [
    *(f"{each} : {element}" for element in ("f16", "bf16", "f32", "f8E4M3FN") for each in near_ties(element)),
    "dense<[1.0004882812500001, 2.0]> : tensor<2xf16>",
    "dense<65519.99999999999999999> : tensor<2xf16>",
]
BITS = [
    f'dense<"0x{digits}"> : tensor<{count}xi1>'
    for digits in ("00", "01", "02", "05", "0F", "F0", "FF", "0100", "FFFF", "010001")
    for count in (1, 2, 3, 4, 8, 9, 16)
]
TYPE_FIRST = [
    "dense<tensor<2xi8> : [1 : i8, -2 : i8]>",
    "dense<tensor<2xi64> : [1, 2]>",
    "dense<tensor<2xi8> : [1, 2]>",
    "dense<tensor<2xi8> : [1 : i8]>",
    "dense<tensor<2x2xf16> : 0x7C00 : f16>",
    "dense<tensor<2x1xf32> : [[1.5 : f32], [-0.0 : f32]]>",
    "dense<tensor<2xi1> : [true, false]>",
    "dense<tensor<0xindex> : []>",
]


@pytest.mark.parametrize(
    ("llvm", "literals"), [(19, DECIMALS + BITS), (22, DECIMALS + BITS), (24, DECIMALS + BITS + TYPE_FIRST)]
)
def test_a_literal_reads_as_the_release_reads_it(llvm, literals):
    texts = {f"f{place}": constant(literal, f"f{place}") for place, literal in enumerate(literals)}
    theirs = structures(run_compiler(COMPILERS[llvm], CHUNKS.join(texts.values()), check=False))
    assert len(theirs) > len(DECIMALS)
    for name, text in texts.items():
        assert reading(text, llvm) == theirs.get(name), text


def test_without_a_release_only_what_all_agree_on_is_read():
    for text in map(constant, DECIMALS + BITS):
        readings = {reading(text, 22), reading(text, 24)} - {None} or {None}
        assert reading(text, None) == (readings.pop() if len(readings) == 1 else "unsupported"), text


def test_what_we_print_reads_the_same_in_every_release():
    # The shortest decimal of one of these, 7.038531e-26, becomes a tie when it is rounded to f64.
    for bits in (0x15AE43FD, 0x15AE43FE):
        (function,) = read_text(constant(f"{number(bits, ir.F32)} : f32"))
        assert function.body.ops[0].value == bits


def test_tf32_takes_three_bytes_or_four():
    ones = [constant(f'dense<"0x{digits}"> : tensor<2xtf32>') for digits in ("00FC01", "00FC0100" * 2)]
    assert {reading(each, None) for each in ones} == {reading(constant("dense<1.0> : tensor<2xtf32>"), None)}


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("%0 = arith.constant 1.0 : f8E5M3FNU", ""),
        ("%0 = arith.constant 1.0e9 : f8E4M3FN", ""),
        ("%0 = arith.constant dense<1.0> : tensor<2xf5E2M2>", ""),
        ("%0 = arith.constant dense<tensor<1xcomplex<f32>> : [[1.0 : f32, 2.0 : f32]]>", ""),
        ("%0 = arith.constant ramp<0, 1> : tensor<2xi8>", ""),
        ("%0 = arith.constant ramp<tensor<2xi8>>", ""),
        ("%0 = arith.negf %x : posit<8, 2>", "%x: posit<8, 2>"),
        ("%0 = arith.select %c, %x, %x : token", "%c: i1, %x: token"),
        ('%0 = "arith.cmpi"(%x, %x) <{predicate = #new}> : (i8, i8) -> i1', "%x: i8"),
        ("%0 = arith.negf %x {a = [{b = ramp<1>}]} : f32", "%x: f32"),
    ],
)
def test_an_unfamiliar_form_costs_only_its_function(line, arguments):
    plain = constant("1", "g")
    text = f"#new = ramp<1> : i8\nmodule attributes {{a.b = c}} {{{function_text(line, arguments)}{plain}}}"
    first, second = read_text(text)
    assert isinstance(first.body.ops[0], ir.Unsupported)
    assert structure(second) == structures(plain)["g"]
