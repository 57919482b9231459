"""Bad text gets one message with its place, whatever is wrong with it."""

import contextlib
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings

from shapecheck import ir
from shapecheck.concrete.verifier import first_violation
from shapecheck.errors import InputError
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_file, read_text
from shapecheck.mlir.reading.limits import MAX_BYTES, MAX_NESTING
from tests.mlir.programs import SAMPLES, function_text
from tests.strategies import RANDOMS
from tests.support import ROOT

HERE = "»"
DEEP = 5000


def refusal(text):
    with pytest.raises(InputError) as raised:
        read_text(text, "a.mlir")
    return raised.value


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("%0 = arith.addf %x »%x : f32", "expected ':', found '%x'"),
        ("%0 = arith.negf »%y : f32", "%y is not defined"),
        ("%0 = arith.negf »%x#1 : f32", "%x has no result #1"),
        ("%0 = arith.negf »%x : f64", "%x has the type f32, but is used as f64"),
        ("»%x = arith.constant 1", "%x is defined twice"),
        ("%0:99999999999 = »arith.negf %x : f32", "the number of results is 1"),
        ("%0 = arith.negf »%x : float", "%x has the type f32, but is used as float"),
        ("%0 = arith.negf %x : »32", "expected a type, found '32'"),
        ("%0 = arith.cmpf »less, %x, %x : f32", "expected a predicate"),
        ("%0 = tensor.empty() : tensor<»99999999999999999999xf32>", "not a 64-bit integer"),
        ("%0 = affine.apply »#map(%n)", "the alias #map is not defined"),
        ("%0 = affine.apply affine_map<(d) -> (d »* d)>(%n)", "not affine"),
        ("%0 = affine.apply affine_map<(d) -> (»e)>(%n)", "a dimension or symbol of the map"),
        ("%0 = »arith.constant 256 : i8", "'256' is not a value of i8"),
        ("%0 = »arith.constant -0 : i8", "'-0' is not a value of i8"),
        ("%0 = »arith.constant dense<[1, -0]> : vector<2xi8>", "'-0' is not a value of i8"),
        ("%0 = vector.scalable.extract %n[»-0] : vector<1xi8> from vector<[1]xi8>", "cannot be -0"),
        ("%0 = vector.vscale {my.list = array<i64: »-0>}", "cannot be -0"),
        ("%0 = »arith.constant 1 : f32", "'1' is not a value of f32"),
        ("%0 = »arith.constant dense<[[1], [2]]> : tensor<1x2xi8>", "do not have the shape"),
        ("%0 = »arith.constant dense<[1]> : tensor<1000000000000xi8>", "do not have the shape"),
        ('%0 = »arith.constant dense<"0x000000"> : tensor<2xi16>', "3 bytes are not 2 elements"),
        ('%0 = arith.negf %x {a = »"' + "unclosed " * 10, "this string is not closed"),
        ("%0 = arith.negf %x {a, »a} : f32", "given twice"),
        ("linalg.dot {operandSegmentSizes = array<i32: 1, 2>} »ins(%x : f32)", "ins and outs already say"),
        ("%0 = my.op »(%x : f32", "this '(' has no matching bracket"),
        ("%0 = arith.negf %x : f32»;", "unexpected ';'"),
        ("»retrun", "expected an op or '}', found 'retrun'"),
    ],
)
def test_the_place_and_the_line_are_given(line, cause):
    plain = line.replace(HERE, "")
    error = refusal(function_text(plain, "%x: f32, %n: index").replace("\n", "\r\n"))
    assert cause in error.cause
    assert (error.location, error.source_line) == (ir.Location("a.mlir", 2, line.index(HERE) + 1), plain)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("hello", "expected a function"),
        ("func.fun @f() { return }", "expected a function"),
        ("module {", "expected '}', but the text ends"),
        ("func.func @f() {}", "cannot be empty"),
        ("#a = 1\n#a = 2", "defined twice"),
        ("func.func private @f(!t)\n!t = f32", "the alias !t is not defined"),
        ("module {}".encode("utf-16").decode("utf-8", "replace"), "not UTF-8"),
    ],
)
def test_faults_outside_functions(text, cause):
    assert cause in refusal(text).cause


