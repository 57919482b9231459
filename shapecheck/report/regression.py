"""Writes a lit test that fails for as long as a compiler has the fault."""

from __future__ import annotations

import re
import shlex
import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import TypedDict, cast

from shapecheck.ir import Function, Op, TensorType
from shapecheck.mlir.vocabulary import current_name, name_in
from shapecheck.report.counterexample import mlir_text
from shapecheck.report.style import printable
from shapecheck.report.text import remark
from shapecheck.results import Counterexample, Result


class Reproducer(TypedDict):
    """A fault as a real compiler showed it. `Result.extra` holds it under `reproducer`."""

    commands: list[list[str]]
    """Programs with their flags, each piped into the next."""
    input: str
    wrong_output: str | None
    """The function as the last command prints it with `--mlir-print-local-scope`, if it prints it."""


def reproducer_of(result: Result) -> Reproducer | None:
    return cast("Reproducer | None", result.extra.get("reproducer"))


def regression_test(result: Result, llvm: int) -> str | None:
    found = result.counterexample
    if reproducer := reproducer_of(result):
        commands, program = reproducer["commands"], reproducer["input"]
        notes, checks = _checks_of_output(reproducer["wrong_output"])
    elif found:
        commands, program = [["mlir-opt", *result.trigger]], mlir_text(found.before, llvm)
        notes, checks = _checks_of_pair(found, llvm)
        if script := result.extra.get("transform"):
            commands[0].insert(1, "--transform-interpreter")
            program += transform_module(str(script))
        elif not result.trigger:
            notes.append("Add the flags that perform the rewrite to the first line.")
    else:
        return None
    comments = [f"// {_inert(line)}" for line in [f"{result.name}: {remark(result)}", *notes]]
    prefix = "CHECK"
    while prefix in program + "".join(comments):
        prefix += "X"
    directives = [f"// {prefix}{check}" for check in checks]
    # `END.` keeps lit from reading the program, where a name or a string may look like a directive.
    return "\n".join([_run_line(commands, prefix), "// END.", "", *comments, "", *directives, program])


def transform_module(script: str) -> str:
    return (
        "\nmodule attributes {transform.with_named_sequence} {\n"
        "  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {\n"
        f"{textwrap.indent(textwrap.dedent(script).strip(), '    ')}\n"
        "    transform.yield\n  }\n}\n"
    )


def _run_line(commands: Sequence[Sequence[str]], prefix: str) -> str:
    quoted = [[shlex.quote(printable(word)).replace("%", "%%") for word in command] for command in commands]
    quoted[0].insert(1, "%s")
    quoted[-1].append("--mlir-print-local-scope")
    quoted.append(["FileCheck", "%s"] + [f"--check-prefix={prefix}"] * (prefix != "CHECK"))
    return "// RUN: " + " | ".join(map(" ".join, quoted))


def _checks_of_output(wrong_output: str | None) -> tuple[list[str], list[str]]:
    if wrong_output is None:
        return ["The compiler must finish, and its output must pass the verifier."], [": {{.}}"]
    lines = [_literal(line.strip()) for line in wrong_output.strip().splitlines()]
    return ["Any output passes but the wrong one."], ["-NOT: " + "{{[[:space:]]+}}".join(lines)]


def _checks_of_pair(found: Counterexample, llvm: int) -> tuple[list[str], list[str]]:
    """A compiler folds and renames what it builds, so these checks rest on little of `after`'s text."""
    label = "-LABEL: func"
    if found.kind == "invalid-ir":
        return ["The output must pass the verifier."], [label]
    before, after = found.before, found.after
    if after.body.yields and all(value in after.arguments for value in after.body.yields):
        returned = ", ".join(f"%arg{after.arguments.index(value)}" for value in after.body.yields)
        return ["Any output passes but the wrong one."], [label, f"-NOT: return {returned} :"]
    notes = [
        "The rewrite must leave this input alone. For a test that allows any other correct output,",
        "run `shapecheck opt before.mlir --emit DIR -- FLAGS` on the faulty compiler.",
    ]
    kept, had = _tensor_ops(after), _tensor_ops(before)
    if removed := list(had - kept):
        return notes, [label, f"-COUNT-{had[removed[-1]]}: {_as_printed(removed[-1], llvm)}"]
    if added := [name for name in kept if name not in had]:
        return notes, [label, f"-NOT: {_as_printed(added[-1], llvm)}"]
    return notes, [label, *(f": {line}" for line in _patterns(mlir_text(before, llvm)))]


def _tensor_ops(function: Function) -> Counter[str]:
    """How often each op that makes a tensor occurs, of those that the results need."""
    needed = set(function.body.yields)
    live: list[Op] = []
    for op in reversed(function.body.ops):
        if needed.intersection(op.results):
            nested = [op, *(inner for block in op.blocks() for inner in block.walk())]
            needed.update(value for each in nested for value in each.used_values())
            needed.update(value for each in nested for block in each.blocks() for value in block.yields)
            live += reversed(nested)
    # Casts and empty tensors come and go under canonicalization.
    return Counter(
        current_name(op.name)
        for op in reversed(live)
        if op.name not in ("tensor.cast", "tensor.empty")
        and any(isinstance(value.type, TensorType) for value in op.results)
    )


def _as_printed(name: str, llvm: int) -> str:
    """A pattern for the op, and not for a longer name or for its mention in a transform script."""
    return f"= {name_in(name, llvm)}" + "{{[ (]}}"


def _patterns(program: str) -> list[str]:
    """The lines of a function that name tensors, with any value in place of each."""
    lines = [line.strip() for line in program.splitlines()[1:] if "tensor<" in line]
    return [re.sub(r"%[\w$.#-]+", "%{{[^ ]+}}", _literal(line)) for line in lines]


def _literal(text: str) -> str:
    return re.sub(r"\[\[+|\{\{+|\{$", lambda run: "{{" + f"[{run[0][0]}]" * len(run[0]) + "}}", text)


def _inert(text: str) -> str:
    return printable(text).replace("// -----", "// - - -")
