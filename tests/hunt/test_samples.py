from random import Random

import pytest

from shapecheck import ir
from shapecheck.dialects.arith.op import Constant
from shapecheck.dialects.slices.op import ExtractSlice
from shapecheck.hunt.families import load_families
from shapecheck.hunt.samples import Sampler
from shapecheck.hunt.triggers import trigger_of
from shapecheck.mlir.tool import find_tool
from shapecheck.smt.prover import Prover
from tests.support import require


def samples_of(name, count):
    (family,) = load_families([], [name], 22)
    return family, list(Sampler(family, Prover(600), 22, Random(1)).samples(count))


def test_samples_are_varied_and_the_compiler_accepts_each():
    family, samples = samples_of("slice-of-slice", 24)
    slices = [op for each in samples for op in each.case.ops if isinstance(op, ExtractSlice)]
    strides = [stride for op in slices for stride in op.strides]
    assert {1, 2, -1} <= set(strides) and any(isinstance(each, ir.Value) for each in strides)
    assert any(isinstance(op, Constant) for each in samples for op in each.case.ops)
    shapes = [op.source.tensor_type.shape for op in slices]
    assert {1, 2} <= set(map(len, shapes)) and any(0 < shape.count(None) < len(shape) for shape in shapes)

    tool = find_tool(require("mlir-opt-22"), 120)
    sources = [trigger_of(family.model, 22).around(each.case.function, 22) for each in samples]
    assert tool.run("// -----\n".join(sources), ["--split-input-file"]).ok


@pytest.mark.parametrize("role", ["fires", "near-miss"])
def test_a_near_miss_breaks_its_guard_and_no_other(role):
    _, samples = samples_of("unpack-of-pack/llvm-22", 24)
    broken = set()
    for sample in (each for each in samples if each.role == role):
        pack, unpack = sample.case.steps
        holds = {
            "the pack has no padding value": pack.padding is None,
            "the result has the type of x": unpack.result.type == pack.source.type,
        }
        assert [guard for guard in holds if not holds[guard]] == [sample.guard] * (role == "near-miss")
        broken.add(sample.guard)
    assert broken == (set(holds) if role == "near-miss" else {None})
