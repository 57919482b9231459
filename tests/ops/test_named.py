"""The named ops that reduce, against `mlir-opt` and `mlir-runner`."""

import itertools
import re
from functools import partial

import pytest

from shapecheck import ir
from shapecheck.cli.main import main
from shapecheck.concrete.contents import materialize
from shapecheck.concrete.interpreter import run
from shapecheck.concrete.verifier import first_violation
from shapecheck.dialects.draft import Draft
from shapecheck.dialects.named import recipes
from shapecheck.dialects.named.payloads import CONTRACTIONS, WINDOWED
from shapecheck.dialects.named.sums import OWN_MAPS, is_in_release, loops_and_accesses
from shapecheck.fuzz.agreement import agreement
from shapecheck.fuzz.lowering import LLVM
from shapecheck.fuzz.programs import Program
from shapecheck.kernel.listing import list_results
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_text
from tests.concrete.compiler import complaints
from tests.fuzz.support import lowering
from tests.kernel.support import TIMEOUT, toolchain
from tests.mlir.programs import structure
from tests.support import COMPILERS, require

ELEMENTS = tuple(map(ir.ScalarType, ("i8", "i32", "f32")))
ADDERS = {
    **{name: partial(recipes.contraction, name=name) for name in CONTRACTIONS},
    **{name: partial(recipes.windowed, name=name) for name in WINDOWED},
    "linalg.reduce": recipes.reduce,
    "linalg.softmax": recipes.softmax,
}


def programs(llvm):
    """One for each op that the release has, and more for those with many forms."""
    made = []
    for name, add in ADDERS.items():
        count = 4 if name in (*OWN_MAPS, "linalg.reduce", "linalg.softmax") else 1
        for _ in range(count * (is_in_release(name, llvm) and (name, llvm) != ("linalg.softmax", 16))):
            draft = Draft(len(made), llvm, ELEMENTS)
            value = add(draft)
            body = ir.Block(tuple(draft.inputs), tuple(draft.scope.ops), (value,))
            function = ir.Function("f", body, (value.type,))
            made.append((name, Program(function, materialize(function, tuple(draft.inputs.values())))))
    return made


@pytest.mark.parametrize("llvm", [16, 19, 22, 24])
def test_each_prints_under_its_own_name_and_reads_back(llvm):
    made = programs(llvm)
    texts = [print_function(program.function, llvm=llvm) for _, program in made]
    for (name, program), text, complaint in zip(made, texts, complaints(texts, llvm)):
        assert f"= {name} " in text and complaint is None, text
        assert structure(*read_text(text, llvm=llvm)) == structure(program.function)


@pytest.mark.parametrize("account", ["mlir-runner", "C"])
def test_each_agrees_with_the_interpreter(account):
    names, batch = zip(*programs(LLVM))
    if account == "C":
        listed = list_results(
            [(function, [inputs]) for function, inputs in batch], toolchain(), LLVM, TIMEOUT
        )
        results = [only for (only,) in listed]
    else:
        results = lowering().run(batch)
    for name, program, found in zip(names, batch, results, strict=True):
        assert not isinstance(found, str), f"{name}: {found}"
        assert agreement(program, run(*program).encoded, found, LLVM, may_refine=False) != "none", name


def with_maps(name, loops, accesses):
    maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(each)})>" for each in accesses)
    a, b, c = (f"tensor<{'?x' * len(each)}f32>" for each in accesses)
    return f"""func.func @f(%a: {a}, %b: {b}, %c: {c}) {{
      %0 = {name} indexing_maps = [{maps}] ins(%a, %b : {a}, {b}) outs(%c : {c}) -> {c}
      return
    }}"""


@pytest.mark.parametrize("name", OWN_MAPS)
def test_own_maps_are_valid_where_mlir_opt_says_so(name):
    loops, usual = loops_and_accesses(name if CONTRACTIONS[name] else "linalg.matmul")
    texts = [
        with_maps(name, loops, [*usual[:operand], access, *usual[operand + 1 :]])
        for operand, rank in itertools.product(range(3), range(4))
        for access in itertools.product(loops, repeat=rank)
    ]
    for text, complaint in zip(texts, complaints(texts, 22)):
        assert (first_violation(*read_text(text)) is None) == (complaint is None), f"{text}{complaint}"


def test_a_body_that_the_name_does_not_imply_prints_as_a_generic():
    (function,) = read_text("""func.func @f(%a: tensor<?xi32>, %c: tensor<i32>) {
      %0 = "linalg.dot"(%a, %a, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
      ^bb0(%x: i32, %y: i32, %out: i32):
        %product = arith.muli %x, %y overflow<nsw> : i32
        %sum = arith.addi %out, %product : i32
        linalg.yield %sum : i32
      }) : (tensor<?xi32>, tensor<?xi32>, tensor<i32>) -> tensor<i32>
      return
    }""")
    assert re.search(r"linalg\.generic.*overflow<nsw>", print_function(function), re.S)


SOFTMAX = """module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<?x?xf32>) -> tensor<?x?xf32> {
    %r = linalg.softmax dimension(0) ins(%a : tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
    return %r : tensor<?x?xf32>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %parts = transform.structured.decompose_interface %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}"""


@pytest.mark.parametrize("llvm", [19, 22, 24])
def test_softmax_is_the_decomposition_of_the_tool_s_release(llvm, tmp_path, capfd):
    (tmp_path / "softmax.mlir").write_text(SOFTMAX)
    tool = require(COMPILERS[llvm])
    assert main(["opt", f"{tmp_path}/softmax.mlir", "--tool", tool, "--", "--transform-interpreter"]) == 0
    assert "1 proved" in capfd.readouterr().out
