"""A tool together with what makes it apply one rewrite."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from shapecheck import ir
from shapecheck.batch.compilation import without_chatter
from shapecheck.batch.faults import printed_function
from shapecheck.batch.snapshot import LOCAL_SCOPE
from shapecheck.errors import InputError
from shapecheck.hunt.cases import rewritten
from shapecheck.hunt.triggers import Trigger
from shapecheck.mlir.printer import value_names
from shapecheck.mlir.reader import read_text
from shapecheck.mlir.tool import Tool, ToolRun
from shapecheck.options import Options

_GENERIC_FORM = ("--mlir-print-op-generic", LOCAL_SCOPE)
_START_OF_CHUNK = re.compile(r'^(?="builtin\.module"\()', re.M)
_IN_BATCH = "in_batch_"
_NUMBERED = re.compile(rf'sym_name = "{_IN_BATCH}(\d+)"')
_FEW = 4
_NOTHING = ir.Function("f", ir.Block((), (), ()), ())


@dataclass(frozen=True)
class Outcome:
    status: Literal["ok", "invalid", "failed", "crashed", "hung", "rejected"]
    """`invalid` is the verdict of the tool's verifier on its output, and `rejected` on its input.

    A pass has `failed` if it gave an error of its own, as a transform op does that cannot apply.
    """
    function: ir.Function | None = None
    reason: str = ""


class Compiler:
    def __init__(self, tool: Tool, trigger: Trigger, options: Options) -> None:
        self.tool, self.trigger, self.options, self.llvm = tool, trigger, options, options.llvm
        self._hasty_tool = replace(tool, timeout=tool.timeout / 4)
        self._in_batches: dict[str, Outcome] = {}
        self._alone: dict[str, Outcome] = {}

    @property
    def commands(self) -> list[list[str]]:
        """Each is piped into the next."""
        return [[self.tool.spelling, *flags] for flags in self.trigger.stages]

    def hasty(self) -> Compiler:
        """One that gives up sooner. A hang that it meets has yet to be confirmed."""
        return Compiler(self._hasty_tool, self.trigger, self.options)

    def source(self, function: ir.Function) -> str:
        return self.trigger.around(function, self.llvm)

    def command(self, function: ir.Function) -> str:
        """For a POSIX shell. It carries its input."""
        source, end = self.source(function), "EOF"
        while end in source:
            end += "_"
        first, *later = map(shlex.join, self.commands)
        return " | ".join([f"{first} <<'{end}'", *later]) + f"\n{source}{end}"

    def obstacle(self) -> str | None:
        """Why the tool cannot be made to apply the rewrite."""
        if not self.trigger.flags:
            return "the rule has no trigger or transform, so nothing tells the compiler to apply it"
        run = self._run(self.source(_NOTHING))
        if run.ok:
            return None
        # A pass or a script may well fail on an empty function, but only once it has been read.
        trials = (self.tool.run("", [*flags, "--dump-pass-pipeline"]) for flags in self.trigger.stages)
        if all(each.ok or "Pass Manager" in each.errors for each in trials) and self._reads(
            self.source(_NOTHING)
        ):
            return None
        return f"{self.tool.name} lacks the trigger: {self._complaint(run)}"

    def prefetch(self, functions: Iterable[ir.Function]) -> None:
        """Runs them in one process. Those that do not come through are left to be run alone."""
        if self.trigger.suits_batches:
            sources = {self.source(function): function for function in functions}
            self._run_batch(
                [each for each in sources.items() if each[0] not in self._in_batches | self._alone]
            )

    def outcome(self, function: ir.Function) -> Outcome:
        """Perhaps from a batch, in which a pattern that keeps state acts otherwise than alone."""
        source = self.source(function)
        return self._alone.get(source) or self._in_batches.get(source) or self.alone(function)

    def alone(self, function: ir.Function) -> Outcome:
        source = self.source(function)
        if source not in self._alone:
            self._alone[source] = self._run_alone(source, function)
        return self._alone[source]

    def custom_form(self, function: ir.Function) -> str | None:
        """The output as a user sees it."""
        return printed_function(self._run(self.source(function), [LOCAL_SCOPE]).output, function.name)

    def _run(self, text: str, form: Sequence[str] = (), throughout: Sequence[str] = ()) -> ToolRun:
        *earlier, last = self.trigger.stages
        run = ToolRun("ok", text)
        for flags in [*((*stage, *_GENERIC_FORM) for stage in earlier), (*last, *form)]:
            if run.ok:
                run = without_chatter(self.tool.run(run.output, [*flags, *throughout]))
        return run

    def _reads(self, source: str) -> bool:
        return self.tool.run(source, self.trigger.parsing).ok

    def _run_batch(self, batch: Sequence[tuple[str, ir.Function]]) -> None:
        if len(batch) < 2:
            return
        numbered = [replace(function, name=f"{_IN_BATCH}{at}") for at, (_, function) in enumerate(batch)]
        flags = [*self.trigger.flags, *_GENERIC_FORM, "--split-input-file"]
        run = self._hasty_tool.run("// -----\n".join(map(self.source, numbered)), flags)
        if run.status == "crashed" and len(batch) > _FEW:
            self._run_batch(batch[: len(batch) // 2])
            self._run_batch(batch[len(batch) // 2 :])
        elif not run.died:
            for printed in _START_OF_CHUNK.split(run.output):
                if number := _NUMBERED.search(printed):
                    source, function = batch[int(number[1])]
                    if read := self._read(printed, function, f"{_IN_BATCH}{number[1]}"):
                        self._in_batches[source] = Outcome("ok", read)

    def _run_alone(self, source: str, function: ir.Function) -> Outcome:
        run = self._run(source, _GENERIC_FORM)
        if run.status == "ok":
            read = self._read(run.output, function, function.name)
            # The verifier lets some things pass that the parser does not, such as a vector of no lanes.
            again = run if read else self.tool.run(run.output, self.trigger.parsing)
            return (
                Outcome("invalid", reason=self._complaint(again))
                if again.status == "rejected"
                else Outcome("ok", read)
            )
        if run.status == "crashed" or run.status == "hung":
            return Outcome(run.status, reason=run.reason)
        # The same passes succeed with the verifier off only if the verifier is what stopped them.
        unverified = self._run(source, _GENERIC_FORM, ["--verify-each=false"])
        if unverified.ok:
            return Outcome(
                "invalid", self._read(unverified.output, function, function.name), self._complaint(run)
            )
        return Outcome("failed" if self._reads(source) else "rejected", reason=self._complaint(run))

    def _read(self, printed: str, given: ir.Function, name: str) -> ir.Function | None:
        """With the names that the function and its arguments had in the input."""
        try:
            (read,) = (
                each for each in read_text(printed, llvm=self.options.stated_llvm) if each.name == name
            )
        except (InputError, ValueError):
            return None
        names = {value: "" for op in read.body.walk() for value in op.results}
        names.update(zip(read.arguments, map(value_names(given).__getitem__, given.arguments)))
        renamed = {value: ir.Value(value.type, name) for value, name in names.items()}
        return replace(read, name=given.name, body=rewritten(read.body, renamed), location=None)

    def _complaint(self, run: ToolRun) -> str:
        complaint = run.reason.partition("error: ")[2] or run.reason.removeprefix(f"{self.tool.name}: ")
        return complaint.partition("  Try: ")[0].strip()
