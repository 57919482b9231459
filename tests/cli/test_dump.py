"""`dump` on logs as the compilers write them."""

import json
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.support import ROOT, require

MISCOMPILED = (ROOT / "examples" / "strided-insert.mlir").read_text()
TWICE = """func.func @NAME(%x: tensor<?xi32>) -> tensor<?xi32> {
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      outs(%x : tensor<?xi32>) {
  ^bb0(%a: i32):
    %zero = arith.constant 0 : i32
    %b = arith.muli %a, %a : i32
    %c = arith.muli %a, %a : i32
    %d = arith.addi %b, %c : i32
    %e = arith.addi %d, %zero : i32
    linalg.yield %e : i32
  } -> tensor<?xi32>
  return %y : tensor<?xi32>
}
"""
F, G = TWICE.replace("NAME", "f"), TWICE.replace("NAME", "g").replace("muli", "xori")
PIPELINE = "--pass-pipeline=builtin.module(symbol-dce,func.func(cse),symbol-dce,canonicalize,symbol-dce)"
STEPS = [(name, flag, "proved") for name in "fg" for flag in ("canonicalize", "cse")]
AFTER, BEFORE = "--mlir-print-ir-after-all", "--mlir-print-ir-before-all"


def log_of(text, *flags, tool="mlir-opt-22"):
    """With the compiler's result in it too, as `2>&1` leaves it."""
    command = [require(tool), *flags]
    return subprocess.run(
        command, input=text, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ).stdout


def written(*dumps):
    """A log of after-dumps, from pairs of a pass and a program."""
    return "".join(f"// -----// IR Dump After Pass ({flag}) //----- //\n{text}\n\n" for flag, text in dumps)


@pytest.fixture
def dump(shapecheck):
    def run(log, *options, format="json"):
        Path("a.log").write_text(log)
        return shapecheck("dump", "a.log", "-j1", f"--format={format}", *options)

    return run


def results(run):
    return json.loads(run.output)["results"]


def steps(run):
    return [(each["name"], each["pass"], each["verdict"]) for each in results(run)]


@pytest.mark.parametrize(
    ("tool", "flags"),
    [
        ("mlir-opt-16", [AFTER]),
        ("mlir-opt-16", [AFTER, "--mlir-print-op-generic"]),
        ("mlir-opt-19", [AFTER, "--mlir-print-debuginfo"]),
        ("mlir-opt-22", [BEFORE]),
        ("mlir-opt-22", [BEFORE, AFTER]),
        ("mlir-opt-22", [BEFORE, AFTER, "--mlir-print-ir-after-change"]),
        ("mlir-opt-22", [AFTER, "--mlir-print-ir-module-scope", "--mlir-disable-threading"]),
        ("iree-opt", [AFTER]),
    ],
)
def test_each_change_is_one_step_under_the_flag_of_its_pass(dump, tool, flags):
    run = dump(log_of(F + G, PIPELINE, *flags, tool=tool))
    assert (run.status, sorted(steps(run))) == (0, STEPS)


@pytest.mark.parametrize("tool", ["mlir-opt-19", "mlir-opt-22"])
def test_a_tree_folder_is_read_in_the_order_of_its_passes(shapecheck, tool):
    pipeline = PIPELINE.replace("func.func(cse)", f"{'symbol-dce,' * 9}func.func(cse)")
    log_of(F + G, pipeline, AFTER, "--mlir-print-ir-tree-dir=tree", tool=tool)
    run = shapecheck("dump", "tree", "-j1", "--format=json")
    assert (run.status, sorted(steps(run))) == (0, STEPS)


def test_the_wrong_pass_is_named_with_what_it_changed(dump):
    log = log_of(F + MISCOMPILED, "--cse", "--canonicalize", "--linalg-generalize-named-ops", BEFORE, AFTER)
    run = dump(log)
    (wrong,) = [each for each in results(run) if each["verdict"] == "refuted"]
    assert (run.status, wrong["name"], wrong["pass"]) == (1, "strided_insert", "canonicalize")
    assert "tensor.insert_slice %arg0" in log.split("\n")[wrong["counterexample"]["location"]["line"] - 1]
    assert [line[0] for line in wrong["changes"] if "insert_slice" in line] == ["-", "+"]
    timelines = {each["name"]: each for each in json.loads(run.output)["timelines"]}
    assert (timelines["f"]["proved"], timelines["strided_insert"]["first_wrong_pass"]) == (
        True,
        "canonicalize",
    )
    text = dump(log, format="text").output
    assert "@f is proved from the input of cse to the output of linalg-generalize-named-ops." in text
    assert "what the pass changed" in text and "where they differ" in text
    assert "The first pass that is wrong is canonicalize (step 1)." in text
    cases = ElementTree.fromstring(dump(log, format="junit").output).iter("testcase")
    assert [each.get("name") for each in cases if each.find("failure") is not None] == [
        "strided_insert: step 1, canonicalize"
    ]


