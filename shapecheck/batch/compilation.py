"""What a compiler does to one chunk."""

from __future__ import annotations

import re
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from shapecheck.batch.chunks import Chunk
from shapecheck.batch.pool import with_margin
from shapecheck.batch.snapshot import GENERIC_FORM, LOCAL_SCOPE, Snapshot, read_snapshot
from shapecheck.batch.validate import Pair, check_named, pair_functions, with_source_line, without_check
from shapecheck.check.buffers.signatures import passes_buffers
from shapecheck.check.conventions import convention_of
from shapecheck.concrete.verifier import first_violation
from shapecheck.errors import InputError
from shapecheck.ir import Function, Location
from shapecheck.mlir.pipeline import Pipeline
from shapecheck.mlir.reader import STDIN
from shapecheck.mlir.tool import Tool, ToolRun
from shapecheck.options import Options
from shapecheck.report.outcome import with_extra
from shapecheck.results import Kind, Result, Verdict

_DIAGNOSTIC = re.compile(rf"{STDIN}:([1-9]\d*):(\d+): error: (.*)")
_BAD_FLAG = re.compile(
    r"Unknown command line argument|does not refer to a registered pass|no such option|for the -+\S+ option:"
)
_OWN_OPTION = re.compile(
    r"argument '(--(?:tool|each-pass|lit|format|emit|jobs|timeout|llvm|assume|assume-finite|exact-floats"
    r"|baseline|write-baseline|cache|plugin|shard|seed|count|budget|verbose)|-[jv])(?:=[^']*|\d*)'"
)
_TOP_MODULE = re.compile(r'\n([#!][\w$.-]+ = .*\n)*+(module |"builtin\.module"\()')
_UNVERIFIED = "--verify-each=false"
_RUNS_BESIDE_PREFIXES = 6


@dataclass(frozen=True)
class Compiled:
    entries: Sequence[Pair | Result] = ()
    """A pair is still to be checked."""
    skipped: str | None = None
    """Why the chunk has nothing to check."""
    unreadable: InputError | None = None
    """The compiler's complaint, if it does not accept the chunk even with no pass."""
    bad_flags: str | None = None
    """The compiler's complaint, if it does not accept the flags."""


