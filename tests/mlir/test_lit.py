import pytest

from shapecheck.mlir.lit import Unusable, read_run_lines
from shapecheck.mlir.lit_directives import excuse


def only_run(text):
    (run,) = read_run_lines(text, "/tests/a.mlir")
    return run


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("// RUN: mlir-opt %s -cse | FileCheck %s", [["-cse"]]),
        ("// RUN: iree-opt --cse < %s 2>&1 | FileCheck %s", [["--cse"]]),
        ("// RUN: cat %s | my-opt --cse - > %t", [["--cse"]]),
        ("// RUN: mlir-opt %s \\\r\n// RUN:   --cse -o %t\r\n", [["--cse"]]),
        ("// RUN: mlir-opt %s -cse | mlir-opt -inline | mlir-runner -e main", [["-cse"], ["-inline"]]),
        ('// RUN: mlir-opt %s -canonicalize="a=1 b=2"', [["-canonicalize=a=1 b=2"]]),
        ("// RUN: mlir-opt -p 'builtin.module(cse)' %s", [["-p=builtin.module(cse)"]]),
        ("// DEFINE: %{run} = mlir-opt %s\n// RUN: %{run} --cse", [["--cse"]]),
        ("// RUN: mlir-opt %s -p='builtin.module(\\\n// RUN:cse)'", [["-p=builtin.module(cse)"]]),
        ("// DEFINE: %{run} = mlir-opt\\\n// DEFINE:%s\n// RUN: %{run} --cse", [["--cse"]]),
        ("RUN: mlir-opt %s --cse", [["--cse"]]),
        ("// RUN: %if !cuda %{ mlir-opt %s --cse %}", [["--cse"]]),
        ("// RUN: mlir-opt %s %if cuda %{ --inline %} %else %{ --cse %}", [["--cse"]]),
        ("// RUN: mlir-opt %s %if true %{ %if cuda %{ --inline %} --cse %}", [["--cse"]]),
        ("// RUN: rm -f %t && mlir-opt %s --cse; touch x", [["--cse"]]),
        ("// RUN: mlir-opt %s --cse\n// END.\n// RUN: mlir-opt %s --inline", [["--cse"]]),
        (
            "// RUN: mlir-opt %s --transform-preload-library=transform-library-paths=%p/lib.mlir",
            [["--transform-preload-library=transform-library-paths=/tests/lib.mlir"]],
        ),
    ],
)
def test_the_flags_of_a_run_line(text, commands):
    assert only_run(text).pipeline.commands == commands


def test_a_run_line_says_how_to_split_and_whether_errors_are_meant():
    plain, other = read_run_lines(
        "// RUN: mlir-opt %s\n// RUN: not mlir-opt %s -split-input-file -verify-diagnostics", "a.mlir"
    )
    assert (plain.split_marker, plain.verifies_diagnostics, plain.expects_failure) == (None, False, False)
    assert (other.split_marker, other.verifies_diagnostics, other.expects_failure) == ("// -----", True, True)
    assert other.line == 2


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("mlir-opt %s --load-pass-plugin=a.so", "would run code"),
        ("mlir-opt %s --snapshot-op-locations=filename=x", "might write"),
        ("mlir-opt %s @flags.txt", "another file"),
        ("mlir-opt %t --cse", "does not read the test file"),
        ("sed s/a/b/ %s | mlir-opt --cse", "does not read the test file"),
        ("env MODE=1 mlir-opt %s --cse", "started by env"),
        ("mlir-opt %s --cse='open", "no closing quotation"),
    ],
)
def test_a_line_that_cannot_be_repeated_safely_says_why(script, reason):
    run = only_run(f"// RUN: {script}")
    assert isinstance(run, Unusable)
    assert reason in run.reason


@pytest.mark.parametrize(
    "script",
    ["mlir-opt %s --cse | sed s/a/b/ | mlir-opt --inline", "mlir-opt %t --inline; mlir-opt %s --cse"],
)
def test_every_compiler_of_a_line_is_used_or_reported(script):
    runs = read_run_lines(f"// RUN: {script}", "a.mlir")
    assert [run.pipeline.commands for run in runs if not isinstance(run, Unusable)] == [[["--cse"]]]
    assert len(runs) == 2


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("*", True),
        ("cuda, true", True),
        ("cuda", False),
        ("target={{.*}}", True),
        ("target=sparc{{.*}}", False),
        ("true || cuda && cuda", True),
        ("(true || cuda) && cuda", False),
        ("!(cuda || system-windows) && !!true", True),
        ("{{(}}", False),
    ],
)
@pytest.mark.parametrize("keyword", ["XFAIL", "UNSUPPORTED"])
def test_a_test_is_excused_if_its_condition_holds(keyword, condition, holds):
    assert bool(excuse(f"// {keyword}: {condition}\n// RUN: mlir-opt %s")) == holds


def test_other_programs_are_left_out():
    assert read_run_lines("// RUN: mlir-translate %s | FileCheck %s", "a.mlir") == []
