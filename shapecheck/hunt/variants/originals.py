"""Reads a test: each of its functions with an input, and what stands around it."""

from __future__ import annotations

import contextlib
import re
import textwrap
from collections import Counter
from dataclasses import dataclass, replace
from itertools import cycle, repeat

from shapecheck import ir
from shapecheck.batch.chunks import Chunk
from shapecheck.batch.compilation import Compilation
from shapecheck.batch.snapshot import LOCAL_SCOPE
from shapecheck.concrete.verifier import first_violation
from shapecheck.dialects.shrinking import shrinking_of
from shapecheck.errors import InputError
from shapecheck.hunt.cases import ProgramWithInput, some_input
from shapecheck.hunt.compiler import Compiler
from shapecheck.hunt.fitting import CannotFit, Fitting
from shapecheck.hunt.triggers import Trigger
from shapecheck.hunt.variants.tags import with_tags
from shapecheck.ir.cloning import with_ops
from shapecheck.ir.symbols import references
from shapecheck.mlir.reading.cursor import unquoted
from shapecheck.mlir.writing.literals import identifier
from shapecheck.report.findings import Skipped
from shapecheck.results import Result
from shapecheck.smt.prover import Prover
from shapecheck.smt.solver import OutOfTime

_FUNCTION = re.compile(
    r'^(?P<indent> *)(?P<dialect>\w+)\.func\b[\w ]* @(?P<name>"[^"]*"|[\w$.-]+)\(.*?'
    r"(?P<attributes> attributes \{.*\})? \{\n(?:.*\n)*?(?P=indent)\}\n",
    re.M,
)
_SIZES = (4, 6, 3, 5)
_INDEX = 2


@dataclass(frozen=True)
class Original:
    about: Result
    """Its name, its place and its flags."""
    case: ProgramWithInput
    trigger: Trigger
    is_faithful: bool
    """Whether the compiler does to the function as we print it what it does to the test."""
    is_compiled: bool


def originals_in(compilation: Compilation) -> list[Original | Result | Skipped | InputError]:
    """A result stands for a function that cannot be varied, and an error for a chunk that cannot be read."""
    chunk = compilation.chunk
    if chunk.may_be_rejected:
        return [Skipped(f"{chunk.location}: the test expects an error")]
    parsed = compilation.run(chunk.pipeline.without_passes())
    if not parsed.ok:
        return [compilation.rejection(parsed)]
    try:
        functions = [with_tags(each, parsed.output) for each in compilation.snapshot(parsed).functions]
    except InputError as error:
        return [error]
    printed = compilation.run(chunk.pipeline.without_passes(), [LOCAL_SCOPE]).output
    places = list(_FUNCTION.finditer(printed))
    if len(places) != len(functions):
        return [InputError("its functions cannot be told from what stands around them", chunk.location)]
    outputs = _ops_in_output(compilation)
    found = [_original(compilation, *pair, outputs) for pair in zip(functions, places)]
    return [*found] or [Skipped(f"{chunk.location}: it holds no function")]


def about(chunk: Chunk, name: str, location: ir.Location | None) -> Result:
    flags = Trigger(chunk.pipeline).flags
    return Result(
        name=name, verdict="no-fault-found", location=location, trigger=flags, extra={"file": chunk.file}
    )


def _original(
    compilation: Compilation,
    function: ir.Function,
    place: re.Match[str],
    outputs: dict[str, Counter[str]],
) -> Original | Result | Skipped:
    options, result = compilation.options, about(compilation.chunk, function.name, function.location)
    if why := _obstacle(function, options.llvm):
        return replace(result, verdict="unsupported", detail=why)
    function = replace(opened(function), name=unquoted(place["name"]))
    case = _with_input(function, Prover(options.timeout), options.llvm)
    if not case.ops:
        return Skipped(f"{result.location}: @{result.name} computes nothing")
    trigger = _trigger(compilation, function, place)
    output = Compiler(compilation.tool, trigger, options).alone(function).function
    is_faithful = result.name not in outputs or (output and _ops(output)) == outputs[result.name]
    return Original(result, case, trigger, is_faithful, output is not None)


