"""Generics, matmuls, branches and parallel inserts in rules."""

import subprocess

import pytest

import shapecheck
from shapecheck import InputError, build, rule
from shapecheck.mlir.printer import print_function
from shapecheck.rules.instances import instances
from tests.pages import code_blocks
from tests.rules.support import decided, table
from tests.support import require


def outcome(function, **options):
    result = decided(rule("r")(function), **options)
    return result.kind or result.verdict


def test_the_example_on_the_page_is_proved_for_any_rank(tmp_path):
    (text,) = [text for _, text in code_blocks("docs/rule-api.md") if "generic-of-transpose" in text]
    (tmp_path / "rule.py").write_text(f"from shapecheck import *\n{text}")
    assert [each.ranks for each in shapecheck.prove(tmp_path, jobs=1)] == ["any"]


def total(m, *inputs, **options):
    generic = m.generic(*inputs, **options)
    m.require("it cannot trap", not generic.payload.may_trap)
    return generic


def ignores_the_maps(m):
    generic = total(m, m.tensor("x"))
    m.require("it is a permutation", generic.maps[0].length == generic.loops)
    m.require("it has several loops", generic.loops > 1)
    m.assume("it is square", (generic.inputs[0].sizes == generic.init.sizes).all())
    m.replace(generic, build.generic(generic.inputs, generic.init, [generic.maps[1]] * 2, generic.payload))


def reads_a_tensor_of_other_sizes(m):
    generic = total(m, m.tensor("x"))
    other = m.tensor("other", rank=generic.loops)
    m.require("it has several loops", generic.loops > 1)
    maps = [generic.maps[1], *generic.maps]
    body = lambda _, x, out: generic.payload(x, out)  # noqa: E731
    m.replace(generic, build.generic([other, *generic.inputs], generic.init, maps, body))


def swaps_its_inputs(m):
    generic = total(m, m.tensor("x"), m.tensor("y"))
    swapped = lambda x, y, out: generic.payload(y, x, out)  # noqa: E731
    m.replace(generic, build.generic(generic.inputs, generic.init, generic.maps, swapped))


def swaps_two_payloads(m):
    first = total(m, m.tensor("x", rank=0), loops=0)
    second = total(m, first, loops=0)
    m.require("neither reads its init", not (first.payload.reads_init or second.payload.reads_init))
    body = lambda x, _: first.payload(second.payload(x))  # noqa: E731
    m.replace(second, build.generic(first.inputs, second.init, first.maps, body))


def drops_the_init(m):
    generic = total(m, m.tensor("x"))
    m.replace(
        generic, build.generic(generic.inputs, build.empty(generic.init.sizes), generic.maps, generic.payload)
    )


def adds_a_trap(m):
    x = m.tensor("x")
    generic = m.generic(x, loops=x.rank)
    m.require("it has several loops, and may trap", (generic.loops > 1) & generic.payload.may_trap)
    parts = generic.init, generic.maps, generic.payload
    build.generic([build.fill(build.zero(), x)], *parts)
    m.replace(generic, build.generic([x], *parts))


def reorders_a_reduction(m):
    generic = total(m, m.tensor("x", rank=2), init=m.tensor("init", rank=0), loops=2, reduces=True)
    m.require("it reads its init", generic.payload.reads_init)
    maps = [generic.maps[0][[1, 0]], []]
    m.replace(generic, build.generic(generic.inputs, generic.init, maps, generic.payload, [True, True]))


@pytest.mark.parametrize(
    ("function", "kinds"),
    [
        (ignores_the_maps, ["value"]),
        (reads_a_tensor_of_other_sizes, ["invalid-ir", "undefined-behavior"]),
        (swaps_its_inputs, ["value"]),
        (swaps_two_payloads, ["value"]),
        (drops_the_init, ["value"]),
        (adds_a_trap, ["undefined-behavior"]),
        (reorders_a_reduction, ["value"]),
    ],
)
def test_a_wrong_rule_is_refuted_by_real_arithmetic(function, kinds):
    assert outcome(function, max_rank=2) in kinds


def test_a_trap_on_an_element_that_was_not_read_before_is_found():
    found = decided("push-unpack-through-generic/llvm-22").counterexample
    assert "the divisor is 0" in found.summary


def test_a_payload_may_give_poison():
    def adds_a_multiple_of_zero(m):
        generic = total(m, m.tensor("x", rank=1, element="i32"), loops=1)
        m.require("it ignores its init", not generic.payload.reads_init)
        dot = m.matmul(generic, m.tensor("y", element="i32"), m.tensor("z", element="i32"), kind="dot")
        zero, again = build.zero("i32"), build.matmul(*dot.inputs, dot.init, kind="dot")
        body = lambda total, _: dot.payload(generic.payload(zero), zero, total)  # noqa: E731
        m.replace(dot, build.generic([again], again, [[], []], body))

    assert outcome(adds_a_multiple_of_zero) == "unknown"


