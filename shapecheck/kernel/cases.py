"""What a kernel runs, and how its driver spells an input."""

from __future__ import annotations

from dataclasses import dataclass

from shapecheck.c.c_text import held
from shapecheck.concrete.tensors import is_inside, ravel
from shapecheck.concrete.wording import shape_text
from shapecheck.ir import INDEX, Function, Inputs, MemRefType, OtherType, TensorInput
from shapecheck.mlir.printer import argument_names

BITS_PER_VSCALE = 128


@dataclass(frozen=True)
class Run:
    inputs: Inputs
    vector_bits: int | None = None
    """The length to set first, on a target where it is not fixed."""
    scalable: tuple[int, ...] = ()
    """The positions of the arguments that the kernel works out from the CPU's vector length."""


@dataclass(frozen=True)
class PairWithRuns:
    """Two valid functions with the same types, and the inputs to compare them on."""

    before: Function
    after: Function
    runs: tuple[Run, ...]
    may_reorder: bool = False
    """Whether a difference counts only in a run in which no float was rounded."""


def shapes_of(function: Function, run: Run) -> tuple[object, ...]:
    """The element types and sizes of the tensors, and the `index` arguments, which are sizes too."""
    return tuple(
        (argument.element_type, given.shape) if isinstance(given, TensorInput) else given
        for argument, given in zip(function.arguments, run.inputs)
        if isinstance(given, TensorInput) or argument.type == INDEX
    ) + function.hidden_inputs(run.inputs)


def spell_runs(function: Function, runs: tuple[Run, ...]) -> list[str]:
    """As `read_input` of runtime/inputs.h reads them."""
    names = argument_names(function)
    return [
        " ".join(
            [f"vector-bits={run.vector_bits}"] * bool(run.vector_bits)
            + [f"{name}={_spell_argument(function, run, position)}" for position, name in enumerate(names)]
            + [f"vscale={vscale}" for vscale in function.hidden_inputs(run.inputs)]
        )
        for run in runs
    ]


def describe_run(function: Function, run: Run) -> str:
    """For people: the sizes, without the elements."""
    parts = [f"vectors of {run.vector_bits} bits"] * bool(run.vector_bits)
    for name, argument, given in zip(argument_names(function), function.arguments, run.inputs):
        if isinstance(given, TensorInput):
            parts.append(f"%{name} of shape {shape_text(given.shape)}")
        elif argument.type == INDEX and given is not None:
            parts.append(f"%{name} = {given}")
    return ", ".join([*parts, *(f"vscale = {vscale}" for vscale in function.hidden_inputs(run.inputs))])


def _spell_argument(function: Function, run: Run, position: int) -> str:
    argument, given = function.arguments[position], run.inputs[position]
    if given is None or isinstance(argument.type, OtherType | MemRefType):
        return "any"
    if isinstance(given, TensorInput):
        return "x".join(map(str, given.shape)) + "".join(
            f",{ravel(index, given.shape)}:{held(number, argument.element_type)}"
            for index, number in given.elements.items()
            if is_inside(index, given.shape)
        )
    if run.vector_bits and position in run.scalable:
        return f"{given * BITS_PER_VSCALE // run.vector_bits}*vscale"
    return str(held(given, argument.element_type))
