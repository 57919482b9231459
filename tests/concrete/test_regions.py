"""Generics, branches and loops."""

import numpy as np
import pytest

from shapecheck.concrete.interpreter import CannotRun, Undefined
from tests.concrete.snippets import counting, outcome

V, M = "tensor<?xi32>", "tensor<?x?xi32>"


def generic(loops, inputs, output, body):
    """`loops` names each loop and has `r` for a reduction; operands are given by their subscripts."""
    names = [f"%x{number}" for number in range(len(inputs))]
    *types, init = (M if "," in subscripts else V for subscripts in (*inputs, output))
    maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({each})>" for each in (*inputs, output))
    kinds = ", ".join('"reduction"' if loop == "r" else '"parallel"' for loop in loops)
    cells = ", ".join(f"%{name}: i32" for name in (*"ab"[: len(inputs)], "out"))
    return (
        ", ".join(f"{name}: {type}" for name, type in zip((*names, "%init"), (*types, init))),
        f"""%result = linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}
            ins({", ".join(names)} : {", ".join(types)}) outs(%init : {init}) {{
        ^bb0({cells}):
          {body}
          linalg.yield %v : i32
        }} -> {init}""",
    )


MULTIPLY_ADD = "%p = arith.muli %a, %b : i32\n%v = arith.addi %out, %p : i32"
SQUARE = "%v = arith.muli %a, %a : i32"


def test_matmul():
    a, b, c = counting(2, 3), counting(3, 4, start=-5), counting(2, 4)
    op = generic("ijr", ["i, r", "r, j"], "i, j", MULTIPLY_ADD)
    assert outcome(*op, a, b, c) == (c + a @ b).tolist()
    assert outcome(*op, (2, 0), (0, 4), c) == c.tolist()
    with pytest.raises(Undefined, match="loop 2 has the extent 0"):
        outcome(*op, (2, 0), (3, 4), c)


def test_a_compound_subscript_only_has_to_stay_in_bounds():
    op = generic("ir", ["i + r", "r"], "i", MULTIPLY_ADD)
    x, weights = counting(6), np.array([2, -1])
    assert outcome(*op, x, weights, np.zeros(3)) == np.correlate(x, weights)[:3].tolist()
    with pytest.raises(Undefined, match="outside operand 0"):
        outcome(*op, (3,), weights, (3,))


def test_a_place_that_parallel_points_store_twice_is_unspecified():
    op = generic("i", ["i"], "i floordiv 2", SQUARE)

    assert outcome(*op, counting(3), counting(3, start=5)) == [None, 9, 7]


def test_linalg_index():
    op = generic("ij", ["i"], "j, i", "%j = linalg.index 1 : index\n%v = arith.index_cast %j : index to i32")
    assert outcome(*op, (2,), (3, 2)) == [[0, 0], [1, 1], [2, 2]]


def test_a_body_is_undefined_only_if_it_runs():
    op = generic("i", ["i"], "i", "%zero = arith.constant 0 : i32\n%v = arith.divsi %a, %zero : i32")
    assert outcome(*op, (0,), (0,)) == []
    with pytest.raises(Undefined, match="divisor is 0"):
        outcome(*op, (1,), (1,))


IF = """%r = scf.if %c -> i32 {
  %q = arith.divsi %a, %a : i32
  scf.yield %q : i32
} else {
  scf.yield %a : i32
}"""


def test_only_the_taken_branch_runs():
    assert outcome("%c: i1, %a: i32", IF, 1, 5) == 1
    assert outcome("%c: i1, %a: i32", IF, 0, 0) == 0
    with pytest.raises(Undefined, match="condition is unspecified"):
        outcome("%a: i32", f"%c = ub.poison : i1\n{IF}", 5)


SUM = (
    "%low: index, %high: index, %step: index",
    """%zero = arith.constant 0 : index
    %r = scf.for %i = %low to %high step %step iter_args(%sum = %zero) -> index {
      %next = arith.addi %sum, %i : index
      scf.yield %next : index
    }""",
)


@pytest.mark.parametrize("bounds", [(-3, 9, 4), (0, 8, 4), (5, 2, 1)])
def test_for(bounds):
    assert outcome(*SUM, *bounds) == sum(range(*bounds))


def test_a_step_must_be_positive_even_with_no_trips():
    with pytest.raises(Undefined, match="step is 0"):
        outcome(*SUM, 0, 0, 0)


def test_an_endless_loop_is_given_up():
    with pytest.raises(CannotRun, match="steps"):
        outcome(*SUM, 0, 10**18, 1)


def doubling_forall(read, write):
    """Iteration `i` reads one element of the shared output, and writes its double."""
    return (
        f"%x: {V}, %n: index",
        f"""%r = scf.forall (%i) in (%n) shared_outs(%shared = %x) -> ({V}) {{
          %from = affine.apply affine_map<(i) -> ({read})>(%i)
          %to = affine.apply affine_map<(i) -> ({write})>(%i)
          %old = tensor.extract_slice %shared[%from] [1] [1] : {V} to tensor<1xi32>
          %new = arith.addi %old, %old : tensor<1xi32>
          scf.forall.in_parallel {{
            tensor.parallel_insert_slice %new into %shared[%to] [1] [1] : tensor<1xi32> into {V}
          }}
        }}""",
    )


@pytest.mark.parametrize(
    ("read", "write", "expected"),
    [
        ("i", "i", [2, 4, 6, 4]),
        ("3", "i floordiv 2", [None, 8, 3, 4]),
        ("i + 1", "i", [None, None, 8, 4]),
    ],
)
def test_races_in_a_forall_are_unspecified(read, write, expected):
    assert outcome(*doubling_forall(read, write), counting(4), 3) == expected