def test_the_first_pass_of_a_log_without_its_input_is_not_called_proved(dump):
    report = json.loads(dump(log_of(F, "--cse", "--canonicalize", AFTER)).output)
    assert report["timelines"][0]["from"] == "the output of cse"
    assert "does not show the input of cse" in report["skipped"][0]


def test_noise_between_dumps_and_windows_line_ends_change_nothing(dump):
    noise = (
        'a.mlir:1:1: warning: odd\nfunc.func @f() {\n^\na.mlir:1:1: note: see "x.y"() ({\n})\nno line break '
    )
    log = log_of(F + G, PIPELINE, AFTER).replace("// -----// IR", noise + "// -----// IR")
    assert sorted(steps(dump(log.replace("\n", "\r\n")))) == STEPS


@pytest.mark.parametrize("trace", ["", "PLEASE submit a bug report to somewhere\nStack dump:\n #0 0x1\n"])
def test_a_last_dump_that_is_cut_off_is_unknown_and_costs_no_other_step(dump, trace):
    log = log_of(F, "--cse", "--canonicalize", BEFORE, AFTER, "-o", "/dev/null")
    run = dump(log[: log.rindex("linalg.yield")] + "\n" + trace)
    assert (run.status, steps(run)[0], steps(run)[1][1:]) == (
        3,
        ("f", "cse", "proved"),
        ("canonicalize", "unknown"),
    )
    assert json.loads(run.output)["timelines"][0]["to"] == "the input of canonicalize"
    assert ("the compiler crashed" in results(run)[-1]["detail"]) == bool(trace)


def test_a_dump_may_stand_between_another_header_and_its_op(dump):
    first = written(("a", module(scalar("addi"), scalar("addi", "g"))))
    header, _, op = written(("b", scalar("subi"))).partition("\n")
    run = dump(f"{first}{header}\n{written(('c', scalar('muli', 'g')))}{op}")
    assert steps(run) == [("g", "c", "refuted"), ("f", "b", "refuted")]


