from itertools import product

from shapecheck.smt.equations import Substitution
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.node import Kind
from shapecheck.symbolic.rewriting import substitute, subterms

X, D, K = map(t.variable, "xdk")


def test_a_multiple_becomes_a_product_of_the_same_value():
    term = (X * K + 1) // D + X // D * 3 + X % (D + 1)
    rewritten = Substitution([t.eq(X % D, 0)])(term)
    (quotient,) = {each for each in subterms([rewritten]) if each.kind is Kind.VARIABLE} - {D, K}
    for x, d, k in product(range(-6, 7), range(-3, 4), (-1, 2)):
        numbers = {X: t.integer(x), D: t.integer(d), K: t.integer(k)}
        if substitute(X % D, numbers) is t.ZERO:
            numbers[quotient] = substitute(X // D, numbers)
            assert substitute(rewritten, numbers) is substitute(term, numbers)