@dataclass(frozen=True)
class Compilation:
    tool: Tool
    chunk: Chunk
    options: Options

    def compile(self) -> Compiled:
        started = time.monotonic()
        compiled = self._compile()
        seconds = time.monotonic() - started
        entries = [
            replace(each, seconds=seconds) if self.is_about_chunk(each) and isinstance(each, Result) else each
            for each in compiled.entries
        ]
        return replace(compiled, entries=entries)

    def is_about_chunk(self, entry: Pair | Result) -> bool:
        return entry.name == str(self.chunk.location)

    def _compile(self) -> Compiled:
        parsed = self.run(self.chunk.pipeline.without_passes())
        if unfinished := self._unfinished(parsed):
            return unfinished
        if parsed.died:
            return Compiled([self._about_chunk("refuted", f"{self.tool.name} {parsed.reason}", "crash")])
        if not parsed.ok:
            return self._unreadable(parsed)
        try:
            return self._rewrite(parsed)
        except InputError as error:
            return Compiled([self._about_chunk("unsupported", error.cause, location=error.location)])

    def lost(self, why: str) -> Result:
        return self._about_chunk("unknown", why)

    def _unfinished(self, run: ToolRun) -> Compiled | None:
        """For a run that says nothing about the passes."""
        if run.status == "stopped":
            return Compiled([self.lost(f"{self.tool.name} {run.reason}")])
        if run.status == "rejected" and _BAD_FLAG.search(run.reason):
            why = flag_complaint(self.tool, run)
            return Compiled([self._about_chunk("unknown", why)], bad_flags=why)
        return None

    def prefixes(self) -> list[tuple[str, Pipeline]]:
        return list(self.chunk.pipeline.prefixes(self.tool.general_options))

    def run(self, pipeline: Pipeline, form: Sequence[str] = GENERIC_FORM, verify: bool = True) -> ToolRun:
        run = ToolRun("ok", self.chunk.padded)
        *earlier, last = pipeline.commands
        for flags in [*([*command, *GENERIC_FORM] for command in earlier), [*last, *form]]:
            if run.ok:
                run = self._with_resources(run.output, flags if verify else [*flags, _UNVERIFIED])
        return run

    def _with_resources(self, text: str, flags: Sequence[str]) -> ToolRun:
        """Local scope leaves out the blobs, so a second run prints them."""
        run = without_chatter(self.tool.run(text, flags))
        if not (run.ok and LOCAL_SCOPE in flags and "dense_resource<" in run.output):
            return run
        whole = self.tool.run(text, [flag for flag in flags if flag != LOCAL_SCOPE])
        _, opener, resources = whole.output.partition("\n{-#\n")
        return replace(run, output=run.output + opener + resources) if whole.ok else whole

    def snapshot(self, run: ToolRun, is_verified: bool = True) -> Snapshot:
        return read_snapshot(run.output, self.chunk, self.options.stated_llvm, is_verified)

    @property
    def limit(self) -> float:
        """Seconds for it all. Each run of the tool and each check has its own limit, which this backs up."""
        runs = len(list(self.chunk.pipeline.prefixes(()))) + _RUNS_BESIDE_PREFIXES
        return with_margin(self.options.timeout) * runs * len(self.chunk.pipeline.stages)

    def _rewrite(self, parsed: ToolRun) -> Compiled:
        run = self.run(self.chunk.pipeline)
        if run.ok:
            before = self.snapshot(parsed)
            try:
                entries = _compare(before, before if run.output == parsed.output else self.snapshot(run))
            except InputError:
                # The verifier lets some things pass that the parser does not, such as a vector of no lanes.
                again = self.tool.run(run.output, self.chunk.pipeline.without_passes().commands[0])
                if again.status != "rejected":
                    raise
                return Compiled([self._rejected_output(again.reason.partition("error: ")[2], None, None)])
            return Compiled(entries, skipped=None if entries else "it holds no function")
        if self.chunk.may_be_rejected and not run.died:
            return Compiled(skipped="the test expects an error")
        if unfinished := self._unfinished(run):
            return unfinished
        culprit, failing = self._first_failure()
        if run.died:
            crash = self._about_chunk("refuted", f"{self.tool.name} {run.reason}", "crash")
            return Compiled([with_culprit(crash, culprit)])
        # The same passes succeed with the verifier off only if the verifier is what stopped them.
        unverified = self.run(failing, verify=False)
        error = self._diagnostic(run)
        if not unverified.ok:
            why = f"{culprit or self.tool.name} failed: {error.cause}"
            return Compiled([self._about_chunk("unknown", why, location=error.location)])
        before = self.snapshot(parsed, is_verified=False)
        try:
            return Compiled(self._with_invalid_ir(before, unverified, failing, culprit, error))
        except InputError:  # IR with a null operand, for one, has no text that can be read
            return Compiled([self._rejected_output(error.cause, error.location, culprit)])

    def _with_invalid_ir(
        self, before: Snapshot, unverified: ToolRun, failing: Pipeline, culprit: str | None, error: InputError
    ) -> list[Pair | Result]:
        """Invalid functions are judged as the pass at fault left them; the others after all passes."""
        final = self.run(self.chunk.pipeline, verify=False)
        early = _compare(before, self.snapshot(unverified, is_verified=False))
        late = _compare(before, self.snapshot(final, is_verified=False)) if final.ok else None
        entries: list[Pair | Result] = []
        for position, entry in enumerate(early):
            if isinstance(entry, Pair) and first_violation(entry.after, self.options.llvm):
                result = check_rewritten(entry, self.options)
                entries.append(with_culprit(result, culprit) if result.verdict == "refuted" else result)
            elif late:
                entries.append(late[position])
            else:
                why = f"{self.tool.name} stopped at invalid IR before it ran all passes"
                entries.append(without_check(before.functions[position], "unknown", why))
        if any(isinstance(entry, Result) and entry.kind == "invalid-ir" for entry in entries):
            return entries
        # The broken rule is none that we model, so the compiler's verifier is the witness.
        return [self._rejected_output(error.cause, error.location, culprit), *entries]

    def _rejected_output(self, cause: str, location: Location | None, culprit: str | None) -> Result:
        why = f"{self.tool.name} rejects its own output: {cause}"
        return with_culprit(self._about_chunk("refuted", why, "invalid-ir", location), culprit)

    def _first_failure(self) -> tuple[str | None, Pipeline]:
        prefixes = self.prefixes()
        for name, pipeline in prefixes[:-1]:
            if not self.run(pipeline).ok:
                return name, pipeline
        return prefixes[-1][0] if prefixes else None, self.chunk.pipeline

    def _diagnostic(self, run: ToolRun) -> InputError:
        found = _DIAGNOSTIC.match(run.reason)
        if not found:
            return InputError(re.sub(r"^<\w+>(:0)+: error: ", "", run.reason), self.chunk.location)
        error = InputError(found[3], Location(self.chunk.file, int(found[1]), int(found[2])))
        return with_source_line(error, self.chunk.file, self.chunk.padded)

    def _unreadable(self, parsed: ToolRun) -> Compiled:
        if self.chunk.may_be_rejected:
            return Compiled(skipped="the test expects an error")
        error = self.rejection(parsed)
        return Compiled(
            [self._about_chunk("unsupported", error.cause, location=error.location)], unreadable=error
        )

    def rejection(self, parsed: ToolRun) -> InputError:
        error = self._diagnostic(parsed)
        return InputError(
            f"{self.tool.name} rejects the input: {error.cause}", error.location, error.source_line
        )

    def _about_chunk(
        self, verdict: Verdict, detail: str, kind: Kind | None = None, location: Location | None = None
    ) -> Result:
        place = self.chunk.location
        return Result(name=str(place), verdict=verdict, kind=kind, detail=detail, location=location or place)


