import re
import subprocess
import sys
import tomllib
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import CORPUS, ROOT, corpus_cases

EXIT_STATUS = {"proved": 0, "refuted": 1, "vacuous": 1, "unknown": 3, "unsupported": 3}
EXAMPLE = ROOT / "examples" / "before.mlir", ROOT / "examples" / "after.mlir"
UNSUPPORTED = '"mine.effect"() : () -> ()\n'


def slicer(name, offset=0, prelude=""):
    return f"""func.func @{name}(%x: tensor<?xf32>) -> tensor<2xf32> {{
  {prelude}%r = tensor.extract_slice %x[{offset}] [2] [1] : tensor<?xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}}
"""


@pytest.mark.parametrize("case", corpus_cases())
def test_the_corpus(shapecheck, case):
    label = tomllib.loads((case / "case.toml").read_text())
    run = shapecheck("validate", case / "before.mlir", case / "after.mlir", "--format", "json")
    (result,) = run.results.values()
    assert result["verdict"] in [label["expect"], *label.get("also_accept", [])], result["detail"]
    assert (result["kind"] == "invalid-ir") == (label.get("kind") == "invalid-ir")
    assert run.status == EXIT_STATUS[result["verdict"]]


def test_functions_pair_by_name_and_none_hides_another(validate):
    before = slicer("odd", 0, UNSUPPORTED) + slicer("same", 2) + slicer("moved") + slicer("gone")
    after = slicer("moved", 1) + slicer("new") + slicer("same", 2) + slicer("odd", 1, UNSUPPORTED)
    run = validate(before, after, "--format", "json")
    assert list(run.verdicts.items()) == [
        ("odd", "unsupported"),
        ("same", "proved"),
        ("moved", "refuted"),
        ("gone", "unknown"),
    ]
    assert run.results["odd"]["unsupported_ops"] == ["mine.effect"]
    assert run.status == 1


def test_a_missing_function_does_not_pass(validate):
    run = validate(slicer("kept") + slicer("gone"), slicer("kept"))
    assert run.status == 3
    assert "@gone is missing from after" in run.output


def test_namesakes_pair_in_order_if_both_files_have_as_many(validate):
    before = "// -----\n".join([slicer("f", 1), slicer("f", 2)])
    after = "// -----\n".join([slicer("f", 1), slicer("f", 3)])
    assert validate(before, after, "--format=json").verdicts == {"f": "proved", "f#2": "refuted"}
    assert validate(before, slicer("f", 1), "--format=json").verdicts == {"f": "unknown", "f#2": "unknown"}


def test_standard_input(shapecheck):
    text = b"\xef\xbb\xbf" + EXAMPLE[1].read_bytes().replace(b"\n", b"\r\n")
    run = shapecheck("validate", EXAMPLE[0], "-", "--format=json", stdin=text)
    assert run.verdicts == {"slice_of_slice": "proved", "unpack_of_pack": "refuted"}


@pytest.mark.parametrize("from_stdin", [False, True])
@pytest.mark.parametrize(("old", "new"), [("[2] [1]", "[2] !! [1]"), ("[2] [1]", "[3] [1]")])
def test_an_unreadable_or_invalid_before_is_shown_at_its_line(shapecheck, from_stdin, old, new):
    text = slicer("good") + slicer("bad").replace(old, new)
    Path("before.mlir").write_text(text)
    Path("after.mlir").write_text(slicer("good") + slicer("bad"))
    before = "-" if from_stdin else "before.mlir"
    run = shapecheck("validate", before, "after.mlir", "--format=json", stdin=text.encode())
    assert (run.status, run.output) == (2, "")
    message, line, caret = run.errors.splitlines()
    place = re.match(r"(.*):6:(\d+): error: \S", message)
    assert place[1] == ("<stdin>" if from_stdin else "before.mlir")
    assert line == "  " + text.splitlines()[5]
    assert caret == " " * (int(place[2]) + 1) + "^"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-", "-"], "only one of"),
        (["absent.mlir", EXAMPLE[1]], "absent.mlir: error:"),
        ([".", EXAMPLE[1]], ".: error:"),
        (["-", EXAMPLE[1]], "no function to check"),
        ([*EXAMPLE, "--jobs", "0"], "at least 1"),
        ([*EXAMPLE, "--timeout", "nan"], "not a number above 0"),
        ([*EXAMPLE, "--timeout", "soon"], "not a number above 0"),
        ([*EXAMPLE, "--llvm", "3"], "at least 16"),
        ([*EXAMPLE, "--emit", EXAMPLE[0] / "out"], "is not a folder"),
    ],
)
def test_bad_usage(shapecheck, arguments, message):
    run = shapecheck("validate", *arguments)
    assert (run.status, run.output) == (2, "")
    assert message in run.errors


def test_older_releases_allow_a_larger_packed_tensor(validate):
    text = """func.func @f(%x: tensor<4xf32>, %d: tensor<3x4xf32>, %v: f32) -> tensor<3x4xf32> {
      %p = linalg.pack %x padding_value(%v : f32) inner_dims_pos = [0] inner_tiles = [4] into %d
        : tensor<4xf32> -> tensor<3x4xf32>
      return %p : tensor<3x4xf32>
    }"""
    assert validate(text, text).status == 2
    assert validate(text, text, "--llvm", "21").status == 0


