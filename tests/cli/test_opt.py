import json
from pathlib import Path

import pytest

from tests.support import CORPUS, ROOT, require, run_lit_test, write_script

MISCOMPILED = (ROOT / "examples" / "strided-insert.mlir").read_text()
FOLDED = """func.func @folded(%x: tensor<4xf32>) -> tensor<4xf32> {
  %r = tensor.extract_slice %x[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}
"""
UNCHANGED = "func.func @unchanged(%x: tensor<4xf32>) -> tensor<4xf32> {\n  return %x : tensor<4xf32>\n}\n"
UNSUPPORTED = """func.func @stores(%m: memref<f32>, %v: f32) {
  %unused = arith.constant 0 : index
  %old = memref.atomic_rmw addf %v, %m[] : (f32, memref<f32>) -> f32
  return
}
"""
DECOMPOSE = "--test-linalg-transform-patterns=test-decompose-linalg-pack"
BADLY_DECOMPOSED = (CORPUS / "starting" / "llvm-145879-decompose-pack" / "before.mlir").read_text()


@pytest.fixture
def opt(shapecheck):
    """Writes the files into a folder, and runs `opt` on it."""

    def run(files, *arguments, tool="mlir-opt-22", format="json"):
        Path("in").mkdir(exist_ok=True)
        for name, text in files.items():
            Path("in", name).write_text(text)
        return shapecheck("opt", "in", "--tool", require(tool), "--format", format, *arguments)

    return run


@pytest.mark.parametrize("tool", ["mlir-opt-16", "mlir-opt-19", "mlir-opt-22", "iree-opt"])
def test_each_function_gets_a_verdict_under_the_rules_of_the_tools_release(opt, tool):
    run = opt({"a.mlir": FOLDED + UNCHANGED}, "--", "--canonicalize", tool=tool)
    assert (run.status, run.verdicts) == (0, {"folded": "proved", "unchanged": "unchanged"})
    release = json.loads(run.output)["llvm"]
    assert release > 22 if tool == "iree-opt" else tool.endswith(str(release))


@pytest.mark.parametrize(
    "flags",
    [
        ["--cse", "--canonicalize", "--symbol-dce"],
        ["--pass-pipeline=builtin.module(func.func(cse,canonicalize{top-down=true}),symbol-dce)"],
    ],
)
def test_the_first_pass_at_fault_is_named(opt, flags):
    run = opt({"a.mlir": FOLDED + "// -----\n" + MISCOMPILED}, "--", *flags)
    assert (run.status, run.verdicts) == (1, {"folded": "proved", "strided_insert": "refuted"})
    result = run.results["strided_insert"]
    assert (result["kind"], result["pass"]) == ("value", "canonicalize")
    assert (result["location"]["file"], result["location"]["line"]) == ("in/a.mlir", 11)


@pytest.mark.parametrize("tool", ["mlir-opt-16", "mlir-opt-22"])
def test_a_counterexample_keeps_the_names_of_the_file(opt, tool):
    run = opt({"a.mlir": FOLDED + "// -----\n" + MISCOMPILED}, "--", "--canonicalize", tool=tool)
    found = run.results["strided_insert"]["counterexample"]
    names = [value["name"] for value in found["inputs"] + found["before_values"]]
    assert names == ["x", "dest", "fill", "filled", "padded", "result"]
    assert "%result = tensor.insert_slice %x into %filled[1]" in found["after"]


def test_invalid_output_is_a_counterexample_and_hides_no_other_function(opt):
    run = opt({"a.mlir": BADLY_DECOMPOSED + FOLDED}, "--", "--cse", DECOMPOSE, "--canonicalize")
    assert run.verdicts == {"f": "refuted", "folded": "proved"}
    assert run.results["f"]["counterexample"]["kind"] == "invalid-ir"
    assert run.results["f"]["pass"] == "test-linalg-transform-patterns"


