"""Runs programs as MLIR itself does: lowered by `mlir-opt`, under `mlir-runner`."""

from __future__ import annotations

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from shapecheck.concrete.interpreter import Encoded
from shapecheck.concrete.numbers import wrap
from shapecheck.concrete.tensors import points
from shapecheck.errors import InputError
from shapecheck.fuzz.fixed_length import at_fixed_length
from shapecheck.fuzz.programs import Program
from shapecheck.ir import Function, ScalarType, TensorInput, TensorType, Type, Value
from shapecheck.mlir.printer import print_function
from shapecheck.mlir.tool import Tool
from shapecheck.mlir.writing import literals
from shapecheck.mlir.writing.literals import commas

LLVM = 22
"""The release whose passes are named here."""

Lowered = list[Encoded] | str
"""The results, or why there are none."""

_PASSES = (
    "--transform-interpreter",
    "--test-transform-dialect-erase-schedule",
    "--lower-vector-mask",
    "--convert-elementwise-to-linalg",
    "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops",
    "--scf-forall-to-for",
    "--convert-linalg-to-loops",
    "--test-vector-scan-lowering",
    "--lower-vector-multi-reduction",
    "--convert-vector-to-scf=full-unroll",
    "--expand-strided-metadata",
    "--affine-expand-index-ops",
    "--lower-affine",
    "--convert-vector-to-llvm",
    "--convert-scf-to-cf",
    "--arith-expand",
    "--convert-math-to-llvm",
    "--convert-math-to-libm",
    "--convert-to-llvm",
    "--reconcile-unrealized-casts",
)
_SCHEDULE = """\
transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
  %packs = transform.structured.match ops{["linalg.pack"]} in %root
    : (!transform.any_op) -> !transform.op<"linalg.pack">
  %a:3 = transform.structured.lower_pack %packs {lowerPadLikeWithInsertSlice = false}
    : (!transform.op<"linalg.pack">)
    -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
  %unpacks = transform.structured.match ops{["linalg.unpack"]} in %root
    : (!transform.any_op) -> !transform.op<"linalg.unpack">
  %b:4 = transform.structured.lower_unpack %unpacks {lowerUnpadLikeWithExtractSlice = false}
    : (!transform.op<"linalg.unpack">)
    -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
        !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
  %softmaxes = transform.structured.match ops{["linalg.softmax"]} in %root
    : (!transform.any_op) -> !transform.any_op
  %c = transform.structured.decompose_interface %softmaxes : (!transform.any_op) -> !transform.any_op
  transform.yield
}
func.func private @printI64(i64)
func.func private @printComma()
func.func private @printNewline()"""


@dataclass(frozen=True)
class Lowering:
    compiler: Tool
    runner: Tool
    library: Path
    """The one that prints numbers."""

    @staticmethod
    def find(timeout: float) -> Lowering:
        compiler, runner = (shutil.which(f"{name}-{LLVM}") for name in ("mlir-opt", "mlir-runner"))
        libraries = (
            sorted(Path(runner).resolve().parents[1].glob("lib/libmlir_c_runner_utils.*")) if runner else []
        )
        if not (compiler and runner and libraries):
            raise InputError(
                f"the cross-check needs mlir-opt-{LLVM}, and mlir-runner-{LLVM} with its libraries\n"
                f"On Debian, install mlir-{LLVM}-tools and libmlir-{LLVM}."
            )
        return Lowering(Tool(compiler, timeout), Tool(runner, timeout), libraries[0])

    def run(self, programs: Sequence[Program]) -> list[Lowered]:
        """All in one module; where that fails, by halves, until the program at fault stands alone."""
        outcome = self._run_together(programs) if programs else []
        if not isinstance(outcome, str):
            return list(outcome)
        if len(programs) == 1:
            return [outcome]
        half = len(programs) // 2
        return self.run(programs[:half]) + self.run(programs[half:])

    def _run_together(self, programs: Sequence[Program]) -> list[list[Encoded]] | str:
        lowered = self.compiler.run(module_text(programs), _PASSES)
        if not lowered.ok:
            return f"{self.compiler.name}: {lowered.reason}"
        ran = self.runner.run(lowered.output, ["--entry-point-result=void", f"--shared-libs={self.library}"])
        if not ran.ok:
            return f"{self.runner.name}: {ran.reason}"
        lines = iter(ran.output.splitlines())
        return [[_read(next(lines), value) for value in program.function.body.yields] for program in programs]


