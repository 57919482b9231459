"""A tool together with what makes it apply one rule."""

from __future__ import annotations

import re
import shlex
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from shapecheck import ir
from shapecheck.errors import InputError
from shapecheck.hunt.cases import substituted
from shapecheck.mlir.pipeline import Pipeline, group_flags
from shapecheck.mlir.printer import print_function, value_names
from shapecheck.mlir.reader import read_text
from shapecheck.mlir.tool import Tool, ToolRun
from shapecheck.mlir.vocabulary import older_names
from shapecheck.report.regression import transform_module
from shapecheck.rules.declaration import Rule

_GENERIC_FORM = ("--mlir-print-op-generic", "--mlir-print-local-scope")
_GENERIC_FUNCTION = re.compile(r'^( *)"\w+\.func"\(.*\n(?:.*\n)*?\1\}\).*', re.M)
_CUSTOM_FUNCTION = re.compile(r"^( *)\w+\.func\b[\w ]* @f\(.*\n(?:.*\n)*?\1\}", re.M)
_NUMBERED = re.compile(r'sym_name = "f(\d*)"')
_FEW = 4
_NOTHING = ir.Function("f", ir.Block((), (), ()), ())


@dataclass(frozen=True)
class Outcome:
    status: Literal["ok", "invalid", "failed", "crashed", "hung", "rejected"]
    """`invalid` is the verdict of the tool's verifier on its output, and `rejected` on its input.

    A pass has `failed` if it gave an error of its own, as a transform op does that cannot apply.
    """
    printed: str = ""
    reason: str = ""
    names: tuple[str, ...] = ()
    """Those that the arguments had in the input."""

    @cached_property
    def function(self) -> ir.Function | None:
        try:
            (read,) = read_text(self.printed)
        except (InputError, ValueError):
            return None
        names = {value: "" for op in read.body.walk() for value in op.results}
        names.update(zip(read.arguments, self.names))
        renamed = {value: ir.Value(value.type, name) for value, name in names.items()}
        return ir.Function("f", substituted(read.body, renamed), read.result_types)


class Compiler:
    def __init__(self, tool: Tool, rule: Rule, llvm: int) -> None:
        self.tool = tool
        self.llvm = llvm
        self._rule = rule
        self._hasty_tool = replace(tool, timeout=tool.timeout / 4)
        interpreter = ["--transform-interpreter"] * bool(rule.transform)
        (self.flags,) = Pipeline.of(group_flags([*interpreter, *rule.trigger])).commands
        self.script = transform_module(rule.transform) if rule.transform else ""
        for new, old in older_names(llvm).items():
            self.script = self.script.replace(f'"{new}"', f'"{old}"')
        self._in_batches: dict[str, Outcome] = {}
        self._alone: dict[str, Outcome] = {}

    @property
    def trigger(self) -> tuple[str, ...]:
        return *self.flags, self.script

    @property
    def words(self) -> list[str]:
        is_on_path = shutil.which(self.tool.name) == self.tool.path
        return [self.tool.name if is_on_path else self.tool.path, *self.flags]

    def hasty(self) -> Compiler:
        """One that gives up sooner. A hang that it meets has yet to be confirmed."""
        return Compiler(self._hasty_tool, self._rule, self.llvm)

    def source(self, function: ir.Function) -> str:
        return print_function(function, llvm=self.llvm) + self.script

    def command(self, function: ir.Function) -> str:
        """For a POSIX shell. It carries its input."""
        source, end = self.source(function), "EOF"
        while end in source:
            end += "_"
        return f"{shlex.join(self.words)} <<'{end}'\n{source}{end}"

    def obstacle(self) -> str | None:
        """Why the tool cannot be made to apply the rule."""
        if not self.flags:
            return "the rule has no trigger or transform, so nothing tells the compiler to apply it"
        run = self.tool.run(self.source(_NOTHING), self.flags)
        if run.ok:
            return None
        # A pass or a script may well fail on an empty function, but only once it has been read.
        is_built = "Pass Manager" in self.tool.run("", [*self.flags, "--dump-pass-pipeline"]).errors
        if is_built and self.tool.run(self.source(_NOTHING)).ok:
            return None
        return f"{self.tool.name} lacks the trigger: {self._complaint(run)}"

    def prefetch(self, functions: Iterable[ir.Function]) -> None:
        """Runs them in one process. Those that do not come through are left to be run alone."""
        sources = {self.source(function): function for function in functions}
        self._run_batch([each for each in sources.items() if each[0] not in self._in_batches | self._alone])

    def outcome(self, function: ir.Function) -> Outcome:
        """Perhaps from a batch, in which a pattern that keeps state acts otherwise than alone."""
        source = self.source(function)
        return self._alone.get(source) or self._in_batches.get(source) or self.alone(function)

    def alone(self, function: ir.Function) -> Outcome:
        source = self.source(function)
        if source not in self._alone:
            self._alone[source] = replace(self._run_alone(source), names=_argument_names(function))
        return self._alone[source]

    def custom_form(self, function: ir.Function) -> str | None:
        """The output as a user sees it."""
        run = self.tool.run(self.source(function), [*self.flags, "--mlir-print-local-scope"])
        found = _CUSTOM_FUNCTION.search(run.output)
        return found[0] if found else None

    def _run_batch(self, batch: Sequence[tuple[str, ir.Function]]) -> None:
        if len(batch) < 2:
            return
        chunks = [self.source(replace(function, name=f"f{at}")) for at, (_, function) in enumerate(batch)]
        run = self._hasty_tool.run(
            "// -----\n".join(chunks), [*self.flags, *_GENERIC_FORM, "--split-input-file"]
        )
        if run.status == "crashed" and len(batch) > _FEW:
            self._run_batch(batch[: len(batch) // 2])
            self._run_batch(batch[len(batch) // 2 :])
        elif not run.died:
            printed = _functions(run)
            for at, (source, function) in enumerate(batch):
                if str(at) in printed:
                    self._in_batches[source] = Outcome(
                        "ok", printed[str(at)], names=_argument_names(function)
                    )

    def _run_alone(self, source: str) -> Outcome:
        run = self.tool.run(source, [*self.flags, *_GENERIC_FORM])
        if run.status == "ok" or run.status == "crashed" or run.status == "hung":
            return Outcome(run.status, _functions(run).get("", "") if run.ok else "", run.reason)
        # The same passes succeed with the verifier off only if the verifier is what stopped them.
        unverified = self.tool.run(source, [*self.flags, *_GENERIC_FORM, "--verify-each=false"])
        if unverified.ok:
            return Outcome("invalid", _functions(unverified).get("", ""), self._complaint(run))
        return Outcome("failed" if self.tool.run(source).ok else "rejected", reason=self._complaint(run))

    def _complaint(self, run: ToolRun) -> str:
        complaint = run.reason.partition("error: ")[2] or run.reason.removeprefix(f"{self.tool.name}: ")
        return complaint.partition("  Try: ")[0].strip()


def _argument_names(function: ir.Function) -> tuple[str, ...]:
    return tuple(map(value_names(function).__getitem__, function.arguments))


def _functions(run: ToolRun) -> dict[str, str]:
    """By the number in their names."""
    found = (each[0] for each in _GENERIC_FUNCTION.finditer(run.output))
    return {name[1]: text for text in found if (name := _NUMBERED.search(text))}
