"""What a result says of the op at fault, and of all that is in the way."""

from pathlib import Path

import pytest
import z3


@pytest.fixture
def validate(shapecheck):
    def run(before, after, *options):
        Path("before.mlir").write_text(before)
        Path("after.mlir").write_text(after)
        return shapecheck("validate", "before.mlir", "after.mlir", "--format=json", "-j1", *options).results[
            "f"
        ]

    return run


def mapped(body, element="f32", result="f32"):
    """Applies `body`, from %a to %b, to each element, and then transposes."""
    source, target = f"tensor<2x?x{element}>", f"tensor<2x?x{result}>"
    return f"""func.func @f(%x: {source}, %y: {target}, %z: tensor<?x2x{result}>) -> tensor<?x2x{result}> {{
      %m = linalg.map ins(%x : {source}) outs(%y : {target}) (%a: {element}, %o: {result}) {{
        {body}
        linalg.yield %b : {result}
      }}
      %t = linalg.transpose ins(%m : {target}) outs(%z : tensor<?x2x{result}>) permutation = [1, 0]
      return %t : tensor<?x2x{result}>
    }}"""


def test_the_op_where_the_difference_arises_is_blamed(validate):
    before = mapped("%s = arith.addf %a, %a : f32\n%b = arith.negf %s : f32")
    found = validate(before, before.replace("addf", "subf"))["counterexample"]
    assert (found["op"], found["location"]["line"]) == ("arith.subf", 3)
    assert found["summary"].endswith("the difference first arises in arith.subf")


def test_the_op_that_makes_the_poison_is_blamed_and_not_one_whose_poison_is_dropped(validate):
    before = mapped("%b = arith.constant 7 : i16", "i16", "i16")
    after = mapped(
        """%far = arith.constant 99 : i16
        %unused = arith.shli %a, %far : i16
        %scale = arith.constant 32767.0 : f16
        %whole = arith.fptosi %scale : f16 to i16
        %seven = arith.constant 7 : i16
        %b = arith.minsi %whole, %seven : i16""",
        "i16",
        "i16",
    )
    found = validate(before, after)["counterexample"]
    assert found["op"] == "arith.fptosi"
    assert "arith.fptosi gives poison for 327" in found["summary"]


def test_inputs_that_overflow_nothing_are_preferred(validate):
    before = mapped(
        "%k = arith.constant 20 : i8\n%s = arith.muli %a, %a : i8\n%t2 = arith.muli %s, %a : i8\n"
        "%u = arith.muli %t2, %k : i8\n%b = arith.addi %u, %a : i8",
        "i8",
        "i8",
    )
    found = validate(before, before.replace("addi", "subi"))["counterexample"]
    assert {abs(int(each)) for each in found["inputs"][0]["elements"]} <= {0, 1}


def test_every_unsupported_op_and_type_is_listed(validate):
    text = """func.func @f(%x: tensor<*xf32>, %c: i1, %n: i32) -> i32 {
      %picked = arith.select %c, %x, %x : tensor<*xf32>
      %token = my.first %n {note = "not.an_op", my.attribute = 1} : i32 to !my.token<tensor<*xi8>>
      "my.second"() ({ "my.inner"() : () -> () }) : () -> ()  // not.either
      %sum = arith.addi %n, %n : i32
      return %sum : i32
    }"""
    assert validate(text, text)["unsupported_ops"] == [
        "unranked tensor (type)",
        "my.first",
        "!my.token (type)",
        "my.second",
        "my.inner",
    ]


@pytest.mark.parametrize("start", ["arith.constant 3 : index", "arith.addi %x, %x : index"])
def test_numbers_that_grow_without_bound_are_a_reason_and_no_internal_error(validate, start):
    squares = "".join(f"%v{n + 1} = arith.muli %v{n}, %v{n} : index\n" for n in range(50))
    before = f"func.func @f(%x: index) -> index {{\n%v0 = {start}\n{squares}"
    before += "%r = arith.addi %v50, %x : index\nreturn %r : index }"
    result = validate(before, before.replace("addi %v50", "subi %v50"))
    assert (result["verdict"], result["detail"]) == (
        "unknown",
        "a number in the program grows past 8192 bits",
    )


def test_emitted_conditions_set_a_logic_that_admits_them(validate):
    text = """func.func @f(%a: index, %b: index) -> index {
      %p = arith.muli %a, %b : index
      %q = arith.divsi %p, %b : index
      return %q : index
    }"""
    folder = Path(validate(text, text.replace("return %q", "return %b"), "--emit=out")["emitted"])
    texts = [path.read_text() for path in folder.glob("*.smt2")]
    assert texts and all(each.startswith("(set-logic QF_UFNIA)") for each in texts)
    contexts = [z3.Context() for _ in texts]
    answers = {z3.Z3_eval_smtlib2_string(one.ref(), each).strip() for one, each in zip(contexts, texts)}
    assert answers <= {"sat", "unsat"}
