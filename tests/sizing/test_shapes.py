import json
from itertools import product

import pytest
import sympy
from hypothesis import given, settings

import shapecheck
from shapecheck import ir
from shapecheck.check.function_pair import check_pair
from shapecheck.cli.main import main
from shapecheck.concrete.interpreter import attempt
from shapecheck.concrete.replay import is_defined, replay
from shapecheck.fuzz.mutations import perturbed_inputs
from shapecheck.mlir.printer import value_names
from shapecheck.mlir.reader import read_file, read_text
from shapecheck.options import Options
from shapecheck.sizing.inference import infer_shapes
from tests.pages import code_blocks, status_of
from tests.strategies import RANDOMS, programs
from tests.support import CORPUS, ROOT

LAYOUT_KINDS = [
    "pack",
    "unpack",
    "pad",
    "extract_slice",
    "insert_slice",
    "expand_shape",
    "collapse_shape",
    "concat",
]


def symbols_for(function, inputs):
    names, found = value_names(function), {}
    for argument, held in zip(function.arguments, inputs):
        if isinstance(held, ir.TensorInput):
            found |= {f"{names[argument]}_{axis}": size for axis, size in enumerate(held.shape)}
        else:
            found[names[argument]] = held or 0
    return {sympy.Symbol(name): sympy.Integer(number) for name, number in found.items()}


@settings(max_examples=30)
@given(programs(kinds=LAYOUT_KINDS, steps=2), RANDOMS)
def test_shapes_and_conditions_agree_with_the_interpreter(program, random):
    function, inputs = program
    found, names = infer_shapes(function, Options()), value_names(function)
    assert found.verdict == "inferred"
    for each in [inputs, *(perturbed_inputs(function, inputs, random) for _ in range(4))]:
        numbers, execution = symbols_for(function, each), attempt(function, each, 22)
        broken = next((each for each in found.conditions if not each.expression.xreplace(numbers)), None)
        assert (broken and broken.op) == (execution.undefined and execution.undefined.op.name)
        for value in function.body.yields if broken is None else ():
            sizes = tuple(size.xreplace(numbers) for size in found.shapes[names[value]])
            assert sizes == execution.values[value].shape


def test_the_page(capfd, monkeypatch):
    monkeypatch.chdir(ROOT)
    blocks = dict(code_blocks("docs/shapes.md"))
    assert status_of(blocks["console"], capfd) == 0
    exec(blocks["python"], {})


def shapes_of(tmp_path, capfd, text):
    (tmp_path / "f.mlir").write_text(text)
    status = main(["shapes", str(tmp_path / "f.mlir"), "--format", "json"])
    return status, json.loads(capfd.readouterr().out)["results"][0]


@pytest.mark.parametrize("name", ["N", "0", "a.b", "lambda", "x_0"])
def test_sympify_reads_any_name(tmp_path, capfd, name):
    text = f"""func.func @f(%x: tensor<?xf32>, %{name}: index) -> tensor<?xf32> {{
      %r = tensor.empty(%{name}) : tensor<?xf32>
      return %r : tensor<?xf32>
    }}"""
    status, result = shapes_of(tmp_path, capfd, text)
    size = sympy.Symbol("x_0_" if name == "x_0" else name)
    assert (status, sympy.sympify(result["shapes"]["r"])) == (0, [size])
    assert sympy.sympify(result["conditions"][0]["expression"]) == (size >= 0)
    assert result["conditions"][0]["broken_by"][name] == -1


LOOP = """func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %x) -> tensor<?xf32> {
    %j = arith.addi %i, OFFSET : index
    %v = tensor.extract %x[%j] : tensor<?xf32>
    %u = tensor.insert %v into %t[%i] : tensor<?xf32>
    scf.yield %u : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}"""


def test_a_loop_that_always_overruns_is_an_error(tmp_path, capfd):
    assert shapes_of(tmp_path, capfd, LOOP.replace("OFFSET", "%c0"))[1]["conditions"] == []
    status, result = shapes_of(tmp_path, capfd, LOOP.replace("OFFSET", "%c1"))
    assert (status, result["verdict"]) == (1, "never-defined")
    assert [(each["op"], each["never_met"]) for each in result["conditions"]] == [("tensor.extract", True)]


def test_buffers_have_shapes_even_if_they_are_freed(tmp_path, capfd):
    text = """func.func @f(%x: memref<?xf32>, %n: index) {
      %b = memref.alloc(%n) : memref<?xf32>
      memref.copy %x, %b : memref<?xf32> to memref<?xf32>
      memref.dealloc %b : memref<?xf32>
      return
    }"""
    status, result = shapes_of(tmp_path, capfd, text)
    assert (status, result["shapes"]) == (0, {"x": ["x_0"], "b": ["n"]})
    last = result["conditions"][-1]
    assert last["op"] == "memref.copy" and last["broken_by"]["x"] != [last["broken_by"]["n"]]


def test_an_op_with_no_model_is_unsupported(tmp_path, capfd):
    status, result = shapes_of(tmp_path, capfd, 'func.func @f() {\n "toy.op"() : () -> ()\n return\n}')
    assert (status, result["verdict"]) == (3, "unsupported")


def test_the_example_has_one_constant_size():
    assert shapecheck.shapes(ROOT / "examples" / "shapes.mlir")[0].constants == {"bias": {0: 8}}


LOST_TAIL = """func.func @f(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %m = affine.apply affine_map<(n) -> (SIZE)>(%n)
  %s = tensor.extract_slice %x[0] [%m] [1] : tensor<?xf32> to tensor<?xf32>
  %r = tensor.insert_slice %s into %y[0] [%m] [1] : tensor<?xf32> into tensor<?xf32>
  return %r : tensor<?xf32>
}"""


def lost_tail():
    return [read_text(LOST_TAIL.replace("SIZE", size))[0] for size in ("n", "n floordiv 8 * 8")]


def corpus_pair(name):
    return [read_file(str(CORPUS / "bugs" / name / f"{side}.mlir"))[0] for side in ("before", "after")]


def test_a_lost_tail_fails_whenever_there_is_one():
    assert check_pair(*lost_tail(), Options()).counterexample.whenever == "x_0 mod 8 != 0"


@pytest.mark.parametrize(
    "name", ["lost-tail", "simplify-unpack-dynamic", "pad-into-pack-extra-tiles", "tile-reversed-map"]
)
def test_it_does_fail_on_all_those_sizes(name):
    before, after = lost_tail() if name == "lost-tail" else corpus_pair(name)
    whenever = check_pair(before, after, Options()).counterexample.whenever.replace(" mod ", " % ")

    def choices(type):
        if not isinstance(type, ir.TensorType):
            return range(10) if type.is_index else [None]
        return map(ir.TensorInput, product(*(range(10) if size is None else [size] for size in type.shape)))

    met = [
        inputs
        for inputs in product(*(choices(each.type) for each in before.arguments))
        if eval(whenever, {str(name): int(n) for name, n in symbols_for(before, inputs).items()})
        and is_defined(before, inputs)
    ]
    assert met and all(replay(before, after, inputs) for inputs in met)
