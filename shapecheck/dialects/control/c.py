"""C for branches and loops."""

from __future__ import annotations

from shapecheck.c.c_text import call
from shapecheck.c.writer import CWriter, writes_c
from shapecheck.dialects.control.op import For, Forall, If


@writes_c(If)
def if_(out: CWriter, op: If) -> None:
    out.step(op)
    for result in op.results:
        out.define(result)
    for head, block in ((f"if ({out.index(op.condition)})", op.then), ("else", op.otherwise)):
        with out.braces(head), out.block(block, ()):
            out.assign(op.results, block.yields)


@writes_c(For)
def for_(out: CWriter, op: For) -> None:
    out.step(op)
    carried = [out.define(result, out.take(init)) for result, init in zip(op.results, op.inits)]
    counter = out.temporary("i")
    with (
        out.braces(call("FOR_RANGE", counter, *map(out.index, (op.lower, op.upper, op.step)))),
        out.block(op.body, [f"number({counter})", *carried], owns_arguments=True),
    ):
        out.assign(op.results, op.body.yields)


@writes_c(Forall)
def forall(out: CWriter, op: Forall) -> None:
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