@pytest.mark.parametrize(("mishap", "words"), [("kill -SEGV $$", "SIGSEGV"), ("sleep 600", "did not finish")])
def test_a_crash_or_hang_is_a_finding_for_its_input_alone(opt, tmp_path, mishap, words):
    tool = write_script(
        tmp_path / "my-opt",
        f'text=$(cat); case "$* $text" in *--canonicalize*@unchanged*) {mishap};; esac\n'
        f'printf "%s\\n" "$text" | {require("mlir-opt-22")} "$@"',
    )
    run = opt({"a.mlir": UNCHANGED, "b.mlir": FOLDED}, "--timeout=3", "--", "--canonicalize", tool=tool)
    assert (run.status, run.verdicts) == (1, {"in/a.mlir:1": "refuted", "folded": "proved"})
    crash = run.results["in/a.mlir:1"]
    assert (crash["kind"], crash["pass"]) == ("crash", "canonicalize")
    assert words in crash["detail"]


def test_the_report_ends_with_unsupported_ops_and_counts(opt):
    files = {"a.mlir": UNSUPPORTED + FOLDED, "b.mlir": UNSUPPORTED + UNCHANGED}
    run = opt(files, "--", "--canonicalize", format="text")
    assert run.status == 3
    assert run.output.endswith(
        "unsupported ops:\n     2  memref.atomic_rmw\n\n2 unsupported, 1 proved, 1 unchanged: 2 undecided\n"
    )


def test_lit_takes_the_flags_from_each_file_and_runs_nothing_else(opt, tmp_path):
    files = {
        "a.mlir": f"// RUN: mlir-opt %s -cse -o {tmp_path}/out; touch {tmp_path}/out\n" + MISCOMPILED,
        "b.mlir": "// RUN: mlir-opt %s -split-input-file -verify-diagnostics \\\n"
        f"// RUN:   -canonicalize | FileCheck %s\n{FOLDED}// -----\n"
        "// expected-error @+1 {{unknown}}\nnonsense\n",
        "c.mlir": UNCHANGED,
        "library.mlir": 'module { transform.structured.match ops{["func.func"]} }\n',
    }
    run = opt(files, "--lit")
    assert run.verdicts == {"strided_insert": "unchanged", "folded": "proved", "in/c.mlir": "unsupported"}
    assert json.loads(run.output)["skipped"] == ["in/b.mlir:8: the test expects an error"]
    assert not (tmp_path / "out").exists()


def test_shards_split_the_files(opt):
    files = {"a.mlir": FOLDED, "b.mlir": UNCHANGED}
    names = [list(opt(files, "--shard", shard, "--", "--cse").results) for shard in ("1/2", "2/2")]
    assert names == [["folded"], ["unchanged"]]


def test_input_that_the_tool_rejects_is_shown_at_its_line(opt):
    run = opt({"a.mlir": "\n// -----\nfunc.func @f() {\n  nonsense\n}\n"}, "--", "--cse")
    assert run.status == 2
    assert run.errors.startswith("in/a.mlir:4:3: error: mlir-opt-22 rejects the input")
    assert run.errors.endswith("    nonsense\n    ^\n")
    run = opt({"b.mlir": FOLDED}, "--", "--canonicalize")
    assert (run.status, run.verdicts) == (3, {"in/a.mlir:3": "unsupported", "folded": "proved"})


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "flags after `--`"),
        (["--lit", "--", "--cse"], "flags after `--`"),
        (["--", "--no-such-pass"], "does not accept these flags"),
        (["--", "--pass-pipeline=builtin.module(no-such-pass)"], "does not accept these flags"),
        (["--", "--cse", "in/a.mlir"], "files go before `--`"),
        (["--", "--cse", "--each-pass"], "shapecheck's --each-pass, put it before `--`"),
        (["--", "--cse", "--format=json"], "shapecheck's --format, put it before `--`"),
        (["--cse"], "flags go after `--`"),
        (["absent.mlir", "--", "--cse"], "no such file"),
    ],
)
def test_bad_usage(opt, arguments, message):
    run = opt({"a.mlir": FOLDED}, *arguments)
    assert (run.status, run.output) == (2, "")
    assert message in run.errors


