"""Reads branches and loops."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from shapecheck import ir
from shapecheck.dialects.control.op import IN_PARALLEL, For, Forall, If
from shapecheck.dialects.parallel.op import BufferForall
from shapecheck.dialects.slices.op import ParallelInsertSlice
from shapecheck.mlir.reading.attributes import Tagged
from shapecheck.mlir.reading.op_parser import Argument, OpParser, parse_new_name, parses, terminators
from shapecheck.mlir.reading.scope import Name
from shapecheck.mlir.reading.statement import (
    Builder,
    NotModelled,
    Region,
    Rejected,
    Statement,
    as_list,
    builds,
    builds_on_buffers,
    indices,
    scalar,
    takes_buffers,
    tensor,
)
from shapecheck.mlir.vocabulary import renamed, terminates

_DEVICE_MAPPING = re.compile(
    r"#gpu\.(block|warpgroup|warp|thread|lane|mask|memory_space)|#iree_\w+\.\w+_(mapping|id)"
)

terminators("scf.yield")
takes_buffers("scf.if", "scf.for")
terminates(IN_PARALLEL)(1)
renamed("scf.foreach_thread.perform_concurrently", IN_PARALLEL, 17)


@builds("scf.if")
def _build_if(statement: Statement) -> ir.Op:
    then, otherwise = statement.take_regions(2)
    return If(
        condition=scalar(*statement.exactly(1)),
        then=then.block("scf.yield"),
        otherwise=otherwise.block("scf.yield") if otherwise.has_block else ir.Block((), (), ()),
    )


@builds_on_buffers("arith.select")
def _select_buffer(statement: Statement, builder: Builder) -> ir.Op:
    condition, *buffers = statement.exactly(3)
    then, otherwise = (ir.Block((), (), (each,)) for each in buffers)
    return If(condition=scalar(condition), then=then, otherwise=otherwise)


@builds("scf.for")
def _build_for(statement: Statement) -> ir.Op:
    bounds, inits = statement.leading(3)
    if statement.flag("unsignedCmp"):
        raise NotModelled("it compares its bounds as unsigned")
    if len({bound.type for bound in bounds}) == 1 and scalar(bounds[0]).element_type.is_integer:
        raise NotModelled(f"it counts in {bounds[0].type}, not in index")
    lower, upper, step = indices(bounds)
    return For(lower=lower, upper=upper, step=step, inits=tuple(inits), body=statement.body("scf.yield"))


@builds("scf.forall")
def _build_forall(statement: Statement) -> ir.Op:
    bounds: list[tuple[ir.Mixed, ...]]
    if statement.name == Forall.mnemonic or "staticStep" in statement.attributes:
        *operands, inits = statement.segments(4)
        bounds = list(map(statement.mixed, ("staticLowerBound", "staticUpperBound", "staticStep"), operands))
    else:
        counts, inits = statement.segments(2)
        bounds = [(0,) * len(counts), indices(counts), (1,) * len(counts)]
    # It assigns iterations to hardware, and leaves what they compute alone.
    mapping = statement.attributes.pop("mapping", ())
    lowers, uppers, steps = bounds
    entries = as_list(mapping, "mapping")
    tags = [each.tag for each in entries if isinstance(each, Tagged) and each.tag.startswith("#")]
    if len(tags) != len(entries):
        raise Rejected("each entry of its mapping must be an attribute of a dialect")
    if stranger := next((tag for tag in tags if not _DEVICE_MAPPING.fullmatch(tag)), None):
        raise NotModelled(f"{stranger} is not known to map a loop to hardware")
    if tags and len(tags) - tags.count("#gpu.mask") != len(uppers):
        raise Rejected("its mapping must have an entry for each loop")
    body = _parallel_body(statement)
    if inits or not any(op.has_effects for op in body.walk()):
        return Forall(lowers=lowers, uppers=uppers, steps=steps, inits=tuple(map(tensor, inits)), body=body)
    return BufferForall(
        lowers=lowers, uppers=uppers, steps=steps, inits=(), body=body, mapping=" ".join(tags)
    )


def _parallel_body(statement: Statement) -> ir.Block:
    (region,) = statement.take_regions(1)
    body = region.block(IN_PARALLEL)
    assert region.terminator
    (writes,) = region.terminator.regions
    if not writes.has_block:
        raise Rejected(f"the region of its {IN_PARALLEL} must have a block")
    if any(isinstance(op, ParallelInsertSlice) for op in body.ops):
        raise Rejected(f"a tensor.parallel_insert_slice must stand in its {IN_PARALLEL}")
    only_inserts = all(op.name == ParallelInsertSlice.mnemonic for op in writes.ops)
    if not only_inserts or writes.arguments or writes.terminator or body.yields:
        raise Rejected(f"its {IN_PARALLEL} must hold nothing but tensor.parallel_insert_slice")
    return replace(body, ops=(*body.ops, *writes.ops))


@parses(IN_PARALLEL)
def _parse_in_parallel(parser: OpParser) -> Sequence[ir.Type]:
    parser.region()
    parser.statement.regions[0].has_block = True  # custom form implies it
    parser.dictionary()
    return []


@parses("scf.if")
def _parse_if(parser: OpParser) -> Sequence[ir.Type]:
    parser.operands(parser.value(parser.name(), ir.I1))
    return parse_branches(parser, "scf.yield")


def parse_branches(parser: OpParser, terminator: str) -> Sequence[ir.Type]:
    results = parser.arrow_types()
    parser.region(implicit=Statement(terminator))
    if parser.cursor.accept("else"):
        parser.region(implicit=Statement(terminator))
    else:
        parser.statement.regions.append(Region(has_block=False))
    parser.dictionary()
    return results


def parse_carried(parser: OpParser, keyword: str) -> tuple[list[Argument], list[ir.Value]]:
    """`keyword(%argument = %init) -> (type)`, or nothing."""
    cursor = parser.cursor

    def assignment() -> tuple[Name, Name]:
        argument = parse_new_name(cursor)
        cursor.expect("=")
        return argument, parser.name()

    if not cursor.accept(keyword):
        return [], []
    assignments = cursor.bracketed("(", assignment)
    if keyword == "iter_args" and cursor.token != "->":
        cursor.missing("'->'")
    types = parser.arrow_types()
    inits = parser.values([init for _, init in assignments], types)
    return [(argument, type_) for (argument, _), type_ in zip(assignments, types)], inits


@parses("scf.for")
def _parse_for(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    parser.flag("unsigned", "unsignedCmp")
    counter = parse_new_name(cursor)
    bounds = []
    for keyword in ("=", "to", "step"):
        cursor.expect(keyword)
        bounds.append(parser.name())
    arguments, inits = parse_carried(parser, "iter_args")
    counter_type = parser.attributes.type() if cursor.accept(":") else ir.INDEX
    parser.operands(*parser.values(bounds, [counter_type] * 3), *inits)
    parser.region([(counter, counter_type), *arguments], Statement("scf.yield"))
    parser.dictionary()
    return [type_ for _, type_ in arguments]


@parses("scf.forall")
def _parse_forall(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    counters = cursor.bracketed("(", lambda: parse_new_name(cursor))
    if cursor.accept("in"):
        bounds = [[], parser.mixed("staticUpperBound", "("), []]
        parser.add({"staticLowerBound": (0,) * len(counters), "staticStep": (1,) * len(counters)})
    else:
        bounds = []
        for keyword, attribute in (
            ("=", "staticLowerBound"),
            ("to", "staticUpperBound"),
            ("step", "staticStep"),
        ):
            cursor.expect(keyword)
            bounds.append(parser.mixed(attribute, "("))
    arguments, inits = parse_carried(parser, "shared_outs")
    parser.segments(*bounds, inits)
    parser.region(
        [*((name, ir.INDEX) for name in counters), *arguments], Statement(IN_PARALLEL, regions=[Region()])
    )
    parser.dictionary()
    return [type_ for _, type_ in arguments]