def test_the_vector_length_is_one_unknown_number(validate):
    def program(offset):
        return f"""func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {{
          %a = vector.vscale
          %b = vector.vscale
          %r = tensor.extract_slice %x[{offset}] [%a] [1] : tensor<?xf32> to tensor<?xf32>
          return %r : tensor<?xf32>
        }}"""

    assert validate(program("%a"), program("%b")).status == 0
    assert validate(program("%a"), program("1")).status != 0


def test_running_out_of_time_is_unknown(shapecheck):
    case = CORPUS / "sound" / "lower-pack"
    run = shapecheck("validate", case / "before.mlir", case / "after.mlir", "--timeout=1e-6", "--format=json")
    assert (run.status, run.verdicts) == (3, {"f": "unknown"})


def test_a_wrong_value_is_shown_with_both_programs_and_marked_grids(validate):
    output = validate(slicer("f", 1), slicer("f", 0)).output
    assert re.search(r"before:\n.*\n.*%x\[1\] \[2\].*\n(.*\n)*after:\n.*\n.*%x\[0\] \[2\]", output)
    assert re.search(r"%x : tensor<\?xf32>  shape 3\n +1 +2 +3\n", output)
    assert re.search(r"\[2\]\[3\] +\[1\]\[2\]", output)
    assert re.search(r"%x\[0\] \[2\].*\n +// \^ has a wrong element\n", output)
    assert "\x1b" not in output


def test_the_output_is_the_same_for_any_number_of_jobs(validate):
    before = "".join(slicer(f"f{number}", number) for number in range(6))
    after = "".join(slicer(f"f{number}", 2) for number in range(6))
    assert validate(before, after, "-j1").output == validate(before, after, "-j3").output


def test_junit(validate):
    name = '"a<b>&\\1B[31m"'
    before = slicer("same") + slicer(name) + slicer("gone")
    run = validate(before, slicer("same") + slicer(name, 1), "--format=junit")
    suite = ElementTree.fromstring(run.output).find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert [(case.get("name"), case[0].tag) for case in suite] == [
        ("same", "system-out"),
        ("a<b>&\\x1b[31m", "failure"),
        ("gone", "error"),
    ]


@pytest.mark.parametrize(
    ("op", "verdict"),
    [
        ("bufferization.alloc_tensor() copy(%x) size_hint=%n {memory_space = 1} : !t", "proved"),
        ("bufferization.alloc_tensor(%n) : !t", "refuted"),
        ("bufferization.materialize_in_destination %x in %e : (!t, !t) -> !t", "proved"),
        ("bufferization.materialize_in_destination %e in %x : (!t, !t) -> !t", "refuted"),
        ("bufferization.materialize_in_destination %x in %y : (!t, !t) -> !t", "refuted"),
    ],
)
def test_the_ops_that_guide_bufferization(validate, op, verdict):
    head = """!t = tensor<?xf32>
    func.func @f(%x: !t, %y: !t) -> !t {
      %zero = index.constant 0
      %n = tensor.dim %x, %zero : !t
      %e = bufferization.alloc_tensor(%n) : !t
    """
    run = validate(head + "return %x : !t }", f"{head}%r = {op} return %r : !t }}", "--format", "json")
    assert run.verdicts == {"f": verdict}


@pytest.mark.parametrize(("encoding", "verdict"), [("42 : i64", "unsupported"), ("43", "refuted")])
def test_a_respelled_encoding_is_no_fault(validate, encoding, verdict):
    text = "!t = tensor<4xf32, {}>\nfunc.func @f() -> !t {{ %e = tensor.empty() : !t return %e : !t }}"
    assert validate(text.format(42), text.format(encoding), "--format", "json").verdicts == {"f": verdict}


@pytest.mark.parametrize(("llvm", "warnings"), [(24, 0), (25, 1)])
def test_a_release_past_the_newest_modelled_gets_one_warning(shapecheck, tmp_path, llvm, warnings):
    path = tmp_path / "two.mlir"
    path.write_text("func.func @f() { return }\nfunc.func @g() { return }")
    run = shapecheck("validate", path, path, "--llvm", llvm)
    assert (run.status, run.errors.count("warning: LLVM 25 is not modelled")) == (0, warnings)


SLICE = """
func.func @f(%x: tensor<?xf32>, %n: index) -> tensor<4xf32> {{
  {}
  %r = tensor.extract_slice {} : tensor<?xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}}"""
OUTER = "%y = tensor.extract_slice %x[2] [%n] [1] : tensor<?xf32> to tensor<?xf32>"
# Z3 is loaded through ctypes.
NOT_FOR_A_SMALL_PROOF = {"numpy", "psutil", "rich", "sympy", "ctypes", "hashlib", "importlib.metadata"}


@pytest.mark.parametrize(("offset", "status", "needed"), [(3, 0, set()), (2, 1, {"numpy", "ctypes"})])
def test_a_small_check_loads_no_library_that_it_does_not_use(tmp_path, offset, status, needed):
    before, after = tmp_path / "before.mlir", tmp_path / "after.mlir"
    before.write_text(SLICE.format(OUTER, "%y[1] [4] [2]"))
    after.write_text(SLICE.format("", f"%x[{offset}] [4] [2]"))
    command = [sys.executable, "-X", "importtime", "-m", "shapecheck", "validate", before, after]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    modules = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    imported = modules | {name.partition(".")[0] for name in modules}
    assert (run.returncode, imported & NOT_FOR_A_SMALL_PROOF) == (status, needed)
    assert "shapecheck.core.proof" in imported