@pytest.mark.parametrize(("text", "flag"), [(MISCOMPILED, "--canonicalize"), (BADLY_DECOMPOSED, DECOMPOSE)])
def test_the_emitted_test_fails_until_the_fault_is_gone(opt, tmp_path, text, flag):
    (result,) = opt({"a.mlir": text}, "--emit", "out", "--", flag).results.values()
    test = Path(result["emitted"], "test.mlir")
    assert not run_lit_test(test, tmp_path)
    test.write_text(test.read_text().replace(flag, "--cse", 1))
    assert run_lit_test(test, tmp_path)


REFERRING = """memref.global "private" constant @table : memref<i8> = dense<11>
func.func @global() -> memref<i8> {
  %m = memref.get_global @table : memref<i8>
  return %m : memref<i8>
}
func.func @blob() -> tensor<2xi8> {
  %c = arith.constant dense_resource<w> : tensor<2xi8>
  return %c : tensor<2xi8>
}
func.func @odd_name() -> i8 {
  "my.with-region"() ({ "my.end"() : () -> () }) : () -> ()
  %c = arith.constant 11 : i8
  return %c : i8
}
{-# dialect_resources: { builtin: { w: "0x010000000102" } } #-}
"""


def test_a_function_is_unchanged_only_if_all_that_it_refers_to_is(opt, tmp_path):
    tool = write_script(
        tmp_path / "my-opt",
        'case "$*" in *--cse*) edit="s/11/12/; s/0102/0103/";; esac\n'
        f'sed "$edit" | {require("mlir-opt-22")} "$@"',
    )
    run = opt({"a.mlir": UNCHANGED + REFERRING}, "--", "--allow-unregistered-dialect", "--cse", tool=tool)
    assert run.verdicts == {
        "unchanged": "unchanged",
        "global": "refuted",
        "blob": "refuted",
        "odd_name": "unsupported",
    }


def test_a_pass_may_convert_a_result_type(opt):
    text = "func.func @f() -> i64 {\n  %r = arith.constant 1 : i64\n  return %r : i64\n}\n"
    run = opt({"a.mlir": text}, "--", "--iree-input-conversion-demote-i64-to-i32", tool="iree-opt")
    assert run.results["f"]["detail"] == "the passes change the function's signature"


def test_padding_with_its_copy_back_is_proved(opt):
    text = """func.func @f(%x: tensor<5xf32>, %y: tensor<5xf32>) -> tensor<5xf32> {
      %r = linalg.add ins(%x, %x : tensor<5xf32>, tensor<5xf32>) outs(%y : tensor<5xf32>) -> tensor<5xf32>
      return %r : tensor<5xf32>
    }
    module attributes {transform.with_named_sequence} {
      transform.named_sequence @__transform_main(%root: !transform.any_op) {
        %add = transform.structured.match ops{["linalg.add"]} in %root
          : (!transform.any_op) -> !transform.any_op
        %padded:3 = transform.structured.pad %add pad_to_multiple_of [4] {
          padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32], padding_dimensions = [0]
        } : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
        transform.yield
      }
    }"""
    assert opt({"a.mlir": text}, "--", "--transform-interpreter").verdicts == {"f": "proved"}


@pytest.mark.parametrize(
    ("mark", "verdict"), [("gpu.kernel", "proved"), ("gpu.known_block_size", "unsupported")]
)
def test_only_what_the_compiler_has_verified_is_not_doubted(opt, mark, verdict):
    marking = f"""module attributes {{transform.with_named_sequence}} {{
{FOLDED}
transform.named_sequence @__transform_main(%root: !transform.any_op {{transform.readonly}}) {{
  %f = transform.structured.match ops{{["func.func"]}} in %root : (!transform.any_op) -> !transform.any_op
  transform.annotate %f "{mark}" : !transform.any_op
  transform.yield
}}
}}"""
    run = opt({"a.mlir": marking}, "--", "--transform-interpreter", "--canonicalize")
    assert run.verdicts["folded"] == verdict
