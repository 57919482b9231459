"""Pairs at the edges of what the checker takes for granted."""

import pytest

from tests.check.pairs import outcome

X = "tensor<?xi32>"


def function(arguments, result, ops):
    constants = "\n".join(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 8))
    return f"func.func @f({arguments}) -> {result} {{\n{constants}\n{ops}\nreturn %r : {result}\n}}"


@pytest.mark.parametrize("place", ["i * 1", "i mod 8", "i + i floordiv 8"])
@pytest.mark.parametrize(("extent", "expected"), [(4, "value"), (8, "proved")])
def test_a_generic_writes_only_the_places_that_its_map_reaches(place, extent, expected):
    x, d = f"tensor<{extent}xf32>", "tensor<8xf32>"
    generic = f"""%r = linalg.generic {{iterator_types = ["parallel"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ({place})>]}} ins(%x : {x}) outs(%d : {d}) {{
    ^bb0(%a: f32, %b: f32):
      linalg.yield %v : f32
    }} -> {d}"""
    fill = f"%r = linalg.fill ins(%v : f32) outs(%d : {d}) -> {d}"
    pair = [function(f"%x: {x}, %d: {d}, %v: f32", d, ops) for ops in (generic, fill)]
    assert outcome(*pair) == outcome(*pair[::-1]) == expected


EMPTY, ZERO = "%init = tensor.empty() : tensor<i32>", "%init = arith.constant dense<0> : tensor<i32>"
PRODUCTS = {
    "generic": f"""%p = linalg.generic {{iterator_types = ["reduction"],
      indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>]}}
      ins(%x : {X}) outs(%init : tensor<i32>) {{
    ^bb0(%a: i32, %b: i32):
      %next = arith.muli %a, %b : i32
      linalg.yield %next : i32
    }} -> tensor<i32>
    %product = tensor.extract %p[] : tensor<i32>""",
    "loop": f"""%n = tensor.dim %x, %c0 : {X}
    %first = tensor.extract %init[] : tensor<i32>
    %product = scf.for %i = %c0 to %n step %c1 iter_args(%b = %first) -> i32 {{
      %a = tensor.extract %x[%i] : {X}
      %next = arith.muli %a, %b : i32
      scf.yield %next : i32
    }}""",
}


@pytest.mark.parametrize("product", PRODUCTS)
@pytest.mark.parametrize(("use", "expected"), [("arith.addi", "proved"), ("math.ipowi", "unknown")])
def test_an_opaque_result_of_refined_operands_is_refined_too(product, use, expected):
    ops = f"{PRODUCTS[product]}\n%r = {use} %v, %product : i32"
    before, after = (function(f"%x: {X}, %v: i32", "i32", f"{init}\n{ops}") for init in (EMPTY, ZERO))
    assert outcome(before, after) == expected


@pytest.mark.parametrize(("op", "expected"), [("add", "proved"), ("intdiv", "unknown")])
def test_an_opaque_op_that_divides_needs_equal_operands(op, expected):
    ops = f'%r = "tosa.{op}"(%x, %init) : (tensor<i32>, tensor<i32>) -> tensor<i32>'
    before, after = (function("%x: tensor<i32>", "tensor<i32>", f"{init}\n{ops}") for init in (EMPTY, ZERO))
    assert outcome(before, after) == expected


def running_sum(end):
    ops = f"""%n = tensor.dim %x, %c0 : {X}
    %end = {end} : index
    %r = scf.for %i = %c0 to %end step %c1 iter_args(%sum = %v) -> i32 {{
      %element = tensor.extract %x[%i] : {X}
      %next = arith.addi %sum, %element : i32
      scf.yield %next : i32
    }}"""
    return function(f"%x: {X}, %v: i32", "i32", ops)


def test_a_running_sum_that_is_wrong_only_past_the_unrolled_iterations():
    assert outcome(running_sum("arith.addi %n, %c0"), running_sum("arith.remui %n, %c8")) == "value"


def test_a_running_sum_that_always_reads_too_far_is_vacuous():
    assert outcome(*[running_sum("arith.addi %n, %c1")] * 2) == "vacuous"


def test_an_empty_loop_beside_a_huge_one():
    type = "tensor<?xindex>"
    loop = f"""%r = scf.forall (%i, %j) in (0, 3000000000000) shared_outs(%out = %x) -> {type} {{
      %k = tensor.extract %out[%j] : {type}
      %one = tensor.from_elements %k : tensor<1xindex>
      scf.forall.in_parallel {{
        tensor.parallel_insert_slice %one into %out[%k] [1] [1] : tensor<1xindex> into {type}
      }}
    }}"""
    pair = [function(f"%x: {type}", type, ops) for ops in (loop, f"%r = tensor.cast %x : {type} to {type}")]
    assert outcome(*pair) == "proved"


@pytest.mark.parametrize(("type", "expected"), [("i64", "proved"), ("i128", "value")])
def test_a_cast_to_index_keeps_64_bits(type, expected):
    casts = f"%i = arith.index_cast %a : {type} to index\n%r = arith.index_cast %i : index to {type}"
    pair = [function(f"%a: {type}", type, ops) for ops in (f"%r = arith.andi %a, %a : {type}", casts)]
    assert outcome(*pair) == expected


def test_an_unsigned_division_of_an_index_by_1():
    pair = [function("%a: index", "index", f"%r = arith.{op} %a, %c1 : index") for op in ("divui", "muli")]
    assert outcome(*pair) == "proved"
