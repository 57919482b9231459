import re
import tomllib

import numpy as np
import pytest

from shapecheck.concrete.interpreter import materialize
from shapecheck.concrete.numbers import encode_float
from shapecheck.concrete.replay import is_defined, replay
from shapecheck.ir import F32, TensorInput, TensorType
from shapecheck.mlir.printer import value_names
from shapecheck.mlir.reader import read_file
from tests.concrete.snippets import as_inputs, function
from tests.support import corpus_cases

V, M = "tensor<?xf32>", "tensor<?x?xf32>"


def sliced(offset, size="%n", stride=1):
    type = V if size == "%n" else f"tensor<{size}xf32>"
    op = f"%r = tensor.extract_slice %x[{offset}] [{size}] [{stride}] : {V} to {type}"
    return function(f"%x: {V}, %n: index", op)


def scalar_pair(before, after):
    """Of ops on f32, separated by semicolons, whose last results are compared."""
    constants = "%zero = arith.constant 0.0 : f32\n%one = arith.constant 1.0 : f32\n"
    return [
        function(
            "%a: f32, %b: f32, %c: f32",
            constants + "\n".join(op if ":" in op else f"{op} : f32" for op in ops.split(";")),
        )
        for ops in (before, after)
    ]


def test_equal_programs_have_no_counterexample():
    assert replay(sliced(1), sliced(1), as_inputs((4,), 2)) is None


def test_a_wrong_value_is_shown_on_readable_elements():
    inputs = (TensorInput((4,), {(2,): 0x12345678}), 2)
    found = replay(sliced(1), sliced(1, stride=2), inputs, names=value_names)
    assert (found.kind, found.op, found.location.line) == ("value", "tensor.extract_slice", 2)
    assert (
        found.summary == "the result of after, from tensor.extract_slice, is 4 at [1], but in before it is 3"
    )
    assert found.contents == {"x": ("1", "2", "3", "4")}
    assert (found.grids.before, found.grids.after, found.grids.differs) == (
        ("2", "3"),
        ("2", "4"),
        (False, True),
    )
    assert [(each.name, each.shape, each.value) for each in found.arguments] == [
        ("x", (4,), None),
        ("n", None, "2"),
    ]
    assert [each.shape for each in found.after_values] == [(2,)]


def test_free_elements_count_from_1000_times_the_number_of_the_tensor():
    two = function("%x: tensor<?xi32>, %s: i32, %y: tensor<2x1xi32>", "%r = arith.addi %s, %s : i32")
    assert materialize(two, as_inputs((2,), None, (2, 1))) == as_inputs(
        np.array([1, 2]), -1, np.array([[1001], [1002]])
    )


@pytest.mark.parametrize("element", ["i8", "f16", "bf16"])
def test_free_elements_are_distinct_in_narrow_types(element):
    type = f"tensor<100x{element}>"
    two = function(f"%x: {type}, %y: {type}", f"%r = tensor.cast %x : {type} to {type}")
    inputs = materialize(two, as_inputs((100,), (100,)))
    assert len({cell for tensor in inputs for cell in tensor.elements.values()}) == 200


def test_undefined_behavior_names_the_op():
    found = replay(sliced(0), sliced(1), as_inputs((2,), 2))
    assert found.kind == "undefined-behavior"
    assert found.summary.startswith("tensor.extract_slice in after is undefined: ")
    assert (len(found.before_values), len(found.after_values)) == (1, 0)


def test_a_wrong_shape():
    whole = function(f"%x: {V}, %n: index", f"%r = tensor.cast %x : {V} to {V}")
    found = replay(sliced(0), whole, as_inputs((3,), 2))
    assert found.kind == "shape"
    assert found.summary == "the result of after, from tensor.cast, has the shape 3, but in before it is 2"


@pytest.mark.parametrize(
    ("after", "words"),
    [
        (sliced(-1), "tensor.extract_slice in after is invalid"),
        (sliced(0, size=2), "has the type tensor<2xf32>"),
    ],
)
def test_invalid_ir_needs_no_input(after, words):
    found = replay(sliced(0), after, None)
    assert found.kind == "invalid-ir"
    assert words in found.summary


def test_an_input_on_which_before_is_undefined_shows_nothing():
    inputs = as_inputs((2,), 2)
    assert is_defined(sliced(0), inputs)
    assert not is_defined(sliced(1), inputs)
    assert replay(sliced(1), sliced(0), inputs) is None
    assert replay(sliced(1), sliced(-1), inputs) is None


def test_after_may_refine_what_is_unspecified_but_not_the_reverse():
    empty = function(f"%x: {V}, %n: index", f"%r = tensor.empty(%n) : {V}")
    assert replay(empty, sliced(0), as_inputs((2,), 2)) is None
    found = replay(sliced(0), empty, as_inputs((2,), 2))
    assert "is unspecified at [0]" in found.summary
    assert found.grids.after == (None, None)


def test_a_large_result_is_shown_around_the_difference():
    arguments = f"%x: {M}, %v: f32, %i: index"
    before = function(arguments, f"%r = tensor.cast %x : {M} to {M}")
    after = function(arguments, f"%r = tensor.insert %v into %x[%i, %i] : {M}")
    grids = replay(before, after, as_inputs((40, 50), None, 30)).grids
    marked = np.argwhere(np.reshape(grids.differs, grids.window)) + grids.origin
    assert (grids.shape, marked.tolist()) == ((40, 50), [[30, 30]])
    assert len(grids.before) < 100


