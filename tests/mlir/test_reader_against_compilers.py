"""Whatever form a real compiler prints a program in, it reads as the same program."""

import re

import pytest

from shapecheck import ir
from shapecheck.concrete.verifier import first_violation
from shapecheck.dialects.arith.signatures import PREDICATES
from shapecheck.dialects.calls.op import ExternalCall
from shapecheck.dialects.lanes.op import Lookup, Reach
from shapecheck.dialects.named.payloads import CONTRACTIONS, ELEMENTWISE, WINDOWED, arity
from shapecheck.dialects.parallel.op import Iteration, Unordered
from shapecheck.ir.registry import DECLARED, family_of, import_everywhere
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_file, read_text
from shapecheck.report.counterexample import mlir_text
from tests import support
from tests.mlir.programs import GENERIC, SAMPLES, function_text, run_compiler, structures
from tests.support import CORPUS

COMPILERS = ("mlir-opt-16", "mlir-opt-19", "mlir-opt-22", "iree-opt")
CORPUS_FILES = sorted([*CORPUS.glob("*/*/before.mlir"), *CORPUS.glob("*/*/after.mlir")])
RELEASES = {compiler: llvm for llvm, compiler in support.COMPILERS.items()}
FORMS = (
    (),
    (GENERIC,),
    ("--mlir-print-debuginfo",),
    (GENERIC, "--mlir-print-debuginfo", "--mlir-print-local-scope"),
)


def ops_of(functions, kind):
    return [op for function in functions for op in function.body.walk() if isinstance(op, kind)]


def test_every_file_of_the_corpus_holds_one_modelled_function():
    assert len(CORPUS_FILES) >= 144
    for path in CORPUS_FILES:
        (function,) = read_file(str(path))
        assert not ops_of([function], ir.Foreign), path


@pytest.mark.parametrize("compiler", COMPILERS)
def test_both_forms_of_the_corpus(compiler):
    # A release prints the chunks that it accepts. Older ones do not know the transform scripts.
    payloads = (
        path.read_text().partition("module attributes {transform")[0]
        for path in CORPUS.glob("*/*/before.mlir")
    )
    text = "\n// -----\n".join(sorted(payloads))
    custom, generic = (structures(run_compiler(compiler, text, *form, check=False)) for form in FORMS[:2])
    assert len(custom) >= 20
    assert custom == generic


@pytest.mark.parametrize(
    ("sample", "compiler"),
    [
        *((sample, compiler) for sample in ("every_release", "vectors") for compiler in COMPILERS),
        ("llvm_16", "mlir-opt-16"),
        ("llvm_22", "mlir-opt-22"),
        ("buffers", "mlir-opt-22"),
        ("buffers", "iree-opt"),
        ("llvm_22", "iree-opt"),
        ("iree", "iree-opt"),
    ],
)
def test_every_form_of_the_samples(sample, compiler):
    text = (SAMPLES / f"{sample}.mlir").read_text()
    functions = read_text(text)
    assert functions and not ops_of(functions, ir.Unsupported)
    assert not any(first_violation(function, 16 if sample == "llvm_16" else 22) for function in functions)
    for form in FORMS:
        assert structures(run_compiler(compiler, text, *form)) == structures(text)


def test_the_samples_hold_every_op():
    functions = [function for path in SAMPLES.glob("*.mlir") for function in read_file(str(path))]
    import_everywhere("op")
    modelled = {kind for kind in DECLARED if family_of(kind) in support.upstream_families()}
    modelled -= {Lookup, Reach, ExternalCall, Iteration, Unordered}
    assert {type(op) for op in ops_of(functions, ir.Op)} == modelled


def test_the_index_dialect_reads_as_the_compiler_lowers_it():
    names = "add sub mul divs divu rems remu mins minu maxs maxu and or xor shl shrs shru"
    lines = [f"%{name} = index.{name} %a, %b" for name in names.split()]
    lines += [f"%{name} = index.cmp {name}(%a, %b)" for name in PREDICATES["arith.cmpi"]]
    lines += ["%c = index.constant -4", "%t = index.bool.constant true"]
    lines += ["%s = index.casts %i : i8 to index", "%u = index.castu %i : i8 to index"]
    text = function_text("\n".join(lines), "%a: index, %b: index, %i: i8")
    assert structures(run_compiler("mlir-opt-22", text, GENERIC)) == structures(text)
    as_arith = print_function(*read_text(text))
    assert "index." not in as_arith
    lowered = [
        re.findall(r"llvm\.\S+ ?(?:\"\w+\"|\([-\w]+)?", run_compiler("mlir-opt-22", program, flag))
        for program, flag in ((text, "--convert-index-to-llvm"), (as_arith, "--convert-arith-to-llvm"))
    ]
    assert len(lowered[0]) == len(lines) and lowered[0] == lowered[1]


def named_op(number, op, ranks, source, target):
    """A function of that one op. A rank of None is a scalar."""
    elements = [source] * (len(ranks) - 1) + [target]
    if "select" in op:
        elements[0] = "i1"
    types = ["i32" if rank is None else f"tensor<{'?x' * rank}{e}>" for rank, e in zip(ranks, elements)]
    *inputs, init = (f"%a{position}" for position in range(len(types)))
    arguments = ", ".join(map("{}: {}".format, [*inputs, init], types))
    return f"""func.func @f{number}({arguments}) -> {types[-1]} {{
      %0 = {op} ins({", ".join(inputs)} : {", ".join(types[:-1])}) outs({init} : {types[-1]}) -> {types[-1]}
      return %0 : {types[-1]}
    }}"""


