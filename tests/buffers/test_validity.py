"""The verifier agrees with real ones on the types of views, and on the operands of affine ops."""

import random
import re
from itertools import combinations, product

import pytest

from shapecheck.concrete.verifier import first_violation
from shapecheck.errors import InputError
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


def is_rejected(program, llvm):
    try:
        return first_violation(read_text(program, "case.mlir", llvm)[0], llvm)
    except InputError:
        return True


def disagreements(programs, llvm):
    """Those that only we reject, and those that only the compiler does."""
    theirs = {each for each, error in zip(programs, complaints(programs, llvm)) if error}
    ours = {each for each in programs if is_rejected(each, llvm)}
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


SIZE = "\n%x = memref.dim %a, %c0 : memref<?xindex>"
SYMBOLS_OR_NOT = [
    *(
        f"%x = arith.{name} %n, {divisor} : index"
        for name in ("divsi", "divui", "ceildivsi", "ceildivui", "floordivsi", "remsi", "remui")
        for divisor in ("%n", "%c0", "%c1", "%minus")
    ),
    *(
        f"%a = memref.{name}({size}) : memref<?xindex>{SIZE}"
        for name in ("alloc", "alloca")
        for size in ("%i", "%n")
    ),
    "%a = memref.cast %m : memref<?xindex> to memref<?xindex>" + SIZE,
    "%b = memref.alloc() : memref<4xindex>\n%a = memref.cast %b : memref<4xindex> to memref<?xindex>" + SIZE,
    "%a = memref.alloc(%n) : memref<?xindex>\n%x = memref.dim %a, %n : memref<?xindex>",
    *(
        f"%x = scf.for %l = %c0 to %n step {step} iter_args(%u = %n) -> index {{ {op} scf.yield %u : index }}"
        for step in ("%c1", "%n")
        for op in ("", "%d = arith.divsi %n, %n : index")
    ),
    *(
        f"%x = affine.for %l = 0 to %n iter_args(%u = %n) -> index {{ {ops} affine.yield %u : index }}"
        for ops in (
            *(f"%d = memref.dim %m, {axis} : memref<?xindex>" for axis in ("%c0", "%c1", "%n")),
            *(
                f"%v = arith.constant dense<{lanes}> : vector<2xi8> %d = arith.divsi %v, %v : vector<2xi8>"
                for lanes in ("2", "0", "[1, 2]", "[-2, 2]", "[-2, -1]")
            ),
        )
    ),
    "%x = affine.for %l = 0 to %n step 2 iter_args(%u = %n) -> index { affine.yield %u : index }",
    "%x = affine.apply affine_map<()[s] -> (s)>()[%i]",
]


@pytest.mark.parametrize("llvm", (22, 24))
def test_which_ops_in_a_loop_give_a_symbol(llvm):
    of_index = [f"%x = index.{name} %n, %c1" for name in ("add", "divs", "remu")] * (llvm == 22)
    programs = [
        "func.func @f(%m: memref<?xindex>, %n: index) {\n%c0 = arith.constant 0 : index\n"
        "%c1 = arith.constant 1 : index\n%minus = arith.constant -1 : index\n"
        f"{LOOPS[0]}\n{definition}\naffine.for %j = 0 to %x {{}}\n}}\nreturn\n}}"
        for definition in (*SYMBOLS_OR_NOT, *of_index)
    ]
    assert disagreements(programs, llvm) == (set(), set())


@pytest.mark.parametrize("llvm", (22, 24))
def test_the_result_types_of_empty_views(llvm):
    rng = random.Random(0)
    programs = [re.sub(r"(?<=[<x])[24]x", "0x", function_with_a_view(rng)) for _ in range(300)]
    assert disagreements(programs, llvm) == (set(), set())


SUMS = "A + B + C", "C + A + B", "A + C + B", "A + (B + C)", "A + (C + B)", "B + A + C", "B + C + A"
SPELLINGS = [
    *(
        [
            f"affine_map<(i, j)[s] -> ({each.replace('A', row).replace('B', 'j').replace('C', offset)})>"
            for each in SUMS
            for row in rows
        ]
        for rows in (("i * 4", "4 * i"), ("i", "i * 1"))
        for offset in ("0", "2", "s")
    ),
    ["0", "0x0", "0 : i32", "false", "1", "01", "0x1 : i64", "1 : i32", "0x1 : i32", "true", "1 : i1"],
]


@pytest.mark.parametrize("llvm", (19, 22, 24))
def test_which_spellings_of_a_layout_or_a_space_make_one_type(llvm):
    programs = [
        f"func.func @f(%m: memref<2x2xi8, {one}>) {{\n"
        f"%v = affine.load %m[0, 0] : memref<2x2xi8, {other}>\nreturn\n}}"
        for alike in SPELLINGS
        for one, other in combinations(alike, 2)
    ]
    assert disagreements(programs, llvm) == (set(), set())


@pytest.mark.parametrize(
    ("op", "llvm", "cause"),
    [
        ("affine.for %i = affine_map<() -> (0, 1)>() to 4 {}", 22, "must begin with 'max'"),
        ("affine.for %i = 0 to affine_map<(d)[s] -> (d + s)>(%n, %n) {}", 22, "must be given 1 in"),
        ("affine.for %i = 0 to 4 iter_args() {}", 22, "expected '->'"),
        ("affine.parallel (%i) = (0) to (4) reduce (1) {}", 22, "must be a string"),
        ("affine.parallel (%i) = (0) to (4) reduce () {}", 22, "must be a string"),
        ("affine.if affine_set<(d) : (d >= 0)>()[%n] {}", 22, "must be given 1 in"),
        ("%v = memref.load %m[%n] : memref<4xi32, affine_map<(d) -> (d * 2)>, 1>", 22, "has the type"),
        ("%v = memref.load %m[%n] : memref<4xi32, strided<[2]>, 1 : i32>", 22, "has the type"),
        ("%v = memref.alloc() : memref<1xi32, strided<[0]>>", 19, "no stride may be 0"),
    ],
)
def test_text_that_the_compiler_cannot_parse(op, llvm, cause):
    program = f"func.func @f(%m: memref<4xi32, strided<[2]>, 1>, %n: index) {{\n{op}\nreturn\n}}"
    with pytest.raises(InputError, match=cause):
        read_text(program, "case.mlir", llvm)
    assert all(complaints([program], llvm))
