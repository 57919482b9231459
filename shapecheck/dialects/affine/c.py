"""C for the ops that apply affine maps, and those that linearize and delinearize."""

from __future__ import annotations

from shapecheck.c.c_text import BeyondC, call
from shapecheck.c.statements import affine_results
from shapecheck.c.writer import CWriter, writes_c
from shapecheck.dialects.affine.op import Affine, Delinearize, Linearize


@writes_c(Affine)
def affine(out: CWriter, op: Affine) -> None:
    if not op.map.results:
        raise BeyondC("its map has no result")
    out.step(op)
    operands = [out.index(operand) for operand in op.operands]
    results = affine_results(op.map, operands)
    for operand in operands:
        if not any(operand in result for result in results):
            out.line(f"{operand};")
    extreme = "least" if op.kind == "min" else "greatest"
    out.define(
        op.result, call("number", results[0] if op.kind == "apply" else call(extreme, out.listed(results)))
    )


@writes_c(Linearize)
def linearize(out: CWriter, op: Linearize) -> None:
    out.step(op)
    disjoint = "true" if op.disjoint else "false"
    out.define(op.result, call("linearize", out.indices(op.indices), out.indices(op.basis), disjoint))


@writes_c(Delinearize)
def delinearize(out: CWriter, op: Delinearize) -> None:
    out.step(op)
    index = out.temporary("index")
    out.longest_list = max(out.longest_list, len(op.results))
    out.line(
        f"list {index} = {call('delinearize', out.index(op.index), out.indices(op.basis), len(op.results))};"
    )
    for position, result in enumerate(op.results):
        out.define(result, f"number({index}.at[{position}])")