def window_ranks(name):
    words = name.removeprefix("linalg.").removesuffix("_q").split("_")
    if words[0] == "pooling":
        ranks = [len(words[1]), len(words[1]) - 2, len(words[1])]
    elif len(words) == 2:
        ranks = [int(words[1][0])] * 3
    else:
        ranks = [len(words[-2]), len(words[-1]), len(words[-2]) + words[-1].endswith("m")]
    return [*ranks[:2], None, None, ranks[2]] if name.endswith("_q") else ranks


def named_ops(compiler):
    for name, loops in CONTRACTIONS.items():
        ranks = [len(access) for access in loops.partition(": ")[2].split(",")]
        if len(ranks) == 5:
            yield name, [*ranks[:2], None, None, ranks[4]], "i8", "i32"
        elif loops:
            pairs = [
                ("f16", "f32"),
                ("i8", "i32"),
                ("i8", "f32"),
                ("i1", "i1"),
                ("f8E5M2", "f32"),
                ("complex<f32>",) * 2,
            ]
            yield from ((name, ranks, *pair) for pair in pairs)
    # The first obeys this attribute, the second in some releases, and the third lacks it.
    for name, ranks in (("matmul", [2, 2, 2]), ("batch_matmul", [3, 3, 3]), ("matvec", [2, 1, 1])):
        yield f"linalg.{name} {{cast = #linalg.type_fn<cast_unsigned>}}", ranks, "i8", "i32"
    for name in WINDOWED:
        yield name, window_ranks(name), "i8", "i32"
    for steps in ("dense<1>", "dense<[1, 2]>", "dense<3>"):
        yield f"linalg.conv_2d_nhwc_hwcf {{strides = {steps} : tensor<2xi64>}}", [4] * 3, "f32", "f32"
    functions = [name.removeprefix("linalg.") for name in ELEMENTWISE if "elem" not in name]
    for function in [*functions, "max_unsigned", "min_unsigned"]:
        kind = f"{function}_signed" if function in ("max", "min") else function
        count = arity(function)
        family = "unary" if count == 1 else "binary"
        elements = ["i32"] if "unsigned" in function else ["f32"]
        elements += ["i32"] if function in ("add", "sub", "mul", "div", "max", "min", "select") else []
        spelled = f"<{kind}>" if compiler == "iree-opt" else f"kind=#linalg.elementwise_kind<{kind}>"
        for element in elements:
            ranks = [2] * (count + 1)
            yield f"linalg.elementwise {spelled}", ranks, element, element
            if function in functions:
                yield f"linalg.{function}", ranks, element, element
            if count < 3:
                traits = f"{{fun = #linalg.{family}_fn<{kind}>, cast = #linalg.type_fn<cast_unsigned>}}"
                yield f"linalg.elemwise_{family} {traits}", [0, *ranks[1:]], "i8", element


@pytest.mark.parametrize("compiler", COMPILERS)
def test_named_ops_have_the_bodies_that_the_compiler_gives_them(compiler):
    text = "\n// -----\n".join(named_op(number, *case) for number, case in enumerate(named_ops(compiler)))
    printed = run_compiler(compiler, text, GENERIC, check=False)
    ours, theirs = structures(text, RELEASES[compiler]), structures(printed)
    assert len(theirs) >= 100
    assert not ops_of(read_text(text), ir.Unsupported | ir.Malformed)
    assert theirs == {name: ours[name] for name in theirs}
    assert structures(run_compiler(compiler, text, check=False), RELEASES[compiler]) == theirs


@pytest.mark.parametrize("compiler", ["mlir-opt-19", "mlir-opt-22"])
def test_named_ops_have_the_loops_that_the_compiler_gives_them(compiler):
    # The pass moves the constant of a reciprocal out of its body.
    cases = [(op, *rest) for op, *rest in named_ops(compiler) if "reciprocal" not in op]
    text = "\n// -----\n".join(named_op(number, *case) for number, case in enumerate(cases))
    printed = run_compiler(compiler, text, "--linalg-generalize-named-ops", check=False)
    assert set(re.findall(r"= (linalg\.\w+) ", printed)) == {"linalg.generic"}
    ours, theirs = structures(text, RELEASES[compiler]), structures(printed)
    assert len(theirs) >= 80
    assert theirs == {name: ours[name] for name in theirs}


def test_hints_on_accesses_are_read_in_the_spelling_of_each_release():
    body = """%a = memref.alloc() {alignment = 64} : memref<4xf32>
      %x = memref.load %a[%i] {alignment = 16, nontemporal = true} : memref<4xf32>
      %v = vector.load %a[%i] {alignment = 16, nontemporal = true} : memref<4xf32>, vector<4xf32>"""
    table = 'memref.global "private" constant @table : memref<2xi8> = dense<1> {alignment = 64}\n'
    text = table + function_text(body, "%i: index")
    assert not ops_of(read_text(text), ir.Foreign)
    assert structures(run_compiler("iree-opt", run_compiler("mlir-opt-22", text, GENERIC))) == structures(
        text
    )
    (function,) = read_text(text)
    assert structures(run_compiler("iree-opt", mlir_text(function, 24))) == structures(text)