def without_chatter(run: ToolRun) -> ToolRun:
    """`transform.print` and many test passes write to standard output, ahead of the result."""
    starts = [module.start() for module in _TOP_MODULE.finditer("\n" + run.output)]
    return replace(run, output=run.output[starts[-1] :]) if starts else run


def flag_complaint(tool: Tool, run: ToolRun) -> str:
    reason = run.reason.removeprefix("<unknown>:0: error: ").removeprefix(f"{tool.name}: ")
    reason = reason.partition("  Try: ")[0]
    own = _OWN_OPTION.search(reason)
    hint = f" If you mean shapecheck's {own[1]}, put it before `--`." if own else ""
    return f"{tool.name} does not accept these flags: {reason}{hint}"


def check_rewritten(pair: Pair, options: Options) -> Result:
    """As `check_named`, but what is wrong with one function's input does not stop the others."""
    if _changes_convention(pair.before, pair.after):
        return without_check(pair.before, "unsupported", "the passes change the function's signature")
    try:
        return check_named(pair, options)
    except InputError as error:
        return replace(without_check(pair.before, "unsupported", error.cause), location=error.location)


def _compare(before: Snapshot, after: Snapshot) -> list[Pair | Result]:
    entries = pair_functions(before.functions, after.functions)
    for position, pair in enumerate(entries):
        if not isinstance(pair, Pair):
            continue
        if before.digests[pair.before] == after.digests[pair.after]:
            entries[position] = without_check(pair.before, "unchanged")
    return entries


def _changes_convention(before: Function, after: Function) -> bool:
    """Lowerings change a signature on purpose, along with its callers. The checker knows bufferization."""
    old, new = (([value.type for value in each.arguments], each.result_types) for each in (before, after))
    is_known = passes_buffers(before) or passes_buffers(after) or convention_of(before, after)
    return old != new and not is_known


def with_culprit(result: Result, culprit: str | None) -> Result:
    return with_extra(result, **{"pass": culprit}) if culprit else result
