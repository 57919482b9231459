"""The language of `--assume`. Its verdicts are in cases/assumptions.mlir."""

import json

import pytest

from shapecheck import api
from shapecheck.check.assuming import assuming
from shapecheck.concrete.replay import is_defined
from shapecheck.core.arguments import Arguments
from shapecheck.ir import TensorInput
from shapecheck.mlir.reader import read_text
from shapecheck.options import Options
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.rewriting import substitute

SIZE = """func.func @f(%x: tensor<?x5xf32>, %in: index, %a.b: i8) -> index {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x5xf32>
  return %n : index
}"""
SCALAR = "func.func @f(%x: tensor<?x5xf32>, %in: index, %a.b: i8) -> index { return %in : index }"


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("x_0 == 7 and x_1 == 5", True),
        ("0 <= in < x_0", False),
        ("in < 0 <= x_0", True),
        ("in // 2 == -2 && in mod 2 == 1", True),
        ("in floordiv 2 == -1 || in % 2 == -1", False),
        ("not (x_0 > 7 or x_0 != 7)", True),
        ("min(x_0, x_1, 6) * -1 + Max(in, 0) - 1 == -6", True),
        ("x_0 // 0 == 0 and x_0 % 0 == x_0", True),
        ("a.b >= 3", False),
        ("arg0_0 >= arg2 + vscale * 2 + 1", True),
    ],
)
def test_both_accounts_read_a_condition_alike(condition, holds):
    function = assuming(read_text(SIZE)[0], Options(assume=(condition,)))
    assert is_defined(function, (TensorInput((7, 5)), -3, 2, 2)) == holds
    arguments = Arguments(function)
    unknowns = [*arguments.sizes, *(scalar.value for scalar in arguments.scalars), *arguments.hidden]
    (assumed,) = arguments.assumed
    assert substitute(assumed.holds, dict(zip(unknowns, map(t.integer, (7, -3, 2, 2))))) is t.truth(holds)


@pytest.mark.parametrize(
    "condition",
    [
        "",
        "x_0",
        "x_0 = 4",
        "%x_0 < 4",
        "x_0 < 4.5",
        "x_0 < (1 < 2)",
        "x_0 ** 2 < 4",
        "x_0 < 4 # or",
        "len(x) < 4",
        "x_0 < 'a'",
        "(" * 400,
    ],
)
def test_what_is_no_condition_is_refused(validate, condition):
    run = validate(SIZE, SIZE, "--assume", condition)
    assert run.status == 2 and run.output == ""


def test_a_condition_is_never_run(validate, tmp_path):
    run = validate(SIZE, SIZE, "--assume", f"open({str(tmp_path / 'ran')!r}, 'w') == 1")
    assert run.status == 2 and not (tmp_path / "ran").exists()


def test_a_name_that_no_function_has_is_refused(validate):
    run = validate(SIZE, SIZE, "--assume", "x_2 < 4")
    assert run.status == 2 and "@f has no x_2" in run.errors and "x_0, x_1, in, a.b, vscale" in run.errors


def test_a_condition_holds_only_for_the_functions_that_have_its_names(validate):
    def with_g(text):
        return text + text.replace("@f", "@g").replace("%in", "%other")

    run = validate(with_g(SIZE), with_g(SCALAR), "--assume", "in == x_0", "--format=json")
    found = [(each["verdict"], each["assumptions"]) for each in json.loads(run.output)["results"]]
    assert found == [("proved", ["in == x_0"]), ("refuted", [])]


def test_a_counterexample_meets_the_assumptions(tmp_path):
    (tmp_path / "before.mlir").write_text(SIZE)
    (tmp_path / "after.mlir").write_text(SCALAR)
    conditions = ["x_0 == 19", "in > 100 and a.b == -7"]
    (result,) = api.validate(tmp_path / "before.mlir", tmp_path / "after.mlir", assume=conditions, jobs=1)
    tensor, index, byte = result.counterexample.inputs
    assert (tensor.shape, index, byte) == ((19, 5), 101, -7)
    assert result.assumptions == tuple(conditions)


def test_dump_warns_of_a_condition_that_no_checked_function_can_use(shapecheck, tmp_path):
    after = SCALAR.replace("{ ", "{\n  ").replace(" }", "\n}")
    heading = "// -----// IR Dump After Pass ({}) //----- //\n{}\n\n"
    (tmp_path / "a.log").write_text(heading.format("first", SIZE) + heading.format("second", after))
    run = shapecheck("dump", "a.log", "--assume", "x_0  == in", "--assume", "y_0 < 4")
    assert run.status == 0
    assert run.errors == (
        "warning: the assumption 'y_0 < 4' was not used: no function that was checked has all its names\n"
    )
