"""The custom form of loops, conditions and terminators."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.mlir.reading.op_parser import Argument, Form, OpParser, parse_new_name
from shapecheck.mlir.reading.scope import Name
from shapecheck.mlir.reading.statement import Region, Statement
from shapecheck.mlir.vocabulary import IN_PARALLEL, TERMINATORS


def _yield(parser: OpParser) -> Sequence[ir.Type]:
    parser.dictionary()
    parser.operands(*parser.typed_values())
    return []


def _in_parallel(parser: OpParser) -> Sequence[ir.Type]:
    parser.region()
    parser.dictionary()
    return []


def _if(parser: OpParser) -> Sequence[ir.Type]:
    parser.operands(parser.value(parser.name(), ir.I1))
    results = parser.arrow_types()
    parser.region(implicit=Statement("scf.yield"))
    if parser.cursor.accept("else"):
        parser.region(implicit=Statement("scf.yield"))
    else:
        parser.statement.regions.append(Region(has_block=False))
    parser.dictionary()
    return results


def _carried(parser: OpParser, keyword: str) -> tuple[list[Argument], list[ir.Value]]:
    """`keyword(%argument = %init) -> (type)`, or nothing."""
    cursor = parser.cursor

    def assignment() -> tuple[Name, Name]:
        argument = parse_new_name(cursor)
        cursor.expect("=")
        return argument, parser.name()

    if not cursor.accept(keyword):
        return [], []
    assignments = cursor.bracketed("(", assignment)
    types = parser.arrow_types()
    inits = parser.values([init for _, init in assignments], types)
    return [(argument, type_) for (argument, _), type_ in zip(assignments, types)], inits


def _for(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    parser.flag("unsigned", "unsignedCmp")
    counter = parse_new_name(cursor)
    bounds = []
    for keyword in ("=", "to", "step"):
        cursor.expect(keyword)
        bounds.append(parser.name())
    arguments, inits = _carried(parser, "iter_args")
    counter_type = parser.attributes.type() if cursor.accept(":") else ir.INDEX
    parser.operands(*parser.values(bounds, [counter_type] * 3), *inits)
    parser.region([(counter, counter_type), *arguments], Statement("scf.yield"))
    parser.dictionary()
    return [type_ for _, type_ in arguments]


def _forall(parser: OpParser) -> Sequence[ir.Type]:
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
    arguments, inits = _carried(parser, "shared_outs")
    parser.segments(*bounds, inits)
    parser.region(
        [*((name, ir.INDEX) for name in counters), *arguments], Statement(IN_PARALLEL, regions=[Region()])
    )
    parser.dictionary()
    return [type_ for _, type_ in arguments]


FORMS: dict[str, Form] = {
    **dict.fromkeys(TERMINATORS, _yield),
    IN_PARALLEL: _in_parallel,
    "scf.if": _if,
    "scf.for": _for,
    "scf.forall": _forall,
}
