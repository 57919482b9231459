"""The pieces of syntax that ops share."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from functools import partial

from shapecheck import ir
from shapecheck.ir.registry import NamedPart
from shapecheck.mlir.reading.attribute_parser import AttributeParser
from shapecheck.mlir.reading.attributes import UNIT, Attributes
from shapecheck.mlir.reading.cursor import Cursor, Kind
from shapecheck.mlir.reading.scope import Name, Scope
from shapecheck.mlir.reading.statement import DYNAMIC, SEGMENTS, NotModelled, Region, Statement
from shapecheck.mlir.vocabulary import terminates

Argument = tuple[Name, ir.Type]
Form = Callable[["OpParser"], Sequence[ir.Type]]
"""Parses what follows the name of an op into its statement, and returns the types of its results."""

parses: NamedPart[Form] = NamedPart("a custom form", "syntax")


def parse_new_name(cursor: Cursor) -> Name:
    start = cursor.start
    return Name(cursor.take(Kind.PERCENT_IDENT, "a value such as %x")[1:], start)


def parse_argument(cursor: Cursor, attributes: AttributeParser, is_of_label: bool = False) -> Argument:
    name = parse_new_name(cursor)
    cursor.expect(":")
    type_ = attributes.type()
    if cursor.token == "{" and not is_of_label:
        attributes.dictionary()
    cursor.skip_location()
    return name, type_


def element_type(type_: ir.Type) -> ir.ScalarType:
    if isinstance(type_, ir.OtherType):
        raise NotModelled(f"it works on {type_}")
    return type_.element if isinstance(type_, ir.TensorType | ir.MemRefType) else type_


class OpParser:
    def __init__(
        self,
        statement: Statement,
        cursor: Cursor,
        attributes: AttributeParser,
        scope: Scope,
        region: Callable[[Sequence[Argument]], Region],
    ) -> None:
        self.statement = statement
        self.cursor = cursor
        self.attributes = attributes
        self._scope = scope
        self._region = region

    def name(self) -> Name:
        cursor = self.cursor
        name = parse_new_name(cursor)
        if cursor.kind is Kind.HASH_IDENT and cursor.token[1:].isdigit() and len(cursor.token) <= 10:
            return name._replace(number=int(cursor.advance()[1:]))
        return name

    def names(self) -> list[Name]:
        """Perhaps none."""
        return self.cursor.separated(self.name) if self.cursor.kind is Kind.PERCENT_IDENT else []

    def value(self, name: Name, type_: ir.Type) -> ir.Value:
        return self._scope.use(name, type_)

    def values(self, names: Sequence[Name], types: Sequence[ir.Type]) -> list[ir.Value]:
        if len(names) != len(types):
            cause = f"the number of operands is {len(names)}, but that of their types is {len(types)}"
            self.cursor.fail(cause, names[0].position if names else self.cursor.end)
        return list(map(self.value, names, types))

    def typed_values(self, takes_dictionary: bool = False) -> list[ir.Value]:
        """`%a, %b : f32, f32`, or nothing."""
        names = self.names()
        if takes_dictionary:
            self.dictionary()
        if not names:
            return []
        self.cursor.expect(":")
        return self.values(names, self.attributes.types())

    def typed_group(self, *keywords: str) -> list[ir.Value]:
        """`ins(%a, %b : f32, f32)`, where `ins` is the keyword."""
        self.cursor.expect(*keywords, "(")
        values = self.typed_values()
        self.cursor.expect(")")
        return values

    def index(self) -> ir.Value:
        return self.value(self.name(), ir.INDEX)

    def expect_modelled(self, names: Sequence[Name]) -> None:
        """A newer release may apply an op to a type on which custom form is silent."""
        for name in names:
            if value := self._scope.find(name.text, name.number):
                element_type(value.type)
                if isinstance(value.type, ir.VectorType) and self.statement.name.startswith("affine."):
                    raise NotModelled(f"it works on {value.type}")

    def indices(self, opener: str) -> list[ir.Value]:
        return self.cursor.bracketed(opener, self.index)

    def mixed(self, attribute: str, opener: str = "[") -> list[ir.Value]:
        """Sets the attribute from a list of numbers and values, and returns the values."""
        names = self._set_statics(attribute, self.cursor.bracketed(opener, self._number_or_name))
        return self.values(names, [ir.INDEX] * len(names))

    def mixed_names(self, attribute: str, is_empty: bool) -> list[Name]:
        """Likewise, without the brackets."""
        return self._set_statics(attribute, [] if is_empty else self.cursor.separated(self._number_or_name))

    def _number_or_name(self) -> int | Name:
        if self.cursor.kind not in (Kind.PERCENT_IDENT, Kind.INTEGER_LIT) and self.cursor.token != "-":
            self.cursor.missing("an integer or a value")
        return self.name() if self.cursor.kind is Kind.PERCENT_IDENT else self.cursor.integer()

    def _set_statics(self, attribute: str, items: Sequence[int | Name]) -> list[Name]:
        self.add({attribute: tuple(item if isinstance(item, int) else DYNAMIC for item in items)})
        return [item for item in items if not isinstance(item, int)]

    def integers(self) -> tuple[int, ...]:
        return tuple(self.cursor.bracketed("[", self.cursor.integer))

    def assigned_integers(self, attribute: str) -> None:
        """`attribute = [0, 1]`."""
        self.cursor.expect(attribute, "=")
        self.add({attribute: self.integers()})

    def flag(self, keyword: str, attribute: str | None = None) -> None:
        if self.cursor.accept(keyword):
            self.add({attribute or keyword: UNIT})

    def add(self, attributes: Attributes) -> None:
        for name in attributes.keys() & self.statement.attributes.keys():
            self.cursor.fail(f"the attribute {name} is given twice", self.cursor.end - 1)
        self.statement.attributes.update(attributes)

    def dictionary(self) -> None:
        if self.cursor.token == "{":
            self.add_dictionary(self.attributes.dictionary())

    def add_dictionary(self, attributes: Attributes) -> None:
        self.add(attributes)
        self.statement.in_dictionary.update(attributes)

    def keywords(self, names: Collection[str]) -> None:
        """`name = attribute, ...`, for any of the names."""
        while self.cursor.token in names:
            name = self.cursor.advance()
            self.cursor.expect("=")
            self.add({name: self.attributes.attribute()})
            self.cursor.accept(",")

    def properties(self) -> None:
        if self.cursor.accept("<"):
            properties = self.attributes.dictionary()
            self.cursor.expect(">")
            self.add(properties)
            self.statement.properties = self.statement.in_properties = frozenset(properties)

    def final_type(self) -> ir.Type:
        """`{attributes} : type`."""
        self.dictionary()
        self.cursor.expect(":")
        return self.attributes.type()

    def final_types(self, separator: str) -> tuple[ir.Type, ir.Type]:
        first = self.final_type()
        self.cursor.expect(separator)
        return first, self.attributes.type()

    def signature(self, names: Sequence[Name]) -> Sequence[ir.Type]:
        """`{attributes} : (types) -> types`, which sets the operands."""
        self.dictionary()
        self.cursor.expect(":")
        signature = self.attributes.function_type()
        self.operands(*self.values(names, signature.inputs))
        return signature.results

    def arrow_types(self) -> list[ir.Type]:
        return self.attributes.result_types() if self.cursor.accept("->") else []

    def operands(self, *values: ir.Value) -> None:
        self.statement.operands = list(values)

    def segments(self, *groups: Sequence[ir.Value]) -> None:
        self.operands(*(value for group in groups for value in group))
        sizes = tuple(map(len, groups))
        if self.statement.attributes.setdefault(SEGMENTS, sizes) != sizes:
            raise NotModelled(f"its {SEGMENTS} does not agree with its operands")

    def region(self, arguments: Sequence[Argument] = (), implicit: Statement | None = None) -> None:
        """`implicit` is the terminator that the text may leave out."""
        region = self._region(arguments)
        if implicit and not region.terminator:
            region.terminator, region.has_block = implicit, True
        self.statement.regions.append(region)


def parse_conversion(parser: OpParser) -> Sequence[ir.Type]:
    """`%a : i32 to index`."""
    name = parser.name()
    source, result = parser.final_types("to")
    parser.operands(parser.value(name, source))
    return [result]


def _parse_terminator(operands_first: bool, parser: OpParser) -> Sequence[ir.Type]:
    if not operands_first:
        parser.dictionary()
    parser.operands(*parser.typed_values(takes_dictionary=operands_first))
    return []


def terminators(*names: str, operands_first: bool = False) -> None:
    """Registers terminators that just list their operands, before or after their attributes."""
    terminates(*names)(0)
    parses(*names)(partial(_parse_terminator, operands_first))
