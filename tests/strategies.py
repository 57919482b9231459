"""Hypothesis strategies over the project's own generators, so that a failing example shrinks."""

from hypothesis import note
from hypothesis import strategies as st

from shapecheck.concrete.numbers import FRACTION_BITS
from shapecheck.fuzz.programs import random_program
from shapecheck.mlir.printer import print_function

RANDOMS = st.randoms(use_true_random=False)


@st.composite
def programs(draw, **options):
    """Takes the options of `random_program`."""
    program = random_program(draw(RANDOMS), **options)
    note(f"{print_function(program.function)}{program.inputs}")
    return program


def float_bits(type):
    """Any bit pattern, with a leaning to the edges of the format and to numbers near 1."""
    fraction_bits = FRACTION_BITS[type.name]
    top = (1 << (type.width - 1 - fraction_bits)) - 1
    exponents = (
        st.sampled_from([0, 1, top - 1, top]) | st.integers(top // 2 - 3, top // 2 + 12) | st.integers(0, top)
    )
    fractions = st.tuples(st.integers(0, 2**fraction_bits - 1), st.integers(0, fraction_bits)).map(
        lambda pair: (pair[0] << pair[1]) % 2**fraction_bits
    )
    return st.builds(
        lambda sign, exponent, fraction: sign << (type.width - 1) | exponent << fraction_bits | fraction,
        st.integers(0, 1),
        exponents,
        fractions,
    )
