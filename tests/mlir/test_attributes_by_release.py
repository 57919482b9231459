"""An attribute in braces counts in just those releases whose compiler knows it."""

import re
import shutil

import pytest

from shapecheck import ir
from shapecheck.mlir.reader import read_text
from shapecheck.options import OLDEST_LLVM
from tests.mlir.programs import run_compiler
from tests.support import COMPILERS

ARGUMENTS = (
    "%i: i16, %x: f32, %z: complex<f32>, %at: index, %v: vector<2xf32>, %on: vector<2xi1>, "
    "%offsets: vector<2xi32>, %m: memref<2xf32>, %t: tensor<2xf32>"
)
SCATTERED = "memref<2xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32>"
MASKED = "memref<2xf32>, vector<2xi1>, vector<2xf32>"
OPS = {
    "overflowFlags": [
        *(f"arith.{name} %i, %i {{}} : i16" for name in ("addi", "subi", "muli", "shli")),
        "arith.trunci %i {} : i16 to i8",
    ],
    "isExact": [f"arith.{name} %i, %i {{}} : i16" for name in ("divsi", "divui", "shrsi", "shrui")],
    "nonNeg": [
        "arith.extui %i {} : i16 to i32",
        "arith.uitofp %i {} : i16 to f32",
        "arith.index_castui %i {} : i16 to index",
    ],
    "fastmath": [
        "arith.addf %x, %x {} : f32",
        '"arith.cmpf"(%x, %x) {predicate = 1} : (f32, f32) -> i1',
        "arith.extf %x {} : f32 to f64",
        "arith.truncf %x {} : f32 to f16",
        "math.exp %x {} : f32",
        "complex.mul %z, %z {} : complex<f32>",
        "complex.create %x, %x {} : complex<f32>",
        '"vector.reduction"(%v) {kind = #vector.kind<add>} : (vector<2xf32>) -> f32',
        "vector.multi_reduction <add>, %v, %x {} [0] : vector<2xf32> to f32",
    ],
    "alignment": [
        "memref.load %m[%at] {} : memref<2xf32>",
        "memref.store %x, %m[%at] {} : memref<2xf32>",
        "vector.load %m[%at] {} : memref<2xf32>, vector<2xf32>",
        "vector.store %v, %m[%at] {} : memref<2xf32>, vector<2xf32>",
        f"vector.maskedload %m[%at], %on, %v {{}} : {MASKED} into vector<2xf32>",
        f"vector.maskedstore %m[%at], %on, %v {{}} : {MASKED}",
        f"vector.gather %m[%at] [%offsets], %on, %v {{}} : {SCATTERED} into vector<2xf32>",
        f"vector.scatter %m[%at] [%offsets], %on, %v {{}} : {SCATTERED}",
    ],
    "restrict": ['"bufferization.to_tensor"(%m) {} : (memref<2xf32>) -> tensor<2xf32>'],
    "writable": ['"bufferization.to_tensor"(%m) {} : (memref<2xf32>) -> tensor<2xf32>'],
    "read_only": ['"bufferization.to_memref"(%t) {} : (tensor<2xf32>) -> memref<2xf32>'],
    "disjoint": ["affine.linearize_index [%at, %at] by (2, 4) {} : index"],
}
CASES = [(attribute, op) for attribute, ops in OPS.items() for op in ops]


def function(number, op):
    return f"func.func @f{number}({ARGUMENTS}) {{\n{op}\nreturn\n}}"


def with_nonsense(attribute, op):
    start, end = op.split("{")
    return f'{start}{{{attribute} = "nonsense"{"" if end.startswith("}") else ", "}{end}'


def accepted(compiler, ops):
    texts = (function(number, op) for number, op in enumerate(ops))
    printed = run_compiler(compiler, "\n// -----\n".join(texts), check=False)
    return set(map(int, re.findall(r"@f(\d+)", printed)))


def is_left_unread(text, llvm):
    (op,) = read_text(function(0, text), llvm=llvm)[0].body.ops
    return isinstance(op, ir.Unsupported) and "it has the attribute" in op.reason


def releases():
    """Those that every run has, and any other that is installed."""
    every = range(OLDEST_LLVM, max(COMPILERS) + 1)
    return [llvm for llvm in every if llvm in COMPILERS or shutil.which(f"mlir-opt-{llvm}")]


@pytest.mark.parametrize("llvm", releases())
def test_an_attribute_is_read_only_where_the_compiler_checks_it(llvm):
    compiler = COMPILERS.get(llvm, f"mlir-opt-{llvm}")
    existing = accepted(compiler, [op for _, op in CASES])
    spoilt = [with_nonsense(*case) for case in CASES]
    theirs = {spoilt[number] for number in accepted(compiler, spoilt)}
    ours = {spoilt[number] for number in existing if is_left_unread(spoilt[number], llvm)}
    assert len(existing) >= len(CASES) - 2
    assert ours == theirs