def module_text(programs: Sequence[Program]) -> str:
    """Its `main` prints a line for each result: the sizes, and then the bits of the elements."""
    lines = ["module attributes {transform.with_named_sequence} {", _SCHEDULE]
    for number, program in enumerate(programs):
        fixed = at_fixed_length(program.function, program.function.vscale_in(program.inputs))
        function = replace(fixed, name=f"program_{number}")
        lines += [print_function(function, llvm=LLVM), f"func.func @show_{number}() {{"]
        lines += [*_call(function, program), "return", "}"]
    calls = [f"func.call @show_{number}() : () -> ()" for number in range(len(programs))]
    return "\n".join([*lines, "func.func @main() {", *calls, "return", "}", "}", ""])


def _call(function: Function, program: Program) -> Iterator[str]:
    for position, (argument, given) in enumerate(zip(function.arguments, program.inputs)):
        if isinstance(given, TensorInput):
            static = TensorType(given.shape, argument.element_type)
            elements = tuple(given.elements[index] for index in points(given.shape))
            yield f"%given{position} = arith.constant {literals.constant(elements, static)}"
            yield f"%arg{position} = tensor.cast %given{position} : {static} to {argument.type}"
        else:
            yield f"%arg{position} = arith.constant {literals.constant(given or 0, argument.element_type)}"
    operands = commas(f"%arg{position}" for position in range(len(function.arguments)))
    results = [f"%result{position}" for position in range(len(function.result_types))]
    signature = literals.function_type((each.type for each in function.arguments), function.result_types)
    yield f"{commas(results)} = func.call @{function.name}({operands}) : {signature}"
    yield "%zero = arith.constant 0 : index"
    yield "%one = arith.constant 1 : index"
    for result, type in zip(results, function.result_types):
        yield from _print_result(result, type)
        yield "func.call @printNewline() : () -> ()"


def _print_result(name: str, type: Type) -> Iterator[str]:
    if isinstance(type, ScalarType):
        yield from _print_bits(name, type)
        return
    assert isinstance(type, TensorType)
    for axis in range(type.rank):
        yield f"{name}_axis{axis} = arith.constant {axis} : index"
        yield f"{name}_size{axis} = tensor.dim {name}, {name}_axis{axis} : {type}"
        yield from _print_bits(f"{name}_size{axis}", ScalarType("index"))
    for axis in range(type.rank):
        yield f"scf.for %i{axis} = %zero to {name}_size{axis} step %one {{"
    index = commas(f"%i{axis}" for axis in range(type.rank))
    yield f"{name}_element = tensor.extract {name}[{index}] : {type}"
    yield from _print_bits(f"{name}_element", type.element)
    yield "}" * type.rank


def _print_bits(name: str, type: ScalarType) -> Iterator[str]:
    if type.is_index:
        yield f"{name}_wide = arith.index_cast {name} : index to i64"
    else:
        yield f"{name}_bits = arith.bitcast {name} : {type} to i{type.width}"
        widening = "bitcast" if type.width == 64 else "extsi"
        yield f"{name}_wide = arith.{widening} {name}_bits : i{type.width} to i64"
    yield f"func.call @printI64({name}_wide) : (i64) -> ()"
    yield "func.call @printComma() : () -> ()"


def _read(line: str, result: Value) -> Encoded:
    numbers = [int(word) for word in line.replace(",", " ").split()]
    rank = result.type.rank if isinstance(result.type, TensorType) else 0
    return Encoded(tuple(numbers[:rank]), tuple(wrap(bits, result.element_type) for bits in numbers[rank:]))