def test_a_vector_holds_no_complex_numbers():
    assert "complex" in refusal("func.func @f(%v: vector<4xcomplex<f32>>) { return }").cause


def test_files_that_cannot_be_read(tmp_path):
    with (tmp_path / "huge.mlir").open("wb") as huge:
        huge.truncate(MAX_BYTES + 1)
    (tmp_path / "a.mlirbc").write_bytes(b"ML\xefR\x0d")
    causes = {"missing.mlir": "No such", "": "Is a directory", "huge.mlir": "64 MiB", "a.mlirbc": "bytecode"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_file(str(tmp_path / name))


PAST_LIMITS = {
    "modules": "module {" * DEEP,
    "regions": function_text("scf.if %c {" * DEEP, "%c: i1"),
    "lists": "#a = " + "[" * DEEP,
    "dictionaries": "#a = " + "{a = " * DEEP,
    "tensors": "!a = " + "tensor<" * DEEP,
    "function types": "!a = " + "(" * DEEP,
    "parentheses": "#a = affine_map<(d) -> " + "(" * DEEP,
    "signs": "#a = affine_map<(d) -> (" + "-" * DEEP,
    "sums": "#a = affine_map<(d) -> (d" + " + d" * DEEP,
    "rank": f"!a = tensor<{'1x' * DEEP}f32>",
    "aliases": "#a0 = 1\n" + "".join(f"#a{n + 1} = [#a{n}, #a{n}]\n" for n in range(60)),
}


@pytest.mark.parametrize("kind", PAST_LIMITS)
def test_limits(kind):
    assert "the limit of" in refusal(PAST_LIMITS[kind]).cause


def test_the_deepest_nesting_reads_and_prints():
    (function,) = read_text(function_text("scf.if %c {" * MAX_NESTING + "}" * MAX_NESTING, "%c: i1"))
    assert print_function(function, generic=True).count("scf.if") == MAX_NESTING


def damaged(texts, generator):
    words = re.findall(r"\s+|[%#!^@]?[\w.]+|.", generator.choice(texts))
    place = generator.choice([number for number, word in enumerate(words) if not word.isspace()])
    alike = [
        word for word in words if word[0] == words[place][0] or word[0].isdigit() == words[place].isdigit()
    ]
    words[place : generator.choice([place, place + 1, place + 1, place + 3])] = generator.choice(
        [[], [generator.choice(words)], [generator.choice(alike)]]
    )
    return "".join(words)


def sample_texts():
    functions = [function for path in sorted(SAMPLES.glob("*.mlir")) for function in read_file(str(path))]
    texts = [print_function(function, generic=generic) for function in functions for generic in (False, True)]
    return texts + [path.read_text() for path in sorted(SAMPLES.glob("*.mlir"))]


def test_damaged_text_is_refused_or_read_into_something_that_can_be_judged_and_printed():
    texts, printed = sample_texts(), []

    @settings(max_examples=400)
    @given(RANDOMS.map(lambda random: damaged(texts, random)))
    def check(text):
        with contextlib.suppress(InputError):
            for function in read_text(text):
                first_violation(function)
                printed.append(print_function(function))

    check()
    assert len(printed) > 30


def test_reading_loads_no_heavy_library():
    script = (
        "import sys; from shapecheck.mlir.reader import read_file; read_file(sys.argv[1]);"
        "print([name for name in sys.modules if name.startswith(('numpy', 'sympy', 'ctypes'))])"
    )
    command = [sys.executable, "-c", script, SAMPLES / "every_release.mlir"]
    assert subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout == "[]\n"