def opened(function: ir.Function) -> ir.Function:
    """With as few ops as may be that are printed as they were read."""
    return replace(
        function, body=with_ops(function.body, lambda op: replace(op, **shrinking_of(op).opened()))
    )


def _obstacle(function: ir.Function, llvm: int) -> str | None:
    for op in function.body.walk_expanded():
        if isinstance(op, ir.Unsupported):
            return ": ".join(filter(None, [f"{op.name} at {op.location or function.location}", op.reason]))
    if any(isinstance(value.type, ir.OtherType) for value in function.arguments):
        return "the type of an argument is not modelled"
    violation = first_violation(function, llvm)
    return f"it is invalid by the rules of LLVM {llvm}: {violation.reason}" if violation else None


def _with_input(function: ir.Function, prover: Prover, llvm: int) -> ProgramWithInput:
    """Sizes differ where they may, so that one which becomes static does not hide a mix-up of axes."""
    sizes = cycle(_SIZES)
    inputs = (
        some_input(each, repeat(_INDEX) if each.type == ir.INDEX else sizes) for each in function.arguments
    )
    case = ProgramWithInput(function, tuple(inputs))
    returned = _with_dead_values_returned(case)
    with contextlib.suppress(CannotFit, OutOfTime):
        if not returned.is_defined(llvm):
            return Fitting(returned, prover, llvm, keeps_text=True).nearest({}) or returned
    return returned


def _with_dead_values_returned(case: ProgramWithInput) -> ProgramWithInput:
    """A test that is only matched against may return nothing, and would leave nothing to validate."""
    used = {*case.yields, *(value for op in case.ops for value in op.all_used_values())}
    dead = [value for op in case.steps if used.isdisjoint(op.results) for value in op.results]
    return case.changed(
        yields=(*case.yields, *(v for v in dead if not isinstance(v.type, ir.MemRefType)))
    ).pruned()


def _trigger(compilation: Compilation, function: ir.Function, place: re.Match[str]) -> Trigger:
    """The other functions go, unless a script names them. The printer brings back what this one refers to."""
    pipeline = compilation.chunk.pipeline
    rest = _FUNCTION.sub("", place.string) + " ".join(Trigger(pipeline).flags)
    reprinted = [identifier(each.symbol) for each in references(function)]

    def is_named(name: str) -> bool:
        return re.search(rf'[@"]{re.escape(unquoted(name))}(?![\w$.-])', rest) is not None

    def thinned(text: str) -> str:
        text = _FUNCTION.sub(
            lambda each: each[0] * (is_named(each["name"]) and each["name"] not in reprinted), text
        )
        for name in reprinted:
            text = re.sub(rf'(?m)^ *\w+\.(?:func|global)\b[\w" ]* @{re.escape(name)}[ (].*\n', "", text)
        return text

    above, below = (
        thinned(place.string[: place.start()]),
        thinned(place.string[place.end() :].rstrip() + "\n"),
    )
    if above.startswith("module {\n") and len(place["indent"]) == 2:
        above, below = map(textwrap.dedent, (above.removeprefix("module {\n"), below.removesuffix("}\n")))
    return Trigger(
        pipeline, above, below, place["dialect"], place["attributes"] or "", is_named(place["name"])
    )


def _ops_in_output(compilation: Compilation) -> dict[str, Counter[str]]:
    """By function, as the passes leave the test itself."""
    run = compilation.run(compilation.chunk.pipeline)
    with contextlib.suppress(InputError):
        return {each.name: _ops(each) for each in compilation.snapshot(run).functions} if run.ok else {}
    return {}


def _ops(function: ir.Function) -> Counter[str]:
    return Counter(op.name for op in function.body.walk())
