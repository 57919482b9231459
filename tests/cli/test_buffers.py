"""Buffers and calls, as the commands report them."""

from pathlib import Path

import pytest

from shapecheck.mlir.reader import read_text
from shapecheck.mlir.reading.limits import MAX_CALL_DEPTH
from tests.check.pairs import check
from tests.support import require

CALLER = """func.func private @g(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r = arith.addi %x, %zero : i32
  return %r : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @g(%x) : (i32) -> i32
  return %r : i32
}
"""
STORE = """func.func @f(%m: memref<?xi32, strided<[?]>>, %x: i32, %i: index) {
  memref.store %x, %m[%i] : memref<?xi32, strided<[?]>>
  return
}
"""
NO_STORE = "\n".join(line for line in STORE.split("\n") if "store" not in line)


@pytest.mark.parametrize(
    ("flag", "verdicts"),
    [("--canonicalize", {"g": "proved", "f": "proved"}), ("--inline", {"g": "unchanged", "f": "proved"})],
)
def test_a_caller_is_checked_when_its_callee_changes_or_goes(shapecheck, flag, verdicts):
    Path("a.mlir").write_text(CALLER)
    run = shapecheck("opt", "a.mlir", "--tool", require("mlir-opt-22"), "--format", "json", "--", flag)
    assert (run.status, run.verdicts) == (0, verdicts)


def test_opt_follows_bufferization(shapecheck):
    Path("a.mlir").write_text(
        """func.func @f(%t: tensor<?xi32>, %x: i32, %i: index) -> tensor<?xi32> {
          %r = tensor.insert %x into %t[%i] : tensor<?xi32>
          return %r : tensor<?xi32>
        }"""
    )
    flag = "--one-shot-bufferize=bufferize-function-boundaries"
    run = shapecheck("opt", "a.mlir", "--tool", require("mlir-opt-22"), "--format", "json", "--", flag)
    assert run.verdicts == {"f": "proved"}


def test_a_counterexample_shows_the_functions_as_they_were_written(shapecheck):
    Path("before.mlir").write_text(STORE)
    Path("after.mlir").write_text(NO_STORE)
    run = shapecheck("validate", "before.mlir", "after.mlir", "--emit", "out")
    assert run.status == 1
    assert "the argument %m, of shape 1" in run.output and "tensor" not in run.output
    (emitted,) = Path("out").glob("*/before.mlir")
    assert check(emitted.read_text(), NO_STORE).verdict == "refuted"


def chain(length, calls=1):
    def function(number):
        lines = [f"call @g{number + 1}() : () -> ()"] * (calls if number < length else 0)
        return "\n".join([f"func.func @g{number}() {{", *lines, "return", "}"])

    return "\n".join(map(function, range(length + 1)))


def reasons(function):
    return {op.reason for op in function.body.walk_expanded() if hasattr(op, "reason")}


def test_calls_may_nest_only_so_deep():
    assert not reasons(read_text(chain(MAX_CALL_DEPTH))[0])
    assert "deep" in reasons(read_text(chain(2000))[0]).pop()


def test_a_tree_of_calls_is_not_inlined_without_end():
    calls = [op for function in read_text(chain(20, calls=4)) for op in function.body.ops]
    assert any("inlining it" in op.why_unlinked for op in calls if op.target is None)


def test_a_callee_is_the_one_of_the_same_module():
    text = f"module @a {{ {CALLER} }}\nmodule @b {{ {CALLER.replace('addi', 'muli')} }}"
    callers = [each for each in read_text(text) if each.name.endswith("f")]
    assert [each.body.ops[0].target.body.ops[1].name for each in callers] == ["arith.addi", "arith.muli"]
