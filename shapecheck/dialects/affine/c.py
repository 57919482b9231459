"""C for the ops that apply affine maps, and those that linearize and delinearize."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.c.c_text import BeyondC, call
from shapecheck.c.statements import affine_results
from shapecheck.c.writer import CWriter, writes_c
from shapecheck.dialects.affine.op import Affine, Delinearize, Linearize


@writes_c(Affine)
def affine(out: CWriter, op: Affine) -> None:
    if not op.map.results:
        raise BeyondC("its map has no result")
    out.step(op)
    operands = [
        out.index(operand) if at in op.map.divisor_operands else _any_index(out, operand)
        for at, operand in enumerate(op.operands)
    ]
    for at, operand in enumerate(op.operands):
        if at not in op.map.used_operands:
            out.line(f"(void){out.name(operand)};")
    results = affine_results(op.map, operands)
    extreme = "least" if op.kind == "min" else "greatest"
    value = results[0] if op.kind == "apply" else call(extreme, out.listed(results))
    known = _all_known(out, [op.operands[at] for at in sorted(op.map.used_operands)])
    out.define(op.result, call("only_if", known, call("number", value)))


def _any_index(out: CWriter, operand: ir.Value) -> str:
    return call("or_zero", out.name(operand))


def _all_known(out: CWriter, operands: Sequence[ir.Value]) -> str:
    return " && ".join(f"{out.name(operand)}.known" for operand in operands) or "true"


@writes_c(Linearize)
def linearize(out: CWriter, op: Linearize) -> None:
    out.step(op)
    disjoint = "true" if op.disjoint else "false"
    index = out.listed(_any_index(out, each) for each in op.indices)
    position = call("linearize", index, out.indices(op.basis), disjoint)
    out.define(op.result, call("only_if", _all_known(out, op.indices), position))


@writes_c(Delinearize)
def delinearize(out: CWriter, op: Delinearize) -> None:
    out.step(op)
    index = out.temporary("index")
    out.longest_list = max(out.longest_list, len(op.results))
    parts = call("delinearize", _any_index(out, op.index), out.indices(op.basis), len(op.results))
    out.line(f"list {index} = {parts};")
    known = _all_known(out, [op.index])
    if op.basis and len(op.basis) == len(op.results):
        known += f" && {index}.at[0] < {out.index(op.basis[0])}"
    for position, result in enumerate(op.results):
        out.define(result, call("only_if", known, f"number({index}.at[{position}])"))
