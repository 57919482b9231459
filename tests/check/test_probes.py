"""Large pairs are run on plain inputs before, or while, the solver works on them."""

import pytest

from shapecheck.check import metering, refutation
from shapecheck.check.function_pair import check_pair
from shapecheck.check.pairs import Harness
from shapecheck.check.probes import PATTERN_IN_WORDS, Probes
from shapecheck.mlir.reader import read_text
from shapecheck.options import DEFAULT_LLVM, Options


def layer(start="0.0", reverse=False, width=300):
    """The sum of each row of a product, as a loop nest."""
    (function,) = read_text(f"""
      func.func @f(%x: memref<?x{width}xf32>, %w: memref<{width}xf32>, %y: memref<?xf32>) {{
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %width = arith.constant {width} : index
        %start = arith.constant {start} : f32
        %third = arith.constant 0.333 : f32
        %rows = memref.dim %x, %c0 : memref<?x{width}xf32>
        scf.for %i = %c0 to %rows step %c1 {{
          %sum = scf.for %j = %c0 to %width step %c1 iter_args(%so_far = %start) -> f32 {{
            %k = affine.apply affine_map<(j) -> ({f"{width - 1} - j" if reverse else "j"})>(%j)
            %a = memref.load %x[%i, %k] : memref<?x{width}xf32>
            %b = memref.load %w[%k] : memref<{width}xf32>
            %product = arith.mulf %a, %b : f32
            %term = arith.mulf %product, %third : f32
            %next = arith.addf %so_far, %term : f32
            scf.yield %next : f32
          }}
          memref.store %sum, %y[%i] : memref<?xf32>
        }}
        return
      }}""")
    return function


def copy(tiled):
    """If tiled, it copies the first four rows alone."""
    (function,) = read_text(f"""
      func.func @f(%x: tensor<?x?xi32>, %y: tensor<?x?xi32>) -> tensor<?x?xi32> {{
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c4 = arith.constant 4 : index
        %rows = tensor.dim %x, %c0 : tensor<?x?xi32>
        %end = arith.minsi %rows, {"%c4" if tiled else "%rows"} : index
        %r = scf.for %i = %c0 to %end step %c4 iter_args(%out = %y) -> tensor<?x?xi32> {{
          %cell = tensor.extract %x[%i, %c0] : tensor<?x?xi32>
          %next = tensor.insert %cell into %out[%i, %c0] : tensor<?x?xi32>
          scf.yield %next : tensor<?x?xi32>
        }}
        return %r : tensor<?x?xi32>
      }}""")
    return function


def shapes(found):
    return [each.shape for each in found.arguments]


@pytest.fixture
def no_models(monkeypatch):
    monkeypatch.setattr(refutation.Refuter, "_solved_fault", lambda *_: pytest.fail("a model was sought"))


@pytest.fixture
def every_proof_is_long(monkeypatch):
    monkeypatch.setattr(metering, "_WORK_BETWEEN_PAUSES", 1)
    monkeypatch.setattr(metering, "_WORK_PER_OP", 0)


def test_a_large_pair_is_refuted_without_a_model_and_the_contents_are_told(no_models):
    result = check_pair(layer(), layer(start="1.0"), Options())
    assert (result.verdict, result.kind) == ("refuted", "value")
    assert shapes(result.counterexample) == [(1, 300), (300,), (1,)]
    assert PATTERN_IN_WORDS in result.detail


def test_a_long_proof_is_ended_by_a_fault(every_proof_is_long, monkeypatch):
    monkeypatch.setattr(
        refutation.Refuter, "counterexample", lambda *_: pytest.fail("the proof ran to its end")
    )
    result = check_pair(layer(width=4), layer(start="1.0", reverse=True, width=4), Options())
    assert result.verdict == "refuted"
    assert PATTERN_IN_WORDS not in result.detail


@pytest.mark.parametrize(("exact_floats", "verdict"), [(False, "proved"), (True, "refuted")])
def test_rounding_ends_a_long_proof_only_if_floats_are_exact(every_proof_is_long, exact_floats, verdict):
    assert check_pair(layer(), layer(reverse=True), Options(exact_floats=exact_floats)).verdict == verdict


def test_a_fault_past_a_tile_is_found_and_shrunk():
    found = Probes(Harness(copy(tiled=False), copy(tiled=True)), DEFAULT_LLVM, lambda: None).fault(None)
    assert shapes(found) == [(5, 1), (5, 1)]


def deep_model(wrong_layer=None, layers=20):
    row, matrix = "tensor<?x11xf32>", "tensor<11x11xf32>"
    arguments = "".join(f", %w{at}: {matrix}, %b{at}: {row}" for at in range(layers))
    body = "".join(
        f"""%s{at} = linalg.matmul ins(%x{at}, %w{at} : {row}, {matrix}) outs(%b{at} : {row}) -> {row}
            %x{at + 1} = arith.{"subf" if at == wrong_layer else "addf"} %s{at}, %b{at} : {row}
        """
        for at in range(layers)
    )
    return read_text(f"func.func @f(%x0: {row}{arguments}) -> {row} {{\n{body} return %x{layers} : {row} }}")[
        0
    ]


def test_a_deep_model_gets_weights_that_pass_a_fault_on():
    before, after = deep_model(), deep_model(wrong_layer=5)
    found = Probes(Harness(before, after), DEFAULT_LLVM, lambda: None).fault(reorders_sums=True)
    assert found.kind == "value"
    assert all(abs(float(each)) < 1000 for each in found.grids.before)
