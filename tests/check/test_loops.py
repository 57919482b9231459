"""Right and wrong ways to compute `d + x` tile by tile."""

import pytest

from tests.check.pairs import check, outcome

T = "tensor<?xf32>"


def function(ops):
    constants = "\n".join(f"%c{n} = arith.constant {n} : index" for n in (0, 1, 2, 3, 4, 5, 100))
    return f"""func.func @f(%x: {T}, %d: {T}, %t: index) -> {T} {{
    {constants}
    %n = tensor.dim %x, %c0 : {T}
    %tile = arith.maxsi %t, %c1 : index
    {ops}
    return %r : {T}
    }}"""


def applied(name, op, expressions):
    """In the expressions, `i` is the induction variable, `n` the size and `t` the run-time tile."""
    return f"%{name} = affine.{op} affine_map<(i)[n, t] -> ({expressions})>(%i)[%n, %tile]"


def tile(offset="i", size="4, n - i", stride=1, read="%carried", read_at="%o"):
    return f"""{applied("o", "apply", offset)}
    {applied("z", "min", size)}
    %new = tensor.extract_slice %x[%o] [%z] [{stride}] : {T} to {T}
    %old = tensor.extract_slice {read}[{read_at}] [%z] [{stride}] : {T} to {T}
    %sum = arith.addf %old, %new : {T}"""


def for_(lower="%c0", upper="n", step="%c4", into="%carried", init="%d", name="%r", **how):
    return f"""{name}_end = affine.apply affine_map<()[n, t] -> ({upper})>()[%n, %tile]
    {name} = scf.for %i = {lower} to {name}_end step {step} iter_args(%carried = {init}) -> ({T}) {{
      {tile(**how)}
      %next = tensor.insert_slice %sum into {into}[%o] [%z] [{how.get("stride", 1)}] : {T} into {T}
      scf.yield %next : {T}
    }}"""


def forall(lower="%c0", upper="n", step="%c4", **how):
    return f"""%end = affine.apply affine_map<()[n, t] -> ({upper})>()[%n, %tile]
    %r = scf.forall (%i) = ({lower}) to (%end) step ({step}) shared_outs(%carried = %d) -> ({T}) {{
      {tile(**how)}
      scf.forall.in_parallel {{
        tensor.parallel_insert_slice %sum into %carried[%o] [%z] [{how.get("stride", 1)}] : {T} into {T}
      }}
    }}"""


WHOLE = function(f"%r = arith.addf %d, %x : {T}")
COUNTED = {"step": "%c1", "upper": "n ceildiv 4"}
TILINGS = {
    "plain": ({}, "proved"),
    "reads-the-init": ({"read": "%d"}, "proved"),
    "single-elements": ({"step": "%c1", "size": "1"}, "proved"),
    "counted": ({**COUNTED, "offset": "i * 4", "size": "4, n - i * 4"}, "proved"),
    "backwards": ({"step": "%c1", "size": "1", "offset": "n - 1 - i"}, "proved"),
    "shifted": ({"lower": "%c3", "upper": "n + 3", "offset": "i - 3", "size": "4, n - i + 3"}, "proved"),
    "run-time-tile": ({"step": "%tile", "size": "t, n - i"}, "proved"),
    "counted-run-time-tile": (
        {"step": "%c1", "upper": "n ceildiv t", "offset": "i * t", "size": "t, n - i * t"},
        "proved",
    ),
    "interleaved": ({"step": "%c1", "upper": "3", "stride": 3, "size": "(n - i) ceildiv 3"}, "proved"),
    "gaps": ({"step": "%c5"}, "value"),
    "overlaps": ({"step": "%c3"}, "value"),
    "overlaps-by-a-run-time-tile": ({"step": "%tile", "size": "t + 1, n - i"}, "value"),
    "skips-the-first": ({"lower": "%c4"}, "value"),
    "skips-a-partial-tile": ({"upper": "n floordiv 4 * 4"}, "value"),
    "skips-a-last-tile-of-1": ({"upper": "n - 1"}, "value"),
    "wrong-only-far-along": ({"size": "n - i, 4 - (i floordiv 4000) mod 2"}, "value"),
    "overhangs": ({"size": "4"}, "undefined-behavior"),
    "one-tile-too-many": ({"upper": "n + 4"}, "undefined-behavior"),
    "step-may-be-0": ({"step": "%t", "size": "t, n - i"}, "undefined-behavior"),
    "reads-the-first-tile": ({"read_at": "%c0"}, "value"),
}