def test_the_limit_on_size_applies_to_a_dump(dump, monkeypatch):
    log = log_of(F, *["--cse"] * 20, "--canonicalize", AFTER)
    monkeypatch.setattr("shapecheck.mlir.logs.dumps.MAX_BYTES", len(log) // 10)
    assert steps(dump(log)) == [("f", "canonicalize", "proved")]
    monkeypatch.setattr("shapecheck.mlir.logs.dumps.MAX_BYTES", 200)
    assert all("larger than the limit" in each["detail"] for each in results(dump(log)))


def test_a_step_across_a_damaged_dump_blames_neither_pass(dump):
    run = dump(written(("a", scalar("addi")), ("b", scalar("addi")[:-3]), ("c", scalar("subi"))))
    assert steps(run)[1:] == [("f", None, "refuted")]


def test_a_pass_that_fails_or_leaves_invalid_ir_is_reported(dump):
    run = dump(log_of(F, "--cse", "--test-pass-failure", AFTER))
    assert (run.status, [each["detail"] for each in results(run)]) == (3, ["test-pass-failure failed"])
    pack = (ROOT / "tests/corpus/starting/llvm-145879-decompose-pack/before.mlir").read_text()
    run = dump(log_of(pack, "--test-linalg-transform-patterns=test-decompose-linalg-pack", BEFORE, AFTER))
    assert (results(run)[0]["kind"], results(run)[0]["pass"]) == (
        "invalid-ir",
        "test-linalg-transform-patterns",
    )


def scalar(op, name="f"):
    head = f"func.func @{name}(%x: i32, %y: i32) -> i32"
    return f"{head} {{\n  %r = arith.{op} %x, %y : i32\n  return %r : i32\n}}"


def module(*ops, name=""):
    return f"module {name}{{\n" + re.sub("(?m)^", "  ", "\n".join(ops)) + "\n}"


def test_the_chunks_of_a_split_file_are_not_compared_with_each_other(dump):
    text = f"{scalar('addi')}\n// -----\n{scalar('subi')}"
    run = dump(log_of(text, "--split-input-file", "--cse", "--canonicalize", BEFORE, AFTER))
    assert (run.status, [each["name"] for each in json.loads(run.output)["timelines"]]) == (0, ["f", "f#2"])


def test_a_change_that_no_pass_accounts_for_is_never_refuted(dump):
    log = log_of(scalar("addi"), "--cse", BEFORE, AFTER, "-o", "/dev/null")
    run = dump(log + log_of(scalar("subi"), "--sccp", BEFORE, AFTER))
    assert steps(run) == [("f", None, "unknown")]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([BEFORE, AFTER], [("b::f", "cse", "proved"), ("f", "cse", "proved")]),
        ([AFTER], [("b::f", None, "unknown"), ("f", None, "unknown")]),
    ],
)
def test_namesakes_in_two_modules_are_never_mixed_up(dump, flags, expected):
    text = module(F, name="@a ") + module(G.replace("@g", "@f"), name="@b ")
    pipeline = "--pass-pipeline=builtin.module(symbol-dce,builtin.module(func.func(cse)))"
    run = dump(log_of(text, pipeline, *flags, "--mlir-disable-threading"))
    assert sorted(steps(run)) == expected
    assert not any(each["assumptions"] for each in results(run))


def threaded_log(first, second, starts, ends):
    """One pass on two functions @f at once. Each is a pair of texts; the orders are of their dumps."""
    whole = module(module(first[0], name="@a "), module(second[0], name="@b "))
    befores = [whole, *((first, second)[n][0] for n in starts)]
    log = written(*zip(["dce", "cse", "cse"], befores)).replace("After", "Before")
    return log + written(*(("cse", (first, second)[n][1]) for n in ends))


def swapped(op):
    return scalar(op), scalar(op).replace("%x, %y :", "%y, %x :")


@pytest.mark.parametrize("starts", [(0, 1), (1, 0)])
@pytest.mark.parametrize("ends", [(0, 1), (1, 0)])
@pytest.mark.parametrize(("op", "verdict"), [("muli", "proved"), ("addi", "proved"), ("subi", "unknown")])
def test_threads_may_print_two_namesakes_in_any_order(dump, starts, ends, op, verdict):
    found = results(dump(threaded_log(swapped("addi"), swapped(op), starts, ends)))
    assert sorted((each["name"], each["verdict"]) for each in found) == [("b::f", verdict), ("f", "proved")]
    for each in found:
        assert "namesake" in (each["assumptions"][0] if each["verdict"] == "proved" else each["detail"])


def test_a_function_counts_as_changed_when_its_callee_or_global_does(dump):
    caller = (
        "func.func @h(%x: i32) -> i32 {\n  %r = call @f(%x, %x) : (i32, i32) -> i32\n  return %r : i32\n}"
    )
    reader = (
        "func.func @k() -> i8 {\n  %m = memref.get_global @t : memref<i8>\n"
        "  %v = memref.load %m[] : memref<i8>\n  return %v : i8\n}"
    )
    table = 'memref.global "private" constant @t : memref<i8> = dense<1>'
    run = dump(
        written(
            ("a", module(scalar("addi"), caller, reader, table, scalar("addi", "other"))),
            ("b", scalar("subi")),
            ("c", module(scalar("subi"), caller, reader, table.replace("1", "2"), scalar("addi", "other"))),
        )
    )
    assert [step[:2] for step in steps(run)] == [("f", "b"), ("h", "b"), ("k", "c")]
    assert {step[2] for step in steps(run)} == {"refuted"}


def test_a_private_function_may_be_specialized_to_its_callers(dump):
    text = scalar("addi").replace("func @f", "func private @f") + (
        "\nfunc.func @h(%x: i32) -> i32 {\n  %c = arith.constant 3 : i32\n"
        "  %r = call @f(%x, %c) : (i32, i32) -> i32\n  return %r : i32\n}"
    )
    found = steps(dump(log_of(text, "--sccp", BEFORE, AFTER)))
    assert ("f", "sccp", "unknown") in found
    assert "refuted" not in [step[2] for step in found]


