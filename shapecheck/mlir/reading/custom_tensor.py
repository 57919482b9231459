"""The custom form of the tensor ops, with pack and unpack."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.mlir.reading.op_parser import Form, OpParser, element_type


def _empty(parser: OpParser) -> Sequence[ir.Type]:
    parser.operands(*parser.indices("("))
    return [parser.final_type()]


def _splat(parser: OpParser) -> Sequence[ir.Type]:
    value = parser.name()
    sizes = parser.indices("[") if parser.cursor.token == "[" else []
    result = parser.final_type()
    parser.operands(parser.value(value, element_type(result)), *sizes)
    return [result]


def _generate(parser: OpParser) -> Sequence[ir.Type]:
    parser.operands(*(parser.value(name, ir.INDEX) for name in parser.names()))
    parser.region()
    return [parser.final_type()]


def _from_elements(parser: OpParser) -> Sequence[ir.Type]:
    names = parser.names()
    result = parser.final_type()
    parser.operands(*(parser.value(name, element_type(result)) for name in names))
    return [result]


def _dim(parser: OpParser) -> Sequence[ir.Type]:
    parser.dictionary()
    source = parser.name()
    parser.cursor.expect(",")
    axis = parser.index()
    parser.operands(parser.value(source, parser.final_type()), axis)
    return [ir.INDEX]


def _rank(parser: OpParser) -> Sequence[ir.Type]:
    parser.operands(parser.value(parser.name(), parser.final_type()))
    return [ir.INDEX]


def _cast(parser: OpParser) -> Sequence[ir.Type]:
    source = parser.name()
    source_type, result = parser.final_types("to")
    parser.operands(parser.value(source, source_type))
    return [result]


def _concat(parser: OpParser) -> Sequence[ir.Type]:
    parser.cursor.expect("dim", "(")
    parser.add({"dim": parser.cursor.integer()})
    parser.cursor.expect(")")
    return parser.signature(parser.names())


def _extract(parser: OpParser) -> Sequence[ir.Type]:
    source, indices, source_type = parser.name(), parser.indices("["), parser.final_type()
    parser.operands(parser.value(source, source_type), *indices)
    return [element_type(source_type)]


def _insert(parser: OpParser) -> Sequence[ir.Type]:
    value = parser.name()
    parser.cursor.expect("into")
    dest, indices, result = parser.name(), parser.indices("["), parser.final_type()
    parser.operands(parser.value(value, element_type(result)), parser.value(dest, result), *indices)
    return [result]


def _slice(parser: OpParser) -> list[list[ir.Value]]:
    return [parser.mixed(f"static_{part}") for part in ("offsets", "sizes", "strides")]


def _extract_slice(parser: OpParser) -> Sequence[ir.Type]:
    source, window = parser.name(), _slice(parser)
    source_type, result = parser.final_types("to")
    parser.segments([parser.value(source, source_type)], *window)
    return [result]


def _insert_slice(parser: OpParser) -> Sequence[ir.Type]:
    source = parser.name()
    parser.cursor.expect("into")
    dest, window = parser.name(), _slice(parser)
    source_type, dest_type = parser.final_types("into")
    parser.segments([parser.value(source, source_type)], [parser.value(dest, dest_type)], *window)
    return [dest_type] if parser.statement.name == "tensor.insert_slice" else []


def _pad(parser: OpParser) -> Sequence[ir.Type]:
    source = parser.name()
    parser.flag("nofold")
    parser.cursor.expect("low")
    low = parser.mixed("static_low")
    parser.cursor.expect("high")
    high = parser.mixed("static_high")
    parser.region()
    source_type, result = parser.final_types("to")
    parser.segments([parser.value(source, source_type)], low, high)
    return [result]


def _regroup(parser: OpParser) -> Sequence[ir.Type]:
    source = parser.name()
    parser.add({"reassociation": parser.attributes.attribute()})
    has_shape = parser.statement.name == "tensor.expand_shape" and parser.cursor.accept("output_shape")
    sizes = parser.mixed("static_output_shape") if has_shape else []
    source_type, result = parser.final_types("into")
    parser.operands(parser.value(source, source_type), *sizes)
    return [result]


def _relayout(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    is_pack = parser.statement.name.endswith(".pack")
    source, padding = parser.name(), []
    if is_pack and cursor.accept("padding_value"):
        cursor.expect("(")
        padding = [parser.value(parser.name(), parser.final_type())]
        cursor.expect(")")
    if cursor.token == "outer_dims_perm":
        parser.assigned_integers("outer_dims_perm")
    parser.assigned_integers("inner_dims_pos")
    cursor.expect("inner_tiles", "=")
    tiles = parser.mixed("static_inner_tiles")
    cursor.expect("into")
    dest = parser.name()
    source_type, dest_type = parser.final_types("->")
    parser.segments([parser.value(source, source_type)], [parser.value(dest, dest_type)], padding, tiles)
    return [dest_type] if isinstance(dest_type, ir.TensorType) else []


def _reshape(parser: OpParser) -> Sequence[ir.Type]:
    return parser.signature([parser.name(), *parser.cursor.bracketed("(", parser.name)])


def _gather_or_scatter(parser: OpParser) -> Sequence[ir.Type]:
    cursor = parser.cursor
    kind = parser.statement.name.removeprefix("tensor.")
    names = [parser.name()]
    if kind == "scatter":
        cursor.expect("into")
        names.append(parser.name())
    names += cursor.bracketed("[", parser.name)
    cursor.expect(f"{kind}_dims", "(")
    parser.add({f"{kind}_dims": parser.integers()})
    cursor.expect(")")
    parser.flag("unique")
    return parser.signature(names)


FORMS: dict[str, Form] = {
    "tensor.empty": _empty,
    "tensor.splat": _splat,
    "tensor.generate": _generate,
    "tensor.from_elements": _from_elements,
    "tensor.dim": _dim,
    "tensor.rank": _rank,
    "tensor.cast": _cast,
    "tensor.bitcast": _cast,
    "tensor.concat": _concat,
    "tensor.extract": _extract,
    "tensor.insert": _insert,
    "tensor.extract_slice": _extract_slice,
    "tensor.insert_slice": _insert_slice,
    "tensor.parallel_insert_slice": _insert_slice,
    "tensor.pad": _pad,
    "tensor.expand_shape": _regroup,
    "tensor.collapse_shape": _regroup,
    "linalg.pack": _relayout,
    "linalg.unpack": _relayout,
    "tensor.reshape": _reshape,
    "tensor.gather": _gather_or_scatter,
    "tensor.scatter": _gather_or_scatter,
}
