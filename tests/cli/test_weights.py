"""Weights are compared as bytes. That may neither hide a change nor make one up."""

import json
from pathlib import Path

import numpy as np
import pytest

from shapecheck.ir.packed import Packed
from tests.cli.test_dump import written
from tests.cli.test_dump_gaps import module
from tests.support import COMPILERS, require

SIDE = 300
"""The interpreter stores no tensor so large, so it must be told where to look."""
SQUARE, ROWS = f"tensor<{SIDE}x{SIDE}xf32>", f"tensor<?x{SIDE}xf32>"
WEIGHTS = np.random.default_rng(0).integers(-8, 8, (SIDE, SIDE)).astype("<f4")
CHANGED = WEIGHTS.copy()
CHANGED[211, 97] += 0.001
DEAD = "%dead = arith.constant 7 : i32"
USES = {
    "sum": (SQUARE, f"arith.addf %x, %w : {SQUARE}"),
    "product": (ROWS, f"linalg.matmul ins(%x, %w : {ROWS}, {SQUARE}) outs(%x : {ROWS}) -> {ROWS}"),
}


def program(weights, spelling="resource", use="sum", extra="", name="w"):
    digits, (type, op) = weights.tobytes().hex(), USES[use]
    attribute = {
        "resource": f"dense_resource<{name}>",
        "hex": f'dense<"0x{digits}">',
        "list": f"dense<{weights.tolist()}>",
    }[spelling]
    lines = [f"%w = arith.constant {attribute} : {SQUARE}", extra, f"%y = {op}", f"return %y : {type}"]
    body = "".join(f"  {line}\n" for line in lines if line)
    text = module(f"func.func @f(%x: {type}) -> {type} {{\n{body}}}")
    blob = f'{name}: "0x04000000{digits}"'
    trailer = f"\n\n{{-#\n  dialect_resources: {{\n    builtin: {{\n      {blob}\n    }}\n  }}\n#-}}"
    return text + trailer * (spelling == "resource")


@pytest.fixture
def no_decoding(monkeypatch):
    monkeypatch.setattr(Packed, "__getitem__", None)


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("spelling", ["resource", "hex", "list"])
def test_equal_weights_are_not_decoded_however_they_are_spelled(validate, no_decoding, spelling, use):
    before, after = program(WEIGHTS, spelling, use, DEAD), program(WEIGHTS, use=use, name="renamed")
    assert validate(before, after, "--format=json").verdicts == {"f": "proved"}


@pytest.mark.parametrize(("use", "place"), [("sum", "[211, 97]"), ("product", "[0, 97]")])
@pytest.mark.parametrize("spelling", ["resource", "hex", "list"])
def test_one_changed_weight_is_found(validate, spelling, use, place):
    finished = validate(program(WEIGHTS, spelling, use), program(CHANGED, spelling, use))
    assert finished.status == 1
    assert f"at {place}" in finished.output
    assert len(finished.output) < 5000


def test_equal_bytes_of_another_width_are_other_weights(validate):
    digits = np.arange(4200, dtype="<i4").tobytes().hex()

    def reading(type):
        element = type.rpartition("x")[2]
        return f"""func.func @f(%i: index) -> i64 {{
          %w = arith.constant dense<"0x{digits}"> : tensor<{type}>
          %c = arith.constant 4000 : index
          %at = arith.remui %i, %c : index
          %v = tensor.extract %w[%at] : tensor<{type}>
          %wide = arith.extsi %v : {element} to i64
          return %wide : i64
        }}"""

    assert validate(reading("4200xi32"), reading("8400xi16"), "--format=json").verdicts == {"f": "refuted"}


@pytest.mark.parametrize("spelling", ["resource", "hex"])
def test_a_log_names_the_pass_that_changes_a_weight(shapecheck, spelling):
    dumps = [program(WEIGHTS, spelling, extra=DEAD), program(WEIGHTS, spelling), program(CHANGED, spelling)]
    Path("a.log").write_text(written(*zip("abc", dumps)))
    results = json.loads(shapecheck("dump", "a.log", "--format=json").output)["results"]
    assert [(each["pass"], each["verdict"]) for each in results] == [("b", "proved"), ("c", "refuted")]


def test_a_damaged_blob_in_a_log_is_not_taken_for_an_elided_one(shapecheck):
    damaged = program(WEIGHTS).replace('"0x04000000', '"0x04000000ZZ')
    Path("a.log").write_text(written(("a", program(WEIGHTS, extra=DEAD)), ("b", damaged)))
    assert "expected hexadecimal bytes" in shapecheck("dump", "a.log", "--format=json").results["f"]["detail"]


@pytest.mark.parametrize("flags", [[], ["--each-pass"]])
@pytest.mark.parametrize("spelling", ["resource", "list"])
def test_a_compiler_that_keeps_the_weights_has_none_decoded(shapecheck, no_decoding, spelling, flags):
    Path("a.mlir").write_text(program(WEIGHTS, spelling, extra=DEAD))
    tool = require(COMPILERS[22])
    finished = shapecheck("opt", "a.mlir", "--tool", tool, "--format=json", *flags, "--", "--canonicalize")
    assert finished.verdicts == {"f": "proved"}