def test_a_public_function_that_goes_missing_is_undecided(dump):
    run = dump(written(("a", module(scalar("addi"), scalar("addi", "g"))), ("b", module(scalar("addi")))))
    assert steps(run) == [("g", "b", "unknown")]


@pytest.mark.parametrize("flags", [[BEFORE, AFTER], [AFTER]])
def test_what_the_inliner_does_between_its_passes_is_the_inliners(dump, flags):
    text = F.replace("func @f", "func private @f") + (
        "func.func @h(%x: tensor<?xi32>) -> tensor<?xi32> {\n"
        "  %r = call @f(%x) : (tensor<?xi32>) -> tensor<?xi32>\n  return %r : tensor<?xi32>\n}"
    )
    run = dump(log_of(text, "--symbol-dce", "--inline", *flags))
    assert ("h", "inline", "proved") in steps(run)


def weighted(body, weights=("dense<[1, 2, 3, 4]>",)):
    constants = "".join(
        f"  %w{n} = arith.constant {each} : tensor<4xi32>\n" for n, each in enumerate(weights)
    )
    head = "func.func @f(%x: tensor<4xi32>) -> tensor<4xi32>"
    return f"{head} {{\n{constants}{body}\n  return %r : tensor<4xi32>\n}}"


ELIDE = "--mlir-elide-elementsattrs-if-larger=2"
DOUBLED = "".join(f"  %{r} = arith.muli %x, %w0 : tensor<4xi32>\n" for r in "ab") + (
    "  %r = arith.addi %a, %b : tensor<4xi32>"
)


@pytest.mark.parametrize("form", [[], ["--mlir-print-op-generic"]])
def test_one_elided_constant_is_an_unknown_value_and_that_is_said(dump, form):
    (result,) = results(dump(log_of(weighted(DOUBLED), "--cse", BEFORE, AFTER, ELIDE, *form)))
    assert result["verdict"] == "proved"
    assert result["assumptions"] == ["the elided constant of type tensor<4xi32> is the same before and after"]


def test_a_pass_that_folds_into_an_elided_constant_is_not_refuted(dump):
    text = weighted("  %r = arith.addi %w0, %w0 : tensor<4xi32>")
    assert steps(dump(log_of(text, "--canonicalize", BEFORE, AFTER, ELIDE))) == [
        ("f", "canonicalize", "unknown")
    ]


def test_two_elided_constants_of_one_type_are_not_taken_for_one(dump):
    both = ["dense_resource<__elided__>"] * 2
    before, after = (weighted(f"  %r = arith.subi %w0, %w{n} : tensor<4xi32>", both) for n in (1, 0))
    assert steps(dump(written(("a", before), ("b", after)))) == [("f", "b", "unsupported")]


def test_a_blob_reaches_the_dumps_of_single_functions_and_a_change_to_it_is_seen(dump):
    blob = '\n{-#\n  dialect_resources: {\n    builtin: {\n      w: "0x04000000%s"\n    }\n  }\n#-}\n' % (
        "01000000" * 4
    )
    text = weighted(DOUBLED, ["dense_resource<w>"]) + blob
    head, tail = log_of(text, PIPELINE, AFTER, "-o", "/dev/null").rsplit("01000000", 1)
    run = dump(head + "02000000" + tail)
    assert (steps(run)[0], steps(run)[-1]) == (("f", "cse", "proved"), ("f", "symbol-dce", "refuted"))
    assert not results(run)[0]["assumptions"]


def test_the_stretch_below_our_level_is_one_line(dump):
    text = (
        "func.func @f(%c: i1, %x: i32) -> i32 {\n%r = scf.if %c -> i32 { %s = arith.addi %x, %x : i32\n"
        "scf.yield %s : i32 } else { scf.yield %x : i32 }\nreturn %r : i32 }"
    )
    passes = ["--convert-scf-to-cf", "--convert-arith-to-llvm", "--convert-func-to-llvm"]
    run = dump(log_of(text, *passes, BEFORE, AFTER), format="text")
    (row,) = [line for line in run.output.split("\n") if line.startswith("??")]
    assert re.fullmatch(r"\?\? +1-3 .* convert-scf-to-cf \.\.\. convert-func-to-llvm: not modelled .*", row)
    assert run.status == 3


