"""Reads an op as its declaration says: custom form into a statement, and a statement into the op."""

from __future__ import annotations

from collections.abc import Sequence

from shapecheck import ir
from shapecheck.mlir.assembly_format import RESULT, Directive, fields_in
from shapecheck.mlir.declaration import Attribute, Declaration, Region, Values
from shapecheck.mlir.reading.cursor import Kind
from shapecheck.mlir.reading.op_parser import OpParser
from shapecheck.mlir.reading.scope import Name
from shapecheck.mlir.reading.statement import Rejected, Statement, counted

_LIST_ENDS = (")", "]", ":", "{")


def build_declared(declaration: Declaration, statement: Statement) -> ir.Op:
    groups = dict(zip(declaration.operands, _grouped(declaration, statement)))
    regions = [name for name, part in declaration.parts.items() if isinstance(part, Region)]
    bodies = dict(zip(regions, statement.take_regions(len(regions))))
    fields: dict[str, object] = {}
    for name, part in declaration.parts.items():
        may_be_absent = name in declaration.absent
        match part:
            case Attribute(since=since) if statement.ignores(part.name or name, since):
                pass
            case Attribute(is_property=True) if (part.name or name) in statement.in_dictionary:
                pass  # MLIR takes only attributes from there, and no plain property.
            case Region():
                fields[name] = bodies[name].block(part.terminator)
            case Attribute(codec=None):
                fields[name] = statement.flag(part.name or name, part.is_property)
            case Attribute(codec=codec) if codec:
                if (spelled := part.name or name) in statement.attributes or not may_be_absent:
                    fields[name] = codec.decode(statement.required(spelled), spelled)
            case Values(statics=str(statics)):
                if statics in statement.attributes or groups[name] or not may_be_absent:
                    fields[name] = statement.mixed(statics, groups[name])
            case Values():
                fields[name] = _checked(part, groups[name], name.replace("_", " "))
    _checked(declaration.results, statement.results, "result")
    return declaration.op(**fields)


def _grouped(declaration: Declaration, statement: Statement) -> list[list[ir.Value]]:
    counts = [group.count for group in declaration.operands.values()]
    if declaration.has_segments:
        return statement.segments(len(counts))
    singles = counts.count("one")
    if singles == len(counts) or len(statement.operands) < singles:
        statement.exactly(singles)
    remaining, spare = iter(statement.operands), len(statement.operands) - singles
    return [[next(remaining) for _ in range(1 if count == "one" else spare)] for count in counts]


def _checked(group: Values, values: Sequence[ir.Value], noun: str) -> object:
    if group.count in ("none", "one"):
        counted(values, group.count == "one", noun)
    if group.count == "optional" and len(values) > 1:
        raise Rejected(f"it has more than one {noun} value")
    checked = tuple(map(group.kind.check, values))
    return checked if group.count == "many" else next(iter(checked), None)


def parse_declared(declaration: Declaration, parser: OpParser) -> Sequence[ir.Type]:
    assert declaration.format is not None
    reading = _Reading(declaration, parser)
    reading.follow(declaration.format)
    return reading.finish()


class _Reading:
    """Operands are named before their types are, so they are looked up at the end."""

    def __init__(self, declaration: Declaration, parser: OpParser) -> None:
        self._declaration, self._parser, self._cursor = declaration, parser, parser.cursor
        self._names: dict[str, list[Name]] = {name: [] for name in declaration.operands}
        self._types: dict[str, Sequence[ir.Type]] = {}

    def follow(self, format: Sequence[Directive]) -> None:
        for directive in format:
            match directive.kind:
                case "token":
                    self._cursor.expect(directive.text)
                case "dictionary":
                    if self._cursor.kind is Kind.BARE_IDENT:
                        self._keywords()
                    self._parser.properties()
                    self._parser.dictionary()
                case "keywords":
                    self._parser.add(self._parser.attributes.keywords())
                case "field":
                    self._field(directive.text)
                case "type":
                    self._types[directive.text] = self._types_of(directive.text)
                case "signature":
                    self._signature()
                case "group" if self._starts(directive.inner[0]):
                    self.follow(directive.inner)

    def _keywords(self) -> None:
        """Since LLVM 24, the attributes that a format does not name may stand without braces."""
        shown, _ = fields_in(self._declaration.format or ())
        parts = [(name, part) for name, part in self._declaration.parts.items() if name not in shown]
        self._parser.keywords([part.name or name for name, part in parts if isinstance(part, Attribute)])

    def _starts(self, first: Directive) -> bool:
        is_operand = first.kind == "field" and first.text in self._names
        return self._cursor.kind is Kind.PERCENT_IDENT if is_operand else self._cursor.token == first.text

    def _field(self, name: str) -> None:
        parser = self._parser
        match part := self._declaration.parts[name]:
            case Region():
                parser.region()
            case Attribute(codec=None):
                parser.flag(name, part.name)
            case Attribute(codec=codec) if codec:
                parser.add({part.name or name: codec.parse(parser)})
            case Values(statics=str(statics)):
                self._names[name] = parser.mixed_names(statics, self._cursor.token in _LIST_ENDS)
            case Values():
                self._names[name] = parser.names() if part.count == "many" else [parser.name()]

    def _group(self, name: str) -> Values:
        return self._declaration.results if name == RESULT else self._declaration.operands[name]

    def _types_of(self, name: str) -> list[ir.Type]:
        attributes = self._parser.attributes
        if self._group(name).count != "many":
            return [attributes.type()]
        return attributes.types() if name == RESULT or self._names[name] else []

    def _signature(self) -> None:
        signature = self._parser.attributes.function_type()
        self._parser.values([name for names in self._names.values() for name in names], signature.inputs)
        inputs = iter(signature.inputs)
        self._types = {field: [next(inputs) for _ in names] for field, names in self._names.items()}
        self._types[RESULT] = signature.results

    def _resolved(self, name: str, count: int) -> Sequence[ir.Type]:
        infer = self._group(name).inference
        if name in self._types or not infer or not count:
            return self._types.get(name, [])
        return [infer({field: types[0] for field, types in self._types.items() if types})] * count

    def finish(self) -> Sequence[ir.Type]:
        parser = self._parser
        groups = []
        for field, names in self._names.items():
            if field not in self._types:
                parser.expect_modelled(names)
            groups.append(parser.values(names, self._resolved(field, len(names))))
        if self._declaration.has_segments:
            parser.segments(*groups)
        else:
            parser.operands(*(value for group in groups for value in group))
        types = self._resolved(RESULT, self._declaration.results.count == "one")
        # An op that would give the new value of its destination gives nothing if that is a buffer.
        return [each for each in types if RESULT in self._types or not isinstance(each, ir.MemRefType)]
