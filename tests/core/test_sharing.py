"""In a long program, an op of after takes the results of before's only if their operands are equal."""

import pytest

from tests.check.pairs import outcome

T = "tensor<2xi32>"


def program(operand, end=""):
    """The constants make it long enough for shared values to be looked for."""
    filler = "\n".join(f"%c{n} = arith.constant {n} : index" for n in range(70))
    return f"""func.func @f(%x: {T}, %y: {T}) -> {T} {{
    {filler}
    %empty = tensor.empty() : {T}
    %ones = arith.constant dense<1> : {T}
    %same = linalg.copy ins(%x : {T}) outs(%y : {T}) -> {T}
    %r = math.absi {operand} : {T}
    {end}
    return %r : {T}
    }}"""


@pytest.mark.parametrize(("operand", "expected"), [("%same", "proved"), ("%y", "value")])
def test_the_operands_decide(operand, expected):
    assert outcome(program("%x"), program(operand)) == expected


def test_after_keeps_what_it_specifies_and_before_does_not():
    assert outcome(program("%empty"), program("%ones", f"%q = arith.divui %x, %r : {T}")) == "proved"
