"""Prints branches and loops."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.arith.printing import as_operand
from shapecheck.dialects.control.op import IN_PARALLEL, For, Forall, If
from shapecheck.dialects.slices.op import ParallelInsertSlice
from shapecheck.mlir.vocabulary import name_in
from shapecheck.mlir.writing.declared import declared_generic_form
from shapecheck.mlir.writing.forms import (
    GenericForm,
    Printer,
    are_indices,
    names_itself,
    prints,
    prints_body,
    prints_generic,
    respells,
    types_of,
)
from shapecheck.mlir.writing.literals import commas


@prints(If)
def _print_if(op: If, printer: Printer) -> str | None:
    if op.condition.type != ir.I1 or op.then.arguments or op.otherwise.arguments:
        return None
    return f" {printer.values(op.condition)}{branches_text(op, printer)}"


def branches_text(op: ir.Op, printer: Printer) -> str:
    then, otherwise = (printer.region(op, block, implicit_end=True) for block in op.blocks())
    results = f" -> ({commas(types_of(op.results))})" if op.results else ""
    return f"{results} {then}" + (f" else {otherwise}" if has_else(op) else "")


@prints_generic(If)
def _generic_if(op: If, llvm: int) -> GenericForm:
    return GenericForm([[op.condition]], {}, [op.then, op.otherwise if has_else(op) else None])


def has_else(op: ir.Op) -> bool:
    _, otherwise = op.blocks()
    return bool(op.results or otherwise.arguments or otherwise.ops or otherwise.yields)


@prints(For)
def _print_for(op: For, printer: Printer) -> str | None:
    if not (are_indices(op.lower, op.upper, op.step) and carries_plainly(op, op.inits, 1)):
        return None
    counter, lower, upper, step = map(printer.values, (op.body.arguments[0], op.lower, op.upper, op.step))
    return f" {counter} = {lower} to {upper} step {step}{loop_tail(op, op.inits, 'iter_args', printer)}"


@prints(Forall)
def _print_forall(op: Forall, printer: Printer) -> str | None:
    has_bounds = len(op.lowers) == len(op.uppers) == len(op.steps)
    if not (
        has_bounds
        and are_indices(*op.lowers, *op.uppers, *op.steps)
        and carries_plainly(op, op.inits, len(op.uppers))
    ):
        return None
    lowers, uppers, steps = (printer.values(*each) for each in (op.lowers, op.uppers, op.steps))
    bounds = f"in ({uppers})" if _is_normalized(op) else f"= ({lowers}) to ({uppers}) step ({steps})"
    counters = printer.values(*op.body.arguments[: len(op.uppers)])
    return f" ({counters}) {bounds}{loop_tail(op, op.inits, 'shared_outs', printer)}"


@prints_generic(Forall)
def _generic_forall(op: Forall, llvm: int) -> GenericForm:
    if llvm < 17 and _is_normalized(op):
        return GenericForm([op.uppers, op.inits], {}, [op.body], has_segments=True)
    return declared_generic_form(op)


@prints_body(Forall)
def _parallel_body(op: Forall, block: ir.Block, printer: Printer) -> list[str]:
    end = len(block.ops)
    while end and isinstance(block.ops[end - 1], ParallelInsertSlice):
        end -= 1
    name = name_in(IN_PARALLEL, printer.llvm) if _is_normalized(op) else IN_PARALLEL
    return [*printer.lines(block.ops[:end]), printer.terminator(name, block.yields, block.ops[end:])]


@names_itself(Forall)
def _forall_name(op: Forall, llvm: int) -> str:
    """The older op counts from 0 in steps of 1."""
    return name_in(op.mnemonic, llvm) if _is_normalized(op) else op.mnemonic


@respells(Forall)
def _respell_forall(op: Forall, llvm: int) -> list[ir.Op]:
    extra: list[ir.Op] = []
    if llvm < 17:
        op = replace(op, uppers=tuple(as_operand(upper, extra) for upper in op.uppers))
    return [*extra, op]


def _is_normalized(op: Forall) -> bool:
    return op.lowers == (0,) * len(op.uppers) and op.steps == (1,) * len(op.uppers)


def carries_plainly(op: ir.Op, inits: Sequence[ir.Value], loops: int) -> bool:
    carried = types_of(inits)
    return (
        types_of(op.results) == carried and types_of(op.blocks()[0].arguments) == [ir.INDEX] * loops + carried
    )


def loop_tail(op: ir.Op, inits: Sequence[ir.Value], keyword: str, printer: Printer) -> str:
    body = printer.region(op, op.blocks()[0], header=False, implicit_end=True)
    if not inits:
        return f" {body}"
    pairs = zip(op.blocks()[0].arguments[-len(inits) :], inits)
    carried = commas(f"{printer.values(argument)} = {printer.values(init)}" for argument, init in pairs)
    return f" {keyword}({carried}) -> ({commas(types_of(op.results))}) {body}"
