"""Reads `scf.parallel`."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.arith.op import Elementwise
from shapecheck.dialects.parallel.op import COMBINERS, REDUCE, Parallel
from shapecheck.mlir.reading.op_parser import OpParser, parse_new_name, parses, terminators
from shapecheck.mlir.reading.statement import NotModelled, Region, Rejected, Statement, builds, indices
from shapecheck.mlir.vocabulary import ANY_COUNT, terminates

terminates(REDUCE)(ANY_COUNT)
terminators(f"{REDUCE}.return", operands_first=True)


@builds(Parallel.mnemonic)
def _build_parallel(statement: Statement) -> ir.Op:
    *bounds, inits = statement.segments(4)
    lowers, uppers, steps = map(indices, bounds)
    (region,) = statement.take_regions(1)
    body = region.block(REDUCE, "scf.yield")
    assert region.terminator
    if len(region.terminator.regions) != len(body.yields):
        raise Rejected(f"its {REDUCE} must have a region for each operand")
    combiners = tuple(map(_combiner, region.terminator.regions, body.yields))
    return Parallel(
        lowers=lowers, uppers=uppers, steps=steps, inits=tuple(inits), combiners=combiners, body=body
    )


def _combiner(region: Region, value: ir.Value) -> str:
    block = region.block(f"{REDUCE}.return")
    if [each.type for each in (*block.arguments, *block.yields)] != [value.type] * 3 or len(
        block.yields
    ) != 1:
        raise Rejected(f"a region of its {REDUCE} must take two values of {value.type}, and return one")
    match block.ops:
        case [Elementwise(flags=()) as op] if op.name in COMBINERS and op.results == block.yields:
            if set(op.operands) == set(block.arguments):
                return op.name
    raise NotModelled("its result may depend on the order in which it reduces")


@parses(Parallel.mnemonic)
def _parse_parallel(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    counters = cursor.bracketed("(", lambda: parse_new_name(cursor))
    bounds = []
    for keyword in ("=", "to", "step"):
        cursor.expect(keyword)
        bounds.append(parser.indices("("))
    inits = cursor.bracketed("(", parser.name) if cursor.accept("init") else []
    types = parser.arrow_types()
    parser.segments(*bounds, parser.values(inits, types))
    parser.region([(name, ir.INDEX) for name in counters], Statement(REDUCE))
    parser.dictionary()
    return types


@parses(REDUCE)
def _parse_reduce(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    if cursor.accept("("):
        names = parser.names()
        if not cursor.accept(":"):
            raise NotModelled("it is in the form from before LLVM 18")
        parser.operands(*parser.values(names, parser.attributes.types()))
        cursor.expect(")")
    if parser.statement.operands or cursor.token == "{":
        cursor.separated(parser.region)
    parser.dictionary()
    return []
