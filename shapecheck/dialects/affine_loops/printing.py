"""Prints affine loops, branches and accesses."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.affine_loops.op import (
    NUMBERED_REDUCTIONS,
    REDUCTIONS,
    AffineFor,
    AffineIf,
    AffineLoad,
    AffineParallel,
    AffineStore,
    Bounds,
)
from shapecheck.dialects.control.printing import branches_text, carries_plainly, has_else, loop_tail
from shapecheck.mlir.codecs import bracketed
from shapecheck.mlir.writing.forms import GenericForm, Printer, prints, prints_generic, types_of
from shapecheck.mlir.writing.literals import affine_map, affine_set, applied, commas, quoted

_KINDS = {combiner: name for name, combiner in REDUCTIONS.items()}


def _fits(map_: ir.AffineMap, operands: Sequence[ir.Value]) -> bool:
    return len(operands) == map_.dims + map_.symbols


def _given(map_: ir.AffineMap, operands: Sequence[ir.Value], printer: Printer) -> str:
    symbols = f"[{printer.values(*operands[map_.dims :])}]" if map_.symbols else ""
    return f"({printer.values(*operands[: map_.dims])}){symbols}"


def _bound(map_: ir.AffineMap, operands: Sequence[ir.Value], extreme: str, printer: Printer) -> str:
    match map_:
        case ir.AffineMap(0, 0, (int(number),)):
            return str(number)
        case ir.AffineMap(0, 1, (ir.AffineSymbol(),)):
            return printer.values(*operands)
    return f"{extreme} " * (len(map_.results) > 1) + affine_map(map_) + _given(map_, operands, printer)


@prints(AffineFor)
def _print_for(op: AffineFor, printer: Printer) -> str | None:
    if not (carries_plainly(op, op.inits, 1) and op.step > 0 and op.lower.results and op.upper.results):
        return None
    lower = _bound(op.lower, op.lower_operands, "max", printer)
    upper = _bound(op.upper, op.upper_operands, "min", printer)
    step = f" step {op.step}" * (op.step != 1)
    tail = loop_tail(op, op.inits, "iter_args", printer)
    return f" {printer.values(op.body.arguments[0])} = {lower} to {upper}{step}{tail}"


@prints_generic(AffineFor)
def _generic_for(op: AffineFor, llvm: int) -> GenericForm:
    lower, upper = ("lowerBoundMap", "upperBoundMap") if llvm >= 18 else ("lower_bound", "upper_bound")
    attributes = {lower: affine_map(op.lower), upper: affine_map(op.upper), "step": f"{op.step} : index"}
    return GenericForm([op.lower_operands, op.upper_operands, op.inits], attributes, [op.body], llvm >= 18)


def _bounds(bounds: Bounds, operands: Sequence[ir.Value], extreme: str, printer: Printer) -> str:
    groups = (applied(each, list(map(printer.values, operands))) for each in bounds.of_each_loop())
    return commas(f"{extreme}({commas(each)})" if len(each) > 1 else each[0] for each in groups)


@prints(AffineParallel)
def _print_parallel(op: AffineParallel, printer: Printer) -> str:
    lower = _bounds(op.lower, op.lower_operands, "max", printer)
    upper = _bounds(op.upper, op.upper_operands, "min", printer)
    kinds = commas(quoted(_KINDS[each]) for each in op.combiners)
    reduces = f" reduce ({kinds}) -> ({commas(types_of(op.results))})" if op.results else ""
    body = printer.region(op, op.body, header=False, implicit_end=True)
    counters = printer.values(*op.body.arguments)
    return f" ({counters}) = ({lower}) to ({upper}) step ({commas(op.steps)}){reduces} {body}"


@prints_generic(AffineParallel)
def _generic_parallel(op: AffineParallel, llvm: int) -> GenericForm:
    kinds = (_KINDS[each] for each in op.combiners)
    numbered = [
        NUMBERED_REDUCTIONS.index(each) if each in NUMBERED_REDUCTIONS else quoted(each) for each in kinds
    ]
    attributes = {"steps": bracketed(op.steps), "reductions": bracketed(numbered)}
    for end, bounds in (("lower", op.lower), ("upper", op.upper)):
        attributes[f"{end}BoundsMap"] = affine_map(bounds.map)
        attributes[f"{end}BoundsGroups"] = (
            f"dense<{bracketed(bounds.groups)}> : tensor<{len(bounds.groups)}xi32>"
        )
    return GenericForm([op.lower_operands, op.upper_operands], attributes, [op.body])


@prints(AffineIf)
def _print_if(op: AffineIf, printer: Printer) -> str | None:
    if not _fits(op.condition.map, op.operands) or op.then.arguments or op.otherwise.arguments:
        return None
    condition = affine_set(op.condition) + _given(op.condition.map, op.operands, printer)
    return f" {condition}{branches_text(op, printer)}"


@prints_generic(AffineIf)
def _generic_if(op: AffineIf, llvm: int) -> GenericForm:
    regions = [op.then, op.otherwise if has_else(op) else None]
    return GenericForm([op.operands], {"condition": affine_set(op.condition)}, regions)


@prints(AffineLoad, AffineStore)
def _print_access(op: AffineLoad | AffineStore, printer: Printer) -> str | None:
    stored = [op.value] if isinstance(op, AffineStore) else []
    if not _fits(op.map, op.operands) or types_of([*stored, *op.results]) != [op.buffer.element_type]:
        return None
    subscripts = commas(applied(op.map, list(map(printer.values, op.operands))))
    return f" {printer.values(*stored, op.buffer)}[{subscripts}] : {op.buffer.type}"


@prints_generic(AffineLoad, AffineStore)
def _generic_access(op: AffineLoad | AffineStore, llvm: int) -> GenericForm:
    return GenericForm([op.used_values()], {"map": affine_map(op.map)})