def test_a_dispatch_is_followed_through_the_executables_of_iree(dump, monkeypatch):
    # Only the following is at issue here, so the hundred checks are left out.
    monkeypatch.setattr("shapecheck.batch.passes.differences.outside_level", lambda _: "any level")
    text = scalar("addi").replace("i32", "tensor<?xi32>")
    flags = ["--iree-hal-target-device=local", "--iree-hal-local-target-device-backends=llvm-cpu"]
    flags += ["--iree-llvmcpu-target-cpu=generic", "--compile-to=executable-targets", "-o", "/dev/null"]
    run = dump(log_of(text, "-", *flags, AFTER, "--mlir-print-ir-after-change", tool="iree-compile"))
    report = json.loads(run.output)
    (dispatch,) = [each for each in report["timelines"] if "dispatch" in each["name"] and each["steps"]]
    passes = [report["results"][position]["pass"] for position in dispatch["steps"]]
    landmarks = [
        "iree-hal-materialize-interfaces",
        "iree-codegen-generic-vectorization",
        "iree-convert-to-llvm",
    ]
    assert [each for each in passes if each in landmarks] == landmarks
    assert not [each for each in report["results"] if each["pass"] is None or "adaptor" in each["pass"]]
    assert report["llvm"] > 22


@pytest.mark.parametrize(
    ("log", "message"),
    [("", "holds no dump"), (F, "holds no dump"), (written(("cse", scalar("addi"))), "no function twice")],
)
def test_a_log_with_nothing_to_compare_is_bad_input(dump, log, message):
    run = dump(log, format="text")
    assert (run.status, run.output) == (2, "")
    assert run.errors.startswith("a.log: error:") and message in run.errors


def test_a_log_may_come_through_a_pipe(shapecheck):
    run = shapecheck(
        "dump", "-", "--format=json", stdin=written(("a", scalar("addi")), ("b", scalar("subi"))).encode()
    )
    assert steps(run) == [("f", "b", "refuted")]


@pytest.mark.parametrize("tool", ["mlir-opt-16", "mlir-opt-22", "iree-opt"])
def test_each_pass_gives_the_steps_of_the_log(shapecheck, tool):
    Path("a.mlir").write_text(F + G)
    run = shapecheck("opt", "a.mlir", "--tool", require(tool), "--each-pass", "--format=json", "--", PIPELINE)
    assert (run.status, sorted(steps(run))) == (0, STEPS)


def test_each_pass_keeps_the_names_and_lines_of_the_file(shapecheck):
    Path("a.mlir").write_text(F + "// -----\n" + MISCOMPILED)
    flags = ["--pass-pipeline=builtin.module(func.func(cse,canonicalize))"]
    run = shapecheck(
        "opt", "a.mlir", "--tool", require("mlir-opt-22"), "--each-pass", "--format=json", "--", *flags
    )
    found = run.results["strided_insert"]["counterexample"]
    assert (run.status, run.results["strided_insert"]["pass"]) == (1, "canonicalize")
    assert (
        "%result = tensor.insert_slice"
        in Path("a.mlir").read_text().split("\n")[found["location"]["line"] - 1]
    )
    assert [each["name"] for each in found["inputs"]] == ["x", "dest", "fill"]


def test_each_pass_reports_a_crash_after_the_steps_before_it(shapecheck):
    Path("a.mlir").write_text(F)
    flags = ["--cse", "--test-pass-crash"]
    run = shapecheck(
        "opt", "a.mlir", "--tool", require("mlir-opt-22"), "--each-pass", "--format=json", "--", *flags
    )
    assert steps(run) == [("f", "cse", "proved"), ("a.mlir:1", "test-pass-crash", "refuted")]


def test_iree_compile_is_sent_to_dump(shapecheck):
    run = shapecheck("opt", "a.mlir", "--tool", "iree-compile", "--", "--some-flag")
    assert run.status == 2
    assert "iree-compile a.mlir --some-flag --mlir-print-ir-after-all" in run.errors
    assert "shapecheck dump" in run.errors
