"""C for `linalg.generic`."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.c.statements import affine_results
from shapecheck.c.writer import CWriter, is_tensor, writes_c
from shapecheck.concrete.affine import loop_sources
from shapecheck.dialects.generic.op import Generic, LoopIndex


def _iteration_box(out: CWriter, op: Generic, operands: Sequence[str]) -> str:
    """Defines the extents of the loops, and checks every axis that a loop indexes directly."""
    box = out.temporary("box")
    sources = sorted(loop_sources(op.maps).items())
    extents = out.listed(f"{operands[operand]}->shape.at[{axis}]" for _, (operand, axis) in sources)
    out.line(f"list {box} = {extents};")
    for operand, map in zip(operands, op.maps):
        if map.results:
            sizes = (
                f"{box}.at[{e.position}]" if isinstance(e, ir.AffineDim) else "DYNAMIC" for e in map.results
            )
            out.line(f"expect_shape({operand}, {out.listed(sizes)});")
    return box


@writes_c(Generic)
def generic(out: CWriter, op: Generic) -> None:
    out.step(op)
    for result, init in zip(op.results, op.inits):
        out.define(result, out.take(init))
    operands = (*op.inputs, *op.results)
    box = _iteration_box(out, op, [out.name(operand) for operand in operands])
    parallel = [loop for loop, kind in enumerate(op.iterators) if kind == "parallel"]
    claims = {
        result: out.temporary("claims")
        for result, map in zip(op.results, op.maps[len(op.inputs) :])
        if any(ir.AffineDim(loop) not in map.results for loop in parallel)
    }
    for result, name in claims.items():
        out.line(f"tensor *{name} = new_tensor(sizeof(claim), {out.name(result)}->shape);")
    with out.for_each(box) as i:
        point = [f"{i}.index.at[{loop}]" for loop in range(len(op.iterators))]
        out.step(op)
        places = [_place(out, operand, map, point) for operand, map in zip(operands, op.maps)]
        elements = [
            f"get({out.name(operand)}, {place})" if place else out.name(operand)
            for operand, place in zip(operands, places)
        ]
        out.generic_cursors.append(i)
        with out.block(op.body, elements):
            for result, place, value in zip(op.results, places[len(op.inputs) :], op.body.yields):
                out.line(f"put({out.name(result)}, {place}, {out.name(value)});")
                if result in claims:
                    index = out.listed(point[loop] for loop in parallel)
                    extents = out.listed(f"{box}.at[{loop}]" for loop in parallel)
                    out.line(
                        f"add_claim({claims[result]}, {place}, linearize({index}, {extents}, false).bits);"
                    )
        out.generic_cursors.pop()
    for result, name in claims.items():
        out.line(f"settle_races({out.name(result)}, {name});")


def _place(out: CWriter, operand: ir.Value, map: ir.AffineMap, point: Sequence[str]) -> str | None:
    if not is_tensor(operand):
        return None
    place = out.temporary("place")
    out.line(f"int64_t {place} = place_of({out.name(operand)}, {out.listed(affine_results(map, point))});")
    return place


@writes_c(LoopIndex)
def loop_index(out: CWriter, op: LoopIndex) -> None:
    out.define(op.result, f"number({out.generic_cursors[-1]}.index.at[{op.loop}])")
