"""The verifier agrees with real ones on the types of views, and on the operands of affine ops."""

import random
from itertools import product

import pytest

from shapecheck.concrete.verifier import first_violation
from shapecheck.mlir.reader import read_text
from tests.buffers.typed_views import function_with_a_view
from tests.concrete.compiler import complaints

RELEASES = (19, 22, 24)

LOOPS = [
    "affine.for %i = 0 to 2 {",
    "affine.parallel (%i) = (0) to (2) {",
    "scf.for %i = %n to %n step %n {",
]
DEFINITIONS = [
    "%x = affine.apply affine_map<(d) -> (d + 1)>(%i)",
    "%x = affine.apply affine_map<(d) -> (d + 1)>(%n)",
    "%x = affine.min affine_map<(d) -> (d, 1)>(%i)",
    "%x = arith.addi %i, %n : index",
    "%x = arith.addi %n, %n : index",
    "%x = arith.constant 1 : index",
    "%x = arith.index_cast %k : i32 to index",
    "%x = memref.load %m[%n] : memref<?xindex>",
    "%x = memref.dim %m, %n : memref<?xindex>",
    "%x = func.call @g() : () -> index",
    "%x, %y = affine.delinearize_index %i into (%n, %n) : index, index",
]
USES = [
    "%v = affine.load %m[%x] : memref<?xindex>",
    "affine.store %n, %m[symbol(%x)] : memref<?xindex>",
    "affine.for %j = 0 to %x {}",
    "affine.for %j = affine_map<(d) -> (d)>(%x) to 2 {}",
    "affine.parallel (%j) = (0) to (%x) {}",
    "affine.if affine_set<(d) : (d >= 0)>(%x) {}",
    "affine.if affine_set<()[s] : (s >= 0)>()[%x] {}",
]


def disagreements(programs, llvm):
    """Those that only we reject, and those that only the compiler does."""
    theirs = {each for each, error in zip(programs, complaints(programs, llvm)) if error}
    ours = {each for each in programs if first_violation(read_text(each, "case.mlir", llvm)[0], llvm)}
    assert 0 < len(theirs) < len(programs)
    return ours - theirs, theirs - ours


@pytest.mark.parametrize("llvm", RELEASES)
def test_the_result_types_of_views(llvm):
    rng = random.Random(0)
    too_strict, too_lax = disagreements([function_with_a_view(rng) for _ in range(400)], llvm)
    assert not too_strict
    assert llvm < 22 or not too_lax


@pytest.mark.parametrize("llvm", RELEASES)
def test_the_dims_and_symbols_of_affine_ops(llvm):
    bodies = [
        f"{loop}\n{definition}\n{use}\n}}" for loop, definition, use in product(LOOPS, DEFINITIONS, USES)
    ]
    bodies += [f"{loop.replace('%i', '%x')}\n{use}\n}}" for loop, use in product(LOOPS, USES)]
    programs = [
        f"func.func @f(%m: memref<?xindex>, %n: index, %k: i32) {{\n{body}\nreturn\n}}\n"
        "func.func private @g() -> index"
        for body in bodies
    ]
    too_strict, too_lax = disagreements(programs, llvm)
    assert not too_strict
    assert llvm < 22 or not too_lax
