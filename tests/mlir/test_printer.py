"""What we print, we and a real compiler both read."""

import random

import pytest
from hypothesis import given, settings

from shapecheck import ir
from shapecheck.concrete.replay import replay
from shapecheck.concrete.verifier import first_violation
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.reshapes.op import ExpandShape
from shapecheck.fuzz.mutations import mutant
from shapecheck.fuzz.programs import random_program
from shapecheck.mlir.printer import print_function, value_names
from shapecheck.mlir.reader import read_file, read_text
from tests.mlir.programs import GENERIC, SAMPLES, function_text, run_compiler, structure, structures
from tests.strategies import RANDOMS, programs
from tests.support import CORPUS

FORMS = pytest.mark.parametrize("generic", [False, True], ids=["custom", "generic"])


def printed(functions, **options):
    return "\n// -----\n".join(print_function(function, **options) for function in functions)


def reread(function, **options):
    again, *_callees = read_text(print_function(function, **options))
    return again


@FORMS
def test_the_corpus_and_the_samples_read_back_the_same_valid_or_not(generic):
    for path in [*CORPUS.glob("*/*/*.mlir"), *SAMPLES.glob("*.mlir")]:
        for function in read_file(str(path)):
            is_old = any(
                op.name == "vector.extractelement"
                or (isinstance(op, ExpandShape) and op.output_shape is None)
                for op in function.body.walk()
            )
            again = reread(function, llvm=17 if is_old else 22, generic=generic)
            assert structure(again) == structure(function), path


@FORMS
@settings(max_examples=150)
@given(program=programs())
def test_random_programs_read_back_the_same(generic, program):
    assert structure(reread(program.function, generic=generic)) == structure(program.function)


@FORMS
def test_printing_neither_hides_nor_adds_a_fault(generic):
    faults = []

    @settings(max_examples=250)
    @given(programs(steps=2), RANDOMS)
    def check(program, random):
        function = mutant(program.function, random)
        again = reread(function, generic=generic)
        faults.append(first_violation(function) is not None)
        if not any(isinstance(op, ir.Unsupported) for op in again.body.ops):
            assert (first_violation(again) is not None) == faults[-1], print_function(function)

    check()
    assert sum(faults) > 25


@pytest.mark.parametrize("llvm", [16, 19, 22])
def test_a_compiler_reads_both_forms_as_one_program_with_the_same_results(llvm):
    samples = [random_program(seed, llvm=llvm) for seed in range(60)]
    functions = [program.function for program in samples]
    custom, generic = (
        run_compiler(f"mlir-opt-{llvm}", printed(functions, llvm=llvm, generic=form), GENERIC)
        for form in (False, True)
    )
    assert structures(custom) == structures(generic)
    for (function, inputs), again in zip(samples, read_text(custom), strict=True):
        assert replay(function, again, inputs, llvm) is None, function.name


@FORMS
@pytest.mark.parametrize("sample", ["every_release", "llvm_16", "llvm_22"])
def test_any_release_is_printed_for_llvm_22(sample, generic):
    functions = read_file(str(SAMPLES / f"{sample}.mlir"))
    output = run_compiler("mlir-opt-22", printed(functions, generic=generic))
    assert [function.name for function in read_text(output)] == [function.name for function in functions]


@FORMS
def test_an_unsupported_body_is_printed_as_read_without_aliases_and_locations(generic):
    text = """!buffer = memref<4xf32>
    func.func @"odd name"(%m: !buffer, %c: i1) -> f32 {
      %zero = arith.constant 0 : index loc(#place)
      cf.cond_br %c, ^load, ^load  // a comment with %m and }
    ^load:
      %x = memref.load %m[%zero] {note = "%m loc("} : !buffer loc("a.py":1:1)
      return %x : f32
    }
    #place = loc("a.py":2:1)"""
    ours = printed(read_text(text), generic=generic)
    assert run_compiler("mlir-opt-22", ours) == run_compiler("mlir-opt-22", text)


def test_a_malformed_op_keeps_its_text():
    body = """%0 = "tensor.generate"(%x) ({
    ^bb0(%0: index):
      tensor.yield %x : f32
    }) : (f32) -> tensor<?xf32>"""
    (function,) = read_text(function_text(body, "%x: f32"))
    assert function.body.ops[0].operands == function.arguments
    assert first_violation(reread(function)).reason == "%x must be an index, but is f32"


def test_names_are_kept_where_they_are_legal_and_free():
    values = [ir.Value(ir.INDEX, name) for name in ("n", "n", "two words", "", "7")]
    function = ir.Function("f", ir.Block(tuple(values), (), tuple(values)), (ir.INDEX,) * 5)
    names = value_names(function)
    assert (names[values[0]], names[values[4]]) == ("n", "7")
    assert [argument.name for argument in reread(function).arguments] == [names[value] for value in values]


@pytest.mark.parametrize(
    ("element", "width"), [("f16", 16), ("bf16", 16), ("f32", 32), ("f64", 64), ("f8E4M3FN", 8)]
)
def test_floats_keep_their_bits_through_a_compiler(element, width):
    generator = random.Random(width)
    bits = (0, 1, 1 << (width - 1), (1 << width) - 1, *(generator.getrandbits(width) for _ in range(90)))
    result = ir.Value(ir.TensorType((len(bits),), ir.ScalarType(element)))
    function = ir.Function("f", ir.Block((), (Constant(value=bits, results=(result,)),), ()), ())
    for flags in ([], ["--mlir-print-elementsattrs-with-hex-if-larger=1"]):
        (again,) = read_text(run_compiler("mlir-opt-22", print_function(function), *flags))
        assert again.body.ops[0].value == bits


@FORMS
def test_a_function_on_buffers_is_printed_with_all_that_it_refers_to(generic):
    for function in read_file(str(SAMPLES / "buffers.mlir")):
        text = run_compiler("mlir-opt-22", print_function(function, generic=generic))
        again = read_text(text)[0]
        assert (structure(again), again.writable) == (structure(function), function.writable)