def test_a_payload_need_not_depend_on_an_unspecified_input():
    def to_empty(m):
        generic = total(m, m.empty(rank=1), loops=1)
        m.replace(generic, build.empty(generic.init.sizes))

    assert outcome(to_empty, max_rank=1) != "proved"


@pytest.mark.parametrize(
    ("element", "padding", "exact_floats", "expected"),
    [
        ("i32", build.zero, True, "proved"),
        ("f32", build.zero, False, "proved"),
        ("f32", build.zero, True, "value"),
        ("i32", build.poison, False, "value"),
    ],
)
def test_a_sum_may_be_padded_only_with_zeros(element, padding, exact_floats, expected):
    def padded_dot(m):
        dot = m.matmul(m.tensor("x", element=element), kind="dot")
        lhs, rhs = (build.pad(each, 0, 2, padding(element)) for each in dot.inputs)
        m.replace(dot, build.matmul(lhs, rhs, dot.init, "dot"))

    result = decided(rule("r")(padded_dot), exact_floats=exact_floats)
    assert (result.kind or result.verdict) == expected
    assert bool(result.assumptions) == (element == "f32" and not exact_floats)


def test_a_fault_past_the_first_tile_of_a_sum_is_found():
    def first_tile(m):
        dot = m.matmul(m.tensor("x", element="i32"), kind="dot")
        size = shapecheck.minimum(dot.inputs[0].sizes, 5)
        m.require("it is dynamic", shapecheck.all_of(each.shape.is_static.none() for each in dot.inputs))
        m.replace(dot, build.matmul(*(build.extract_slice(x, 0, size) for x in dot.inputs), dot.init, "dot"))

    assert outcome(first_tile) == "value"


@pytest.mark.parametrize(
    ("order", "is_static", "expected"),
    [(1, False, "proved"), (-1, False, "undefined-behavior"), (1, True, "invalid-ir")],
)
def test_an_op_in_a_branch_need_only_be_defined_there(order, is_static, expected):
    def guarded(m):
        cast = m.cast(m.tensor(rank=1))
        x = cast.source
        m.require("it is dynamic", x.shape.is_static.none() & cast.shape.is_static.none())

        def divides():
            return build.extract_slice(x, 0, x.sizes + x.sizes // x.sizes - x.sizes // x.sizes)

        branches = [lambda: build.cast(x, [0]) if is_static else x, divides][::order]
        m.replace(cast, build.cast(build.if_any_zero(x.sizes, *branches), cast.shape))

    assert outcome(guarded, max_rank=1) == expected


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda g: build.generic(g.inputs, g.init, [g.maps[0]], g.payload), "a map for each"),
        (lambda g: build.generic(g.inputs, g.init, [[3], [0]], g.payload), "name a loop"),
        (lambda g: build.generic(g.inputs, g.init, g.maps, "addf"), "a payload is"),
        (lambda g: build.generic(g.inputs, g.init, g.maps, lambda x, out: 1), "a body works on"),
        (
            lambda g: build.generic(g.inputs, g.init, g.maps, lambda x, y: g.payload(x, x, y)),
            "this payload takes",
        ),
        (lambda g: build.matmul(g.init, g.init, g.init, "gemm"), "kind is one of"),
    ],
)
def test_misuse_gets_a_message(function, message):
    with pytest.raises(InputError, match=message):
        outcome(lambda m: function(m.generic(m.tensor(rank=1), loops=1)))


@pytest.mark.parametrize(
    ("name", "element", "op"),
    [
        ("fuse-elementwise/llvm-22", "bf16", "linalg.generic"),
        ("push-unpack-through-generic/llvm-22", "i8", "arith.divui"),
        ("matmul-to-mmt4d", "f32", "mmt4d"),
        ("slice-of-pad", "f32", "scf.if"),
    ],
)
def test_instances_are_real_mlir(name, element, op):
    found = list(instances(table()[name], count=8, seed=0, element=element))
    text = "\n// -----\n".join(print_function(side) for each in found for side in (each.before, each.after))
    assert op in text
    subprocess.run([require("mlir-opt-22"), "--split-input-file"], input=text, text=True, check=True)


def test_a_parallel_insert_is_shown_in_its_loop():
    def forgets_the_offsets(m):
        insert = m.insert_slice(or_parallel=True)
        m.require("it is parallel", insert.parallel & (insert.rank > 0))
        m.replace(
            insert, build.insert_slice(insert.source, insert.dest, 0, insert.slice_sizes, parallel=True)
        )

    found = decided(rule("r")(forgets_the_offsets)).counterexample
    texts = [print_function(side) for side in (found.before, found.after)]
    assert found.kind == "value" and all("tensor.parallel_insert_slice" in text for text in texts)
    subprocess.run([require("mlir-opt-22")], input=texts[0], text=True, check=True)
