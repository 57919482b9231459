"""Branches, loops and `linalg.generic`."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.concrete.affine import loop_sources
from shapecheck.kernel.c_text import call
from shapecheck.kernel.statements.scalars import affine_results
from shapecheck.kernel.writer import CWriter, Statement, is_tensor


def _assign(out: CWriter, results: Sequence[ir.Value], yields: Sequence[ir.Value]) -> None:
    for result, value in zip(results, yields):
        out.line(f"{out.name(result)} = {out.take(value)};")


def if_(out: CWriter, op: ir.If) -> None:
    out.step(op)
    for result in op.results:
        out.define(result)
    for head, block in ((f"if ({out.index(op.condition)})", op.then), ("else", op.otherwise)):
        with out.braces(head), out.block(block, ()):
            _assign(out, op.results, block.yields)


def for_(out: CWriter, op: ir.For) -> None:
    out.step(op)
    carried = [out.define(result, out.take(init)) for result, init in zip(op.results, op.inits)]
    counter = out.temporary("i")
    with (
        out.braces(call("FOR_RANGE", counter, *map(out.index, (op.lower, op.upper, op.step)))),
        out.block(op.body, [f"number({counter})", *carried], owns_arguments=True),
    ):
        _assign(out, op.results, op.body.yields)


def forall(out: CWriter, op: ir.Forall) -> None:
    out.step(op)
    bounds = [[out.index(each) for each in loop] for loop in zip(op.lowers, op.uppers, op.steps)]
    trips, sweep = out.temporary("trips"), out.temporary("sweep")
    out.line(f"list {trips} = {out.listed(call('trip_count', *loop) for loop in bounds)};")
    outputs = [out.temporary("shared") for _ in op.inits]
    out.shared_outputs.update(zip(op.body.arguments[len(bounds) :], outputs))
    for output, init in zip(outputs, op.inits):
        out.line(f"shared_output {output} = share({out.name(init)}, {trips});")
    with out.braces(f"for (int {sweep} = CLAIMING; {sweep} <= WRITING; {sweep}++)"), out.for_each(trips) as i:
        counters = [
            f"number({lower} + {i}.index.at[{loop}] * {step})" for loop, (lower, _, step) in enumerate(bounds)
        ]
        with out.block(op.body, [*counters, *(f"seen_by(&{each}, {sweep}, {i}.place)" for each in outputs)]):
            pass
    for result, output in zip(op.results, outputs):
        out.define(result, f"merged(&{output})")


def _iteration_box(out: CWriter, op: ir.Generic, operands: Sequence[str]) -> str:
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


def generic(out: CWriter, op: ir.Generic) -> None:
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


def loop_index(out: CWriter, op: ir.LoopIndex) -> None:
    out.define(op.result, f"number({out.generic_cursors[-1]}.index.at[{op.loop}])")


STATEMENTS: dict[type[ir.Op], Statement] = {
    ir.If: if_,
    ir.For: for_,
    ir.Forall: forall,
    ir.Generic: generic,
    ir.LoopIndex: loop_index,
}