@pytest.mark.parametrize("loop", [for_, forall])
@pytest.mark.parametrize("name", TILINGS)
def test_tilings(loop, name):
    how, expected = TILINGS[name]
    assert outcome(WHOLE, function(loop(**how))) == expected


def test_a_loop_that_forgets_its_earlier_tiles():
    assert outcome(WHOLE, function(for_(into="%d"))) == "value"


def test_a_peeled_loop():
    full = for_(upper="n floordiv 4 * 4", size="4", name="%full")
    assert outcome(WHOLE, function(full + for_(lower="%full_end", init="%full"))) == "proved"
    assert outcome(WHOLE, function(full + for_(lower="%full_end", init="%d"))) == "value"


def test_one_tiling_may_replace_another():
    assert outcome(function(for_()), function(forall(step="%c5", size="5, n - i"))) == "proved"


def test_a_stale_read_of_the_carried_tensor_is_not_a_read_of_the_init():
    assert outcome(function(for_(read_at="%c0", read="%d")), function(for_(read_at="%c0"))) == "value"
    assert outcome(function(for_(read_at="%c0")), function(for_(read_at="%c0", read="%d"))) == "value"


def test_a_fault_past_the_unrolled_iterations_is_never_proved():
    assert outcome(WHOLE, function(for_(size="4 + i floordiv 400, n - i"))) in ("value", "unknown")


def test_overlapping_tiles_may_write_equal_values():
    assert outcome(WHOLE, function(for_(step="%c3", read="%d"))) == "proved"
    assert outcome(WHOLE, function(forall(step="%c3", read="%d"))) == "value"


def test_loops_with_no_summary_are_equal_if_they_run_in_step():
    rounded = for_(read_at="%c0", upper="n ceildiv 4 * 4")
    assert outcome(function(for_(read_at="%c0")), function(rounded)) == "proved"


def test_a_loop_with_no_summary_ends_unknown():
    whole = for_(read_at="%c0", upper="n floordiv 4 * 4", name="%whole")
    peeled = whole + "\n" + for_(read_at="%c0", lower="%whole_end", init="%whole")
    result = check(function(for_(read_at="%c0")), function(peeled))
    assert result.verdict == "unknown"
    assert "were followed for 3 iterations" in result.detail


def test_a_loop_with_no_summary_is_a_function_of_its_inits():
    copied = f"%e = linalg.copy ins(%d : {T}) outs(%d : {T}) -> {T}\n"
    assert outcome(function(copied + for_(step="%c3", init="%e")), function(for_(step="%c3"))) == "proved"
    assert outcome(function(for_(step="%c3", init="%x")), function(for_(step="%c3"))) != "proved"
    assert outcome(function(for_(step="%c2")), function(for_(step="%c3"))) == "value"


def test_overlaps_in_a_long_static_tensor():
    static = "%s = tensor.cast %x : tensor<?xf32> to tensor<400xf32>\n"
    assert outcome(function(static + for_()), function(static + for_(step="%c3"))) == "value"


def test_a_wrong_tile_in_a_tensor_too_large_to_store():
    static = "%s = tensor.cast %x : tensor<?xf32> to tensor<2000000xf32>\n"
    ops = static + "%step = arith.constant 1000 : index\n"
    before, after = (function(ops + for_(step="%step", size=size)) for size in ("1000", "999"))
    counterexample = check(before, after).counterexample
    assert (counterexample.kind, counterexample.shapes_only) == ("value", True)
