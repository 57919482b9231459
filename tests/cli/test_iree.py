"""Real compilations by IREE. The cases in `tests/cases/iree_*.mlir` cover the ops one by one."""

import subprocess
from itertools import pairwise

import pytest

import shapecheck
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.reader import read_text
from tests.mlir.programs import GENERIC, run_compiler, structure, structures
from tests.pages import code_blocks, status_of
from tests.support import ROOT, require

CONVOLUTION = """
!image = tensor<{image}xi32>
!window = tensor<{window}xi32>
!result = tensor<{result}xi32>
func.func @f(%x: !image, %w: !window, %y: !result) -> !result {{
  %r = linalg.{name} {{strides = dense<[2, 1]> : tensor<2xi64>, dilations = dense<[1, 2]> : tensor<2xi64>}}
      ins(%x, %w : !image, !window) outs(%y : !result) -> !result
  return %r : !result
}}
"""


@pytest.fixture(autouse=True)
def iree():
    require("iree-opt")


def test_the_page_leads_from_a_model_to_the_pass_at_fault(capfd, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    statuses = []
    for language, text in code_blocks("docs/iree.md"):
        if language == "sh":
            subprocess.run(["sh", "-ec", text], check=True)
        elif language == "console":
            statuses.append(status_of(text, capfd))
    assert statuses == [1, 1]


@pytest.mark.parametrize("topic", ["host", "bindings", "kernels"])
def test_iree_accepts_the_cases_and_its_generic_form_reads_the_same(topic):
    text = (ROOT / f"tests/cases/iree_{topic}.mlir").read_text().replace("// after", "// -----")
    custom, generic = (run_compiler("iree-opt", text, *form, check=False) for form in ([], [GENERIC]))
    assert len(read_text(custom)) == len(read_text(text))
    assert structures(generic) == structures(custom) == structures(text)


@pytest.mark.parametrize("case", ["constant-global", "dispatch-of-an-executable"])
def test_a_function_is_printed_with_what_it_refers_to(case):
    chunks = (ROOT / "tests/cases/iree_host.mlir").read_text().split("// -----")
    for text in next(each for each in chunks if f"case: {case}\n" in each).split("// after"):
        function = read_text(text)[-1]
        assert structure(read_text(print_function(function))[0]) == structure(function)


@pytest.mark.parametrize(
    "shapes",
    [
        {"name": "conv_2d_nhwc_hwcf", "image": "2x6x7x3", "window": "2x3x3x4", "result": "2x3x3x4"},
        {"name": "conv_2d_nchw_fchw", "image": "2x3x6x7", "window": "4x3x2x3", "result": "2x4x3x3"},
    ],
    ids=lambda shapes: shapes["name"],
)
def test_im2col_agrees_with_the_convolution_and_with_its_loops(shapes, tmp_path):
    texts = [CONVOLUTION.format(**shapes)]
    for name in ("convert-conv-to-im2col-op", "decompose-im2col{unroll=false}"):
        flag = f"--pass-pipeline=builtin.module(func.func(iree-linalg-ext-{name}))"
        texts.append(run_compiler("iree-opt", texts[-1], flag))
    assert ["iree_linalg_ext.im2col" in text for text in texts] == [False, True, False]
    paths = [tmp_path / f"{number}.mlir" for number in range(3)]
    for path, text in zip(paths, texts):
        path.write_text(text)
    for pair in pairwise(paths):
        assert [each.verdict for each in shapecheck.validate(*pair)] == ["proved"]
