"""Writes a whole C file: the runtime that it needs, the functions, their inputs and a driver."""

from __future__ import annotations

import shlex
from collections.abc import Iterable, Sequence

from shapecheck import ir
from shapecheck.c import c_text
from shapecheck.c.writer import CWriter, is_tensor
from shapecheck.kernel import library
from shapecheck.kernel.cases import PairWithRuns, Run, spell_runs
from shapecheck.kernel.toolchain import Toolchain
from shapecheck.mlir.printer import argument_names

MEMORY_LIMIT = 1 << 30
"""Bytes in all the tensors that are live at once."""

_OP_FILES = ("formats.h", "integers.h", "floats.h", "windows.h", library.OF_FAMILIES, "loops.h")
_LEAK_CHECK = """\
/* The leak check cannot run under a debugger, nor in some containers. */
const char *__asan_default_options(void) { return "detect_leaks=0"; }"""


def comparison_source(title: str, cases: Sequence[PairWithRuns], toolchain: Toolchain, llvm: int) -> str:
    """A program that compares the two functions of each case. Raises `BeyondC`."""
    file = _File(toolchain, llvm)
    pairs = []
    for number, case in enumerate(cases, 1):
        suffix = f"_{number}" if len(cases) > 1 else ""
        file.function(f"before{suffix}", case.before, with_vectors=False)
        file.function(f"after{suffix}", case.after, with_vectors=True)
        interface = file.interface(suffix, case.before, case.runs)
        pairs.append(f"{{before{suffix}, after{suffix}, {interface}, {str(case.may_reorder).lower()}}}")
    file.parts.append(_array("pair pairs", pairs))
    return file.text(
        f"{title}: runs before and after on each input, and compares their results bit for bit.",
        "compare.h",
        f"int main(int argc, char **argv) {{ return compare(pairs, {len(cases)}, argc, argv); }}",
    )


def listing_source(
    programs: Sequence[tuple[ir.Function, Sequence[ir.Inputs]]], toolchain: Toolchain, llvm: int
) -> str:
    """A program that prints the results of each function on each of its inputs. Raises `BeyondC`."""
    file = _File(toolchain, llvm)
    listings = []
    for number, (function, inputs) in enumerate(programs, 1):
        file.function(f"program_{number}", function, with_vectors=True)
        interface = file.interface(f"_{number}", function, tuple(map(Run, inputs)))
        listings.append(f"{{program_{number}, {interface}}}")
    file.parts.append(_array("listing listings", listings))
    main = f"int main(void) {{ return show(listings, {len(programs)}); }}"
    return file.text("Prints the results of each program on each input.", "show.h", main)


class _File:
    def __init__(self, toolchain: Toolchain, llvm: int) -> None:
        self.parts: list[str] = []
        self._toolchain, self._llvm = toolchain, llvm
        self._longest_list = self._most_values = 1

    def function(self, name: str, function: ir.Function, with_vectors: bool) -> None:
        out = CWriter(function, self._llvm)
        if self._toolchain.target.vector_code:
            out.line(f"move = {'move_vectors' if with_vectors else 'move_elements'};")
        for result in function.result_types:
            if isinstance(result, ir.OtherType | ir.MemRefType):
                raise c_text.BeyondC(f"the type {result} has no model")
        arguments = [
            f"arguments[{position}]" if is_tensor(argument) else f"get(arguments[{position}], 0)"
            for position, argument in enumerate(function.arguments)
        ]
        with out.block(function.body, arguments):
            if out.lines:
                out.line("")
            for position, value in enumerate(function.body.yields):
                boxed = c_text.call(
                    "splat", c_text.bytes_in(value.element_type), "EMPTY_LIST", out.name(value)
                )
                out.line(f"results[{position}] = {out.take(value) if is_tensor(value) else boxed};")
        ranks = [argument.tensor_type.rank for argument in function.arguments if is_tensor(argument)]
        self._longest_list = max(self._longest_list, out.longest_list, *ranks)
        self._most_values = max(self._most_values, len(function.arguments), len(function.result_types))
        head = f"static void {name}(tensor *const *arguments, tensor **results) {{"
        self.parts.append("\n".join([c_text.comment(f"@{function.name}"), head, *out.lines, "}"]))

    def interface(self, suffix: str, function: ir.Function, runs: tuple[Run, ...]) -> str:
        """Adds the tables that describe a function and its inputs, and gives the struct that holds them."""
        parameters = map(_parameter, argument_names(function), function.arguments)
        formats = [c_text.element_format(value.element_type) for value in function.body.yields]
        self.parts += [
            _array(f"parameter parameters{suffix}", [*parameters, "{NULL}"]),
            _array(f"format result_formats{suffix}", formats or ["{0}"]),
            _array(f"char *const inputs{suffix}", [*map(c_text.string, spell_runs(function, runs)), "NULL"]),
        ]
        return f"{{parameters{suffix}, {len(formats)}, result_formats{suffix}, inputs{suffix}}}"

    def text(self, summary: str, driver: str, main: str) -> str:
        code = "\n\n".join([*self.parts, _LEAK_CHECK, main])
        vector_code = self._toolchain.target.vector_code
        files = [
            "values.h",
            *_OP_FILES,
            *([vector_code, "vectors.h"] if vector_code else []),
            "inputs.h",
            driver,
        ]
        head = [
            c_text.comment(summary),
            c_text.comment(f"Build: {shlex.join(self._toolchain.build_command)}", whole=True),
            c_text.comment(f"Run: {shlex.join(self._toolchain.run_command)}", whole=True),
            "",
            f"#define LLVM_RELEASE {self._llvm}",
            f"#define MAX_RANK {self._longest_list}",
            f"#define MAX_VALUES {self._most_values}",
            f"#define MEMORY_LIMIT {MEMORY_LIMIT}",
        ]
        return "\n\n".join(["\n".join(head), library.used_by(code, files), code]) + "\n"


def _parameter(name: str, argument: ir.Value) -> str:
    element = ir.INDEX if isinstance(argument.type, ir.OtherType | ir.MemRefType) else argument.element_type
    rank = argument.tensor_type.rank if is_tensor(argument) else "SCALAR"
    return f"{{{c_text.string(name)}, {rank}, {c_text.element_format(element)}}}"


def _array(declaration: str, entries: Iterable[str]) -> str:
    return "\n".join([f"static const {declaration}[] = {{", *(f"    {entry}," for entry in entries), "};"])
