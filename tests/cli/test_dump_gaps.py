"""`dump` proves nothing about a change that it cannot see or does not check."""

import json
from pathlib import Path
from textwrap import indent

import pytest

from tests.cli.test_dump import written

DEAD = "  %dead = arith.constant 7 : i32\n"
LOAD = """func.func @f(%i: index) -> i32 {
  %a = memref.get_global @a : memref<4xi32>
  %v = memref.load %a[%i] : memref<4xi32>
  return %v : i32
}"""


def module(*ops, name=""):
    return f"module {name}{{\n" + "".join(indent(op, "  ") + "\n" for op in ops) + "}"


def function(name, value, extra=""):
    return f"func.func @{name}() -> i32 {{\n{extra}  %v = {value}\n  return %v : i32\n}}"


def constant(name, number, extra=""):
    return function(name, f"arith.constant {number} : i32", extra)


def caller(extra=""):
    return function("f", "call @g() : () -> i32", extra)


def with_global(value, marks='"private"'):
    return module(f"memref.global {marks} @a : memref<4xi32> = {value}", LOAD)


def with_initializer(number, extra=""):
    sets = (
        f"  %c = arith.constant {number} : i32\n  %i = arith.constant 0 : index\n"
        "  %a = memref.get_global @a : memref<4xi32>\n  memref.store %c, %a[%i] : memref<4xi32>\n"
    )
    initializer = f"util.initializer {{\n{sets}  util.return\n}}"
    load = LOAD.replace("  return", f"{extra}  return")
    return module('memref.global "private" @a : memref<4xi32> = uninitialized', initializer, load)


@pytest.fixture
def follow(shapecheck):
    """The verdicts of the steps of @f, and its timeline."""

    def run(*programs):
        Path("a.log").write_text(written(*zip("abcd", programs)))
        report = json.loads(shapecheck("dump", "a.log", "-j1", "--format=json").output)
        timeline = next(each for each in report["timelines"] if each["name"] == "f")
        return [report["results"][step]["verdict"] for step in timeline["steps"]], timeline

    return run


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (with_global("dense<1>"), with_global("dense<2>"), "unsupported"),
        (with_global("dense<1>"), with_global("uninitialized"), "unsupported"),
        (with_global("dense<1>"), with_global("dense<1> {alignment = 64 : i64}"), "proved"),
        (with_global("dense<1>", "constant"), with_global("dense<2>", "constant"), "refuted"),
        (with_initializer(1), with_initializer(2), "unknown"),
        (with_initializer(1, DEAD), with_initializer(1), "proved"),
    ],
    ids=["value", "no value", "alignment", "constant", "initializer", "the same initializer"],
)
def test_a_change_to_what_a_global_starts_with_is_not_proved(follow, before, after, verdict):
    assert follow(before, after)[0] == [verdict]


def test_a_module_that_loses_all_its_functions_is_not_taken_for_another_program(follow):
    programs = module(constant("f", 1, DEAD)), module(constant("f", 1)), module(constant("g", 2))
    assert follow(*programs)[0] == ["proved", "unknown"]
    assert follow(*programs, programs[1])[0] == ["proved"]


@pytest.mark.parametrize("lost", [constant("g", 2), constant("g", 2)[:-2]], ids=["namesake", "cut off"])
def test_a_caller_is_not_proved_past_a_lost_dump_of_its_callee(follow, lost):
    start = module(module(constant("g", 1), caller(DEAD), name="@m "), module(constant("g", 1), name="@n "))
    assert follow(start, lost, caller())[0] == ["unknown"]
    assert follow(start, lost, caller(DEAD))[1]["to"] == "the output of a"
    assert follow(start, lost, start, caller())[0] == ["proved"]


def test_a_timeline_says_that_a_global_is_elided(follow):
    program = with_global("dense_resource<__elided__>", "constant")
    assert "elided constants" in follow(program, program)[1]["conclusion"]
