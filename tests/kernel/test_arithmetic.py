"""Every elementwise op in C against the NumPy interpreter, on the edges of every type."""

import itertools
import math

import pytest

from shapecheck import ir
from shapecheck.concrete.numbers import encode_float, wrap
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.arith.reference.floats import LIBRARY_OPS
from shapecheck.dialects.arith.reference.integers import DIVISIONS
from shapecheck.dialects.arith.signatures import PREDICATES, SIGNATURES, conversion
from shapecheck.kernel.listing import list_results
from tests.kernel.support import ARCHITECTURES, TIMEOUT, assert_same_as_numpy, function, toolchain

INTEGERS = [ir.ScalarType(name) for name in ("i1", "i8", "i13", "i32", "i64")]
FLOATS = [ir.ScalarType(name) for name in ("f16", "bf16", "f32", "f64")]
FLAGS = {
    **dict.fromkeys(("arith.addi", "arith.subi", "arith.muli", "arith.shli", "arith.trunci"), ("nsw", "nuw")),
    **dict.fromkeys(("arith.divsi", "arith.divui", "arith.shrsi", "arith.shrui"), ("exact",)),
    **dict.fromkeys(("arith.extui", "arith.uitofp"), ("nneg",)),
    **dict.fromkeys(("arith.divf", "arith.negf", "arith.cmpf", "arith.truncf"), ("nnan", "ninf")),
}


def edges(type):
    if type.is_index:
        return [0, 1, -1, 2, -7, 9, 40, 64]
    if type.is_float:
        numbers = (0.0, -0.0, 1.0, -2.5, 0.1, 1 / 3, 128.0, 65519.0, 3e38, 2.0**63, math.inf, math.nan)
        return [1, *(encode_float(number, type) for number in numbers)]
    half = 1 << (type.width - 1)
    # The last would be rounded twice on its way through a double to an f32.
    numbers = (0, 1, -1, 2, -7, type.width - 1, type.width, half, half - 1, 2**60 + 2**36 + 1)
    return sorted({wrap(number, type) for number in numbers})


def variants(name, operands, result):
    for flags in [(), *((flag,) for flag in FLAGS.get(name, ()))]:
        for predicate in PREDICATES.get(name, [None]):
            yield Elementwise(
                spelling=name,
                operands=operands,
                predicate=predicate,
                flags=flags,
                results=(ir.Value(result),),
            )


def program(arguments, ops):
    """Returns the result of every op, for every pair of edges."""
    ops = tuple(ops)
    results = tuple(op.result for op in ops)
    built = ir.Function("f", ir.Block(arguments, ops, results), tuple(value.type for value in results))
    return built, list(itertools.product(edges(arguments[0].type), repeat=len(arguments)))


def programs_on(type):
    """An op that may be undefined, or inexact, stands apart so that it hides no other."""
    a, b = ir.Value(type), ir.Value(type)
    exact = []
    for name, signature in SIGNATURES.items():
        if signature.operands == ("float" if type.is_float else "integer") and signature.result in (
            "same",
            "i1",
        ):
            ops = variants(name, (a, b, a)[: signature.arity], ir.I1 if signature.result == "i1" else type)
            if name.removeprefix("arith.") in DIVISIONS:
                yield program((a, b), ops)
            elif name not in LIBRARY_OPS:
                exact += ops
    yield program((a, b), exact)
    casts = {
        (name, target): None
        for target in (*INTEGERS, *FLOATS, ir.INDEX)
        for unsigned in (False, True)
        if (name := conversion(type, target, unsigned))
    }
    casts |= {("arith.bitcast", each): None for each in (*INTEGERS, *FLOATS) if each.width == type.width}
    if type.is_integer:
        casts["arith.index_castui", ir.INDEX] = None
    yield program((a,), (op for name, target in casts for op in variants(name, (a,), target)))


@pytest.mark.parametrize("target", ARCHITECTURES)
def test_exact_ops_on_the_edges_of_every_type(target):
    programs = [each for type in (*INTEGERS, *FLOATS) for each in programs_on(type)]
    # Shifting an index by 40 or 64 leaves its range, or is unspecified, but never needs more than 64 bits.
    programs += programs_on(ir.INDEX)
    assert assert_same_as_numpy(programs, target) > 100


def test_library_functions():
    a, b = ir.Value(ir.F32), ir.Value(ir.F32)
    ops = [
        op for name in sorted(LIBRARY_OPS) for op in variants(name, (a, b)[: SIGNATURES[name].arity], ir.F32)
    ]
    library, _ = program((a, b), ops)
    inputs = [(encode_float(x, ir.F32), encode_float(1.5, ir.F32)) for x in (0.3, -0.7, 2.0)]
    assert assert_same_as_numpy([(library, inputs)], None) == 0


def test_fma_rounds_once():
    fma = function("""
        func.func @f(%a: f32, %b: f32, %c: f32) -> f32 {
          %r = math.fma %a, %b, %c : f32
          return %r : f32
        }""")
    # The product is halfway between two floats, and the addend is too small for a double to keep.
    inputs = [tuple(encode_float(x, ir.F32) for x in (1 + 2**-12, 1 + 2**-12, c)) for c in (2.0**-80, 0.0)]
    (listed,) = list_results([(fma, inputs)], toolchain(), 22, TIMEOUT)
    assert [results[0].elements for results in listed] == [
        (encode_float(1 + 2**-11 + 2**-23, ir.F32),),
        (encode_float(1 + 2**-11, ir.F32),),
    ]
