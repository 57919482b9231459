"""Builds folds over one tensor `a` directly as terms."""

import math

from shapecheck import ir
from shapecheck.core.sums.liberties import ALL
from shapecheck.core.sums.refinement import Refiner
from shapecheck.dialects.arith.symbolic.elements import compute
from shapecheck.dialects.arith.symbolic.integers import Arithmetic
from shapecheck.search.guesses import Guesses
from shapecheck.smt.prover import Prover
from shapecheck.symbolic import terms as t
from shapecheck.symbolic.folds import Accumulator, Fold
from shapecheck.symbolic.tensors import contents

I32, F32 = ir.ScalarType("i32"), ir.ScalarType("f32")
n, m, j, k = map(t.variable, "nmjk")
INIT, OTHER = (t.call(contents(name, I32)) for name in ("init", "other"))
PROVER = Prover(math.inf)


def a(position):
    return t.call(contents("a", I32), t.integer(position))


def op(name, *operands, flags=()):
    type = F32 if name.endswith("f") or name == "fma" else I32
    dialect = "math" if name == "fma" else "arith"
    return compute(Arithmetic(f"{dialect}.{name}", type, type, flags=flags), list(map(t.integer, operands)))


def loops(extents, steps, inits, where=t.TRUE):
    """`steps` gives what the accumulators hold next from what they hold."""
    extents = {counter: t.integer(extent) for counter, extent in extents.items()}
    held = tuple(Accumulator(f"held{number} in {list(extents)}", None) for number in range(len(inits)))
    domain = t.all_of(map(t.within, extents, extents.values())) & where
    stepped = tuple(steps(*(each.element for each in held)))
    fold = Fold(tuple(extents), tuple(extents.values()), domain, held, stepped, "a test")
    return fold.results(list(map(t.integer, inits)))


def loop(extents, step, init=INIT, where=t.TRUE):
    return loops(extents, lambda held: [step(held)], [init], where)[0]


def fold(name, extents, term, init=INIT, where=t.TRUE, flags=()):
    return loop(extents, lambda held: op(name, held, term, flags=flags), init, where)


def liberties(before, after, allowed=ALL, guesser=None):
    """Those that the proof took, or None if there is no proof."""
    refiner = Refiner(guesser or Guesses(), allowed)
    return refiner.used if refiner.proves(PROVER.given([n >= 0, m >= 0]), before, after) else None
