"""Prints parallel loops over buffers."""

from __future__ import annotations

from typing import Any

from shapecheck import ir
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.control.op import Forall
from shapecheck.dialects.parallel.op import REDUCE, BufferForall, Parallel
from shapecheck.mlir.writing.forms import (
    GenericForm,
    Printer,
    prints,
    prints_body,
    prints_generic,
    respells,
    types_of,
)
from shapecheck.mlir.writing.literals import commas


@prints(Parallel)
def _print_parallel(op: Parallel, printer: Printer) -> str | None:
    if types_of(op.body.arguments) != [ir.INDEX] * len(op.steps) or types_of(op.inits) != types_of(
        op.results
    ):
        return None
    counters, lowers, uppers, steps, inits = (
        printer.values(*each) for each in (op.body.arguments, op.lowers, op.uppers, op.steps, op.inits)
    )
    reduces = f" init ({inits}) -> ({commas(types_of(op.results))})" if op.inits else ""
    body = printer.region(op, op.body, header=False)
    return f" ({counters}) = ({lowers}) to ({uppers}) step ({steps}){reduces} {body}"


@prints_generic(Parallel)
def _generic_parallel(op: Parallel, llvm: int) -> GenericForm:
    return GenericForm([op.lowers, op.uppers, op.steps, op.inits], {}, [op.body], has_segments=True)


@prints_body(Parallel)
def _parallel_body(op: Parallel, block: ir.Block, printer: Printer) -> list[str]:
    def region(combiner: str, value: ir.Value) -> str:
        one, other, both = (ir.Value(value.type, name) for name in ("lhs", "rhs", "combined"))
        arguments = commas(f"{printer.values(each)}: {each.type}" for each in (one, other))
        (line,) = printer.lines([Elementwise(spelling=combiner, operands=(one, other), results=(both,))])
        return f"{{\n^bb0({arguments}):\n  {line}\n  {printer.terminator(f'{REDUCE}.return', [both])}\n}}"

    if not block.yields:
        return [
            *printer.lines(block.ops),
            printer.terminator(REDUCE if printer.llvm >= 18 else "scf.yield", ()),
        ]
    regions = commas(map(region, op.combiners, block.yields))
    return [*printer.lines(block.ops), f"{REDUCE}({printer.typed(block.yields)}) {regions}"]


@respells(BufferForall)
def _as_forall(op: BufferForall, llvm: int) -> list[ir.Op]:
    fields: dict[str, Any] = op.meaningful_fields()
    respell = respells.of(Forall)
    assert respell
    return respell(Forall(results=op.results, **fields), llvm)
