"""Reads affine loops, branches and accesses."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.dialects.affine_loops.op import (
    NUMBERED_REDUCTIONS,
    REDUCTIONS,
    YIELD,
    AffineFor,
    AffineIf,
    AffineLoad,
    AffineParallel,
    AffineStore,
    Bounds,
)
from shapecheck.dialects.control.syntax import parse_branches, parse_carried
from shapecheck.ir.affine import AffineSet
from shapecheck.mlir.reading.affine_maps import AffineMapParser
from shapecheck.mlir.reading.attributes import Attribute, Tagged
from shapecheck.mlir.reading.cursor import Kind
from shapecheck.mlir.reading.dense import dense_value
from shapecheck.mlir.reading.op_parser import OpParser, element_type, parse_new_name, parses, terminators
from shapecheck.mlir.reading.statement import (
    SEGMENTS,
    NotModelled,
    Rejected,
    Statement,
    as_integer,
    as_integer_list,
    as_integers,
    as_list,
    as_map,
    builds,
    indices,
    memref,
    scalar,
    takes_buffers,
)

terminators(YIELD)
takes_buffers(*(each.mnemonic for each in (AffineFor, AffineIf, AffineLoad, AffineStore)))


def _map(statement: Statement, name: str, older: str) -> ir.AffineMap:
    return as_map(statement.required(older if older in statement.attributes else name), name)


def _split(statement: Statement, *maps: ir.AffineMap) -> list[tuple[ir.Value, ...]]:
    """The operands of each map, then the rest."""
    parts: list[tuple[ir.Value, ...]] = []
    rest = statement.operands
    for each in maps:
        count = each.dims + each.symbols
        if len(rest) < count:
            raise Rejected("it lacks an operand for a dim or a symbol of its maps")
        parts, rest = [*parts, indices(rest[:count])], rest[count:]
    return [*parts, tuple(rest)]


@builds(AffineFor.mnemonic)
def _build_for(statement: Statement) -> ir.Op:
    lower, upper = (_map(statement, f"{end}BoundMap", f"{end}_bound") for end in ("lower", "upper"))
    lower_operands, upper_operands, inits = _split(statement, lower, upper)
    if SEGMENTS in statement.attributes:
        statement.segments(3)  # only for its checks, since the maps say which operand is which
    return AffineFor(
        lower=lower,
        upper=upper,
        step=statement.integer("step", ir.INDEX),
        lower_operands=lower_operands,
        upper_operands=upper_operands,
        inits=inits,
        body=statement.body(YIELD),
    )


def _bounds(statement: Statement, end: str) -> Bounds:
    name = f"{end}BoundsGroups"
    map_, groups = as_map(statement.required(f"{end}BoundsMap"), end), statement.required(name)
    if isinstance(groups, Tagged) and isinstance(groups.type, ir.TensorType) and groups.type.rank == 1:
        counts = dense_value(groups)
        groups = (
            (counts,) * min(groups.type.shape[0] or 0, len(map_.results) + 1)
            if isinstance(counts, int)
            else tuple(counts)
        )
    sizes = as_integers(groups, name)
    if sum(sizes) != len(map_.results) or min(sizes, default=1) < 1:
        raise Rejected(f"{name} must split the results of its map")
    return Bounds(map_, sizes)


def _combiner(kind: Attribute) -> str:
    name = (
        kind
        if isinstance(kind, str)
        else dict(enumerate(NUMBERED_REDUCTIONS)).get(as_integer(kind, "reductions"))
    )
    if name not in REDUCTIONS:
        raise NotModelled("it has a kind of reduction that is not modelled")
    return REDUCTIONS[name]


@builds(AffineParallel.mnemonic)
def _build_parallel(statement: Statement) -> ir.Op:
    lower, upper = _bounds(statement, "lower"), _bounds(statement, "upper")
    lower_operands, upper_operands, rest = _split(statement, lower.map, upper.map)
    if rest:
        raise Rejected("it has more operands than its maps take")
    return AffineParallel(
        lower=lower,
        upper=upper,
        steps=as_integer_list(statement.required("steps"), "steps"),
        lower_operands=lower_operands,
        upper_operands=upper_operands,
        combiners=tuple(map(_combiner, as_list(statement.required("reductions"), "reductions"))),
        body=statement.body(YIELD),
    )


@builds(AffineIf.mnemonic)
def _build_if(statement: Statement) -> ir.Op:
    condition = statement.required("condition")
    if not isinstance(condition, AffineSet):
        raise Rejected("its condition must be an integer set")
    then, otherwise = statement.take_regions(2)
    return AffineIf(
        condition=condition,
        operands=indices(statement.operands),
        then=then.block(YIELD),
        otherwise=otherwise.block(YIELD) if otherwise.has_block else ir.Block((), (), ()),
    )


@builds(AffineLoad.mnemonic)
def _build_load(statement: Statement) -> ir.Op:
    (buffer,), operands = statement.leading(1)
    scalar(statement.result())
    return AffineLoad(
        buffer=memref(buffer), map=as_map(statement.required("map"), "map"), operands=indices(operands)
    )


@builds(AffineStore.mnemonic)
def _build_store(statement: Statement) -> ir.Op:
    (value, buffer), operands = statement.leading(2)
    map_ = as_map(statement.required("map"), "map")
    return AffineStore(value=scalar(value), buffer=memref(buffer), map=map_, operands=indices(operands))


def _applied(parser: OpParser, applied: Attribute) -> list[ir.Value]:
    """`(dims)[symbols]`, after a map or a set."""
    cursor, map_ = parser.cursor, applied.map if isinstance(applied, AffineSet) else applied
    start, dims = cursor.start, parser.indices("(")
    symbols = parser.indices("[") if cursor.token == "[" else []
    if isinstance(map_, ir.AffineMap) and (len(dims), len(symbols)) != (map_.dims, map_.symbols):
        cursor.fail(f"it must be given {map_.dims} in ( ) and {map_.symbols} in [ ]", start)
    return [*dims, *symbols]


def _parse_bound(parser: OpParser, extreme: str) -> tuple[Attribute, list[ir.Value]]:
    cursor = parser.cursor
    start, names_extreme = cursor.start, cursor.accept(extreme)
    if cursor.kind is Kind.PERCENT_IDENT:
        return ir.AffineMap(0, 1, (ir.AffineSymbol(0),)), [parser.index()]
    if cursor.kind is Kind.INTEGER_LIT or cursor.token == "-":
        return ir.AffineMap(0, 0, (cursor.integer(),)), []
    map_ = parser.attributes.attribute()
    if isinstance(map_, ir.AffineMap) and len(map_.results) > 1 and not names_extreme:
        cursor.fail(f"a bound of several results must begin with '{extreme}'", start)
    return map_, _applied(parser, map_)


@parses(AffineFor.mnemonic)
def _parse_for(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    counter = parse_new_name(cursor)
    cursor.skip_location()
    cursor.expect("=")
    lower, lower_operands = _parse_bound(parser, "max")
    cursor.expect("to")
    upper, upper_operands = _parse_bound(parser, "min")
    step = cursor.integer() if cursor.accept("step") else 1
    parser.add({"lowerBoundMap": lower, "upperBoundMap": upper, "step": step})
    arguments, inits = parse_carried(parser, "iter_args")
    parser.operands(*lower_operands, *upper_operands, *inits)
    parser.region([(counter, ir.INDEX), *arguments], Statement(YIELD))
    parser.dictionary()
    return [type_ for _, type_ in arguments]


class Subscripts:
    """Affine expressions that name values: `%i + symbol(%n)`."""

    def __init__(self, parser: OpParser) -> None:
        self._parser = parser
        self._dims: dict[ir.Value, int] = {}
        self._symbols: dict[ir.Value, int] = {}
        self._results: list[ir.AffineExpr] = []

    def read(self) -> None:
        self._results.append(AffineMapParser(self._parser.cursor, self._operand).expression())

    def _operand(self) -> ir.AffineDim | ir.AffineSymbol:
        cursor = self._parser.cursor
        if not cursor.accept("symbol"):
            return ir.AffineDim(self._dims.setdefault(self._parser.index(), len(self._dims)))
        cursor.expect("(")
        position = self._symbols.setdefault(self._parser.index(), len(self._symbols))
        cursor.expect(")")
        return ir.AffineSymbol(position)

    @property
    def map(self) -> ir.AffineMap:
        return ir.AffineMap(len(self._dims), len(self._symbols), tuple(self._results))

    @property
    def operands(self) -> list[ir.Value]:
        return [*self._dims, *self._symbols]


def _parse_bounds(parser: OpParser, end: str, extreme: str) -> list[ir.Value]:
    cursor, subscripts = parser.cursor, Subscripts(parser)

    def group() -> int:
        return len(cursor.bracketed("(", subscripts.read) if cursor.accept(extreme) else [subscripts.read()])  # type: ignore[func-returns-value]

    groups = tuple(cursor.bracketed("(", group))
    parser.add({f"{end}BoundsMap": subscripts.map, f"{end}BoundsGroups": groups})
    return subscripts.operands


@parses(AffineParallel.mnemonic)
def _parse_parallel(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    counters = cursor.bracketed("(", lambda: parse_new_name(cursor))
    cursor.expect("=")
    lower_operands = _parse_bounds(parser, "lower", "max")
    cursor.expect("to")
    parser.operands(*lower_operands, *_parse_bounds(parser, "upper", "min"))
    steps = cursor.bracketed("(", cursor.integer) if cursor.accept("step") else [1] * len(counters)
    start, reduces = cursor.start, cursor.accept("reduce")
    kinds = cursor.bracketed("(", parser.attributes.attribute) if reduces else []
    if (reduces and not kinds) or not all(isinstance(kind, str) for kind in kinds):
        cursor.fail('each reduction must be a string, such as "addf"', start)
    parser.add({"steps": tuple(steps), "reductions": tuple(kinds)})
    types = parser.arrow_types()
    parser.region([(name, ir.INDEX) for name in counters], Statement(YIELD))
    parser.dictionary()
    return types


@parses(AffineIf.mnemonic)
def _parse_if(parser: OpParser) -> Sequence[ir.Type]:
    condition = parser.attributes.attribute()
    parser.add({"condition": condition})
    parser.operands(*_applied(parser, condition))
    return parse_branches(parser, YIELD)


@parses(AffineLoad.mnemonic, AffineStore.mnemonic)
def _parse_access(parser: OpParser) -> Sequence[ir.Type]:
    names, subscripts = parser.names(), Subscripts(parser)
    parser.cursor.bracketed("[", subscripts.read)
    parser.add({"map": subscripts.map})
    type_ = parser.final_type()
    is_load = parser.statement.name == AffineLoad.mnemonic
    parser.operands(
        *parser.values(names, [type_] if is_load else [element_type(type_), type_]), *subscripts.operands
    )
    return [element_type(type_)] if is_load else []