def test_a_witness_too_large_to_allocate_is_replayed_on_one_element():
    inputs = as_inputs((10**12,), 10**11)
    found = replay(sliced(0), sliced(0, stride=2), inputs, position=(0, (777,)))
    assert found.shapes_only
    assert found.summary.endswith("is 1555 at [777], but in before it is 778")
    assert replay(sliced(0), sliced(0, stride=2), inputs, position=(0, (0,))).grids.origin != (0,)
    assert replay(sliced(0), sliced(0), inputs, position=(0, (777,))) is None


def test_a_fault_that_needs_the_given_integer_keeps_it():
    ops = "%k = arith.constant {} : i32\n%r = arith.cmpi eq, %a, %k : i32"
    found = replay(*(function("%a: i32", ops.format(k)) for k in (123456, 123457)), (123456,))
    assert found.inputs == (123456,)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("%s = arith.addf %a, %b; %r = arith.addf %s, %c", "%s = arith.addf %b, %c; %r = arith.addf %a, %s"),
        ("%r = arith.addf %a, %zero", "%r = arith.mulf %a, %one"),
        ("%r = arith.subf %a, %a", "%r = arith.mulf %zero, %one"),
        ("%r = math.exp %a", "%r = math.exp2 %a"),
        ("%r = arith.addf %a, %b fastmath<fast>", "%r = arith.subf %a, %b fastmath<fast>"),
        ("%r = arith.addf %a, %b", "%r = arith.addf %a, %b fastmath<nnan>"),
        ("%r = arith.maxnumf %a, %zero", "%r = arith.mulf %a, %one"),
    ],
)
def test_floats_that_show_a_fault_are_found(before, after):
    assert replay(*scalar_pair(before, after), (0, 0, 0)).kind == "value"


TO_BITS = "; %bits = arith.bitcast %r : f32 to i32"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("%r = arith.addf %a, %b", "%r = arith.addf %b, %a"),
        (
            "%s = arith.addf %a, %b fastmath<reassoc>; %r = arith.addf %s, %c fastmath<reassoc>",
            "%s = arith.addf %b, %c fastmath<reassoc>; %r = arith.addf %a, %s fastmath<reassoc>",
        ),
        (
            "%p = arith.mulf %a, %b fastmath<contract>; %r = arith.addf %p, %c fastmath<contract>",
            "%r = math.fma %a, %b, %c",
        ),
        ("%r = arith.addf %a, %zero fastmath<nsz>", "%r = arith.mulf %a, %one"),
        ("%r = math.rsqrt %a", "%s = math.sqrt %a; %r = arith.divf %one, %s"),
        ("%r = arith.maxnumf %a, %zero", "%p = arith.cmpf oge, %a, %zero; %r = arith.select %p, %a, %zero"),
        (
            "%z = arith.negf %zero; %r = arith.subf %z, %a" + TO_BITS,
            "%r = arith.negf %a" + TO_BITS,
        ),
    ],
    ids=["commuted", "reassoc", "contract", "nsz", "library", "either-zero", "bits-of-a-nan"],
)
def test_outcomes_that_mlir_allows_are_no_difference(before, after):
    assert replay(*scalar_pair(before, after), (0x7FC00001, 0x80000000, 0)) is None


def test_the_order_of_a_float_reduction_is_free():
    def total(subscripts, combine="addf"):
        return function(
            f"%x: {M}, %init: tensor<f32>",
            f"""%r = linalg.generic {{
                indexing_maps = [affine_map<(i, j) -> ({subscripts})>, affine_map<(i, j) -> ()>],
                iterator_types = ["reduction", "reduction"]}} ins(%x : {M}) outs(%init : tensor<f32>) {{
            ^bb0(%a: f32, %sum: f32):
              %v = arith.{combine} %sum, %a : f32
              linalg.yield %v : f32
            }} -> tensor<f32>""",
        )

    assert replay(total("i, j"), total("j, i"), as_inputs((3, 3), ())) is None
    assert replay(total("i, j"), total("j, i", "subf"), as_inputs((3, 3), ())).kind == "value"


def witness_inputs(before, witness):
    given = dict(re.findall(r"%(\w+)(?::| =) ([^,]+)", witness))

    def parsed(argument):
        text = given.get(argument.name)
        if text is None:
            return None
        if isinstance(argument.type, TensorType):
            return TensorInput(() if text == "rank 0" else tuple(map(int, text.split("x"))))
        return encode_float(float(text), F32) if argument.type == F32 else int(text)

    return tuple(map(parsed, before.arguments))


@pytest.mark.parametrize("case", corpus_cases("starting", "bugs"))
def test_corpus_witness_replays(case):
    label = tomllib.loads((case / "case.toml").read_text())
    (before,), (after,) = (read_file(case / f"{side}.mlir") for side in ("before", "after"))
    inputs = witness_inputs(before, label["witness"]) if "witness" in label else None
    assert replay(before, after, inputs).kind == label["kind"]
