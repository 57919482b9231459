"""Running a generic in lanes gives the bits that a visit to every point gives."""

from unittest import mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from shapecheck.concrete.interpreter import Undefined, run
from shapecheck.concrete.leeway import Leeway
from shapecheck.concrete.noise import Noise
from shapecheck.concrete.tensors import points
from shapecheck.concrete.trials import random_number
from shapecheck.dialects.arith import reference as arith
from shapecheck.dialects.arith.reference import lanes
from shapecheck.dialects.generic import reference
from shapecheck.ir import F32, TensorInput
from shapecheck.mlir.reader import read_text
from tests.strategies import RANDOMS, float_bits

WIDENED = {"i8": "i32", "i16": "i64", "i64": "i64", "f16": "f32", "f32": "f32", "f64": "f64"}


def window(source, target, body, place="i * 2 + k, j", prelude=""):
    (function,) = read_text(f"""
      func.func @f(%a: tensor<?x?x{source}>, %b: tensor<?x{target}>, %c: tensor<?x?x{target}>)
          -> tensor<?x?x{target}> {{
        {prelude}
        %r = linalg.generic {{iterator_types = ["parallel", "reduction", "parallel"], indexing_maps = [
            affine_map<(i, k, j) -> ({place})>, affine_map<(i, k, j) -> (k)>,
            affine_map<(i, k, j) -> (j, i)>]}}
            ins({"%p" if prelude else "%a"}, %b : tensor<?x?x{source}>, tensor<?x{target}>)
            outs(%c : tensor<?x?x{target}>) {{
        ^bb0(%x: {source}, %y: {target}, %out: {target}):
          {body}
          linalg.yield %sum : {target}
        }} -> tensor<?x?x{target}>
        return %r : tensor<?x?x{target}>
      }}""")
    return function


def inputs(function, random, rows=7):
    return tuple(
        TensorInput(shape, {at: random_number(random, each.element_type) for at in points(shape)})
        for each, shape in zip(function.arguments, [(rows, 2), (3,), (2, 3)])
    )


def without(name):
    return mock.patch.object(reference, name, return_value=None)


@pytest.mark.parametrize("name", lanes._FUNCTIONS)
@settings(max_examples=8)
@given(random=RANDOMS, data=st.data())
def test_each_op_agrees_with_the_scalar_arithmetic(name, random, data):
    kind = "f" if name.endswith("f") else "i"
    narrow, wide = data.draw(st.sampled_from([pair for pair in WIDENED.items() if pair[0][0] == kind]))
    if "ext" in name or "trunc" in name:
        narrow, wide = (narrow, wide) if narrow != wide else (f"{kind}32", f"{kind}64")
        source, target = (wide, narrow) if "trunc" in name else (narrow, wide)
        body = f"%z = {name} %x : {source} to {target}\n %sum = arith.sub{kind} %z, %out : {target}"
    else:
        source = target = narrow
        body = f"%z = {name} %x, %y : {target}\n %sum = {name} %z, %out : {target}"
    function = window(source, target, body)
    given = inputs(function, random)
    with without("run_in_lanes"):
        expected = run(function, given).encoded
    with without("_visit_every_point"):
        assert run(function, given).encoded == expected


@pytest.mark.parametrize(
    "name", [name for name in lanes._FUNCTIONS if "ext" not in name and "trunc" not in name]
)
@settings(max_examples=3)
@given(random=RANDOMS)
def test_an_op_on_whole_tensors_agrees_with_the_scalar_arithmetic(name, random):
    type = f"tensor<4x8x{'f32' if name.endswith('f') else 'i8'}>"
    (function,) = read_text(f"""
      func.func @f(%a: {type}, %b: {type}) -> {type} {{
        %r = {name} %a, %b : {type}
        return %r : {type}
      }}""")
    given = tuple(
        TensorInput((4, 8), {at: random_number(random, each.element_type) for at in points((4, 8))})
        for each in function.arguments
    )
    with mock.patch.object(arith, "_in_lanes", return_value=None):
        expected = run(function, given).encoded
    with mock.patch.object(arith, "map_elements", return_value=None):
        assert run(function, given).encoded == expected


@given(RANDOMS)
@settings(max_examples=1)
def test_what_is_out_of_bounds_or_unspecified_is_left_to_the_visit(random):
    body = "%sum = arith.addi %x, %out : i32"
    function = window("i32", "i32", body, place="i * 2 - k + 1, j")
    with pytest.raises(Undefined, match="outside operand 0"):
        run(function, inputs(function, random))
    prelude = """%u = ub.poison : i32
      %zero = arith.constant 0 : index
      %p = tensor.insert %u into %a[%zero, %zero] : tensor<?x?xi32>"""
    function = window("i32", "i32", body, prelude=prelude)
    (result,) = run(function, inputs(function, random)).encoded
    assert [cell is None for cell in result.elements] == [True, *[False] * 5]


@given(float_bits(F32), st.integers(0, 1))
def test_noise_moves_a_lane_as_it_moves_a_scalar(bits, seed):
    noise = Noise(seed, Leeway.ROUNDS, shows_nan=False)
    expected = np.array([noise(Leeway.ROUNDS, bits, F32)], np.uint32).view(np.float32)
    moved = noise.on_lanes(Leeway.ROUNDS, np.array([bits], np.uint32).view(np.float32))
    assert np.array_equal(moved, expected, equal_nan=True)


def test_a_product_past_several_tiles_stays_within_the_steps_of_a_run():
    (function,) = read_text("""
      func.func @f(%a: tensor<?x?xi32>) -> tensor<?x?xi32> {
        %r = linalg.matmul ins(%a, %a : tensor<?x?xi32>, tensor<?x?xi32>) outs(%a : tensor<?x?xi32>)
          -> tensor<?x?xi32>
        return %r : tensor<?x?xi32>
      }""")
    a = np.arange(1, 100 * 100 + 1, dtype=np.int32).reshape(100, 100)
    (result,) = run(function, (TensorInput((100, 100)),)).results
    assert result.data.tolist() == (a @ a + a).tolist()
